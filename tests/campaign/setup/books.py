"""Setting up a campaign in memory."""

from bot.campaign import results
from bot.campaign.setup import editing
from bot.campaign.setup.forms import FORMS
from bot.registry import SCENARIOS, ScenarioChoice
from tests.campaign.books import ORGANISER, by


def offered(campaign):
    choices = {key: ScenarioChoice(id=key) for key in SCENARIOS}
    return {key: choice for key, choice in choices.items() if choice.rules.system == campaign.rules.system}


def submit(change, form, **changes):
    """As the organiser, with what the form shows unless told otherwise."""
    scenarios = offered(change.campaign)
    shown = {
        q.key: [item.value for item in q.items if item.ticked] or [q.default] * bool(q.default)
        for q in FORMS[form].questions(change.campaign, scenarios)
    }
    answers = shown | {
        key: value if isinstance(value, list) else [str(value)] for key, value in changes.items()
    }
    editing.edit(by(change, ORGANISER), lambda _: FORMS[form].read(change, scenarios, answers))


def decide(change, number, winner):
    battle = change.campaign.battle(number)
    results.record(by(change, ORGANISER), change.campaign.sides(battle), winner)
