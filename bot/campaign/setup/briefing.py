"""What the players are told about a battle before it starts."""

from bot.campaign.change import CampaignView
from bot.campaign.records import CampaignBattle
from bot.campaign.setup import scenarios, schedule, territories
from bot.campaign.setup.model import HOUR
from bot.engine.rules import much_the_greater

_LEAST_PLAYING_TIME = 12 * HOUR


def ratings(view: CampaignView, battle: CampaignBattle) -> str:
    game, sides = view.campaign.core_game, view.campaign.sides(battle)
    one, two = (game.rating(view, entrant) for entrant in sides)
    if (side := much_the_greater(one, two)) is not None:
        return f"Rated {one} v {two}. Uneven: {sides[side].name} is rated {abs(one - two)} higher."
    return f"Rated {one} v {two}." if one or two else ""


def unfinished(
    view: CampaignView, battle: CampaignBattle, now: float, *, but: int | None = None
) -> list[str]:
    """Who has still to trade and advance, and may not be hurried. `but` is a user to leave out."""
    campaign, lines = view.campaign, []
    for entrant in (each for each in campaign.sides(battle) if each.user != but):
        until = campaign.core_game.busy_until(view, entrant) or 0
        # Both players must have time left to play.
        if campaign.next_step:
            until = min(until, campaign.next_step - _LEAST_PLAYING_TIME)
        if until > now:
            lines.append(
                f"{entrant.name} has not pressed Done in /gang. Until it does, or until "
                f"{schedule.when(until)}, its opponent cannot start the battle."
            )
    return lines


def briefing(view: CampaignView, battle: CampaignBattle) -> list[str]:
    campaign = view.campaign
    if battle.chooser:
        played = f"{campaign.entrant(battle.chooser).name} chooses what is played."
    else:
        varies = battle.scenario or battle.options or len(scenarios.titles(campaign)) > 1
        played = f"{scenarios.described(campaign, battle)}." if varies else ""
    lines = (played, ratings(view, battle), territories.at_stake(campaign, battle))
    return [*filter(None, lines), *campaign.core_game.advantages(view, battle)]
