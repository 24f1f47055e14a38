"""Playing on from an order to the next person's decision: forced answers, queues, the solo opponent."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from bot import opponent
from bot.engine import AgreeDraw, Concede, Mode, Order, Plan, Play, Side
from bot.engine import game as engine
from bot.opponent import Level
from bot.refusal import Refusal
from bot.service.change import Change
from bot.store import games
from bot.store.database import Transaction
from bot.store.records import Game, GameStatus, UndoPoint

UNDO_DEPTH = 20
OBJECTION_DEPTH = 100  # orders that an objection can take back
_FORGET_EVERY = 5  # orders; snapshots that undo cannot reach are dropped together
_MOST_ORDERS = 5000  # in one change; far past any turn of the bot's
# Lines of the log. Every order reads and shows all that is unreported, so a long turn is told in parts.
_LONGEST_REPORT = 60
_LONGEST_STORY = 200  # the same for all that one press sets off, if it is told in the short form
_MOST_REASONS = 5  # that a seat keeps for its stopped plans


class Flow:
    def __init__(self, change: Change) -> None:
        self._change = change
        self._game = change.game
        self._offered: Sequence[Order] = ()  # in brief, if a person is to choose
        self.revealing = False
        self._report_due = False
        self._passed = False
        self._stopped = False
        self._given = 0

    async def run(self, begin: Callable[[], None], *, report: bool = True, queues: bool = True) -> None:
        """Off the event loop: `begin` calls `give` or `settle`, and play goes on until a person is needed."""

        def stretch(first: Callable[[], None]) -> Callable[[], None] | None:
            first()
            if (thought := self._carry_on(queues=queues)) is None:
                self._finish(report=report)
            return thought

        workers = self._change.workers
        thought = await workers.work(partial(stretch, begin))
        while thought is not None:
            thought = await workers.think(partial(stretch, thought))

    @property
    def side(self) -> Side | None:
        state = self._change.state
        return None if state.result else self._change.rules.decision(state).side

    @property
    def orders(self) -> Sequence[Order]:
        """All that are legal."""
        in_brief = (side := self.side) is not None and not self._game.seats[side].bot
        return self._change.rules.legal(self._change.state) if in_brief else self._offered

    def give(self, order: Order) -> None:
        change = self._change
        self._given += 1
        if self._given > _MOST_ORDERS:
            raise AssertionError(f"game {self._game.id} is going in circles")
        # All that one press sets off is told in one post, unless that would be too long to show.
        if self._report_due and self._game.logged - self._game.reported >= self._longest_post():
            change.report()
            self._report_due = False
        play = change.play()
        engine.give(change.rules, change.state, order, play)
        self.settle(play)

    def _longest_post(self) -> int:
        in_full = any(seat.reading and seat.reading.long_form for seat in self._game.seats)
        return _LONGEST_REPORT if in_full or self._game.mode is Mode.TABLE else _LONGEST_STORY

    def settle(self, play: Play) -> None:
        change, game = self._change, self._game
        people = [side for side, seat in enumerate(game.seats) if not seat.bot]
        self._offered = engine.settle(change.rules, change.state, play, people)
        change.log(play)
        game.round = change.state.round
        self.revealing |= play.revealed
        self._report_due |= play.report_ended
        if game.mode is Mode.BOARD and self.side != game.waiting:
            game.waiting = self.side
            self._report_due = self._passed = True

    def _carry_on(self, *, queues: bool) -> Callable[[], None] | None:
        """The next thing for the bot, a queue or a plan to do. None if a person must decide."""
        change, game = self._change, self._game
        if (side := self.side) is None:
            return None
        for each in game.seats:
            if each.queue:
                each.queue = [
                    p for p in each.queue if p.is_queued or not change.planner.is_spent(change.state, p)
                ]
        seat = game.seats[side]
        if seat.bot:
            return partial(self._play_for_bot, seat.bot)
        # Its player must first have the chance to object to a declaration.
        if not (queues and seat.queue) or self._stopped or any(d.side != side for d in game.declarations):
            return None
        if (plan := due_plan(change, side)) is None:
            return None
        return partial(self._follow_queued if plan.is_queued else self._follow_plan, side, plan)

    def _play_for_bot(self, level: Level) -> None:
        state, rng = self._change.state, self._change.chance or random.Random()
        self.give(opponent.choose(self._game.scenario, level, state, self.orders, rng))
        self.revealing = True

    def _follow_queued(self, side: Side, plan: Plan) -> None:
        change = self._change
        self._game.seats[side].queue.remove(plan)
        steps: Iterator[Order] | None = None
        while self.side == side:
            try:
                steps = steps or change.planner.follow(change.state, plan)
                order = next(steps, None)
            except Refusal as refusal:
                intents = change.rules.intents(change.state, plan.piece)
                meant = "".join(f", “{intent.label}”," for intent in intents if intent.key == plan.first)
                self._stop(side, f"Your queued order for {plan.piece}{meant} was dropped. {refusal}")
                return
            if order is None:
                return
            self._give_for(side, order)

    def _follow_plan(self, side: Side, plan: Plan) -> None:
        """One step, so that the rest of the plan outlasts any wait for the other player."""
        change, seat = self._change, self._game.seats[side]
        try:
            order, rest = change.planner.next_order(change.state, seat.planned, plan)
        except Refusal as refusal:
            seat.queue.remove(plan)
            self._stop(side, f"Your plan for {plan.piece} has stopped. {refusal}")
            return
        seat.queue[seat.queue.index(plan)] = rest
        if order:
            self._give_for(side, order)

    def _give_for(self, side: Side, order: Order) -> None:
        """A plan's order. Its owner is watching only if their own press has led straight to it."""
        state, watching = self._change.state, self._game.sides_of(self._change.caller.id)
        if (self._passed or side not in watching) and side not in state.absent:
            state.absent += (side,)
        self.give(order)
        self.revealing = True

    def _stop(self, side: Side, reason: str) -> None:
        seat = self._game.seats[side]
        seat.dropped, self._stopped = [*seat.dropped, reason][-_MOST_REASONS:], True
        # With a free undo, the other player could try moves until they found what the plan fears.
        self.revealing |= side not in self._game.sides_of(self._change.caller.id)

    def _call(self, side: Side) -> str:
        """The channel hears only that a plan has stopped: why would give it away."""
        if not self._game.seats[side].dropped:
            return "Your turn."
        return f"Your turn. Your plan has stopped: Plan my {self._change.rules.round_word} says why."

    def _finish(self, *, report: bool) -> None:
        """Save the state, and put the report and its one ping in the outbox."""
        change, game = self._change, self._game
        change.moved(self._offered)
        for seat in game.seats:
            if seat.draft:
                seat.draft = []
        for side in game.sides_of(change.caller.id):
            game.seats[side].seen = game.logged
        if self._passed:
            game.waiting_since = change.now
        if change.state.result:
            change.close(GameStatus.FINISHED)
            change.report(game.players, "The game is over.")
        elif self._passed and game.waiting is not None:
            change.report(game.waiting_for(), self._call(game.waiting), since=game.seats[game.waiting].seen)
        elif self._report_due or report or game.logged - game.reported >= _LONGEST_REPORT:
            change.report()


def due_plan(change: Change, side: Side) -> Plan | None:
    """What answers the side's decision in hand. A queued order goes before a plan for the round."""
    seat = change.game.seats[side]
    queued = next((p for p in seat.queue if p.is_queued and change.rules.plan_is_due(change.state, p)), None)
    return queued or (change.planner.due(change.state, seat.planned) if seat.planned else None)


async def play_orders(
    change: Change,
    orders: Iterator[Order] | Sequence[Order],
    *,
    report: bool = False,
    answering: bool = False,
) -> None:
    """Carry out orders whose giver has been checked.

    They let the other side's declarations stand, unless they are `answering` one.
    """
    game = change.game
    if not answering:
        playing = game.sides_of(change.caller.id)
        game.declarations = [made for made in game.declarations if not playing or made.side in playing]

    def give_all(flow: Flow) -> None:
        for order in orders:
            flow.give(order)
            if isinstance(order, Concede | AgreeDraw):
                game.declarations = []

    await _play_step(change, give_all, report=report)


async def play_on(change: Change) -> None:
    """Let the bot or a queue answer the decision in hand."""
    await _play_step(change, lambda flow: flow.settle(change.play()), report=True)


async def _play_step(change: Change, begin: Callable[[Flow], None], *, report: bool) -> None:
    """Play until a person is needed, as one step that undo can take back."""
    game, before = change.game, change.snapshot
    version, first_entry, counter = game.version, game.logged, game.counter
    queues = [list(seat.queue) for seat in game.seats]
    flow = Flow(change)
    _lapse_request(change)

    def attended() -> None:
        if absent := change.state.absent:
            change.state.absent = tuple(s for s in absent if s not in game.sides_of(change.caller.id))
        begin(flow)

    await flow.run(attended, report=report)
    point = UndoPoint(
        version=version,
        user=change.caller.id,
        first_entry=first_entry,
        counter=counter,
        revealing=flow.revealing,
    )
    _note_used_declarations(change, version)
    _keep_point(game, point)
    for seat, queue in zip(game.seats, queues, strict=True):
        if queue or seat.followed:
            seat.followed = [each for each in seat.followed if each[0] >= game.undo[0].version]
            seat.followed += [(version, n, plan) for n, plan in enumerate(queue) if plan not in seat.queue]

    async def keep(tx: Transaction) -> None:
        if before:
            games.queue_history(tx, game.id, version, before, frame=False)
        if len(game.undo) >= UNDO_DEPTH and version % _FORGET_EVERY == 0:
            await games.forget_before(tx, game.id, game.undo[0].version)

    change.writes.append(keep)


def _note_used_declarations(change: Change, version: int) -> None:
    for made in change.game.declarations:
        made.ended = change.now if change.state.result else None
        if made.used_at is None and not change.rules.declarations(change.state).is_unused(
            made.piece, made.reason
        ):
            made.used_at = version


def _keep_point(game: Game, point: UndoPoint) -> None:
    """Older points are kept for as long as an objection may go back to them."""
    points = [*game.undo, point][-OBJECTION_DEPTH:]
    used = [made.used_at for made in game.declarations if made.used_at is not None]
    oldest = min([points[-UNDO_DEPTH:][0].version, *used])
    game.undo = [each for each in points if each.version >= oldest]
    game.declarations = [
        made for made in game.declarations if made.used_at is None or made.used_at >= points[0].version
    ]


def _lapse_request(change: Change) -> None:
    """A request about this very position ends with it; an offer stands until the player asked plays on."""
    request = change.game.request
    if request and (request.kind in ("order", "undo") or change.caller.id in request.asked):
        change.note(f"The request lapses, as play has gone on: {request.text}")
        change.game.request = None
