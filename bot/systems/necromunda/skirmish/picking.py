"""How many fighters each crew has, and choosing those whom the scenario lets a player choose."""

from collections.abc import Iterator

from bot.engine import SIDES, UNTOLD, Order, Play, Side, Story
from bot.refusal import Refusal
from bot.systems.necromunda.model.amounts import roll
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.scenario import CrewRule
from bot.systems.necromunda.model.steps import Picking
from bot.systems.necromunda.skirmish.crews import fit_to_play
from bot.systems.necromunda.skirmish.orders import Pick
from bot.wording import counted


def roll_sizes(battle: Battle, play: Play) -> Picking:
    """Crews that follow the same rule share one roll."""
    first, second = (battle.scenario.crew_of(battle.role(side)) for side in SIDES)
    if first == second:
        drawn = (_roll_size(battle, first, None, play),) * 2
    else:
        drawn = _roll_size(battle, first, 0, play), _roll_size(battle, second, 1, play)
    return Picking(side=0, chosen=(first.chosen, second.chosen), drawn=drawn)


def _roll_size(battle: Battle, rule: CrewRule, side: Side | None, play: Play) -> int:
    drawn, faces = roll(rule.random, play)
    size, rolls = rule.chosen + drawn, f", rolls {faces}" * bool(faces)
    if side is None:
        text = f"Crews are {rule}{rolls}: {counted(size, 'fighter')} each."
        story = Story(did=f"Crews of {size} are {'mustered' if rule.chosen else 'drawn at random'}.")
    else:
        text = f"The crew of {battle.name(side)} is {rule}{rolls}: {counted(size, 'fighter')}."
        story = Story.act(battle.name(side), f"field {size}")
    play.tell(battle.scenario.rules.crews, text, side=side, story=story)
    return drawn


def next_to_pick(battle: Battle, step: Picking) -> Side | None:
    """A gang that must field everyone has nothing to choose."""
    for side in SIDES:
        to_spare = len(fit_to_play(battle, side)) > step.chosen[side] + step.drawn[side]
        if to_spare and step.chosen[side] and not step.picked[side]:
            return side
    return None


def strongest(battle: Battle, step: Picking) -> Pick:
    """By their cost."""
    cards = battle.crews[step.side].gang.fighters
    by_cost = sorted(fit_to_play(battle, step.side), key=lambda number: -cards[number].cost)
    return Pick(numbers=tuple(sorted(by_cost[: step.chosen[step.side]])))


def offers(battle: Battle, step: Picking) -> Iterator[Order]:
    """Any other choice is accepted too."""
    yield strongest(battle, step)
    yield Pick()


def answer(battle: Battle, step: Picking, order: Order, play: Play) -> Picking:
    """The step with this choice in it. It is told only with the crews, so the next to choose is no wiser."""
    side, rule, wanted = step.side, battle.scenario.rules.crews, step.chosen[step.side]
    if not isinstance(order, Pick):
        raise Refusal(f"{battle.name(side)} are choosing their crew. Use the controls under /board.", rule)
    numbers = set(order.numbers)
    if not numbers <= set(fit_to_play(battle, side)):
        raise Refusal("Only fighters who are fit to play can be chosen. Pick from the list.", rule)
    if numbers and len(numbers) != wanted:
        raise Refusal(f"Choose {counted(wanted, 'fighter')}, not {len(numbers)}.", rule)
    did = "have chosen their crew" if numbers else "leave their crew to chance"
    play.tell(rule, f"{battle.name(side)} {did}.", side=side, story=UNTOLD)
    play.end_report()
    chosen, drawn, picked = list(step.chosen), list(step.drawn), list(step.picked)
    chosen[side], picked[side] = len(numbers), tuple(sorted(numbers))
    drawn[side] += wanted - len(numbers)
    return Picking.model_validate({"side": side, "chosen": chosen, "drawn": drawn, "picked": picked})
