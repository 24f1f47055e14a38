"""Board mode: the orders for deploying and the features' own, beside the core game's."""

from collections.abc import Iterator

from bot.engine import Order, Play
from bot.systems.necromunda.board.features import Ride
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.model.orders import Going
from bot.systems.necromunda.model.steps import Acting, Deploying, Picking, Question
from bot.systems.necromunda.round import answers, offers
from bot.systems.necromunda.skirmish import deployment, picking


def feature_offers(ground: Ground, acting: Acting) -> list[Order]:
    """The moves that the features suggest."""
    walker = Walker(ground, ground.battle.fighter(acting.fighter))
    taken = [walker.start]
    return [order for feature in ground.features for order in feature.moves(walker, acting, taken)]


def moves_on_offer(ground: Ground, step: Question) -> list[Going | Ride]:
    own = feature_offers(ground, step) if isinstance(step, Acting) else []
    moves = [order for order in own if isinstance(order, Going | Ride)]
    return [*moves, *offers.moves(ground, step, [order.to for order in moves if isinstance(order, Going)])]


def on_offer(ground: Ground, step: Question, *, moves: bool = True) -> Iterator[Order]:
    if isinstance(step, Picking):
        yield from picking.offers(ground.battle, step)
    elif isinstance(step, Deploying):
        yield from deployment.offers(ground, step)
    else:
        yield from moves_on_offer(ground, step) if moves else ()
        yield from offers.all_but_moves(ground, step)


def answer(ground: Ground, step: Question, order: Order, play: Play) -> None:
    if isinstance(step, Picking):
        answered = picking.answer(ground.battle, step, order, play)
        ground.battle.steps.pop()
        deployment.go_on_picking(ground, answered, play)
    elif isinstance(step, Deploying):
        deployment.answer(ground, step, order, play)
    elif not any(feature.carry_out(ground, order, play) for feature in ground.features):
        answers.answer(ground, step, order, play)
