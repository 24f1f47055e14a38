"""Who is in a campaign: joining, dropping out, handing over, and the end."""

from itertools import count

from bot.campaign import results
from bot.campaign.change import CampaignChange
from bot.campaign.limits import require_roster_room
from bot.campaign.records import NOBODY, BattleStage, Campaign, CampaignBattle, Entrant
from bot.campaign.setup import schedule
from bot.campaign.standings import standings
from bot.engine import Roster
from bot.engine.names import LONGEST_NAME, fold, read_name
from bot.refusal import Refusal

MOST_ENTRANTS = 128
_MOST_WINNERS_PINGED = 10


def _is_taken(campaign: Campaign, name: str, but: Entrant | None = None) -> bool:
    return any(fold(entrant.name) == fold(name) for entrant in campaign.entrants if entrant is not but)


def free_name(campaign: Campaign, typed: str, but: Entrant | None = None) -> str:
    name = read_name(typed, "A roster")
    if _is_taken(campaign, name, but):
        raise Refusal(f"{campaign.name} has a roster called {name} already. Choose another name.")
    return name


def _name_after(campaign: Campaign, roster: Roster, but: Entrant | None) -> str:
    """Two players may bring the same starter."""
    stem = read_name(roster.name[:LONGEST_NAME], "A roster")
    names = (stem if n == 1 else f"{stem[: LONGEST_NAME - 4].rstrip()} {n}" for n in count(1))
    return next(name for name in names if not _is_taken(campaign, name, but))


def join(change: CampaignChange, roster: Roster | None, name: str | None = None) -> None:
    campaign = change.campaign
    change.require_open()
    if own := campaign.entrant_of(change.user):
        _come_back(change, own, brings_more=roster is not None or name is not None)
        return
    if roster is None:
        raise Refusal("Bring a roster: name a saved one or a starter, or attach a file.")
    vacant = next(filter(campaign.is_vacant, campaign.entrants), None)
    if not vacant and len(campaign.entrants) >= MOST_ENTRANTS:
        raise Refusal(f"A campaign holds {MOST_ENTRANTS} rosters. Start another with /campaign create.")
    change.whispers += campaign.rules.check_roster(roster, campaign.options)
    name = _name_after(campaign, roster, vacant) if name is None else free_name(campaign, name, vacant)
    number = vacant.number if vacant else len(campaign.entrants) + 1
    entrant = Entrant(number=number, name=name, user=change.user, since=change.interaction)
    campaign.entrants[number - 1 : number] = [entrant]
    change.records[entrant.number] = campaign.core_game.record_type.of(roster)
    require_roster_room(change, entrant)
    late = f" It is paired from round {campaign.round + 1}." if campaign.round else ""
    change.did(f"joins with {name}.{late}", entrant)
    campaign.core_game.joined(change, entrant)
    schedule.plan_next_round(change)
    change.announce("A new player", entrant)


def _come_back(change: CampaignChange, entrant: Entrant, *, brings_more: bool) -> None:
    if entrant.active:
        raise Refusal(f"You are in already, with {entrant.name}. To change it, use /campaign upload.")
    if brings_more:
        raise Refusal(f"You come back with {entrant.name}, as it stood. Use /campaign join with no roster.")
    entrant.active = True
    change.did(f"is back, with {entrant.name}.", entrant)
    schedule.plan_next_round(change)
    change.announce("A player is back", entrant)


def drop_out(change: CampaignChange, entrant: Entrant) -> None:
    """Its results stand, and it forfeits an unfinished battle."""
    campaign = change.campaign
    change.require_open()
    change.require_player_of(entrant)
    if not entrant.active:
        raise Refusal(f"{entrant.name} has dropped out already.")
    battle = campaign.open_battle_of(entrant)
    # Conceding rolls the battle's injuries, which a forfeit would spare the player.
    if battle and battle.stage is BattleStage.FIGHTING and change.user == entrant.user:
        raise Refusal("Your battle is under way. Finish it or use /game concede there, and then leave.")
    change.winds_down = True
    change.did(f"takes {entrant.name} out of the campaign. Its results stand.", entrant)
    _leave(change, entrant, battle)


def _leave(change: CampaignChange, entrant: Entrant, forfeited: CampaignBattle | None) -> None:
    entrant.active = False
    results.give_up_claims(change, entrant)
    change.announce("A player leaves", channel=None)
    if forfeited:
        results.forfeit(change, forfeited, forfeited.entrants.index(entrant.number))


def forget(change: CampaignChange, user: int) -> None:
    """Remove a person's id and name. Their roster drops out, and stays for the others' results."""
    campaign = change.campaign
    campaign.people.pop(user, None)
    if campaign.organiser == user:
        campaign.organiser = NOBODY
    if not (entrant := campaign.entrant_of(user)):
        return
    if entrant.active and campaign.is_open:
        battle = campaign.open_battle_of(entrant)
        change.tell(f"{entrant.name} has left the campaign. Its results stand.", entrant)
        # One that is still under way has a stand-in, and its game will decide it.
        _leave(change, entrant, battle if battle and battle.stage is BattleStage.ARRANGED else None)
    entrant.user, entrant.active = NOBODY, False


def hand_over(change: CampaignChange, entrant: Entrant, user: int) -> None:
    campaign = change.campaign
    change.require_organiser()
    if own := campaign.entrant_of(user):
        raise Refusal(f"That player has {own.name} in this campaign already. Name someone else.")
    entrant.user = user
    change.did(f"hands {entrant.name} to another player.", entrant)
    change.tell(f"now plays {entrant.name}.", entrant, by=user)
    change.announce("A new player", entrant, pings=[entrant.number])


def appoint(change: CampaignChange, user: int, *, by_moderator: bool) -> None:
    if not by_moderator:
        change.require_organiser()
    change.campaign.organiser = user
    change.did("hands the campaign over.")
    change.tell("is now the organiser.", by=user)
    change.announce("A new organiser", channel=None, for_organiser=True)


def move(change: CampaignChange, channel: int, forum: int | None = None, *, threads: bool = True) -> None:
    """`threads` says whether the bot can open any there."""
    change.require_organiser()
    if change.campaign.channel == channel:
        raise Refusal(
            "The campaign is in this channel already. Use this command in the one that it should go to."
        )
    change.campaign.channel, change.campaign.forum = channel, forum
    change.did("moves the campaign here. Its open threads stay where they are.")
    if change.campaign.uses_threads and not threads:
        change.campaign.uses_threads = False
        change.tell("I cannot open threads here, so the players choose a channel for each new battle.")
    change.announce(change.campaign.name, channel=None)


def require_endable(change: CampaignChange, *, by_moderator: bool) -> None:
    if not by_moderator:
        change.require_organiser()
    change.require_open()


def end(change: CampaignChange, *, by_moderator: bool = False) -> None:
    require_endable(change, by_moderator=by_moderator)
    close(change)


def close(change: CampaignChange, *, by_itself: bool = False) -> None:
    campaign = change.campaign
    change.winds_down, change.publishes_seed = True, campaign.sealed_rolls > 0
    campaign.is_open, campaign.challenges = False, []
    campaign.deadline = campaign.reminder = campaign.next_round = None
    for battle in campaign.open_battles:
        results.call_off(change, battle)
    first = [row.entrant for row in standings(campaign) if row.place == 1 and row.played]
    verdict = f" First place: {' and '.join(entrant.name for entrant in first)}." if first else ""
    if by_itself:
        change.tell(f"The campaign ends after round {campaign.round}.{verdict}", *first)
    else:
        change.did(f"ends the campaign.{verdict}", *first)
    pings = [entrant.number for entrant in first[:_MOST_WINNERS_PINGED]] if by_itself else []
    change.announce("The campaign is over", channel=None, shows_table=True, pings=pings)
