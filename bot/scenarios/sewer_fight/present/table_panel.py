"""Table mode's controls: either player records what happened, in a press or two."""

from collections.abc import Sequence

from bot.engine import SIDES, EndPhase, Order, other
from bot.present.panels import Button, Choice, Control, Menu, Panel, Tone
from bot.scenarios.sewer_fight.board.place_names import place_name
from bot.scenarios.sewer_fight.board.places import inside
from bot.scenarios.sewer_fight.model import orders
from bot.scenarios.sewer_fight.model.state import Battle, DoorState, Headcount
from bot.scenarios.sewer_fight.present import choices, table_forms
from bot.scenarios.sewer_fight.present.choices import UNIT_PAGE
from bot.scenarios.sewer_fight.present.words import army, flood_odds, unit_line, who_is_in
from bot.scenarios.sewer_fight.round.setup import SIDE_LETTERS
from bot.scenarios.sewer_fight.stations import is_spent
from bot.systems.wh40k.model.units import Presence, Squad, squads_of
from bot.wording import counted


def verdicts(battle: Battle, legal: Sequence[Order]) -> Menu:
    calls = [order for order in legal if isinstance(order, orders.CallResult)]
    lines = [
        Choice("A draw" if call.winner is None else f"{army(battle, call.winner)} win", call)
        for call in calls
    ]
    return Menu("Referee: call the result…", lines)


def _headcount(battle: Battle, step: Headcount) -> Panel:
    held = who_is_in(battle, step.pipe) or "nobody"
    prompt = [
        f"{battle.pipe_name(step.pipe)} floods. By my record it holds {held}.",
        "Are all of those models in the water? Then I roll their wounds.",
    ]
    some = Button("Only some, or others too", table_forms.headcount(battle, step))
    return Panel(prompt, [Button("All of them", orders.CountHeads(), Tone.MAIN), some])


def _loss(battle: Battle, order: orders.Casualties) -> Choice:
    unit = battle.units[order.unit]
    if order.profile is None:
        whole = order.models == len(unit.figures)
        return Choice(
            f"{unit.id} is wiped out" if whole else f"{unit.id} loses {counted(order.models, 'model')}", order
        )
    name = unit.card.models[order.profile].name
    return Choice(f"{unit.id} loses {'a wound on' if order.wounds else 'one'} {name}", order)


def _other(battle: Battle, order: Order) -> Choice:
    if isinstance(order, orders.SetStatus):
        return Choice(f"Is {order.status}", order)
    if isinstance(order, orders.CheckMorale):
        return Choice(
            "Roll a morale check" + ", within Synapse" * order.synapse, order, "For 25% losses to shooting"
        )
    return choices.plain(battle, order)


def _unit_page(battle: Battle, squad: Squad, legal: Sequence[Order]) -> Panel:
    ids, places, losses, others = {unit.id for unit in squad.units}, [], [], []
    for order in legal:
        if isinstance(order, orders.Put) and order.units == (squad.id,):
            places.append(Choice(place_name(battle, order.place) if order.place else "reserve", order))
        elif isinstance(order, orders.Casualties) and order.unit in ids:
            losses.append(_loss(battle, order))
        elif (
            isinstance(order, orders.UnitOrder)
            and order.unit in ids
            and not isinstance(order, orders.MeetCharge)
        ):
            others.append(_other(battle, order))
    controls: list[Control] = [
        Menu("It is now in…", places),
        Menu("It lost…", losses),
        Menu("Status, floods and more…", others),
    ]
    if squad.lead.presence is Presence.FIELD and battle.squads(other(squad.side)):
        controls += [
            Button("It shoots", table_forms.shot(battle, squad)),
            Button("It charges", table_forms.charge(battle, squad)),
        ]
    return Panel([unit_line(battle, unit) for unit in squad.units], controls, squad.id)


def _station_menu(battle: Battle, legal: Sequence[Order]) -> Menu:
    work = orders.Flood | orders.SealAndFlood | orders.SetDoor
    lines = [choices.plain(battle, order) for order in legal if isinstance(order, work)]
    for station in battle.stations:
        if station.door is DoorState.LOCKED and (
            attackers := battle.squads(other(inside(battle, station)[0].side))
        ):
            form = table_forms.door_attack(battle, station, attackers)
            lines.append(Choice(f"Attack the door of {station.name}", form, "I roll it, against AV 12"))
    for order in legal:
        if isinstance(order, orders.MeetCharge):
            lines.insert(
                0,
                Choice(f"Roll {order.unit}'s shots into the charge", order, "SF-7. I remove the casualties"),
            )
    return Menu(
        "Roll a shot into a charge, or work a station…" if battle.may_fire else "Floods and doors…", lines
    )


def _next_steps(battle: Battle) -> list[str]:
    prompt = [f"{army(battle, battle.active)} have the turn until you end it. Record moves and losses."]
    if arriving := battle.squads(presence=Presence.ARRIVING):
        prompt.append(f"Arriving from reserve, to be placed: {', '.join(squad.id for squad in arriving)}.")
    for declared in battle.tries:
        station = battle.station(declared.station)
        if not is_spent(station):
            prompt.append(
                f"{declared.unit} tries {station.name} in the End phase: {flood_odds(battle, station)}."
            )
    return prompt


def panel(battle: Battle, legal: Sequence[Order], page: str) -> Panel:
    if battle.steps and isinstance(step := battle.steps[-1], Headcount):
        return _headcount(battle, step)
    squads = squads_of(battle.units.values())
    if chosen := next((squad for squad in squads if page == UNIT_PAGE + squad.id), None):
        return _unit_page(battle, chosen, legal)
    units = [choices.unit_page(battle, squad.lead) for squad in squads]
    controls: list[Control] = [
        Button("End the turn", EndPhase(), Tone.MAIN),
        Button("Move units", table_forms.moves(battle)),
    ]
    if all(battle.squads(side) for side in SIDES):
        controls += [
            Button("Clear shot?", table_forms.shot(battle)),
            Button("Charge", table_forms.charge(battle)),
        ]
    for order in legal:
        if isinstance(order, orders.FirstTurn):
            controls.append(Button(f"{SIDE_LETTERS[order.side]} goes first", order))
        elif isinstance(order, orders.WarCry):
            controls.append(Button(choices.plain(battle, order).label, order))
    return Panel(
        _next_steps(battle),
        [*controls, Menu("Record for a unit…", units), _station_menu(battle, legal), verdicts(battle, legal)],
    )
