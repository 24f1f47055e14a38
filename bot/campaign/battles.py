"""Arranging battles: rounds, challenges and replays."""

from collections import Counter
from collections.abc import Iterable

from bot.campaign.change import CampaignChange, CampaignView
from bot.campaign.limits import MOST_BATTLES, MOST_UNANSWERED, CampaignFull
from bot.campaign.pairing import Pairing, pair
from bot.campaign.records import NOBODY, BattleStage, Bye, Campaign, CampaignBattle, Entrant
from bot.campaign.setup import scenarios, schedule, territories
from bot.campaign.setup.briefing import briefing
from bot.campaign.standings import standings
from bot.refusal import Refusal
from bot.wording import counted


def _require_free(campaign: Campaign, entrant: Entrant) -> None:
    if not entrant.active:
        raise Refusal(f"{entrant.name} has dropped out. Its player can come back with /campaign join.")
    if battle := campaign.open_battle_of(entrant):
        raise Refusal(
            f"{entrant.name} cannot be in two battles at once. Finish this one first, or have the organiser "
            f"cancel it. {campaign.title(battle)}."
        )


def _require_match(change: CampaignChange, one: Entrant, two: Entrant) -> None:
    change.require_open()
    if one is two:
        raise Refusal(f"{one.name} cannot fight itself. Name another roster.")
    for entrant in (one, two):
        _require_free(change.campaign, entrant)


def arrange(
    change: CampaignChange,
    one: Entrant,
    two: Entrant,
    *,
    challenge: bool = False,
    scenario: str | None = None,
) -> CampaignBattle:
    """With no stake, and in the campaign's own scenario unless another is given."""
    campaign = change.campaign
    _require_match(change, one, two)
    if len(campaign.battles) >= MOST_BATTLES:
        raise CampaignFull(f"{MOST_BATTLES:,} battles")
    battle = CampaignBattle(
        number=len(campaign.battles) + 1,
        round=campaign.round,
        entrants=(one.number, two.number),
        since=change.interaction,
        challenge=challenge,
        scenario=scenario,
    )
    schedule.make_time_for_battle(change)
    campaign.battles.append(battle)
    return battle


def _set_terms(change: CampaignChange, battle: CampaignBattle, challenger: Entrant) -> str:
    """Give a new battle its scenario and its stake. Returns the words that announce it."""
    scenarios.assign(change, battle, challenger)
    territories.stake(change, battle, challenger)
    return " ".join([f"{change.campaign.title(battle)}.", *briefing(change, battle)])


def announce_battle(change: CampaignChange, title: str, battle: CampaignBattle) -> None:
    change.announce(title, battle=battle.number, channel=None, shows_time=True)
    _ask_players(change, [battle])


def announce_choice(change: CampaignChange, battle: CampaignBattle) -> None:
    announce_battle(change, "The battle is chosen", battle)


def require_pairable(change: CampaignChange, after: int | None = None) -> None:
    """`after` is the round that the user takes to be the last, if they pressed a button that says so."""
    campaign = change.campaign
    change.require_organiser()
    change.require_open()
    if after not in (None, campaign.round):
        raise Refusal("That round has been paired already. See it with /campaign standings.")
    if unfinished := campaign.open_battles:
        raise Refusal(
            "Every battle must be over first. Let these finish, enter their results with /campaign record, "
            "or use /campaign cancel.\n" + "\n".join(map(campaign.title, unfinished))
        )
    if len(campaign.active) < 2:
        raise Refusal("A round needs two players. They enter with /campaign join.")


def _played(campaign: Campaign) -> list[tuple[int, int]]:
    return [battle.entrants for battle in campaign.battles if battle.stage is BattleStage.DECIDED]


def next_pairing(campaign: Campaign, view: CampaignView | None = None) -> Pairing:
    """Close ratings need the `view`. Equal ones stay in the order of the table."""
    busy = {n for each in campaign.open_battles if each.stage is BattleStage.FIGHTING for n in each.entrants}
    ranked = [r.entrant for r in standings(campaign) if r.entrant.active and r.entrant.number not in busy]
    if view and campaign.setup.close_ratings:
        ranked.sort(key=lambda entrant: -campaign.core_game.rating(view, entrant))
    return pair(
        [entrant.number for entrant in ranked], _played(campaign), [bye.entrant for bye in campaign.byes]
    )


def pair_round(change: CampaignChange, after: int | None = None, pairing: Pairing | None = None) -> None:
    """`pairing` is the campaign's `next_pairing`, if that has been worked out already."""
    require_pairable(change, after)
    begin_round(change, pairing or next_pairing(change.campaign, change))


def begin_round(change: CampaignChange, pairing: Pairing, *, by_itself: bool = False) -> None:
    campaign, played = change.campaign, _played(change.campaign)
    places = {row.entrant.number: place for place, row in enumerate(standings(campaign))}
    campaign.round += 1
    campaign.challenges = []
    schedule.start_round(change)
    rounds = campaign.setup.schedule.rounds
    named = f"round {campaign.round}" + f" of {rounds}" * (rounds >= campaign.round)
    if by_itself:
        change.tell(f"This is {named}.")
    else:
        change.did(f"pairs {named}.")
    if campaign.deadline:
        change.tell(f"Its deadline is {schedule.when(campaign.deadline)}.")
    carried_over = campaign.open_battles
    for battle in carried_over:
        battle.round, battle.challenge = campaign.round, False
        text = f"{campaign.title(battle)} is under way, so it is their battle of this round."
        change.tell(text, *campaign.sides(battle))
    if pairing.bye:
        campaign.byes.append(Bye(round=campaign.round, entrant=pairing.bye))
        change.tell(f"{campaign.entrant(pairing.bye).name} has the bye.", campaign.entrant(pairing.bye))
    as_side_a = Counter(first for first, _ in played)
    for two in pairing.pairs:
        sides = [campaign.entrant(number) for number in sorted(two, key=as_side_a.__getitem__)]
        rematch = " A rematch could not be avoided." if two in played or two[::-1] in played else ""
        challenger = campaign.entrant(max(two, key=places.__getitem__))
        change.tell(_set_terms(change, arrange(change, *sides), challenger) + rematch, *sides)
    change.announce(f"Round {campaign.round}", channel=None, lists_battles=True, shows_time=True)
    _ask_players(change, campaign.open_battles[len(carried_over) :])


def challenge(change: CampaignChange, one: Entrant, two: Entrant) -> None:
    """The organiser's challenge is arranged at once. A player's must be accepted."""
    campaign = change.campaign
    change.require_player_of(one)
    _require_challenges(change)
    _require_match(change, one, two)
    if change.user != one.user:
        battle = arrange(change, one, two, challenge=True)
        change.did(f"arranges a challenge. {_set_terms(change, battle, one)}", one, two)
        announce_battle(change, "A challenge", battle)
        return
    if (one.number, two.number) in campaign.challenges:
        raise Refusal(f"{two.name} has your challenge already. Wait for the answer.")
    if (two.number, one.number) in campaign.challenges:
        answer(change, two, one, accept=True)
        return
    _require_within_limit(campaign, one, two)
    if sum(challenger == one.number for challenger, _ in campaign.challenges) >= MOST_UNANSWERED:
        raise Refusal(f"{one.name} has {MOST_UNANSWERED} unanswered challenges. Withdraw one first.")
    campaign.challenges.append((one.number, two.number))
    change.did(f"sends {two.name} a challenge from {one.name}.", one, two)
    change.announce("A challenge", channel=None, challenge=(one.number, two.number), pings=[two.number])


def answer(change: CampaignChange, one: Entrant, two: Entrant, *, accept: bool) -> None:
    campaign = change.campaign
    if (one.number, two.number) not in campaign.challenges:
        raise Refusal("That challenge has been answered already, or has lapsed. Nothing was changed.")
    campaign.challenges.remove((one.number, two.number))
    if not accept and change.user == one.user:
        change.did(f"withdraws the challenge to {two.name}.", one, two)
        change.announce("A challenge")
        return
    change.require_player_of(two)
    if not accept:
        change.did(f"declines the challenge of {one.name}.", one, two)
        change.announce("A challenge", pings=[one.number])
        return
    if change.user == one.user:
        raise Refusal(f"Your own challenge is for {campaign.name_of(two.user)} to accept.")
    _require_challenges(change)
    _require_within_limit(campaign, one, two)
    battle = arrange(change, one, two, challenge=True)
    change.did(f"accepts the challenge. {_set_terms(change, battle, one)}", one, two)
    announce_battle(change, "A challenge", battle)


def _require_challenges(change: CampaignChange) -> None:
    if not change.campaign.allows_challenges and change.user != change.campaign.organiser:
        raise Refusal("The organiser has turned challenges off. Wait for the next round.")


def _require_within_limit(campaign: Campaign, one: Entrant, two: Entrant) -> None:
    """Those that were called off count too, since each may have opened a thread."""
    challenges = [
        b for b in campaign.battles if b.challenge and not b.elsewhere and b.round == campaign.round
    ]
    if sum(_may_have_met(campaign, battle, one, two) for battle in challenges) >= campaign.challenge_limit:
        raise Refusal(
            f"Two rosters may fight {counted(campaign.challenge_limit, 'challenge')} a round, and {one.name} "
            f"and {two.name} have had theirs. Challenge someone else, or ask the organiser to arrange it or "
            "to raise the challenge limit with /campaign correct."
        )


def _may_have_met(campaign: Campaign, battle: CampaignBattle, one: Entrant, two: Entrant) -> bool:
    """A roster that joined after the battle may belong to a player of it who has deleted their data."""

    def may_be(entrant: Entrant, side: Entrant) -> bool:
        return side.number == entrant.number or (side.user == NOBODY and entrant.since > battle.since)

    a, b = campaign.sides(battle)
    return (may_be(one, a) and may_be(two, b)) or (may_be(one, b) and may_be(two, a))


def _ask_players(change: CampaignChange, battles: Iterable[CampaignBattle]) -> None:
    """A battle that lacks a scenario or a channel has no game yet to ping its players."""
    campaign = change.campaign
    for battle in battles:
        if battle.chooser and battle.choose_by:
            change.tell(
                f"{campaign.title(battle)}. {campaign.entrant(battle.chooser).name} has until "
                f"{schedule.when(battle.choose_by)} to choose what is played. Then the dice choose."
            )
            change.announce("Your choice", battle=battle.number, channel=None, pings=[battle.chooser])
        elif not campaign.uses_threads:
            change.tell(
                f"{campaign.title(battle)} needs a channel. Play it in this one, or use "
                "/campaign standings in another and choose it there."
            )
            change.announce("Your battle", battle=battle.number, channel=None, pings=battle.entrants)


def replay(change: CampaignChange, battle: CampaignBattle) -> None:
    campaign = change.campaign
    change.require_organiser()
    if not may_replay(campaign, battle):
        raise Refusal("That battle cannot be replayed now. Arrange another with /campaign challenge.")
    battle.replaced = True
    again = arrange(change, *campaign.sides(battle), challenge=battle.challenge, scenario=battle.scenario)
    again.options, again.rescue = dict(battle.options), battle.rescue
    staked = any(each.stake == battle.stake for each in campaign.open_battles)
    if battle.stake and not staked and campaign.holders.get(battle.stake) == battle.staked_by:
        again.stake, again.staked_by = battle.stake, battle.staked_by
    change.did(f"has battle {battle.number} played again. {campaign.title(again)}.", *campaign.sides(battle))
    announce_battle(change, "A replay", again)


def may_replay(campaign: Campaign, battle: CampaignBattle) -> bool:
    current = campaign.is_open and battle.round == campaign.round
    return current and battle.stage is BattleStage.CANCELLED and not battle.replaced
