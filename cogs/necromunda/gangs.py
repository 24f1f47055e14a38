"""A gang between a campaign's battles: advancements, purchases, injuries, captives and the doc."""

from typing import cast, get_args

from bot.campaign.change import CampaignChange
from bot.campaign.records import Entrant
from bot.refusal import Refusal
from bot.systems.necromunda.campaign import captives, doc, pages, progress
from bot.systems.necromunda.campaign.gangs import FighterRecord, gang_of
from bot.systems.necromunda.campaign.steps.ransoms import Release
from bot.systems.necromunda.campaign.steps.sequence import Treat, Treatment
from bot.systems.necromunda.campaign.steps.taking import take
from bot.systems.necromunda.cards import armoury
from bot.systems.necromunda.model import injuries
from bot.systems.necromunda.model.roster import STAT_NAMES
from bot.ui.ask import Ask
from bot.ui.campaigns import controls, requests
from bot.ui.campaigns.requests import (
    CAMPAIGN,
    FIGHTER,
    GANG,
    OWN_GANG,
    Suggestions,
    courier_of,
    entrant_named,
)
from bot.ui.cog import Cog, pressed, slash
from bot.ui.ids import UnknownControl, number
from bot.ui.message import Message


async def _characteristics(ask: Ask) -> Suggestions:
    return {short: f"{name.replace('_', ' ').title()} ({short})" for short, name in STAT_NAMES.items()}


async def _weapons(ask: Ask) -> Suggestions:
    return dict.fromkeys(weapon.name for weapon in armoury.weapons().values()).keys()


async def _injuries(ask: Ask) -> Suggestions:
    named = {row.name: f"{row.name}: {row.effect}" for row in injuries.table().injuries if not row.more}
    return {progress.ROLL_IT: "Roll it with the campaign's dice"} | named


class CampaignGangs(Cog):
    @slash(
        "campaign advance",
        gang=GANG,
        fighter=FIGHTER,
        gain=("A characteristic, which improves by 1, or the name of a skill", _characteristics),
        xp="The XP that it costs",
        value="The credits that it adds to the fighter's value",
        campaign=CAMPAIGN,
    )
    async def advance(
        self,
        ask: Ask,
        gang: str,
        fighter: str,
        gain: str,
        xp: int,
        value: int = 0,
        campaign: str | None = None,
    ) -> None:
        """Organiser: record a fighter's advancement."""

        def advance(change: CampaignChange) -> None:
            entrant = entrant_named(ask, change, gang)
            progress.advance(change, entrant, gang_of(change, entrant).find(fighter), gain, xp, value)

        await requests.change(ask, campaign, advance)

    @slash(
        "campaign purchase",
        gang=GANG,
        item=("A weapon, armour or anything else", _weapons),
        price="The credits paid",
        fighter=("Who gets it; the stash if left out", FIGHTER[1]),
        campaign=CAMPAIGN,
    )
    async def purchase(
        self,
        ask: Ask,
        gang: str,
        item: str,
        price: int,
        fighter: str | None = None,
        campaign: str | None = None,
    ) -> None:
        """Organiser: record a purchase, paid from the gang's credits."""

        def purchase(change: CampaignChange) -> None:
            entrant = entrant_named(ask, change, gang)
            progress.purchase(change, entrant, requests.fighter_named(change, entrant, fighter), item, price)

        await requests.change(ask, campaign, purchase)

    @slash(
        "campaign injure",
        gang=GANG,
        fighter=FIGHTER,
        injury=("The lasting injury that was rolled, or “roll” to have me roll it", _injuries),
        enemy=("The other gang, for a capture or an enmity", requests.entrants),
        campaign=CAMPAIGN,
    )
    async def injure(
        self,
        ask: Ask,
        gang: str,
        fighter: str,
        injury: str,
        enemy: str | None = None,
        campaign: str | None = None,
    ) -> None:
        """Organiser: apply a lasting injury from a game played elsewhere."""

        def injure(change: CampaignChange) -> None:
            entrant = entrant_named(ask, change, gang)
            other = None if enemy is None else entrant_named(ask, change, enemy)
            progress.injure(change, entrant, gang_of(change, entrant).find(fighter), injury, other)

        await requests.change(ask, campaign, injure)

    @pressed("camp-release")
    async def release(self, ask: Ask, campaign: int) -> None:
        entrant, _, fighter = ask.choice.partition("-")

        def release(change: CampaignChange) -> None:
            owner = requests.entrant_pressed(ask, change.campaign, number(entrant))
            captive = gang_of(change, owner).fighter(number(fighter))
            if captive.captor:
                step = Release(owner=owner.number, fighter=captive.number)
                take(change, change.campaign.entrant(captive.captor), step)
            else:
                captives.release(change, owner, captive)

        await requests.change(ask, campaign, release)

    @slash("campaign doc", gang=OWN_GANG, fighter=FIGHTER, campaign=CAMPAIGN)
    async def doc(
        self, ask: Ask, gang: str | None = None, fighter: str | None = None, campaign: str | None = None
    ) -> None:
        """Take a critically injured fighter to the doc, with credits or a banked free visit."""
        view = await requests.look(ask, campaign)
        entrant = entrant_named(ask, view, gang)
        if patient := requests.fighter_named(view, entrant, fighter):
            doc.require_patient(patient)
        await ask.show(controls.page(pages.doc_page(view, entrant, patient)))

    @pressed("camp-doc")
    async def press_doc(self, ask: Ask, campaign: int, entrant: int) -> None:
        view = await requests.look(ask, campaign)
        owner = requests.entrant_pressed(ask, view.campaign, entrant)
        patient = gang_of(view, owner).fighter(number(ask.choice)) if ask.values else None
        await ask.show(controls.page(pages.doc_page(view, owner, patient)))

    @pressed("camp-treat")
    async def treat(
        self, ask: Ask, campaign: int, entrant: int, fighter: int, emergency: int, how: str
    ) -> None:
        def case(change: CampaignChange) -> tuple[Entrant, FighterRecord]:
            owner = requests.entrant_pressed(ask, change.campaign, entrant)
            patient = gang_of(change, owner).fighter(fighter)
            if patient.emergencies != emergency:
                raise Refusal("That page is about an earlier injury. Use /campaign doc for a fresh one.")
            return owner, patient

        if how == "ask-first":
            view = await requests.look(ask, campaign)
            owner, patient = case(courier_of(ask.bot).service.draft(view, ask.caller))
            die = controls.control_id(pages.treatment(view.campaign, owner, patient, "die"))
            question = f"Let {patient.name} die? Only the organiser can undo it."
            await ask.show(Message.confirming(question, "Let them die", die))
            return
        if how not in get_args(Treatment):
            raise UnknownControl
        step = Treat(fighter=fighter, how=cast(Treatment, how))
        change = await requests.change(ask, campaign, lambda change: take(change, case(change)[0], step))
        await ask.show(controls.page(pages.doc_page(change, *case(change))))
