"""The end of the battle."""

from collections.abc import Collection

from bot.engine import SIDES, Play, Result, Side, Story, Weight, other
from bot.systems.necromunda.after_battle.wrap_up import wrap_up
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.scenario import Reward


def verdict(battle: Battle, play: Play) -> None:
    """After an End phase: the last gang left wins, or else a feature may decide, or else the round limit."""
    present = [side for side in SIDES if battle.on_board(side)]
    verdicts = [found for feature in battle.features if (found := feature.verdict())]
    rule, limit = battle.scenario.rules.ending, battle.terms.round_limit
    winner: Side | None = None
    if not present:
        cause = "Neither gang is left on the battlefield"
    elif len(present) == 1:
        winner, cause = present[0], f"Only {battle.name(present[0])} remain on the battlefield"
    elif decided := [found for found in verdicts if found.winner is not None]:
        winner, cause = decided[0]
    elif limit and battle.round >= limit:
        cause = f"The agreed limit of {limit} rounds is reached"
    else:
        for found in verdicts:
            play.tell(rule, f"{found.cause}: the battle goes on.", story=Story(did=f"{found.cause}."))
        return
    play.tell(rule, f"{cause}: the battle ends.", side=winner, weight=Weight.DETAIL)
    if any(crew.withdrawn for crew in battle.crews):
        withdrawal(battle, play)
    else:
        finish(battle, winner, cause, play)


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
    wrap_up(battle, winner, play, stranded)
    for fighter in battle.fighters:
        fighter.ready = False
    for rule, reward in rewards(battle, winner):
        play.tell(rule, reward, side=winner)
    play.end_report()


def rewards(battle: Battle, winner: Side | None) -> list[tuple[str | None, str]]:
    """Each rule's id, and what it gives."""
    given = ((reward.rule, reward_text(battle, reward, winner)) for reward in battle.scenario.rewards)
    return [(rule, text) for rule, text in given if text]


def reward_text(battle: Battle, reward: Reward, winner: Side | None) -> str:
    return reward.drawn if winner is None else reward.won.replace("{winner}", battle.name(winner))
