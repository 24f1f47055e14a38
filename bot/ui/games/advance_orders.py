"""The private pages of a side's queue and its standing orders."""

from collections.abc import Sequence

from bot.engine import Intent, Plan, Side
from bot.present.panels import Section, Summary, Tone
from bot.service import advance_orders
from bot.service.games import GameView
from bot.store.records import SIDE_LETTERS
from bot.ui.games import planning
from bot.ui.ids import control, digest
from bot.ui.message import MOST_OPTIONS, Message, button, option, select, selects

_HOW = (
    "When play comes to you, the bot carries out the first of these that is due. "
    "One that is no longer legal is dropped, and you are asked. Only you can see this."
)


def key_of(plan: Plan) -> str:
    """Stands for it in a menu. Menus already posted hold these, so a new field must not change one."""
    return digest(plan.model_dump_json(include={"piece", "first", "otherwise"}))


def _intents(view: GameView, piece: str) -> Sequence[Intent]:
    advance_orders.require_queue(view.game)
    return view.rules.intents(view.state, view.presenter.find_piece(view.state, piece).id)


def _worded(view: GameView, plan: Plan) -> str:
    if not plan.is_queued:
        return planning.worded(view, plan)
    labels = {intent.key: intent.label for intent in _intents(view, plan.piece)}
    first, otherwise = (
        labels.get(key or "", "something no longer on offer") for key in (plan.first, plan.otherwise)
    )
    name = view.presenter.find_piece(view.state, plan.piece).label
    return f"{name}: {first}" + (f"; otherwise {otherwise}" if plan.otherwise else "")


def queue_page(view: GameView, side: Side) -> Message:
    game, seat = view.game, view.game.seats[side]
    advance_orders.require_queue(game)
    worded = {key_of(plan): _worded(view, plan) for plan in seat.queue}
    pieces = [p for p in view.presenter.pieces(view.state) if p.side == side and _intents(view, p.id)]
    queued = [f"{number}) {text}" for number, text in enumerate(worded.values(), 1)]
    empty = "Nothing yet." if pieces else "Nothing can be queued at this point of the game."
    sections = [Section("Queued", queued or [empty]), Section("Dropped", seat.dropped)]
    buttons = [
        planning.open_button(view, side),
        button("Standing orders", control("standing", game.id, side)),
    ]
    if seat.queue:
        buttons.append(button("Clear", control("clear-queue", game.id, side), Tone.DANGER))
    if seat.queue and game.waiting == side:
        buttons.insert(0, button("Play them now", control("run-queue", game.id, game.version), Tone.GOOD))
    adding = [option(piece.id, piece.label, piece.note) for piece in pieces]
    rows = [
        *selects("Add an order for…", control("queue-piece", game.id, side), adding)[:3],
        select(
            "Remove an order",
            control("unqueue", game.id, side),
            [option(*pair) for pair in worded.items()][:MOST_OPTIONS],
        ),
        buttons,
    ]
    return Message.of(Summary(f"Side {SIDE_LETTERS[side]}'s queue", [_HOW], sections), rows)


def intent_page(view: GameView, side: Side, piece: str, first: str | None) -> Message:
    intents, game = _intents(view, piece), view.game
    name = view.presenter.find_piece(view.state, piece).label
    options = [option(intent.key, intent.label) for intent in intents if intent.key != first]
    back = button("Back", control("queue-page", game.id, side))
    if first is None:
        rows = selects("First choice", control("queue-first", game.id, side, piece), options)
        return Message.plain(f"What should {name} do?", [*rows[:4], [back]])
    rows = selects("Otherwise…", control("queue-else", game.id, side, piece, first), options)
    only = button("Otherwise ask me", control("queue-only", game.id, side, piece, first), Tone.MAIN)
    chosen = next((intent.label for intent in intents if intent.key == first), first)
    return Message.plain(f"{name}: {chosen}. And if that is not possible?", [*rows[:4], [only, back]])


def standing_page(view: GameView, side: Side) -> Message:
    chosen = view.game.seats[side].standing
    now = [(order, order.show(chosen.get(order.key, order.default))) for order in view.rules.standing_orders]
    sections = [Section(f"{order.label}: {value}", [order.help or "—"]) for order, value in now]
    options = [option(order.key, order.label, value) for order, value in now][:MOST_OPTIONS]
    lines = ["The bot makes these choices for you, so that play need not wait. Only you can see this."]
    return Message.of(
        Summary(f"Side {SIDE_LETTERS[side]}'s standing orders", lines, sections),
        [select("Change a standing order", control("standing-order", view.game.id, side), options)],
    )
