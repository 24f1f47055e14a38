"""A battle's course in the campaign: begun, then decided or cancelled, once."""

from bot.campaign import rewards
from bot.campaign.battles import arrange
from bot.campaign.change import CampaignChange, CampaignView
from bot.campaign.records import BattleStage, Bye, Campaign, CampaignBattle, Entrant
from bot.campaign.setup import schedule, territories
from bot.engine import SIDES, Roster, Side, State, other
from bot.refusal import Refusal

HIGHEST_SCORE = 100_000


def starting_rosters(view: CampaignView, battle: CampaignBattle) -> list[Roster]:
    """The rosters to start with, if both sides are ready."""
    if battle.stage is not BattleStage.ARRANGED:
        raise Refusal(
            "This battle has been called off. See how the campaign stands with /campaign standings."
        )
    for entrant in view.campaign.sides(battle):
        view.campaign.core_game.require_ready(view, entrant)
    return [view.campaign.core_game.fielded(view, battle, side) for side in SIDES]


def begin(change: CampaignChange, battle: CampaignBattle) -> None:
    battle.stage = BattleStage.FIGHTING
    change.campaign.core_game.before_battle(change, battle)


def outcome(campaign: Campaign, battle: CampaignBattle) -> str:
    if battle.stage is not BattleStage.DECIDED:
        return {BattleStage.ARRANGED: "not started", BattleStage.FIGHTING: "under way"}.get(
            battle.stage, "cancelled"
        )
    result = "a draw" if battle.winner is None else f"{campaign.sides(battle)[battle.winner].name} won"
    if any(battle.scores):
        result += f", {campaign.rewards_of(battle).score} {battle.scores[0]} to {battle.scores[1]}"
    return result + ", played elsewhere" * battle.elsewhere + ", settled at the deadline" * battle.overdue


def summed_up(campaign: Campaign, battle: CampaignBattle) -> str:
    return f"{campaign.title(battle)}: {outcome(campaign, battle)}."


def finish(change: CampaignChange, battle: CampaignBattle, state: State) -> None:
    campaign = change.campaign
    one, two = (campaign.rules_of(battle).tally(state, side) for side in SIDES)
    battle.stage, battle.winner = BattleStage.DECIDED, state.result.winner if state.result else None
    battle.scores, battle.losses = (one.score, two.score), (one.lost, two.lost)
    change.tell(summed_up(campaign, battle), *campaign.sides(battle))
    _enter(change, battle, state)
    rewards.award(change, battle)
    _close(change, battle, "After the battle")


def _enter(change: CampaignChange, battle: CampaignBattle, state: State | None) -> None:
    """The stake changes hands first, so that it pays its new holder."""
    territories.award(change, battle)
    change.campaign.core_game.after_battle(change, battle, state)
    for entrant in change.campaign.sides(battle) if state or battle.elsewhere else ():
        entrant.played = []


def record(
    change: CampaignChange,
    sides: tuple[Entrant, Entrant],
    winner: Side | None,
    scores: tuple[int, int] = (0, 0),
    *,
    rewarded: bool = True,
    another: bool = False,
) -> None:
    """A game played elsewhere. If the two have a battle open, this is its result."""
    campaign = change.campaign
    change.require_organiser()
    if not all(0 <= score <= HIGHEST_SCORE for score in scores):
        raise Refusal(f"A score runs from 0 to {HIGHEST_SCORE}.")
    battle = campaign.open_battle_of(sides[0])
    if battle is None or {*battle.entrants} != {side.number for side in sides}:
        if not another:
            _require_no_result_yet(campaign, sides)
        battle = arrange(change, *sides, challenge=True)
    if battle.entrants[0] != sides[0].number:
        winner, scores = None if winner is None else 1 - winner, (scores[1], scores[0])
    if battle.stage is BattleStage.ARRANGED:
        begin(change, battle)
    battle.stage, battle.winner, battle.scores, battle.elsewhere = BattleStage.DECIDED, winner, scores, True
    change.did(f"records a result. {summed_up(campaign, battle)}", *sides)
    _enter(change, battle, None)
    if rewarded:
        rewards.award(change, battle)
    _close(change, battle, "A result")


def _require_no_result_yet(campaign: Campaign, sides: tuple[Entrant, Entrant]) -> None:
    for battle in campaign.battles:
        met = {*battle.entrants} == {side.number for side in sides}
        if met and battle.round == campaign.round and battle.stage is BattleStage.DECIDED:
            raise Refusal(
                f"Those two have a result this round already. {summed_up(campaign, battle)} To change it, "
                "use /campaign correct. If they played a second game, set the another option."
            )


def forfeit(change: CampaignChange, battle: CampaignBattle, side: Side) -> None:
    """A side's player has gone. The opponent wins a battle under way, or has a bye for a paired one."""
    campaign = change.campaign
    sides = campaign.sides(battle)
    if battle.stage is BattleStage.FIGHTING:
        battle.stage, battle.winner = BattleStage.DECIDED, other(side)
        change.tell(f"{sides[side].name} forfeits. {summed_up(campaign, battle)}", *sides)
        _enter(change, battle, None)
        rewards.award(change, battle)
        _close(change, battle, "A forfeit")
        return
    if not battle.challenge:
        opponent = sides[other(side)]
        campaign.byes.append(Bye(round=battle.round, entrant=opponent.number))
        battle.replaced = True
        change.tell(f"{opponent.name} has a bye in place of battle {battle.number}.", opponent)
        change.announce("A bye", channel=None)
    call_off(change, battle)


def give_up_claims(change: CampaignChange, entrant: Entrant) -> None:
    """Nobody must be left waiting on a roster that has dropped out."""
    campaign = change.campaign
    campaign.challenges = [made for made in campaign.challenges if entrant.number not in made]
    campaign.core_game.dropped_out(change, entrant)
    territories.give_up(change, entrant)
    rewards.give_up_picks(change, entrant)


def cancel(change: CampaignChange, battle: CampaignBattle) -> None:
    change.require_organiser()
    if not battle.is_open:
        raise Refusal("That battle is over already. To change its result, use /campaign correct.")
    change.winds_down = True
    change.did(f"calls off battle {battle.number}.", *change.campaign.sides(battle))
    call_off(change, battle)


def call_off(change: CampaignChange, battle: CampaignBattle) -> None:
    battle.stage = BattleStage.CANCELLED
    runs_itself = change.campaign.setup.schedule.pairs_itself
    change.tell(f"{summed_up(change.campaign, battle)} It changes nothing.", *change.campaign.sides(battle))
    _close(
        change,
        battle,
        "No result",
        for_organiser=not runs_itself and change.user != change.campaign.organiser,
    )


def _close(
    change: CampaignChange, battle: CampaignBattle, title: str, *, for_organiser: bool = False
) -> None:
    campaign = change.campaign
    battle.lineups = battle.chooser = battle.choose_by = None
    for entrant in campaign.sides(battle):
        if not entrant.active:
            give_up_claims(change, entrant)
    change.announce(
        title,
        *campaign.sides(battle),
        battle=battle.number,
        channel=battle.channel,
        for_organiser=for_organiser,
    )
    if campaign.is_open and not battle.challenge and not any(not b.challenge for b in campaign.open_battles):
        change.tell(f"Every battle of round {campaign.round} is over.")
        campaign.next_round = None
        schedule.plan_next_round(change)
        pinged = not (for_organiser or campaign.next_round or change.user == campaign.organiser)
        change.announce(
            f"Round {campaign.round} is over",
            channel=None,
            shows_table=True,
            shows_time=True,
            for_organiser=pinged,
        )


def follow(change: CampaignChange, battle: CampaignBattle, channel: int | None) -> None:
    """The battle's game has lost its thread, or moved."""
    battle.channel = channel
    if channel is None:
        place = "thread" if change.campaign.uses_threads else "channel"
        text = f"{change.campaign.title(battle)} has lost its {place}. The game is kept as it stood."
        change.tell(text)
        change.announce(f"A {place} is gone", battle=battle.number, channel=None, pings=battle.entrants)
