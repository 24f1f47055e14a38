"""A game that has not started: who sits where, its options, and what to press next."""

import json

from bot.engine import SIDES, Mode, Roster
from bot.engine.game import with_starters
from bot.engine.rules import much_the_greater
from bot.present.panels import Section, Summary, Tone
from bot.service.games import GameView
from bot.store.records import SIDE_LETTERS, Game, Seat
from bot.ui.ids import control
from bot.ui.message import Row, button, option, select

MODES = {
    Mode.BOARD: "Board mode: the bot is the table.",
    Mode.TABLE: "Table mode: you move real miniatures.",
}


def summary(view: GameView) -> Summary:
    """Short enough for a phone's screen: the menu below it has every option, with its value."""
    game, rules = view.game, view.rules
    rosters = _rosters(game)
    seats = list(map(_seat_line, SIDE_LETTERS, game.seats, rosters))
    changed = [
        f"{setting.label}: {shown}"
        for setting in rules.options(game.mode)
        if (shown := game.shown(setting)) != setting.show(setting.default)
    ]
    aims = [text for heading, text in rules.explained() if heading == "Victory"]
    referee = [] if game.referee.id in game.players else [f"Referee: {game.referee.name}"]
    next_step = [_warning(rosters) or _next_step(game)] if game.is_open else []
    sections = [Section("Changed options", changed), Section("Players", [*seats, *referee, *next_step])]
    return Summary(rules.title, [rules.credit, MODES[game.mode], *aims], sections)


def _rosters(game: Game) -> list[Roster | None]:
    """What each side would play with if the game began now. A campaign's briefing has its own ratings."""
    if game.battle is not None:
        return [None, None]
    read = game.rules.roster_type.model_validate_json
    picked = [read(json.dumps(seat.roster)) if seat.roster else None for seat in game.seats]
    rosters = with_starters(game.rules, picked)
    return [roster if seat.taken else None for seat, roster in zip(game.seats, rosters, strict=True)]


def _seat_line(letter: str, seat: Seat, roster: Roster | None) -> str:
    name = seat.roster_name or (roster.name if roster else "")
    price, unit = roster.price() if roster else (0, "")
    brings = f", with {name}" if name else ""
    return f"Side {letter}: {seat.name}{brings}" + (f" ({price:,} {unit})" if price else "")


def _warning(rosters: list[Roster | None]) -> str:
    (first, unit), (second, _) = (roster.price() if roster else (0, "") for roster in rosters)
    if (side := much_the_greater(first, second)) is None:
        return ""
    return f"⚠️ Uneven: {SIDE_LETTERS[side]} has {abs(first - second):,} more {unit}."


def _next_step(game: Game) -> str:
    if game.battle is not None:
        return "Press Start. Each side brings its roster as the campaign then has it."
    if all(seat.taken for seat in game.seats):
        return "Press Start, or pick a roster first."
    if game.is_open_challenge:
        return "This is an open challenge: anyone may take it, then pick a roster and press Start."
    return "Take a side below, or with /game join. One person may take both."


def rows(view: GameView) -> list[Row]:
    game = view.game
    free = [side for side in SIDES if not game.seats[side].taken]
    seating = [button(f"Join side {SIDE_LETTERS[s]}", control("join", game.id, s), Tone.MAIN) for s in free]
    if game.is_open_challenge:
        seating = [button("Take the challenge", control("join", game.id, free[0]), Tone.MAIN)]
    if not free:
        seating.append(button("Start", control("start", game.id), Tone.GOOD))
    elif game.mode is Mode.BOARD and not any(seat.bot for seat in game.seats):
        seating.append(button("Play the bot", control("solo", game.id), Tone.GOOD))
    others = [button("Help", control("help", "start"))]
    if len(free) < len(SIDES) and game.battle is None:
        others[:0] = [
            button("Pick a roster", control("bring", game.id)),
            button("Leave", control("leave", game.id)),
        ]
    settings = [option(s.key, s.label, game.shown(s)) for s in view.rules.options(game.mode)]
    return [seating, others, select("See or change an option", control("option", game.id), settings)]


def vacancies(game: Game) -> Row:
    """For a game under way that has a free side."""
    free = game.vacant
    row = [
        button(
            f"Take side {SIDE_LETTERS[s]}: {game.seats[s].roster_name}",
            control("seat", game.id, s),
            Tone.MAIN,
        )
        for s in free
    ]
    if len(free) == 1 and game.mode is Mode.BOARD and game.players:
        row.append(button("Play the bot", control("seat-bot", game.id), Tone.GOOD))
    return row
