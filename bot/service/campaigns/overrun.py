"""Ending a battle's game at the round's deadline, by the campaign's rule."""

import random
from functools import partial

from bot import opponent
from bot.campaign.records import Campaign
from bot.campaign.setup import running, wording
from bot.campaign.setup.model import HOUR, Overrun
from bot.engine import SIDES, Side, Weight, other
from bot.opponent import Level
from bot.service.change import Change
from bot.service.flow import Flow
from bot.service.seating import lobby
from bot.store.records import GameStatus

# Some scenarios have no last round. A game that the bot has not finished by then is adjudicated.
_ROUNDS_PLAYED_ON = 10
_MOST_DECISIONS = 3_000


async def end_game(change: Change, campaign: Campaign, *, may_play: bool = True) -> None:
    game = change.game
    if not game.is_open:
        change.quiet = True
        return
    change.note("The round's deadline has passed.", weight=Weight.HEADLINE)
    # A player who is waiting for consent to an order is not the one who holds the game up.
    waited = 0 if game.request and game.request.kind == "order" else (change.now - game.waiting_since) / HOUR
    game.request, game.declarations = None, []
    if game.status is GameStatus.LOBBY:
        await lobby.begin(change)
        change.posts = [post.model_copy(update={"pings": (), "call": ""}) for post in change.posts]
    flow = Flow(change)
    if may_play and running.bot_plays(campaign):
        change.note("The bot plays on for both sides.", weight=Weight.HEADLINE)
        await _play_on(change, flow)
    forfeits = campaign.setup.schedule.overrun is Overrun.FORFEIT
    stalled = forfeits and waited >= wording.stalling_hours(campaign)
    await flow.run(partial(_decide, change, flow, game.waiting if stalled else None))


async def _play_on(change: Change, flow: Flow) -> None:
    """A decision at a time, so that people who are playing the bot have their turns."""
    rng, last = change.chance or random.Random(), change.state.round + _ROUNDS_PLAYED_ON

    def decide() -> None:
        flow.give(opponent.choose(change.game.scenario, Level.NORMAL, change.state, flow.orders, rng))

    await change.work(lambda: flow.settle(change.play()))
    for _ in range(_MOST_DECISIONS):
        if change.state.result or change.state.round > last:
            break
        await change.workers.think(decide)


def _decide(change: Change, flow: Flow, stalled: Side | None) -> None:
    rules, state, play = change.rules, change.state, change.play()
    play.watch(state)
    if stalled is not None:
        cause = f"Forfeited at the deadline by {rules.tally(state, stalled).name}, who kept it waiting"
        rules.award(state, other(stalled), cause, play)
    elif not state.result:
        winner, why = running.adjudicate(*(rules.tally(state, side) for side in SIDES))
        rules.award(state, winner, f"Adjudicated at the deadline, as {why}", play)
    flow.settle(play)
