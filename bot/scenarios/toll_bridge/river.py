"""TB-9 to TB-13: the toxic river and its debris."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from math import dist

from bot.engine import Fact, Option, Order, Play, Story, Weight
from bot.refusal import Refusal
from bot.scenarios.toll_bridge import crossings, places
from bot.scenarios.toll_bridge.maps import DEBRIS_RADIUS, HALF_RIVER, SWEEP, BridgeMap
from bot.scenarios.toll_bridge.orders import Fell, Row, Rowed
from bot.scenarios.toll_bridge.state import BridgeBattle, Debris
from bot.systems.necromunda.attack.casualties import take_out
from bot.systems.necromunda.attack.checks import check
from bot.systems.necromunda.board.features import Foothold, Layout, Ride, Risk, Water
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.maps import WIDTH
from bot.systems.necromunda.board.movement import face_nearest
from bot.systems.necromunda.board.paths import Route, Walker
from bot.systems.necromunda.board.typed import read_point
from bot.systems.necromunda.model.battle import Trace
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import TOLERANCE, Point, coordinates, inches, rounded
from bot.systems.necromunda.model.steps import Acting
from bot.systems.necromunda.round.costs import may, spend
from bot.systems.necromunda.skirmish.risks import slip_chance
from bot.wording import counted

_AFLOAT = Option("state", "A piece's state", "afloat", {"afloat": "afloat", "sunk": "sunk"})


class River(Water):
    battle: BridgeBattle
    looks = "bot.scenarios.toll_bridge.present.river:RiverLooks"
    priorities = "bot.scenarios.toll_bridge.opponent.river:RiverPriorities"
    rule = "TB-9"
    leap_rule = "TB-10"

    def set_up(self, play: Play) -> None:
        battle = self.battle
        battle.debris = [Debris(number=n, at=rounded(*at)) for n, at in enumerate(battle.map.debris, 1)]
        text = (
            f"A toxic river crosses the middle, with {counted(len(battle.debris), 'piece')} of debris in it."
        )
        play.tell("TB-9", text, weight=Weight.DETAIL)

    def layout(self) -> Layout:
        return river_layout(self.battle.map)

    def footholds(self) -> Sequence[Foothold]:
        return [Foothold(piece.name, piece.at, DEBRIS_RADIUS) for piece in self.battle.afloat()]

    def footholds_are_checked(self) -> bool:
        return self.battle.terms.debris_checks

    def risks(self, fighter: Fighter, place: str, *, moved: bool) -> Iterator[Risk]:
        if places.is_debris(place) and not fighter.card.boat:
            if moved or fighter.id in self.battle.rocking:
                yield Risk("capsize", slip_chance(fighter), "stopping")
            yield Risk("down on debris", slip_chance(fighter), "prone")

    def place_at(self, point: Point, radius: float) -> str | None:
        if abs(point[1] - self.battle.map.centre[1]) >= HALF_RIVER:
            return None
        return next((piece.name for piece in self.battle.afloat() if piece.at == point), places.RIVER)

    def other_names(self) -> Mapping[str, str]:
        labels = {piece.label: piece.name for piece in self.battle.afloat()}
        return labels | {places.RIVER: places.RIVER, "water": places.RIVER}

    def has_room(self, fighter: Fighter, place: str) -> bool:
        if not places.is_debris(place):
            return place != places.RIVER or fighter.card.boat
        others = (each for each in self.battle.fighters if each.place == place and each is not fighter)
        return not fighter.card.boat and not any(each.on_board for each in others)

    def refuse_way(self, fighter: Fighter, place: str) -> Refusal | None:
        if self.has_room(fighter, place):
            return None
        if place == places.RIVER:
            return Refusal(
                f"Nobody walks into the river. If {fighter.name} fell in, use /river fall.", "TB-9"
            )
        if fighter.card.boat:
            return Refusal("A boat stays on the water.", "TB-10")
        return Refusal(f"Someone is on {place}, and it carries only one.", "TB-10")

    def leap_check(self, fighter: Fighter, place: str) -> bool | None:
        by_debris = places.is_debris(fighter.place) or places.is_debris(place)
        return self.footholds_are_checked() if by_debris else None

    def moves(self, walker: Walker, acting: Acting, taken: list[Point]) -> Iterator[Order]:
        if may(acting, walker.fighter, "move"):
            yield from crossings.debris_offers(walker, self.battle, taken)
        if may_row(self.battle, acting):
            yield from crossings.rows(walker, self.battle)

    def table_offers(self, fighter: Fighter) -> Iterator[Order]:
        strength = fighter.card.stats.strength
        if fighter.status is Status.ACTIVE and places.is_debris(fighter.place) and strength:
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
        go_down(ground, self.battle, fighter, play, by)

    def activation_ends(self, ground: Ground, fighter: Fighter, play: Play) -> None:
        if fighter.id in self.battle.rocking:
            capsize_check(ground, self.battle, fighter, play)

    def facts(self) -> Iterator[Fact]:
        battle = self.battle
        for piece in battle.debris:
            name, state = piece.name.capitalize(), "sunk" if piece.sunk else "afloat"
            yield Fact(name, "state", state, partial(_set_afloat, battle, piece), tuple(_AFLOAT.choices))
            yield Fact(name, "position", coordinates(piece.at), partial(_move_debris, battle, piece))

    def broken_invariants(self) -> Iterator[str]:
        battle = self.battle
        if not {fighter.id for fighter in battle.fighters}.issuperset(battle.rocking):
            yield "a capsize check is owed by a fighter who is not in the battle"
        if [piece.number for piece in battle.debris] != list(range(1, len(battle.map.debris) + 1)):
            yield "the debris does not match the map"
        for piece in battle.afloat():
            if not battle.map.floats(piece.at):
                yield f"{piece.name} is out of the river or in the bridge's sweep"


def river_layout(map: BridgeMap) -> Layout:
    """It runs on past the board's edges, so that no route goes round its ends."""
    north, south = map.shores
    return Layout(water=((-2, north, WIDTH + 2, south),))


def enter_river(
    ground: Ground, battle: BridgeBattle, fighter: Fighter, play: Play, by: Fighter | None = None
) -> None:
    """TB-9."""
    if not fighter.card.boat:
        text = f"{fighter.name} falls into the toxic river: Out of Action."
        story = Story.effect(fighter.name, "is lost in the toxic river: Out of Action")
        play.tell("TB-9", text, side=fighter.side, weight=Weight.HEADLINE, story=story)
        take_out(ground, fighter, play, by)
        return
    play.tell(
        "TB-9", f"{fighter.name} drops into the river, and being a boat is unharmed.", side=fighter.side
    )
    if battle.on_table:
        fighter.place = places.RIVER
    else:
        spots = Walker(ground, fighter).free_spots(fighter.at)
        fighter.at = next(s for s in spots if ground.field.wet(s) and dist(s, battle.map.centre) > SWEEP)


def leap(ground: Ground, battle: BridgeBattle, fighter: Fighter, to: str, checked: bool, play: Play) -> bool:
    """TB-10. Returns whether it got across."""
    weight = Weight.HEADLINE if places.is_debris(to) else Weight.NORMAL
    why, outcomes = f"leaps for {ground.the(to)}", ("lands", "falls short")
    if not checked:
        verb = "steps" if battle.terms.debris_checks else "leaps"
        story = Story.act(fighter.name, f"{verb} to {ground.the(to)}")
        play.tell("TB-10", f"{story.who} {story.did}.", side=fighter.side, weight=weight, story=story)
    elif not check(
        fighter, "initiative", play, "TB-10", why, outcomes, weights=(weight, Weight.NORMAL), occasion="fall"
    ):
        enter_river(ground, battle, fighter, play)
        return False
    owe_capsize_check(battle, fighter)
    return True


def owe_capsize_check(battle: BridgeBattle, fighter: Fighter) -> None:
    if fighter.id not in battle.rocking:
        battle.rocking.append(fighter.id)


def capsize_check(ground: Ground, battle: BridgeBattle, fighter: Fighter, play: Play) -> None:
    """TB-12: one check, however often it leapt or rowed."""
    battle.rocking.remove(fighter.id)
    piece, outcomes = battle.debris_under(fighter), ("stays afloat", "capsizes; the piece sinks")
    if piece and not check(
        fighter, "initiative", play, "TB-12", f"balances on {piece.name}", outcomes, occasion="fall"
    ):
        enter_river(ground, battle, fighter, play)
        piece.sunk = True


def go_down(ground: Ground, battle: BridgeBattle, fighter: Fighter, play: Play, by: Fighter | None) -> None:
    """TB-13."""
    piece, outcomes = battle.debris_under(fighter), ("clings on", "slides off")
    if piece and not check(
        fighter, "initiative", play, "TB-13", f"goes down on {piece.name}", outcomes, occasion="fall"
    ):
        enter_river(ground, battle, fighter, play, by)


def may_row(battle: BridgeBattle, acting: Acting) -> bool:
    fighter = battle.fighter(acting.fighter)
    return may(acting, fighter, "charge") and bool(battle.debris_under(fighter))  # costs and needs the same


def raft_of(battle: BridgeBattle, fighter: Fighter, length: float) -> Debris:
    """TB-11: the piece that it may row this far."""
    piece, strength = battle.debris_under(fighter), fighter.card.stats.strength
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


def plot_row(ground: Ground, battle: BridgeBattle, fighter: Fighter, goal: Point) -> Point:
    raft_of(battle, fighter, dist(fighter.at, goal))
    stop = crossings.drift(Walker(ground, fighter), battle, goal)
    if stop == fighter.at:
        raise Refusal("A bank, other debris, an enemy or the bridge's sweep is right in the way.", "TB-11")
    return stop


def row(ground: Ground, battle: BridgeBattle, fighter: Fighter, stop: Point, play: Play) -> None:
    start = fighter.at
    piece = tell_row(battle, fighter, dist(start, stop), play)
    piece.at = fighter.at = stop
    fighter.moved = True
    battle.traces.append(Trace(kind="move", points=(start, stop)))
    face_nearest(ground, fighter)


def tell_row(battle: BridgeBattle, fighter: Fighter, length: float, play: Play) -> Debris:
    piece = raft_of(battle, fighter, length)
    text = f"{fighter.name} rows {piece.name} {inches(length)} (Strength {fighter.card.stats.strength})."
    story = Story.act(fighter.name, f"rows {piece.name}")
    play.tell("TB-11", text, side=fighter.side, weight=Weight.HEADLINE, story=story)
    owe_capsize_check(battle, fighter)
    return piece


def _set_afloat(battle: BridgeBattle, piece: Debris, typed: str) -> None:
    sunk = _AFLOAT.read(typed) == "sunk"
    if sunk and (rider := battle.rider(piece)):
        raise Refusal(f"{rider.name} is on {piece.name}. Move them or take them out first.")
    if not sunk:
        _move_debris(battle, piece, f"{piece.at[0]}, {piece.at[1]}")
    piece.sunk = sunk


def _move_debris(battle: BridgeBattle, piece: Debris, typed: str) -> None:
    at, rider = rounded(*read_point(typed)), battle.rider(piece)
    bumps = any(dist(at, each.at) < 2 * DEBRIS_RADIUS for each in battle.afloat() if each is not piece)
    if bumps or not battle.map.floats(at):
        raise Refusal(
            "Debris must lie in the river, clear of other pieces and of the bridge's sweep.", "TB-1"
        )
    piece.at = at
    if rider and not battle.on_table:
        rider.at = at
