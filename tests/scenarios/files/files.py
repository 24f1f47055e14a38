"""Scenario files for the tests, and small battles of them with scripted dice."""

import re
from pathlib import Path

from bot.engine import Mode
from bot.registry import OWN, rules_for
from bot.systems.necromunda.board.sight import work_out_engagements
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.orders import Move, Pass
from tests.scenarios.toll_bridge.arena import Arena, scripted

OURS = ["bad-blood", "last-gate", "signal-tower", "spilled-cargo"]


def example():
    """The whole file that the docs show."""
    page = Path(__file__).parents[3].joinpath("docs/scenarios.md").read_text("utf-8")
    [text] = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    return text


def file(*lines, features=()):
    listed = ", ".join(f"{{ {feature} }}" for feature in features)
    return "\n".join(['title = "Test"', f"features = [{listed}]", *lines])


class Skirmish(Arena):
    """On the file's board, with side A in the north and about to choose."""

    def __init__(self, text, a, b=None, *, mode=Mode.BOARD, round=1):
        super().__init__(a, b, mode=mode, round=round)
        self.rules, usual = rules_for(OWN, text), self.battle
        [map] = self.rules.maps().values()
        scenario = self.rules.file.on(map)
        kept = ("mode", "abilities", "round", "priority", "crews", "fighters", "steps")
        self.battle = battle = Battle(
            scenario=scenario,
            feature_states=[{} for _ in scenario.features],
            map=map,
            **{name: getattr(usual, name) for name in kept},
        )
        for feature in battle.features:
            feature.set_up(scripted())
        for each in battle.fighters:
            each.place = battle.place_at(each.at) if battle.on_table else ""
        work_out_engagements(self.ground)

    def walk(self, by, *to):
        """A whole activation: a move, if it has anywhere to go."""
        if to:
            self.act(Move(to=to), by=by)
        return self.act(Pass(), by=by)

    @property
    def points(self):
        return self.battle.points(0), self.battle.points(1)
