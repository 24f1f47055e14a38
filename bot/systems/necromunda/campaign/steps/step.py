"""What a step is, and the one gang's books that it is checked against."""

from functools import cached_property
from typing import ClassVar

from bot.abilities.house_rules import HouseRules
from bot.campaign.change import CampaignChange, CampaignView
from bot.campaign.records import BattleStage, Entrant
from bot.engine import Order
from bot.refusal import Refusal
from bot.systems.necromunda.campaign.gangs import FighterRecord, GangRecord, gang_of
from bot.systems.necromunda.campaign.lists.goods import Good, goods_under
from bot.systems.necromunda.campaign.lists.houses import FighterType, House, house_of
from bot.systems.necromunda.cards.house_rules import READER
from bot.systems.necromunda.model.roster import Weapon


class Books:
    def __init__(self, view: CampaignView, entrant: Entrant) -> None:
        self.view, self.campaign, self.entrant = view, view.campaign, entrant
        self._types: dict[tuple[str, ...], FighterType] = {}  # a page asks for each item that it lists

    @property
    def gang(self) -> GangRecord:
        return gang_of(self.view, self.entrant)

    @cached_property
    def house(self) -> House:
        return house_of(self.gang.house, (fighter.card for fighter in self.gang.fighters))

    @cached_property
    def house_rules(self) -> HouseRules[Weapon]:
        return READER.read(self.campaign.house_rules)

    @cached_property
    def goods(self) -> dict[str, Good]:
        return goods_under(self.house_rules)

    @property
    def founding(self) -> bool:
        return self.gang.post_battle.founding

    @property
    def fighting(self) -> bool:
        battle = self.campaign.open_battle_of(self.entrant)
        return battle is not None and battle.stage is BattleStage.FIGHTING

    @cached_property
    def closed(self) -> str:
        """Why the gang cannot advance, trade or recruit now, if it cannot."""
        if not self.campaign.is_open:
            return f"{self.campaign.name} has ended."
        if not self.entrant.active:
            return f"{self.entrant.name} has dropped out. Its player can come back with /campaign join."
        if not (self.campaign.setup.post_battle or self.founding):
            return "In this campaign the organiser records advancements and purchases."
        return "Advance, Trade and Recruit open again when your battle is over." if self.fighting else ""

    def of(self, entrant: int) -> "Books":
        return Books(self.view, self.campaign.entrant(entrant))

    def type_of(self, fighter: FighterRecord) -> FighterType:
        card = fighter.card
        if (key := (card.rank, card.kind, card.type)) not in self._types:
            self._types[key] = self.house.type_of(card)
        return self._types[key]

    def at_hand(self, number: int) -> FighterRecord:
        fighter = self.gang.fighter(number)
        if not fighter.at_hand:
            raise Refusal(f"{fighter.name} is {fighter.status}. Nothing was changed.")
        return fighter

    def price(self, name: str, listed: int) -> int:
        """House rules for prices begin once the gang is founded."""
        return listed if self.founding else self.campaign.setup.economy.price(name, listed)

    def require_credits(self, credits: int) -> None:
        if credits > self.gang.credits:
            raise Refusal(f"That costs {credits} credits, and {self.entrant.name} has {self.gang.credits}.")


class Step(Order):
    heading: ClassVar[str] = "After the battle"  # of its announcement
    any_time: ClassVar[bool] = False  # even while the books are closed
    public: ClassVar[bool] = False  # announced even if it rolls no dice and touches no other gang

    def others(self, books: Books) -> tuple[int, ...]:
        """The other entrants that it concerns."""
        return ()

    def pings(self, books: Books) -> tuple[int, ...]:
        """Those of them whose players are told. It is asked before the step is taken."""
        return self.others(books)

    def check(self, books: Books) -> None:
        """Refuse if it is not legal, or cannot be paid for. It changes nothing."""

    def apply(self, books: Books, change: CampaignChange) -> str:
        """Do it and log it. Returns a few words that name it."""
        raise NotImplementedError

    def require_legal(self, books: Books) -> None:
        if books.closed and not self.any_time:
            raise Refusal(books.closed)
        self.check(books)

    def refusal(self, books: Books) -> str:
        """Why it cannot be taken, or nothing if it can."""
        try:
            self.require_legal(books)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def is_legal(self, books: Books) -> bool:
        return not self.refusal(books)
