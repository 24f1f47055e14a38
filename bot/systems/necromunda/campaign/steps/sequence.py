"""The post-battle sequence: what a battle leaves waiting, and the steps that cannot be left out."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from bot.campaign import rewards
from bot.campaign.change import CampaignChange
from bot.campaign.records import CampaignBattle
from bot.campaign.setup.model import HOUR
from bot.refusal import Refusal
from bot.systems.necromunda.campaign import captives, doc
from bot.systems.necromunda.campaign.gangs import FighterStatus, PostBattle
from bot.systems.necromunda.campaign.lists.advancements import unlearned
from bot.systems.necromunda.campaign.lists.houses import for_recruits
from bot.systems.necromunda.campaign.steps import advancing, recruiting
from bot.systems.necromunda.campaign.steps.step import Books, Step
from bot.systems.necromunda.campaign.steps.trading import salvage
from bot.systems.necromunda.model.roster import STAT_NAMES
from bot.wording import counted

_RESERVED_HOURS = 24
_TREATMENTS = {"free": doc.free_visit, "ask": doc.ask_fee, "pay": doc.pay, "die": doc.let_die}
Treatment = Literal["free", "ask", "pay", "die"]


def open_sequence(books: Books, change: CampaignChange, battle: CampaignBattle) -> None:
    """Income that was never collected is not lost."""
    if books.gang.post_battle.income:
        change.tell(
            f"{books.entrant.name} collects its last battle's income. {_collect(books, change)}",
            books.entrant,
        )
    played = books.campaign.setup.post_battle
    held = (books.campaign.setup.economy.settlement, *books.campaign.territories_of(books.entrant))
    income = tuple(each for each in held if each.dice or each.credits)
    books.gang.post_battle = PostBattle(
        battle=battle.number,
        reserved_until=int(change.now) + _RESERVED_HOURS * HOUR,
        income=income * played,
        done=not played,
    )
    for captive in books.gang.who_are(FighterStatus.CAPTURED):
        captive.captivity.battles += 1
        if battle.rescue and battle.entrants == (books.entrant.number, captive.captor):
            captive.captivity.forsaken = True
            if battle.winner == 0:
                captives.set_free(change, books.entrant, captive)
            else:
                change.tell(f"The rescue has failed: {captive.name} is still held.", books.entrant)


def _collect(books: Books, change: CampaignChange) -> str:
    gang, told = books.gang, []
    for territory in gang.post_battle.income:
        faces = change.play.roll(territory.dice) if territory.dice else []
        gang.credits += (earned := 10 * sum(faces) + territory.credits)
        fixed = f", plus {territory.credits}" if territory.credits else ""
        rolled = f" ({territory.dice}D6 × 10 rolls {' + '.join(map(str, faces))}{fixed})" if faces else ""
        told.append(f"{territory.name}: {earned} credits{rolled}.")
    gang.post_battle.income = ()
    return f"{' '.join(told)} {books.entrant.name} has {gang.credits}."


class Collect(Step):
    heading: ClassVar[str] = "Income"
    any_time: ClassVar[bool] = True
    public: ClassVar[bool] = True
    kind: str = "collect"

    def check(self, books: Books) -> None:
        if not books.gang.post_battle.income:
            raise Refusal("No income is waiting.")

    def apply(self, books: Books, change: CampaignChange) -> str:
        before = books.gang.credits
        change.did(f"collects income. {_collect(books, change)}", books.entrant)
        return f"income of {books.gang.credits - before}"


class Treat(Step):
    heading: ClassVar[str] = "The doc"
    any_time: ClassVar[bool] = True
    public: ClassVar[bool] = True
    kind: str = "doc"
    fighter: int
    how: Treatment

    def check(self, books: Books) -> None:
        doc.require_possible(books.view, books.entrant, books.gang.fighter(self.fighter), self.how)

    def apply(self, books: Books, change: CampaignChange) -> str:
        patient = books.gang.fighter(self.fighter)
        _TREATMENTS[self.how](change, books.entrant, patient)
        brought_home = self.how != "die" or books.gang.post_battle.left_standing
        if patient.status is FighterStatus.DEAD and brought_home and (gear := salvage(books, patient)):
            change.tell(f"{patient.name}'s gear.{gear}", books.entrant)
        return (
            f"the doc's fee for {patient.name}"
            if self.how == "ask"
            else f"the doc: {patient.name} is {patient.status}"
        )


class TakeCard(Step):
    any_time: ClassVar[bool] = True
    public: ClassVar[bool] = True
    kind: str = "take card"
    battle: int
    position: int

    def check(self, books: Books) -> None:
        rewards.offered_card(books.campaign.battle(self.battle), books.entrant, self.position)

    def apply(self, books: Books, change: CampaignChange) -> str:
        rewards.pick(change, books.campaign.battle(self.battle), books.entrant, self.position)
        return f"the reward card {books.entrant.cards[-1].name}"


@dataclass(frozen=True)
class Due:
    """Something that cannot be left out, with the ways to do it. The bot takes the first that is legal."""

    text: str
    ways: dict[str, Step]  # by label
    details: tuple[str, ...] = ()


def _income(books: Books) -> list[Due]:
    names = ", ".join(territory.name for territory in books.gang.post_battle.income)
    return [Due(f"Income from {names}.", {"Collect income": Collect()})] * bool(names)


def _patients(books: Books) -> list[Due]:
    found = []
    for patient in books.gang.who_are(FighterStatus.CRITICAL):
        labels: dict[Treatment, str] = {
            "free": "Spend a free visit",
            "ask": "Ask the doc's fee",
            "pay": f"Pay {patient.fee} credits",
            "die": f"Let {patient.name} die",
        }
        ways: dict[str, Step] = {
            label: Treat(fighter=patient.number, how=how) for how, label in labels.items()
        }
        fee = (
            "takes an escort and 2D6 × 10 credits" if patient.fee is None else f"costs {patient.fee} credits"
        )
        banked = books.entrant.free_visits
        odds = f"A visit {fee}, and kills on a 1." + f" A free one cannot fail: you have {banked}." * bool(
            banked
        )
        found.append(Due(f"{patient.name} dies without the doc.", ways, (odds,)))
    return found


def _cards(books: Books) -> list[Due]:
    found = []
    for battle in books.campaign.battles:
        if (deal := battle.deal) and deal.pickers[0] == books.entrant.number:
            cards = [(position, card) for position, card in enumerate(deal.cards) if card]
            ways: dict[str, Step] = {
                f"Take {c.name}": TakeCard(battle=battle.number, position=n) for n, c in cards
            }
            found.append(Due("A reward card to pick.", ways, tuple(str(card) for _, card in cards)))
    return found


def _advancements(books: Books) -> list[Due]:
    found = []
    for fighter in (each for each in books.gang.members if each.at_hand and each.choosing):
        printed, is_skill = fighter.card.stats.printed(), fighter.choosing[0] not in STAT_NAMES
        ways: dict[str, Step] = {
            f"A random {each} skill for {fighter.name}"
            if is_skill
            else f"Improve {each} (now {printed[each]}) for {fighter.name}": advancing.Choose(
                fighter=fighter.number, choice=each
            )
            for each in fighter.choosing
        }
        what = (
            "becomes a Specialist: pick a skill set"
            if is_skill
            else f"improves {' or '.join(fighter.choosing)}"
        )
        found.append(Due(f"{fighter.name} {what}.", ways))
    if due := advancing.gangers_due(books):
        label = f"Roll for {due[0].name if len(due) == 1 else counted(len(due), 'ganger')}"
        text = f"A roll on the gangers' table for {', '.join(fighter.name for fighter in due)}."
        found.append(Due(text, {label: advancing.RollGangers()}))
    return found


def _leader(books: Books) -> list[Due]:
    ways: dict[str, Step] = {
        f"{f.name} leads": recruiting.Lead(fighter=f.number) for f in recruiting.heirs(books)
    }
    return [Due("The gang needs a new Leader.", ways)] * bool(ways)


def _pets(books: Books) -> list[Due]:
    found = []
    for pet in recruiting.ownerless_pets(books.gang):
        ways: dict[str, Step] = {
            f"Give it to {f.name}": recruiting.Adopt(fighter=pet.number, owner=f.number)
            for f in books.gang.members
        }
        found.append(Due(f"{pet.name} has lost its owner.", ways))
    return found


def _free_skills(books: Books) -> list[Due]:
    found = []
    for fighter in (each for each in books.gang.members if each.at_hand and each.free_skill):
        ways: dict[str, Step] = {
            skill: advancing.Learn(fighter=fighter.number, skill_set=skill_set, skill=skill)
            for skill_set in books.type_of(fighter).primary
            for skill in unlearned(fighter.card, skill_set)
        }
        ways = {skill: ways[skill] for skill in for_recruits().skills if skill in ways} | ways
        found.append(Due(f"A free starting skill for {fighter.name}.", ways))
    return found


def due(books: Books) -> list[Due]:
    """In the order in which to do them, each with only its legal ways."""
    found = []
    for source in (_income, _patients, _cards, _leader, _pets, _advancements, _free_skills):
        for each in source(books):
            if ways := {label: step for label, step in each.ways.items() if step.is_legal(books)}:
                found.append(Due(each.text, ways, each.details))
    return found


class Finish(Step):
    """It posts what the gang has done. Until its next battle begins, a gang may still do more."""

    heading: ClassVar[str] = "Ready for battle"
    public: ClassVar[bool] = True
    kind: str = "finish"

    def check(self, books: Books) -> None:
        if books.gang.post_battle.done:
            raise Refusal("That is finished already.")
        if waiting := due(books):
            raise Refusal(f"Something is still waiting. {waiting[0].text}")
        if books.founding and not recruiting.has_leader(books):
            raise Refusal("Hire a Leader.")
        if books.founding and (short := recruiting.excess(books)) > 0:
            raise Refusal(f"Hire {short} more: at least half of a gang must be gangers, juves or prospects.")

    def apply(self, books: Books, change: CampaignChange) -> str:
        gang, name = books.gang, books.entrant.name
        if books.founding:
            text = f"has founded {name}: {', '.join(f'{f.name} ({f.card.type})' for f in gang.members)}."
        else:
            steps = "; ".join(taken.title for taken in gang.journal) or "no changes"
            text = f"has {name} ready for its next battle: {steps}."
        gang.post_battle.done, gang.post_battle.founding = True, False
        change.did(f"{text} Rating {gang.rating}, with {gang.credits} credits.", books.entrant)
        return "finished"
