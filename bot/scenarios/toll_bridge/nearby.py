"""Which of a battle's rivers and bridges a fighter has to do with."""

from typing import TYPE_CHECKING, cast

from bot.scenarios.toll_bridge.sites import BridgeSite, RiverSite
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter

if TYPE_CHECKING:
    from bot.scenarios.toll_bridge.bridge import Bridge
    from bot.scenarios.toll_bridge.river import River


def bridges(battle: Battle) -> "list[Bridge]":
    return cast("list[Bridge]", [each for each in battle.features if isinstance(each.site, BridgeSite)])


def rivers(battle: Battle) -> "list[River]":
    return cast("list[River]", [each for each in battle.features if isinstance(each.site, RiverSite)])


def river_at(battle: Battle, y: float) -> "River":
    return min(rivers(battle), key=lambda river: abs(y - river.site.y) - river.site.half_width)


def river_by(battle: Battle, fighter: Fighter) -> "River":
    return river_at(battle, battle.latitude(fighter.place) if battle.on_table else fighter.at[1])
