"""What the river's table-mode commands mean: typed names to orders."""

from bot.engine import State
from bot.refusal import Refusal
from bot.scenarios.toll_bridge.nearby import rivers
from bot.scenarios.toll_bridge.orders import Fell, Rowed
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.present.typed import Recorder
from bot.systems.necromunda.skirmish import table
from bot.systems.necromunda.skirmish.orders import Place


def bridge_battle(state: State) -> Battle:
    if not isinstance(state, Battle) or not rivers(state):
        raise Refusal("That command is for Toll Bridge or another scenario with a river. This game has none.")
    return state


class RiverRecorder(Recorder):
    def __init__(self, state: State) -> None:
        super().__init__(bridge_battle(state))

    def landings(self, fighter: str) -> list[str]:
        who = self.fighter(fighter)
        places = table.free_places(self.battle, who)
        return [where for where in places if table.leap_check(self.battle, who, where) is not None]

    def leap(self, fighter: str, where: str, onward: bool, step: bool = False) -> Place:
        who, place = self.fighter(fighter), table.read_place(self.battle, where)
        if table.leap_check(self.battle, who, place) is None:
            raise Refusal(
                f"From the {who.place}, the {place} is no leap. Record a walk with /place.", "TB-10"
            )
        return Place(fighters=(who.id,), where=place, onward=onward, step=step)

    def row(self, fighter: str, inches: float | None) -> Rowed:
        who = self.fighter(fighter)
        return Rowed(fighter=who.id, inches=who.card.stats.strength if inches is None else inches)

    def fall(self, fighter: str, by: str | None) -> Fell:
        return Fell(fighter=self.fighter(fighter).id, by=self.id_of(by))
