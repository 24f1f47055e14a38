"""A scenario's rewards in credits, Reputation and XP. They are left on the state, for a campaign to enter."""

from collections.abc import Iterator, Sequence

from bot.engine import SIDES, Play, Side
from bot.systems.necromunda.model.amounts import roll
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.scenario import MOST_POINTS_PAID, Pay
from bot.wording import counted

RULE = "S-rewards"


def pay_rewards(battle: Battle, winner: Side | None, points: Sequence[int], play: Play) -> None:
    """A battle that ends before its first round pays nothing."""
    for side in SIDES if battle.round else ():
        for why, pay, times in _due(battle, side, winner, points[side]):
            if pay and times and (gains := list(_gain(battle, side, pay, times, play))):
                play.tell(RULE, f"{battle.name(side)}, for {why}: {'; '.join(gains)}.", side=side)


def _due(
    battle: Battle, side: Side, winner: Side | None, points: int
) -> Iterator[tuple[str, Pay | None, int]]:
    rewards = battle.scenario.rewards
    if winner is None:
        yield "the draw", rewards.draw, 1
    else:
        yield ("winning", rewards.winner, 1) if side == winner else ("turning out", rewards.loser, 1)
    yield counted(points, "point"), rewards.each_point, min(points, MOST_POINTS_PAID)
    yield "bottling out", rewards.bottled, battle.crews[side].bottled


def _gain(battle: Battle, side: Side, pay: Pay, times: int, play: Play) -> Iterator[str]:
    """Each in words, with its dice."""

    def rolled(amount: str) -> tuple[int, str]:
        total, faces = roll(amount, play, times)
        return total, f" ({amount}{' each' * (times > 1)}, rolls {faces})" if faces else ""

    crew = battle.crews[side]
    credits, dice = rolled(pay.credits)
    if credits:
        crew.earned += credits
        yield f"{credits} credits{dice}"
    reputation, dice = rolled(pay.reputation)
    if reputation:
        crew.reputation += reputation
        yield f"{reputation:+} Reputation{dice}"
    xp, dice = rolled(pay.xp)
    if xp:
        for fighter in battle.crew(side):
            fighter.xp += xp
        yield f"{xp} XP for each fighter{dice}"
