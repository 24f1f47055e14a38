"""The Set-up page's forms: what each asks, and the set-up that its answers make."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from bot.campaign.change import CampaignChange
from bot.campaign.records import Campaign
from bot.campaign.setup import scenarios, territories
from bot.campaign.setup.editing import keep_scenarios, replacing
from bot.campaign.setup.model import Choosing, Overrun, Setup
from bot.engine import Model
from bot.engine.names import find, fold
from bot.engine.options import whole_number
from bot.present.panels import Item, Question
from bot.refusal import Refusal
from bot.registry import ScenarioChoice

MOST_ROUNDS = 100
MOST_PRICES = 100
_MOST_ITEMS = 25

Answers: TypeAlias = Mapping[str, Sequence[str]]
Offered: TypeAlias = Mapping[str, ScenarioChoice]  # the scenarios that the campaign could play, by key


@dataclass(frozen=True)
class SetupForm:
    title: str
    questions: Callable[[Campaign, Offered], list[Question]]
    read: Callable[[CampaignChange, Offered, Answers], Setup]
    for_gangs: bool = False


# By field: its label, its hint, and its highest value.
_NUMBERS = {
    "rounds": ("Rounds", "The campaign then ends. 0 for no last round.", MOST_ROUNDS),
    "joining_days": ("Days for joining", "From the second player's joining until round 1.", 60),
    "break_hours": ("Hours between rounds", "Time to advance and trade before the next pairing.", 336),
    "round_days": ("Days in a round", "0 for no deadline. A change counts from now.", 60),
    "reminder_hours": ("Reminder, in hours before the deadline", "0 for none.", 336),
    "clock_hours": ("Turn clock, in hours", "For games opened from now on. 0 for none.", 336),
    "territory": ("Points for each territory held", "In the standings.", 100),
    "budget": ("Credits to found a gang with", "Usually 1000.", 10_000),
    "starting_credits": ("Credits for a gang as it joins", "Added to its stash.", 10_000),
    "starting_xp": ("XP for each fighter as the gang joins", "", 100),
    "battle_xp": ("Extra XP for taking part in a battle", "On top of the usual 1.", 20),
    "settlement_dice": (
        "Dice for a settlement's income",
        "D6 × 10 credits each. Usually 1.",
        territories.MOST_DICE,
    ),
    "price_percent": ("Prices, as a percentage", "100 is the usual.", 1_000),
    "xp_percent": ("XP cost of advancements, as a percentage", "100 is the usual.", 1_000),
}
_LOWEST = {"budget": 250, "price_percent": 10, "xp_percent": 10}
_ROUNDS = ("rounds", "joining_days", "break_hours")
_DEADLINES = ("round_days", "reminder_hours", "clock_hours")
_STARTING = ("budget", "starting_credits", "starting_xp", "battle_xp", "settlement_dice")
_PRICES = ("price_percent", "xp_percent")


def _ask_numbers(values: Model, *fields: str) -> list[Question]:
    return [Question(field, *_NUMBERS[field][:2], default=str(getattr(values, field))) for field in fields]


def _numbers(answers: Answers, *fields: str) -> dict[str, object]:
    found: dict[str, object] = {}
    for field in fields:
        label, _, highest = _NUMBERS[field]
        typed = answers[field][0].removesuffix("%")
        found[field] = whole_number(typed, f"“{label}”", _LOWEST.get(field, 0), highest)
    return found


def _text(answers: Answers, key: str) -> str:
    return "\n".join(answers.get(key, ()))


def _ask_scenarios(campaign: Campaign, offered: Offered) -> list[Question]:
    setup, chosen, questions = campaign.setup, list(scenarios.in_play(campaign)), []
    if len(offered) > 1:
        listed = list(offered)[:_MOST_ITEMS]
        items = [Item(key, offered[key].title, ticked=key in chosen) for key in listed]
        in_order = chosen == [key for key in listed if key in chosen]
        order = "" if in_order else "\n".join(offered[key].title for key in chosen)
        hint = "In place of the list above: one to a line, for round 1, round 2... Repeats are allowed."
        questions += [
            Question("scenarios", "Scenarios", "", items, many=True, required=False),
            Question("order", "Or your own order", hint, required=False, default=order, long=True),
        ]
    if variable := scenarios.variable(campaign):
        items = [Item(option.key, option.label, ticked=option.key in setup.varied) for option in variable]
        label = f"What varies in {campaign.rules.title}"
        questions.append(Question("varied", label, "", items, many=True, required=False))
    ways = [Item(way.value, way.capitalize()) for way in Choosing]
    return [*questions, Question("choosing", "How they are chosen", "", ways, default=setup.choosing)]


def _read_scenarios(change: CampaignChange, offered: Offered, answers: Answers) -> Setup:
    campaign, by_title = change.campaign, {choice.title: key for key, choice in offered.items()}
    keys = [find(line, by_title, "scenario") for line in _text(answers, "order").splitlines() if line.strip()]
    if not keys or tuple(keys) == scenarios.in_play(campaign):  # no new order was typed, so the list counts
        ticked = [key for key in offered if key in answers.get("scenarios", offered)]
        keys = [key for key in keys if key in ticked] + [key for key in ticked if key not in keys]
    if not 0 < len(keys) <= MOST_ROUNDS:
        raise Refusal(f"Choose at least one scenario, and list no more than {MOST_ROUNDS}.")
    keep_scenarios(campaign, keys, offered)
    varied, choosing = tuple(sorted(answers.get("varied", ()))), Choosing(answers["choosing"][0])
    return replacing(campaign.setup, scenarios=tuple(keys), varied=varied, choosing=choosing)


def _ask_rounds(campaign: Campaign, offered: Offered) -> list[Question]:
    schedule = campaign.setup.schedule
    who = [Item("bot", "The bot, by itself"), Item("organiser", "The organiser")]
    pairs = Question(
        "pairs", "Who pairs a round", "", who, default="bot" if schedule.pairs_itself else "organiser"
    )
    return [pairs, *_ask_numbers(schedule, *_ROUNDS)]


def _scheduled(setup: Setup, fields: dict[str, object]) -> Setup:
    return replacing(setup, schedule=setup.schedule.model_copy(update=fields))


def _read_rounds(change: CampaignChange, offered: Offered, answers: Answers) -> Setup:
    pairs = {"pairs_itself": answers["pairs"][0] == "bot"}
    return _scheduled(change.campaign.setup, _numbers(answers, *_ROUNDS) | pairs)


def _ask_deadlines(campaign: Campaign, offered: Offered) -> list[Question]:
    schedule = campaign.setup.schedule
    rules = [
        Item(Overrun.ADJUDICATE, "Adjudicate", "By the score, or else by losses"),
        Item(Overrun.FORFEIT, "Forfeit", "Whoever has kept it waiting loses"),
        Item(Overrun.BOT, "Let the bot finish", "It plays both sides. At a table it adjudicates"),
    ]
    overrun = Question("overrun", "A game that runs over", "", rules, default=schedule.overrun)
    return [*_ask_numbers(schedule, *_DEADLINES), overrun]


def _read_deadlines(change: CampaignChange, offered: Offered, answers: Answers) -> Setup:
    overrun = {"overrun": Overrun(answers["overrun"][0])}
    return _scheduled(change.campaign.setup, _numbers(answers, *_DEADLINES) | overrun)


def _ask_territories(campaign: Campaign, offered: Offered) -> list[Question]:
    pays = campaign.core_game.keeps_gangs
    listed = territories.written(campaign.setup.territories or territories.shipped(), with_income=pays)
    hint = f"{'Name: income after each battle' if pays else 'Their names'}. Leave it empty for none."
    question = Question("list", "One territory to a line", hint, required=False, default=listed, long=True)
    return [question, *_ask_numbers(campaign.points, "territory")]


def _read_territories(change: CampaignChange, offered: Offered, answers: Answers) -> Setup:
    campaign = change.campaign
    campaign.points = campaign.points.model_copy(update=_numbers(answers, "territory"))
    listed = territories.read(_text(answers, "list"), with_income=campaign.core_game.keeps_gangs)
    return replacing(campaign.setup, territories=listed)


def _ask_prices(campaign: Campaign, offered: Offered) -> list[Question]:
    economy = campaign.setup.economy
    listed = "\n".join(f"{name}: {price}" for name, price in economy.prices)
    hint = "Such as Lasgun: 20. An item or a type of fighter. The percentage does not apply to these."
    own = Question(
        "prices", "Your own prices, one to a line", hint, required=False, default=listed, long=True
    )
    return [*_ask_numbers(economy, *_PRICES), own]


def _priced(setup: Setup, fields: dict[str, object]) -> Setup:
    return replacing(setup, economy=setup.economy.model_copy(update=fields))


def _read_prices(change: CampaignChange, offered: Offered, answers: Answers) -> Setup:
    lines = [line for line in _text(answers, "prices").splitlines() if line.strip()]
    if len(lines) > MOST_PRICES:
        raise Refusal(f"A campaign has {MOST_PRICES} prices of its own at most. Take some out.")
    known = {name: name for name in change.campaign.core_game.item_names(change)}
    prices: dict[str, tuple[str, int]] = {}
    for number, line in enumerate(lines, 1):
        typed, colon, price = line.rpartition(":")
        if not colon:
            raise Refusal(f"Line {number} needs a name, a colon and a price, such as Lasgun: 20.")
        name = find(typed, known, "item or type of fighter")
        if fold(name) in prices:
            raise Refusal(f"{name} is listed twice. Give it one price.")
        prices[fold(name)] = name, whole_number(price, f"The price of {name}", 0, 10_000)
    return _priced(change.campaign.setup, _numbers(answers, *_PRICES) | {"prices": tuple(prices.values())})


FORMS = {
    "scenarios": SetupForm("Scenarios", _ask_scenarios, _read_scenarios),
    "rounds": SetupForm("Rounds", _ask_rounds, _read_rounds),
    "deadlines": SetupForm("Deadlines", _ask_deadlines, _read_deadlines),
    "territories": SetupForm("Territories", _ask_territories, _read_territories),
    "prices": SetupForm("Prices", _ask_prices, _read_prices, for_gangs=True),
    "starting": SetupForm(
        "Credits and XP",
        lambda campaign, _: _ask_numbers(campaign.setup.economy, *_STARTING),
        lambda change, _, answers: _priced(change.campaign.setup, _numbers(answers, *_STARTING)),
        for_gangs=True,
    ),
}


def forms_of(campaign: Campaign) -> dict[str, SetupForm]:
    return {key: form for key, form in FORMS.items() if campaign.core_game.keeps_gangs or not form.for_gangs}
