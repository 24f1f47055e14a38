"""Setting a campaign's times. `Campaign.due` is the next of them, and `running` acts on it."""

from datetime import UTC, datetime

from bot.campaign.change import CampaignChange
from bot.campaign.setup.model import DAY, HOUR
from bot.refusal import Refusal


def when(moment: int) -> str:
    at = datetime.fromtimestamp(moment, UTC)
    return f"{at:%a} {at.day} {at:%b, %H:%M} UTC"


def set_deadline(change: CampaignChange, deadline: int | None) -> None:
    campaign = change.campaign
    warning = campaign.setup.schedule.reminder_hours * HOUR
    campaign.deadline = deadline
    campaign.reminder = deadline - warning if deadline and 0 < warning < deadline - change.now else None


def start_round(change: CampaignChange) -> None:
    days = change.campaign.setup.schedule.round_days
    change.campaign.next_round = None
    set_deadline(change, int(change.now) + days * DAY if days else None)


def make_time_for_battle(change: CampaignChange) -> None:
    """Outside a round, a new battle has until the next pairing, or else a round's length."""
    campaign = change.campaign
    if not campaign.setup.schedule.round_days:
        return
    if (campaign.next_round or 0) > max(campaign.deadline or 0, change.now):
        set_deadline(change, campaign.next_round)
    elif campaign.deadline is None or (campaign.deadline <= change.now and not campaign.open_battles):
        set_deadline(change, int(change.now) + campaign.setup.schedule.round_days * DAY)


def plan_next_round(change: CampaignChange) -> None:
    """Call it whenever a round may have ended, a player has joined or the schedule has changed."""
    campaign, schedule = change.campaign, change.campaign.setup.schedule
    between_rounds = all(battle.challenge for battle in campaign.open_battles)
    may_begin = campaign.round or len(campaign.active) > 1
    if not (campaign.is_open and between_rounds and may_begin):
        campaign.next_round = None
    elif campaign.is_last_round:
        campaign.next_round = int(change.now)
    elif not schedule.pairs_itself:
        campaign.next_round = None
    elif campaign.next_round is None:
        wait = schedule.break_hours * HOUR if campaign.round else schedule.joining_days * DAY
        campaign.next_round = int(change.now) + wait
        if wait:
            change.tell(f"Round {campaign.round + 1} will be paired on {when(campaign.next_round)}.")


def extend(change: CampaignChange, shown: int) -> None:
    """By a day. `shown` is the time that the organiser saw, so a second press adds nothing."""
    campaign = change.campaign
    change.require_organiser()
    change.require_open()
    if shown != campaign.next_step:
        raise Refusal("The campaign's times have changed since you saw them. Press Set-up again.")
    later = max(shown, int(change.now)) + DAY
    if campaign.awaits_deadline:
        set_deadline(change, later)
        change.did(f"moves the deadline to {when(later)}.")
    else:
        campaign.next_round = later
        if campaign.open_battles:
            make_time_for_battle(change)
        change.did(f"puts the next round off until {when(later)}.")
    change.announce("More time", channel=None, shows_time=True)


def after_restore(change: CampaignChange) -> None:
    """The players may have lost moves, and the backup's deadline may be long past."""
    campaign = change.campaign
    if campaign.deadline and campaign.open_battles:
        set_deadline(
            change, max(campaign.deadline, int(change.now) + campaign.setup.schedule.round_days * DAY)
        )
        change.tell(f"The campaign was restored from a backup. The deadline is {when(campaign.deadline)}.")
        change.announce("More time", channel=None, shows_time=True)
