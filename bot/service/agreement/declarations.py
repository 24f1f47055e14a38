"""Who may declare a modifier or a re-roll, and objecting to one. The rules are in docs/house-rules.md."""

from contextlib import suppress
from functools import partial

from bot.dice.sources import RandomDice
from bot.engine import Order, Play, Weight, other
from bot.engine import game as engine
from bot.engine.names import find
from bot.engine.orders import Declare, WithdrawDeclaration
from bot.present.presenter import presenter_for
from bot.refusal import Refusal
from bot.service import access
from bot.service.agreement import consent, undo
from bot.service.change import Change
from bot.service.flow import play_on, play_orders
from bot.store import games
from bot.store.records import SIDE_LETTERS, GameStatus, OpenDeclaration

MOST_OPEN = 5  # for a side
_HOURS_AFTER_THE_END = 24

# What a player picks, and the order's fields for it.
EFFECTS: dict[str, dict[str, object]] = {
    **{f"{by:+}": {"modifier": by} for by in (1, 2, 3, -1, -2, -3)},
    "re-roll failures": {"reroll": "failures"},
    "re-roll 1s": {"reroll": "ones"},
}


async def declare(change: Change, piece: str, roll: str, effect: str, reason: str) -> None:
    game, user = change.game, change.caller.id
    access.require_running(game)
    access.own_side(game, user)
    order, side = await change.work(lambda: _worded(change, piece, roll, effect, reason))
    if not (opponents := access.opponents(game, user)):
        await play_orders(change, [order], report=True)
        return
    # A campaign enters a result at once, so a roll that ended the battle could not be taken back.
    if game.battle is not None or game.seats[side].declares_by_consent:
        await consent.give_if_agreed(change, order, opponents)
        return
    if sum(each.side == side for each in game.declarations) >= MOST_OPEN:
        raise Refusal(f"{MOST_OPEN} of your declarations can still be objected to. Wait for your opponent.")
    made = OpenDeclaration(
        number=game.revision, side=side, piece=order.piece, reason=order.reason, made_at=game.version
    )
    await play_orders(change, [order])
    game.declarations.append(made)
    first = game.logged
    change.note(f"declares: {change.entries[-1].event.text}", change.caller.person)
    change.entries[-1].kind = "roll"
    change.aside(first, declaration=made.number)
    change.repost()


def _worded(change: Change, typed: str, roll: str, effect: str, reason: str) -> tuple[Declare, int]:
    piece = presenter_for(change.game.scenario).find_piece(change.state, typed)
    if piece.side not in change.game.sides_of(change.caller.id):
        raise Refusal(f"{piece.label} is not yours. You can declare only for your own.")
    if not piece.in_play:
        raise Refusal(f"{piece.label} is not in play, so it has no roll to make.")
    declarations = change.rules.declarations(change.state)
    if not (reasons := declarations.reasons(piece.id)):
        raise Refusal(f"Nothing on the card of {piece.label} is left to you, so there is nothing to declare.")
    if effect not in EFFECTS:
        raise Refusal(f"The effect is one of: {', '.join(EFFECTS)}.")
    fields = {
        "piece": piece.id,
        "roll": find(roll, {name: name for name in declarations.rolls}, "kind of roll"),
        "reason": find(reason, {name: name for name in reasons}, f"ignored skill or item of {piece.label}"),
    }
    return Declare.model_validate(fields | EFFECTS[effect]), piece.side


def note_offer(change: Change, outcome: Order, offer: int) -> None:
    """A referee's roll uses a declaration only once it is applied, but its dice have been seen by then."""
    rules, after = change.rules, change.state.model_copy(deep=True)
    with suppress(Refusal):
        engine.give(rules, after, outcome, Play(RandomDice()))
        for each in change.game.declarations:
            if each.used_at is None and not rules.declarations(after).is_unused(each.piece, each.reason):
                each.offers.append(offer)


def _open(change: Change, number: int) -> OpenDeclaration:
    game = change.game
    access.own_side(game, change.caller.id)
    found = next((each for each in game.declarations if each.number == number), None)
    lapsed = found and found.ended and change.now > found.ended + _HOURS_AFTER_THE_END * 3600
    if found is None or game.status is GameStatus.ABANDONED or (lapsed and not game.is_open):
        raise Refusal(
            "That declaration is settled, so nothing was changed. /undo asks to take an order back."
        )
    return found


async def let_stand(change: Change, number: int) -> None:
    game, made = change.game, _open(change, number)
    if other(made.side) not in game.sides_of(change.caller.id):
        raise Refusal("That is for your opponent to say.")
    game.declarations.remove(made)
    change.note(f"lets the declaration of {made.reason} stand.", change.caller.person)
    if game.waiting == other(made.side) and game.seats[game.waiting].queue:
        await play_on(change)


async def object_to(change: Change, number: int) -> None:
    """Its owner may withdraw it too, until its dice are rolled."""
    game, made, person = change.game, _open(change, number), change.caller.person
    rolled = made.used_at is not None or bool(made.offers)
    objecting = other(made.side) in game.sides_of(person.id)
    if rolled and not objecting:
        raise Refusal("Its roll has been made, so only your opponent can object. /undo asks them.")
    if made.used_at is None:
        access.require_running(game)
    point = next((point for point in game.undo if point.version == made.used_at), None)
    if made.used_at is not None and point is None:
        raise Refusal("That roll can no longer be taken back. The referee can use /referee correct.")
    game.declarations.remove(made)
    verb = "objects to" if objecting else "withdraws"
    back = " The game goes back to before its roll." if rolled else ""
    change.note(f"{verb} the declaration of {made.reason}.{back}", person, Weight.HEADLINE)
    for offer in made.offers:
        change.writes.append(partial(games.drop_offer, game_id=game.id, number=offer))
    if rolled:
        game.seats[made.side].declares_by_consent = True
        change.note(f"From now on, side {SIDE_LETTERS[made.side]}'s declarations wait for agreement.")
    if point:
        await undo.go_back(change, point)
    await play_orders(change, [WithdrawDeclaration(piece=made.piece, reason=made.reason)], answering=True)
    # Undoing this would bring the declaration back with no Object button, so it takes consent.
    game.undo[-1].revealing = True
    if not point:
        declarer = game.seats[made.side].player
        change.report([declarer.id] if declarer else [], "Your declaration is withdrawn.")
