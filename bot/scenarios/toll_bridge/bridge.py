"""TB-2 and TB-5 to TB-8: the pivoting bridge."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import copysign

from bot.engine import Fact, Order, Play, Story, Weight
from bot.engine.names import find
from bot.refusal import Refusal
from bot.scenarios.toll_bridge import crossings, places
from bot.scenarios.toll_bridge.ending import who_holds
from bot.scenarios.toll_bridge.maps import HALF_DECK, BridgeMap
from bot.scenarios.toll_bridge.river import enter_river
from bot.scenarios.toll_bridge.scenario import FIRST_PIVOT
from bot.scenarios.toll_bridge.state import BridgeBattle
from bot.systems.necromunda.attack.checks import check
from bot.systems.necromunda.board.features import Feature, Layout, Risk, Verdict
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.movement import make_room
from bot.systems.necromunda.board.paths import Route, Walker
from bot.systems.necromunda.model.battle import Trace
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import TOLERANCE, Point, rounded, towards
from bot.systems.necromunda.model.steps import Acting, Stage
from bot.systems.necromunda.round.costs import may
from bot.systems.necromunda.skirmish.risks import slip_chance

TURNS = {5: 1, 6: -1}  # clockwise quarters
PIVOT_CHANCE = len(TURNS) / 6
LIES = ("as it began", "turned right", "end for end", "turned left")
_BY_THE_EDGE = 0.5  # inches


class Bridge(Feature):
    battle: BridgeBattle
    looks = "bot.scenarios.toll_bridge.present.bridge:BridgeLooks"
    priorities = "bot.scenarios.toll_bridge.opponent.bridge:BridgePriorities"
    rule = "TB-2"
    ledges = places.DECK
    goal = ("bridge", "the middle of the bridge")

    def set_up(self, play: Play) -> None:
        play.tell("TB-2", "The bridge starts connected to both banks.", weight=Weight.DETAIL)

    def position(self) -> int:
        return self.battle.quarter

    def layout(self) -> Layout:
        return deck_layout(self.battle.map, self.battle.quarter)

    def ledge_at(self, point: Point, radius: float) -> bool:
        """TB-2: the deck's edges over water are railed ledges."""
        battle = self.battle
        across, along = battle.from_centre(point)
        to_edge = min(HALF_DECK[0] - across, HALF_DECK[0] if battle.connected else HALF_DECK[1] - along)
        return battle.over_deck(point) and to_edge - radius <= _BY_THE_EDGE + TOLERANCE / 2

    def risks(self, fighter: Fighter, place: str, *, moved: bool) -> list[Risk]:
        at_risk = self.battle.round >= FIRST_PIVOT and place in places.ENDS
        return [Risk("end", slip_chance(fighter), "later")] if at_risk else []

    def fall_chance(self, fighter: Fighter) -> float:
        at_risk = self.battle.round >= FIRST_PIVOT and self.battle.at_an_end(fighter)
        return PIVOT_CHANCE * slip_chance(fighter) if at_risk else 0

    def places(self) -> Sequence[str]:
        first, second = places.ends(self.battle.connected)
        return first, places.MIDDLE, second

    def place_at(self, point: Point, radius: float) -> str | None:
        """TB-6 measures from a base's edge to a short side."""
        battle = self.battle
        if not battle.over_deck(point):
            return None
        if HALF_DECK[1] - battle.from_centre(point)[1] - radius > 1 + TOLERANCE / 2:
            return places.MIDDLE
        (x, y), (middle_x, middle_y) = point, battle.map.centre
        return places.ends(battle.connected)[y > middle_y if battle.connected else x > middle_x]

    def other_names(self) -> Mapping[str, str]:
        return {"bridge": places.MIDDLE}

    def least_gap(self, first: str, second: str) -> float:
        return places.least_gap(first, second, self.battle.connected)

    def refuse_way(self, fighter: Fighter, place: str) -> Refusal | None:
        if self.battle.connected or fighter.card.boat or {fighter.place, place} != set(places.BANKS):
            return None
        text = "The bridge is turned. Record each leap, by debris or by the bridge, with /river leap."
        return Refusal(text, "TB-10")

    def leap_check(self, fighter: Fighter, place: str) -> bool | None:
        """TB-10: the turned bridge is 3" from each bank."""
        pair = {fighter.place, place}
        return True if not self.battle.connected and pair & places.DECK and pair & set(places.BANKS) else None

    def moves(self, walker: Walker, acting: Acting, taken: list[Point]) -> Iterable[Order]:
        return (
            crossings.bridge_offers(walker, self.battle, taken) if may(acting, walker.fighter, "move") else ()
        )

    def head_for(self, walker: Walker, budget: float) -> Route:
        return crossings.to_the_middle(walker, self.battle, budget)

    def end_phase(self, ground: Ground, play: Play) -> None:
        roll_for_bridge(ground, self.battle, play)

    def resume(self, ground: Ground, play: Play) -> None:
        """The falls and their Nerve checks are over, and the deck swings."""
        battle = self.battle
        if not battle.turning:
            return
        swing(battle, battle.turning)
        battle.turning = 0
        battle.measured.clear()
        play.tell("TB-2", f"The bridge now {lies(battle)}.")
        make_room(ground, play, "TB-2")
        if battle.on_table:
            part_fighters(ground, battle, play)

    def cuts_off(self, fighter: Fighter) -> tuple[str, str] | None:
        if not self.battle.cut_off(fighter):
            return None
        return "TB-8", f"{fighter.name} is cut off on the bridge, with nowhere to run."

    def verdict(self) -> Verdict | None:
        return who_holds(self.battle)

    def facts(self) -> Iterable[Fact]:
        def turn(typed: str) -> None:
            quarter = find(typed, {lie: quarter for quarter, lie in enumerate(LIES)}, "position")
            swing(self.battle, quarter - self.battle.quarter)

        return [Fact("Bridge", "lies", LIES[self.battle.quarter], turn, LIES)]


@lru_cache(maxsize=16)
def deck_layout(map: BridgeMap, quarter: int) -> Layout:
    return Layout(terrain=tuple(map.deck_pieces(quarter)), platforms=(map.deck(quarter),))


def roll_for_bridge(ground: Ground, battle: BridgeBattle, play: Play) -> None:
    """TB-5."""
    if battle.round < FIRST_PIVOT:
        return
    die = play.d6()
    battle.turning = TURNS.get(die, 0)
    outcome = {0: "it stays as it is", 1: "it pivots right", -1: "it pivots left"}[battle.turning]
    weight = Weight.HEADLINE if battle.turning else Weight.NORMAL
    story = Story(did=f"The bridge {outcome.removeprefix('it ')}{'!' if battle.turning else '.'}", dice=True)
    play.tell(
        "TB-5", f"The bridge pivots on 5+, rolls {die}: {outcome}.", needed=5, weight=weight, story=story
    )
    if battle.turning:
        # The swing waits, so that Nerve is measured where the fallen stood.
        battle.push(Stage(name="scenario"))
        lurch(ground, battle, play)


def lurch(ground: Ground, battle: BridgeBattle, play: Play) -> None:
    """TB-6, TB-7: those who lose their footing land where the ends were, not where they go."""
    rule, fall = ("TB-6", "falls ashore") if battle.connected else ("TB-7", "falls off")
    for fighter in sorted(filter(battle.at_an_end, battle.fighters), key=lambda f: f.side != battle.priority):
        why, weights = f"is at the {battle.place(fighter)}", (Weight.NORMAL, Weight.HEADLINE)
        if check(
            fighter, "initiative", play, rule, why, ("stays on", fall), weights=weights, occasion="fall"
        ):
            continue
        if battle.connected:
            fall_ashore(ground, battle, fighter, play)
        else:
            enter_river(ground, battle, fighter, play)


def fall_ashore(ground: Ground, battle: BridgeBattle, fighter: Fighter, play: Play) -> None:
    bank = places.bank_beside(battle.place(fighter))
    if fighter.status is not Status.INJURED:
        fighter.status = Status.PINNED
    if battle.on_table:
        fighter.place = bank
    else:
        north, south = battle.map.shores
        shore = (fighter.at[0], north - fighter.radius if bank == places.BANKS[0] else south + fighter.radius)
        landing = next(s for s in Walker(ground, fighter).free_spots(shore) if battle.place_at(s) == bank)
        battle.traces.append(Trace(kind="move", points=(fighter.at, landing)))
        fighter.at = landing
    story = Story.effect(fighter.name, f"lands on the {bank}, {fighter.status}")
    play.tell("TB-6", f"{story.who} {story.did}.", side=fighter.side, story=story)


def swing(battle: BridgeBattle, quarters: int) -> None:
    """The deck carries its fighters round, and pushes boats aside."""
    boats = [f for f in battle.on_board() if not battle.on_table and battle.place(f) == places.RIVER]
    for fighter in [fighter for fighter in battle.fighters if battle.on_bridge(fighter)]:
        if battle.on_table:
            fighter.place = places.turned(fighter.place, quarters)
        else:
            fighter.at = _aboard(battle, battle.map.turned(fighter.at, quarters))
            fighter.facing = (fighter.facing + 90 * quarters) % 360
    battle.quarter = (battle.quarter + quarters) % 4
    for boat in filter(battle.on_bridge, boats):
        boat.at = _alongside(battle, boat)
    battle.traces = [trace for trace in battle.traces if trace.kind == "casualty"]


def _aboard(battle: BridgeBattle, point: Point) -> Point:
    """A base centred on the very end of the deck stays on it."""
    return towards(point, battle.map.centre, 0.02) if point[1] in battle.map.shores else point


def _alongside(battle: BridgeBattle, boat: Fighter) -> Point:
    """In the water, off the nearer of the deck's long sides."""
    (x, y), (middle_x, middle_y), clear = boat.at, battle.map.centre, HALF_DECK[0] + boat.radius
    if battle.connected:
        return rounded(middle_x + copysign(clear, x - middle_x), y)
    return rounded(x, middle_y + copysign(clear, y - middle_y))


def lies(battle: BridgeBattle) -> str:
    return "spans the river, connected to both banks" if battle.connected else "lies along the river, cut off"


def part_fighters(ground: Ground, battle: BridgeBattle, play: Play) -> None:
    """Table mode: end the engagements that the pivot has plainly broken up."""
    for fighter in battle.on_board():
        held = any(not ground.least_gap(fighter, enemy) for enemy in battle.threats(fighter))
        if fighter.status is Status.ENGAGED and not held:
            fighter.status = Status.ACTIVE
            play.tell("N-status", f"{fighter.name} is no longer Engaged.", side=fighter.side)
