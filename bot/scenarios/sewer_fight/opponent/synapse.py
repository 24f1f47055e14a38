"""Keeping the broods that would lurk within reach of Synapse."""

from collections.abc import Collection

from bot.scenarios.sewer_fight.opponent.assessment import Assessment, gives_synapse
from bot.systems.wh40k.attack.morale import SYNAPSE_RANGE, ability_test_chance
from bot.systems.wh40k.model.moments import TURN
from bot.systems.wh40k.model.units import Squad


def _would_lurk(squad: Squad) -> bool:
    lead = squad.lead
    if not lead.needs_synapse or squad.locked:
        return False
    armed = any(weapon.is_gun for model in lead.card.models for weapon in model.weapons)
    return bool(lead.abilities.at(TURN, has_a_gun=armed).grants("may lurk"))


class Broods:
    """Those whose next turn depends on where one squad stands: itself, or the friends that it steadies."""

    def __init__(self, survey: Assessment, squad: Squad) -> None:
        self._at_risk: list[tuple[set[int], float]] = []  # the ranks that are near enough, and the chance
        if not survey.weights.lurking or not (squad.lead.needs_synapse or gives_synapse(squad)):
            return
        board = survey.board
        friends = [friend for friend in board.side(squad.side) if friend.id != squad.id]

        def near(*squads: Squad) -> set[int]:
            ranks = [rank for each in squads for rank in board.ranks[each.id]]
            return set(survey.tunnels.spread(ranks, limit=SYNAPSE_RANGE + 1))

        steadied = near(*filter(gives_synapse, friends))
        if gives_synapse(squad):
            for brood in filter(_would_lurk, friends):
                if not survey.station_of(brood) and steadied.isdisjoint(board.ranks[brood.id]):
                    self._at_risk.append((near(brood), 1 - ability_test_chance(brood)))
        elif _would_lurk(squad) and steadied:
            self._at_risk.append((steadied, 1 - ability_test_chance(squad)))

    def lurking(self, ranks: Collection[int]) -> float:
        """How many should lose their next move, with the squad there."""
        return sum(chance for near, chance in self._at_risk if near.isdisjoint(ranks))
