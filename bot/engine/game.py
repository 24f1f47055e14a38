"""Starting a game, giving it an order, saving and loading it: the same for every scenario."""

import json
from collections.abc import Container, Mapping, Sequence
from typing import Any

from bot.engine.events import Weight
from bot.engine.names import find
from bot.engine.options import Fact
from bot.engine.orders import AgreeDraw, Concede, Correct, Declare, Order, WithdrawDeclaration, key_of
from bot.engine.play import Play
from bot.engine.rules import Roster, Rules, S, Setup
from bot.engine.state import Mode, Side
from bot.refusal import Refusal


def full_options(rules: Rules[Any], mode: Mode, chosen: Mapping[str, str]) -> dict[str, str]:
    return {option.key: chosen.get(option.key, option.default) for option in rules.options(mode)}


def with_starters(rules: Rules[S], rosters: Sequence[Roster | None]) -> list[Roster]:
    """A side that brings no roster takes a starter that the other has not."""
    spare = (roster for roster in rules.starters().values() if roster not in rosters)
    return [roster or next(spare) for roster in rosters]


def start(
    rules: Rules[S],
    mode: Mode,
    play: Play,
    rosters: Sequence[Roster | None] = (None, None),
    options: Mapping[str, str] | None = None,
    own_map: str | None = None,
    house_rules: tuple[str, ...] = (),
) -> S:
    first, second = with_starters(rules, rosters)
    chosen = full_options(rules, mode, options or {})
    rules.check_options(mode, chosen)
    for roster in (first, second):
        rules.check_roster(roster, chosen)
    state = rules.start(Setup(mode, (first, second), chosen, own_map, house_rules), play)
    play.assert_all_told()
    return state


def give(rules: Rules[S], state: S, order: Order, play: Play) -> None:
    if state.result:
        raise Refusal("This game is over. Start another with /game new.")
    play.watch(state)
    match order:
        case Concede():
            rules.concede(state, order.side, play)
        case AgreeDraw():
            rules.draw(state, play)
        case Correct():
            _correct(rules, state, order, play)
        case Declare():
            rules.declarations(state).declare(order, play)
        case WithdrawDeclaration():
            rules.declarations(state).withdraw(order, play)
        case _:
            rules.apply(state, order, play)
    play.assert_all_told()


def settle(rules: Rules[S], state: S, play: Play, in_brief: Container[Side | None] = ()) -> Sequence[Order]:
    """Answer every decision that has only one answer, and return the orders then on offer.

    The sides `in_brief` choose from panels, and so need only `legal_in_brief`.
    """
    while not state.result:
        if rules.decision(state).side in in_brief and len(orders := rules.legal_in_brief(state)) > 1:
            return orders
        orders = rules.legal(state)
        if len(orders) > 1 or rules.decision(state).side is None:
            return orders
        give(rules, state, orders[0], play)
    return ()


def write_offers(orders: Sequence[Order]) -> bytes:
    return b"\n".join([order.line() for order in orders])


def find_offer(rules: Rules[Any], offers: bytes, key: str) -> Order | None:
    for line in offers.splitlines():
        if key_of(line) == key:
            kind, brace, fields = line.partition(b"{")
            return rules.read_order({**json.loads(brace + fields), "kind": kind.decode()})
    return None


def find_fact(rules: Rules[S], state: S, subject: str, name: str) -> Fact:
    facts = rules.facts(state)
    owner = find(subject, {fact.subject: fact.subject for fact in facts}, "piece or feature")
    return find(name, {fact.name: fact for fact in facts if fact.subject == owner}, f"fact about {owner}")


def _correct(rules: Rules[S], state: S, order: Correct, play: Play) -> None:
    before = find_fact(rules, state, order.subject, order.fact)
    before.set(order.value)
    now = (fact for fact in rules.facts(state) if (fact.subject, fact.name) == (before.subject, before.name))
    value = next((fact.value for fact in now), order.value)
    text = f"Referee's correction: {before.subject}, {before.name}: {before.value} → {value}."
    play.tell(None, text, weight=Weight.HEADLINE)
    rules.corrected(state, play)


def load(rules: Rules[S], snapshot: str | bytes, format: int) -> S:
    if format > rules.format:
        raise Refusal("This game was saved by a newer Sumpmaster. Ask the bot's host to upgrade.")
    if format == rules.format:
        return rules.state_type.model_validate_json(snapshot)
    fields = json.loads(snapshot)
    for older in range(format, rules.format):
        fields = rules.upgrade(fields, older)
    return rules.state_type.model_validate(fields)
