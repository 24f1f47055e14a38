"""What the table-mode commands mean: typed names to orders."""

from collections.abc import Mapping
from typing import Any

from bot.engine import State
from bot.engine.names import find
from bot.refusal import Refusal
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.orders import Fall, FallCause, FighterChange, Record
from bot.systems.necromunda.present.presenter import PRESENTER
from bot.systems.necromunda.round.facts import STATUSES

CONDITIONS = {
    "Broken": {"broken": True},
    "Rallied": {"broken": False},
    "On fire": {"burning": True},
    "Fire is out": {"burning": False},
    "Concussed": {"concussed": True},
}
AMMUNITION = {"empty": "emptied", "reloaded": "reloaded", "useless": "ruined"}


class Recorder:
    def __init__(self, state: State) -> None:
        if not isinstance(state, Battle):
            raise Refusal("That command is for a Necromunda battle, and this game is another scenario.")
        if not state.on_table:
            raise Refusal("That command records a game on a real table. In board mode, use the controls.")
        self.battle = state

    def fighter(self, typed: str) -> Fighter:
        return self.battle.fighter(PRESENTER.find_piece(self.battle, typed).id)

    def id_of(self, typed: str | None) -> str | None:
        return None if typed is None else self.fighter(typed).id

    def _record(self, fighter: str, by: str | None, fields: Mapping[str, Any]) -> Record:
        return Record(changes=(FighterChange(fighter=self.fighter(fighter).id, by=self.id_of(by), **fields),))

    def status(self, fighter: str, status: str, by: str | None) -> Record:
        known: dict[str, Mapping[str, Any]] = {name: {"status": value} for name, value in STATUSES.items()}
        return self._record(fighter, by, find(status, known | CONDITIONS, "status or condition"))

    def wound(self, fighter: str, wounds: int, flesh_wounds: int, by: str | None) -> Record:
        return self._record(fighter, by, {"wounds_lost": wounds, "flesh_wounds": flesh_wounds})

    def fall_from(
        self, fighter: str, height: float, cause: FallCause, onto: str | None, by: str | None
    ) -> Fall:
        who = self.fighter(fighter).id
        return Fall(fighter=who, height=height, cause=cause, onto=self.id_of(onto), by=self.id_of(by))

    def guns(self, fighter: str) -> dict[str, int]:
        """By name, with a number where two are alike."""
        weapons = self.fighter(fighter).card.weapons
        names = [weapon.label for weapon in weapons]
        return {
            f"{name} {names[:position].count(name) + 1}" if names.count(name) > 1 else name: position
            for position, name in enumerate(names)
            if weapons[position].ranged
        }

    def ammo(self, fighter: str, weapon: str, state: str) -> Record:
        return self._record(fighter, None, {AMMUNITION[state]: (find(weapon, self.guns(fighter), "gun"),)})
