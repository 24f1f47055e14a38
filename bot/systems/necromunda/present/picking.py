"""The controls for choosing a crew."""

from collections.abc import Mapping, Sequence

from bot.engine import Order
from bot.present.panels import Button, Checklist, Control, Form, Item, Panel, Question, Tone
from bot.refusal import Refusal
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.steps import Picking
from bot.systems.necromunda.present.words import dots
from bot.systems.necromunda.skirmish.crews import fit_to_play
from bot.systems.necromunda.skirmish.orders import Pick
from bot.systems.necromunda.skirmish.picking import strongest
from bot.wording import counted

_LIST = 25  # items


def panel(battle: Battle, step: Picking) -> Panel:
    side, cards = step.side, battle.crews[step.side].gang.fighters
    wanted, drawn, best = counted(step.chosen[side], "fighter"), step.drawn[side], strongest(battle, step)
    items = [
        Item(str(number), card.name, dots(card.rank.title(), ", ".join(each.label for each in card.weapons)))
        for number in fit_to_play(battle, side)
        for card in [cards[number]]
    ]
    controls: list[Control] = [_choosing(items, f"Choose {wanted}")]
    controls += [Button("The strongest", best, Tone.MAIN), Button("Leave it to chance", Pick())]
    role = f", the {battle.role(side)}," if battle.role(side) else ""
    rest = f" Then {drawn} more are drawn at random." if drawn > 1 else " One more is drawn." * drawn
    names = ", ".join(cards[number].name for number in best.numbers)
    return Panel([f"{battle.name(side)}{role} choose {wanted}.{rest}", f"The strongest: {names}."], controls)


def _pick(values: Sequence[str]) -> Order:
    numbers = tuple(sorted(int(value) for value in values if value.isdecimal()))
    if not numbers:
        raise Refusal("Nobody was ticked, so nothing was changed.")
    return Pick(numbers=numbers)


def _choosing(items: Sequence[Item], prompt: str) -> Control:
    """A large gang takes a form, with several lists."""
    if len(items) <= _LIST:
        return Checklist("crew", prompt, items, _pick)

    def build(answers: Mapping[str, Sequence[str]]) -> Order:
        return _pick([value for values in answers.values() for value in values])

    lists = [
        Question(str(first), f"From {items[first].label} on", "", items[first : first + _LIST], True, False)
        for first in range(0, len(items), _LIST)
    ]
    return Button(prompt, Form("crew", prompt, lists, build))
