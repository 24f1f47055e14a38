"""Charges: reaching the enemy, and locking with it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from bot.engine import Play, Story, other
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.attack.charge_fire import shots_into, stood_ready
from bot.scenarios.sewer_fight.attack.retreat import nerve_of
from bot.scenarios.sewer_fight.board.formation import PlannedMove, close_on
from bot.scenarios.sewer_fight.board.places import station_of
from bot.scenarios.sewer_fight.board.positions import RANK_WIDTH, Board, base_width
from bot.scenarios.sewer_fight.board.sewer_map import ROOM_DEPTH
from bot.scenarios.sewer_fight.model.orders import Charge
from bot.scenarios.sewer_fight.model.state import Battle
from bot.scenarios.sewer_fight.round import movement
from bot.scenarios.sewer_fight.round.readiness import fielded, forbid
from bot.systems.wh40k.attack.melee import alert, charge_home, stands
from bot.systems.wh40k.attack.odds import Victim, melee_harm, volley_harm
from bot.systems.wh40k.model import stories
from bot.systems.wh40k.model.units import ChargeKind, Squad
from bot.systems.wh40k.round.movement import (
    COHERENCY,
    charge_distance,
    dangerous_terrain,
    may_charge_at,
    rolls_for_terrain,
    terrain_chance,
    why_no_charge,
)

_IN_CONTACT = "from where it stands"


@dataclass(frozen=True)
class Approach:
    """A charge that reaches, if the terrain allows."""

    squad: Squad
    contact: Collection[int]
    walls: Collection[int]
    march: PlannedMove
    inches: int  # that the first model must cover
    rough: bool

    @property
    def needs(self) -> int:
        """On the highest terrain die. Beasts go twice as far as it shows."""
        rolls = rolls_for_terrain(self.squad, crossing=self.rough)
        return -(-self.inches * 6 // charge_distance(self.squad)) if rolls else 0

    @property
    def chance(self) -> float:
        return terrain_chance(self.squad, self.needs)


def approach(board: Board, squad: Squad, contact: Collection[int], walls: Collection[int]) -> Approach | None:
    reach = charge_distance(squad)
    if board.tunnels.spread(board.ranks[squad.id], walls, reach).keys().isdisjoint(contact):
        return None
    march = close_on(board, squad, contact, reach, walls)
    if not (arrivals := [len(route) - 1 for _, route in march.routes if route[-1] in contact]):
        return None
    return Approach(squad, contact, walls, march, min(arrivals), bool(march.crossing(board.obstacles)))


def contact_with(board: Board, squad: Squad, foes: Sequence[Squad]) -> set[int]:
    """SF-20: a monster gets at those in a station by standing in the doorway."""
    ranks = [rank for foe in foes for rank in board.ranks[foe.id]]
    contact, site_of = board.beside(ranks), board.tunnels.site_of
    if squad.has_monster:
        contact |= {board.tunnels.doors[site_of[r]] for r in ranks if r in site_of and r not in board.shut}
    return contact


def approach_to(board: Board, squad: Squad, target: Squad) -> Approach | None:
    if board.locked_in(squad) or not may_charge_at(squad, (unit.id for unit in target.units)):
        return None
    return approach(board, squad, contact_with(board, squad, [target]), board.walls(squad, charging=True))


def forecast(board: Board, way_in: Approach, target: Squad) -> tuple[float, float]:
    """The wounds that the chargers should cause and take, if all who get near enough live to strike."""
    squad, near = way_in.squad, board.tunnels.spread(way_in.contact, way_in.walls, COHERENCY + 1)
    chargers = [member for member, route in way_in.march.routes if route[-1] in near]
    victim, own = Victim(Squad(target.lead)), Victim(Squad(squad.lead))
    # The defenders close up, and fill as many ranks as can fight.
    taken = melee_harm(
        target.members[: (COHERENCY + 2) * (RANK_WIDTH // base_width(target.lead))],
        own,
        met=not target.locked,
    )
    if stood_ready(board.battle, target):
        taken = max(taken, volley_harm(shots_into(target.members, squad.lead), own))
    return victim.capped(melee_harm(chargers, victim, ChargeKind.CLEAN)), own.capped(taken)


def offers(board: Board, squad: Squad) -> Iterator[Charge]:
    if why_no_charge(squad):
        return
    # A monster reaches from the doorway to the back of a room.
    near = board.tunnels.spread(
        board.ranks[squad.id], limit=charge_distance(squad) + 1 + (ROOM_DEPTH - 1) * squad.has_monster
    )
    for target in board.side(other(squad.side)):
        if not near.keys().isdisjoint(board.ranks[target.id]) and approach_to(board, squad, target):
            yield Charge(unit=squad.id, target=target.id)


def rush(board: Board, way_in: Approach, what: str, play: Play) -> bool:
    """Roll for terrain if need be, and move. If nobody can reach, nobody moves."""
    squad, march = way_in.squad, way_in.march
    squad.note(charge_spent=True)
    story = stories.act(squad, f"charges {what}")
    if not rolls_for_terrain(squad, crossing=way_in.rough):
        movement.make(board, squad, march, play, "40K-CHARGE", f"charges {what},", _IN_CONTACT, story=story)
        dangerous_terrain(play, march.crossing(board.obstacles))
        return bool(squad.size)
    highest, roll = movement.terrain_roll(play, squad)
    roll += f", needing {max(1, way_in.needs)}+,"
    march = close_on(board, squad, way_in.contact, highest * charge_distance(squad) // 6, way_in.walls)
    reached = any(rank in way_in.contact for rank in march.ends)
    play.note_luck(squad.side, way_in.chance, reached)
    if reached:
        movement.make(
            board, squad, march, play, "SF-3", f"charges {what},", _IN_CONTACT, roll=roll, story=story
        )
    else:
        text, story = (
            f"{squad.label} {roll} and fails to reach {what}.",
            stories.act(squad, f"fails to reach {what}"),
        )
        play.tell("SF-3", text, side=squad.side, needed=way_in.needs, story=story)
    return reached


def charge(battle: Battle, order: Charge, play: Play) -> None:
    squad, target, board = fielded(battle, order.unit), battle.squad(order.target), Board(battle)
    forbid(squad, why_no_charge(squad), "charge")
    in_play = target.side != squad.side and target.id in board.ranks
    if not in_play or not (way_in := approach_to(board, squad, target)):
        raise Refusal(
            f"{squad.label} cannot reach {target.label}, or shot at another unit. Pick a charge on offer."
        )
    if not rush(board, way_in, target.label, play):
        return
    squad = squad.survivors
    foes = {foe.id: foe for foe in (target, *Board(battle).touching(squad))}.values()
    if standing := [foe for foe in foes if stands(play, foe, nerve_of(battle, foe, play))]:
        engage(battle, squad, standing, rough=way_in.rough)
        tell_of_doorway(battle, squad, standing[0], play)


def tell_of_doorway(battle: Battle, squad: Squad, target: Squad, play: Play) -> None:
    if (station := station_of(battle, target.lead)) is None:
        return
    how = "cannot enter, but fights through the doorway of" if squad.has_monster else "is fighting for"
    text = f"{squad.label} {how} {station.name}, which is contested while the combat lasts."
    play.tell(
        "SF-20" if squad.has_monster else "SF-8",
        text,
        side=squad.side,
        story=Story.effect(station.name.capitalize(), "is contested"),
    )


def engage(battle: Battle, squad: Squad, foes: Sequence[Squad], *, rough: bool = False) -> None:
    """A charge has reached its foes."""
    charge_home(squad, alert(foes, battle.charged), rough=rough)
    battle.may_fire += [foe.id for foe in foes if stood_ready(battle, foe) and foe.id not in battle.may_fire]
    battle.charged += [foe.id for foe in foes if not foe.locked]
    lock(battle, squad, foes)


def lock(battle: Battle, squad: Squad, foes: Sequence[Squad]) -> None:
    """Give them one combat's number, with whoever any of them was fighting."""
    joined = {party.lead.combat for party in (squad, *foes) if party.lead.combat}
    number = 1 + max(unit.combat or 0 for unit in battle.units.values())
    for unit in battle.units.values():
        if unit.combat in joined:
            unit.combat = number
    for party in (squad, *foes):
        party.set_combat(number)
        party.set_state()
