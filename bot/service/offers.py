"""Orders that wait behind a button: a risky move to confirm, or a roll's outcome to apply."""

from collections.abc import Iterable

from bot.engine import Fact, Order
from bot.refusal import Refusal
from bot.service import access, orders
from bot.service.change import Change
from bot.service.games import Stale
from bot.store import games
from bot.store.records import OfferedOrder


def make(change: Change, order: Order, *, lasting: bool, facts: Iterable[Fact] = ()) -> int:
    """Keep an order behind a button. It can be taken once, in this round, while `facts` hold."""
    game = change.game
    offer = OfferedOrder(
        order=order.model_dump(mode="json"),
        version=None if lasting else game.version,
        round=game.round,
        facts=[(fact.subject, fact.name, fact.value) for fact in facts],
    )
    number = game.revision
    change.offered_bytes += len(offer.model_dump_json())
    change.writes.append(lambda tx: games.add_offer(tx, game.id, number, offer))
    return number


async def take(change: Change, number: int) -> None:
    game = change.game
    offer = await games.offer(change.db, game.id, number)
    if offer is None:
        raise Refusal("That has already been applied, or was objected to. Nothing was changed.")
    if offer.version not in (None, game.version):
        raise Stale
    access.require_running(game)
    access.require_participant(game, change.caller.id)
    await change.work(lambda: _require_unchanged(change, offer))
    change.writes.append(lambda tx: games.drop_offer(tx, game.id, number))
    await orders.give(change, change.rules.read_order(offer.order))
    if offer.version is None and not change.posts:
        change.repost()  # a roll's message lies below the controls, and would hide what they now ask


def _require_unchanged(change: Change, offer: OfferedOrder) -> None:
    advice = "Nothing was changed. Roll again, or record the result by hand."
    if offer.round not in (None, change.game.round):
        raise Refusal(
            f"That was rolled in round {offer.round}, and this is round {change.game.round}. {advice}"
        )
    now = {(fact.subject, fact.name): fact.value for fact in change.rules.facts(change.state)}
    for subject, name, value in offer.facts:
        if (present := now.get((subject, name), "gone")) != value:
            raise Refusal(
                f"{subject} has changed since that roll ({name}: was {value}, now {present}). {advice}"
            )
