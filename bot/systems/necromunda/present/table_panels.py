"""The controls of a game on a real table."""

from collections.abc import Mapping, Sequence

from bot.engine import EndPhase, Order
from bot.present.panels import (
    Button,
    Checklist,
    Choice,
    Control,
    Form,
    Item,
    Menu,
    Page,
    Panel,
    Question,
    Tone,
)
from bot.refusal import Refusal
from bot.systems.necromunda.board.features import Risk
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.measuring import Query
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.orders import (
    BottleOut,
    FighterChange,
    Measure,
    Pass,
    Record,
    UseAbility,
    Withdraw,
)
from bot.systems.necromunda.model.steps import Fleeing
from bot.systems.necromunda.present import abilities
from bot.systems.necromunda.present.board_panels import withdrawal
from bot.systems.necromunda.present.features import looks
from bot.systems.necromunda.present.words import WARNING, dots, note, risk_in_brief, risk_in_full
from bot.systems.necromunda.round.sequence import queries
from bot.systems.necromunda.round.table import usable_abilities
from bot.systems.necromunda.skirmish.orders import Place
from bot.systems.necromunda.skirmish.risks import risks_of_place, slip_chance
from bot.systems.necromunda.skirmish.table import leap_check, may_be_a_step

_WHY = {
    "nerve": "They must check their Nerve.",
    "steady": "Each steady one adds 1 to its Cool check.",
    "example": "They stay if it passes its Cool check.",
    "help": "One of them can assist its Recovery.",
    "ledge": "If so, it must check or fall in.",
    "backing": "Their abilities help its Cool check. Mind any shorter range, or line of sight.",
    "trap": "They are under its blast too.",
    "mentor": "They may teach it something.",
}


def panel(ground: Ground, orders: Sequence[Order], page: str) -> Panel:
    battle = ground.battle
    if isinstance(step := battle.steps[-1], Fleeing):
        return _fleeing(ground, battle.fighter(step.fighter), orders)
    if asked := queries(ground):
        return _measuring(asked, orders)
    if fighter := next((each for each in battle.on_board() if page == f"fighter:{each.id}"), None):
        return _fighter(ground, fighter, orders)
    controls: list[Control] = [
        Menu(
            "Record for a fighter",
            [Choice(f.name, Page(f"fighter:{f.id}"), note(battle, f)) for f in battle.on_board()],
        ),
        Button("End phase", EndPhase(), Tone.MAIN),
    ]
    if battle.on_board():
        controls.append(Button("Move several", _move_several(battle)))
    for order in orders:
        if isinstance(order, Withdraw | BottleOut):
            leaving = isinstance(order, Withdraw)
            if page == f"{order.kind}:{order.side}":
                return withdrawal(battle, order) if isinstance(order, Withdraw) else _giving_up(battle, order)
            label = f"{'AB'[order.side]}: {'withdraw' if leaving else 'bottle by choice'}"
            controls.append(Button(label, Page(f"{order.kind}:{order.side}")))
    commands = ", ".join(["/place", *dict.fromkeys(c for each in looks(battle) for c in each.commands)])
    prompt = (
        f"Play round {battle.round} at the table. Record who has changed place and who is hurt, "
        f"here or by command ({commands}). Then press End phase."
    )
    return Panel([prompt, *abilities.watchers(ground)], controls)


def _fleeing(ground: Ground, fighter: Fighter, orders: Sequence[Order]) -> Panel:
    refuges = [Choice(order.where.capitalize(), order) for order in orders if isinstance(order, Place)]
    prompt = f"{fighter.name} is Broken and runs from {ground.the(fighter.place)}. Where does it stop?"
    return Panel([prompt], [Menu("It ran to", refuges), Button("In the same place", Pass())], fighter.id)


def _giving_up(battle: Battle, order: BottleOut) -> Panel:
    prompt = (
        f"{battle.name(order.side)} may choose to fail the Bottle check of this End phase. It is for good."
    )
    return Panel([prompt], [Button("Bottle out", order, Tone.DANGER)])


def _move_several(battle: Battle) -> Form:
    def build(answers: Mapping[str, Sequence[str]]) -> Order:
        if not answers.get("who") or not answers.get("where"):
            raise Refusal("Pick at least one fighter, and a place.")
        return Place(fighters=tuple(answers["who"]), where=answers["where"][0])

    fighters = [Item(fighter.id, fighter.name, note(battle, fighter)) for fighter in battle.on_board()]
    footholds = {foothold.name for foothold in Ground(battle).footholds()}
    ground = [Item(place, place.capitalize()) for place in battle.named_places() if place not in footholds]
    hint = " ".join(filter(None, dict.fromkeys(each.table_hint() for each in looks(battle))))
    questions = [
        Question("who", "Who", items=fighters, many=True),
        Question("where", "Where to", hint, ground),
    ]
    return Form("several", "Move several fighters", questions, build)


def risks(battle: Battle, fighter: Fighter, where: str) -> list[Risk]:
    leap = [Risk("leap", slip_chance(fighter))] if leap_check(battle, fighter, where) else []
    return leap + [
        risk for risk in risks_of_place(battle, fighter, where, moved=True) if risk.when != "prone"
    ]


def warning(battle: Battle, order: Place) -> str | None:
    """A change of place that is a leap will roll dice."""
    fighter = battle.fighter(order.fighters[0])
    rolled = [
        risk
        for risk in risks(battle, fighter, order.where)
        if risk.when != "later" and not (order.step and risk.kind == "leap")
    ]
    if not rolled:
        return None
    dangers = " ".join(risk_in_full(battle, fighter, risk) for risk in rolled)
    return f"{dangers} To put a mistake right with no roll, use /undo or /referee correct."


def _fighter(ground: Ground, fighter: Fighter, orders: Sequence[Order]) -> Panel:
    battle, features = ground.battle, looks(ground.battle)
    listed: dict[str, list[Choice]] = {"moved": [], "happened": [], "felled": []}
    leaps = []
    for order in orders:
        match order:
            case Place(fighters=(fighter.id,), where=where):
                dangers = risks(battle, fighter, where)
                mark = f"{WARNING} " * any(risk.when != "later" for risk in dangers)
                detail = dots(*(risk_in_brief(battle, fighter, risk) for risk in dangers))
                listed["moved"].append(Choice(mark + where.capitalize(), order, detail))
                if leap_check(battle, fighter, where) and may_be_a_step(ground, fighter, where):
                    leaps.append(where)
            case Record(changes=(change,)) if change.fighter == fighter.id and change.by:
                listed["felled"].append(
                    Choice(f"{change.status}, by {battle.fighter(change.by).name}", order)
                )
            case Record(changes=(change,)) if change.fighter == fighter.id:
                listed["happened"].append(Choice(_worded(fighter, change), order))
            case Place() | Record() | UseAbility():
                pass  # another fighter's
            case _:
                for menu, choice in filter(None, (each.table_choice(fighter, order) for each in features)):
                    listed[menu].append(choice)
    controls: list[Control] = [
        Menu("Moved to", listed["moved"]),
        Menu("What happened", listed["happened"]),
        Menu(
            "Taken down by (earns XP)",
            sorted(listed["felled"], key=lambda each: each.label, reverse=True)[:25],
        ),
        Menu("Use an ability", abilities.choices(usable_abilities(ground, fighter))[:25]),
    ]
    if leaps:
        controls.append(Button("A step, not a leap", _step(fighter, leaps)))
    return Panel(
        [f"{fighter.name}: {note(battle, fighter)}.", *abilities.reminders(fighter)[:6]], controls, fighter.id
    )


def _step(fighter: Fighter, places: Sequence[str]) -> Form:
    def build(answers: Mapping[str, Sequence[str]]) -> Order:
        if not answers.get("where"):
            raise Refusal("Pick a place.")
        return Place(fighters=(fighter.id,), where=answers["where"][0], step=True)

    hint = "A gap no wider than its base takes no leap check."
    items = [Item(place, place.capitalize()) for place in places]
    return Form("step", f"{fighter.name} steps across", [Question("where", "Where to", hint, items)], build)


def _worded(fighter: Fighter, change: FighterChange) -> str:
    if change.status:
        return "Active again" if change.status is Status.ACTIVE else change.status
    if change.flesh_wounds or change.wounds_lost:
        return "A Flesh Wound" if change.flesh_wounds else "Lost a Wound"
    if change.emptied or change.reloaded:
        weapon = fighter.card.weapons[(change.emptied + change.reloaded)[0]]
        return f"{weapon.label} {'is Out of Ammo' if change.emptied else 'reloaded'}"
    if change.burning is not None:
        return "On fire" if change.burning else "No longer on fire"
    return "Broken" if change.broken else "No longer Broken"


def _measuring(asked: Sequence[Query], orders: Sequence[Order]) -> Panel:
    nobody, everybody = orders
    if len(asked) > 1:

        def build(answers: Mapping[str, Sequence[str]]) -> Order:
            return Measure(answers=tuple((query.key, tuple(answers.get(query.key, ()))) for query in asked))

        questions = [
            Question(query.key, _short(query), _WHY[query.topic], _items(query), many=True, required=False)
            for query in asked
        ]
        form = Button("Say who", Form("measure", "Who is near?", questions, build), Tone.MAIN)
        return Panel(
            ["Measure at the table.", *map(_question, asked)], [form, Button("Nobody is near", nobody)]
        )
    (query,) = asked
    if len(query.candidates) == 1:
        return Panel([_question(query)], [Button("Yes", everybody, Tone.MAIN), Button("No", nobody)])
    pick = Checklist(
        "near", _short(query), _items(query), lambda ids: Measure(answers=((query.key, tuple(ids)),))
    )
    return Panel([_question(query)], [pick, Button("Nobody", nobody), Button("All of them", everybody)])


def _items(query: Query) -> list[Item]:
    return [Item(fighter.id, fighter.name, fighter.place) for fighter in query.candidates]


def _short(query: Query) -> str:
    if query.topic == "ledge":
        return f"By the edge: {query.fighter.name}"
    return f'Within {query.inches:g}" of {query.subject}'


def _question(query: Query) -> str:
    name, length = query.subject, f'{query.inches:g}"'
    if query.topic == "ledge":
        text = f"Did {query.fighter.name} go down within {length} of an edge over the water?"
    elif len(query.candidates) == 1:
        text = f"Is {query.candidates[0].name} within {length} of {name}?"
    else:
        text = f"{'Who else is' if query.topic == 'trap' else 'Which friends are'} within {length} of {name}?"
    return f"{text} {_WHY[query.topic]}"
