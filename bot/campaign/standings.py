"""The table. It is worked out afresh from the battles, so a corrected result needs no other repair."""

from dataclasses import dataclass

from bot.campaign.records import BattleStage, Campaign, Entrant
from bot.engine import SIDES, other


@dataclass
class Standing:
    entrant: Entrant
    place: int = 0
    points: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    byes: int = 0
    score_for: int = 0
    score_against: int = 0
    inflicted: int = 0
    suffered: int = 0
    territories: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def sort_key(self) -> tuple[int, ...]:
        return self.points, self.won, self.score_for - self.score_against, self.inflicted - self.suffered


def standings(campaign: Campaign) -> list[Standing]:
    """Best first. Equals share a place, in the order in which they joined."""
    rows = {entrant.number: Standing(entrant) for entrant in campaign.entrants}
    for battle in campaign.battles:
        for side in SIDES if battle.stage is BattleStage.DECIDED else ():
            row = rows[battle.entrants[side]]
            row.won += battle.winner == side
            row.drawn += battle.winner is None
            row.lost += battle.winner == other(side)
            row.score_for += battle.scores[side]
            row.score_against += battle.scores[other(side)]
            row.inflicted += battle.losses[other(side)]
            row.suffered += battle.losses[side]
    for bye in campaign.byes:
        rows[bye.entrant].byes += 1
    for holder in campaign.holders.values():
        rows[holder].territories += 1
    worth = campaign.points
    for row in rows.values():
        results = row.won * worth.win + row.drawn * worth.draw + row.lost * worth.loss
        row.points = results + row.byes * worth.bye + row.entrant.extra_points
        row.points += row.territories * worth.territory
    table = sorted(rows.values(), key=lambda row: row.sort_key, reverse=True)
    for index, row in enumerate(table):
        row.place = (
            table[index - 1].place if index and table[index - 1].sort_key == row.sort_key else index + 1
        )
    return table
