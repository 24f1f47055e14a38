"""What a campaign does by itself. Each step moves `Campaign.due` on, so it is done once."""

from collections.abc import Collection

from bot.campaign import battles, entrants, results
from bot.campaign.change import CampaignChange, CampaignView
from bot.campaign.pairing import Pairing
from bot.campaign.records import BattleStage, Campaign, Entrant
from bot.campaign.setup import scenarios, schedule, wording
from bot.campaign.setup.model import Overrun
from bot.engine import SIDES, Mode, Side, Tally
from bot.refusal import Refusal

_BATTLES_A_REMINDER = 20  # so that its pings and links fit in a message


def is_overdue(campaign: Campaign, now: float) -> bool:
    return campaign.awaits_deadline and campaign.deadline is not None and campaign.deadline <= now


def is_time_to_pair(campaign: Campaign, now: float) -> bool:
    is_time = campaign.next_round is not None and campaign.next_round <= now
    return is_time and not campaign.awaits_deadline and not campaign.is_last_round


def keep_time(change: CampaignChange, pairing: Pairing | None, undisturbed: Collection[int]) -> None:
    """All that is due but a deadline. `undisturbed` are the users who want no reminder now."""
    campaign = change.campaign
    if campaign.due is None or campaign.due > change.now:
        return
    for battle in campaign.open_battles:
        if battle.choose_by is not None and battle.choose_by <= change.now:
            scenarios.choose_by_dice(change, battle)
            battles.announce_choice(change, battle)
    if campaign.reminder is not None and campaign.reminder <= change.now:
        _remind(change, undisturbed)
    if campaign.awaits_deadline or campaign.next_round is None or campaign.next_round > change.now:
        return
    campaign.next_round = None
    if campaign.round and (campaign.is_last_round or len(campaign.active) < 2):
        entrants.close(change, by_itself=True)
    elif len(campaign.active) > 1:
        for battle in campaign.open_battles:
            if battle.stage is BattleStage.ARRANGED:
                change.tell(f"The next round is due, and battle {battle.number} never started.")
                battle.replaced = True
                results.call_off(change, battle)
        battles.begin_round(change, pairing or battles.next_pairing(campaign, change), by_itself=True)


def _remind(change: CampaignChange, undisturbed: Collection[int]) -> None:
    campaign = change.campaign
    campaign.reminder = None
    if not campaign.awaits_deadline or campaign.deadline is None or campaign.deadline <= change.now:
        return
    for battle in campaign.open_battles:
        for entrant in campaign.sides(battle) if battle.stage is BattleStage.ARRANGED else ():
            if not is_ready(change, entrant):  # its opponent would have no game at all
                campaign.core_game.settle(change, entrant)
    for first in range(0, len(campaign.open_battles), _BATTLES_A_REMINDER):
        change.tell(f"The deadline is {schedule.when(campaign.deadline)}. {wording.overrun(campaign)}")
        pings = []
        for battle in campaign.open_battles[first : first + _BATTLES_A_REMINDER]:
            change.tell(results.summed_up(campaign, battle))
            pings += [entrant.number for entrant in campaign.sides(battle) if entrant.user not in undisturbed]
        change.announce(
            "The deadline is near", channel=None, lists_battles=True, shows_time=True, pings=pings
        )


def is_ready(view: CampaignView, entrant: Entrant) -> bool:
    try:
        view.campaign.core_game.require_ready(view, entrant)
    except Refusal:
        return False
    return True


def bot_plays(campaign: Campaign) -> bool:
    return campaign.setup.schedule.overrun is Overrun.BOT and campaign.mode is Mode.BOARD


def settle_unstarted(change: CampaignChange, number: int, *, has_game: bool) -> None:
    """At the deadline. The battle stays open only if the bot is now to play it."""
    campaign, battle = change.campaign, change.campaign.battle(number)
    if battle.stage is not BattleStage.ARRANGED or not is_overdue(campaign, change.now):
        return
    change.winds_down = battle.overdue = True
    sides = campaign.sides(battle)
    unready = [side for side in SIDES if not is_ready(change, sides[side])]
    for entrant in sides:
        campaign.core_game.settle(change, entrant)
    if bot_plays(campaign) and has_game and not battle.challenge:
        unready = [side for side in SIDES if not is_ready(change, sides[side])]
        if not unready:
            return
    late = f"The deadline has passed, and battle {number} never started"
    if len(unready) == 1 and not battle.challenge:
        change.tell(f"{late}, since {sides[unready[0]].name} was not ready.", *sides)
        results.begin(change, battle)
        results.forfeit(change, battle, unready[0])
        return
    change.tell(f"{late}.", *sides)
    results.call_off(change, battle)


def give_up_on(change: CampaignChange, number: int) -> None:
    """For an overdue battle whose game is gone or cannot be ended."""
    battle = change.campaign.battle(number)
    if battle.is_open and is_overdue(change.campaign, change.now):
        change.winds_down = battle.overdue = True
        change.tell(f"The deadline has passed, and the game of battle {number} cannot be decided.")
        results.call_off(change, battle)


def stop(change: CampaignChange, reason: str) -> None:
    """A limit has refused what was due, and would refuse it again."""
    campaign = change.campaign
    change.winds_down, campaign.next_round, campaign.reminder = True, None, None
    for battle in campaign.open_battles:
        battle.choose_by = None
    change.tell(f"I could not keep to the schedule. {reason}")
    change.announce("The schedule has stopped", channel=None, for_organiser=True)


def adjudicate(one: Tally, two: Tally) -> tuple[Side | None, str]:
    """Who is ahead in an unfinished game, and why."""
    if one.score != two.score:
        return int(two.score > one.score), f"the score is {one.score} to {two.score}"
    losses = f"{one.name} have lost {one.lost} of {one.started}, and {two.name} {two.lost} of {two.started}"
    worse = one.lost * two.started - two.lost * one.started
    return (int(worse > 0) if worse else None), losses
