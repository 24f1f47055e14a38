"""Table mode: recording what the miniatures did, and ruling on it."""

from collections.abc import Iterator

from bot.engine import EndPhase, Order, Play, Weight, other
from bot.refusal import Refusal
from bot.scenarios.sewer_fight import stations
from bot.scenarios.sewer_fight.attack import charge_fire, charges, retreat
from bot.scenarios.sewer_fight.board.place_names import named_places, place_name
from bot.scenarios.sewer_fight.board.places import beside_synapse, pipes_of_place, station_of, synapse_units
from bot.scenarios.sewer_fight.board.sight import Screen, tell_shot
from bot.scenarios.sewer_fight.model.orders import (
    CallShot,
    Casualties,
    CheckInstinct,
    CheckMorale,
    Engage,
    FirstTurn,
    MeetCharge,
    Put,
    SetDoor,
    SetStatus,
    WarCry,
)
from bot.scenarios.sewer_fight.model.state import Battle, DoorState, Place
from bot.scenarios.sewer_fight.round import characters, instincts, war_cry
from bot.scenarios.sewer_fight.round.casualties import STATUSES, status_of
from bot.scenarios.sewer_fight.round.deployment import landing_spots
from bot.scenarios.sewer_fight.round.readiness import (
    check_charge,
    check_doors,
    check_free,
    check_target,
    fielded,
    forbid,
    why_not_enter,
)
from bot.systems.wh40k.attack.blows import blows_now
from bot.systems.wh40k.attack.melee import stands
from bot.systems.wh40k.attack.morale import MoraleFactors
from bot.systems.wh40k.attack.shooting import why_no_guns
from bot.systems.wh40k.attack.shooting_dice import account, tell_volley
from bot.systems.wh40k.attack.wounds import groups_of, take_wounds
from bot.systems.wh40k.model.units import Presence, Squad, squads_of

_QUICK_LOSSES = 8


def offers(battle: Battle) -> Iterator[Order]:
    yield EndPhase()
    if battle.opening:
        yield FirstTurn(side=other(battle.first))
    yield from stations.flood_offers(battle)
    yield from stations.door_offers(battle)
    yield from (
        SetDoor(station=s.number, door=DoorState.BROKEN)
        for s in battle.stations
        if s.door is DoorState.LOCKED
    )
    yield from (MeetCharge(unit=id, shoot=True) for id in battle.may_fire)
    yield from [WarCry()] * bool(war_cry.answering(battle))
    squads = squads_of(battle.units.values())
    places = [*named_places(battle).values(), None]
    for squad in squads:
        yield from (Put(units=(squad.id,), place=p) for p in places if not why_not_put(battle, squad, p))
        if squad.lead.presence is Presence.FIELD:
            yield from _records(battle, squad, squads)


def _records(battle: Battle, squad: Squad, squads: list[Squad]) -> Iterator[Order]:
    for unit in squad.units:
        size = len(unit.figures)
        counts = dict.fromkeys((*range(1, min(size, _QUICK_LOSSES) + 1), size))
        yield from (Casualties(unit=unit.id, models=count) for count in counts)
        groups = groups_of(Squad(unit))
        yield from (
            Casualties(unit=unit.id, models=1, profile=group[0].figure.profile) for group in groups[1:]
        )
        tough = (group[0].figure.profile for group in groups if group[0].card.w > 1)
        yield from (Casualties(unit=unit.id, wounds=1, profile=profile) for profile in tough)
    yield from (
        SetStatus(unit=squad.id, status=status) for status in STATUSES if status != status_of(squad.lead)
    )
    if not squad.locked:
        yield CheckMorale(unit=squad.id)
        if squad.lead.needs_synapse and synapse_units(battle, squad):
            yield CheckMorale(unit=squad.id, synapse=True)
    if instincts.may_check(battle, squad):
        yield CheckInstinct(unit=squad.id)
    here = battle.places[squad.id]
    yield from characters.offers_among(squad, squads, lambda host: battle.places.get(host.id) == here)


def why_not_put(battle: Battle, squad: Squad, place: Place | None) -> Refusal | None:
    lead = squad.lead
    if place == battle.places.get(squad.id):
        return Refusal(f"{squad.label} is there already.")
    if lead.doings.busy:
        return Refusal(f"{squad.label} is working the controls, and does nothing else this turn.", "SF-9")
    if place is None:
        if battle.round > 1:
            return Refusal("Units go into reserve before the game begins. Ask the referee to correct it.")
        return None
    if place.kind == "station" and (refusal := why_not_enter(squad, battle.station(place.number))):
        return refusal
    if lead.presence is Presence.RESERVE and battle.round > 1:
        return Refusal(
            f"{squad.label} has not passed its reserve roll, which I make at the start of its turn."
        )
    if lead.presence is Presence.ARRIVING and place not in _ways_in(battle, squad):
        ways = ", ".join(place_name(battle, way) for way in _ways_in(battle, squad))
        rule = "SF-5" if squad.deep_strikes else "40K-RESERVES"
        return Refusal(f"{squad.label} cannot arrive there. It can arrive in: {ways}.", rule)
    return None


def _walking_in(battle: Battle, squad: Squad) -> list[Place]:
    entry = Place(kind="entry", number=squad.side)
    return [entry, *(Place(kind="pipe", number=pipe) for pipe in pipes_of_place(battle, entry))]


def _ways_in(battle: Battle, squad: Squad) -> list[Place]:
    ways = _walking_in(battle, squad)
    if squad.deep_strikes:
        pipes = {pipe for rank in landing_spots(battle) for pipe in battle.tunnels.pipes_at[rank]}
        pipes = set(range(len(battle.sewer.pipes))) if battle.sketched else pipes
        ways += [Place(kind="entry", number=other(squad.side))]
        ways += [Place(kind="pipe", number=pipe) for pipe in sorted(pipes)]
    return list(dict.fromkeys(ways))


def put(battle: Battle, order: Put, play: Play) -> None:
    place = order.place
    if not order.units or (place and place not in named_places(battle).values()):
        raise Refusal("Choose at least one unit, and a place in this sewer.")
    for id in dict.fromkeys(order.units):
        unit = battle.unit(id)
        if unit.joined in order.units:
            continue
        squad = battle.squad(id)
        squad = Squad(unit) if unit.joined else squad
        if refusal := why_not_put(battle, squad, place):
            raise refusal
        unit.joined = None
        landing = unit.presence is Presence.ARRIVING and place not in _walking_in(battle, squad)
        if (station := station_of(battle, unit)) and station.door is DoorState.LOCKED:
            stations.unlock_to_leave(squad, station, play)
        set_place(battle, squad, place)
        if place is None:
            play.tell("40K-RESERVES", f"{squad.label} waits in reserve.", side=unit.side)
        elif landing:
            squad.note(landed=True)
            where = "an entry or manhole in " * (place.kind == "pipe") + place_name(battle, place)
            play.tell("SF-5", f"{squad.label} deep strikes at {where}, with no scatter.", side=unit.side)
        else:
            word = "at" if place.kind == "entry" else "in"
            play.tell("SF-1", f"{squad.label} is {word} {place_name(battle, place)}.", side=unit.side)


def set_place(battle: Battle, squad: Squad, place: Place | None) -> None:
    for unit in squad.units:
        unit.presence = Presence.FIELD if place else Presence.RESERVE
        if place:
            battle.places[unit.id] = place
        else:
            battle.places.pop(unit.id, None)
            unit.combat = None


def check_morale(battle: Battle, order: CheckMorale, play: Play) -> None:
    squad = fielded(battle, order.unit)
    forbid(squad, "is locked in combat" if squad.locked else None, "check morale for shooting")
    nerve = MoraleFactors(order.synapse, retreat.gives_way(play, squad))
    retreat.check_for_losses(battle, squad, "has taken heavy losses", nerve, play, pins=True)


def _opposed(battle: Battle, unit: str, target: str, action: str) -> tuple[Squad, Squad]:
    squad, enemy = fielded(battle, unit), fielded(battle, target)
    if squad.side == enemy.side:
        raise Refusal(f"{squad.label} and {enemy.label} are on the same side. Choose an enemy.")
    check_free(squad, action)
    check_doors(battle, squad, enemy)
    return squad, enemy


def call_shot(battle: Battle, order: CallShot, play: Play) -> None:
    squad, target = _opposed(battle, order.unit, order.target, "shoot")
    forbid(squad, why_no_guns(squad), "shoot", "40K-ABILITIES")
    check_target(target)
    forbid(squad, None if any(member.card.bs for member in squad.members) else "has BS 0", "shoot", "SF-6")
    screen = Screen[order.screen.upper()] if order.screen else None
    if station_of(battle, target.lead):
        screen = Screen.STATION
    tell_shot(battle, play, squad, target.label, screen, Weight.NORMAL)


def bring_into_contact(battle: Battle, squad: Squad, target: str) -> str | None:
    """The name of the pipe that the chargers have moved to, if they had to."""
    here, there = battle.places[squad.id], battle.places[target]
    pipes = pipes_of_place(battle, there)
    if here == there or (here.kind == "pipe" and here.number in pipes):
        return None
    set_place(battle, squad, Place(kind="pipe", number=pipes[0]))
    return battle.pipe_name(pipes[0])


def engage(battle: Battle, order: Engage, play: Play) -> None:
    squad, target = _opposed(battle, order.unit, order.target, "charge")
    check_charge(squad, target)
    if not order.stood_still:
        target.note(moved=True)
    unready = charge_fire.why_unready(target)
    moved = f" It is now in {pipe}." if (pipe := bring_into_contact(battle, squad, target.id)) else ""
    play.tell("40K-CHARGE", f"{squad.label} charges {target.label}.{moved}", side=squad.side)
    squad.note(charge_spent=True)
    if target.lead.falling_back:
        target.note(moved=True)
    if not stands(play, target, MoraleFactors(target.id in beside_synapse(battle))):
        return
    charges.engage(battle, squad, [target])
    charges.tell_of_doorway(battle, squad, target, play)
    if target.id in battle.may_fire:
        terms = charge_fire.terms_of(charge_fire.shots_into(target.members, squad.lead))
        play.tell(
            "SF-7",
            f"{target.label} stood still, so it may shoot in place of fighting, {terms}.",
            side=target.side,
        )
    elif order.stood_still:
        why = f"it {unready or 'was swept by a flood'}"
        play.tell("SF-7", f"{target.label} may not shoot into the charge: {why}.", side=target.side)


def meet_charge(battle: Battle, order: MeetCharge, play: Play) -> None:
    """Roll the shots for the players."""
    squad = fielded(battle, order.unit)
    chargers = [foe for foe in battle.squads(other(squad.side)) if foe.lead.combat == squad.lead.combat]
    if squad.id not in battle.may_fire or not chargers:
        raise Refusal(f"{squad.label} has no shot into a charge. Record the charge first.", "SF-7")
    battle.may_fire.remove(squad.id)
    target = chargers[0].lead
    if order.shoot and (shots := charge_fire.shots_into(squad.members, target)):
        charge_fire.tell_choice(play, squad, shots)
        step = min(charge_fire.double_initiative(shot.member) for shot in shots)
        quick = any(blows_now(member).initiative >= step for member in chargers[0].members)
        rolled = charge_fire.open_fire(play, shots, target)
        losses = take_wounds(play, Squad(target), rolled.wounds)
        story = f"{squad.label} fires at {target.label}: {account(rolled)}"
        tell_volley(play, squad.side, story, Squad(target), losses)
        squad.lead.doings.scored_early = losses.wounds
        target.forget_losses()
        text = "The wounds count towards the combat, and those who fired strike no blows."
        text += " Nobody may fall back this round." * battle.terms.no_escape
        if quick:
            text += (
                f" Chargers at Initiative {step} or more do not wait for those shots: "
                "to roll it all in order, /undo and use /assault with they_shoot."
            )
        play.tell("SF-7", text, side=squad.side)
