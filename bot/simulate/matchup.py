"""What was typed for a series of games: its players, rosters, map and options."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bot.abilities.house_rules import MOST_BYTES as MOST_HOUSE_RULE_BYTES
from bot.decoding import TooBig, decode
from bot.engine import Mode, Roster, Rules
from bot.engine.game import full_options
from bot.engine.names import find, fold
from bot.opponent import Level
from bot.refusal import Refusal
from bot.registry import MOST_SCENARIO_BYTES, SCENARIOS, ScenarioChoice, house_rule_reader
from bot.store.records import MAP_OPTION

PLAYER_NAMES = {Level.RANDOM: "random", Level.EASY: "easy", Level.NORMAL: "bot"}
_LEVELS = {name: level for level, name in PLAYER_NAMES.items()} | {"normal": Level.NORMAL}
_MOST_MAP_BYTES = 2**20


def _two(typed: str, option: str, example: str) -> tuple[str, str]:
    names = [name.strip() for name in typed.split(",")]
    if len(names) != 2 or not all(names):
        raise Refusal(f"Give {option} two names with a comma between them, as in {option} {example}.")
    return names[0], names[1]


def read_players(typed: str) -> tuple[Level, Level]:
    first, second = (_LEVELS.get(fold(name)) for name in _two(typed, "--players", "random,bot"))
    if first is None or second is None:
        raise Refusal(f"--players takes two of: {', '.join(PLAYER_NAMES.values())}.")
    return first, second


def _is_file(typed: str) -> bool:
    """An id has no ending and no folder, so a stray file never stands in for a starter or a map."""
    return bool(Path(typed).suffix) or Path(typed).name != typed


@contextmanager
def _opened(path: str | Path, most_bytes: int) -> Iterator[bytes]:
    """The file's content. A refusal of it is given the file's name."""
    with Path(os.path.expanduser(path)).open("rb") as file:  # noqa: PTH111 (Path's raises for an unknown user)
        raw = file.read(most_bytes + 1)
    try:
        if len(raw) > most_bytes:
            raise TooBig(most_bytes)
        yield raw
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def read_scenario(typed: str) -> ScenarioChoice:
    """A listed id, or a file."""
    return (
        scenario_in(typed)
        if _is_file(typed)
        else ScenarioChoice(id=find(typed, {id: id for id in SCENARIOS}, "scenario"))
    )


def scenario_in(path: str) -> ScenarioChoice:
    with _opened(path, MOST_SCENARIO_BYTES) as raw:
        return ScenarioChoice.checked(decode(raw))


def read_house_rules(system: str, paths: Sequence[Path]) -> tuple[str, ...]:
    """Their texts, once checked."""
    texts: tuple[str, ...] = ()
    for path in paths:
        with _opened(path, MOST_HOUSE_RULE_BYTES) as raw:
            house_rule_reader(system).check(text := decode(raw), texts)
        texts += (text,)
    return texts


def read_rosters(
    rules: Rules[Any],
    typed: str | None,
    options: Mapping[str, str],
    warnings: list[str],
    house_rules: tuple[str, ...] = (),
) -> tuple[Roster, Roster]:
    starters = rules.starters()
    usual = ",".join(list(starters)[:2])
    known = {**starters, **{roster.name: roster for roster in starters.values()}}
    first, second = (
        _roster_in(rules, name, warnings, house_rules)
        if _is_file(name)
        else find(name, known, "starter roster")
        for name in _two(usual if typed is None else typed, "--rosters", usual)
    )
    for roster in (first, second):
        warnings += rules.check_roster(roster, options)
    return first, second


def _roster_in(rules: Rules[Any], path: str, warnings: list[str], house_rules: tuple[str, ...]) -> Roster:
    from bot.rosters import interpret, limits, read  # slow to load, and seldom needed

    with _opened(path, limits.MOST_BYTES) as raw:
        reading = read(raw, Path(path).stem)
        roster = reading.finished()
    if not isinstance(roster, rules.roster_type):
        raise Refusal(f"{path} is a roster of another game. {rules.title} needs a {rules.system} roster.")
    if house_rules:
        reading = interpret(reading.sheet, house_rules)
    warnings += (f"{path}: {warning}" for warning in reading.warnings)
    return roster


def read_options(rules: Rules[Any], settings: Sequence[str], map_typed: str | None) -> dict[str, str]:
    known = {option.key: option for option in rules.options(Mode.BOARD)}
    own_map = map_typed is not None and _is_file(map_typed)
    if map_typed is not None and not own_map:
        settings = [*settings, f"{MAP_OPTION}={map_typed}"]
    chosen: dict[str, str] = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise Refusal(f"Give --option as NAME=VALUE. The names are: {', '.join(known)}.")
        option = find(name, known, "option")
        if option.key in chosen or (own_map and option.key == MAP_OPTION):
            raise Refusal(f"The option {option.key} was given twice. Give it once.")
        chosen[option.key] = option.read(value.strip())
    options = full_options(rules, Mode.BOARD, chosen)
    rules.check_options(Mode.BOARD, options)
    return options


def read_own_map(rules: Rules[Any], typed: str | None) -> tuple[str, str] | tuple[None, None]:
    """The text and name of a map given as a file."""
    if typed is None or not _is_file(typed):
        return None, None
    with _opened(typed, _MOST_MAP_BYTES) as raw:
        text = decode(raw)
        return text, rules.read_map(text)
