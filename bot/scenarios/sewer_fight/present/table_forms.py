"""Table mode's pop-ups: what only the players can see, asked in one go."""

import re
from collections.abc import Mapping, Sequence

from bot.engine import Order, other
from bot.engine.names import tidy
from bot.engine.options import whole_number
from bot.present.panels import Form, Item, Question
from bot.refusal import Refusal
from bot.scenarios.sewer_fight import floods
from bot.scenarios.sewer_fight.board.place_names import find_place, named_places
from bot.scenarios.sewer_fight.board.places import synapse_units
from bot.scenarios.sewer_fight.model import orders
from bot.scenarios.sewer_fight.model.state import Battle, Headcount, Station
from bot.scenarios.sewer_fight.present.choices import MENU_LENGTH
from bot.scenarios.sewer_fight.present.words import named, situation
from bot.systems.wh40k.model.roster import LONGEST_RANGE, MOST_MODELS
from bot.systems.wh40k.model.units import Squad, squads_of

Answers = Mapping[str, Sequence[str]]
_OWN_FIELDS = 3  # a pop-up has five, and two are kept for other questions


def _which(battle: Battle, key: str, label: str, squads: Sequence[Squad], *, many: bool = False) -> Question:
    """A list to pick from or, where it would be too long, ids to type."""
    if len(squads) > MENU_LENGTH:
        return Question(key, label, hint="As on the picture, such as B3")
    items = [Item(squad.id, named(squad.lead), situation(battle, squad.lead)) for squad in squads]
    return Question(key, label, items=items, many=many)


def _ids(answers: Sequence[str]) -> list[str]:
    return [id.upper() for answer in answers for id in re.split(r"[\s,;]+", answer) if id]


def _one(answers: Sequence[str]) -> str:
    if len(ids := _ids(answers)) != 1:
        raise Refusal("Name one unit, by the letter and number on its token.")
    return ids[0]


def moves(battle: Battle) -> Form:
    def build(answers: Answers) -> Order:
        return orders.Put(units=tuple(_ids(answers["units"])), place=find_place(battle, answers["place"][0]))

    units = _which(battle, "units", "Which units?", squads_of(battle.units.values()), many=True)
    places = [Item(name, name) for name in [*named_places(battle), *["reserve"] * (battle.round == 1)]]
    return Form("moves", "Move units", [units, Question("place", "Where are they now?", items=places)], build)


def _parties(battle: Battle, squad: Squad | None, actor: str) -> list[Question]:
    if squad:
        return [_which(battle, "target", "At whom?", battle.squads(other(squad.side)))]
    return [
        _which(battle, "unit", actor, battle.squads()),
        _which(battle, "target", "At whom?", battle.squads()),
    ]


def shot(battle: Battle, squad: Squad | None = None) -> Form:
    def build(answers: Answers) -> Order:
        screen = answers["screen"][0]
        fields = {"target": _one(answers["target"]), "screen": None if screen == "nothing" else screen}
        return orders.CallShot.model_validate(
            {"unit": squad.id if squad else _one(answers["unit"]), **fields}
        )

    screens = [
        Item("nothing", "Nothing", ticked=True),
        Item("obstacle", f"A {battle.theme.obstacle}", 'Not if only the firer is within 2" of it'),
        Item("unit", "Another unit"),
    ]
    between = Question("screen", "What lies between them?", items=screens)
    return Form("shot", "Is the shot clear?", [*_parties(battle, squad, "Who shoots?"), between], build)


def charge(battle: Battle, squad: Squad | None = None) -> Form:
    def build(answers: Answers) -> Order:
        unit = squad.id if squad else _one(answers["unit"])
        return orders.Engage(
            unit=unit, target=_one(answers["target"]), stood_still=answers["still"][0] == "yes"
        )

    still = Question(
        "still", "Did the target stand still last turn?", items=[Item("yes", "Yes"), Item("no", "No")]
    )
    return Form("charge", "Record a charge", [*_parties(battle, squad, "Who charges?"), still], build)


def door_attack(battle: Battle, station: Station, attackers: Sequence[Squad]) -> Form:
    def build(answers: Answers) -> Order:
        how, typed = answers["how"][0], "".join(answers.get("inches", ())).strip().rstrip('"”')
        if how != "blows" and not typed:
            raise Refusal("Give the range in inches too: it decides which guns can fire.")
        return orders.AttackDoor(
            unit=_one(answers["unit"]),
            station=station.number,
            melee=how == "blows",
            inches=0 if how == "blows" else whole_number(typed, "The range", 0, LONGEST_RANGE),
            clear=how != "screened",
        )

    ways = [
        Item("blows", "Blows and grenades"),
        Item("clear", "A clear shot"),
        Item("screened", "A shot past something"),
    ]
    questions = [
        _which(battle, "unit", "Who attacks it?", attackers),
        Question("how", "With what?", items=ways),
        Question("inches", "For a shot, the range in inches", required=False),
    ]
    return Form(f"door{station.number}", f"The door of {station.name}", questions, build)


def _listed_counts(typed: str) -> list[tuple[str, int]]:
    counts = []
    for entry in filter(str.strip, re.split(r"[,;\n]", typed)):
        if not (found := re.fullmatch(r"\s*([ABab][0-9]{1,2})[\s:=x×]+([0-9]{1,3})\s*", entry)):
            raise Refusal(
                f"I cannot read “{tidy(entry)[:30]}”. Give a unit and a number of models, as in: B3 4, A2 1."
            )
        counts.append((found[1].upper(), int(found[2])))
    return counts


def headcount(battle: Battle, step: Headcount) -> Form:
    units = [members[0].unit for members in floods.caught(battle, step.pipe)]
    first, rest = units[:_OWN_FIELDS], units[_OWN_FIELDS:]
    hive = [s for s in battle.squads() if s.lead.needs_synapse and synapse_units(battle, s)][:MENU_LENGTH]

    def build(answers: Answers) -> Order:
        counts = [
            (unit.id, whole_number(answers[unit.id][0], f"The number for {unit.id}", 0, MOST_MODELS))
            for unit in first
        ]
        counts += _listed_counts("\n".join(answers.get("others", ())))
        if len(named_units := {id for id, _ in counts}) < len(counts):
            raise Refusal("A unit is counted twice. Give each one number.")
        counts += [(unit.id, 0) for unit in rest if unit.id not in named_units]
        return orders.CountHeads(
            counts=tuple(counts), synapse=tuple(answers.get("synapse", ())) if hive else None
        )

    questions = [
        Question(u.id, f"{named(u)}: how many of {len(u.figures)}?", default=str(len(u.figures)))
        for u in first
    ]
    listed = ", ".join(f"{unit.id} {len(unit.figures)}" for unit in rest)
    questions.append(
        Question(
            "others", "Other units' models in the pipe", "As in: B3 4, A2 1", required=False, default=listed
        )
    )
    if hive:
        items = [Item(squad.id, named(squad.lead), ticked=squad.id in battle.near_synapse) for squad in hive]
        questions.append(
            Question("synapse", 'Who is within 12" of Synapse?', items=items, many=True, required=False)
        )
    return Form("heads", f"Who is in {battle.pipe_name(step.pipe)}?", questions, build)
