"""Toll Bridge as the engine sees it: its file, with options of its own and the snapshot of release 1.0."""

from collections.abc import Mapping, Sequence

from bot.engine import YES_NO, Mode, Option
from bot.refusal import Refusal
from bot.scenarios.toll_bridge.maps import BridgeMap, shipped_maps
from bot.scenarios.toll_bridge.sites import FIRST_PIVOT
from bot.scenarios.toll_bridge.state import BridgeBattle, toll_bridge
from bot.systems.necromunda.skirmish.rules import Skirmish

_OPTIONS = (
    Option("round_three", "Round 3 can end the battle", "yes", YES_NO, help="If not, round 4 is the first."),
    Option("injured_hold", "Seriously Injured hold the bridge", "yes", YES_NO),
    Option(
        "debris_checks",
        "Leaps to debris take a check",
        "yes",
        YES_NO,
        help="And leaps from it. If not, the only risk is capsizing.",
    ),
)


class TollBridge(Skirmish[BridgeBattle]):
    id = "toll-bridge"
    title, credit = toll_bridge().title, toll_bridge().credit
    state_type = BridgeBattle
    map_type = BridgeMap
    lowest_round_limit = FIRST_PIVOT
    campaign_rules = ("TB-16", "TB-17", "TB-18")

    def __init__(self) -> None:
        super().__init__(self.id, toll_bridge())

    def maps(self) -> Mapping[str, BridgeMap]:
        return shipped_maps()

    def options(self, mode: Mode) -> Sequence[Option]:
        return (*super().options(mode), *_OPTIONS)

    def check_options(self, mode: Mode, chosen: Mapping[str, str]) -> None:
        super().check_options(mode, chosen)
        if chosen["round_limit"] == "3" and chosen["round_three"] == "no":
            raise Refusal("With a limit of 3 rounds, round 3 must be able to end the battle. Change one.")
