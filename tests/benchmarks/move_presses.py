"""The presses that an activation takes, counted through the real panels.

The normal opponent plays both sides, and each thing that it does is looked for in the panels that a player
would have. In Toll Bridge an activation runs from picking the fighter to its last order. In Sewer Fight it is
all that one unit does in its side's turn. The exit status is 1 if a median is over three.
"""

from collections import Counter, defaultdict
from itertools import zip_longest
from statistics import median

from bot.engine import Order
from bot.engine.copying import working_copy
from bot.present.panels import Page, actions
from bot.present.presenter import presenter_for
from bot.registry import rules_for
from bot.scenarios.sewer_fight.model import orders as sewer
from bot.systems.necromunda.model.orders import Activate, Fight, Going, Shoot
from bot.systems.necromunda.model.steps import Acting, Choosing, Stepping
from tests.benchmarks import series
from tests.benchmarks.decisions import SCENARIOS, decisions

MOST = 3


def presses(scenario, state, wanted):
    """The fewest presses to an order that is `wanted`, or None if two will not do."""
    orders, presenter = rules_for(scenario).legal_in_brief(state), presenter_for(scenario)
    first = list(actions(presenter.panel(state, orders, "")))
    if any(isinstance(action, Order) and wanted(action) for action in first):
        return 1
    for page in (action.name for action in first if isinstance(action, Page)):
        second = actions(presenter.panel(state, orders, page))
        if any(isinstance(action, Order) and wanted(action) for action in second):
            return 2
    return None


def same_move(line, order, then=None):
    kinds = {"advance": "move", "ford": "move"}
    return (
        isinstance(line, Going)
        and kinds.get(line.kind, line.kind) == kinds.get(order.kind, order.kind)
        and (line.to, line.then) == (order.to, then)
    )


def fighter_presses(steps):
    """`steps` are an activation's decisions, each a state and the order given in it."""
    total, skip = 1, False
    for (state, order), (_, after) in zip_longest(steps, steps[1:], fillvalue=(None, None)):
        if skip:
            skip = False
            continue
        if not isinstance(order, Going):
            # A menu lists a fighter's best weapons once, as the default.
            alike = {order, Fight(targets=order.targets)} if isinstance(order, Fight) else {order}
            total += presses("toll-bridge", state, alike.__contains__)
            continue
        then = after if isinstance(after, Shoot) else after.to if isinstance(after, Going) else None
        both = then and presses("toll-bridge", state, lambda line, o=order, t=then: same_move(line, o, t))
        total += both or presses("toll-bridge", state, lambda line, o=order: same_move(line, o))
        skip = bool(both)
    return total


def toll_bridge(games, seed):
    activations, side = [], None
    for state, order in decisions("toll-bridge", games, seed, keep=working_copy):
        step = state.steps[-1]
        if isinstance(step, Acting) and not step.used and not step.tried:
            activations.append([])
            side = step.side
        if isinstance(step, Acting | Stepping) and step.side == side:
            activations[-1].append((state, order))
        elif isinstance(step, Choosing) and isinstance(order, Activate):
            side = None
    return [fighter_presses(steps) for steps in activations]


def unit_presses(steps):
    (state, move), shot = steps[0], next((o for _, o in steps if isinstance(o, sewer.Shoot)), None)
    plain = isinstance(move, sewer.Move) and shot and not (shot.light or shot.twice)
    if both := plain and presses("sewer-fight", state, move.model_copy(update={"shoot": shot.target}).__eq__):
        return both + sum(presses("sewer-fight", s, o.__eq__) for s, o in steps[1:] if o is not shot)
    return sum(presses("sewer-fight", state, order.__eq__) for state, order in steps)


def sewer_fight(games, seed):
    turns, game, last = defaultdict(list), 0, 0
    for state, order in decisions("sewer-fight", games, seed, keep=working_copy):
        game, last = game + (state.round < last), state.round
        if state.round and not state.steps and isinstance(order, sewer.UnitOrder):
            turns[game, state.round, order.unit].append((state, order))
    return [unit_presses(steps) for steps in turns.values()]


COUNTERS = dict(zip(SCENARIOS, (toll_bridge, sewer_fight), strict=True))

if __name__ == "__main__":
    args, met = series.arguments(__doc__, games=30), []
    for scenario, count in COUNTERS.items():
        counts = count(args.games, args.seed)
        spread = ", ".join(f"{n}: {times / len(counts):.0%}" for n, times in sorted(Counter(counts).items()))
        text = f"{scenario}: {median(counts):g} presses at the median of {len(counts)} activations ({spread})"
        met.append(series.verdict(median(counts) <= MOST, text))
    raise SystemExit(not all(met))
