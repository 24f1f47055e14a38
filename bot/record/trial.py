"""Trying an imported position before it is trusted.

A made-up state can send any rule into a huge loop or allocation, and a thread cannot be stopped.
So the trial runs in a process of its own, under limits.
"""

import json
import os
import random
import subprocess
import sys
from contextlib import suppress
from dataclasses import astuple
from typing import Any

from pydantic import ValidationError

from bot.dice.sources import RandomDice
from bot.engine import SIDES, Mode, Play, Rules, State, game
from bot.engine.names import tidy
from bot.opponent.planner import Planner, planner_for
from bot.present.panels import Page, actions
from bot.present.presenter import Presenter, presenter_for
from bot.record.reading import first_fault
from bot.refusal import Refusal
from bot.registry import SCENARIOS, Scenario, parts_of, rules_for
from bot.render import picture

CPU_SECONDS = 10
WALL_SECONDS = 90
MOST_MEMORY = 2**30


class Impossible(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"That export holds a position that cannot be played: {tidy(cause)[:300].rstrip('.')}. "
            "Export the game again, and leave the file as it is."
        )


def try_out(scenario: str, snapshot: str, format: int) -> None:
    """Do with the position all that the bot will: load it, check it, show it and play from it."""
    rules = rules_for(scenario)
    if format > rules.format:
        raise Refusal("That game was saved by a newer Sumpmaster. Ask the bot's host to upgrade.")
    try:
        state = game.load(rules, snapshot, format)
        broken = rules.broken_invariants(state)
        if not broken:
            _use(rules, presenter_for(scenario), state)
            _open_pages(presenter_for(scenario), planner_for(scenario, rules), state)
    except ValidationError as error:
        raise Impossible(first_fault(error)) from None
    except Exception as error:
        raise Impossible(f"the rules fail on it ({type(error).__name__}: {str(error)[:100]})") from error
    if broken:
        raise Impossible(broken[0])


def _use(rules: Rules[Any], presenter: Presenter[Any], state: State) -> None:
    if not 0 <= state.round <= 10**6 or (state.result and state.result.winner not in (None, *SIDES)):
        raise ValueError("there is no such round or winner")
    orders = () if state.result else rules.legal(state)
    if not state.result:
        if not orders or rules.decision(state).side not in (None, *SIDES):
            raise ValueError("nobody has an order to give")
        presenter.panel(state, orders, "")
    rules.facts(state)
    for side in SIDES:
        rules.tally(state, side)
    presenter.summary(state)
    presenter.glance(state)
    for piece in presenter.pieces(state):
        presenter.card(state, piece.id)
    picture.draw(presenter.scene(state, orders, ""))
    for order in {order.kind: order for order in orders}.values():
        # Seeded, so that a file is taken or refused alike every time.
        play, after = (
            Play(RandomDice(random.Random(0))),
            game.load(rules, state.model_dump_json(), rules.format),
        )
        game.give(rules, after, order, play)
        game.settle(rules, after, play)


def _open_pages(presenter: Presenter[Any], planner: Planner[Any], state: State) -> None:
    """The searches that wait for their page, such as Move and Plan, and would run on the shared threads."""
    if state.result or state.mode is not Mode.BOARD:
        return
    orders = planner.rules.legal_in_brief(state)
    for action in actions(presenter.panel(state, orders, "")):
        if isinstance(action, Page):
            presenter.panel(state, orders, action.name)
    for side in SIDES:
        planner.propose(state, side)


def try_apart(scenario: str, snapshot: str, format: int) -> None:
    """`try_out`, within limits on time and memory."""
    job = [scenario, astuple(parts_of(scenario)), snapshot, format, CPU_SECONDS]
    # The token is in our own environment, and has no business there.
    environment = {name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}
    environment |= {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=json.dumps(job).encode(),
            capture_output=True,
            env=environment,
            timeout=WALL_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Refusal(
            "Checking that export took too long, so it was not imported. Try again later."
        ) from None
    if done.returncode < 0:
        raise Impossible("it takes more time or memory than any real game")
    if done.returncode:
        raise RuntimeError(f"the trial of an import could not run: {done.stderr.decode(errors='replace')}")
    if refusal := json.loads(done.stdout):
        raise Refusal(refusal)


def _limit(seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_CPU: seconds, resource.RLIMIT_AS: MOST_MEMORY, resource.RLIMIT_CORE: 0}
        for what, most in limits.items():
            with suppress(ValueError):  # the system's own limit is lower, or it has none of this kind
                resource.setrlimit(what, (most, most))


def _main() -> None:
    scenario, parts, snapshot, format, seconds = json.load(sys.stdin)
    SCENARIOS[scenario] = Scenario(*parts)
    # Loaded first, so that a broken installation is not blamed on the file.
    rules_for(scenario), presenter_for(scenario)
    _limit(seconds)
    try:
        try_out(scenario, snapshot, format)
    except Refusal as refusal:
        json.dump(str(refusal), sys.stdout)
    else:
        json.dump(None, sys.stdout)


if __name__ == "__main__":
    _main()
