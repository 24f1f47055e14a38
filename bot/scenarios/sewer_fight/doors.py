"""SF-18: breaking down a locked door."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import prod

from bot.engine import Mode, Play, Story, Weight
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.attack import charges
from bot.scenarios.sewer_fight.attack.shooting import possible_shots, why_no_shot
from bot.scenarios.sewer_fight.board.places import inside
from bot.scenarios.sewer_fight.board.positions import Board, rank_of
from bot.scenarios.sewer_fight.board.sight import gaps_to, screen_on, sightline, tell_shot
from bot.scenarios.sewer_fight.model.orders import AttackDoor
from bot.scenarios.sewer_fight.model.state import Battle, DoorState, Station
from bot.scenarios.sewer_fight.round.readiness import check_doors, fielded, forbid
from bot.systems.wh40k.attack import shooting_dice
from bot.systems.wh40k.attack.armour import best_blows, breach_chance, breaches, shot_penetration
from bot.systems.wh40k.attack.guns import Shot
from bot.systems.wh40k.attack.odds import hits_spread
from bot.systems.wh40k.attack.shooting import best_shots, note_firing
from bot.systems.wh40k.model.units import Member, Squad, alike
from bot.systems.wh40k.round.movement import COHERENCY, may_charge_at, why_no_charge

DOOR_ARMOUR = 12


def shot_chance(shot: Shot) -> float:
    """That one model's shots break the door. A blast must land dead on it."""
    holds = 1 - breach_chance(shot_penetration(shot.gun, shot.weapon, shot.gap), DOOR_ARMOUR)
    if holds == 1:
        return 0
    return 1 - sum(chance * holds**hits for hits, chance in enumerate(hits_spread(shot, exact=True)))


def blows_chance(member: Member) -> float:
    hit, count = best_blows(member, DOOR_ARMOUR)
    return 1 - (1 - breach_chance(hit, DOOR_ARMOUR)) ** count


def shots_at_door(member: Member, gap: int, *, clear: bool, still: bool) -> list[Shot]:
    """Weapons that cannot reach 12 hold their fire."""
    return best_shots(
        [s for s in possible_shots(member, gap, clear=clear, still=still) if shot_chance(s)], shot_chance
    )


@dataclass(frozen=True)
class Battering:
    """Shots or blows at a door. It needs no board and no game."""

    shots: Sequence[Shot] = ()
    strikers: Sequence[Member] = ()

    @property
    def chance(self) -> float:
        chances = [*map(shot_chance, self.shots), *map(blows_chance, self.strikers)]
        return 1 - prod(1 - chance for chance in chances)

    def roll(self, play: Play) -> bool:
        """Whether the door is destroyed. Blows hit without a roll."""
        broken = self._breaks(play)
        shooting_dice.use_up(self.shots)
        return broken

    def _breaks(self, play: Play) -> bool:
        for pool in shooting_dice.pooled(self.shots):
            hits = [shot_penetration(shot.gun, shot.weapon, shot.gap) for shot in _hits(play, pool)]
            side = pool[0].member.unit.side
            if any(breaches(play, side, hit, hits.count(hit), DOOR_ARMOUR) for hit in dict.fromkeys(hits)):
                return True
        for group in alike(self.strikers):
            hit, count = best_blows(group[0], DOOR_ARMOUR)
            if blows_chance(group[0]) and breaches(
                play, group[0].unit.side, hit, count * len(group), DOOR_ARMOUR
            ):
                return True
        return False


def _hits(play: Play, pool: Sequence[Shot]) -> list[Shot]:
    gun = pool[0].gun
    if gun.template:
        return shooting_dice.one_by_one(pool)
    if not gun.blast:
        return shooting_dice.roll_to_hit(play, pool)
    return [
        s
        for s in shooting_dice.one_by_one(pool)
        if (scatter := shooting_dice.roll_scatter(play, s)) and not scatter.inches
    ]


def _besieged(battle: Battle, squad: Squad, station: Station) -> bool:
    return station.door is DoorState.LOCKED and all(
        unit.side != squad.side for unit in inside(battle, station)
    )


def volley_at(board: Board, squad: Squad, station: Station) -> tuple[Battering, bool]:
    """The shots that can hurt it, and whether they are clear."""
    door, own = board.tunnels.doors[station.site], board.ranks[squad.id]
    if not (gaps := gaps_to(board, own, [door])):
        return Battering(), False
    line = sightline(board, min(gaps, key=lambda rank: (gaps[rank], rank)), door) or []
    clear, still = screen_on(board, line, door, [squad.id]) is None, not squad.lead.doings.moved
    shots = [
        shot
        for member in squad.members
        if rank_of(member) in gaps
        for shot in shots_at_door(
            member, gaps[rank_of(member)] + (rank_of(member) != door), clear=clear, still=still
        )
    ]
    return Battering(shots=shots), clear


def _blows_from(board: Board, station: Station, ranks: Iterable[tuple[Member, int]]) -> Battering:
    """As in a combat, those at the door and those within 2" of them strike."""
    inches = board.tunnels.distances(board.tunnels.doors[station.site])
    return Battering(strikers=[member for member, rank in ranks if inches[rank] <= COHERENCY + 1])


def rush_at(board: Board, squad: Squad, station: Station) -> tuple[Battering, charges.Approach | None]:
    """Those who would be near enough to strike, and the way there."""
    door = board.tunnels.doors[station.site]
    if board.locked_in(squad) or not may_charge_at(squad, [station.name]):
        return Battering(), None
    if not (way_in := charges.approach(board, squad, [door], board.walls(squad))):
        return Battering(), None
    return _blows_from(board, station, ((m, route[-1]) for m, route in way_in.march.routes)), way_in


def offers(board: Board, squad: Squad, *, melee: bool) -> Iterator[AttackDoor]:
    for station in board.battle.stations:
        if _besieged(board.battle, squad, station) and not (why_no_charge if melee else why_no_shot)(squad):
            battering = rush_at(board, squad, station)[0] if melee else volley_at(board, squad, station)[0]
            if battering.chance:
                yield AttackDoor(unit=squad.id, station=station.number, melee=melee)


def at_the_table(squad: Squad, order: AttackDoor) -> Battering:
    if order.melee:
        return Battering(strikers=squad.members)
    still = not squad.lead.doings.moved
    return Battering(
        [s for m in squad.members for s in shots_at_door(m, order.inches, clear=order.clear, still=still)]
    )


def check_attack(battle: Battle, squad: Squad, station: Station, *, melee: bool) -> None:
    if not _besieged(battle, squad, station):
        raise Refusal(f"The door of {station.name} is not locked against {squad.label}.", "SF-18")
    check_doors(battle, squad)
    if melee:
        elsewhere = None if may_charge_at(squad, [station.name]) else "shot at something else this turn"
        forbid(squad, why_no_charge(squad) or elsewhere, "attack the door")


def batter(
    play: Play,
    battle: Battle,
    squad: Squad,
    station: Station | None,
    battering: Battering,
    *,
    recap: bool = True,
) -> bool:
    """Whether the door is destroyed. `recap` repeats the dice for a report that hides its details."""
    if battering.shots:
        behind = (station.name, *(unit.id for unit in inside(battle, station))) if station else ()
        note_firing(squad, battering.shots, behind)
    else:
        squad.note(charge_spent=True)
    told = len(play.events)
    broken = battering.roll(play)
    verb, door = (
        "fires at" if battering.shots else "batters",
        f"the door of {station.name}" if station else "a door",
    )
    rolls = [event.text for event in play.events[told:] if event.rule == "40K-ARMOUR"] or ["No hits."]
    story = " ".join([f"{squad.label} {verb} {door}.", *rolls * recap])
    briefly = Story.effect(door[0].upper() + door[1:], "is destroyed" if broken else "holds")
    if broken:
        text = f"{story} The door is destroyed for good."
        play.tell("SF-18", text, side=squad.side, weight=Weight.HEADLINE, story=briefly)
    else:
        play.tell("SF-18", f"{story} The door holds.", side=squad.side, needed=DOOR_ARMOUR, story=briefly)
    return broken


def attack_door(battle: Battle, order: AttackDoor, play: Play) -> None:
    squad, station = fielded(battle, order.unit), battle.station(order.station)
    check_attack(battle, squad, station, melee=order.melee)
    forbid(squad, None if order.melee else why_no_shot(squad), "attack the door")
    what = f"the door of {station.name}"
    board, way_in, clear = Board(battle), None, order.clear
    if battle.mode is Mode.TABLE:
        battering = at_the_table(squad, order)
    elif order.melee:
        battering, way_in = rush_at(board, squad, station)
    else:
        battering, clear = volley_at(board, squad, station)
    if not battering.chance or order.inches < 0:
        raise Refusal(
            f"{squad.label} has nothing in reach of the door that can get through AV {DOOR_ARMOUR}.", "SF-18"
        )
    if way_in:
        if not charges.rush(board, way_in, what, play):
            return
        battering = _blows_from(board, station, ((m, rank_of(m)) for m in squad.members))
    elif clear and not order.melee:
        tell_shot(battle, play, squad, what, None, Weight.DETAIL)
    if batter(play, battle, squad, station, battering):
        station.door = DoorState.BROKEN
