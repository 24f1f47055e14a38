"""The one list of scenarios and core games. Parts are named, not imported: they live in higher layers."""

from dataclasses import dataclass, replace
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Self

from pydantic import ConfigDict

import data
from bot.engine import Model, Rules
from bot.engine.names import find

if TYPE_CHECKING:
    from bot.abilities.house_rules import HouseRuleReader


@dataclass(frozen=True)
class Scenario:
    """Each part as `module:attribute`."""

    rules: str
    presenter: str
    opponent: str
    rewards: str | None = None  # what its battles earn in a campaign, if anything
    planner: str | None = None  # a `Planner` class, if it proposes plans
    file: str | None = None  # its name among the shipped files; `rules` then makes rules from a file's text


OWN = "own-scenario"  # the id of every scenario that a server has uploaded
MOST_SCENARIO_BYTES = 32 * 1024
_FILES = "necromunda/scenarios"
_SKIRMISH_PLANNER = "bot.systems.necromunda.opponent.planner:SkirmishPlanner"
_DECLARED = Scenario(
    rules="bot.systems.necromunda.skirmish.rules:rules_from",
    presenter="bot.systems.necromunda.present.presenter:PRESENTER",
    opponent="bot.systems.necromunda.opponent.answers:choose",
    rewards="bot.systems.necromunda.campaign.rewards:PAID",
    planner=_SKIRMISH_PLANNER,
)

SCENARIOS: dict[str, Scenario] = {
    "toll-bridge": Scenario(
        rules="bot.scenarios.toll_bridge:RULES",
        presenter="bot.systems.necromunda.present.presenter:PRESENTER",
        opponent="bot.systems.necromunda.opponent.answers:choose",
        rewards="bot.scenarios.toll_bridge.campaign:REWARDS",
        planner=_SKIRMISH_PLANNER,
    ),
    "sewer-fight": Scenario(
        rules="bot.scenarios.sewer_fight:RULES",
        presenter="bot.scenarios.sewer_fight.present:PRESENTER",
        opponent="bot.scenarios.sewer_fight.opponent:choose",
        rewards="bot.scenarios.sewer_fight.campaign:REWARDS",
        planner="bot.scenarios.sewer_fight.opponent.planner:TurnPlanner",
    ),
}
# The two source scenarios stay first.
SCENARIOS |= {id: replace(_DECLARED, file=id) for id in data.names(_FILES) if id not in SCENARIOS}

# What a Necromunda scenario's file may name: each kind of feature, and the maps that come with the bot.
FEATURES = {
    "loot": "bot.systems.necromunda.features.loot:Loot",
    "zone": "bot.systems.necromunda.features.zone:Zone",
    "edge": "bot.systems.necromunda.features.edge:Edge",
    "river": "bot.scenarios.toll_bridge.river:River",
    "bridge": "bot.scenarios.toll_bridge.bridge:Bridge",
}
NAMED_MAPS = "bot.scenarios.toll_bridge.maps:shipped_maps"


@dataclass(frozen=True)
class CoreGame:
    """Each part as `module:attribute`."""

    abilities: str  # its `Catalogue`
    rosters: str  # its `GameRosters`
    campaign: str  # its `GameCampaign`
    house_rules: str  # its `HouseRuleReader`


# By `Rules.system`.
CORE_GAMES: dict[str, CoreGame] = {
    name: CoreGame(
        abilities=f"bot.systems.{name}.model.moments:CATALOGUE",
        rosters=f"bot.systems.{name}.rosters.game:ROSTERS",
        campaign=f"bot.systems.{name}.campaign.game:CAMPAIGN",
        house_rules=f"bot.systems.{name}.cards.house_rules:READER",
    )
    for name in ("necromunda", "wh40k")
}

part = cache(resolve_name)


def parts_of(scenario: str) -> Scenario:
    return _DECLARED if scenario == OWN else find(scenario, SCENARIOS, "scenario")


def rules_for(scenario: str, file: str | None = None) -> Rules[Any]:
    """`file` is the text of a server's own scenario. Without it, `OWN` can only play a battle on."""
    parts = parts_of(scenario)
    rules: Rules[Any]
    if parts.file:
        rules = _shipped(parts.file)
    else:
        rules = part(parts.rules)(OWN, file) if scenario == OWN else part(parts.rules)
    return rules


def _text_of(id: str) -> str:
    return data.read_bytes(f"{_FILES}/{id}.toml").decode()


@cache
def _shipped(id: str) -> Rules[Any]:
    rules: Rules[Any] = part(_DECLARED.rules)(id, _text_of(id))
    return rules


class ScenarioChoice(Model):
    """One that comes with the bot, or a server's own with the text of its file."""

    model_config = ConfigDict(frozen=True)

    id: str
    file: str | None = None

    @classmethod
    def checked(cls, file: str) -> Self:
        """A server's own, if it can be played. Slow."""
        rules_for(OWN, file).check_file()
        return cls(id=OWN, file=file)

    @property
    def rules(self) -> Rules[Any]:
        return rules_for(self.id, self.file)

    @property
    def title(self) -> str:
        return self.rules.title

    @property
    def text(self) -> str | None:
        """Of its file, if it is one."""
        return _text_of(self.id) if self.id in data.names(_FILES) else self.file

    @property
    def key(self) -> str:
        """What tells it from the others on its server."""
        return self.id if self.file is None else f"own:{self.title}"


def house_rule_reader(system: str) -> "HouseRuleReader[Any]":
    reader: HouseRuleReader[Any] = part(CORE_GAMES[system].house_rules)
    return reader
