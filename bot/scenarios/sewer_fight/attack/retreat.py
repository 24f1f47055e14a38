"""Morale in the pipes: checks for losses, falling back, regrouping and getting one's breath back (SF-15)."""

from collections.abc import Collection

from bot.engine import UNTOLD, Mode, Play, Weight, other
from bot.scenarios.sewer_fight.board.formation import flow, is_coherent
from bot.scenarios.sewer_fight.board.places import near_synapse
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.model.standing_orders import TACTICS
from bot.scenarios.sewer_fight.model.state import Battle
from bot.scenarios.sewer_fight.round import movement
from bot.systems.wh40k.attack import morale
from bot.systems.wh40k.attack.morale import REGROUP_DISTANCE, MoraleFactors, is_fearless
from bot.systems.wh40k.model.moments import MORALE
from bot.systems.wh40k.model.tables import shown
from bot.systems.wh40k.model.units import Squad
from bot.systems.wh40k.round.movement import fall_back_dice


def gives_way(play: Play, squad: Squad, *, in_combat: bool = False) -> bool:
    """Whether its player's standing order is to fail a check by choice, if it can."""
    tactics = play.standing(squad.side, TACTICS)
    return tactics == "always" or (in_combat and tactics == "combat")


def nerve_of(battle: Battle, squad: Squad, play: Play, *, in_combat: bool = False) -> MoraleFactors:
    return MoraleFactors(near_synapse(battle, squad), gives_way(play, squad, in_combat=in_combat))


def start_counting_losses(battle: Battle) -> None:
    for unit in battle.units.values():
        unit.forget_losses()
        if not unit.figures:
            unit.joined = None


def losses_of(battle: Battle, squad: Squad) -> tuple[int, int]:
    """How many it has lost this phase, and of how many. A slain character counts with its unit."""
    began = sum(unit.began_phase for unit in battle.units.values() if squad.id in (unit.id, unit.joined))
    return began - squad.size, began


def winded(lost: int, began: int, *, quarter_checks: bool = False) -> bool:
    """SF-15: more than 25%."""
    return 4 * lost > began or (quarter_checks and 4 * lost == began)


def breath_check(play: Play, squad: Squad, why: str, nerve: MoraleFactors) -> None:
    """SF-15: a failed check pins the squad where it stands."""
    excuses = (
        (squad.locked, "is locked in combat"),
        (is_fearless(squad, synapse=nerve.synapse), "is Fearless"),
        (squad.has_monster or squad.lead.falling_back, "cannot be pinned"),
    )
    if excuse := next((words for applies, words in excuses if applies), None):
        play.tell("SF-15", f"{squad.label} {why} but {excuse}: no check.", side=squad.side, story=UNTOLD)
    elif not morale.take_test(
        play, squad, "SF-15", why, ("holds", "is pinned, getting its breath back"), _terror(squad)
    ):
        squad.set_state(pinned=True)


def _terror(squad: Squad) -> list[tuple[str, int]]:
    return [("terrifying weapon", -1)] if any(unit.terrified for unit in squad.units) else []


def _shrugs_off(play: Play, squad: Squad, why: str) -> bool:
    """Its losses to shooting."""
    if ability := squad.lead.abilities.at(MORALE).grants("ignores losses to shooting"):
        play.tell(
            "40K-MORALE",
            f"{squad.label} {why} but takes no check ({ability}).",
            side=squad.side,
            story=UNTOLD,
        )
    return bool(ability)


def check_losses(battle: Battle, play: Play, *, shooting: bool) -> None:
    """At the end of a phase, for 25% or more."""
    for squad in battle.squads():
        lost, began = losses_of(battle, squad)
        if lost > 0 and 4 * lost >= began and not squad.locked:
            if shooting and _shrugs_off(play, squad, f"lost {lost} of {began}"):
                continue
            pins = shooting and winded(lost, began, quarter_checks=battle.terms.quarter_checks)
            check_for_losses(
                battle, squad, f"lost {lost} of {began}", nerve_of(battle, squad, play), play, pins=pins
            )


def check_for_losses(
    battle: Battle, squad: Squad, why: str, nerve: MoraleFactors, play: Play, *, pins: bool
) -> None:
    if pins and _shrugs_off(play, squad, why):
        return
    if pins and battle.terms.shooting_pins:
        breath_check(play, squad, why, nerve)
    elif is_fearless(squad, synapse=nerve.synapse):
        weight = Weight.DETAIL if battle.mode is Mode.BOARD else Weight.NORMAL
        play.tell("40K-MORALE", f"{squad.label} {why} but is Fearless.", side=squad.side, weight=weight)
    elif not morale.holds(play, squad, why, nerve, _terror(squad)):
        fall_back(battle, squad, play)
    for unit in squad.units:
        unit.terrified = False


def fall_back(battle: Battle, squad: Squad, play: Play, through: Collection[Squad] = ()) -> None:
    """SF-1: towards its own entry. It may slip through the enemies that it was fighting."""
    squad.set_state(falling_back=True)
    squad.set_combat(None)
    faces = play.roll(fall_back_dice(squad))
    inches, roll = sum(faces), f"rolls {shown(faces)}"
    if battle.mode is Mode.TABLE:
        play.tell(
            "40K-MORALE", f'{squad.label} {roll}: move it {inches}" towards its own entry.', side=squad.side
        )
        return
    board = Board(battle)
    tunnels, ranks = board.tunnels, board.ranks[squad.id]
    home, passable = tunnels.entries[squad.side], {foe.id for foe in through}
    blockers = {
        rank
        for foe in board.side(other(squad.side))
        if foe.id not in passable
        for rank in board.ranks[foe.id]
    }
    walls = (blockers | board.beside(blockers) | board.rooms_closed_to(squad)) - ranks.keys()
    to_go = tunnels.spread([home] * (home not in walls), walls)
    if to_go.keys().isdisjoint(ranks):
        to_go = tunnels.spread([home])
        foremost = min(to_go[rank] for rank in ranks)
        if all(to_go[rank] > foremost - inches for rank in tunnels.spread(ranks, walls, inches)):
            text = (
                f'{squad.label} {roll} but cannot fall back {inches}" past the enemy. '
                "It is trapped and destroyed."
            )
            morale.destroy(play, squad, "40K-MORALE", text, "is trapped and destroyed")
            return
    march = flow(board, squad, to_go, inches, walls=walls, no_stopping=board.walls(squad))
    movement.make(board, squad, march, play, "40K-MORALE", "falls back", roll=roll)
    if min(to_go.get(rank, inches + 1) for rank in ranks) <= inches:
        movement.flee_the_sewer(squad, play)


def rally_or_flee(battle: Battle, play: Play) -> None:
    """The start of a Movement phase, for each squad that is falling back."""
    for squad in battle.squads(battle.active):
        if not squad.lead.falling_back:
            continue
        board, nerve = Board(battle), nerve_of(battle, squad, play)
        may_try = is_fearless(squad, synapse=nerve.synapse) or (
            morale.has_numbers_to_regroup(squad)
            and board.held[other(squad.side)].isdisjoint(board.within(squad, REGROUP_DISTANCE))
            and is_coherent(board.tunnels, board.ranks[squad.id])
        )
        if not (may_try and morale.rallies(play, squad, nerve)):
            squad.note(move_spent=True)
            fall_back(battle, squad, play)
