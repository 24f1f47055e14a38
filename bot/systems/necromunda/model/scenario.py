"""A scenario, as its file has it. Battles carry it without its defaults, so a default never changes."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, SerializeAsAny, model_validator

from bot.engine.names import tidy
from bot.registry import FEATURES, part
from bot.systems.necromunda.board.maps import WIDTH, Box, Map
from bot.systems.necromunda.model.amounts import Amount, dice_of
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.roster import Frozen

if TYPE_CHECKING:
    from bot.systems.necromunda.board.features import Feature
    from bot.systems.necromunda.board.terrain import Battlefield

MOST_FEATURES = 8
_MOST_CREW = 12
MOST_ROUNDS = 20
MOST_CREDITS = 300
MOST_POINTS_PAID = 20
_ZONES_APART = 6
_BEYOND = 99


def _one_line(text: str) -> str:
    if text != tidy(text):
        raise ValueError("write it on one line, without stray spaces")
    return text


def _word(text: str) -> str:
    if not text[0].isalpha() or not all(each.isalpha() or each in " -'" for each in _one_line(text)):
        raise ValueError("use only letters, spaces, hyphens and apostrophes")
    return text


_Sentence: TypeAlias = Annotated[str, Field(max_length=200), AfterValidator(_one_line)]
Word: TypeAlias = Annotated[str, Field(min_length=1, max_length=20), AfterValidator(_word)]
_RuleId: TypeAlias = Annotated[str, Field(pattern=r"^[A-Z]{1,4}-[a-z0-9]{1,12}$")]
Round: TypeAlias = Annotated[int, Field(ge=1, le=MOST_ROUNDS, strict=True)]
Few: TypeAlias = Annotated[int, Field(ge=0, le=5, strict=True)]
Role: TypeAlias = Literal["attacker", "defender"]


class FeatureSettings(Frozen):
    """A feature's table in the file."""

    answers: ClassVar[int] = 0  # where two features could answer a question, the lower number does
    kind: str

    @property
    def order(self) -> tuple[int, float]:
        return self.answers, 0

    def on(self, map: Map, scenario: "Scenario") -> Self:
        """With whatever the file leaves to the map filled in."""
        return self

    def site(self, scenario: "Scenario") -> Any:
        """All that the feature's rules need to know and that never changes, such as where it lies."""
        return self

    def names(self) -> tuple[str, ...]:
        """What players call it and its parts, which nothing else may be called."""
        return ()

    def faults_alone(self, scenario: "Scenario", map: Map) -> Iterator[str]:
        """Why it cannot be laid out on this map."""
        return iter(())

    def faults(self, scenario: "Scenario", map: Map, field: "Battlefield") -> Iterator[str]:
        """Why it cannot be played, once every feature is laid out."""
        return iter(())

    def bars_the_way(self) -> bool:
        """False if an ordinary fighter can cross whatever it lays on the map."""
        return True

    def goals(self, map: Map, field: "Battlefield") -> Iterator[tuple[str, list[Point]]]:
        """What a gang must get to, to score by it: each in words, with spots of which any will do."""
        return iter(())

    def is_for(self, came_from: str, role: Role | None) -> bool:
        """Whether the gang from the north or the south, in this role, may score by it."""
        return True

    def most_points(self, rounds: int, crew: int) -> int:
        return 0

    def way_to_win(self, round: int) -> str | None:
        """If it can decide the battle by itself: how, to follow "To win,"."""
        return None

    def explained(self, scenario: "Scenario") -> tuple[str, str]:
        """A heading, and its rules in words."""
        raise NotImplementedError


def feature_type(kind: str) -> "type[Feature]":
    found: type[Feature] = part(FEATURES[kind])
    return found


def _settings(written: Any) -> Any:
    if not isinstance(written, Mapping):
        return written
    if not isinstance(kind := written.get("kind"), str) or kind not in FEATURES:
        raise ValueError(f"its kind must be one of: {', '.join(FEATURES)}")
    return feature_type(kind).settings_type.model_validate(written)


class CrewRule(Frozen):
    chosen: Annotated[int, Field(ge=0, le=_MOST_CREW, strict=True)] = 0  # by the player, first
    random: Amount = "0"  # then drawn from the rest

    @model_validator(mode="after")
    def _is_a_crew(self) -> Self:
        if dice_of(self.random).lowest < 0 or not 1 <= self.smallest <= self.largest <= _MOST_CREW:
            raise ValueError(f"chosen and random must come to between 1 and {_MOST_CREW} fighters")
        return self

    @property
    def smallest(self) -> int:
        return self.chosen + dice_of(self.random).lowest

    @property
    def largest(self) -> int:
        return self.chosen + dice_of(self.random).highest

    def __str__(self) -> str:
        if not self.chosen:
            return self.random
        return f"{self.chosen} chosen" + (f" and {self.random} at random" if self.random != "0" else "")


_USUAL_CREW = CrewRule(random="5 + D3")


class Party(Frozen):
    """The attacker or the defender."""

    crew: CrewRule | None = None  # if it is not the scenario's
    zone: Box


class Deployment(Frozen):
    gap: Annotated[int, Field(ge=3, le=24, strict=True)] = 12  # inches that each gang keeps from the middle
    north: Box | None = None
    south: Box | None = None

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if (self.north is None) != (self.south is None) or (self.north and "gap" in self.model_fields_set):
            raise ValueError("give either gap, or both north and south")
        return self


class Victory(Frozen):
    """The last gang left always wins, unless the other has reached `points`."""

    points: Annotated[int, Field(ge=1, le=99, strict=True)] | None = None  # a lead with this many wins
    casualty: Few = 0  # points for each enemy Out of Action
    leader: Few = 0  # more, if that is their Leader


class Ending(Frozen):
    rounds: Round | None = None
    winner: Literal["most points", "attacker", "defender", "nobody"] = "most points"  # after the last


class Pay(Frozen):
    credits: Amount = "0"
    reputation: Amount = "0"
    xp: Amount = "0"  # for each fighter of the crew

    @model_validator(mode="after")
    def _is_in_bounds(self) -> Self:
        for name, lowest, highest in (("credits", 0, MOST_CREDITS), ("reputation", -10, 10), ("xp", 0, 6)):
            dice = dice_of(getattr(self, name))
            if not lowest <= dice.lowest <= dice.highest <= highest:
                raise ValueError(f"{name} must come to between {lowest} and {highest}")
        return self


class Reward(Frozen):
    """What the players are told when the battle ends."""

    rule: _RuleId | None = None
    won: _Sentence  # "{winner}" stands for the gang's name
    drawn: _Sentence = ""


class Rewards(Frozen):
    winner: Pay | None = None
    loser: Pay | None = None
    draw: Pay | None = None
    each_point: Pay | None = None
    bottled: Pay | None = None
    notes: Annotated[tuple[Reward, ...], Field(max_length=4)] = ()
    in_brief: Reward = Reward(won="")  # the notes, for the summary

    @model_validator(mode="after")
    def _pays_xp_once(self) -> Self:
        if self.each_point and self.each_point.xp != "0":
            raise ValueError("each_point gives no xp: a feature's own xp goes to the fighter who scores")
        return self


class RuleIds(Frozen):
    """The ids that events carry for the parts that every scenario has."""

    board: _RuleId = "S-deployment"
    crews: _RuleId = "S-crews"
    deployment: _RuleId = "S-deployment"
    ending: _RuleId = "S-victory"
    victory: _RuleId = "S-victory"


class Words(Frozen):
    half: Word = "half"  # one gang's half of the board
    centre: Word = "board"  # what the centre line runs along


class Scenario(Frozen):
    title: Annotated[str, Field(min_length=1, max_length=40), AfterValidator(_one_line)]
    credit: _Sentence = ""
    blurb: _Sentence = ""
    crews: CrewRule = _USUAL_CREW
    attacker: Party | None = None
    defender: Party | None = None
    deployment: Deployment = Deployment()
    features: Annotated[
        tuple[Annotated[SerializeAsAny[FeatureSettings], BeforeValidator(_settings)], ...],
        Field(max_length=MOST_FEATURES),
    ] = ()
    victory: Victory = Victory()
    ending: Ending = Ending()
    rewards: Rewards = Rewards()
    words: Words = Words()
    rules: RuleIds = RuleIds()

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if (self.attacker is None) != (self.defender is None):
            raise ValueError("give both [attacker] and [defender], or neither")
        if self.attacker and self.deployment != Deployment():
            raise ValueError("the attacker and the defender have zones of their own: remove [deployment]")
        own_crews = self.attacker and self.attacker.crew and self.defender and self.defender.crew
        if own_crews and self.crews != _USUAL_CREW:
            raise ValueError("the attacker and the defender have crews of their own: remove [crews]")
        if self.ending.winner in ("attacker", "defender") and not self.attacker:
            raise ValueError(f"ending, winner: there is no [{self.ending.winner}]")
        if self.ending.winner != "most points" and not self.ending.rounds:
            raise ValueError("ending: a winner after the last round needs `rounds`")
        return self

    def on(self, map: Map) -> "Scenario":
        """As a battle on this map carries it."""
        features = sorted((each.on(map, self) for each in self.features), key=lambda each: each.order)
        return self.having(features=tuple(features))

    def having(self, **changes: Any) -> "Scenario":
        """Not `model_copy`, which would keep what is cached."""
        return Scenario(**{name: getattr(self, name) for name in Scenario.model_fields} | changes)

    @cached_property
    def saved(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    @cached_property
    def sites(self) -> "tuple[tuple[type[Feature], Any], ...]":
        return tuple((feature_type(each.kind), each.site(self)) for each in self.features)

    @property
    def waters(self) -> list[Box]:
        return [water for kind, site in self.sites for water in kind.first_layout(site).water]

    @cached_property
    def halves(self) -> tuple[str, str]:
        """The two named places that every battle has."""
        return f"north {self.words.half}", f"south {self.words.half}"

    @cached_property
    def latitudes(self) -> tuple[tuple[str, float], ...]:
        """How far south each named place lies. The halves lie beyond all the others."""
        found = {place: y for kind, site in self.sites for place, y in kind.latitudes(site).items()}
        return (*found.items(), *zip(self.halves, (0, _BEYOND), strict=True))

    @cached_property
    def has_points(self) -> bool:
        return bool(self.most_points(MOST_ROUNDS))

    def most_points(self, rounds: int) -> int:
        kills = self.victory.casualty * self.largest_crew + self.victory.leader
        return kills + sum(each.most_points(rounds, self.largest_crew) for each in self.features)

    def crew_of(self, role: Role | None) -> CrewRule:
        party = self.attacker if role == "attacker" else self.defender if role else None
        return (party and party.crew) or self.crews

    @property
    def smallest_crew(self) -> int:
        return min(self.crew_of("attacker").smallest, self.crew_of("defender").smallest)

    @property
    def largest_crew(self) -> int:
        return max(self.crew_of("attacker").largest, self.crew_of("defender").largest)

    @property
    def attacks_from_the_south(self) -> bool:
        return bool(self.attacker and self.defender and self.attacker.zone[1] > self.defender.zone[1])

    def zones(self, length: float) -> tuple[Box, Box]:
        """Where the crews deploy on a board of this length: the northern, then the southern."""
        if self.attacker and self.defender:
            first, second = self.attacker.zone, self.defender.zone
            return (second, first) if self.attacks_from_the_south else (first, second)
        if self.deployment.north and self.deployment.south:
            return self.deployment.north, self.deployment.south
        depth = length / 2 - self.deployment.gap
        return (0, 0, WIDTH, depth), (0, length - depth, WIDTH, length)

    def zone_faults(self, length: float) -> Iterator[str]:
        north, south = zones = self.zones(length)
        for west, top, east, bottom in zones:
            if not (0 <= west <= east - 4 <= WIDTH - 4 and 0 <= top <= bottom - 4 <= length - 4):
                board = f'the {WIDTH}" by {length}" board'
                yield f'each zone is [west, north, east, south], at least 4" each way, on {board}'
        if south[1] - north[3] < _ZONES_APART:
            yield f'one zone must lie at least {_ZONES_APART}" north of the other'


def as_written(zone: Box) -> str:
    return f"[{', '.join(f'{inches:g}' for inches in zone)}]"


def cite(rule: str | None) -> str:
    """A rule's id at the end of a sentence, if there is one."""
    return f" ({rule})" if rule else ""
