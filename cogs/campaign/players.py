"""Playing in a campaign: joining, uploads, challenges and reward cards."""

import discord

from bot.campaign import battles, entrants, rewards, uploads
from bot.campaign.change import CampaignChange
from bot.present.panels import Item, Question
from bot.refusal import Refusal
from bot.service.seating import lobby
from bot.ui import forms
from bot.ui.ask import Ask
from bot.ui.campaigns import requests, rosters
from bot.ui.campaigns.requests import CAMPAIGN, FILE, OWN_GANG, ROSTER, courier_of, entrant_named
from bot.ui.cog import Cog, pressed, slash
from bot.ui.ids import control, digest
from bot.ui.message import MOST_OPTIONS


class CampaignPlayers(Cog):
    @slash("campaign join", roster=ROSTER, file=FILE, name="Another name for it", campaign=CAMPAIGN)
    async def join(
        self,
        ask: Ask,
        roster: str | None = None,
        file: discord.Attachment | None = None,
        name: str | None = None,
        campaign: str | None = None,
    ) -> None:
        """Enter a campaign with a gang or an army, at any round. The campaign keeps its own copy."""
        found = await courier_of(ask.bot).service.find(ask.caller, campaign, joining=True)
        await self._join(ask, found, roster, file, name)

    async def _join(
        self, ask: Ask, campaign: int, roster: str | None, file: discord.Attachment | None, name: str | None
    ) -> None:
        view = await requests.look(ask, campaign)
        brought, warnings = await requests.bring(ask, view.campaign, roster, file, name)

        def join(change: CampaignChange) -> None:
            entrants.join(change, brought, name)
            change.whispers += warnings

        await requests.change(ask, campaign, join)

    @pressed("camp-join", defer=False)
    async def press_join(self, ask: Ask, campaign: int) -> None:
        found = (await requests.look(ask, campaign)).campaign
        if found.entrant_of(ask.person.id) or not found.is_open:
            await ask.acknowledge()
            await self._join(ask, campaign, None, None, None)
            return
        names = await lobby.roster_names(ask.db, ask.caller, found.rules)
        items = [Item(name, name) for name in names[:MOST_OPTIONS]]
        questions = [
            Question(forms.ANSWER, "Your roster", "Add your own with /roster upload.", items),
            Question("name", "Another name for it", required=False),
        ]
        await ask.form(control("camp-joined", campaign), f"Join {found.name}", questions)

    @pressed("camp-joined")
    async def joined(self, ask: Ask, campaign: int) -> None:
        await self._join(ask, campaign, ask.choice, None, next(iter(ask.answers.get("name", ())), None))

    @slash("campaign upload", roster=ROSTER, file=FILE, gang=OWN_GANG, campaign=CAMPAIGN)
    async def upload(
        self,
        ask: Ask,
        roster: str | None = None,
        file: discord.Attachment | None = None,
        gang: str | None = None,
        campaign: str | None = None,
    ) -> None:
        """Send a newer roster. The organiser sees the differences, and approves them."""
        view = await requests.look(ask, campaign)
        entrant = entrant_named(ask, view, gang)
        brought, warnings = await requests.bring(ask, view.campaign, roster, file, entrant.name)
        if brought is None:
            raise Refusal("Name one of your saved rosters, or attach a file.")

        def submit(change: CampaignChange) -> None:
            uploads.submit(change, change.campaign.entrant(entrant.number), brought)
            change.whispers += warnings

        await requests.change(ask, view.campaign.id, submit)

    @slash("campaign leave", gang=OWN_GANG, campaign=CAMPAIGN)
    async def leave(self, ask: Ask, gang: str | None = None, campaign: str | None = None) -> None:
        """Drop out. Your results stand, and /campaign join brings you back."""
        await requests.change(
            ask, campaign, lambda change: entrants.drop_out(change, entrant_named(ask, change, gang))
        )

    @slash(
        "campaign challenge",
        opponent=("The gang or army to challenge", requests.entrants),
        gang=("Organiser: the challenger, for a battle that needs no accepting", requests.entrants),
        campaign=CAMPAIGN,
    )
    async def challenge(
        self, ask: Ask, opponent: str, gang: str | None = None, campaign: str | None = None
    ) -> None:
        """Challenge another player to a battle outside the pairings."""

        def challenge(change: CampaignChange) -> None:
            battles.challenge(change, entrant_named(ask, change, gang), entrant_named(ask, change, opponent))

        await requests.change(ask, campaign, challenge)

    @pressed("camp-answer")
    async def answer(self, ask: Ask, campaign: int, one: int, two: int, accept: int) -> None:
        def answer(change: CampaignChange) -> None:
            sides = (requests.entrant_pressed(ask, change.campaign, side) for side in (one, two))
            battles.answer(change, *sides, accept=bool(accept))

        await requests.change(ask, campaign, answer)
        await ask.strip_controls()

    @pressed("camp-pick")
    async def pick(self, ask: Ask, campaign: int, battle: int, picker: int, card: int) -> None:
        def pick(change: CampaignChange) -> None:
            fought = requests.battle_pressed(ask, change.campaign, battle)
            rewards.pick(change, fought, change.campaign.entrant(picker), card)

        await requests.change(ask, campaign, pick)

    @pressed("camp-spend")
    async def spend(self, ask: Ask, campaign: int, entrant: int, held: int) -> None:
        def spend(change: CampaignChange) -> None:
            holder = requests.entrant_pressed(ask, change.campaign, entrant)
            card = next((card for card in holder.cards if digest(card.name) == ask.choice), None)
            if card is None or len(holder.cards) != held:
                raise Refusal("The cards have changed since then. Look again with /campaign gang.")
            rewards.spend(change, holder, card)

        change = await requests.change(ask, campaign, spend)
        await ask.show(rosters.roster_page(change, change.campaign.entrant(entrant)))
