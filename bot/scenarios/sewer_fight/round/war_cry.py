"""A war cry, such as the Waaagh!: once a game, in the army's own Shooting phase, and not in turn 1."""

from collections.abc import Iterator

from bot.engine import Play, Side, Weight, other
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.model.orders import WarCry
from bot.scenarios.sewer_fight.model.state import Battle
from bot.scenarios.sewer_fight.round.movement import why_no_run
from bot.systems.wh40k.model.conditions import Condition
from bot.systems.wh40k.model.moments import MOVE
from bot.systems.wh40k.model.units import Squad
from bot.systems.wh40k.round.movement import LONGEST_RUN, charge_distance, why_no_charge

_SWITCH = "has a war cry"


def may_answer(battle: Battle, squad: Squad) -> bool:
    """Whether a war cry could be called for it in its side's present or coming turn."""
    turn = battle.round + (squad.side != battle.active and squad.side == battle.first)
    return turn > 1 and squad.side not in battle.war_cries and squad.all_granted(MOVE, _SWITCH)


def answering(battle: Battle) -> list[Squad]:
    if not battle.abilities.at(MOVE).grants(_SWITCH):
        return []
    return [squad for squad in battle.squads(battle.active) if may_answer(battle, squad)]


def name_of(battle: Battle, side: Side) -> str:
    names = (unit.moving.grants(_SWITCH) for unit in battle.units.values() if unit.side == side)
    return next(filter(None, names), "war cry")


def runs_needed(board: Board) -> Iterator[tuple[Squad, int]]:
    """Each squad that could still run and then charge, with the inches that bring it into charge range."""
    enemy = board.held[other(board.battle.active)]
    for squad in answering(board.battle):
        if not (why_no_run(squad) or why_no_charge(squad)):
            near = board.within(squad, LONGEST_RUN + charge_distance(squad))
            if gaps := [near[rank] - 1 for rank in enemy if rank in near]:
                yield squad, min(gaps) - charge_distance(squad)


def offers(board: Board) -> Iterator[WarCry]:
    if any(runs_needed(board)):
        yield WarCry()


def call(battle: Battle, order: WarCry, play: Play) -> None:
    if not (squads := answering(battle)):
        raise Refusal(
            "Only an army that has a war cry can call one: once a game, in its own turn, from turn 2.",
            "40K-ABILITIES",
        )
    battle.war_cries.append(battle.active)
    for squad in squads:
        squad.gain(Condition.WAR_CRY)
    text = (
        f"{battle.armies[battle.active]} call the {name_of(battle, battle.active).rstrip('!')}! This turn "
        f"{', '.join(squad.id for squad in squads)} may charge after running, but a 1 to run costs a wound."
    )
    play.tell("40K-ABILITIES", text, side=battle.active, weight=Weight.HEADLINE)
