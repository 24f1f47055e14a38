"""The order of play: from phase to phase and from turn to turn, until somebody must decide."""

from collections.abc import Iterator
from itertools import islice

from bot.engine import Mode, Order, Play, Side, other
from bot.refusal import Refusal
from bot.scenarios.sewer_fight import doors, floods, stations
from bot.scenarios.sewer_fight.attack import charges, melee, retreat, shooting, wounding
from bot.scenarios.sewer_fight.board.place_names import rank_name
from bot.scenarios.sewer_fight.board.places import beside_synapse
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.model.orders import FirstTurn
from bot.scenarios.sewer_fight.model.standing_orders import SEIZE
from bot.scenarios.sewer_fight.model.state import ArmyOrder, Battle, Fight, Phase, Wounding
from bot.scenarios.sewer_fight.round import (
    army_orders,
    characters,
    deployment,
    instincts,
    movement,
    recent,
    victory,
    war_cry,
)
from bot.scenarios.sewer_fight.round.clean_up import tidy_up
from bot.systems.wh40k.model.units import Doings, Presence, Squad
from bot.systems.wh40k.round import mission, upkeep

ACTION_PHASES = (Phase.MOVE, Phase.SHOOT, Phase.ASSAULT)


def open_game(battle: Battle, play: Play) -> None:
    battle.first = battle.active = mission.roll_off(play, battle.armies)
    if battle.mode is Mode.TABLE:
        battle.round = 1
        _begin_turn(battle, battle.first, play)


def choose_first(battle: Battle, order: FirstTurn, play: Play) -> None:
    if not battle.opening:
        raise Refusal("The first turn is over. The referee can correct whose turn it is.")
    battle.first = battle.active = order.side
    if battle.mode is Mode.BOARD:
        battle.phase = Phase.DEPLOY
    play.tell("40K-TURN", f"{battle.armies[order.side]} deploy first and go first.", side=order.side)


def phase_offers(board: Board, most_moves: int | None = None) -> Iterator[Order]:
    """All that the active side can still do in a Movement, Shooting or Assault phase.

    `most_moves` limits the moves or runs suggested for each squad.
    """
    single = list(_single_offers(board, most_moves))
    yield from single
    yield from army_orders.offers(board, single)


def _single_offers(board: Board, most_moves: int | None) -> Iterator[Order]:
    battle = board.battle
    if battle.phase is Phase.MOVE:
        yield from deployment.offers(board)
        yield from stations.flood_offers(battle)
    for squad in board.side(battle.active):
        if battle.phase is Phase.MOVE:
            yield from islice(movement.move_offers(board, squad), most_moves)
            yield from characters.offers(board, squad)
        elif battle.phase is Phase.SHOOT:
            yield from islice(movement.run_offers(board, squad), most_moves)
            yield from shooting.offers(board, squad)
            yield from doors.offers(board, squad, melee=False)
        else:
            yield from charges.offers(board, squad)
            yield from doors.offers(board, squad, melee=True)
    if battle.phase is not Phase.ASSAULT:
        yield from stations.door_offers(battle)
    if battle.phase is Phase.SHOOT:
        yield from war_cry.offers(board)


def play_on(battle: Battle, play: Play) -> None:
    """A phase with nothing left to do has one order on offer, which the engine gives."""
    while not battle.result and _advance(battle, play):
        pass


def _advance(battle: Battle, play: Play) -> bool:
    """Do the next thing that needs nobody's word. False if there is none."""
    if battle.steps:
        step = battle.steps[-1]
        if isinstance(step, Wounding):
            return wounding.carry_on(battle, step, play)
        if isinstance(step, ArmyOrder):
            army_orders.carry_on(battle, step, play)
            return True
        return isinstance(step, Fight) and melee.carry_on(battle, step, play)
    tidy_up(battle, play)
    # An End phase is played out before anyone wins, so that one flood cannot forestall another.
    if not (battle.phase is Phase.END and battle.tries):
        victory.check_wipe_out(battle, play)
    if battle.result:
        return False
    if battle.phase in (Phase.DEPLOY, Phase.INFILTRATE) and not deployment.waiting(battle):
        _next_to_deploy(battle, play)
    elif battle.phase is Phase.SHOOT and battle.shots:
        shooting.fire_as_chosen(battle, play)
    elif battle.phase is Phase.FIGHT and battle.unfought:
        melee.next_fight(battle)
    elif battle.phase is Phase.FIGHT:
        begin_end_phase(battle, play)
    elif battle.phase is Phase.END and battle.tries:
        floods.next_try(battle, play)
    elif battle.phase is Phase.END:
        _end_turn(battle, play)
    else:
        return False
    return True


def _next_to_deploy(battle: Battle, play: Play) -> None:
    if battle.active == battle.first:
        battle.active = other(battle.first)
    elif battle.phase is Phase.DEPLOY:
        battle.phase, battle.active = Phase.INFILTRATE, battle.first
    else:
        second = battle.active
        if play.standing(second, SEIZE) == "yes" and mission.seizes_initiative(
            play, second, battle.armies[second]
        ):
            battle.first = second
        battle.round = 1
        play.end_report()
        _begin_turn(battle, battle.first, play)


def ready_for_turn(battle: Battle, side: Side) -> None:
    """All of a turn's beginning that takes no dice."""
    recent.note_turn(battle)
    battle.active = side
    battle.phase = Phase.MOVE if battle.mode is Mode.BOARD else Phase.TABLE
    battle.charged, battle.may_fire, battle.near_synapse, battle.shots = [], [], [], {}
    for unit in battle.units.values():
        unit.end_round()
        if unit.side == side:
            upkeep.begin_turn(unit)
            unit.doings = Doings(moved=unit.id in battle.swept)
        elif battle.mode is Mode.TABLE:
            # No turn order is enforced, so what it did out of turn must not hold it back for ever.
            unit.doings = Doings(moved=unit.doings.moved)
    battle.swept = []
    for station in battle.stations:
        station.just_locked = False
    retreat.start_counting_losses(battle)


def _begin_turn(battle: Battle, side: Side, play: Play) -> None:
    ready_for_turn(battle, side)
    play.tell("40K-TURN", f"Turn {battle.round}: {battle.armies[side]}.", side=side)
    for squad in battle.squads(side, Presence.RESERVE) if battle.round > 1 else ():
        if mission.arrives(play, squad, battle.round):
            for unit in squad.units:
                unit.presence = Presence.ARRIVING
            if battle.mode is Mode.TABLE and squad.deep_strikes:
                _tell_landing_spots(battle, squad, play)
    if battle.mode is Mode.BOARD:
        retreat.rally_or_flee(battle, play)
        instincts.take_over(battle, play)
    else:
        instincts.remind(battle, play)


def _tell_landing_spots(battle: Battle, squad: Squad, play: Play) -> None:
    spots = ", ".join(rank_name(battle, rank) for rank in deployment.landing_spots(battle))
    where = "any entry or manhole" if battle.sketched else f"an entry or manhole: {spots}"
    play.tell(
        "SF-5",
        f'{squad.label} may deep strike, with no scatter and 1" clear of enemies, at {where}.',
        side=squad.side,
    )


def end_phase(battle: Battle, play: Play) -> None:
    """End a Movement, Shooting or Assault phase."""
    if battle.phase is Phase.MOVE:
        deployment.bring_on_the_rest(battle, play)
    retreat.check_losses(battle, play, shooting=battle.phase is Phase.SHOOT)
    retreat.start_counting_losses(battle)
    if battle.phase is Phase.ASSAULT:
        battle.phase = Phase.FIGHT
        melee.begin_fights(battle)
    else:
        battle.phase = ACTION_PHASES[ACTION_PHASES.index(battle.phase) + 1]


def begin_end_phase(battle: Battle, play: Play) -> None:
    battle.phase = Phase.END
    upkeep.end_turn(play, battle.squads(), battle.active)
    retreat.start_counting_losses(battle)
    for unit in battle.units.values():
        if unit.side == battle.active:
            unit.pinned = False
    if battle.mode is Mode.TABLE:
        battle.near_synapse = beside_synapse(battle)


def _end_turn(battle: Battle, play: Play) -> None:
    floods.check_flood_losses(battle, play)
    victory.tell_score(battle, play)
    victory.check_breakthrough(battle, play)
    play.end_report()
    if battle.result:
        return
    if battle.extra_turn:
        victory.end_of_game(battle, play)
        return
    if battle.active != battle.first:
        if not mission.plays_on(play, battle.round):
            if not battle.breaking_through:
                victory.end_of_game(battle, play)
                return
            victory.grant_extra_turn(battle, play)
        battle.round += 1
    _begin_turn(battle, other(battle.active), play)
