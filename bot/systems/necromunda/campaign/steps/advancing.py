"""Spending XP: characteristics, skills, the gangers' table and promotions."""

from typing import ClassVar

from bot.campaign.change import CampaignChange
from bot.refusal import Refusal
from bot.systems.necromunda.campaign.differences import card_changes
from bot.systems.necromunda.campaign.gangs import FighterRecord
from bot.systems.necromunda.campaign.lists import advancements, special_rules
from bot.systems.necromunda.campaign.lists.advancements import Cost, table, unlearned
from bot.systems.necromunda.campaign.lists.gear import require_room
from bot.systems.necromunda.campaign.lists.houses import GENERAL, FighterType, as_specialist, is_specialist
from bot.systems.necromunda.campaign.steps.recruiting import require_balance
from bot.systems.necromunda.campaign.steps.step import Books, Step
from bot.systems.necromunda.model.fighter import COMMANDERS
from bot.systems.necromunda.model.fighter_types import Kind
from bot.systems.necromunda.model.roster import STAT_NAMES, Card, Rank

_FAST_LEARNERS = (Rank.JUVE, Rank.PROSPECT)


def grant(fighter: FighterRecord, gain: str, cost: Cost) -> None:
    """A characteristic, by its short name, or a skill. The organiser's /campaign advance comes here too."""
    card = fighter.card
    if gain in STAT_NAMES:
        fighter.card = advancements.improved(card, gain)
    else:
        require_room(len(card.skills_and_gear))
        fighter.card = advancements.with_skill(card, gain)
    fighter.amend(xp=card.xp - cost.xp, cost=card.cost + cost.value)
    fighter.advances.append(gain)


def rolls_for_it(card: Card) -> bool:
    """Gangers and pets use the gangers' table, until they are Specialists."""
    return card.rank is Rank.GANGER and card.kind in (Kind.FIGHTER, Kind.PET) and not is_specialist(card)


def _priced(books: Books, cost: Cost, extra_xp: int = 0) -> Cost:
    return Cost(xp=books.campaign.setup.economy.xp_cost(cost.xp + extra_xp), value=cost.value)


def _rises(books: Books, fighter: FighterRecord, short: str) -> int:
    """Above its type's profile. For a type that the bot does not know, those gained in this campaign."""
    type = books.house.stated_type(fighter.card) if books.house.key != GENERAL else None
    return (
        advancements.better_by(fighter.card.stats, type.stats, short)
        if type
        else fighter.advances.count(short)
    )


def _may_improve(books: Books, fighter: FighterRecord, short: str) -> bool:
    most = table().characteristics[short].most
    if most is not None:
        most += special_rules.further_rises(fighter.card, short)
    return advancements.can_improve(fighter.card, short) and (
        most is None or _rises(books, fighter, short) < most
    )


def access(books: Books, fighter: FighterRecord, skill_set: str) -> str | None:
    type = books.type_of(fighter)
    groups = {"primary": type.primary, "secondary": type.secondary, "other": table().universal_sets}
    found = next((name for name, sets in groups.items() if skill_set in sets), None)
    as_primary = found == "secondary" and special_rules.named(fighter.card, "secondary_is_primary")
    return "primary" if as_primary else found


def _random_skill(fighter: FighterRecord, skill_set: str, change: CampaignChange) -> tuple[str, str]:
    """A skill that the fighter lacks, and the roll in words."""
    skills, lacking, rolled = table().sets[skill_set], unlearned(fighter.card, skill_set), [change.play.d6()]
    while skills[rolled[-1] - 1] not in lacking:
        rolled.append(change.play.d6())
    return skills[rolled[-1] - 1], f" The D6 for {skill_set} rolls {', again '.join(map(str, rolled))}."


def _tell(books: Books, change: CampaignChange, before: Card, fighter: FighterRecord, roll: str = "") -> None:
    changes = "; ".join(card_changes(before, fighter.card))
    change.did(
        f"advances {fighter.name} of {books.entrant.name}.{roll} {fighter.name}: {changes}.", books.entrant
    )


class _Purchase(Step):
    """An advancement that the player picks, and pays for in XP."""

    heading: ClassVar[str] = "An advancement"
    fighter: int

    def cost(self, books: Books) -> Cost:
        raise NotImplementedError

    def check(self, books: Books) -> None:
        card = books.at_hand(self.fighter).card
        if rolls_for_it(card) or card.kind is Kind.HANGER_ON:
            raise Refusal(f"{card.name} cannot choose advancements.")
        xp = self.cost(books).xp
        if xp and books.founding:
            raise Refusal("XP is spent once the gang is founded.")
        if xp > card.xp:
            raise Refusal(f"That costs {xp} XP, and {card.name} has {card.xp}.")


class Improve(_Purchase):
    kind: str = "improve"
    characteristic: str

    def cost(self, books: Books) -> Cost:
        fighter, short = books.gang.fighter(self.fighter), self.characteristic
        earlier = max(fighter.advances.count(short), _rises(books, fighter, short))
        fast = fighter.card.rank in _FAST_LEARNERS or special_rules.named(fighter.card, "repeats_cheaply")
        extra = 0 if fast else earlier * table().repeat_xp
        return _priced(books, table().characteristics[short], extra)

    def check(self, books: Books) -> None:
        super().check(books)
        if not _may_improve(books, fighter := books.gang.fighter(self.fighter), self.characteristic):
            raise Refusal(f"{fighter.name}'s {self.characteristic} is at its limit.")

    def apply(self, books: Books, change: CampaignChange) -> str:
        fighter = books.gang.fighter(self.fighter)
        before = fighter.card
        grant(fighter, self.characteristic, self.cost(books))
        _tell(books, change, before, fighter)
        return f"{fighter.name} improves {self.characteristic}"


class Learn(_Purchase):
    kind: str = "learn"
    skill_set: str
    skill: str | None = None  # None for a random one

    def is_free(self, books: Books) -> bool:
        fighter = books.gang.fighter(self.fighter)
        return fighter.free_skill and bool(self.skill) and access(books, fighter, self.skill_set) == "primary"

    def cost(self, books: Books) -> Cost:
        fighter = books.gang.fighter(self.fighter)
        how = f"{'chosen' if self.skill else 'random'} {access(books, fighter, self.skill_set)}"
        if how not in table().skills:
            raise Refusal(f"{fighter.name} cannot take a {self.skill_set} skill that way.")
        return Cost() if self.is_free(books) else _priced(books, table().skills[how])

    def check(self, books: Books) -> None:
        super().check(books)
        card = books.gang.fighter(self.fighter).card
        require_room(len(card.skills_and_gear))
        if not (lacking := unlearned(card, self.skill_set)) or self.skill not in (None, *lacking):
            raise Refusal(f"{card.name} cannot learn that: a fighter takes each skill of a set once.")

    def apply(self, books: Books, change: CampaignChange) -> str:
        fighter = books.gang.fighter(self.fighter)
        before, free = fighter.card, self.is_free(books)
        skill, roll = (self.skill, "") if self.skill else _random_skill(fighter, self.skill_set, change)
        grant(fighter, skill, self.cost(books))
        if free:
            fighter.free_skill = False
            fighter.advances.pop()
        _tell(books, change, before, fighter, roll)
        return f"{fighter.name} learns {skill}"


def promotions(books: Books, fighter: FighterRecord) -> list[FighterType]:
    """The types that it could rise to, whether or not it is ready."""
    card = fighter.card
    if card.kind is not Kind.FIGHTER or card.rank in COMMANDERS:
        return []
    if special_rules.named(card, "never_promoted"):
        return []
    if rolls_for_it(card):
        return [books.type_of(fighter)]
    rank = Rank.GANGER if card.rank is Rank.JUVE else Rank.CHAMPION
    named = filter(None, map(books.house.named, books.type_of(fighter).becomes))
    return [type for type in named if type.rank is rank] or [books.house.first(rank)]


class Promote(Step):
    """To Specialist or Champion. A Specialist pays XP, and gains a random skill from `skill_set`."""

    heading: ClassVar[str] = "A promotion"
    kind: str = "promote"
    fighter: int
    to: str
    skill_set: str | None = None

    def cost(self, books: Books) -> Cost:
        return _priced(books, table().skills["champion"]) if self.skill_set else Cost()

    def check(self, books: Books) -> None:
        fighter = books.at_hand(self.fighter)
        card, type = fighter.card, books.house.named(self.to)
        if (
            type is None
            or type not in promotions(books, fighter)
            or is_specialist(card) != bool(self.skill_set)
        ):
            raise Refusal(f"{card.name} cannot be promoted that way.")
        if rolls_for_it(card):
            if not books.founding or any(is_specialist(each.card) for each in books.gang.members):
                raise Refusal("A new gang may have one Specialist. Others come from the gangers' table.")
        elif self.skill_set:
            if self.skill_set not in type.primary or not unlearned(card, self.skill_set):
                raise Refusal(f"{card.name} cannot take a skill from {self.skill_set}.")
            if books.founding or self.cost(books).xp > card.xp:
                raise Refusal(f"That costs {self.cost(books).xp} XP, once the gang is founded.")
        elif len(fighter.advances) < table().promotion_after:
            raise Refusal(f"{card.name} needs {table().promotion_after} advancements first.")
        require_balance(books, leaving=card, joining=card.model_copy(update={"rank": type.rank}))

    def apply(self, books: Books, change: CampaignChange) -> str:
        fighter, type, roll = books.gang.fighter(self.fighter), books.house.named(self.to), ""
        assert type
        before = fighter.card
        if self.skill_set:
            skill, roll = _random_skill(fighter, self.skill_set, change)
            grant(fighter, skill, self.cost(books))
        fighter.amend(
            rank=type.rank, type=as_specialist(type.name) if type.rank is Rank.GANGER else type.name
        )
        _tell(books, change, before, fighter, roll)
        return f"{fighter.name} is promoted to {fighter.card.type}"


def ganger_xp(books: Books) -> int:
    return max(1, _priced(books, Cost(xp=table().ganger_xp)).xp)


def gangers_due(books: Books) -> list[FighterRecord]:
    gangers = (f for f in books.gang.fighters if f.at_hand and rolls_for_it(f.card) and not f.choosing)
    return [] if books.founding else [fighter for fighter in gangers if fighter.card.xp >= ganger_xp(books)]


class RollGangers(Step):
    """Once for each who is due. Each roll leaves a choice, unless only one of its results is possible."""

    heading: ClassVar[str] = "The gangers' table"
    kind: str = "roll gangers"

    def check(self, books: Books) -> None:
        if not gangers_due(books):
            raise Refusal(f"No ganger has {ganger_xp(books)} XP.")

    def apply(self, books: Books, change: CampaignChange) -> str:
        due = gangers_due(books)
        for fighter in due:
            fighter.amend(xp=fighter.card.xp - ganger_xp(books))
            one, two = change.play.roll(2)
            stats = [
                each for each in table().gangers.get(one + two, ()) if _may_improve(books, fighter, each)
            ]
            sets = [each for each in books.type_of(fighter).primary if unlearned(fighter.card, each)]
            result = "a Specialist, with a random Primary skill"
            if stays := special_rules.named(fighter.card, "never_promoted"):  # it takes any other result
                listed = dict.fromkeys(each for pair in table().gangers.values() for each in pair)
                stats = stats or [each for each in listed if _may_improve(books, fighter, each)]
                sets, result = [], "nothing is left to improve"
            fighter.choosing = tuple(stats or sets)
            result = f"better {' or '.join(stats)}" if stats else result
            change.did(
                f"spends {ganger_xp(books)} XP of {fighter.name} of {books.entrant.name} on the "
                f"gangers' table. 2D6 rolls {one} + {two}: {result}.",
                books.entrant,
            )
            if len(fighter.choosing) == 1:
                Choose(fighter=fighter.number, choice=fighter.choosing[0]).apply(books, change)
            elif not (fighter.choosing or stays):
                fighter.amend(type=as_specialist(fighter.card.type))
        return f"the gangers' table for {', '.join(fighter.name for fighter in due)}"


class Choose(Step):
    """One of the characteristics that the gangers' table gave, or a new Specialist's skill set."""

    heading: ClassVar[str] = "An advancement"
    kind: str = "choose"
    fighter: int
    choice: str

    def check(self, books: Books) -> None:
        fighter = books.at_hand(self.fighter)
        if self.choice not in fighter.choosing:
            raise Refusal(f"{fighter.name} has no such choice to make.")

    def apply(self, books: Books, change: CampaignChange) -> str:
        fighter, gain, roll = books.gang.fighter(self.fighter), self.choice, ""
        before, fighter.choosing = fighter.card, ()
        if gain in STAT_NAMES:
            cost, possible = table().characteristics[gain], advancements.can_improve(before, gain)
        else:
            cost, possible = table().skills["specialist"], bool(unlearned(before, gain))
            fighter.amend(type=as_specialist(before.type))
            gain, roll = _random_skill(fighter, gain, change) if possible else (gain, "")
        # An upload or a correction may have brought the same gain since the roll.
        if possible:
            grant(fighter, gain, Cost(value=cost.value))
        _tell(books, change, before, fighter, roll)
        return f"{fighter.name} {'improves' if gain in STAT_NAMES else 'learns'} {gain}"
