"""The Set-up page. Anyone may read it, and the organiser has its controls."""

from bot.campaign.records import Campaign
from bot.campaign.setup import editing, wording
from bot.campaign.setup.forms import forms_of
from bot.present.panels import Section, Summary, Tone
from bot.ui.campaigns import controls
from bot.ui.campaigns.table import next_time
from bot.ui.ids import control
from bot.ui.message import MOST_OPTIONS, ROW_WIDTH, Message, Row, button, option, select

_OFFER = (
    "Press Run it for me, and the campaign pairs itself, keeps a deadline each week, mixes its battles, "
    "stakes territories and ends with a winner. You can change any of it here. Players enter with Join."
)


def page(campaign: Campaign, user: int) -> Message:
    may_edit = user == campaign.organiser and campaign.is_open
    settings = campaign.rules.options(campaign.mode)
    changed = [
        f"{setting.label}: {setting.show(value)}"
        for setting in settings
        if (value := campaign.options.get(setting.key, setting.default)) != setting.default
        and setting.key not in campaign.setup.varied
    ]
    sections = [*wording.sections(campaign), Section("Every battle", changed)]
    lines = [_OFFER] if may_edit and not campaign.setup.schedule.pairs_itself else []
    if may_edit and not lines and not campaign.round:
        lines.append("Nothing more is needed from you. Players enter with Join.")
    rows = _controls(campaign) if may_edit else [[controls.standings(campaign)]]
    message = Message.of(Summary(f"The set-up of {campaign.name}", lines, sections), rows)
    message.content = next_time(campaign)
    return message


def _controls(campaign: Campaign) -> list[Row]:
    setup, first = campaign.setup, []
    if not setup.schedule.pairs_itself:
        first.append(button("Run it for me", control("camp-auto", campaign.id), Tone.GOOD))
    if next_time(campaign):
        first.append(button("One more day", control("camp-extend", campaign.id, campaign.next_step or 0)))
    forms = [
        button(form.title, control("camp-ask", campaign.id, key)) for key, form in forms_of(campaign).items()
    ]
    if campaign.card_reward:
        forms.append(button("Reward cards", control("camp-cards", campaign.id)))
    switches = [
        button(
            f"{name}: {'on' if (on := getattr(setup, key)) else 'off'}",
            control("camp-switch", campaign.id, key, int(not on)),
            Tone.MAIN if on else Tone.PLAIN,
        )
        for key, name in editing.switches(campaign).items()
    ]
    settings = [
        option(setting.key, setting.label, setting.show(campaign.options.get(setting.key, setting.default)))
        for setting in campaign.rules.options(campaign.mode)[:MOST_OPTIONS]
    ]
    return [
        [*first, controls.standings(campaign)],
        forms[: ROW_WIDTH - 1],
        forms[ROW_WIDTH - 1 :],
        switches,
        select("Set an option for every battle", control("camp-option", campaign.id), settings),
    ]
