"""Whom a game is waiting for, and when they should next hear of it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.service.change import Change
from bot.service.games import Games
from bot.service.reminders import clock
from bot.service.reminders.quiet import first_free
from bot.store import reminders
from bot.store.database import Transaction
from bot.store.games import Unreadable
from bot.store.records import Game, GameStatus
from bot.store.reminders import HOUR, Preferences, Wait, Wake

MOST_REMINDERS = 10  # for one wait
LONGEST_GAP_HOURS = 7 * 24
SPACING = HOUR  # between any two reminders to one person
FIRST_RETRY = 15 * 60
LONGEST_RETRY = 6 * HOUR


@dataclass(frozen=True)
class Reminder:
    """A reminder that is recorded as sent, and is about to be sent."""

    user: int
    chosen: Preferences
    game: Game
    others: list[Game]  # also waiting, and also due
    before: Wait
    after: Wait


def awaited(game: Game) -> int | None:
    """Whom to remind: never the bot, its absent player, or someone who holds both seats."""
    if game.status is not GameStatus.RUNNING or game.channel is None:
        return None
    user = next(iter(game.waiting_for() or (game.request.asked if game.request else ())), None)
    if user is None:
        return None
    sides = game.sides_of(user)
    return None if len(sides) > 1 or any(game.seats[side].bot for side in sides) else user


async def schedule(change: Change, tx: Transaction, wake: Wake) -> None:
    """In every change's transaction: store when the game's reminder and turn clock are next due."""
    game = change.game
    if GameStatus.RUNNING not in (game.status, change.status_before):
        return
    if (user := awaited(game)) is None:
        await reminders.end_wait(tx, game.id)
    else:
        anew = change.orders is not None or (game.waiting_since == change.now and not change.quiet)
        reminders.queue_wait(tx, game.id, game.guild, user, math.ceil(change.now), wake, anew=anew)
    await clock.schedule(change, tx, wake)


def planned(wait: Wait, chosen: Preferences) -> int | None:
    """Each gap is twice the last, up to a week. Quiet hours and holidays are not yet allowed for."""
    if chosen.off or wait.sent >= MOST_REMINDERS:
        return None
    return wait.since + min(chosen.hours << wait.sent, max(chosen.hours, LONGEST_GAP_HOURS)) * HOUR


def allowed(chosen: Preferences, moment: int) -> int | None:
    """The first time from `moment` on at which this person may be reminded."""
    return None if chosen.off else first_free(chosen, max(moment, chosen.holiday_until))


async def choose(games: Games, guild: int, user: int, edit: Callable[[Preferences], None]) -> None:
    async with games.db.transaction() as tx:
        await _choose(tx, guild, user, edit, int(games.clock()))


async def set_holiday(games: Games, guild: int, user: int, until: int) -> None:
    """Unlike the other choices, a holiday holds on every server."""

    def pause(chosen: Preferences) -> None:
        chosen.holiday_until = until

    async with games.db.transaction() as tx:
        for server in {guild} | await reminders.servers_of(tx, user):
            await _choose(tx, server, user, pause, int(games.clock()))


async def _choose(
    tx: Transaction, guild: int, user: int, edit: Callable[[Preferences], None], now: int
) -> None:
    chosen = await reminders.preferences(tx, guild, user)
    edit(chosen)
    await reminders.set_preferences(tx, guild, user, chosen)
    for wait in await reminders.waits(tx, guild, user):
        due = planned(wait, chosen)
        if due is not None:
            # Someone who is here, giving commands, needs no reminder this very moment.
            due = allowed(chosen, due if due > now else now + SPACING)
        await reminders.replace_wait(tx, wait, replace(wait, due=due))


async def due_games(games: Games, guild: int, user: int) -> list[int]:
    """The games that this person may be reminded of now."""
    async with games.db.transaction() as tx:
        _, waits = await _due_waits(tx, guild, user, int(games.clock()))
    return [wait.game for wait in waits]


async def _due_waits(tx: Transaction, guild: int, user: int, now: int) -> tuple[Preferences, list[Wait]]:
    """What is due at a time that the person has asked to be left alone is put off."""
    chosen = await reminders.preferences(tx, guild, user)
    due = [
        wait for wait in await reminders.waits(tx, guild, user) if wait.due is not None and wait.due <= now
    ]
    if (later := allowed(chosen, now)) == now:
        return chosen, due
    for wait in due:
        await reminders.replace_wait(tx, wait, replace(wait, due=later))
    return chosen, []


async def claim(games: Games, guild: int, user: int, game_id: int) -> Reminder | None:
    """Count this game's reminder as sent, if it is still due. A crash may lose it, but never repeat it."""
    now = int(games.clock())
    async with games.db.transaction() as tx:
        chosen, due = await _due_waits(tx, guild, user, now)
        waiting = {wait.game: game for wait in due if (game := await _waiting(games, tx, wait, user))}
        if game_id not in waiting:
            return None
        before = next(wait for wait in due if wait.game == game_id)
        after = _reminded(before, chosen, now)
        await reminders.replace_wait(tx, before, after)
    game = waiting.pop(game_id)
    return Reminder(user, chosen, game, list(waiting.values()), before, after)


async def _waiting(games: Games, tx: Transaction, wait: Wait, user: int) -> Game | None:
    try:
        game, _ = await games.load(wait.game, None)
        if awaited(game) == user:
            return game
    except Unreadable:
        pass
    await reminders.end_wait(tx, wait.game)
    return None


def _reminded(wait: Wait, chosen: Preferences, now: int) -> Wait:
    """The next gap runs from now, so reminders missed during downtime are not made up."""
    wait = replace(wait, since=now, sent=wait.sent + 1)
    return replace(wait, due=planned(wait, chosen))


async def record_sent(games: Games, reminder: Reminder) -> None:
    """Count the reminder for every game that it named, and put off the person's other reminders."""
    now, named = reminder.after.since, {game.id for game in reminder.others}
    async with games.db.transaction() as tx:
        for wait in await reminders.waits(tx, reminder.game.guild, reminder.user):
            if wait.game in named and wait.due is not None and wait.due <= now:
                await reminders.replace_wait(tx, wait, _reminded(wait, reminder.chosen, now))
            else:
                await reminders.put_off(tx, wait.game, now + SPACING)


def _retry_at(wait: Wait, chosen: Preferences, now: int) -> int:
    """The gap is as long as the reminder is already late, so each is twice the last."""
    meant = allowed(chosen, planned(wait, chosen) or now) or now
    return now + min(max(now - meant, FIRST_RETRY), LONGEST_RETRY)


async def postpone(games: Games, guild: int, user: int, game_id: int) -> None:
    """For a reminder that is due, but cannot be tried yet."""
    async with games.db.transaction() as tx:
        chosen = await reminders.preferences(tx, guild, user)
        for wait in await reminders.waits(tx, guild, user):
            if wait.game == game_id:
                await reminders.put_off(tx, game_id, _retry_at(wait, chosen, int(games.clock())))


async def record_unsent(games: Games, reminder: Reminder) -> None:
    """For one that was counted as sent, but did not get through."""
    due = _retry_at(reminder.before, reminder.chosen, int(games.clock()))
    async with games.db.transaction() as tx:
        await reminders.replace_wait(tx, reminder.after, replace(reminder.before, due=due))
