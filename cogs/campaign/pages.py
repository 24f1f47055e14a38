"""Reading a campaign: standings, rosters, history, dice and the download."""

import gzip

from bot.campaign import seeds
from bot.campaign.change import CampaignView
from bot.campaign.records import LogLine
from bot.campaign.tables import tables
from bot.record import writing
from bot.record.campaign import export_of_campaign
from bot.rosters.writing import Format, write_rows
from bot.store import campaigns
from bot.ui.ask import Ask
from bot.ui.campaigns import requests, rosters, table
from bot.ui.campaigns.requests import CAMPAIGN, OWN_GANG, entrant_named
from bot.ui.cog import Cog, pressed, slash
from bot.ui.ids import number
from bot.ui.message import Message, Upload


def _download(view: CampaignView, log: list[LogLine], user: int, room: int) -> Message:
    """A file of more than `room` bytes is compressed."""
    campaign = view.campaign
    files = {f"{name}.csv": write_rows(rows, Format.CSV) for name, rows in tables(view, log).items()}
    own = campaign.entrant_of(user)
    if own and (body := campaign.core_game.roster_file(view, own)):
        files["gang.csv"] = body
    text = f"{campaign.name}, as it stands."
    if campaign.published_seeds:
        files["dice.json"] = writing.write(export_of_campaign(campaign, log))
        text += " Check its dice with: sumpmaster verify dice.json."
    if campaign.sealed_rolls:
        text += (
            f" Rolls that cannot be checked yet: {campaign.sealed_rolls}. "
            "To publish their seed, press Dice under /campaign standings."
        )
    message = Message.plain(text)
    message.uploads = [
        Upload(name, body) if len(body) <= room else Upload(f"{name}.gz", gzip.compress(body))
        for name, body in files.items()
    ]
    return message


class CampaignPages(Cog):
    @slash("campaign standings", campaign=CAMPAIGN)
    async def standings(self, ask: Ask, campaign: str | None = None) -> None:
        """Show the standings and this round's battles."""
        await ask.say(table.standings_page((await requests.look(ask, campaign)).campaign))

    @pressed("camp-table")
    async def turn_table(self, ask: Ask, campaign: int, page: int) -> None:
        await ask.show(table.standings_page((await requests.look(ask, campaign)).campaign, page))

    @pressed("camp-open")
    async def open_listed(self, ask: Ask) -> None:
        await self.turn_table(ask, number(ask.choice), 0)

    @slash("campaign gang", gang=OWN_GANG, campaign=CAMPAIGN)
    async def gang(self, ask: Ask, gang: str | None = None, campaign: str | None = None) -> None:
        """Show a gang or an army as the campaign has it: injuries, XP, credits, cards and captives."""
        view = await requests.look(ask, campaign)
        await self._show_roster(ask, view.campaign.id, entrant_named(ask, view, gang).number)

    @pressed("camp-look")
    async def look(self, ask: Ask, campaign: int) -> None:
        await self._show_roster(ask, campaign, number(ask.choice))

    @pressed("camp-roster")
    async def turn_roster(self, ask: Ask, campaign: int, entrant: int, page: int) -> None:
        await self._show_roster(ask, campaign, entrant, page)

    async def _show_roster(self, ask: Ask, campaign: int, entrant: int, page: int = 0) -> None:
        view = await requests.look(ask, campaign)
        await ask.show(
            await ask.games.work(lambda: rosters.roster_page(view, view.campaign.entrant(entrant), page))
        )

    @slash("campaign history", gang=("Only this gang's or army's", requests.entrants), campaign=CAMPAIGN)
    async def history(self, ask: Ask, gang: str | None = None, campaign: str | None = None) -> None:
        """Page through the campaign's log, with its dice and corrections."""
        view = await requests.look(ask, campaign)
        entrant = 0 if gang is None else entrant_named(ask, view, gang).number
        await self.turn_log(ask, view.campaign.id, entrant, view.campaign.logged)

    @pressed("camp-log")
    async def turn_log(self, ask: Ask, campaign: int, entrant: int, page: int) -> None:
        found = await campaigns.load(ask.db, campaign, ask.caller.guild)
        whose = found.entrant(entrant) if entrant else None
        async with ask.games.workers.page_turn():
            shown = table.log_page(
                found, whose, await campaigns.history(ask.db, campaign, entrant or None), page
            )
        await ask.show(shown)

    @slash("campaign download", campaign=CAMPAIGN)
    async def download(self, ask: Ask, campaign: str | None = None) -> None:
        """Download the standings, battles, fighters and log as CSV files, and the dice to check."""
        await ask.acknowledge()
        await self.press_download(ask, await requests.which(ask, campaign))

    @pressed("camp-download")
    async def press_download(self, ask: Ask, campaign: int) -> None:
        async with ask.games.workers.slow_turn():
            view = await requests.look(ask, campaign)
            log = await campaigns.history(ask.db, campaign)
            message = await ask.games.slow_work(
                lambda: _download(view, log, ask.person.id, ask.interaction.filesize_limit)
            )
        await ask.whisper(message)

    @pressed("camp-dice")
    async def dice(self, ask: Ask, campaign: int) -> None:
        await ask.show(table.dice_page((await requests.look(ask, campaign)).campaign))

    @pressed("camp-publish")
    async def publish_seed(self, ask: Ask, campaign: int) -> None:
        change = await requests.change(ask, campaign, seeds.ask_to_publish)
        await ask.show(table.dice_page(change.campaign))
