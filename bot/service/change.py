"""One change to one game, gathered in memory until it is committed whole."""

import logging
import random
import secrets
import zlib
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeVar

from pydantic import ValidationError

from bot.dice.fair import SEED_BYTES, FairDice, rolls_digest
from bot.dice.sources import ScriptedDice
from bot.engine import Event, Order, Play, Rules, State, Weight
from bot.engine import game as engine
from bot.engine.copying import working_copy
from bot.opponent.planner import Planner, planner_for
from bot.refusal import Refusal
from bot.service.access import NotStarted
from bot.service.workers import Workers
from bot.store import games, posts
from bot.store.database import Database, Transaction
from bot.store.games import Snapshot
from bot.store.records import Game, GameStatus, LogEntry, Person, Post, Seed

log = logging.getLogger(__name__)

T = TypeVar("T")

MOST_SEEDS = 500  # half of what an export can list, which leaves room for restores


class Member(Protocol):
    """What a server's settings ask about a caller."""

    @property
    def manages(self) -> bool:
        """Whether they have Manage Server."""

    @property
    def roles(self) -> set[int]: ...

    @property
    def places(self) -> set[int]:
        """The channel that they ask from, a thread's own channel, and its category."""

    def name_of(self, id: int) -> str | None:
        """A role or a channel, as far as they may know it. None if the server has no such thing."""


@dataclass(frozen=True)
class Caller:
    """Who asks, and from where. The bot's own changes have no interaction."""

    guild: int
    channel: int
    person: Person
    interaction: int | None = None
    moderator: bool = False
    member: Member | None = field(default=None, compare=False)  # without it, no setting restricts the caller

    @property
    def id(self) -> int:
        return self.person.id


def the_bot(guild: int) -> Caller:
    """For the changes that nobody asked for."""
    return Caller(guild, 0, Person(id=0, name=""))


def read_state(game: Game, snapshot: Snapshot) -> State:
    try:
        state: State = engine.load(game.rules, snapshot.unpack(), snapshot.format)
    except (ValidationError, zlib.error, TypeError) as error:
        log.error("Game %d has an unreadable snapshot: %s", game.id, error)
        raise games.Unreadable(game.id) from None
    return state


class Change:
    def __init__(
        self,
        db: Database,
        game: Game,
        snapshot: Snapshot | None,
        caller: Caller,
        now: float,
        workers: Workers,
        script: deque[int],
        shared: State | None = None,
        chance: random.Random | None = None,
    ) -> None:
        self.db = db
        self.game = game
        self.caller = caller
        self.now = now
        self.rules: Rules[Any] = game.rules
        self.snapshot = snapshot
        # A shallow copy, so its seats and lists go on changing. All of a new game's log counts as new.
        self.before = game.model_copy(update={} if game.id else {"logged": 0})
        self.orders: Sequence[Order] | None = None  # on offer after this change, if it moved the game
        self.state_size = 0  # of its snapshot before packing, if it moved the game
        self.entries: list[LogEntry] = []
        self.posts: list[Post] = []
        self.whispers: list[str] = []  # private messages to the caller
        self.quiet = False  # true if the channel has nothing to see
        self.writes: list[Callable[[Transaction], Awaitable[None]]] = []
        self.offered_bytes = 0  # of the orders that it keeps behind buttons
        self.keeps_frame = True  # false if its position is not to be part of the replay
        self.outbox: posts.Outbox | None = None  # as its commit left it
        self.workers = workers
        self.chance = chance
        self._unsealed: dict[int, LogEntry] = {}  # the note for each seed just published, by its position
        self._script = script
        self._state: State | None = None
        self._shared = shared  # the snapshot's state, if it is in memory
        self._fair: FairDice | None = None
        self._known = game.participants if game.id else set()

    @property
    def status_before(self) -> GameStatus:
        return self.before.status

    @property
    def state(self) -> State:
        if self._state is None:
            if self.snapshot is None:
                raise NotStarted
            self._state = working_copy(self._shared) if self._shared else read_state(self.game, self.snapshot)
        return self._state

    @state.setter
    def state(self, state: State) -> None:
        self._state = state

    @property
    def planner(self) -> Planner[Any]:
        return planner_for(self.game.scenario, self.rules)

    async def work(self, job: Callable[[], T]) -> T:
        """Run the rules off the event loop."""
        return await self.workers.work(job)

    def commit_to_seed(self) -> None:
        if len(self.game.seeds) >= MOST_SEEDS:
            raise Refusal(f"A game can be reopened {MOST_SEEDS} times. Start another with /game new.")
        seed = Seed.sealing((self.chance.randbytes if self.chance else secrets.token_bytes)(SEED_BYTES))
        self.game.seeds.append(seed)
        self.note(seed.announcement)

    def close(self, status: GameStatus) -> None:
        """End the game and publish its seeds."""
        game = self.game
        game.status, game.request, game.waiting, game.own_map = status, None, None, None
        for seat in game.seats:
            seat.queue, seat.draft, seat.roster = [], [], None
        for place, seed in enumerate(game.seeds):
            if seed.secret and not seed.published:
                seed.published = True
                self.note("The dice are unsealed.", weight=Weight.HEADLINE)
                self._unsealed[place] = self.entries[-1]

    async def add_digests(self) -> None:
        """Write the seeds and digests into the notes that `close` logged. This has to read the log."""
        if not self._unsealed:
            return
        rolled = {roll.counter: (roll, faces) for roll, faces in await games.rolls(self.db, self.game)}
        for entry in self.entries:
            if roll := entry.event.roll:
                rolled[roll.counter] = roll, list(entry.event.dice)
        for place, entry in self._unsealed.items():
            so_far = [(roll, faces) for roll, faces in rolled.values() if roll.seed <= place]
            text = (
                f"The dice are unsealed after {len(so_far)} rolls. Their digest is {rolls_digest(so_far)}. "
                f"The seed was {self.game.seeds[place].secret}"
            )
            entry.event = entry.event.model_copy(update={"text": text})

    @property
    def seed(self) -> bytes:
        live = self.game.seeds[-1]
        if live.published or live.secret is None:
            raise AssertionError("a game must commit to a new seed before it rolls again")
        return bytes.fromhex(live.secret)

    def play(self) -> Play:
        """Dice from the game's fair stream. Hand it to `log` afterwards."""
        if self._fair is None:
            self._fair = FairDice(
                self.seed,
                position=len(self.game.seeds) - 1,
                counter=self.game.counter,
                interaction=str(self.caller.interaction or 0),
            )
        dice = ScriptedDice(self._script, then=self._fair) if self._script else self._fair
        return Play(dice, [seat.standing for seat in self.game.seats])

    def log(self, play: Play, kind: Literal["rules", "roll"] = "rules", by: Person | None = None) -> None:
        for event in play.events:
            self._append(LogEntry(number=self.game.logged, kind=kind, event=event, by=by))
        if self._fair:
            self.game.counter = self._fair.counter

    def note(self, text: str, by: Person | None = None, weight: Weight = Weight.NORMAL) -> None:
        """Log something about the game itself. With `by`, the text follows that person's name."""
        event = Event(round=self.game.round, rule=None, text=text, weight=weight)
        self._append(LogEntry(number=self.game.logged, kind="note", event=event, by=by))

    def _append(self, entry: LogEntry) -> None:
        self.entries.append(entry)
        self.game.logged += 1

    def report(self, pings: Iterable[int] = (), call: str = "", since: int | None = None) -> None:
        """Add a new message to the outbox, with all that has not been reported yet."""
        first, self.game.reported = self.game.reported, self.game.logged
        self._post(first, self.game.logged, pings=self._others(pings), call=call, since=since)

    def repost(self, pings: Iterable[int] = (), call: str = "") -> None:
        """Bring the board and controls to the foot of the channel, without ending the current report."""
        self._post(self.game.reported, self.game.reported, pings=self._others(pings), call=call)

    def aside(
        self, first: int, offer: int | None = None, last: int | None = None, declaration: int | None = None
    ) -> None:
        """Post the rolls logged since `first`, or from there up to `last`, by themselves."""
        self._post(first, last or self.game.logged, aside=True, offer=offer, declaration=declaration)

    def tell_overdue(self, pings: Iterable[int], deadline: int) -> None:
        self._post(self.game.logged, self.game.logged, aside=True, pings=tuple(pings), overdue=deadline)

    def _post(self, first: int, last: int, **fields: Any) -> None:
        self.posts.append(Post(number=self.game.posted, first=first, last=last, **fields))
        self.game.posted += 1

    @property
    def only_rolled(self) -> bool:
        """Whether it only rolled dice and posted them, so that the board is unchanged."""
        rolled = bool(self.entries) and all(entry.kind == "roll" for entry in self.entries)
        return rolled and self.orders is None and all(post.aside for post in self.posts)

    def _others(self, users: Iterable[int]) -> tuple[int, ...]:
        return tuple(user for user in dict.fromkeys(users) if user != self.caller.id)

    def moved(self, orders: Sequence[Order]) -> None:
        """The state has changed: every control already posted goes stale."""
        self.orders = orders
        text = self.state.model_dump_json()
        self.snapshot = Snapshot.pack(self.rules.format, text, engine.write_offers(orders))
        self.state_size = len(text)
        self.game.format = self.rules.format
        self.game.round = self.state.round
        self.game.version += 1

    async def write(self, tx: Transaction) -> None:
        game = self.game
        game.revision += 1
        snapshot = None if self.orders is None else self.snapshot
        if game.id:
            games.queue_update(tx, game, snapshot)
        else:
            await games.insert(tx, game, snapshot)
        if self.caller.interaction:
            games.queue_interaction(tx, game.id, self.caller.interaction)
        if game.revision % games.INTERACTIONS_KEPT == 0:
            await games.forget_interactions(tx, game.id)
        named = {entry.by.id for entry in self.entries if entry.by}
        if newcomers := (game.participants | named) - self._known:
            await games.add_participants(tx, game.id, newcomers)
        games.queue_entries(tx, game.id, self.entries)
        for write in self.writes:
            await write(tx)
        if snapshot and self.posts and self.keeps_frame:
            games.queue_history(tx, game.id, game.version, snapshot, frame=True)
        if not self.quiet:
            posts.queue_posts(tx, game.id, game.revision, self.posts)
