"""Giving a battle its rosters at the moment that it starts, so that no doc visit or purchase is missed."""

from bot.campaign import results
from bot.campaign.change import CampaignChange
from bot.campaign.setup.briefing import unfinished
from bot.dice.sources import ScriptedDice
from bot.refusal import Refusal
from bot.service.campaigns.service import load_view, player_of
from bot.service.change import Change
from bot.store import campaigns
from bot.store.database import Transaction


async def bring_rosters(change: Change) -> None:
    game = change.game
    link = await campaigns.link_of(change.db, game.id)
    if link is None:
        raise Refusal("This battle's campaign has been deleted. Close the game with /game abandon.")
    view = await load_view(change.db, link.campaign, game.guild)
    battle = view.campaign.battle(link.battle)
    rosters = results.starting_rosters(view, battle)
    if lines := await change.work(lambda: unfinished(view, battle, change.now, but=change.caller.id)):
        raise Refusal(" ".join(lines))
    for seat, entrant, roster in zip(game.seats, view.campaign.sides(battle), rosters, strict=True):
        seat.player, seat.roster = player_of(view.campaign, entrant), roster.model_dump(mode="json")

    for line in view.campaign.core_game.advantages(view, battle):
        change.note(line)

    async def begin(tx: Transaction) -> None:
        now = await load_view(tx, link.campaign, game.guild)
        starting = CampaignChange(now.campaign, now.stored, ScriptedDice(), change.now, change.caller.id)
        battle = starting.campaign.battle(link.battle)
        if results.starting_rosters(starting, battle) != rosters:
            raise Refusal("A roster changed just as the battle was starting. Press Start again.")
        results.begin(starting, battle)
        await campaigns.write(tx, starting)

    change.writes.append(begin)
