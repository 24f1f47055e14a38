"""A Sewer Fight as it is saved."""

from enum import StrEnum
from typing import Annotated, Literal, NamedTuple, Self, TypeAlias

from pydantic import ConfigDict, Field, model_validator

from bot.abilities import Abilities
from bot.engine import Model, Side, State
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.board.ranks import Tunnels, tunnels_of
from bot.scenarios.sewer_fight.board.sewer_map import Sewer
from bot.scenarios.sewer_fight.model.options import GameOptions
from bot.scenarios.sewer_fight.model.themes import Theme, theme_of
from bot.systems.wh40k.attack.hits import Wound
from bot.systems.wh40k.attack.melee_dice import Round
from bot.systems.wh40k.model.recognition import check_carried, first_release
from bot.systems.wh40k.model.units import Presence, Squad, Unit, squads_of

Way: TypeAlias = Literal[1, -1]  # along a pipe from its start to its end, or back
OneSide = Annotated[Side, Field(ge=0, le=1)]


class Phase(StrEnum):
    FIRST_TURN = "first turn"
    DEPLOY = "deployment"
    INFILTRATE = "infiltration"
    MOVE = "movement"
    SHOOT = "shooting"
    ASSAULT = "assault"
    FIGHT = "fight"
    TABLE = "table"  # a whole player turn, played with miniatures
    END = "end"
    VERDICT = "verdict"  # the game is played out, and the referee has yet to call it


class DoorState(StrEnum):
    OPEN = "open"
    LOCKED = "locked"
    BROKEN = "broken"


class Place(Model):
    """Where a unit is in table mode: a pipe or an entry by its position in the map, a station by number."""

    model_config = ConfigDict(frozen=True)

    kind: Literal["pipe", "station", "entry"]
    number: int


class Station(Model):
    number: int
    site: Annotated[int, Field(ge=0, le=2)]
    door: DoorState = DoorState.OPEN
    just_locked: bool = False
    floods: Annotated[int, Field(ge=0, le=2)] = 0
    flooded: int | None = None  # the pipe of its first flood

    @property
    def name(self) -> str:
        return f"station {self.number}"

    @property
    def place(self) -> Place:
        return Place(kind="station", number=self.number)


class FloodTry(Model):
    """A flood declared for this turn's End phase."""

    station: int
    unit: str


class Wounding(Model):
    """Wounds rolled and not yet saved."""

    step: Literal["wounding"] = "wounding"
    unit: str
    wounds: list[Wound]
    by: OneSide
    story: str | None = None  # a volley's report so far; None in a combat
    cover: int | None = None
    may_go_to_ground: bool = False
    dealt: list[int] = Field(default_factory=list)  # the group given each wound so far, worst wound first


class Fight(Model):
    """One combat's round."""

    step: Literal["fight"] = "fight"
    units: list[str]
    shooters: list[str] = Field(default_factory=list)  # SF-7
    round: Round | None = None  # None until every charged unit has chosen


class Consolidation(Model):
    step: Literal["consolidation"] = "consolidation"
    unit: str
    inches: int


class ArmyOrder(Model):
    """An order to the whole army, and the squads that have yet to obey it."""

    step: Literal["army order"] = "army order"
    units: list[str]
    to_stations: bool


class Headcount(Model):
    """Table mode: the water is on its way, and only the players can see who is in it."""

    step: Literal["headcount"] = "headcount"
    pipe: int
    weak: bool


Step: TypeAlias = Annotated[
    Wounding | Fight | Consolidation | ArmyOrder | Headcount, Field(discriminator="step")
]


class Footing(NamedTuple):
    """Where one unit stood, and how many it had."""

    id: str
    at: int | Place  # the rank of its middle model or, at a table, its place
    models: int
    shot: tuple[str, ...]  # the units that it fired at in the turn just played


TURNS_SHOWN = 3  # a player's last, the enemy's, and the one that is beginning
TURNS_IF_ABSENT = 5  # with one played by a plan, and the enemy's before it


class TurnStart(Model):
    """How things stood when a player turn began, for the picture."""

    model_config = ConfigDict(frozen=True)

    units: tuple[Footing, ...]


class Swept(NamedTuple):
    """One model in a flood: the ranks that it was carried from and to."""

    unit: str
    profile: int
    start: int
    end: int
    lives: bool


class Surge(Model):
    """A flood that has just struck, for its animation."""

    model_config = ConfigDict(frozen=True)

    round: int
    side: OneSide
    pipe: int
    fresh: bool  # the pipe was dry
    models: tuple[Swept, ...]


class Battle(State):
    terms: GameOptions
    sewer: Sewer
    sketched: bool = False  # the pipes are the players' own, and the map only stands for them
    armies: tuple[str, str]
    units: dict[str, Unit]
    abilities: Abilities = Field(default_factory=first_release)  # as they were when the game began
    stations: list[Station] = Field(default_factory=list)
    obstacles: list[int] = Field(default_factory=list)  # ranks
    flooded: dict[int, Way] = Field(default_factory=dict)
    arrows: dict[int, int] = Field(default_factory=dict)  # on a sketch, the bearing that each flood took
    places: dict[str, Place] = Field(default_factory=dict)  # table mode

    phase: Phase = Phase.FIRST_TURN
    first: OneSide = 0
    active: OneSide = 0
    steps: list[Step] = Field(default_factory=list)

    shots: dict[str, str] = Field(default_factory=dict)  # by unit, the target chosen with its move
    tries: list[FloodTry] = Field(default_factory=list)
    charged: list[str] = Field(default_factory=list)  # this turn, while not yet locked
    may_fire: list[str] = Field(default_factory=list)  # those of them that have yet to choose under SF-7
    unfought: list[int] = Field(default_factory=list)  # combats
    swept: list[str] = Field(default_factory=list)  # in the enemy's turn, which counts against their own
    near_synapse: list[str] = Field(default_factory=list)  # table mode, as the players said this End phase
    war_cries: list[OneSide] = Field(default_factory=list)  # the sides that have used theirs
    breaking_through: list[str] = Field(default_factory=list)
    extra_turn: bool = False  # SF-2: the game is over but for this player turn, which answers a breakthrough
    turn_starts: Annotated[list[TurnStart], Field(max_length=TURNS_IF_ABSENT)] = []
    surges: Annotated[list[Surge], Field(max_length=6)] = []

    @model_validator(mode="after")
    def _share_abilities(self) -> Self:
        check_carried(self.abilities)
        for unit in self.units.values():
            unit.known = self.abilities
        return self

    @property
    def tunnels(self) -> Tunnels:
        return tunnels_of(self.sewer)

    @property
    def theme(self) -> Theme:
        return theme_of(self.terms.theme)

    @property
    def opening(self) -> bool:
        """Whether no End phase has been played yet."""
        return self.round <= 1 and self.active == self.first and self.phase is not Phase.END

    def in_play(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.in_play]

    def squads(self, side: Side | None = None, presence: Presence = Presence.FIELD) -> list[Squad]:
        units = self.units.values()
        return squads_of(unit for unit in units if unit.presence is presence and side in (None, unit.side))

    def unit(self, id: str) -> Unit:
        if id not in self.units:
            raise Refusal("There is no such unit in this game. Open /board for their names.")
        return self.units[id]

    def squad(self, id: str) -> Squad:
        """The squad that this unit leads or has joined."""
        unit = self.unit(id)
        if not unit.figures:
            raise Refusal(f"{unit.label} has been destroyed. Choose another unit.")
        if unit.joined and self.units[unit.joined].figures:
            unit = self.units[unit.joined]
        return Squad(
            unit, *(other for other in self.units.values() if other.joined == unit.id and other.figures)
        )

    def station(self, number: int) -> Station:
        if not 1 <= number <= len(self.stations):
            raise Refusal(f"There is no station {number}: this sewer has {len(self.stations)}.", "SF-8")
        return self.stations[number - 1]

    def station_at(self, site: int | None) -> Station | None:
        return next((station for station in self.stations if station.site == site), None)

    def pipe_name(self, pipe: int) -> str:
        return self.sewer.pipes[pipe].name
