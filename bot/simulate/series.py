"""Many games of one match-up. Each depends on its number alone, so any number of processes agree."""

import signal
import traceback
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from bot.dice.fair import fingerprint
from bot.engine import SIDES, Mode, Roster, Rules, Side, Weight
from bot.opponent import Level
from bot.record import writing
from bot.record.format import FORMAT, Export
from bot.refusal import Refusal
from bot.registry import rules_for
from bot.simulate.playout import LAST_ROUND, Playout, play_out
from bot.store.records import LogEntry

T = TypeVar("T")


@dataclass(frozen=True)
class Series:
    scenario: str
    games: int
    seed: str
    players: tuple[Level, Level]
    rosters: tuple[Roster, Roster]
    options: Mapping[str, str]
    own_map: str | None = None
    own_map_name: str | None = None
    exports: Path | None = None
    house_rules: tuple[str, ...] = ()
    scenario_file: str | None = None  # its text, if it does not come with the bot

    @property
    def rules(self) -> Rules[Any]:
        return rules_for(self.scenario, self.scenario_file)


@dataclass(frozen=True)
class Outcome:
    """What the figures need from one game. `player` and `roster` are the sides of the first named."""

    player: Side
    roster: Side
    finished: bool
    winner: Side | None
    ending: str | None  # the rule that ended it
    rounds: int
    orders: int
    events: Counter[str]
    headlines: Counter[str]
    role: tuple[str, Side] | None = None  # as `Rules.role` gives it


def _seated(pair: tuple[T, T], side_of_first: Side) -> tuple[T, T]:
    return pair[side_of_first], pair[1 - side_of_first]


def play_game(series: Series, number: int) -> Outcome:
    """Game `number`, from 1. Every four games give each player each roster on each side."""
    roster, player = divmod((number - 1) % 4, 2)
    players, seed = _seated(series.players, player), f"{series.seed}:{number}"
    try:
        playout = play_out(
            series.scenario,
            seed,
            players,
            rosters=_seated(series.rosters, roster),
            options=series.options,
            own_map=series.own_map,
            house_rules=series.house_rules,
            scenario_file=series.scenario_file,
        )
    except Refusal as refusal:
        raise Refusal(f"Game {number} could not be played. {refusal}") from refusal
    except Exception as error:
        where = traceback.extract_tb(error.__traceback__)[-1]
        raise Refusal(
            f"Game {number} (seed {seed}) met a fault in Sumpmaster: {error!r} "
            f"at {Path(where.filename).name}:{where.lineno}. Please report it with this command."
        ) from error
    if series.exports:
        name = f"{series.rules.file_stem}-{number:0{max(4, len(str(series.games)))}}.json"
        (series.exports / name).write_bytes(writing.write(export_of(series, playout, players)))
    result = playout.state.result
    return Outcome(
        player=player,
        roster=roster,
        finished=result is not None,
        winner=result.winner if result else None,
        ending=result.rule if result else None,
        rounds=min(playout.state.round, LAST_ROUND),
        orders=playout.orders,
        events=Counter(event.rule for event in playout.events if event.rule),
        headlines=Counter(e.rule for e in playout.events if e.rule and e.weight is Weight.HEADLINE),
        role=series.rules.role(playout.state),
    )


def export_of(series: Series, playout: Playout, players: Sequence[Level]) -> Export:
    """The seed is published even if the game is unfinished: nobody will roll from it again."""
    rules, state = series.rules, playout.state
    return Export.model_validate(
        {
            "format": FORMAT,
            "scenario": series.scenario,
            "scenario_file": series.scenario_file,
            "mode": Mode.BOARD,
            "status": "finished" if state.result else "running",
            "options": series.options,
            "map_name": series.own_map_name,
            "referee": None,
            "seats": [{"bot": players[s].value, "roster": rules.tally(state, s).name} for s in SIDES],
            "waiting": None if state.result else rules.decision(state).side,
            "seeds": [{"hash": fingerprint(playout.seed), "secret": playout.seed.hex()}],
            "rolls": sum(event.roll is not None for event in playout.events),
            "events": [writing.line_of(LogEntry(number=n, event=e)) for n, e in enumerate(playout.events)],
            "snapshot": {"format": rules.format, "state": state.model_dump(mode="json")},
        }
    )


_series: Series  # a worker process's own copy, sent once and not with every game


def _join(series: Series) -> None:
    global _series
    _series = series
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C


def _play_own(number: int) -> Outcome:
    return play_game(_series, number)


@contextmanager
def playing(series: Series, jobs: int) -> Iterator[Iterator[Outcome]]:
    """The outcomes in order, as they come. Processes are forked on entry, before a progress bar's thread."""
    if series.exports:
        if series.exports.is_file():
            raise Refusal(f"{series.exports} is a file. Give --export a folder.")
        series.exports.mkdir(parents=True, exist_ok=True)
    numbers = range(1, series.games + 1)
    if min(jobs, series.games) == 1:
        yield (play_game(series, number) for number in numbers)
        return
    pool = ProcessPoolExecutor(min(jobs, series.games), initializer=_join, initargs=(series,))
    try:
        yield pool.map(_play_own, numbers)
    except BrokenProcessPool:
        raise Refusal("A worker process died, perhaps for want of memory. Try fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)
