"""Fighting the combats of an Assault phase on the board: who can strike, and where everyone ends up."""

from collections.abc import Sequence
from functools import partial

from bot.engine import Order, Play, other
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.attack import charge_fire
from bot.scenarios.sewer_fight.attack.breaking_off import break_off
from bot.scenarios.sewer_fight.attack.charges import contact_with
from bot.scenarios.sewer_fight.attack.retreat import fall_back, nerve_of
from bot.scenarios.sewer_fight.board.formation import close_on, face
from bot.scenarios.sewer_fight.board.positions import Board, base_width, rank_of, ranks_of
from bot.scenarios.sewer_fight.board.sight import gaps_to
from bot.scenarios.sewer_fight.model.orders import MeetCharge
from bot.scenarios.sewer_fight.model.standing_orders import ASK, CHARGE_FIRE, MELEE_TARGET, front_dies
from bot.scenarios.sewer_fight.model.state import Battle, Fight, Wounding
from bot.scenarios.sewer_fight.round import movement
from bot.scenarios.sewer_fight.round.clean_up import tidy_up
from bot.systems.wh40k.attack import melee_dice
from bot.systems.wh40k.attack.guns import Shot
from bot.systems.wh40k.attack.melee import conclude
from bot.systems.wh40k.attack.odds import Victim, melee_harm, volley_harm
from bot.systems.wh40k.attack.opening import open_round
from bot.systems.wh40k.attack.wounds import Rolled
from bot.systems.wh40k.model.units import Member, Squad, Unit, squads_of
from bot.systems.wh40k.round.movement import COHERENCY, PILE_IN


def foes_of(board: Board, squad: Squad) -> list[Squad]:
    return [
        foe for foe in board.side(other(squad.side)) if squad.locked and foe.lead.combat == squad.lead.combat
    ]


def pile_in(battle: Battle, squad: Squad) -> None:
    board = Board(battle)
    contact = contact_with(board, squad, foes_of(board, squad))
    close_on(board, squad, contact, PILE_IN, board.walls(squad, charging=True)).make()


def begin_fights(battle: Battle) -> None:
    """Those just charged react, and then every combat is due a round."""
    for squad in battle.squads():
        if squad.id in battle.charged:
            pile_in(battle, squad)
    battle.unfought = sorted({unit.combat for unit in battle.units.values() if unit.combat})


def next_fight(battle: Battle) -> None:
    number = battle.unfought.pop(0)
    board = Board(battle)
    squads = [squad for squad in board.squads if squad.lead.combat == number]
    for squad in squads:
        _push_characters_forward(board, squad)
    if squads:
        battle.steps.append(Fight(units=[unit.id for squad in squads for unit in squad.units]))


def _contact(board: Board, squad: Squad) -> set[int]:
    """Its ranks that touch an enemy in its combat."""
    return (
        board.beside(rank for foe in foes_of(board, squad) for rank in board.ranks[foe.id])
        & board.ranks[squad.id].keys()
    )


def _push_characters_forward(board: Board, squad: Squad) -> None:
    """A character changes places with a squadmate in base contact, since it cannot strike from behind."""
    contact = _contact(board, squad)
    for unit in squad.units[1:]:
        for hero in unit.members:
            inches = board.tunnels.distances(rank_of(hero))
            front = [m for m in squad.lead.members if rank_of(m) in contact and inches[rank_of(m)] <= PILE_IN]
            if front and rank_of(hero) not in contact and base_width(unit) == base_width(squad.lead):
                hero.figure.at, front[0].figure.at = front[0].figure.at, hero.figure.at


def engaged(board: Board, squad: Squad) -> list[Member]:
    """In base contact, or within 2" of a squadmate who is."""
    contact = _contact(board, squad)
    support = board.tunnels.spread(contact, board.shut, COHERENCY + 1)
    return [m for m in squad.members if rank_of(m) in (contact if m.unit.is_character else support)]


def opponent_of(board: Board, squad: Squad) -> Unit:
    """The unit that its attacks go to: chargers first, and the rank and file before a character."""
    touching = [foe.id for foe in board.touching(squad)]
    foes = foes_of(board, squad)
    return min(
        foes, key=lambda foe: (foe.id not in touching, not foe.lead.charge, foe.lead.is_character)
    ).lead


def _gaps(board: Board, squad: Squad, target: Unit) -> dict[int, int]:
    """Those in the thick of it need no line of sight."""
    close = {rank_of(member): COHERENCY for member in engaged(board, squad)}
    return close | gaps_to(board, board.ranks[squad.id], ranks_of(target))


def charge_shots(board: Board, squad: Squad) -> list[Shot]:
    target = opponent_of(board, squad)
    return charge_fire.shots_into(squad.members, target, _gaps(board, squad, target))


def weigh_charge_fire(board: Board, squad: Squad) -> tuple[float, float]:
    """The wounds that it should cause by shooting, and by fighting, if all live to do so."""
    victim = Victim(Squad(opponent_of(board, squad)))
    shots, fighters = charge_shots(board, squad), engaged(board, squad)
    by_shooting = volley_harm(shots, victim) + melee_harm(charge_fire.not_firing(fighters, shots), victim)
    return by_shooting, melee_harm(fighters, victim)


def undecided(battle: Battle, step: Fight) -> str | None:
    return next((id for id in battle.may_fire if id in step.units), None)


def offers(battle: Battle, step: Fight) -> list[Order]:
    return [MeetCharge(unit=undecided(battle, step) or "", shoot=shoot) for shoot in (True, False)]


def meet_charge(battle: Battle, order: MeetCharge, play: Play) -> None:
    step = battle.steps[-1]
    assert isinstance(step, Fight)
    if order.unit != undecided(battle, step):
        raise Refusal("That unit has no such choice to make now.", "SF-7")
    battle.may_fire.remove(order.unit)
    squad = battle.squad(order.unit)
    if order.shoot and (shots := charge_shots(Board(battle), squad)):
        step.shooters.append(squad.id)
        charge_fire.tell_choice(play, squad, shots)


def carry_on(battle: Battle, step: Fight, play: Play) -> bool:
    """Take the fight one stage further. False if it waits for a charged unit's choice."""
    if id := undecided(battle, step):
        squad = battle.squad(id)
        choice = play.standing(squad.side, CHARGE_FIRE)
        if not foes_of(board := Board(battle), squad) or not charge_shots(board, squad):
            battle.may_fire.remove(id)
            return True
        if choice == ASK:
            return False
        by_shooting, by_fighting = weigh_charge_fire(board, squad)
        shoot = choice == "shoot" or (choice == "best" and by_shooting >= by_fighting)
        meet_charge(battle, MeetCharge(unit=id, shoot=shoot), play)
    elif step.round is None:
        strikes, units = _line_up(battle, step, play), [battle.units[id] for id in step.units]
        open_round(play, units)
        step.round = melee_dice.begin_round(play, units, strikes)
    elif step.round.strikes:
        _strike(battle, step, step.round, play)
    else:
        battle.steps.pop()
        _finish(battle, step, step.round, play)
    return True


def _line_up(battle: Battle, step: Fight, play: Play) -> list[melee_dice.Striker]:
    board, strikes = Board(battle), []
    for squad in board.squads:
        if squad.id not in step.units or not foes_of(board, squad):
            continue
        target, fighters = opponent_of(board, squad), engaged(board, squad)
        if squad.id in step.shooters:
            shots = charge_shots(board, squad)
            strikes += charge_fire.strikes_for(shots, target)
            fighters = charge_fire.not_firing(fighters, shots)
        if play.standing(squad.side, MELEE_TARGET) == "characters":
            for hero in (unit for foe in foes_of(board, squad) for unit in foe.units if unit.is_character):
                reach = board.beside(ranks_of(hero))
                strikes += melee_dice.strikes_of(
                    [member for member in fighters if rank_of(member) in reach], hero
                )
                fighters = [member for member in fighters if rank_of(member) not in reach]
        strikes += melee_dice.strikes_of(fighters, target)
        enemy = min(ranks_of(target), key=lambda rank: board.gap(squad, [rank]))
        face(board.tunnels, squad, enemy, front_dies=front_dies(play, squad.side))
    return strikes


def _strike(battle: Battle, step: Fight, round: melee_dice.Round, play: Play) -> None:
    def shoot(play: Play, members: Sequence[Member], target: Unit) -> Rolled:
        # Who has a shot was settled when the fight began. Only the range is measured again.
        inches = battle.tunnels.spread(ranks_of(target))
        gaps = {rank_of(member): inches[rank_of(member)] - 1 for member in members}
        return charge_fire.open_fire(play, charge_fire.shots_into(members, target, gaps), target)

    wounded = melee_dice.next_step(play, round, {id: battle.units[id] for id in step.units}, shoot)
    # The steps are a stack, and the first to be wounded saves first.
    for unit, wounds in reversed(wounded):
        battle.steps.append(Wounding(unit=unit.id, wounds=wounds, by=other(unit.side)))


def _finish(battle: Battle, step: Fight, round: melee_dice.Round, play: Play) -> None:
    units = [battle.units[id] for id in step.units]
    melee_dice.tell_round(play, round, units)

    def flee(squad: Squad) -> None:
        fall_back(battle, squad, play, through=squads_of(unit for unit in units if unit.side != squad.side))

    may_flee = charge_fire.may_flee(play, battle.terms, shot=bool(step.shooters))
    nerves = partial(nerve_of, battle, play=play, in_combat=True)
    stayed = conclude(play, round, units, nerves, flee, may_flee=may_flee)
    tidy_up(battle, play)
    if gone := break_off(battle, stayed, play):
        stayed = [squad for squad in stayed if squad not in gone]
        tidy_up(battle, play)
    close_up(battle, stayed)
    for squad in stayed:
        if not squad.locked:
            movement.start_consolidating(battle, squad, play)


def close_up(battle: Battle, squads: Sequence[Squad]) -> None:
    """Pile in, the active side first. A squad that still touches no foe is free."""
    for squad in sorted(squads, key=lambda squad: squad.side != battle.active):
        if squad.locked:
            pile_in(battle, squad)
    board = Board(battle)
    for squad in [squad for squad in squads if not _contact(board, squad)]:
        squad.set_combat(None)
