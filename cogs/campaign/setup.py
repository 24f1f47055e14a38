"""The Set-up page's controls, and the challenger's choice of battle."""

from bot.campaign import battles, corrections
from bot.campaign.change import CampaignChange
from bot.campaign.records import Campaign
from bot.campaign.setup import editing, scenarios, schedule
from bot.campaign.setup.forms import Offered, SetupForm, forms_of
from bot.engine import Option
from bot.present.panels import Item, Question
from bot.service.belongings import scenarios as server_scenarios
from bot.service.campaigns.service import Action
from bot.ui import forms
from bot.ui.ask import Ask
from bot.ui.campaigns import requests, setup
from bot.ui.cog import Cog, pressed
from bot.ui.ids import UnknownControl, control
from bot.ui.message import MOST_OPTIONS


async def _draft(ask: Ask, campaign: int) -> CampaignChange:
    return requests.courier_of(ask.bot).service.draft(await requests.look(ask, campaign), ask.caller)


async def _to_edit(ask: Ask, campaign: int) -> Campaign:
    draft = await _draft(ask, campaign)
    draft.require_organiser()
    draft.require_open()
    return draft.campaign


async def _offered(ask: Ask, campaign: Campaign) -> Offered:
    """The scenarios of its core game, and its own copies of any that the server has deleted."""
    listed = campaign.own_scenarios | await server_scenarios.offered(ask.db, campaign.guild)
    system, in_order = campaign.rules.system, sorted(listed, key=lambda key: listed[key].file is not None)
    return await ask.games.work(lambda: {k: listed[k] for k in in_order if listed[k].rules.system == system})


def _form(campaign: Campaign, key: str) -> SetupForm:
    if key not in forms_of(campaign):
        raise UnknownControl
    return forms_of(campaign)[key]


def _option(campaign: Campaign, key: str) -> Option:
    for option in campaign.rules.options(campaign.mode):
        if option.key == key:
            return option
    raise UnknownControl


async def _change(ask: Ask, campaign: int, action: Action) -> None:
    change = await requests.change(ask, campaign, action)
    await ask.show(setup.page(change.campaign, ask.person.id))


def _choices(campaign: Campaign) -> list[Question]:
    titles = [Item(key, title) for key, title in scenarios.titles(campaign).items()]
    questions = [Question("scenario", "Scenario", "", titles[:MOST_OPTIONS])] if len(titles) > 1 else []
    hint = f"In {campaign.rules.title}." if questions else ""
    return questions + [
        Question(option.key, option.label, hint, [Item(v, option.show(v)) for v in values], default=values[0])
        for option, values in scenarios.varied(campaign)
    ]


class CampaignSetup(Cog):
    @pressed("camp-setup")
    async def show(self, ask: Ask, campaign: int) -> None:
        await ask.show(setup.page((await requests.look(ask, campaign)).campaign, ask.person.id))

    @pressed("camp-auto")
    async def run_by_itself(self, ask: Ask, campaign: int) -> None:
        offered = await _offered(ask, await _to_edit(ask, campaign))
        await _change(ask, campaign, lambda change: editing.run_by_itself(change, offered))

    @pressed("camp-switch")
    async def switch(self, ask: Ask, campaign: int, key: str, on: int) -> None:
        await _change(ask, campaign, lambda change: editing.flip(change, key, bool(on)))

    @pressed("camp-extend")
    async def extend(self, ask: Ask, campaign: int, shown: int) -> None:
        await _change(ask, campaign, lambda change: schedule.extend(change, shown))

    @pressed("camp-ask", defer=False)
    async def open_form(self, ask: Ask, campaign: int, key: str) -> None:
        found = await _to_edit(ask, campaign)
        form = _form(found, key)
        questions = form.questions(found, await _offered(ask, found))
        await ask.form(control("camp-set", campaign, key), form.title, questions)

    @pressed("camp-set")
    async def read_form(self, ask: Ask, campaign: int, key: str) -> None:
        found = await _to_edit(ask, campaign)
        form, offered = _form(found, key), await _offered(ask, found)
        answers = ask.answers_to(form.questions(found, offered))
        await _change(ask, campaign, lambda c: editing.edit(c, lambda _: form.read(c, offered, answers)))

    @pressed("camp-option", defer=False)
    async def ask_option(self, ask: Ask, campaign: int) -> None:
        found = await _to_edit(ask, campaign)
        option = _option(found, ask.choice)
        question = forms.question_for(option, found.options.get(option.key, option.default))
        await ask.form(control("camp-optioned", campaign, option.key), "For every battle", [question])

    @pressed("camp-optioned")
    async def set_option(self, ask: Ask, campaign: int, key: str) -> None:
        def correct(change: CampaignChange) -> None:
            corrections.correct(change, f"battles: {_option(change.campaign, key).label}", ask.choice)

        await _change(ask, campaign, correct)

    @pressed("camp-choose", defer=False)
    async def ask_choice(self, ask: Ask, campaign: int, battle: int) -> None:
        draft = await _draft(ask, campaign)
        scenarios.require_chooser(draft, requests.battle_pressed(ask, draft.campaign, battle))
        if questions := _choices(draft.campaign):
            await ask.form(control("camp-chosen", campaign, battle), f"Battle {battle}", questions)
        else:  # the organiser has left only one
            await ask.acknowledge()
            await self.choose(ask, campaign, battle)

    @pressed("camp-chosen")
    async def choose(self, ask: Ask, campaign: int, battle: int) -> None:
        chosen = {key: given[0] for key, given in ask.answers.items() if given}

        def choose(change: CampaignChange) -> None:
            meant = requests.battle_pressed(ask, change.campaign, battle)
            scenarios.choose(change, meant, chosen.get("scenario"), chosen)
            battles.announce_choice(change, meant)

        await requests.change(ask, campaign, choose)
        await ask.strip_controls()
