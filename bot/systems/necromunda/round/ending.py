"""The end of the battle."""

from collections.abc import Collection

from bot.engine import SIDES, Play, Result, Side, Story, Weight, other
from bot.systems.necromunda.after_battle.rewards import pay_rewards
from bot.systems.necromunda.after_battle.wrap_up import wrap_up
from bot.systems.necromunda.model.battle import Battle, Trace
from bot.systems.necromunda.model.scenario import Reward
from bot.wording import counted


def verdict(battle: Battle, play: Play) -> None:
    """After an End phase."""
    rule = battle.scenario.rules.ending
    if not (outcome := _outcome(battle)):
        causes = [found.cause for feature in battle.features if (found := feature.verdict())]
        for cause in causes + [score(battle)] * battle.scenario.has_points:
            play.tell(rule, f"{cause}: the battle goes on.", story=Story(did=f"{cause}."))
        return
    winner, cause = outcome
    play.tell(rule, f"{cause}: the battle ends.", side=winner, weight=Weight.DETAIL)
    if any(crew.withdrawn for crew in battle.crews):
        withdrawal(battle, play)
    else:
        finish(battle, winner, cause, play)


def score(battle: Battle) -> str:
    first, second = map(battle.points, SIDES)
    if first == second:
        return f"The gangs are level on {counted(first, 'point')}"
    lead = f"{counted(max(first, second), 'point')} to {min(first, second)}"
    return f"{battle.name(int(second > first))} lead by {lead}"


def _outcome(battle: Battle) -> tuple[Side | None, str] | None:
    """The winner and the cause, if it is over: by points, the last gang left, a feature or the last round."""
    scenario, limit = battle.scenario, battle.terms.round_limit
    present, points = [side for side in SIDES if battle.on_board(side)], [*map(battle.points, SIDES)]
    leader = None if points[0] == points[1] else points.index(max(points))
    if leader is not None and scenario.victory.points and points[leader] >= scenario.victory.points:
        return leader, f"{battle.name(leader)} have {counted(points[leader], 'point')} to {min(points)}"
    if len(present) == 1:
        return present[0], f"Only {battle.name(present[0])} remain on the battlefield"
    if not present:
        return _by_default(battle, leader), "Neither gang is left on the battlefield"
    for found in (feature.verdict() for feature in battle.features):
        if found and found.winner is not None:
            return found
    if scenario.ending.rounds and battle.round >= scenario.ending.rounds:
        if scenario.ending.winner != "most points":
            return _by_default(battle, leader), f"Round {battle.round} was the last"
        if leader is not None:
            return leader, f"{score(battle)} after round {battle.round}"
    return (
        (None, f"The agreed limit of {limit} rounds is reached") if limit and battle.round >= limit else None
    )


def _by_default(battle: Battle, leader: Side | None) -> Side | None:
    named = battle.scenario.ending.winner
    return leader if named == "most points" else next((s for s in SIDES if battle.role(s) == named), None)


def withdrawal(battle: Battle, play: Play) -> None:
    """A gang that withdraws loses, whatever ground it holds."""
    stayed = [side for side in SIDES if not battle.crews[side].withdrawn]
    cause = f"{battle.name(other(stayed[0]))} withdrew" if stayed else "Both gangs withdrew"
    finish(battle, stayed[0] if stayed else None, cause, play)


def concede(battle: Battle, side: Side, play: Play) -> None:
    stranded = [f.id for f in battle.on_board(side) if any(each.cuts_off(f) for each in battle.features)]
    finish(battle, other(side), f"{battle.name(side)} conceded", play, stranded)


def finish(
    battle: Battle, winner: Side | None, cause: str, play: Play, stranded: Collection[str] = ()
) -> None:
    text = f"{'A draw' if winner is None else f'{battle.name(winner)} win'}. {cause}."
    battle.result = Result(winner=winner, text=text, rule=battle.scenario.rules.victory)
    battle.steps.clear()
    play.tell(battle.scenario.rules.victory, text, side=winner, weight=Weight.HEADLINE)
    points = [*map(battle.points, SIDES)]  # those who succumb afterwards score nothing
    present = battle.on_board()
    wrap_up(battle, winner, play, stranded)
    # The last picture is of the battle as it ended, so it still shows them.
    battle.traces += [Trace(kind="succumbed", points=(f.at,), who=f.id) for f in present if not f.on_board]
    pay_rewards(battle, winner, points, play)
    for fighter in battle.fighters:
        fighter.ready = False
    for rule, reward in rewards(battle, winner):
        play.tell(rule, reward, side=winner)
    play.end_report()


def rewards(battle: Battle, winner: Side | None) -> list[tuple[str | None, str]]:
    """Each rule's id, and what it gives."""
    given = ((reward.rule, reward_text(battle, reward, winner)) for reward in battle.scenario.rewards.notes)
    return [(rule, text) for rule, text in given if text]


def reward_text(battle: Battle, reward: Reward, winner: Side | None) -> str:
    return reward.drawn if winner is None else reward.won.replace("{winner}", battle.name(winner))
