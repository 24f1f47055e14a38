"""Keeping each battle's game in step with its campaign."""

from bot.campaign.records import BattleStage, Campaign, CampaignBattle
from bot.campaign.setup import scenarios, schedule, wording
from bot.campaign.setup.briefing import briefing, unfinished
from bot.engine import Weight
from bot.refusal import Refusal
from bot.service.campaigns.service import CampaignService, load_view, organiser_of, player_of
from bot.service.change import Caller, Change
from bot.service.seating import lobby
from bot.store import campaigns
from bot.store.database import Transaction
from bot.store.records import SIDE_LETTERS, Game, GameStatus, Seat


class NotNeeded(Refusal):
    def __init__(self) -> None:
        super().__init__("That battle has a game already, or has been called off.")


async def open_game(
    service: CampaignService, caller: Caller, campaign: Campaign, battle: CampaignBattle, *, may_pin: bool
) -> int:
    """In the caller's channel. The game and the battle's claim to it are saved together."""
    one, two = (Seat(player=player_of(campaign, e), roster_name=e.name) for e in campaign.sides(battle))
    game = Game(
        guild=campaign.guild,
        channel=caller.channel,
        scenario=campaign.choice(battle.scenario).id,
        scenario_file=campaign.choice(battle.scenario).file,
        mode=campaign.mode,
        referee=organiser_of(campaign),
        seats=(one, two),
        options=scenarios.options_of(campaign, battle),
        clock_hours=campaign.setup.schedule.clock_hours,
        battle=battle.number,
        may_pin=may_pin,
    )

    async def claim(tx: Transaction) -> None:
        claiming = service.draft(await load_view(tx, campaign.id, None), caller)
        claimed = claiming.campaign.battle(battle.number)
        if claimed.stage is not BattleStage.ARRANGED or battle.number in await campaigns.links(
            tx, campaign.id
        ):
            raise NotNeeded
        claimed.channel = caller.channel
        await campaigns.link(tx, campaign.id, battle.number, game.id)
        await campaigns.write(tx, claiming)

    async def set_up(change: Change) -> None:
        kind = "a challenge" if battle.challenge else f"round {battle.round}"
        change.note(f"{campaign.name}, {kind}. {campaign.title(battle)}.", weight=Weight.HEADLINE)
        view = await load_view(change.db, campaign.id, None)
        for line in await change.work(lambda: briefing(view, battle) + unfinished(view, battle, change.now)):
            change.note(line)
        if battle.challenge and campaign.setup.schedule.pairs_itself and not campaign.is_last_round:
            change.note(wording.CHALLENGES)
        if campaign.deadline and campaign.awaits_deadline:
            change.note(f"Finish by {schedule.when(campaign.deadline)}. {wording.overrun(campaign)}")
        if game.clock_hours:
            change.note(f"The turn clock is {game.clock_hours} h.")
        await lobby.open_game(change)
        post = change.posts[-1]
        post.pings, post.call = (
            tuple(game.players),
            "Your campaign battle is ready. Either of you can start it.",
        )
        change.writes.append(claim)

    return (await service.games.create(caller, game, set_up)).game.id


async def close_game(change: Change) -> None:
    """For a game whose battle has been cancelled, or decided elsewhere."""
    if not change.game.is_open:
        change.quiet = True
        return
    change.note("The campaign no longer needs this game, so it is closed.", weight=Weight.HEADLINE)
    change.close(GameStatus.ABANDONED)
    change.report(change.game.players, "Your battle has been closed.")


def reseat(change: Change, campaign: Campaign, battle: CampaignBattle, entrant: int | None) -> None:
    """A roster has a new player or, with none named, the campaign a new organiser."""
    game = change.game
    game.request = None
    if entrant is None:
        game.referee = organiser_of(campaign)
        change.note("now organises the campaign, and referees this battle.", game.referee, Weight.HEADLINE)
        change.report()
        return
    side = battle.entrants.index(entrant)
    player = player_of(campaign, campaign.entrant(entrant))
    game.seats[side].hand_to(player)
    change.note(f"takes over side {SIDE_LETTERS[side]}, at the organiser's word.", player, Weight.HEADLINE)
    change.report([player.id], "This battle is yours now.")
