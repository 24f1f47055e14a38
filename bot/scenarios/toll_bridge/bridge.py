"""TB-2, TB-5 to TB-8 and TB-14: the pivoting bridge."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from math import copysign

from bot.engine import SIDES, Fact, Order, Play, Side, Story, Weight
from bot.engine.names import find
from bot.scenarios.toll_bridge import crossings
from bot.scenarios.toll_bridge.nearby import river_at
from bot.scenarios.toll_bridge.river import River, enter_river
from bot.scenarios.toll_bridge.settings import BridgeSettings
from bot.scenarios.toll_bridge.sites import NEVER, BridgeSite, is_debris
from bot.scenarios.toll_bridge.state import BridgeState
from bot.systems.necromunda.attack.checks import check
from bot.systems.necromunda.board.features import Feature, Layout, Risk, Verdict
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.levels import BY_THE_EDGE
from bot.systems.necromunda.board.movement import make_room
from bot.systems.necromunda.board.paths import Route, Walker
from bot.systems.necromunda.model.battle import Battle, Trace
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import TOLERANCE, Point, rounded, towards
from bot.systems.necromunda.model.steps import Acting, Stage
from bot.systems.necromunda.round.costs import may
from bot.systems.necromunda.skirmish.risks import slip_chance

LIES = ("as it began", "turned right", "end for end", "turned left")


class Bridge(Feature):
    site: BridgeSite
    state: BridgeState
    settings_type, state_type = BridgeSettings, BridgeState
    looks = "bot.scenarios.toll_bridge.present.bridge:BridgeLooks"
    priorities = "bot.scenarios.toll_bridge.opponent.bridge:BridgePriorities"
    rule = "TB-2"
    shifted = "The bridge has turned."

    # How it stands

    @property
    def river(self) -> River:
        return river_at(self.battle, self.site.centre[1])

    @property
    def connected(self) -> bool:
        return self.state.quarter % 2 == 0

    @property
    def may_pivot(self) -> bool:
        """In this round's End phase."""
        return self.site.pivots_on < NEVER and self.battle.round >= self.site.first_pivot

    @property
    def ends(self) -> tuple[str, str]:
        north, east, south, west = self.site.ends
        return (north, south) if self.connected else (west, east)

    def from_centre(self, point: Point) -> Point:
        """How far across and along it a point is from its middle."""
        dx, dy = abs(point[0] - self.site.centre[0]), abs(point[1] - self.site.centre[1])
        return (dx, dy) if self.connected else (dy, dx)

    def over_deck(self, point: Point) -> bool:
        site = self.site
        if abs(point[1] - site.centre[1]) >= site.half_length:
            return False
        across, along = self.from_centre(point)
        return across <= site.half_width and along <= site.half_length

    def carries(self, fighter: Fighter) -> bool:
        return fighter.on_board and (
            fighter.place in self.site.places if self.battle.on_table else self.over_deck(fighter.at)
        )

    def has_at_an_end(self, fighter: Fighter) -> bool:
        return self.carries(fighter) and self.battle.place(fighter) in self.site.ends

    def holders(self, side: Side) -> list[Fighter]:
        """Those who count as on it for TB-14."""
        there = filter(self.carries, self.battle.on_board(side))
        return [each for each in there if self.site.injured_hold or each.status is not Status.INJURED]

    # As a feature

    @classmethod
    def first_layout(cls, site: BridgeSite) -> Layout:
        return deck_layout(site, 0)

    def set_up(self, play: Play) -> None:
        play.tell("TB-2", f"The {self.site.name} starts connected to both banks.", weight=Weight.DETAIL)

    def position(self) -> int:
        return self.state.quarter

    def layout(self) -> Layout:
        return deck_layout(self.site, self.state.quarter)

    @property
    def ledges(self) -> frozenset[str]:
        return self.site.places

    def ledge_at(self, point: Point, radius: float) -> bool:
        """TB-2: the deck's edges over water are railed ledges."""
        if not self.over_deck(point):
            return False
        site, (across, along) = self.site, self.from_centre(point)
        to_edge = min(
            site.half_width - across, site.half_width if self.connected else site.half_length - along
        )
        return to_edge - radius <= BY_THE_EDGE + TOLERANCE / 2

    def risks(self, fighter: Fighter, place: str, *, moved: bool) -> list[Risk]:
        at_risk = self.may_pivot and place in self.site.ends
        return [Risk(self.site.qualified("end"), slip_chance(fighter), "later")] if at_risk else []

    def fall_chance(self, fighter: Fighter) -> float:
        at_risk = self.may_pivot and self.has_at_an_end(fighter)
        return self.site.pivot_chance * slip_chance(fighter) if at_risk else 0

    def places(self) -> Sequence[str]:
        first, second = self.ends
        return first, self.site.middle, second

    def place_at(self, point: Point, radius: float) -> str | None:
        """TB-6 measures from a base's edge to a short side."""
        if not self.over_deck(point):
            return None
        if self.site.half_length - self.from_centre(point)[1] - radius > 1 + TOLERANCE / 2:
            return self.site.middle
        (x, y), (middle_x, middle_y) = point, self.site.centre
        return self.ends[y > middle_y if self.connected else x > middle_x]

    @classmethod
    def latitudes(cls, site: BridgeSite) -> dict[str, float]:
        return dict.fromkeys(site.places, site.centre[1])

    def other_names(self) -> Mapping[str, str]:
        return {self.site.name: self.site.middle}

    def least_gap(self, first: str, second: str) -> float:
        """A base may overhang its place by its radius."""
        site, length = self.site, 2 * self.site.half_length
        aboard, away = (first, second) if first in site.places else (second, first)
        if aboard not in site.places or first == second:
            return 0
        if away in site.places:
            return max(0, length - 5) * (site.middle not in (first, second))
        if not (side := self.battle.latitude(away) - site.centre[1]):
            return 0
        if not self.connected:
            return max(0, site.half_length - site.half_width - 1.5)
        return (length - 3) * (aboard == self.ends[side < 0])

    def leap_check(self, fighter: Fighter, place: str) -> bool | None:
        """TB-10: the turned bridge touches no bank."""
        others = {fighter.place, place} - self.site.places
        leaps = not self.connected and len(others) == 1 and fighter.place != place
        return True if leaps and not is_debris(*others) else None

    def moves(self, walker: Walker, acting: Acting, taken: list[Point]) -> Iterable[Order]:
        return crossings.bridge_offers(walker, self, taken) if may(acting, walker.fighter, "move") else ()

    def goal(self, fighter: Fighter) -> tuple[str, str]:
        return self.site.qualified(crossings.BRIDGE), f"the {self.site.middle}"

    def head_for(self, walker: Walker, budget: float) -> Route:
        return crossings.to_the_middle(walker, self, budget)

    def arrived(self, fighter: Fighter) -> bool:
        return self.carries(fighter)

    def end_phase(self, ground: Ground, play: Play) -> None:
        roll_for_bridge(ground, self, play)

    def resume(self, ground: Ground, play: Play) -> None:
        """The falls and their Nerve checks are over, and the deck swings."""
        battle = self.battle
        if not self.state.turning:
            return
        swing(self, self.state.turning)
        self.state.turning = 0
        battle.measured.clear()
        play.tell("TB-2", f"The {self.site.name} now {lies(self)}.")
        make_room(ground, play, "TB-2")
        if battle.on_table:
            part_fighters(ground, battle, play)

    def cuts_off(self, fighter: Fighter) -> tuple[str, str] | None:
        if self.connected or not self.carries(fighter):
            return None
        return "TB-8", f"{fighter.name} is cut off on the {self.site.name}, with nowhere to run."

    def verdict(self) -> Verdict | None:
        """TB-14, as if the End phase were over. None in the rounds in which it cannot decide the battle."""
        battle, site = self.battle, self.site
        if site.first_deciding_round is None or battle.round < site.first_deciding_round:
            return None
        holding = [side for side in SIDES if self.holders(side)]
        if len(holding) == 1:
            return Verdict(holding[0], f"Only {battle.name(holding[0])} are on the {site.name}")
        return Verdict(None, f"{'Both gangs are' if holding else 'Nobody is'} on the {site.name}")

    def facts(self) -> Iterable[Fact]:
        def turn(typed: str) -> None:
            quarter = find(typed, {lie: quarter for quarter, lie in enumerate(LIES)}, "position")
            swing(self, quarter - self.state.quarter)

        fact = Fact(self.site.name.capitalize(), "lies", LIES[self.state.quarter], turn, LIES)
        return [fact] if self.site.pivots_on < NEVER else []


@lru_cache(maxsize=32)
def deck_layout(site: BridgeSite, quarter: int) -> Layout:
    return Layout(terrain=tuple(site.deck_pieces(quarter)), platforms=(site.deck(quarter),))


def roll_for_bridge(ground: Ground, bridge: Bridge, play: Play) -> None:
    """TB-5: right on an odd roll, and left on an even one."""
    if not bridge.may_pivot:
        return
    name, needed, die = bridge.site.name, bridge.site.pivots_on, play.d6()
    turning = bridge.state.turning = (die >= needed) * (1 if die % 2 else -1)
    outcome = {0: "stays as it is", 1: "pivots right", -1: "pivots left"}[turning]
    weight = Weight.HEADLINE if turning else Weight.NORMAL
    story = Story(did=f"The {name} {outcome}{'!' if turning else '.'}", dice=True)
    text = f"The {name} pivots on {needed}+, rolls {die}: it {outcome}."
    play.tell("TB-5", text, needed=needed, weight=weight, story=story)
    for traces in bridge.battle.trace_lists:  # last round's, if nobody has acted
        traces[:] = [trace for trace in traces if (trace.kind, trace.place) != ("pivot", name)]
    if turning:
        west, north, east, south = bridge.site.deck(bridge.state.quarter)
        corners = (west, north), (east, north), (east, south), (west, south)
        bridge.battle.traces.append(Trace(kind="pivot", points=corners, place=name, turn=turning))
        # The swing waits, so that Nerve is measured where the fallen stood.
        bridge.battle.push(Stage(name="scenario"))
        lurch(ground, bridge, play)


def lurch(ground: Ground, bridge: Bridge, play: Play) -> None:
    """TB-6, TB-7: those who lose their footing land where the ends were, not where they go."""
    battle = bridge.battle
    rule, fall = ("TB-6", "falls ashore") if bridge.connected else ("TB-7", "falls off")
    for fighter in sorted(
        filter(bridge.has_at_an_end, battle.fighters), key=lambda f: f.side != battle.priority
    ):
        why, weights = f"is at the {battle.place(fighter)}", (Weight.NORMAL, Weight.HEADLINE)
        if check(
            fighter,
            "initiative",
            play,
            rule,
            why,
            ("stays on", fall),
            weights=weights,
            occasion="fall",
            briefly=("keeps its footing", fall),
        ):
            continue
        if bridge.connected:
            fall_ashore(ground, bridge, fighter, play)
        else:
            enter_river(ground, battle, fighter, play)


def fall_ashore(ground: Ground, bridge: Bridge, fighter: Fighter, play: Play) -> None:
    battle, river = bridge.battle, bridge.river.site
    south = battle.place(fighter) == bridge.ends[1]
    if fighter.status is not Status.INJURED:
        fighter.status = Status.PINNED
    if battle.on_table:
        fighter.place = river.banks[south]
    else:
        shore, inland = river.shores[south], 1 if south else -1
        spots = Walker(ground, fighter).free_spots((fighter.at[0], shore + inland * fighter.radius))
        landing = next(spot for spot in spots if (spot[1] - shore) * inland >= 0)
        battle.traces.append(Trace(kind="fall", points=(fighter.at, landing), who=fighter.id))
        fighter.at = landing
    story = Story.effect(fighter.name, f"lands on the {river.banks[south]}, {fighter.status}")
    play.tell("TB-6", f"{story.who} {story.did}.", side=fighter.side, story=story)


def swing(bridge: Bridge, quarters: int) -> None:
    """The deck carries its fighters round, and pushes boats aside."""
    battle, site, water = bridge.battle, bridge.site, bridge.river.site.name
    boats = [f for f in battle.on_board() if not battle.on_table and battle.place(f) == water]
    for fighter in list(filter(bridge.carries, battle.fighters)):
        if battle.on_table:
            fighter.place = site.turned_place(fighter.place, quarters)
        else:
            fighter.at = _aboard(site, site.turned(fighter.at, quarters))
            fighter.facing = (fighter.facing + 90 * quarters) % 360
    for traces in battle.trace_lists:
        before = len(list(takewhile(lambda trace: trace.kind != "pivot", traces)))
        traces[:before] = [_carried(bridge, trace, quarters) for trace in traces[:before]]
    bridge.state.quarter = (bridge.state.quarter + quarters) % 4
    for boat in filter(bridge.carries, boats):
        boat.at = _alongside(bridge, boat)


def _carried(bridge: Bridge, trace: Trace, quarters: int) -> Trace:
    """A shot still joins the same fighters. Anything else goes round only if it is all on the deck."""
    if trace.kind not in ("hit", "miss") and not all(map(bridge.over_deck, trace.points)):
        return trace
    site = bridge.site
    points = (_aboard(site, site.turned(at, quarters)) if bridge.over_deck(at) else at for at in trace.points)
    return trace.model_copy(update={"points": tuple(points)})


def _aboard(site: BridgeSite, point: Point) -> Point:
    """A base centred on the very end of the deck stays on it."""
    return towards(point, site.centre, 0.02) if abs(point[1] - site.centre[1]) >= site.half_length else point


def _alongside(bridge: Bridge, boat: Fighter) -> Point:
    """In the water, off the nearer of the deck's long sides."""
    (x, y), (middle_x, middle_y), clear = boat.at, bridge.site.centre, bridge.site.half_width + boat.radius
    if bridge.connected:
        return rounded(middle_x + copysign(clear, x - middle_x), y)
    return rounded(x, middle_y + copysign(clear, y - middle_y))


def lies(bridge: Bridge) -> str:
    river = bridge.river.site.name
    return (
        f"spans the {river}, connected to both banks"
        if bridge.connected
        else f"lies along the {river}, cut off"
    )


def part_fighters(ground: Ground, battle: Battle, play: Play) -> None:
    """Table mode: end the engagements that the pivot has plainly broken up."""
    for fighter in battle.on_board():
        held = any(not ground.least_gap(fighter, enemy) for enemy in battle.threats(fighter))
        if fighter.status is Status.ENGAGED and not held:
            fighter.status = Status.ACTIVE
            play.tell("N-status", f"{fighter.name} is no longer Engaged.", side=fighter.side)
