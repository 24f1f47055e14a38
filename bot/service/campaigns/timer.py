"""Doing what a campaign's schedule has due. Each step is committed alone, so a restart repeats none."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.campaign import battles
from bot.campaign.change import CampaignChange, CampaignView
from bot.campaign.records import BattleStage, Campaign, CampaignBattle
from bot.campaign.setup import running
from bot.refusal import Refusal
from bot.service.campaigns import overrun
from bot.service.campaigns.service import CampaignService, load_view
from bot.service.change import the_bot
from bot.service.reminders import waits
from bot.store import campaigns, reminders
from bot.store.campaigns import Link
from bot.store.database import StorageFault

log = logging.getLogger(__name__)


async def run_due(
    service: CampaignService, campaign_id: int, post: Callable[[int | None], Awaitable[None]]
) -> None:
    """`post` brings Discord up to date after each step. It is given the game that was ended, if any."""
    while True:
        view, now = await load_view(service.db, campaign_id, None), service.games.clock()
        campaign = view.campaign
        if campaign.due is None or campaign.due > now:
            return
        if running.is_overdue(campaign, now):
            battle = campaign.open_battles[0]
            link = (await campaigns.links(service.db, campaign.id)).get(battle.number)
            await _settle(service, campaign, battle, link)
            await post(link.game if link else None)
        else:
            await _keep_time(service, view, int(now))
            await post(None)


async def _keep_time(service: CampaignService, view: CampaignView, now: int) -> None:
    campaign, pairing, caller = view.campaign, None, the_bot(view.campaign.guild)
    if running.is_time_to_pair(campaign, now):
        # Before the database is locked.
        pairing = await service.games.slow_work(lambda: battles.next_pairing(campaign, view))
    playing = {entrant.user for battle in campaign.open_battles for entrant in campaign.sides(battle)}
    undisturbed = [
        user
        for user in playing
        if waits.allowed(await reminders.preferences(service.db, campaign.guild, user), now) != now
    ]

    def keep_time(change: CampaignChange) -> None:
        if change.campaign.revision == campaign.revision:  # or else `run_due` looks again
            running.keep_time(change, pairing, undisturbed)

    try:
        await service.change(caller, campaign.id, keep_time)
    except StorageFault:
        raise
    except Refusal as refusal:
        await service.change(caller, campaign.id, partial(running.stop, reason=str(refusal)))


async def _settle(
    service: CampaignService, campaign: Campaign, battle: CampaignBattle, link: Link | None
) -> None:
    """Whatever is wrong with its game, the battle is over after this."""
    caller = the_bot(campaign.guild)
    if battle.stage is BattleStage.ARRANGED:
        settle = partial(running.settle_unstarted, number=battle.number, has_game=link is not None)
        try:
            campaign = (await service.change(caller, campaign.id, settle)).campaign
        except StorageFault:
            raise
        except Refusal as refusal:  # it would be refused again, and the round would never end
            log.warning("Could not settle battle %d of campaign %d: %s", battle.number, campaign.id, refusal)
            link = None
    if not campaign.battle(battle.number).is_open or not running.is_overdue(campaign, service.games.clock()):
        return
    if link:
        for may_play in (True, False) if running.bot_plays(campaign) else (False,):
            if await _end_game(service, campaign, link.game, may_play=may_play):
                break
    if (await campaigns.load(service.db, campaign.id, None)).battle(battle.number).is_open:
        await service.change(caller, campaign.id, partial(running.give_up_on, number=battle.number))


async def _end_game(service: CampaignService, campaign: Campaign, game_id: int, *, may_play: bool) -> bool:
    try:
        async with service.games.changing(the_bot(campaign.guild), game_id) as change:
            service.overdue.add(change)
            await overrun.end_game(change, campaign, may_play=may_play)
    except StorageFault:
        raise
    except Refusal as refusal:
        log.warning("Could not end game %d at its deadline: %s", game_id, refusal)
    except Exception:
        log.exception("Could not end game %d at its deadline", game_id)
    else:
        return True
    return False
