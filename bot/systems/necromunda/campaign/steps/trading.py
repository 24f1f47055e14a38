"""The house list and the Trading Post: the rarity roll, buying, selling, and the stash."""

from typing import ClassVar

from bot.campaign.change import CampaignChange
from bot.campaign.facts import MOST_ITEMS
from bot.refusal import Refusal
from bot.systems.necromunda.campaign.gangs import FighterRecord, FighterStatus, GangRecord
from bot.systems.necromunda.campaign.lists import gear, special_rules
from bot.systems.necromunda.campaign.lists.bionics import with_bionic
from bot.systems.necromunda.campaign.lists.goods import Good, Shelf, good_named, goods, trading
from bot.systems.necromunda.campaign.steps.step import Books, Step
from bot.systems.necromunda.cards.house_rules import card_under
from bot.systems.necromunda.model.fighter_types import Kind
from bot.systems.necromunda.model.recognition import fitted
from bot.systems.necromunda.model.roster import Card, Rank

LEAST_SALE = 5


def worth_on(books: Books, fighter: FighterRecord, item: str) -> int:
    """What an item adds to a fighter's cost: the price on its own list, or else the Trading Post's."""
    return books.type_of(fighter).prices.get(item) or books.goods[item].listed.cost


def worth_in_stash(books: Books, item: str) -> int:
    """The least that the gang could buy it for, so that nothing is sold at a profit."""
    if (good := good_named(item)) is None:
        return 0
    prices = [good.listed.cost, *(type.prices.get(good.name, 0) for type in books.house.types)]
    lowest = min(filter(None, prices), default=0)
    return min(lowest, books.price(good.name, lowest))


def re_equip(books: Books, fighter: FighterRecord, card: Card, value: int = 0) -> str:
    """Give the fighter this card, and add `value` to its cost. Says what became of the gear that it lacks."""
    off = list((gear.held(fighter.card) - gear.held(card)).elements())
    worth = sum(worth_on(books, fighter, item) for item in off)
    fighter.card = card.model_copy(update={"cost": max(0, card.cost + value - worth)})
    if not off:
        return ""
    if books.founding:
        books.gang.credits += worth
        return f" Returned for {worth} credits: {', '.join(off)}."
    books.gang.stash += off
    return f" Into the stash: {', '.join(off)}."


def salvage(books: Books, fighter: FighterRecord) -> str:
    """A dead fighter's gear goes into the stash, but for the armour."""
    if not books.campaign.setup.post_battle:
        return ""
    return re_equip(books, fighter, gear.stripped(fighter.card, armour_too=False))


def require_stash_room(gang: GangRecord) -> None:
    if len(gang.stash) >= MOST_ITEMS:
        raise Refusal(f"A stash holds {MOST_ITEMS} things. Sell something first.")


def places_used(books: Books, card: Card) -> int:
    return sum(map(gear.places, card_under(card, books.house_rules).weapons))


def _equipped_with(books: Books, number: int, good: Good, weapon: int | None) -> Card:
    """Refuses what the fighter may not carry."""
    fighter = books.at_hand(number)
    gear.require_allowed(fighter.card, books.type_of(fighter), good)
    if weapon not in (range(len(fighter.card.weapons)) if good.accessory else [None]):
        raise Refusal("An accessory, and nothing else, is fitted to one of the fighter's weapons.")
    if good.bionic:
        gear.require_room(len(fighter.card.skills_and_gear))
        return with_bionic(fighter.card, good.name)
    card, _ = gear.given(fighter.card, good.name, weapon, books.house_rules)
    if places_used(books, card) > max(trading().weapon_places, places_used(books, fighter.card)):
        raise Refusal(f"{fighter.name} has no room for another weapon.")
    if good.servers:
        return card
    had, has = gear.held(fighter.card), gear.held(card)
    if list((has - had).elements()) != [good.name] or (good.shelf is Shelf.GRENADES and had[good.name]):
        raise Refusal(f"{fighter.name} has no use for another {good.name}.")
    return card


def _hand_over(books: Books, number: int, good: Good, weapon: int | None) -> str:
    """Says what became of any gear that it replaces."""
    fighter, card = books.gang.fighter(number), _equipped_with(books, number, good, weapon)
    fighter.bionics += [good.name] * bool(good.bionic)
    return re_equip(books, fighter, card, worth_on(books, fighter, good.name))


def _visits(fighter: FighterRecord, *, kept_back: bool) -> int:
    fit = fighter.status is FighterStatus.FIT and fighter.card.kind is Kind.FIGHTER
    return (fighter.may_escort and not kept_back) + fit * special_rules.total(fighter.card, "trade_actions")


class Seek(Step):
    """The rarity roll. Everyone who still has a post-battle action goes, but for `keep`."""

    heading: ClassVar[str] = "The Trading Post"
    kind: str = "seek"
    keep: int | None = None

    def traders(self, books: Books) -> list[tuple[FighterRecord, int]]:
        """Each with the number of Trade actions that they make."""
        pairs = ((f, _visits(f, kept_back=f.number == self.keep)) for f in books.gang.members)
        return [(fighter, visits) for fighter, visits in pairs if visits]

    def bonus(self, books: Books) -> int:
        by_rank = {Rank.LEADER: 2, Rank.CHAMPION: 1}
        return max(0, books.gang.reputation or 0) // 10 + sum(
            visits * by_rank.get(fighter.card.rank, 0) + special_rules.total(fighter.card, "rarity")
            for fighter, visits in self.traders(books)
        )

    def check(self, books: Books) -> None:
        gang = books.gang
        if gang.post_battle.battle is None or gang.post_battle.availability is not None:
            raise Refusal("A gang seeks rare goods once after each battle.")
        if any(patient.fee is None for patient in gang.who_are(FighterStatus.CRITICAL)):
            raise Refusal("See to the doc first: the escort cannot also go trading.")
        if not self.traders(books):
            raise Refusal("Seeking rare goods takes a fit Leader or Champion with a post-battle action.")

    def apply(self, books: Books, change: CampaignChange) -> str:
        traders, bonus = [fighter for fighter, _ in self.traders(books)], self.bonus(books)
        one, two = change.play.roll(2)
        sequence = books.gang.post_battle
        sequence.availability = found = one + two + bonus
        sequence.discounts = tuple(filter(None, (special_rules.total(f.card, "discount") for f in traders)))
        for fighter in traders:
            fighter.escorted = fighter.escorted or fighter.number != self.keep
        change.did(
            f"sends {', '.join(fighter.name for fighter in traders)} of {books.entrant.name} to the Trading "
            f"Post. 2D6 rolls {one} + {two}, and {bonus} is added: goods up to Rare ({found}) are on sale.",
            books.entrant,
        )
        return "the rarity roll"


def _asking(books: Books, good: Good, fighter: int | None) -> int | None:
    """The lower of the prices on the fighter's own list and at the Trading Post, if either sells it now."""
    prices = [books.type_of(books.gang.fighter(fighter)).prices.get(good.name)] if fighter else []
    found_on, roll = good.found_on, books.gang.post_battle.availability or 0
    if not books.founding and found_on is not None and found_on <= roll:
        prices.append(good.listed.cost)
    listed = min(filter(None, prices), default=None)
    return None if listed is None or not good.played else books.price(good.name, listed)


def _discount(books: Books, asking: int) -> int:
    return next((each for each in books.gang.post_battle.discounts[:1] if each < asking), 0)


def price_of(books: Books, good: Good, fighter: int | None) -> int | None:
    asking = _asking(books, good, fighter)
    return None if asking is None else asking - _discount(books, asking)


def _pay(books: Books, asking: int) -> str:
    """Says so if a discount was used up."""
    gang, discount = books.gang, _discount(books, asking)
    gang.credits -= asking - discount
    if not discount:
        return ""
    gang.post_battle.discounts = gang.post_battle.discounts[1:]
    return " A Savvy Trader has beaten the price down."


class Buy(Step):
    heading: ClassVar[str] = "A purchase"
    kind: str = "buy"
    item: str
    price: int  # as it was shown
    fighter: int | None = None  # None for the stash
    weapon: int | None = None  # the position of the one that takes an accessory

    def check(self, books: Books) -> None:
        good = books.goods.get(self.item)
        if good is None or price_of(books, good, self.fighter) != self.price:
            raise Refusal(f"{self.item} is not on sale at that price.")
        books.require_credits(self.price)
        if self.fighter:
            _equipped_with(books, self.fighter, good, self.weapon)
        elif good.servers or good.bionic:
            raise Refusal(f"A {good.name} is bought for a fighter, who keeps it.")
        else:
            require_stash_room(books.gang)

    def apply(self, books: Books, change: CampaignChange) -> str:
        gang, good, whom = books.gang, books.goods[self.item], "the stash"
        more = _pay(books, _asking(books, good, self.fighter) or 0)
        if self.fighter:
            whom = gang.fighter(self.fighter).name
            more += _hand_over(books, self.fighter, good, self.weapon)
        else:
            gang.stash.append(self.item)
        change.did(
            f"buys {self.item} for {whom}, at {self.price} credits.{more} "
            f"{books.entrant.name} has {gang.credits} left.",
            books.entrant,
        )
        return f"{self.item} for {whom}"


def _crafting_cost(books: Books, number: int, position: int) -> int:
    """What master-crafting adds to the worth of a fighter's weapon. Refuses if it is not to be had."""
    fighter, terms = books.at_hand(number), trading().master_crafting
    if (books.gang.post_battle.availability or 0) < terms.rare or fighter.card.kind is not Kind.FIGHTER:
        raise Refusal(f"Master-crafting is Rare ({terms.rare}), and only for a fighter.")
    good = gear.craftable(fighter.card, position)
    if good is None or not (worth := worth_on(books, fighter, good.name)):
        raise Refusal("That weapon cannot be master-crafted.")
    return -(-worth * terms.percent // 500) * 5


def crafting_price(books: Books, number: int, position: int) -> int:
    asking = books.price(gear.MASTER_CRAFTED, _crafting_cost(books, number, position))
    return asking - _discount(books, asking)


class MasterCraft(Step):
    heading: ClassVar[str] = "A purchase"
    kind: str = "master-craft"
    fighter: int
    weapon: int  # its position
    price: int  # as it was shown

    def check(self, books: Books) -> None:
        if crafting_price(books, self.fighter, self.weapon) != self.price:
            raise Refusal("Master-crafting is not on sale at that price.")
        books.require_credits(self.price)

    def apply(self, books: Books, change: CampaignChange) -> str:
        fighter, cost = books.gang.fighter(self.fighter), _crafting_cost(books, self.fighter, self.weapon)
        more = _pay(books, books.price(gear.MASTER_CRAFTED, cost))
        weapons = list(fighter.card.weapons)
        weapons[self.weapon] = fitted(weapons[self.weapon], gear.MASTER_CRAFTED)
        fighter.amend(weapons=tuple(weapons), cost=fighter.card.cost + cost)
        done = f"{fighter.name}'s {weapons[self.weapon].name} master-crafted"
        text = (
            f"has {done}, at {self.price} credits.{more} {books.entrant.name} has {books.gang.credits} left."
        )
        change.did(text, books.entrant)
        return done


def _require_in_stash(books: Books, item: str) -> None:
    if item not in books.gang.stash:
        raise Refusal(f"The stash holds no {item}.")


class Sell(Step):
    heading: ClassVar[str] = "A sale"
    kind: str = "sell"
    item: str

    def check(self, books: Books) -> None:
        _require_in_stash(books, self.item)

    def apply(self, books: Books, change: CampaignChange) -> str:
        gang, worth, got, roll = books.gang, worth_in_stash(books, self.item), LEAST_SALE, ""
        if worth - 10 > LEAST_SALE:
            die = change.play.d6()
            got, roll = (
                max(LEAST_SALE, worth - 10 * die),
                f" It is worth {worth}, less D6 × 10: the die shows {die}.",
            )
        got = min(got, worth)
        gang.stash.remove(self.item)
        gang.credits += got
        text = f"sells {self.item} for {got} credits.{roll} {books.entrant.name} has {gang.credits}."
        change.did(text, books.entrant)
        return f"{self.item} sold for {got}"


class Equip(Step):
    """From the stash."""

    kind: str = "equip"
    item: str
    fighter: int
    weapon: int | None = None

    def _good(self) -> Good:
        if good := good_named(self.item):
            return good
        raise Refusal(
            f"I do not know what {self.item} is. The organiser can hand it out with /campaign correct."
        )

    def check(self, books: Books) -> None:
        _require_in_stash(books, self.item)
        _equipped_with(books, self.fighter, self._good(), self.weapon)

    def apply(self, books: Books, change: CampaignChange) -> str:
        fighter, good = books.gang.fighter(self.fighter), self._good()
        books.gang.stash.remove(self.item)
        more = _hand_over(books, self.fighter, good, self.weapon)
        change.did(
            f"gives {fighter.name} {good.name} from the stash of {books.entrant.name}.{more}", books.entrant
        )
        return f"{good.name} from the stash for {fighter.name}"


class Stow(Step):
    """Into the stash or, while the gang is being founded, back to the seller."""

    kind: str = "stow"
    item: str
    fighter: int

    def check(self, books: Books) -> None:
        card, good = books.at_hand(self.fighter).card, goods().get(self.item)
        if good not in gear.removable(card) or good is None or card.kind is not Kind.FIGHTER:
            raise Refusal(f"{card.name} cannot give up {self.item}.")
        if good.category and not (books.founding or gear.has_tools_of_the_trade(card)):
            raise Refusal("Gangers and juves never give up a weapon.")
        require_stash_room(books.gang)

    def apply(self, books: Books, change: CampaignChange) -> str:
        fighter = books.gang.fighter(self.fighter)
        more = re_equip(books, fighter, gear.without(fighter.card, goods()[self.item]))
        change.did(f"takes {self.item} from {fighter.name} of {books.entrant.name}.{more}", books.entrant)
        return f"{self.item} taken from {fighter.name}"
