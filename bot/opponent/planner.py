"""Plans for a person's round: proposed by the normal opponent's judgement, and held to their words.

Like the opponent, a planner is handed the snapshot and its own side's plans, never the dice or the enemy's.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic

from bot.dice.sources import Dice
from bot.engine import Order, Plan, Rules, Side
from bot.engine.rules import S
from bot.refusal import Refusal
from bot.registry import part, parts_of


class BestDice(Dice):
    """For a rehearsal, in which every move gets where it is going."""

    def roll(self, count: int, sides: int) -> list[int]:
        return [sides] * count


def no_whims() -> random.Random:
    """The same position always gets the same advice."""
    return random.Random(0)


class Planner(Generic[S]):
    """As it stands it proposes nothing, and leaves queued orders to the rules. It never changes a state."""

    terms = ""  # what every plan may do besides its own words

    def __init__(self, rules: Rules[S]) -> None:
        self.rules = rules

    def propose(self, state: S, side: Side) -> list[Plan]:
        """For each piece that has yet to act, in order. If none has, for the next round."""
        return []

    def alternatives(self, state: S, plans: Sequence[Plan], plan: Plan) -> Mapping[str, Plan]:
        """What could take the place of one of `plans`, by a short label."""
        return {}

    def concerns(self, state: S, plan: Plan) -> Mapping[str, str]:
        """What its owner would want to know before it goes on: a sentence for each, by a lasting key."""
        return {}

    def is_spent(self, state: S, plan: Plan) -> bool:
        """Whether its time has gone by, followed or not."""
        return True

    def due(self, state: S, plans: Sequence[Plan]) -> Plan | None:
        """Which of the deciding side's plans answers the decision in hand."""
        return None

    def next_order(self, state: S, plans: Sequence[Plan], plan: Plan) -> tuple[Order | None, Plan]:
        """For the plan that is due: an order, unless a step is passed over, and what is left of the plan.

        Refuses, saying why, if the plan must stop.
        """
        raise NotImplementedError

    def follow(self, state: S, queued: Plan) -> Iterator[Order]:
        """As `Rules.follow`."""
        return self.rules.follow(state, queued)

    def accepting_concerns(self, state: S, plan: Plan) -> Plan:
        return plan.model_copy(
            update={"known": list(dict.fromkeys([*plan.known, *self.concerns(state, plan)]))}
        )

    def stop_for_news(self, state: S, plan: Plan) -> None:
        for key, sentence in self.concerns(state, plan).items():
            if key not in plan.known:
                raise Refusal(sentence)


def planner_for(scenario: str, rules: Rules[Any]) -> Planner[Any]:
    name = parts_of(scenario).planner
    planner: Planner[Any] = (part(name) if name else Planner)(rules)
    return planner


def without(plan: Plan, *positions: int) -> Plan:
    """With those steps taken."""
    return plan.model_copy(update={"steps": [s for n, s in enumerate(plan.steps) if n not in positions]})
