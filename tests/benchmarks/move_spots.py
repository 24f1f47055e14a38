"""How often a reachable spot gives a shot, a shot from cover or concealment that no menu line gives.

The judge shares nothing with the menu's search but the rules. In Toll Bridge it tries every quarter inch of
the ground within one Move, and in Sewer Fight every rank of the map. The exit status is 1 at 3% or more.
"""

import time
from collections import Counter
from itertools import product
from math import dist
from statistics import median, quantiles

from bot.dice.sources import Dice
from bot.engine import Play, other
from bot.engine.copying import working_copy
from bot.present.panels import actions
from bot.present.presenter import presenter_for
from bot.refusal import Refusal
from bot.registry import rules_for
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.board.sight import view
from bot.scenarios.sewer_fight.model import orders as sewer
from bot.scenarios.sewer_fight.model.state import Phase
from bot.scenarios.sewer_fight.round import best_orders, movement
from bot.systems.necromunda.attack.targeting import Sights
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.board.sight import covers
from bot.systems.necromunda.board.terrain import Cover
from bot.systems.necromunda.model.orders import Going, Shoot
from bot.systems.necromunda.model.steps import Acting
from bot.systems.necromunda.round.actions import action_of
from bot.systems.necromunda.round.costs import may, shots_allowed
from tests.benchmarks import series
from tests.benchmarks.decisions import SCENARIOS, decisions

SHOT, COVERED, SHELTERED, HIDDEN = WANTS = (
    "a shot",
    "a shot in cover from its target or from all",
    "a shot in cover from all",
    "concealment",
)
STEP, LIMIT = 0.25, 0.03


def gives(targets, cover, hidden):
    """`cover` says, by id, whether each enemy would have to shoot through any."""
    sheltered = bool(targets and cover) and all(cover.values())
    found = (targets, sheltered or any(cover.get(id) for id in targets), sheltered, cover and hidden)
    return {want for want, given in zip(WANTS, found, strict=True) if given}


def opened(scenario, state, page, times):
    orders, start = rules_for(scenario).legal_in_brief(state), time.process_time()
    lines = list(actions(presenter_for(scenario).panel(state, orders, page)))
    times.append(1000 * (time.process_time() - start))
    return lines


def fighter_misses(battle, times):
    """The wants that some spot meets and no line does. None if this is not the start of an activation."""
    step = battle.steps[-1]
    if (
        not isinstance(step, Acting)
        or step.used
        or not may(step, fighter := battle.fighter(step.fighter), "move")
    ):
        return None
    walker, after = Walker(Ground(battle), fighter), working_copy(battle)
    ground, mover, acting = Ground(after), after.fighter(fighter.id), after.steps[-1]
    acting.actions, acting.used, mover.moved = 1, ["move"], True

    def judged(spot, wanted=WANTS):
        mover.at, cover = spot, {}
        for enemy in after.threats(mover):
            cover[enemy.id] = covers(ground, enemy, [mover])[0]
            if cover[enemy.id] is not Cover.BLOCKED and set(wanted) == {HIDDEN}:
                return set()
        sights = Sights(ground, mover, in_reach=True)
        shots = shots_allowed(acting, sights) if may(acting, mover, "shoot") else ()
        targets = {shot.target for shot in shots if shot.target and not sights.handling[shot.arm].smoke}
        return gives(targets, cover, all(each is Cover.BLOCKED for each in cover.values()))

    lacking = set(WANTS)
    for line in opened("toll-bridge", battle, "move", times):
        if isinstance(line, Going) and action_of(line) == "move" and not isinstance(line.then, tuple):
            lacking -= judged(line.to) & set(WANTS if isinstance(line.then, Shoot) else [HIDDEN])
    reach, missed = walker.movement, set()
    axes = (range(int((at - reach) / STEP), int((at + reach) / STEP) + 2) for at in fighter.at)
    for spot in (*walker.footholds, *((x * STEP, y * STEP) for x, y in product(*axes))):
        if lacking - missed and dist(spot, fighter.at) <= reach and walker.can_stop(spot):
            found = judged(spot, lacking - missed) & lacking - missed
            missed |= found if found and walker.route(spot, reach) else set()
    return missed


class KindDice(Dice):
    def roll(self, count, sides):
        return [sides] * count


def unit_misses(battle, id, times):
    def judged(order):
        after = working_copy(battle)
        try:
            movement.move(after, order, Play(KindDice(), ({}, {})))
        except Refusal:
            return set()
        board, squad = Board(after), after.squad(id)
        seen = {foe.id: view(board, foe, squad) for foe in board.side(other(squad.side))}
        shot = best_orders.best_shot(board, squad)
        cover = {foe: not sight or bool(sight.cover) for foe, sight in seen.items()}
        return gives({shot.target} if isinstance(shot, sewer.Shoot) else set(), cover, not any(seen.values()))

    lacking = set(WANTS)
    for line in opened("sewer-fight", battle, f"unit:{id}", times):
        if isinstance(line, sewer.Move):
            lacking -= judged(line) & set(WANTS if line.shoot else [HIDDEN])
    ranks = range(len(battle.tunnels.points)) if lacking else ()
    return {want for rank in ranks for want in judged(sewer.Move(unit=id, to=rank)) & lacking}


def misses(scenario, games, seed, times):
    """A set of wants for each activation that could begin with a move."""
    for state, order in decisions(scenario, games, seed, keep=working_copy):
        if scenario == "toll-bridge":
            if (missed := fighter_misses(state, times)) is not None:
                yield missed
        elif state.phase is Phase.MOVE and isinstance(order, sewer.Move):
            yield unit_misses(state, order.unit, times)


if __name__ == "__main__":
    args, met = series.arguments(__doc__, games=30), []
    for scenario in SCENARIOS:
        times = []
        found = list(misses(scenario, args.games, args.seed, times))
        count = sum(map(bool, found))
        kinds = ", ".join(f"{want} {n}" for want, n in Counter(w for each in found for w in each).items())
        text = f"{scenario}: a spot is missed in {series.share(count, len(found))} of activations. {kinds}"
        met.append(series.verdict(count < LIMIT * len(found), text))
        slow = quantiles(times, n=20)[-1]
        print(f"       its page takes {median(times):.0f} ms, and {slow:.0f} at the 95th percentile")
    raise SystemExit(not all(met))
