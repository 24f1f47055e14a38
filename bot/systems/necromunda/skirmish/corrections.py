"""What a referee may correct."""

from collections.abc import Iterator
from functools import partial

from bot.engine import SIDES, Fact, Play
from bot.engine.names import find
from bot.refusal import Refusal
from bot.systems.necromunda.attack.casualties import take_back_xp
from bot.systems.necromunda.attack.wounds import lasting_injury
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.movement import make_room, stopping_place
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.board.typed import read_point
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import coordinates
from bot.systems.necromunda.round import facts as core
from bot.systems.necromunda.round.sequence import play_on
from bot.systems.necromunda.skirmish import table
from bot.systems.necromunda.skirmish.deployment import home


def facts(battle: Battle) -> Iterator[Fact]:
    for fighter in battle.fighters:
        if battle.on_table:
            choices = tuple(table.free_places(battle, fighter))
            yield Fact(fighter.name, "place", fighter.place, partial(_set_place, battle, fighter), choices)
        else:
            yield Fact(
                fighter.name, "position", coordinates(fighter.at), partial(_set_position, battle, fighter)
            )
        yield from core.fighter_facts(battle, fighter)
    for feature in battle.features:
        yield from feature.facts()
    for side in SIDES:
        subject = f"Gang {'AB'[side]}: {battle.crews[side].gang.name}"
        yield core.flag(subject, "bottled", battle.crews[side], "bottled")
        yield core.flag(subject, "will bottle by choice", battle.crews[side], "giving_up")
    if battle.priority is not None:
        names = {battle.name(side): side for side in SIDES} | {"A": 0, "B": 1}
        yield core.number("Game", "round", battle, "round", 1, 999)
        yield Fact(
            "Game",
            "priority",
            battle.name(battle.priority),
            lambda typed: setattr(battle, "priority", find(typed, names, "gang")),
            tuple(map(battle.name, SIDES)),
        )


def _set_place(battle: Battle, fighter: Fighter, typed: str) -> None:
    where = table.read_place(battle, typed)
    if where != fighter.place and where not in table.free_places(battle, fighter):
        place = Ground(battle).the(where)
        raise Refusal(f"{fighter.name} cannot stand there: {place} is taken, or is no footing.")
    fighter.place = where


def _set_position(battle: Battle, fighter: Fighter, typed: str) -> None:
    fighter.at = stopping_place(Walker(Ground(battle), fighter, charging=True), read_point(typed))


def mend(battle: Battle, play: Play) -> None:
    """Bring the rest of the state into line with a correction."""
    ground = Ground(battle)
    for fighter in battle.fighters:
        fighter.ready = fighter.ready and fighter.on_board
        if fighter.status is Status.OUT and not fighter.injuries:
            fighter.injuries = lasting_injury(fighter, play)
        if battle.on_table and fighter.on_board and not table.has_footing(battle, fighter):
            fighter.place = home(battle, fighter.side)
            play.tell(None, f"{fighter.name} had no footing, and is put on the {fighter.place}.")
    take_back_xp(battle, play)
    make_room(ground, play)
    play_on(ground, play)
