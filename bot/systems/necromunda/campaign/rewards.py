"""What a scenario can pay a gang."""

from dataclasses import dataclass

from bot.campaign.change import CampaignChange
from bot.campaign.game import Reward, Rewards
from bot.campaign.records import Campaign, CampaignBattle
from bot.engine import Side
from bot.wording import counted


@dataclass(frozen=True)
class GangRewards(Rewards):
    free_doc_visits: Reward | None = None  # for the winner
    no_income_rule: str | None = None  # the rule that says that it pays no credits and no Reputation

    def pay(self, change: CampaignChange, battle: CampaignBattle) -> None:
        sides = change.campaign.sides(battle)
        if (visits := self.free_doc_visits) and battle.winner is not None:
            winner = sides[battle.winner]
            winner.free_visits += visits.count
            earned = "a free doc visit" if visits.count == 1 else f"{visits.count} free doc visits"
            text = f"{winner.name} earns {earned}, and has {winner.free_visits} banked."
            change.tell(text, winner, rule=visits.rule)
        if self.no_income_rule:
            change.tell("The battle earns no credits and no Reputation.", *sides, rule=self.no_income_rule)

    def winner_corrected(self, change: CampaignChange, battle: CampaignBattle, before: Side | None) -> None:
        if not (visits := self.free_doc_visits):
            return
        for side, entrant in enumerate(change.campaign.sides(battle)):
            gained = visits.count * ((side == battle.winner) - (side == before))
            if (banked := max(0, entrant.free_visits + gained)) != entrant.free_visits:
                entrant.free_visits = banked
                text = f"{entrant.name} now has {counted(banked, 'free doc visit')} banked."
                change.tell(text, entrant, rule=visits.rule)


PAID = GangRewards()  # a scenario file's rewards are rolled in the battle, and arrive with its aftermath


def free_visit_rule(campaign: Campaign) -> str | None:
    rewards = campaign.rewards
    visits = rewards.free_doc_visits if isinstance(rewards, GangRewards) else None
    return visits.rule if visits else None
