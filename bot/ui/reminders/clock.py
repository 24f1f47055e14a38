"""What the referee is told when a turn clock runs out."""

import discord

from bot.engine import Mode, other
from bot.present.panels import Tone
from bot.service.games import Games
from bot.service.reminders.clock import deadline
from bot.store import reminders
from bot.store.records import SIDE_LETTERS, Game, Post
from bot.ui.ids import control
from bot.ui.message import Message, button
from bot.ui.posting import board
from bot.ui.text import escape, mentions

_AMBER = discord.Colour(0xE0A030)


async def notice(games: Games, game: Game, post: Post) -> Message | None:
    """None if the game has moved on while the notice was waiting to be sent."""
    if game.waiting is None or post.overdue is None or deadline(game) != post.overdue:
        return None
    seat = game.seats[game.waiting]
    absent = f"{escape(seat.name)} (side {SIDE_LETTERS[game.waiting]})"
    lines = [
        f"The agreed {game.clock_hours} h ran out <t:{post.overdue}:R> for {absent}.",
        "The referee may step in, or simply let the game wait.",
    ]
    if seat.player:
        away = (await reminders.preferences(games.db, game.guild, seat.player.id)).holiday_until
        if away > games.clock():
            lines.append(f"They are on holiday until <t:{away}:D>.")
    fields = (game.id, game.version, post.overdue)
    row = [
        button("Pass their turn", control("clock-pass", *fields), Tone.MAIN),
        button("Replace them", control("clock-replace", *fields)),
        button("Forfeit", control("clock-forfeit", *fields, 0), Tone.DANGER),
    ]
    bot_may_play = game.mode is Mode.BOARD and not game.seats[other(game.waiting)].bot
    if bot_may_play:
        row.insert(2, button("Seat the bot", control("clock-bot", *fields)))
    if game.waiting in game.sides_of(game.referee.id):
        seating = "seat the bot, or " if bot_may_play else ""
        lines.append(
            f"As the absent player is the referee, their opponent may {seating}"
            "ask a moderator to name another with /referee appoint."
        )
    elif bot_may_play and game.battle is not None:
        lines.append("Their opponent may seat the bot in their place, until they are back.")
    embed = discord.Embed(title="The turn clock has run out", description="\n".join(lines), colour=_AMBER)
    embed.set_footer(text=board.marker(game, post))
    return Message(mentions(post.pings), [embed], [row], pings=post.pings)
