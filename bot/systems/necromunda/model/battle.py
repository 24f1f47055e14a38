"""The state of a battle."""

from operator import not_
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import (
    ConfigDict,
    Field,
    SerializeAsAny,
    ValidationInfo,
    field_serializer,
    field_validator,
    model_validator,
)

from bot.abilities import Abilities, Moment
from bot.engine import Mode, Model, Side, State, other
from bot.refusal import Refusal
from bot.systems.necromunda.board.levels import FLAT, Levels
from bot.systems.necromunda.board.maps import OPEN_GROUND, Box, Map
from bot.systems.necromunda.model.fighter import ABLE, BASE, ON_BOARD, Fighter, SideIndex, Status, base_of
from bot.systems.necromunda.model.gains import gain
from bot.systems.necromunda.model.geometry import Point, off_line
from bot.systems.necromunda.model.recognition import checked, first_release
from bot.systems.necromunda.model.roster import Gang, Rank
from bot.systems.necromunda.model.round_moments import CREW
from bot.systems.necromunda.model.scenario import Role, Scenario
from bot.systems.necromunda.model.steps import Acting, Landing, Stage, Step

if TYPE_CHECKING:
    from bot.systems.necromunda.board.features import Feature

MOST_TRACES = 24
MOST_MARKERS = 4  # for one crew
TRAP_REACH = 2  # inches within which a fighter may set it off


class Crew(Model):
    gang: Gang
    bottled: bool = False
    giving_up: bool = False  # will fail its next Bottle check
    failed_roll: bool = False  # and not by choice: the referee's roll for it failed
    held_with: int = 0  # casualties, when the referee's roll for this round's Bottle check passed
    withdrawn: bool = False
    activated: bool = False  # in this round
    earned: int = 0  # credits, by its fighters' abilities and the scenario's rewards
    reputation: Annotated[int, Field(exclude_if=not_)] = 0  # gained or lost, by the scenario's rewards


class Trace(Model):
    """Something that has just happened, for the picture."""

    model_config = ConfigDict(frozen=True)

    kind: Literal["move", "hit", "miss", "blast", "template", "casualty", "fall", "pivot", "succumbed"]
    points: Annotated[tuple[Point, ...], Field(min_length=1)]
    radius: Annotated[float, Field(ge=0, le=6)] = 0
    who: Annotated[str, Field(exclude_if=not_)] = ""  # the fighter that fell or, at a table, moved
    place: Annotated[str, Field(exclude_if=not_)] = ""  # where that was, at a table; or what pivoted
    turn: Annotated[Literal[-1, 0, 1], Field(exclude_if=not_)] = 0  # clockwise, of a deck with these corners
    by: Annotated[SideIndex | None, Field(exclude_if=lambda by: by is None)] = None  # who acted, once missed


class Marker(Model):
    """A booby trap or an ammo cache. At a table only the players know where it lies."""

    model_config = ConfigDict(frozen=True)

    name: str  # of its ability
    side: SideIndex
    at: Point
    trap: bool
    sprung: Annotated[bool, Field(exclude_if=not_)] = False  # and waits to hear who is under its blast


class GameOptions(Model):
    """Fixed when the game starts. A scenario may add its own."""

    round_limit: int | None = None


class Battle(State):
    scenario: Scenario = Scenario(title="Necromunda")
    feature_states: list[SerializeAsAny[Model]] = []  # one for each of its features
    crews: tuple[Crew, Crew]
    fighters: list[Fighter]
    steps: list[Step] = []  # the last is next
    priority: SideIndex | None = None
    smoke: list[Point] = []
    markers: Annotated[list[Marker], Field(exclude_if=not_, max_length=2 * MOST_MARKERS)] = []
    traces: list[Trace] = []  # since `traced_side` took over
    earlier_traces: list[Trace] = []  # of the other side's activations just before that
    missed_traces: Annotated[list[Trace], Field(exclude_if=not_)] = []  # older still, for an absent player
    traced_side: SideIndex | None = None
    felled: dict[str, int] = {}  # XP for "attacker>victim" in this activation
    helpers: list[str] = []  # who has assisted a Recovery in this End phase
    measured: dict[str, tuple[str, ...]] = {}  # table mode: the players' answers, while they hold
    map: Map = OPEN_GROUND
    terms: GameOptions = GameOptions()
    southern: SideIndex = 1  # the side that deployed on the south half
    abilities: Abilities = Field(default_factory=first_release)  # what the names on its cards mean

    @field_serializer("scenario")
    def _without_defaults(self, scenario: Scenario) -> dict[str, Any]:
        return scenario.saved

    @field_validator("feature_states", mode="before")
    @classmethod
    def _each_of_its_kind(cls, states: list[Any], info: ValidationInfo) -> list[Model]:
        sites = info.data["scenario"].sites if "scenario" in info.data else ()
        return [kind.state_type.model_validate(state) for (kind, _), state in zip(sites, states, strict=True)]

    @field_validator("abilities")
    @classmethod
    def _can_be_played(cls, abilities: Abilities) -> Abilities:
        return checked(abilities)

    @model_validator(mode="after")
    def _share_abilities_and_floors(self) -> Self:
        levels = self.levels
        for fighter in self.fighters:
            fighter.known, fighter.levels = self.abilities, levels
        return self

    @property
    def features(self) -> "list[Feature]":
        pairs = zip(self.scenario.sites, self.feature_states, strict=True)
        return [kind(self, site, state) for (kind, site), state in pairs]

    @property
    def attacker(self) -> Side | None:
        if not self.scenario.attacker:
            return None
        return self.southern if self.scenario.attacks_from_the_south else other(self.southern)

    def role(self, side: Side) -> Role | None:
        return None if self.attacker is None else "attacker" if side == self.attacker else "defender"

    def zone(self, side: Side) -> Box:
        """Where it deploys."""
        return self.scenario.zones(self.map.length)[side == self.southern]

    def front(self, side: Side) -> Point:
        """The middle of the line that its zone turns to the enemy."""
        west, north, east, south = self.zone(side)
        return (west + east) / 2, north if side == self.southern else south

    def points(self, side: Side) -> int:
        victory = self.scenario.victory
        fallen = [f for f in self.crew(other(side)) if f.status is Status.OUT and not f.owner]
        if self.result:  # those who succumbed afterwards score nothing
            fallen = [
                f for f in fallen if not any((t.kind, t.who) == ("succumbed", f.id) for t in self.traces)
            ]
        kills = sum(victory.casualty + victory.leader * (f.card.rank is Rank.LEADER) for f in fallen)
        return kills + sum(feature.points(side) for feature in self.features)

    @property
    def levels(self) -> Levels:
        """At a table the terrain is the players' own, so the bot knows of no floors."""
        return FLAT if self.on_table else self.map.levels

    @property
    def on_table(self) -> bool:
        return self.mode is Mode.TABLE

    @property
    def acting(self) -> Acting | None:
        return next((step for step in reversed(self.steps) if isinstance(step, Acting)), None)

    @property
    def landing(self) -> Landing:
        """The blows that the parry in hand is about."""
        step = self.steps[-2]
        assert isinstance(step, Landing)
        return step

    @property
    def in_end_phase(self) -> bool:
        return any(isinstance(step, Stage) and step.name == "verdict" for step in self.steps)

    def fighter(self, id: str) -> Fighter:
        for fighter in self.fighters:
            if fighter.id == id:
                return fighter
        raise Refusal("No such fighter is in this battle. Pick one from the list.")

    def new_fighter(self, id: str, side: Side, number: int) -> Fighter:
        """From this position in the side's roster. It is not yet among `fighters`."""
        gang = self.crews[side].gang
        fighter = Fighter.of(card := gang.fighters[number], id, side, number)
        fighter.known, fighter.levels, fighter.radius = self.abilities, self.levels, base_of(card, gang.house)
        for gear, effect in fighter.abilities.at(CREW).applied:
            if "starts with what it gives" in effect.grant:
                gain(fighter, *gear.gives)
        return fighter

    def present(self, id: str) -> Fighter:
        fighter = self.fighter(id)
        if not fighter.on_board:
            raise Refusal(f"{fighter.name} is no longer on the board ({fighter.status}).")
        return fighter

    def crew(self, side: Side) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.side == side]

    def on_board(self, side: Side | None = None) -> list[Fighter]:
        return [f for f in self.fighters if f.status in ON_BOARD and (side is None or f.side == side)]

    def friends(self, fighter: Fighter) -> list[Fighter]:
        return [friend for friend in self.on_board(fighter.side) if friend is not fighter]

    def enemies(self, fighter: Fighter) -> list[Fighter]:
        return self.on_board(1 - fighter.side)

    def threats(self, fighter: Fighter) -> list[Fighter]:
        """Enemies who are not Seriously Injured, nearest first."""
        return sorted(
            (f for f in self.fighters if f.side != fighter.side and f.status in ABLE), key=fighter.gap
        )

    def ready(self, side: Side) -> list[Fighter]:
        return [fighter for fighter in self.on_board(side) if fighter.ready]

    def casualties(self, side: Side) -> int:
        """Those who count in a Bottle check."""
        return sum(f.status in (Status.INJURED, Status.OUT) and f.is_of_the_crew for f in self.crew(side))

    def starting_crew(self, side: Side) -> int:
        """For a Bottle check, in which pets and hired guns do not count."""
        return sum(fighter.is_of_the_crew for fighter in self.crew(side))

    def pets(self, owner: Fighter) -> list[Fighter]:
        return [pet for pet in self.fighters if pet.owner == owner.id and pet.on_board]

    def traps_by(self, fighter: Fighter, start: Point, end: Point) -> list[Marker]:
        """Those that a move along this line would be within reach of, if all were on one level."""
        reach = TRAP_REACH + fighter.radius
        return [each for each in self.markers if each.trap and off_line(each.at, start, end) <= reach]

    def has(self, moment: Moment[Any]) -> bool:
        """Whether any ability in the battle acts at this moment."""
        return moment.name in self.abilities.moments

    def name(self, side: Side) -> str:
        first, second = (crew.gang.name for crew in self.crews)
        return self.crews[side].gang.name + (f" ({'AB'[side]})" if first == second else "")

    def place_at(self, point: Point, radius: float = BASE) -> str:
        """The named place of a base on the board."""
        for feature in self.features:
            if place := feature.place_at(point, radius):
                return place
        return self.scenario.halves[point[1] > self.map.centre[1]]

    def place(self, fighter: Fighter) -> str:
        return fighter.place if self.on_table else self.place_at(fighter.at, fighter.radius)

    def latitude(self, place: str) -> float:
        """At a table: how far south a named place lies."""
        return dict(self.scenario.latitudes).get(place, 0)

    def named_places(self) -> list[str]:
        """Where a fighter on foot can be: the open ground from north to south, then the footholds."""
        (north, south), features = self.scenario.halves, self.features
        between = [place for feature in features for place in feature.places()]
        between.sort(key=self.latitude)
        return [north, *between, south, *(each.name for feature in features for each in feature.footholds())]

    @property
    def trace_lists(self) -> tuple[list[Trace], ...]:
        """The oldest first."""
        return self.missed_traces, self.earlier_traces, self.traces

    def begin_traces(self, side: Side) -> None:
        """A fighter starts to act. Each side's latest run of activations is kept, with any missed."""
        if not self.absent:
            self.missed_traces.clear()
        elif side != self.traced_side:
            self.missed_traces += (trace.model_copy(update={"by": side}) for trace in self.earlier_traces)
            del self.missed_traces[:-MOST_TRACES]
        if side != self.traced_side:
            self.earlier_traces, self.traces, self.traced_side = self.traces[-MOST_TRACES:], [], side
        del self.traces[:-MOST_TRACES]

    def push(self, *steps: Step) -> None:
        """To be done in the order given, before all that was waiting."""
        self.steps.extend(reversed(steps))
