"""Taking a step, for a player or in an absent player's place."""

from collections.abc import Iterator

from bot.campaign.change import CampaignChange
from bot.campaign.records import Entrant
from bot.refusal import Refusal
from bot.systems.necromunda.campaign.gangs import FighterRecord, TakenStep
from bot.systems.necromunda.campaign.lists.goods import Good, Shelf, goods
from bot.systems.necromunda.campaign.steps import journal, recruiting
from bot.systems.necromunda.campaign.steps.advancing import Learn
from bot.systems.necromunda.campaign.steps.recruiting import Hire, Retire
from bot.systems.necromunda.campaign.steps.sequence import Finish, due
from bot.systems.necromunda.campaign.steps.step import Books, Step
from bot.systems.necromunda.campaign.steps.trading import Buy
from bot.systems.necromunda.model.fighter_types import Kind
from bot.systems.necromunda.model.roster import Rank

_MOST_ROUNDS = 200  # of settling: a correction can give a ganger thousands of XP
_GUN_BUDGET = {Rank.LEADER: 60, Rank.CHAMPION: 60}  # anyone else gets 20
_FULL_GANG = 10


class TakeBack(Step):
    """The last step. It is not one that the journal keeps."""

    kind: str = "take back"


def take(change: CampaignChange, entrant: Entrant, step: Step) -> None:
    """Dice, and whatever touches another gang, are announced at once. The rest is, on finishing."""
    change.require_player_of(entrant)
    if isinstance(step, TakeBack):
        journal.take_back(change, entrant)
        return
    books = Books(change, entrant)
    step.require_legal(books)
    others, pings = map(change.campaign.entrant, step.others(books)), step.pings(books)
    if _apply(change, entrant, step).final:
        change.announce(step.heading, entrant, *others, pings=pings)


def _apply(change: CampaignChange, entrant: Entrant, step: Step) -> TakenStep:
    books = Books(change, entrant)
    step.require_legal(books)
    taken = journal.record(change, entrant, step.kind, lambda: step.apply(books, change), step.others(books))
    taken.final = taken.final or step.public
    return taken


def settle(change: CampaignChange, entrant: Entrant) -> None:
    """Do all that cannot be left out. No XP or credits are spent that need not be, except on founding."""
    books = Books(change, entrant)
    if books.founding and not books.closed:
        while recruiting.excess(books) > 0 and not FillUp().is_legal(books) and len(books.gang.members) > 1:
            _apply(change, entrant, Retire(fighter=max(books.gang.members, key=_dispensable).number))
        if FillUp().is_legal(books):
            _apply(change, entrant, FillUp())
    for _ in range(_MOST_ROUNDS):
        if not (waiting := due(books)):
            break
        _apply(change, entrant, next(iter(waiting[0].ways.values())))
    if books.founding and Finish().is_legal(books):
        _apply(change, entrant, Finish())
    books.gang.post_battle.done, books.gang.post_battle.founding = True, False
    change.announce(f"Done for {entrant.name}", entrant)


def _dispensable(fighter: FighterRecord) -> tuple[bool, int]:
    return fighter.card.rank is not Rank.LEADER, fighter.card.cost


class FillUp(Step):
    """Spend a new gang's budget plainly: a Leader, two Champions, gangers, and a gun and armour for each."""

    kind: str = "fill up"

    def check(self, books: Books) -> None:
        if not books.founding or _next_plain_step(books) is None:
            raise Refusal("There is nothing more to fill in.")

    def apply(self, books: Books, change: CampaignChange) -> str:
        while step := _next_plain_step(books):
            step.apply(books, change)
        return "the rest of the gang"


def _next_plain_step(books: Books) -> Step | None:
    return next((step for step in _plain_steps(books) if step.is_legal(books)), None)


def _plain_steps(books: Books) -> Iterator[Step]:
    fighters = [each for each in books.gang.members if each.card.kind is Kind.FIGHTER]

    def hire(rank: Rank) -> Hire:
        type = books.house.first(rank)
        return Hire(type=type.name, price=type.cost)

    def buy(fighter: FighterRecord, most: int, *shelves: Shelf) -> Iterator[Buy]:
        prices = books.type_of(fighter).prices
        offered: list[Good] = [goods()[n] for n, price in prices.items() if price <= most]
        for shelf in shelves:
            for good in sorted((g for g in offered if g.shelf is shelf), key=lambda g: -prices[g.name]):
                yield Buy(item=good.name, price=prices[good.name], fighter=fighter.number)

    yield hire(Rank.LEADER)
    for fighter in fighters:
        if not fighter.card.weapons:
            most = _GUN_BUDGET.get(fighter.card.rank, 20)
            yield from buy(fighter, most, Shelf.BASIC, Shelf.PISTOLS, Shelf.CLOSE_COMBAT)
    if recruiting.excess(books) < 0 and sum(each.card.rank is Rank.CHAMPION for each in fighters) < 2:
        yield from [hire(Rank.CHAMPION)] * (books.gang.credits >= hire(Rank.CHAMPION).price + 20)
    if len(fighters) < _FULL_GANG or recruiting.excess(books) > 0:
        yield from [hire(Rank.GANGER)] * (books.gang.credits >= hire(Rank.GANGER).price + 20)
    for fighter in fighters:
        if not fighter.card.armour:
            yield from buy(fighter, 15, Shelf.ARMOUR)
    yield from (step for each in due(books) for step in each.ways.values() if isinstance(step, Learn))
