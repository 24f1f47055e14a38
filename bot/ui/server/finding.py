"""The pages of `/watch` and `/record`."""

from collections import Counter
from collections.abc import Sequence

import discord

from bot.present.panels import Section, Summary
from bot.service.finding.player_records import Outcome, PlayerRecord
from bot.store.records import Game, GameStatus
from bot.ui.games import game_list
from bot.ui.ids import control
from bot.ui.message import DESCRIPTION, SUMP_GREEN, Message, Row, option, select
from bot.ui.text import clip, escape, fit
from bot.wording import counted


def _title(game: Game) -> str:
    return f"{game.rules.title}: {' against '.join(seat.name for seat in game.seats if seat.taken)}"


def _group_and_standing(game: Game) -> tuple[str, str]:
    mode = f"{game.mode.capitalize()} mode"
    if game.is_open_challenge:
        return "Challenges", f"{mode}, and **open to anyone**."
    if game.status is GameStatus.LOBBY:
        return "Challenges", f"{mode}, about to start." if game.players else f"{mode}, both sides free."
    when = f"{game.rules.round_word} {game.round}" if game.round else "setting up"
    campaign = "" if game.battle is None else ", in a campaign"
    return "Under way", f"{mode}{campaign}, {when}.{' A side is free.' if game.vacant else ''}"


def watch_page(shown: Sequence[Game], turning: Row) -> Message:
    lines, last = [], None
    for game in shown:
        group, standing = _group_and_standing(game)
        if group != last:
            lines.append(f"### {group}")
        last = group
        where = f"<#{game.channel}> {game_list.link(game)}"
        lines.append(f"**{clip(escape(_title(game)), 200)}**\n{standing} {where}")
    embed = discord.Embed(
        title="Games on this server", description=fit(lines, DESCRIPTION), colour=SUMP_GREEN
    )
    looks = [option(str(game.id), _title(game), f"Game {game.id}") for game in shown]
    return Message(embeds=[embed], rows=[select("Look at a game", control("watch-game"), looks), turning])


def _line(title: str, counts: Counter[Outcome]) -> str:
    return f"{title}: {counts['won']} won, {counts['drawn']} drawn, {counts['lost']} lost"


def record_page(name: str, record: PlayerRecord) -> Message:
    sections = []
    for kind, scenarios in record.outcomes.items():
        most_played = sorted(scenarios.items(), key=lambda each: (-each[1].total(), each[0]))
        total = [_line("In all", sum(scenarios.values(), Counter()))] if len(scenarios) > 1 else []
        sections.append(Section(kind.value, total + [_line(*each) for each in most_played]))
    lines = []
    if not any(record.outcomes.values()):
        lines.append("No result yet. Find a game with /challenge or /watch.")
    if record.both_sides:
        lines.append(f"Left out: {counted(record.both_sides, 'game')} in which they played both sides.")
    if record.damaged:
        lines.append(f"Left out: {counted(record.damaged, 'damaged game')}. Tell the bot's host.")
    return Message.of(Summary(f"{name}'s record on this server", lines, sections))
