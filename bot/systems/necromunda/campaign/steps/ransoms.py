"""What becomes of a captive: release, a ransom, a rescue battle, or sale."""

from typing import ClassVar

from bot.campaign import battles
from bot.campaign.change import CampaignChange
from bot.campaign.records import CampaignBattle
from bot.refusal import Refusal
from bot.systems.necromunda.campaign import captives, doc
from bot.systems.necromunda.campaign.gangs import FighterRecord, FighterStatus, Ransom
from bot.systems.necromunda.campaign.steps.step import Books, Step
from bot.wording import counted

_RESCUE_SCENARIO = "last-gate"
_RESCUE_WINDOW = 2  # battles that a gang may fight before its captive can be sold
MOST_RANSOM = 10_000


def _open_rescue(owner: Books, captor: int) -> CampaignBattle | None:
    battle = owner.campaign.open_battle_of(owner.entrant)
    return battle if battle and battle.rescue and battle.entrants == (owner.entrant.number, captor) else None


def _chance_has_passed(captive: FighterRecord) -> bool:
    return captive.captivity.forsaken or captive.captivity.battles >= _RESCUE_WINDOW


class CaptiveStep(Step):
    heading: ClassVar[str] = "A captive"
    owner: int  # the captive's own gang
    fighter: int

    def captive(self, books: Books) -> FighterRecord:
        return books.of(self.owner).gang.fighter(self.fighter)

    def captor(self, books: Books) -> Books:
        return books.of(self.captive(books).captor or 0)

    def is_captor(self, books: Books) -> bool:
        return books.entrant.number == self.captive(books).captor

    def others(self, books: Books) -> tuple[int, ...]:
        return (self.owner if self.is_captor(books) else self.captor(books).entrant.number,)

    def check(self, books: Books) -> None:
        captive = self.captive(books)
        if not captive.captor or books.entrant.number not in (self.owner, captive.captor):
            raise Refusal(f"{captive.name} is not held by you, or from you. Nothing was changed.")

    def require_side(self, books: Books, *, captor: bool) -> None:
        CaptiveStep.check(self, books)
        if self.is_captor(books) != captor:
            raise Refusal(f"That is for the {'captor' if captor else 'gang that has lost the fighter'}.")


class Release(CaptiveStep):
    any_time: ClassVar[bool] = True
    kind: str = "release"

    def check(self, books: Books) -> None:
        self.require_side(books, captor=True)

    def apply(self, books: Books, change: CampaignChange) -> str:
        captive = self.captive(books)
        captives.release(change, books.campaign.entrant(self.owner), captive)
        return f"{captive.name} released"


class Propose(CaptiveStep):
    """Either gang names a ransom, in place of any that is waiting."""

    kind: str = "propose"
    credits: int

    def pings(self, books: Books) -> tuple[int, ...]:
        """Changing the figure does not ping the other player again."""
        waiting = self.captive(books).captivity.ransom
        return () if waiting and waiting.by == books.entrant.number else self.others(books)

    def check(self, books: Books) -> None:
        super().check(books)
        if not 0 < self.credits <= MOST_RANSOM:
            raise Refusal(f"A ransom is from 1 to {MOST_RANSOM} credits.")
        if not self.is_captor(books):
            books.require_credits(self.credits)

    def apply(self, books: Books, change: CampaignChange) -> str:
        captive, other = self.captive(books), books.of(*self.others(books)).entrant
        captive.captivity.ransom = Ransom(credits=self.credits, by=books.entrant.number)
        verb = "asks" if self.is_captor(books) else "offers"
        text = f"{verb} a ransom of {self.credits} credits for {captive.name}. {other.name} answers in /gang."
        change.did(text, books.entrant, other)
        return f"a ransom of {self.credits} proposed for {captive.name}"


class Answer(CaptiveStep):
    kind: str = "answer"
    credits: int  # as it was shown
    accept: bool

    def check(self, books: Books) -> None:
        super().check(books)
        ransom = self.captive(books).captivity.ransom
        if ransom is None or ransom.credits != self.credits or ransom.by == books.entrant.number:
            raise Refusal("No such ransom is waiting for your answer.")
        if self.accept:
            books.of(self.owner).require_credits(self.credits)

    def apply(self, books: Books, change: CampaignChange) -> str:
        captive, owner, captor = self.captive(books), books.of(self.owner), self.captor(books)
        if not self.accept:
            captive.captivity.ransom = None
            change.did(f"turns down the ransom for {captive.name}.", owner.entrant, captor.entrant)
            return f"a ransom refused for {captive.name}"
        owner.gang.credits -= self.credits
        captor.gang.credits += self.credits
        text = f"agrees the ransom. {owner.entrant.name} pays {captor.entrant.name} {self.credits} credits."
        change.did(text, owner.entrant, captor.entrant)
        captives.set_free(change, owner.entrant, captive)
        return f"{captive.name} ransomed for {self.credits}"


class Withdraw(CaptiveStep):
    any_time: ClassVar[bool] = True
    kind: str = "withdraw"

    def pings(self, books: Books) -> tuple[int, ...]:
        return ()

    def check(self, books: Books) -> None:
        super().check(books)
        ransom = self.captive(books).captivity.ransom
        if ransom is None or ransom.by != books.entrant.number:
            raise Refusal("You have proposed no ransom.")

    def apply(self, books: Books, change: CampaignChange) -> str:
        captive, other = self.captive(books), books.of(*self.others(books)).entrant
        captive.captivity.ransom = None
        change.did(f"withdraws the ransom for {captive.name}.", books.entrant, other)
        return f"a ransom withdrawn for {captive.name}"


class Rescue(CaptiveStep):
    """The captor cannot refuse the battle."""

    heading: ClassVar[str] = "A rescue"
    kind: str = "rescue"

    def check(self, books: Books) -> None:
        self.require_side(books, captor=False)
        if _chance_has_passed(self.captive(books)):
            raise Refusal("The chance of a rescue has passed.")
        if any(books.campaign.open_battle_of(each.entrant) for each in (books, self.captor(books))):
            raise Refusal("A rescue must wait until neither gang has a battle to play.")
        if not books.gang.who_are(FighterStatus.FIT, FighterStatus.CONVALESCENT):
            raise Refusal("Nobody is fit to try a rescue.")

    def apply(self, books: Books, change: CampaignChange) -> str:
        captive, sides = self.captive(books), (books.entrant, self.captor(books).entrant)
        battle = battles.arrange(change, *sides, challenge=True, scenario=_RESCUE_SCENARIO)
        battle.rescue, battle.options = True, {"attacker": "A"}
        change.did(f"sets out to rescue {captive.name}. {books.campaign.title(battle)}.", *sides)
        battles.announce_battle(change, self.heading, battle)
        return f"a rescue of {captive.name}"


class Forsake(CaptiveStep):
    kind: str = "forsake"

    def check(self, books: Books) -> None:
        self.require_side(books, captor=False)
        if _chance_has_passed(self.captive(books)) or _open_rescue(books, *self.others(books)):
            raise Refusal("A rescue has been tried or given up already.")

    def apply(self, books: Books, change: CampaignChange) -> str:
        captive, captor = self.captive(books), self.captor(books).entrant
        captive.captivity.forsaken = True
        change.did(
            f"will not try to rescue {captive.name}, whom {captor.name} may now sell.", books.entrant, captor
        )
        return f"no rescue for {captive.name}"


class SellCaptive(CaptiveStep):
    """To the Guilders, gear and all. It takes a post-battle action."""

    kind: str = "sell captive"

    def price(self, books: Books) -> int:
        """Half its cost, rounded up to 5 credits."""
        return -(-self.captive(books).card.cost // 10) * 5

    def check(self, books: Books) -> None:
        self.require_side(books, captor=True)
        owner = books.of(self.owner)
        had_its_chance = _chance_has_passed(self.captive(books)) or not owner.entrant.active
        if not had_its_chance or _open_rescue(owner, books.entrant.number):
            left = max(1, _RESCUE_WINDOW - self.captive(books).captivity.battles)
            raise Refusal(
                f"A sale must wait until {owner.entrant.name} has failed a rescue, given up, or fought "
                f"{counted(left, 'more battle')}."
            )
        if not doc.escorts(books.gang):
            raise Refusal("A sale takes a fit Leader or Champion with a post-battle action.")

    def apply(self, books: Books, change: CampaignChange) -> str:
        captive, price, seller = self.captive(books), self.price(books), doc.escort(books.gang)
        owner = books.campaign.entrant(self.owner)
        seller.escorted = True
        captive.become(FighterStatus.SOLD)
        books.gang.credits += price
        text = f"has {seller.name} sell {captive.name} of {owner.name} to the Guilders for {price} credits."
        change.did(f"{text} {books.entrant.name} has {books.gang.credits}.", books.entrant, owner)
        return f"{captive.name} sold for {price}"
