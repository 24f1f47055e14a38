"""Changing the set-up. Every change is announced, in the words of the Set-up page."""

from collections.abc import Callable, Mapping
from typing import Any

from bot.campaign.change import CampaignChange
from bot.campaign.records import Campaign
from bot.campaign.setup import scenarios, schedule, territories, wording
from bot.campaign.setup.model import Overrun, Schedule, Setup
from bot.refusal import Refusal
from bot.registry import ScenarioChoice

MOST_OWN_SCENARIOS = 10  # counting those that past battles played

_USUAL_SCHEDULE = Schedule(
    rounds=6,
    joining_days=3,
    round_days=7,
    pairs_itself=True,
    break_hours=24,
    clock_hours=24,
    reminder_hours=48,
    overrun=Overrun.FORFEIT,
)
# The parts that are on or off, by their field.
_SWITCHES = {
    "post_battle": "Players run /gang",
    "underdog": "Underdog's help",
    "close_ratings": "Close ratings",
    "pinned": "Pinned page",
}
_FOR_GANGS = ("post_battle", "underdog")


def switches(campaign: Campaign) -> dict[str, str]:
    return {
        key: name
        for key, name in _SWITCHES.items()
        if campaign.core_game.keeps_gangs or key not in _FOR_GANGS
    }


def edit(change: CampaignChange, make: Callable[[Setup], Setup]) -> None:
    """`make` gives the new set-up, and may refuse."""
    campaign = change.campaign
    change.require_organiser()
    change.require_open()
    before, files = campaign.setup, dict(campaign.own_scenarios)
    said = {line for section in wording.sections(campaign) for line in section.lines}
    options, points = dict(campaign.options), campaign.points.territory
    campaign.setup = make(before)
    if (campaign.setup, campaign.own_scenarios, campaign.points.territory) == (before, files, points):
        raise Refusal("That is how it is set already. Nothing was changed.")
    change.did("changes the set-up.")
    for line in (line for section in wording.sections(campaign) for line in section.lines):
        if line not in said:
            change.tell(line)
    for option in campaign.rules.options(campaign.mode):
        if campaign.options.get(option.key) != options.get(option.key):
            change.tell(f"{option.label}: {option.show(campaign.options[option.key])}.")
    territories.keep_listed(change)
    _reschedule(change, before.schedule)
    change.announce("The set-up", channel=None, shows_time=campaign.setup.schedule != before.schedule)


def _reschedule(change: CampaignChange, before: Schedule) -> None:
    """A time that is changed counts from now, so no change makes anything overdue."""
    campaign, now = change.campaign, change.campaign.setup.schedule
    if now.pairs_itself and not now.rounds:
        raise Refusal("A campaign that pairs itself needs a last round. Give a number of rounds.")
    if now.round_days and now.reminder_hours >= now.round_days * 24:
        raise Refusal("The reminder must come after the round has begun. Give fewer hours, or 0 for none.")
    if now.rounds != before.rounds and 0 < now.rounds < campaign.round + (not campaign.open_battles):
        raise Refusal(
            f"The campaign has reached round {campaign.round}. Give more rounds, or use /campaign end."
        )
    if now.round_days != before.round_days and (campaign.round or campaign.open_battles):
        planned = campaign.next_round
        schedule.start_round(change)
        campaign.next_round = planned
        if campaign.deadline and campaign.open_battles:
            change.tell(f"The deadline is {schedule.when(campaign.deadline)}.")
    elif now.reminder_hours != before.reminder_hours:
        schedule.set_deadline(change, campaign.deadline)
    wait = "break_hours" if campaign.round else "joining_days"
    if getattr(now, wait) != getattr(before, wait) or 0 < before.rounds <= campaign.round:
        campaign.next_round = None
    if now != before:
        schedule.plan_next_round(change)


def replacing(setup: Setup, **fields: Any) -> Setup:
    return setup.model_copy(update=fields)


def flip(change: CampaignChange, key: str, on: bool) -> None:
    if key not in switches(change.campaign):
        raise Refusal("This campaign has no such switch. Press Set-up again.")
    edit(change, lambda setup: replacing(setup, **{key: on}))


def keep_scenarios(campaign: Campaign, keys: list[str], offered: Mapping[str, ScenarioChoice]) -> None:
    """Copy the server's own scenarios, so that no later upload or deletion changes the campaign."""
    used = {campaign.scenario, *(battle.scenario for battle in campaign.battles)}
    kept = {key: choice for key, choice in campaign.own_scenarios.items() if key in used}
    kept |= {key: offered[key] for key in keys if offered[key].file}
    if len(kept) > MOST_OWN_SCENARIOS:
        raise Refusal(
            f"A campaign plays {MOST_OWN_SCENARIOS} of a server's own scenarios at most. Choose fewer."
        )
    campaign.own_scenarios = kept


def run_by_itself(change: CampaignChange, offered: Mapping[str, ScenarioChoice]) -> None:
    """Switch everything on, as most clubs would want it. What the organiser has set already stays."""
    campaign = change.campaign

    def make(setup: Setup) -> Setup:
        shipped = [key for key, choice in offered.items() if not choice.file]
        fields = {key: True for key in switches(campaign) if key != "close_ratings"}
        usual = _USUAL_SCHEDULE.model_copy(update={"rounds": max(_USUAL_SCHEDULE.rounds, campaign.round + 1)})
        times = {name: getattr(setup.schedule, name) or value for name, value in usual}
        times["reminder_hours"] = min(times["reminder_hours"], times["round_days"] * 12)
        if not setup.schedule.round_days:
            times["overrun"] = usual.overrun
        if not setup.territories:
            campaign.points.territory = campaign.points.territory or 1
        campaign.core_game.keep_even(change)
        return replacing(
            setup,
            **fields,
            scenarios=setup.scenarios or tuple(dict.fromkeys([campaign.scenario, *shipped])),
            varied=setup.varied or tuple(option.key for option in scenarios.variable(campaign)),
            schedule=Schedule(**times),
            territories=setup.territories or territories.shipped(),
        )

    edit(change, make)
