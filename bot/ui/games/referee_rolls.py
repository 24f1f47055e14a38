"""Runs any of the referee's rolls, in a game or out of one, or shows its odds."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from bot.engine import Event, Play
from bot.referee.participants import Participants
from bot.referee.roll import RefereeRoll
from bot.referee.typed import LONGEST, is_numbers
from bot.registry import rules_for
from bot.service import rolls
from bot.service.change import Change
from bot.service.seating.lobby import own_rosters
from bot.store import games
from bot.store.belongings import house_rules
from bot.store.records import Game, GameStatus
from bot.ui.ask import Ask
from bot.ui.completion import Suggest
from bot.ui.message import Message
from bot.ui.posting import reports

C = TypeVar("C", bound=Participants)

ODDS = "Show the odds, and roll nothing"


async def run(ask: Ask, kind: type[C], build: Callable[[C], RefereeRoll], *, odds: bool) -> None:
    """In the caller's own game the dice are its fair ones, and are logged."""
    if not odds and (game_id := await ask.own_game()) is not None:

        async def roll(change: Change) -> None:
            playing = _is_for(kind, change.game) and change.game.status is GameStatus.RUNNING
            participants = kind(change.state) if playing else await _with_rosters(ask, kind)
            await rolls.roll(change, await change.work(lambda: build(participants)))

        await ask.change(roll, game_id)
        return
    participants = await _participants(ask, kind)
    if odds:
        await ask.say(Message.of(await ask.games.slow_work(lambda: build(participants).odds())))
        return
    pages = rolls.pages(await ask.games.work(lambda: _roll_loose(ask, build(participants))))
    for message in reports.loose_roll(pages):
        await ask.say(message)


def _is_for(kind: type[Participants], game: Game) -> bool:
    return game.rules.system == rules_for(kind.scenario).system


def _roll_loose(ask: Ask, sequence: RefereeRoll) -> list[Event]:
    play = Play(ask.bot.loose_dice())
    sequence.roll(play)
    play.assert_all_told()
    return [Event(round=0, rule=None, text=f"{ask.person.name} {sequence.title}"), *play.events]


async def _participants(ask: Ask, kind: type[C]) -> C:
    """The pieces of the channel's game, if one of this core game is under way."""
    if ask.guild is not None:
        game_id = await games.open_in_channel(ask.db, ask.caller.guild, ask.caller.channel)
        view = await ask.view(game_id) if game_id else None
        if view and view.position and _is_for(kind, view.game):
            return kind(view.state)
    return await _with_rosters(ask, kind)


async def _with_rosters(ask: Ask, kind: type[C]) -> C:
    rules = rules_for(kind.scenario)
    saved = await own_rosters(ask.db, ask.caller, rules) if ask.guild else {}
    # They are read in a worker, and only if a name is looked up.
    return kind(
        None,
        lambda: [*map(rules.roster_type.model_validate_json, saved.values()), *rules.starters().values()],
        await house_rules.texts_for(ask.db, ask.guild, rules.system),
    )


def offering(
    kind: type[C], option: str, names: Callable[[C, Ask], Mapping[str, str] | Iterable[str]]
) -> Suggest:
    """Typed numbers come first, so that a tap on the top line never changes them."""

    async def suggest(ask: Ask) -> dict[str, str]:
        participants, typed = await _participants(ask, kind), ask.typed(option).strip()[:LONGEST]
        found = await ask.games.work(lambda: names(participants, ask))
        labels = dict(found) if isinstance(found, Mapping) else {name: name for name in found}
        free = is_numbers(typed, labels) or " and " in typed
        return ({typed: typed} if free else {}) | labels

    return suggest


def who(kind: type[Participants], option: str) -> Suggest:
    return offering(kind, option, lambda participants, _: participants.names())
