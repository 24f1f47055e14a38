"""Who can see whom down a pipe, and whether the shot is clear (SF-1, SF-3, SF-6, SF-21)."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import Enum

from bot.engine import Play, Weight
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.model.state import Battle
from bot.systems.wh40k.model import stories
from bot.systems.wh40k.model.tables import to_hit_shooting
from bot.systems.wh40k.model.units import Squad

COVER = 4
_CLEAR_BONUS, _CLEAR_CAP = 2, 5
_CLOSE_TO_OBSTACLE = 2  # inches


class Screen(Enum):
    """What a target is behind, with the rule that makes it cover."""

    STATION = "SF-21"
    OBSTACLE = "SF-3"
    UNIT = "40K-COVER"


@dataclass(frozen=True)
class Sight:
    """What one squad can see of another."""

    gaps: dict[int, int]  # for each rank of the firers that sees the target, the inches to it
    eye: int  # the nearest of those ranks
    screen: Screen | None
    cover: int | None

    @property
    def gap(self) -> int:
        return self.gaps[self.eye]


def clear_shot_bs(bs: int) -> int:
    """SF-6: never lowered, and BS 0 stays 0."""
    return bs and max(bs, min(_CLEAR_CAP, bs + _CLEAR_BONUS))


def sightline(board: Board, eye: int, mark: int) -> list[int] | None:
    if (eye in board.shut) != (mark in board.shut):
        return None
    return board.tunnels.between(eye, mark)


def gaps_to(board: Board, eyes: Iterable[int], marks: Collection[int]) -> dict[int, int]:
    gaps = {}
    for eye in eyes:
        nearest_first = sorted(marks, key=board.tunnels.distances(eye).__getitem__)
        lines = (sightline(board, eye, mark) for mark in nearest_first)
        if (line := next((line for line in lines if line is not None), None)) is not None:
            gaps[eye] = len(line)
    return gaps


def _behind_obstacle(board: Board, line: list[int], mark: int, target: Collection[int]) -> bool:
    """SF-3: a unit shoots freely over an obstacle close to it, unless the target is close to it too."""
    for inches, rank in enumerate([*line, mark]):
        if rank in board.obstacles:
            to_target = min(board.tunnels.distances(rank)[theirs] for theirs in target) - 1
            if inches > _CLOSE_TO_OBSTACLE or to_target <= _CLOSE_TO_OBSTACLE:
                return True
    return False


def screen_on(
    board: Board, line: list[int], mark: int, parties: Collection[str], target: Collection[int] = ()
) -> Screen | None:
    """What the rank `mark` is behind. `target` is all the ranks of the unit there, if it has more."""
    if mark in board.tunnels.site_of:
        return Screen.STATION
    if _behind_obstacle(board, line, mark, target or [mark]):
        return Screen.OBSTACLE
    if any(squad.id not in parties for rank in line for squad in board.standing.get(rank, ())):
        return Screen.UNIT
    return None


def view(board: Board, squad: Squad, target: Squad) -> Sight | None:
    """Cover and the clear shot are judged for the whole squad, from its model nearest the target."""
    eyes, marks = board.ranks[squad.id], board.ranks[target.id]
    if board.tunnels.lines_through(eyes).isdisjoint(board.tunnels.lines_through(marks)):
        return None
    if not (gaps := gaps_to(board, eyes, marks)):
        return None
    eye = min(gaps, key=lambda rank: (gaps[rank], rank))
    seen, screens = 0, []
    for mark, models in sorted(marks.items()):
        if (line := sightline(board, eye, mark)) is not None:
            seen += models
            if screen := screen_on(board, line, mark, (squad.id, target.id), marks):
                screens += [screen] * models
    size = marks.total()
    covered = 2 * (len(screens) + size - seen) >= size
    screened = 2 * len(screens) >= seen
    return Sight(gaps, eye, max(screens, key=screens.count) if screened else None, COVER if covered else None)


def nearest_seen(board: Board, squad: Squad, foes: Iterable[Squad]) -> Squad | None:
    gaps = {foe: seen.gap for foe in foes if (seen := view(board, squad, foe))}
    return min(gaps, key=gaps.__getitem__, default=None)


def screen_words(battle: Battle, screen: Screen) -> str:
    if screen is Screen.OBSTACLE:
        return f"behind a {battle.theme.obstacle}"
    return "in a station" if screen is Screen.STATION else "behind another unit"


def sight_words(battle: Battle, sight: Sight) -> str:
    """How the firers see the target, and so where any cover comes from."""
    if sight.screen:
        return f"{screen_words(battle, sight.screen)}, for {sight.cover}+ cover"
    return (
        f"clear shot, but half or more are hidden, for {sight.cover}+ cover" if sight.cover else "clear shot"
    )


def tell_shot(
    battle: Battle, play: Play, squad: Squad, target: str, screen: Screen | None, weight: Weight
) -> None:
    """Say what SF-6 makes of the squad's BS."""
    skills = sorted({member.bs for member in squad.members} - {0})
    parts, story = [], stories.act(squad, f"fires at {target}")
    for bs in skills:
        now = bs if screen else clear_shot_bs(bs)
        parts.append(f"BS {bs}{f' becomes {now}' if now != bs else ''}, hitting on {to_hit_shooting(now)}+")
    if screen:
        cover = f"{target} is {screen_words(battle, screen)}, for {COVER}+ cover."
        text = f"{cover} {squad.label} has no clear shot: {'; '.join(parts)}."
        play.tell(screen.value, text, side=squad.side, weight=weight, story=story)
    else:
        text = f"{squad.label} has a clear shot at {target}: {'; '.join(parts)}."
        bonus = [("clear shot", clear_shot_bs(bs) - bs) for bs in skills[:1]]
        play.tell("SF-6", text, side=squad.side, modifiers=bonus, weight=weight, story=story)
