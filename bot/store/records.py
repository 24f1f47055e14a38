"""What is kept about a game besides its snapshot. None of it rewinds on an undo."""

from enum import StrEnum
from typing import Any, Literal, Self

from pydantic import ConfigDict, Field

from bot.dice.fair import fingerprint
from bot.engine import SIDES, Event, Mode, Model, Option, Plan, Rules, Side
from bot.engine.names import LONGEST_NAME, tidy
from bot.opponent import Level
from bot.registry import rules_for

SIDE_LETTERS = "AB"
MAP_OPTION = "map"


class Person(Model):
    id: int
    name: str

    @classmethod
    def named(cls, id: int, name: str) -> Self:
        """With a name as Discord or a file gives it, which may be anything."""
        return cls(id=id, name=tidy(name)[:LONGEST_NAME] or "Someone")


FORGOTTEN = Person(id=0, name="A former player")


class Reading(Model):
    """A person's settings for messages, and what one game has yet to teach them."""

    user: int
    long_form: bool = False
    taught: list[str] = []  # the keys of the hints that they have had
    due: list[str] = []  # of those brought up since they last acted


class Seat(Model):
    player: Person | None = None
    bot: Level | None = None  # with a player too, the bot is standing in for them
    roster_name: str | None = None
    roster: dict[str, Any] | None = None  # only until the game starts: then the snapshot has it
    standing: dict[str, str] = {}
    queue: list[Plan] = []
    dropped: list[str] = []  # why queued orders were dropped; for their owner's eyes only
    draft: list[Plan] = []  # proposed for the position as it stands, and not yet accepted
    followed: list[tuple[int, int, Plan]] = []  # for undo: at this version, this place in the queue held it
    former: list[int] = []  # who has played this side before; 0 for someone since forgotten
    seen: int = 0  # the length of the log when this side last acted
    declares_by_consent: bool = False  # since an objection took one of its rolls back
    reading: Reading | None = None

    @property
    def taken(self) -> bool:
        return bool(self.player or self.bot)

    @property
    def name(self) -> str:
        if self.player:
            return f"{self.player.name} (the bot is standing in)" if self.bot else self.player.name
        return f"Sumpmaster ({self.bot})" if self.bot else "nobody yet"

    @property
    def planned(self) -> list[Plan]:
        """The accepted plan for the round, as far as it is still to be followed."""
        return [plan for plan in self.queue if not plan.is_queued]

    def hand_to(self, player: Person) -> None:
        """The last player's private orders do not pass to the next."""
        if self.player and self.player.id not in self.former:
            self.former.append(self.player.id)
        self.player, self.bot = player, None
        self.forget_orders()

    def forget_orders(self) -> None:
        self.standing, self.queue, self.dropped, self.draft, self.followed = {}, [], [], [], []


class Seed(Model):
    """`secret` is None for an imported game's seed that was still live when it was exported."""

    hash: str
    secret: str | None = Field(repr=False)
    published: bool = False

    @classmethod
    def sealing(cls, secret: bytes) -> Self:
        return cls(hash=fingerprint(secret), secret=secret.hex())

    @property
    def announcement(self) -> str:
        return f"The dice are sealed. The seed's hash is {self.hash}"


class Secret(Model):
    hash: str  # of the roll's key
    key: str | None = Field(repr=False)
    revealed: bool = False


class LogEntry(Model):
    """A line of the log: a rule's event, a note about the game itself, or a roll that a player asked for."""

    model_config = ConfigDict(hide_input_in_errors=True)

    number: int
    kind: Literal["rules", "note", "roll"] = "rules"
    event: Event
    by: Person | None = None  # kept out of the text, so that a person can be forgotten
    undone: bool = False
    secret: Secret | None = None

    def public(self) -> Event:
        """The event as anyone may see it. The one place that hides a secret roll."""
        event = self.event
        if self.secret and not self.secret.revealed:
            text = f"made a secret roll (number {self.number}). Its key's hash is {self.secret.hash}"
            roll = event.roll and event.roll.model_copy(update={"sizes": ()})
            event = Event(round=event.round, rule=None, text=text, roll=roll)
        return event.model_copy(update={"text": f"{self.by.name} {event.text}"}) if self.by else event


class ConsentRequest(Model):
    """Something that waits for the consent of any one of `asked`."""

    number: int
    kind: Literal["order", "undo", "draw", "abandon", "clock", "referee", "rematch"]
    by: Person
    asked: list[int]
    text: str
    order: dict[str, Any] | None = None
    hours: int = 0
    referee: Person | None = None  # who is proposed


class UndoPoint(Model):
    """How things stood before an order."""

    version: int
    user: int
    first_entry: int
    counter: int
    revealing: bool


class OpenDeclaration(Model):
    """One to which the opponent can still object."""

    number: int
    side: Side
    piece: str
    reason: str
    made_at: int  # the game's version just before it
    used_at: int | None = None  # the version just before the order that used it
    offers: list[int] = []  # the referee's rolls that were made with it
    ended: float | None = None  # when the game did


class Post(Model):
    """A message for the channel: a report of the entries from `first` up to `last`.

    The newest post that is not an aside also carries the board and the controls.
    """

    number: int
    first: int
    last: int
    since: int | None = None  # also sum up the headlines from here up to `first`
    pings: tuple[int, ...] = ()
    call: str = ""  # what those pinged are told
    aside: bool = False
    offer: int | None = None
    declaration: int | None = None  # the one that an aside tells of
    overdue: int | None = None  # for the aside that tells of a turn clock: the deadline that has passed


class OfferedOrder(Model):
    order: dict[str, Any]
    version: int | None  # None if it stays good when the game moves on
    round: int | None = None  # if set, it is good only in this round
    facts: list[tuple[str, str, str]] = []  # subject, name and value: it is good only while these hold


class GameStatus(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Growth(Model):
    """What counts against a game's limits. A game from before there were limits starts from nothing."""

    lines: int = 0
    spare_lines: int = 0  # added after the log was full
    log_bytes: int = 0
    shares: list[float] = [0, 0]  # how much of the log each side has filled, from 0 to 1
    replay_bytes: int = 0


class Game(Model):
    # A validation error would otherwise quote the record, seeds and all, into the log.
    model_config = ConfigDict(hide_input_in_errors=True)

    id: int = 0
    guild: int
    channel: int | None  # None once the channel has been deleted
    scenario: str
    scenario_file: str | None = None  # the text of a server's own, as it was when the game was opened
    mode: Mode
    status: GameStatus = GameStatus.LOBBY
    referee: Person
    seats: tuple[Seat, Seat] = Field(default_factory=lambda: (Seat(), Seat()))
    options: dict[str, str] = {}
    own_map: str | None = None  # a server's map, until the game starts
    own_map_name: str | None = None
    battle: int | None = None  # the campaign battle that this game decides
    challenge: bool = False  # its lobby is listed, for anyone to take the free side
    may_pin: bool = False

    round: int = 0
    format: int = 0  # of the snapshot
    version: int = 0  # counts changes to the snapshot; every control carries it
    revision: int = 0  # counts commits
    seeds: list[Seed] = []
    counter: int = 0  # rolls made

    logged: int = 0  # the length of the log
    reported: int = 0  # how much of it has been given to posts
    posted: int = 0
    grown: Growth = Field(default_factory=Growth)
    undo: list[UndoPoint] = []
    request: ConsentRequest | None = None
    declarations: list[OpenDeclaration] = []

    waiting: Side | None = None
    waiting_since: float = 0.0
    clock_hours: int = 0
    hint: str = ""  # the key of the one that the live message shows
    ruled_by: list[int] = []  # neutral referees whose word has changed the position
    # Whoever is asking, if they have the server's referee role. It is never stored.
    visiting_referee: int | None = Field(default=None, exclude=True)

    @property
    def rules(self) -> Rules[Any]:
        return rules_for(self.scenario, self.scenario_file)

    @property
    def is_open(self) -> bool:
        return self.status in (GameStatus.LOBBY, GameStatus.RUNNING)

    @property
    def players(self) -> list[int]:
        return list(dict.fromkeys(seat.player.id for seat in self.seats if seat.player))

    @property
    def is_open_challenge(self) -> bool:
        waiting = self.status is GameStatus.LOBBY and sum(seat.taken for seat in self.seats) == 1
        return self.challenge and waiting and bool(self.players)

    @property
    def participants(self) -> set[int]:
        return {self.referee.id, *self.players}

    def is_only_for(self, user: int) -> bool:
        """Whether nobody else referees it, plays in it or has played in it, but for those forgotten."""
        return self.participants.union(*(seat.former for seat in self.seats)) <= {user, FORGOTTEN.id}

    @property
    def vacant(self) -> list[Side]:
        """The free sides of a game under way: after an import, or once a player has been forgotten."""
        return [side for side in SIDES if self.status is GameStatus.RUNNING and not self.seats[side].taken]

    def shown(self, option: Option) -> str:
        if option.key == MAP_OPTION and self.own_map_name:
            return self.own_map_name
        return option.show(self.options.get(option.key, option.default))

    def sides_of(self, user: int) -> list[Side]:
        return [side for side in SIDES if (player := self.seats[side].player) and player.id == user]

    def set_seat(self, side: Side, seat: Seat) -> None:
        self.seats = (seat, self.seats[1]) if side == 0 else (self.seats[0], seat)

    def sides_played_by(self, user: int) -> list[Side]:
        """Now, or earlier in the game."""
        return [side for side in SIDES if side in self.sides_of(user) or user in self.seats[side].former]

    def is_neutral(self, user: int) -> bool:
        """Whoever has played in a game is never neutral in it."""
        return not self.sides_played_by(user)

    def is_neutral_referee(self, user: int) -> bool:
        return user in (self.referee.id, self.visiting_referee) and self.is_neutral(user)

    def waiting_for(self) -> list[int]:
        """The people whom the game is waiting for."""
        if self.status is not GameStatus.RUNNING:
            return []
        if self.request and self.request.kind == "order":
            return self.request.asked[:1]
        player = None if self.waiting is None else self.seats[self.waiting].player
        return [player.id] if player else []

    def deadline(self) -> float | None:
        """When the agreed turn clock runs out."""
        if self.status is GameStatus.RUNNING and self.clock_hours and self.waiting is not None:
            return self.waiting_since + self.clock_hours * 3600
        return None
