"""What the players are told about a battle before it starts."""

from bot.campaign.change import CampaignView
from bot.campaign.records import CampaignBattle
from bot.campaign.setup import scenarios, territories


def ratings(view: CampaignView, battle: CampaignBattle) -> str:
    game = view.campaign.core_game
    one, two = (game.rating(view, entrant) for entrant in view.campaign.sides(battle))
    return f"Rated {one} v {two}." if one or two else ""


def briefing(view: CampaignView, battle: CampaignBattle) -> list[str]:
    campaign = view.campaign
    if battle.chooser:
        played = f"{campaign.entrant(battle.chooser).name} chooses what is played."
    else:
        varies = battle.scenario or battle.options or len(scenarios.titles(campaign)) > 1
        played = f"{scenarios.described(campaign, battle)}." if varies else ""
    lines = (played, ratings(view, battle), territories.at_stake(campaign, battle))
    return [*filter(None, lines), *campaign.core_game.advantages(view, battle)]
