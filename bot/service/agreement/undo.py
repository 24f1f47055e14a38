"""Taking an order back. The snapshot rewinds; the version, the dice and the log never do."""

from collections.abc import Sequence

from bot.engine import Event, Mode, Weight
from bot.present import story
from bot.refusal import Refusal
from bot.service.change import Change, read_state
from bot.service.flow import Flow
from bot.store import games, posts
from bot.store.records import SIDE_LETTERS, Game, GameStatus, Person, Seat, UndoPoint
from bot.wording import counted

_LINES_NAMED = 3


def last_point(game: Game) -> UndoPoint:
    if game.status is GameStatus.ABANDONED:
        raise Refusal("This game was abandoned. Start another with /game new.")
    if game.status is GameStatus.FINISHED and game.battle is not None:
        raise Refusal("This battle has been entered in its campaign. The organiser can correct the result.")
    if not game.undo:
        raise Refusal("There is no order to take back. The referee can use /referee correct.")
    return game.undo[-1]


async def _events_since(change: Change, point: UndoPoint) -> list[Event]:
    entries = await games.entries(change.db, change.game.id, point.first_entry, change.game.logged)
    return [entry.event for entry in entries if entry.kind == "rules" and not entry.undone]


async def point_for(change: Change, user: int) -> UndoPoint:
    """Before the last order that this person means: a silent choice of someone else's goes with it."""
    last = last_point(change.game)
    for point in reversed(change.game.undo):
        if point.user == user or await _events_since(change, point):
            return point
    return last


def _in_words(game: Game, events: Sequence[Event]) -> list[str]:
    """As the channel was told them or, if it was told nothing, as the log has them."""
    short = story.lines(events) if game.mode is Mode.BOARD else []
    return (
        [" ".join(part.text for part in line) for line in short]
        or [event.text for event in events if event.weight >= Weight.NORMAL]
        or [event.text for event in events]
    )


async def describe(change: Change, point: UndoPoint) -> str:
    """All that going back to this point would take back."""
    game, events = change.game, await _events_since(change, point)
    said = ["It ended the game."] * (game.status is GameStatus.FINISHED)
    requeued = [
        f"Side {letter}'s"
        for letter, seat in zip(SIDE_LETTERS, game.seats, strict=True)
        if any(version >= point.version for version, _, _ in seat.followed)
    ]
    if requeued:
        whose = requeued[0] if len(requeued) == 1 else "Both sides'"
        said.append(f"{whose} queued orders go back into the queue.")
    told = _in_words(game, events)
    if not told:
        return " ".join([*said, "It was a choice with nothing to report, such as who acts."])
    if len(told) <= _LINES_NAMED:
        return " ".join([*said, "It takes back:", *told])
    rolls = counted(sum(bool(event.dice) for event in events), "roll")
    whole = f"It takes back {len(told)} lines with {rolls}, from: {told[0]} To: {told[-1]}"
    return " ".join([*said, whole])


def _requeue(seat: Seat, version: int) -> None:
    """Put back all that has been followed since, the latest first, in place of whatever is left of it."""
    undone = [each for each in seat.followed if each[0] >= version]
    seat.followed = seat.followed[: len(seat.followed) - len(undone)]
    for _, place, plan in sorted(undone, key=lambda each: (-each[0], each[1])):
        seat.queue = [queued for queued in seat.queue if not queued.is_for_the_same(plan)]
        seat.queue.insert(place, plan)
        seat.dropped = []


async def take_back(change: Change, by: Person) -> None:
    point = await point_for(change, by.id)
    change.note(f"takes back the last order. {await describe(change, point)}".strip(), by, Weight.HEADLINE)
    await go_back(change, point)


async def go_back(change: Change, point: UndoPoint) -> None:
    """To how things stood at this point, over every order since."""
    game = change.game
    del game.undo[game.undo.index(point) :]
    game.request = None
    for seat in game.seats:
        _requeue(seat, point.version)
    game.declarations = [made for made in game.declarations if made.made_at < point.version]
    for made in game.declarations:
        if made.used_at is not None and made.used_at >= point.version:
            made.used_at = None
    for entry in await games.entries(change.db, game.id, point.first_entry, game.logged):
        if entry.kind == "rules" and not entry.undone:
            change.entries.append(entry.model_copy(update={"undone": True}))
    if game.status is GameStatus.FINISHED:
        game.status = GameStatus.RUNNING
        change.commit_to_seed()
    snapshot = await games.earlier(change.db, game.id, point.version)
    change.writes.append(lambda tx: posts.revise_reports(tx, game.id, point.first_entry))
    change.writes.append(lambda tx: games.forget_frames_after(tx, game.id, point.version))

    flow = Flow(change)

    def restore() -> None:
        change.state = read_state(game, snapshot)
        flow.settle(change.play())

    await flow.run(restore, queues=False)
