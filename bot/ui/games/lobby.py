"""A game that has not started: who sits where, its options, and what to press next."""

from bot.engine import SIDES, Mode
from bot.present.panels import Section, Summary, Tone
from bot.service.games import GameView
from bot.store.records import SIDE_LETTERS, Game
from bot.ui.ids import control
from bot.ui.message import Row, button, option, select

MODES = {
    Mode.BOARD: "Board mode: the bot is the table. It measures, enforces and resolves everything.",
    Mode.TABLE: "Table mode: you move your own miniatures, and the bot keeps the scenario and its dice.",
}


def summary(view: GameView) -> Summary:
    game = view.game
    seats = [
        f"Side {letter}: {seat.name}"
        + (f", with {seat.roster_name or 'a starter roster'}" if seat.taken else "")
        for letter, seat in zip(SIDE_LETTERS, game.seats, strict=True)
    ]
    options = [f"{setting.label}: {game.shown(setting)}" for setting in view.rules.options(game.mode)]
    sections = [Section("Players", [*seats, f"Referee: {game.referee.name}"]), Section("Options", options)]
    if game.is_open:
        sections.append(Section("Next", [_next_step(game)]))
    aims = [text for heading, text in view.rules.explained() if heading in ("The battle", "Victory")]
    if aims:
        sections.insert(0, Section("The battle", [*aims, f"/rule {view.rules.title} gives all its rules."]))
    return Summary(view.rules.title, [MODES[game.mode], view.rules.credit], sections)


def _next_step(game: Game) -> str:
    if game.battle is not None:
        return "Press Start, or use /game start. Each side brings its roster as the campaign then has it."
    if all(seat.taken for seat in game.seats):
        return "Press Start, or use /game start. Rosters and options can be changed until then."
    if game.is_open_challenge:
        return "This is an open challenge: anyone may take it, then pick a roster and press Start."
    solo = " Or play against the bot." if game.mode is Mode.BOARD else ""
    return f"Take a side below, or with /game join. One person may take both.{solo}"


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
    return [seating, others, select("Change an option", control("option", game.id), settings)]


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
