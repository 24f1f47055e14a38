"""TB-9 to TB-13: the toxic river and its debris."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from math import dist
from typing import TYPE_CHECKING

from bot.engine import UNTOLD, Fact, Option, Order, Play, Story, Weight
from bot.refusal import Refusal
from bot.scenarios.toll_bridge import crossings
from bot.scenarios.toll_bridge.nearby import bridges, river_at, river_by
from bot.scenarios.toll_bridge.orders import ORDERS, Fell, Row, Rowed
from bot.scenarios.toll_bridge.settings import RiverSettings
from bot.scenarios.toll_bridge.sites import DEBRIS_RADIUS, RiverSite, is_debris
from bot.scenarios.toll_bridge.state import Debris, RiverState
from bot.systems.necromunda.attack.casualties import take_out
from bot.systems.necromunda.attack.checks import check
from bot.systems.necromunda.board.features import Foothold, Layout, Ride, Risk, Water
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.movement import face_nearest
from bot.systems.necromunda.board.paths import Route, Walker
from bot.systems.necromunda.board.typed import read_point
from bot.systems.necromunda.model.battle import Battle, Trace
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import TOLERANCE, Point, coordinates, inches, rounded
from bot.systems.necromunda.model.steps import Acting
from bot.systems.necromunda.round.costs import may, spend
from bot.systems.necromunda.skirmish.risks import slip_chance
from bot.wording import counted

if TYPE_CHECKING:
    from bot.scenarios.toll_bridge.bridge import Bridge

_LEAPT = 8  # inches: a river no wider may be crossed in one leap
_AFLOAT = Option("state", "A piece's state", "afloat", {"afloat": "afloat", "sunk": "sunk"})


class River(Water):
    site: RiverSite
    state: RiverState
    settings_type, state_type, orders = RiverSettings, RiverState, ORDERS
    looks = "bot.scenarios.toll_bridge.present.river:RiverLooks"
    priorities = "bot.scenarios.toll_bridge.opponent.river:RiverPriorities"
    rule = "TB-9"
    leap_rule = "TB-10"

    # How it stands

    def bridges(self) -> "list[Bridge]":
        return [each for each in bridges(self.battle) if each.site.centre[1] == self.site.y]

    def afloat(self) -> list[Debris]:
        return [piece for piece in self.state.debris if not piece.sunk]

    def debris_under(self, fighter: Fighter) -> Debris | None:
        if not fighter.on_board or fighter.card.boat:
            return None
        if self.battle.on_table:
            return next((piece for piece in self.afloat() if piece.name == fighter.place), None)
        return next((piece for piece in self.afloat() if piece.at == fighter.at), None)

    def rider(self, piece: Debris) -> Fighter | None:
        return next(
            (fighter for fighter in self.battle.fighters if self.debris_under(fighter) is piece), None
        )

    def covers(self, point: Point) -> bool:
        """Whether a point is between its shores."""
        return abs(point[1] - self.site.y) < self.site.half_width

    def _is_its_debris(self, place: str) -> bool:
        return is_debris(place) and self.battle.latitude(place) == self.site.y

    def _parts(self, first: str, second: str) -> bool:
        """At a table: whether it runs between two places."""
        latitude, y = self.battle.latitude, self.site.y
        return (latitude(first) - y) * (latitude(second) - y) < 0

    # As a feature

    @classmethod
    def first_layout(cls, site: RiverSite) -> Layout:
        return Layout(water=(site.water,))

    def set_up(self, play: Play) -> None:
        site = self.site
        numbered = enumerate(site.debris, site.first_debris)
        self.state.debris = [Debris(number=number, at=rounded(*at)) for number, at in numbered]
        where = "the middle" if site.y == self.battle.map.centre[1] else f'{site.y:g}" from the north edge'
        text = (
            f"A toxic {site.name} crosses {where}, with {counted(len(site.debris), 'piece')} of debris in it."
        )
        play.tell("TB-9", text, weight=Weight.DETAIL)

    def footholds(self) -> Sequence[Foothold]:
        return [Foothold(piece.name, piece.at, DEBRIS_RADIUS) for piece in self.afloat()]

    def footholds_are_checked(self) -> bool:
        return self.site.debris_checks

    def risks(self, fighter: Fighter, place: str, *, moved: bool) -> Iterator[Risk]:
        if self._is_its_debris(place) and not fighter.card.boat:
            if moved or fighter.id in self.state.rocking:
                yield Risk("capsize", slip_chance(fighter), "stopping")
            yield Risk("down on debris", slip_chance(fighter), "prone")

    def places(self) -> Sequence[str]:
        """The ground between two rivers belongs to the northern one."""
        return () if self.site.is_last else self.site.banks[1:]

    def place_at(self, point: Point, radius: float) -> str | None:
        site = self.site
        if self.covers(point):
            return next((piece.name for piece in self.afloat() if piece.at == point), site.name)
        return site.banks[point[1] > site.y] if site.is_last or point[1] < site.y else None

    @classmethod
    def latitudes(cls, site: RiverSite) -> dict[str, float]:
        pieces = (
            Debris(number=number, at=at).name for number, at in enumerate(site.debris, site.first_debris)
        )
        return dict.fromkeys([site.name, *pieces], site.y) | {site.banks[1]: site.shores[1] + 1}

    def other_names(self) -> Mapping[str, str]:
        labels = {piece.label: piece.name for piece in self.afloat()}
        return labels | {self.site.name: self.site.name, "water": self.site.name}

    def least_gap(self, first: str, second: str) -> float:
        """A base may overhang its bank by its radius."""
        return (2 * self.site.half_width - 2) * self._parts(first, second)

    def has_room(self, fighter: Fighter, place: str) -> bool:
        if not is_debris(place):
            return place != self.site.name or fighter.card.boat
        others = (each for each in self.battle.fighters if each.place == place and each is not fighter)
        return not fighter.card.boat and not any(each.on_board for each in others)

    def refuse_way(self, fighter: Fighter, place: str) -> Refusal | None:
        if self.has_room(fighter, place):
            return None if fighter.card.boat else self._refuse_crossing(fighter.place, place)
        if place == self.site.name:
            return Refusal(
                f"Nobody walks into the {place}. If {fighter.name} fell in, use /river fall.", "TB-9"
            )
        if fighter.card.boat:
            return Refusal("A boat stays on the water.", "TB-10")
        return Refusal(f"Someone is on {place}, and it carries only one.", "TB-10")

    def _refuse_crossing(self, start: str, end: str) -> Refusal | None:
        """A narrow river, or one with nothing else to cross by, is crossed in one leap."""
        if not self._parts(start, end):
            return None
        spans = self.bridges()
        if any(each.connected for each in spans):
            return None
        if spans:
            text = f"The {spans[0].site.name} is turned. Record each leap, by debris or by the bridge"
        elif self.afloat() and self.site.half_width > _LEAPT / 2:
            text = f"The {self.site.name} has no bridge. Record each leap, by debris"
        else:
            return None
        return Refusal(f"{text}, with /river leap.", "TB-10")

    def leap_check(self, fighter: Fighter, place: str) -> bool | None:
        if is_debris(fighter.place) or is_debris(place):
            return self.footholds_are_checked()
        return True if self._parts(fighter.place, place) and not self.site.sweeps else None

    def moves(self, walker: Walker, acting: Acting, taken: list[Point]) -> Iterator[Order]:
        if may(acting, walker.fighter, "move"):
            yield from crossings.river_offers(walker, self, taken)
        if self.debris_under(walker.fighter) and may_row(self.battle, acting):
            yield from crossings.rows(walker, self)

    def table_offers(self, fighter: Fighter) -> Iterator[Order]:
        if river_by(self.battle, fighter).site is not self.site:
            return
        strength = fighter.card.stats.strength
        if fighter.status is Status.ACTIVE and is_debris(fighter.place) and strength:
            yield Rowed(fighter=fighter.id, inches=strength)
        if not fighter.card.boat:
            yield Fell(fighter=fighter.id)
            yield from (Fell(fighter=fighter.id, by=enemy.id) for enemy in self.battle.enemies(fighter))

    def carry_out(self, ground: Ground, order: Order, play: Play) -> bool:
        battle, step = self.battle, self.battle.steps[-1]
        match order:
            case Row() if isinstance(step, Acting):
                fighter = battle.fighter(step.fighter)
                stop = plot_row(ground, battle, fighter, order.to)
                if step.actions < 2:
                    raise Refusal("Row is a Double action: it takes both actions, and 1 is left.", "TB-11")
                if not may_row(battle, step):
                    raise Refusal(f"{fighter.name} is not free to row now.", "TB-11")
                spend(battle, step, "row", 2)
                row(ground, battle, fighter, stop, play)
            case Rowed() if battle.on_table:
                fighter = battle.present(order.fighter)
                tell_row(battle, fighter, order.inches, play)
                capsize_check(ground, battle, fighter, play)
            case Fell() if battle.on_table:
                by = battle.fighter(order.by) if order.by else None
                enter_river(ground, battle, battle.present(order.fighter), play, by)
            case _:
                return False
        return True

    def plot_ride(self, walker: Walker, order: Ride) -> Route | None:
        if not isinstance(order, Row):
            return None
        stop = plot_row(walker.ground, self.battle, walker.fighter, order.to)
        return Route((walker.start, stop), dist(walker.start, stop))

    def leap(self, ground: Ground, fighter: Fighter, place: str, checked: bool, play: Play) -> bool:
        return leap(ground, self.battle, fighter, place, checked, play)

    def plunge(self, ground: Ground, fighter: Fighter, play: Play, by: Fighter | None) -> None:
        enter_river(ground, self.battle, fighter, play, by)

    def went_prone(self, ground: Ground, fighter: Fighter, play: Play, by: Fighter | None) -> None:
        if self.debris_under(fighter):
            go_down(ground, self.battle, fighter, play, by)

    def activation_ends(self, ground: Ground, fighter: Fighter, play: Play) -> None:
        if fighter.id in self.state.rocking:
            if self.debris_under(fighter):
                capsize_check(ground, self.battle, fighter, play)
            else:
                self.state.rocking.remove(fighter.id)

    def facts(self) -> Iterator[Fact]:
        for piece in self.state.debris:
            name, state = piece.name.capitalize(), "sunk" if piece.sunk else "afloat"
            yield Fact(name, "state", state, partial(_set_afloat, self, piece), tuple(_AFLOAT.choices))
            yield Fact(name, "position", coordinates(piece.at), partial(_move_debris, self, piece))

    def broken_invariants(self) -> Iterator[str]:
        site, state = self.site, self.state
        if not {fighter.id for fighter in self.battle.fighters}.issuperset(state.rocking):
            yield "a capsize check is owed by a fighter who is not in the battle"
        if [piece.number - site.first_debris for piece in state.debris] != list(range(len(site.debris))):
            yield "the debris does not match the map"
        for piece in self.afloat():
            if not site.floats(piece.at):
                yield f"{piece.name} is out of the river or in the bridge's sweep"


def debris_under(battle: Battle, fighter: Fighter) -> Debris | None:
    return river_by(battle, fighter).debris_under(fighter)


def enter_river(
    ground: Ground, battle: Battle, fighter: Fighter, play: Play, by: Fighter | None = None
) -> None:
    """TB-9."""
    site = river_by(battle, fighter).site
    if not fighter.card.boat:
        text = f"{fighter.name} falls into the toxic {site.name}: Out of Action."
        story = Story.effect(fighter.name, f"is lost in the toxic {site.name}: Out of Action")
        play.tell("TB-9", text, side=fighter.side, weight=Weight.HEADLINE, story=story)
        take_out(ground, fighter, play, by)
        return
    text = f"{fighter.name} drops into the {site.name}, and being a boat is unharmed."
    play.tell("TB-9", text, side=fighter.side)
    if battle.on_table:
        fighter.place = site.name
    else:
        spots = Walker(ground, fighter).free_spots(fighter.at)
        clear = (s for s in spots if all(dist(s, centre) > sweep for centre, sweep in site.sweeps))
        fighter.at = next(filter(ground.field.wet, clear), fighter.at)


def leap(ground: Ground, battle: Battle, fighter: Fighter, to: str, checked: bool, play: Play) -> bool:
    """TB-10. Returns whether it got across."""
    weight = Weight.HEADLINE if is_debris(to) else Weight.NORMAL
    why, outcomes = f"leaps for {ground.the(to)}", ("lands", "falls short")
    if not checked:
        verb = "steps" if river_by(battle, fighter).site.debris_checks else "leaps"
        did = f"{verb} to {ground.the(to)}"
        # A step ashore may be only part of a move, whose own story says where it is going.
        story = Story.act(fighter.name, did) if is_debris(to) else UNTOLD
        play.tell("TB-10", f"{fighter.name} {did}.", side=fighter.side, weight=weight, story=story)
    elif not check(
        fighter,
        "initiative",
        play,
        "TB-10",
        why,
        outcomes,
        weights=(weight, Weight.NORMAL),
        occasion="fall",
        briefly=("makes the leap", "leaps short"),
    ):
        enter_river(ground, battle, fighter, play)
        return False
    owe_capsize_check(battle, fighter, to)
    return True


def owe_capsize_check(battle: Battle, fighter: Fighter, landing: str = "") -> None:
    river = river_at(battle, battle.latitude(landing)) if is_debris(landing) else river_by(battle, fighter)
    if fighter.id not in river.state.rocking:
        river.state.rocking.append(fighter.id)


def capsize_check(ground: Ground, battle: Battle, fighter: Fighter, play: Play) -> None:
    """TB-12: one check, however often it leapt or rowed."""
    river_by(battle, fighter).state.rocking.remove(fighter.id)
    piece, outcomes = debris_under(battle, fighter), ("stays afloat", "capsizes; the piece sinks")
    if piece and not check(
        fighter, "initiative", play, "TB-12", f"balances on {piece.name}", outcomes, occasion="fall"
    ):
        enter_river(ground, battle, fighter, play)
        piece.sunk = True


def go_down(ground: Ground, battle: Battle, fighter: Fighter, play: Play, by: Fighter | None) -> None:
    """TB-13."""
    piece, outcomes = debris_under(battle, fighter), ("clings on", "slides off")
    if piece and not check(
        fighter, "initiative", play, "TB-13", f"goes down on {piece.name}", outcomes, occasion="fall"
    ):
        enter_river(ground, battle, fighter, play, by)


def may_row(battle: Battle, acting: Acting) -> bool:
    fighter = battle.fighter(acting.fighter)
    return may(acting, fighter, "charge") and bool(debris_under(battle, fighter))  # costs and needs the same


def raft_of(battle: Battle, fighter: Fighter, length: float) -> Debris:
    """TB-11: the piece that it may row this far."""
    piece, strength = debris_under(battle, fighter), fighter.card.stats.strength
    if piece is None:
        raise Refusal(f"{fighter.name} is not on debris, so has nothing to row.", "TB-11")
    if fighter.status is not Status.ACTIVE:
        raise Refusal(f"{fighter.name} is {fighter.status}. Only an Active fighter can row.", "TB-11")
    if length <= 0:
        raise Refusal('Give a distance to row of more than 0".', "TB-11")
    if length > strength + TOLERANCE:
        raise Refusal(
            f'{fighter.name} has Strength {strength} and can row {strength}": {inches(length)} is '
            f"{inches(length - strength)} too far.",
            "TB-11",
        )
    return piece


def plot_row(ground: Ground, battle: Battle, fighter: Fighter, goal: Point) -> Point:
    raft_of(battle, fighter, dist(fighter.at, goal))
    stop = crossings.drift(Walker(ground, fighter), river_by(battle, fighter), goal)
    if stop == fighter.at:
        raise Refusal("A bank, other debris, an enemy or the bridge's sweep is right in the way.", "TB-11")
    return stop


def row(ground: Ground, battle: Battle, fighter: Fighter, stop: Point, play: Play) -> None:
    start = fighter.at
    piece = tell_row(battle, fighter, dist(start, stop), play)
    piece.at = fighter.at = stop
    fighter.moved = True
    battle.traces.append(Trace(kind="move", points=(start, stop)))
    face_nearest(ground, fighter)


def tell_row(battle: Battle, fighter: Fighter, length: float, play: Play) -> Debris:
    piece = raft_of(battle, fighter, length)
    text = f"{fighter.name} rows {piece.name} {inches(length)} (Strength {fighter.card.stats.strength})."
    story = Story.act(fighter.name, f"rows {piece.name}")
    play.tell("TB-11", text, side=fighter.side, weight=Weight.HEADLINE, story=story)
    owe_capsize_check(battle, fighter)
    return piece


def _set_afloat(river: River, piece: Debris, typed: str) -> None:
    sunk = _AFLOAT.read(typed) == "sunk"
    if sunk and (rider := river.rider(piece)):
        raise Refusal(f"{rider.name} is on {piece.name}. Move them or take them out first.")
    if not sunk:
        _move_debris(river, piece, f"{piece.at[0]}, {piece.at[1]}")
    piece.sunk = sunk


def _move_debris(river: River, piece: Debris, typed: str) -> None:
    at, rider = rounded(*read_point(typed)), river.rider(piece)
    bumps = any(dist(at, each.at) < 2 * DEBRIS_RADIUS for each in river.afloat() if each is not piece)
    if bumps or not river.site.floats(at):
        raise Refusal(
            "Debris must lie in the river, clear of other pieces and of the bridge's sweep.", "TB-1"
        )
    piece.at = at
    if rider and not river.battle.on_table:
        rider.at = at
