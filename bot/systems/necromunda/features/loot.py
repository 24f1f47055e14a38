"""S-loot: loot to carry off."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from math import dist
from typing import Annotated, Literal

from pydantic import Field

from bot.engine import SIDES, Fact, Model, Order, Play, Side, Weight
from bot.engine.names import find
from bot.refusal import Refusal
from bot.systems.necromunda.attack.casualties import earn
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.levels import inside
from bot.systems.necromunda.board.maps import Map
from bot.systems.necromunda.board.terrain import Battlefield
from bot.systems.necromunda.board.typed import read_point
from bot.systems.necromunda.features.scoring import Scoring, ScoringSettings
from bot.systems.necromunda.model.fighter import ABLE, BASE, Fighter, SideIndex
from bot.systems.necromunda.model.geometry import TOLERANCE, Point, coordinates, nearest_in, rounded
from bot.systems.necromunda.model.scenario import Few, Scenario, Word
from bot.wording import counted

_MOST_LOOT = 6
_REACH = 1  # inches from a base to the middle of a piece
HOME = "your deployment zone"


class LootSettings(ScoringSettings):
    name: Word = "crate"  # of one piece
    at: Annotated[tuple[Point, ...], Field(min_length=1, max_length=_MOST_LOOT)]
    xp: Few = 1

    def faults_alone(self, scenario: Scenario, map: Map) -> Iterator[str]:
        yield from super().faults_alone(scenario, map)
        if any(dist(*pair) < 2 for pair in combinations(self.at, 2)):
            yield 'its pieces must lie at least 2" apart'

    def faults(self, scenario: Scenario, map: Map, field: Battlefield) -> Iterator[str]:
        for spot in self.at:
            if not _may_lie(spot, scenario, field):
                yield f"{coordinates(spot)} must be on the board, on dry ground where a fighter can stand"

    def goals(self, map: Map, field: Battlefield) -> Iterator[tuple[str, list[Point]]]:
        return ((f"the {self.name} at {coordinates(spot)}", [spot]) for spot in self.at)

    def most_points(self, rounds: int, crew: int) -> int:
        return self.points * len(self.at)

    def explained(self, scenario: Scenario) -> tuple[str, str]:
        spots = ", ".join(
            f"{self.name} {number} at {coordinates(at)}" for number, at in enumerate(self.at, 1)
        )
        return f"Loot: {self.name}", (
            f"At the start: {spots}. A fighter who is Active and not Broken, and ends its activation within "
            f'{_REACH}" of a piece, picks it up. It carries one, and drops it if it is Seriously Injured or '
            f"leaves the battle. Ending an activation with it in its own deployment zone "
            f"{self.scores(self.xp)}"
        )


def _may_lie(spot: Point, scenario: Scenario, field: Battlefield) -> bool:
    return not _over_water(spot, scenario) and field.area_for(BASE, False).can_stand(spot)


def _over_water(spot: Point, scenario: Scenario) -> bool:
    return any(north < spot[1] < south for _, north, _, south in scenario.waters)


class Piece(Model):
    at: Point  # while it is carried, where it was picked up
    place: str = ""  # table mode
    carrier: str = ""
    owner: SideIndex | None = None  # who has got it home
    lost: bool = False

    @property
    def is_loose(self) -> bool:
        return not self.carrier and self.owner is None and not self.lost


class LootState(Model):
    pieces: list[Piece] = []


class HandleLoot(Order):
    """Table mode."""

    kind: Literal["loot"] = "loot"
    fighter: str
    piece: str
    deed: Literal["pick up", "bring home", "drop"]


class Loot(Scoring):
    site: LootSettings
    state: LootState
    settings_type, state_type, orders = LootSettings, LootState, (HandleLoot,)
    looks = "bot.systems.necromunda.features.present:LootLooks"
    priorities = "bot.systems.necromunda.features.opponent:LootPriorities"
    rule = "S-loot"

    def set_up(self, play: Play) -> None:
        battle = self.battle
        self.state.pieces = [Piece(at=at, place=battle.place_at(at) * battle.on_table) for at in self.site.at]
        play.tell(self.rule, self.site.explained(battle.scenario)[1], weight=Weight.DETAIL)

    def pieces(self) -> dict[str, Piece]:
        return {f"{self.site.name} {number}": piece for number, piece in enumerate(self.state.pieces, 1)}

    def load_of(self, fighter: Fighter) -> str | None:
        return next((name for name, piece in self.pieces().items() if piece.carrier == fighter.id), None)

    def has_free_hands(self, fighter: Fighter) -> bool:
        heaps = (each for each in self.battle.features if isinstance(each, Loot))
        return self.concerns(fighter) and not any(heap.load_of(fighter) for heap in heaps)

    def goal(self, fighter: Fighter) -> tuple[str, str] | None:
        name = self.site.name
        return (f"to {name}", f"a {name}, or home with one") if self.concerns(fighter) else None

    def aims(self, fighter: Fighter) -> list[tuple[str, Point]]:
        if self.load_of(fighter):
            return [(HOME, nearest_in(self.battle.zone(fighter.side), fighter.at, 0.5))]
        loose = [(name, piece.at) for name, piece in self.pieces().items() if piece.is_loose]
        return sorted(loose, key=lambda aim: dist(aim[1], fighter.at)) * self.has_free_hands(fighter)

    def is_home(self, side: Side, spot: Point) -> bool:
        return inside(self.battle.zone(side), spot)

    def reaches(self, fighter: Fighter, spot: Point, piece: Point) -> bool:
        return fighter.levels.gap(spot, piece, fighter.radius) <= _REACH + TOLERANCE

    def is_there(self, fighter: Fighter, spot: Point) -> bool:
        if self.load_of(fighter):
            return self.is_home(fighter.side, spot)
        return any(self.reaches(fighter, spot, each.at) for each in self.state.pieces if each.is_loose)

    def has_acted(self, ground: Ground, fighter: Fighter, play: Play) -> None:
        if not self.is_free(fighter):
            return
        for name, at in [] if self.load_of(fighter) else self.aims(fighter):
            if self.reaches(fighter, fighter.at, at):
                self._pick_up(fighter, name, play)
                break
        if (load := self.load_of(fighter)) and self.is_home(fighter.side, fighter.at):
            self._bring_home(fighter, load, play)

    def table_offers(self, fighter: Fighter) -> Iterator[Order]:
        if load := self.load_of(fighter):
            if self.is_free(fighter):
                yield HandleLoot(fighter=fighter.id, piece=load, deed="bring home")
            yield HandleLoot(fighter=fighter.id, piece=load, deed="drop")
        elif self.is_free(fighter):
            yield from (
                HandleLoot(fighter=fighter.id, piece=name, deed="pick up") for name, _ in self.aims(fighter)
            )

    def carry_out(self, ground: Ground, order: Order, play: Play) -> bool:
        if not (isinstance(order, HandleLoot) and order.piece in self.pieces() and self.battle.on_table):
            return False
        fighter = self.battle.present(order.fighter)
        if order not in self.table_offers(fighter):
            raise Refusal(f"{fighter.name} cannot {order.deed} {order.piece} now.", self.rule)
        deeds = {"pick up": self._pick_up, "bring home": self._bring_home, "drop": self._drop}
        deeds[order.deed](fighter, order.piece, play)
        return True

    def _pick_up(self, fighter: Fighter, name: str, play: Play) -> None:
        self.pieces()[name].carrier = fighter.id
        play.tell(self.rule, f"{fighter.name} picks up {name}.", side=fighter.side, weight=Weight.HEADLINE)

    def _bring_home(self, fighter: Fighter, name: str, play: Play) -> None:
        piece = self.pieces()[name]
        piece.carrier, piece.owner = "", fighter.side
        text = f"{fighter.name} brings {name} home: {counted(self.site.points, 'point')}."
        play.tell(self.rule, text, side=fighter.side, weight=Weight.HEADLINE)
        if self.site.xp:
            earn(fighter, self.site.xp, "bringing loot home", play)

    def _drop(self, fighter: Fighter, name: str, play: Play) -> None:
        """Nothing stays on debris, or on a deck that may swing away."""
        battle, piece = self.battle, self.pieces()[name]
        piece.carrier, piece.place = "", fighter.place
        piece.at = piece.at if battle.on_table else fighter.at
        spot = (0, battle.latitude(fighter.place)) if battle.on_table else fighter.at
        piece.lost = _over_water(spot, battle.scenario)
        text = f"{fighter.name} drops {name}{', which sinks' * piece.lost}."
        play.tell(self.rule, text, side=fighter.side, weight=Weight.HEADLINE)

    def follow_up(self, ground: Ground, play: Play) -> None:
        for name, piece in self.pieces().items():
            if piece.carrier and (carrier := self.battle.fighter(piece.carrier)).status not in ABLE:
                self._drop(carrier, name, play)

    def points(self, side: Side) -> int:
        return self.site.points * sum(piece.owner == side for piece in self.state.pieces)

    def facts(self) -> Iterator[Fact]:
        for name, piece in self.pieces().items():
            states = self._states(piece)
            now = next(words for words, state in states.items() if state == piece)
            yield Fact(name.capitalize(), "state", now, partial(self._set_state, piece), tuple(states))
            if not self.battle.on_table:
                yield Fact(name.capitalize(), "position", coordinates(piece.at), partial(self._move, piece))

    def _states(self, piece: Piece) -> dict[str, Piece]:
        lying = partial(Piece, at=piece.at, place=piece.place)
        able = (f for f in self.battle.fighters if f.status in ABLE and self.has_free_hands(f))
        carriers = filter(None, [piece.carrier, *(fighter.id for fighter in able)])
        return (
            {"loose": lying(), "lost": lying(lost=True)}
            | {f"home with {'AB'[side]}": lying(owner=side) for side in SIDES}
            | {f"carried by {id}": lying(carrier=id) for id in carriers}
        )

    def _set_state(self, piece: Piece, typed: str) -> None:
        state = find(typed, self._states(piece), "state")
        piece.carrier, piece.owner, piece.lost = state.carrier, state.owner, state.lost

    def _move(self, piece: Piece, typed: str) -> None:
        at = rounded(*read_point(typed))
        if not _may_lie(at, self.battle.scenario, Ground(self.battle).field):
            raise Refusal("Loot must lie on dry ground where a fighter can stand.", self.rule)
        piece.at = at

    def broken_invariants(self) -> Iterator[str]:
        battle, pieces = self.battle, self.state.pieces
        carriers = [piece.carrier for piece in pieces if piece.carrier]
        fit = {f.id for f in battle.fighters if self.concerns(f) and (battle.result or f.status in ABLE)}
        if len(pieces) != len(self.site.at):
            yield "the loot does not match the scenario"
        if len(fit & set(carriers)) != len(carriers):
            yield "loot is carried by someone who cannot carry it"
        if any(bool(piece.carrier) + (piece.owner is not None) + piece.lost > 1 for piece in pieces):
            yield "a piece of loot is in two places"
