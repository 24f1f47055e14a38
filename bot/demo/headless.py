"""The demo with no browser: a seeded game of each scenario against the bot, played by pressing buttons."""

import random
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from bot.app import create_bot
from bot.demo.screen import Control, controls_of, live_message, plain, text_of
from bot.demo.simulation import Channel, Simulation, simulate
from bot.refusal import Refusal
from bot.registry import rules_for
from bot.store import games
from bot.ui.games import controls

PRESSES = 300  # the most in one game
_TRIES = 40


@dataclass(frozen=True)
class Showing:
    """Seeds are tried from `seed` up, until a game has a winner and the scenario's `highlight`.

    A change of the rules changes every game. To keep the demo quick, set `seed` to the one that it prints.
    """

    scenario: str
    seed: int
    highlight: str  # a pattern in the channel's text
    favourites: tuple[str, ...]  # patterns for the controls that the player looks for, best first
    options: Mapping[str, str] = field(default_factory=dict)


SHOWINGS = (
    Showing(
        "toll-bridge",
        5,
        "The bridge pivots (left|right)",
        ("(Towards|Onto) the bridge", "^Move$", r"\d\+ · ", "^End"),
        {"round_three": "no"},  # so that the bridge has two chances to pivot
    ),
    Showing(
        "sewer-fight",
        2,
        "The sluices open",
        ("tries a flood", "rest for me", "stations$", "^All", "^End"),
        {"stations": "1"},
    ),  # with more, each side holds one and draws
)


async def play(folder: Path, tell: Callable[[str], None]) -> None:
    for showing in SHOWINGS:
        lines = await _game_worth_showing(folder, showing)
        for line in (f"===== {rules_for(showing.scenario).title} =====", *lines):
            tell(line)


async def _game_worth_showing(folder: Path, showing: Showing) -> list[str]:
    for seed in range(showing.seed, showing.seed + _TRIES):
        async with simulate(partial(create_bot, folder / f"{showing.scenario}-{seed}.db")) as simulation:
            won = await _play_game(simulation, showing, random.Random(seed))
            lines = _transcript(simulation.channel)
        if won and re.search(showing.highlight, "\n".join(lines)):
            return [f"Demo seed {seed}.", "", *lines]
    raise Refusal(f"None of {_TRIES} games of {showing.scenario} was worth showing, which is a bug.")


async def _play_game(simulation: Simulation, showing: Showing, rng: random.Random) -> bool:
    """Whether it ends with a winner."""
    player, channel, bot = simulation.players[0], simulation.channel, simulation.bot
    bot.games.chance = rng
    await player.slash(channel, "game new", scenario=showing.scenario)
    for name, value in showing.options.items():
        await player.slash(channel, "game option", name=name, value=value)
    await player.slash(channel, "game bot")
    await simulation.next_minute()
    await player.slash(channel, "game start")
    game = await games.open_in_channel(bot.db, simulation.guild.id, channel.id)
    assert game is not None
    for _ in range(PRESSES):
        if result := (await bot.games.view(game, None)).state.result:
            return result.winner is not None
        await simulation.next_minute()
        await _choose(controls_of(live_message(channel)), showing, rng).use(player)
    return False


def _choose(offered: list[Control], showing: Showing, rng: random.Random) -> Control:
    """A favourite, or else the first order, or else any other page."""
    orders = [control for control in offered if control.kind == controls.ORDER]
    pages = [control for control in offered if control.kind in (controls.PAGE, controls.CHECKLIST)]
    liked = [
        each for wanted in showing.favourites for each in orders + pages if re.search(wanted, each.label)
    ]
    return (liked or orders or [rng.choice(pages)])[0]


def _transcript(channel: Channel) -> list[str]:
    lines = []
    for message in channel.history():
        if not message.pinned and not message.is_system():
            lines.append(re.sub(r"<@\d+>", "@Player One", plain(text_of(message))))
            lines += [f"[{file.filename}: {file.description}]" for file in message.attachments]
            lines.append("")
    return lines
