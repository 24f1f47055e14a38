"""Who is in the gang: founding it, hiring, retiring, renaming, a new Leader and a pet's new owner."""

from collections.abc import Iterable
from itertools import count
from typing import ClassVar

from bot.campaign import entrants
from bot.campaign.change import CampaignChange
from bot.engine.names import fold, read_name
from bot.refusal import Refusal
from bot.systems.necromunda.campaign.gangs import (
    STARTING_REPUTATION,
    FighterRecord,
    FighterStatus,
    GangRecord,
    PostBattle,
)
from bot.systems.necromunda.campaign.lists import gear, special_rules
from bot.systems.necromunda.campaign.lists.houses import GENERAL, FighterType, for_recruits, houses
from bot.systems.necromunda.campaign.steps.step import Books, Step
from bot.systems.necromunda.campaign.steps.trading import re_equip, require_stash_room
from bot.systems.necromunda.model.fighter import COMMANDERS
from bot.systems.necromunda.model.fighter_types import Kind
from bot.systems.necromunda.model.roster import MOST_FIGHTERS, Card, Gang, Rank

MOST_EVER = 300  # fighters in a gang's books, with all who have left


def _excess(cards: Iterable[Card]) -> int:
    """How far the Leader, Champions and brutes outnumber the gangers, juves and prospects."""
    counted = (card for card in cards if card.kind in (Kind.FIGHTER, Kind.BRUTE))
    return sum(1 if card.rank in COMMANDERS or card.kind is Kind.BRUTE else -1 for card in counted)


def require_balance(books: Books, *, leaving: Card | None = None, joining: Card | None = None) -> None:
    """A gang that has lost its balance may do what makes it no worse. A new one is checked when finished."""
    if joining and joining.rank is Rank.CHAMPION:
        for leader in (each.card for each in books.gang.members if each.card.rank is Rank.LEADER):
            if rules := special_rules.named(leader, "no_champions"):
                raise Refusal(f"A Leader with {rules[0]} has no Champions.")
    worse = _excess(filter(None, [joining])) - _excess(filter(None, [leaving]))
    if worse > 0 and not books.founding and excess(books) + worse > 0:
        raise Refusal("At least half of a gang must be gangers, juves or prospects.")


def excess(books: Books) -> int:
    return _excess(fighter.card for fighter in books.gang.members)


def has_leader(books: Books) -> bool:
    return any(fighter.card.rank is Rank.LEADER for fighter in books.gang.members)


def _fresh_name(taken: Iterable[str], entrant: int) -> str:
    """Each gang starts at a different place in the list."""
    names, used = for_recruits().names, set(map(fold, taken))
    laps = (divmod(n, len(names)) for n in count())
    offered = (names[(7 * n + 11 * entrant) % len(names)] + (f" {lap + 1}" if lap else "") for lap, n in laps)
    return next(name for name in offered if fold(name) not in used)


def _as_recruit(fighter: FighterRecord) -> None:
    fighter.unfiled, fighter.free_skill = True, fighter.card.rank in COMMANDERS


def found(change: CampaignChange, key: str, name: str) -> None:
    """Join with a Leader and the rest of the budget."""
    campaign, house = change.campaign, houses().get(key)
    if not campaign.setup.post_battle:
        raise Refusal("In this campaign players bring a roster. Join with /campaign join.")
    if house is None:
        raise Refusal("That is not one of the gang lists. Pick one of them.")
    leader, budget = house.first(Rank.LEADER), campaign.setup.economy.budget
    if budget < leader.cost + house.first(Rank.GANGER).cost:
        raise Refusal(f"The budget of {budget} credits is too small for that house. Ask the organiser.")
    gang = Gang(
        name=read_name(name, "A gang"),
        house="" if key == GENERAL else house.name,
        fighters=(leader.card(_fresh_name((), len(campaign.entrants) + 1)),),
        credits=budget - leader.cost,
        reputation=STARTING_REPUTATION,
    )
    warned = len(change.whispers)
    entrants.join(change, gang, name)
    del change.whispers[warned:]  # that a gang of one is small
    books = Books(change, campaign.find_entrant(None, change.user))
    books.gang.post_battle = PostBattle(founding=True, done=False)
    _as_recruit(books.gang.fighters[0])


def _require_keeper(card: Card) -> None:
    if card.rank not in COMMANDERS:
        raise Refusal("Only a Leader or a Champion keeps a pet.")


class Hire(Step):
    heading: ClassVar[str] = "A recruit"
    kind: str = "hire"
    type: str
    price: int  # as it was shown
    owner: int | None = None  # of a pet

    def check(self, books: Books) -> None:
        gang, type = books.gang, books.house.named(self.type)
        if type is None or books.price(type.name, type.cost) != self.price:
            raise Refusal(f"No {self.type} is for hire at that price.")
        books.require_credits(self.price)
        if len(gang.members) >= MOST_FIGHTERS or len(gang.fighters) >= MOST_EVER:
            raise Refusal(f"A gang holds {MOST_FIGHTERS} fighters, and {MOST_EVER} with those who have left.")
        if type.rank is Rank.LEADER:
            if has_leader(books) or heirs(books):
                raise Refusal("A gang has one Leader.")
            return
        if (type.kind is Kind.PET) != bool(self.owner):
            raise Refusal("A pet, and nobody else, needs an owner.")
        self._require_place(books, type)
        require_balance(books, joining=type.card(type.name))

    def _require_place(self, books: Books, type: FighterType) -> None:
        cards = [fighter.card for fighter in books.gang.members]
        if self.owner:
            owner = books.at_hand(self.owner).card
            _require_keeper(owner)
            cards = [card for card in cards if card.owner == owner.name]
        if type.most and sum(books.house.stated_type(card) is type for card in cards) >= type.most:
            raise Refusal(f"The limit for a {type.name} is {type.most}.")
        places = min(5, 1 + max(0, books.gang.reputation or 0) // 5)
        if type.kind is Kind.BRUTE and sum(c.kind in (Kind.BRUTE, Kind.HANGER_ON) for c in cards) >= places:
            raise Refusal("Another brute needs more Reputation.")

    def apply(self, books: Books, change: CampaignChange) -> str:
        gang, type = books.gang, books.house.named(self.type)
        assert type
        taken = (name for fighter in gang.fighters for name in (fighter.name, fighter.filed.name))
        card = type.card(
            _fresh_name(taken, books.entrant.number), gang.fighter(self.owner).name if self.owner else ""
        )
        gang.fighters.append(recruit := FighterRecord.of(len(gang.fighters) + 1, card))
        _as_recruit(recruit)
        if books.founding:
            recruit.amend(xp=books.campaign.setup.economy.starting_xp)
        gang.credits -= self.price
        change.did(
            f"hires {card.name} ({type.name}) for {self.price} credits. "
            f"{books.entrant.name} has {gang.credits} left.",
            books.entrant,
        )
        return f"{card.name} hired ({type.name})"


class Retire(Step):
    """Its pets go with it. While the gang is being founded, all that was paid comes back."""

    kind: str = "retire"
    fighter: int

    def check(self, books: Books) -> None:
        card = books.at_hand(self.fighter).card
        if not books.founding:
            others = (each for each in books.gang.members if each.number != self.fighter)
            if not any(each.at_hand and each.card.kind is Kind.FIGHTER for each in others):
                raise Refusal("A gang cannot retire its last fighter.")
            require_stash_room(books.gang)
        require_balance(books, leaving=card)

    def apply(self, books: Books, change: CampaignChange) -> str:
        gang, fighter = books.gang, books.gang.fighter(self.fighter)
        leaving = [fighter, *(pet for pet in gang.members if pet.at_hand and pet.card.owner == fighter.name)]
        if books.founding:
            refund = sum(each.card.cost for each in leaving)
            gang.credits += refund
            more = f" {refund} credits come back."
        else:
            more = re_equip(books, fighter, gear.stripped(fighter.card, armour_too=True))
        for each in leaving:
            each.become(FighterStatus.RETIRED)
            each.dismissed = True
        names = " and ".join(each.name for each in leaving)
        change.did(f"retires {names} from {books.entrant.name}.{more}", books.entrant)
        return f"{names} retired"


class Rename(Step):
    kind: str = "rename"
    fighter: int
    name: str

    def check(self, books: Books) -> None:
        fighter, name = books.at_hand(self.fighter), fold(read_name(self.name, "A fighter"))
        others = (each for each in books.gang.fighters if each is not fighter)
        if any(name in (fold(each.name), fold(each.filed.name)) for each in others):
            raise Refusal(f"The gang has, or has had, a fighter called {self.name}. Choose another name.")

    def apply(self, books: Books, change: CampaignChange) -> str:
        fighter = books.gang.fighter(self.fighter)
        old = fighter.name
        books.gang.rename(fighter, read_name(self.name, "A fighter"))
        if fighter.unfiled:
            fighter.filed = fighter.filed.model_copy(update={"name": fighter.name})
        change.did(f"renames {old} of {books.entrant.name} to {fighter.name}.", books.entrant)
        return f"{old} renamed to {fighter.name}"


def heirs(books: Books) -> list[FighterRecord]:
    """Who may take over a gang that has lost its Leader: by seniority, Leadership, then advancements."""
    gang = books.gang
    if books.founding or has_leader(books) or all(f.card.rank is not Rank.LEADER for f in gang.fighters):
        return []

    def claim(fighter: FighterRecord) -> tuple[bool, bool, int, int]:
        card = fighter.card
        senior = card.rank is Rank.CHAMPION, gear.has_tools_of_the_trade(card)
        return *senior, -card.stats.leadership, len(fighter.advances)

    able = [fighter for fighter in gang.members if fighter.at_hand and fighter.card.kind is Kind.FIGHTER]
    best = max(map(claim, able), default=None)
    return [fighter for fighter in able if claim(fighter) == best]


class Lead(Step):
    heading: ClassVar[str] = "A new Leader"
    public: ClassVar[bool] = True
    kind: str = "lead"
    fighter: int

    def check(self, books: Books) -> None:
        if all(heir.number != self.fighter for heir in heirs(books)):
            raise Refusal("That fighter is not next in line to lead the gang.")

    def apply(self, books: Books, change: CampaignChange) -> str:
        fighter, known = books.gang.fighter(self.fighter), books.house.key != GENERAL
        fighter.amend(rank=Rank.LEADER, type=books.house.first(Rank.LEADER).name if known else "")
        change.did(f"makes {fighter.name} the Leader of {books.entrant.name}.", books.entrant)
        return f"{fighter.name} takes over as Leader"


def ownerless_pets(gang: GangRecord) -> list[FighterRecord]:
    """Pets whose owner has left the gang. They cannot take the field without one."""
    names = {"", *(fighter.name for fighter in gang.members)}
    return [pet for pet in gang.members if pet.at_hand and pet.card.owner not in names]


class Adopt(Step):
    kind: str = "adopt"
    fighter: int  # the pet
    owner: int

    def check(self, books: Books) -> None:
        if all(pet.number != self.fighter for pet in ownerless_pets(books.gang)):
            raise Refusal("Only a pet whose owner is gone can be given a new one.")
        _require_keeper(books.at_hand(self.owner).card)

    def apply(self, books: Books, change: CampaignChange) -> str:
        pet, owner = books.gang.fighter(self.fighter), books.gang.fighter(self.owner)
        pet.amend(owner=owner.name)
        change.did(f"gives {pet.name} to {owner.name} of {books.entrant.name}.", books.entrant)
        return f"{pet.name} given to {owner.name}"
