"""The campaign's own copy of a gang, with what has become of each fighter."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, Self

from pydantic import model_validator

from bot.campaign.change import CampaignView
from bot.campaign.differences import distinct
from bot.campaign.game import KeepsOnlyResults
from bot.campaign.records import Entrant, Lineup, NotInCampaign
from bot.campaign.setup.model import Territory
from bot.engine import Model
from bot.engine.names import find
from bot.refusal import Refusal
from bot.systems.necromunda.model.fighter import COMMANDERS
from bot.systems.necromunda.model.recognition import with_skills_and_gear
from bot.systems.necromunda.model.roster import Absence, Card, Gang

STARTING_REPUTATION = 1


class FighterStatus(StrEnum):
    FIT = "fit"
    CONVALESCENT = "convalescent"  # fights the next battle, but takes no post-battle action
    RECOVERY = "in Recovery"
    CAPTURED = "captured"
    CRITICAL = "critically injured"
    DEAD = "dead"
    RETIRED = "retired"
    SOLD = "sold"


_ABSENCES = {FighterStatus.RECOVERY: Absence.RECOVERY, FighterStatus.CAPTURED: Absence.CAPTURED}


class Ransom(Model):
    credits: int
    by: int  # the entrant that has proposed it


class Captivity(Model):
    battles: int = 0  # that the captive's gang has fought since
    forsaken: bool = False  # a rescue has failed, or the gang has given up on one
    ransom: Ransom | None = None  # still to be answered


class FighterRecord(Model):
    number: int
    card: Card  # its `absent` is not used: `status` says that and more
    filed: Card  # as the last approved upload had it, to tell the player's changes from the campaign's
    status: FighterStatus = FighterStatus.FIT
    captor: int | None = None  # an entrant
    escorted: bool = False  # has spent its post-battle action
    emergencies: int = 0  # Critical Injuries so far; the doc's controls carry it
    fee: int | None = None  # what the doc has asked
    captivity: Captivity = Captivity()
    advances: list[str] = []  # each characteristic or skill gained in this campaign
    choosing: tuple[str, ...] = ()  # what a roll on the gangers' table has left the player to pick from
    bionics: list[str] = []  # bought here, so the campaign knows what each has restored
    free_skill: bool = False  # a new Leader or Champion has yet to choose it
    unfiled: bool = False  # recruited here, and in no upload so far
    dismissed: bool = False  # retired here, so a file that lists them is out of date

    @classmethod
    def of(cls, number: int, card: Card) -> Self:
        status = next(
            (status for status, absence in _ABSENCES.items() if absence is card.absent), FighterStatus.FIT
        )
        return cls(number=number, card=card.model_copy(update={"absent": None}), filed=card, status=status)

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def in_gang(self) -> bool:
        return self.status not in (FighterStatus.DEAD, FighterStatus.RETIRED, FighterStatus.SOLD)

    @property
    def at_hand(self) -> bool:
        """In the gang, and neither a captive nor dying."""
        return self.in_gang and self.status not in (FighterStatus.CAPTURED, FighterStatus.CRITICAL)

    @property
    def may_escort(self) -> bool:
        return self.card.rank in COMMANDERS and self.status is FighterStatus.FIT and not self.escorted

    def amend(self, **fields: object) -> None:
        self.card = self.card.model_copy(update=fields)

    def set_skills_and_gear(self, names: Iterable[str]) -> None:
        self.card = with_skills_and_gear(self.card, names)

    def become(self, status: FighterStatus, captor: int | None = None) -> None:
        self.emergencies += status is FighterStatus.CRITICAL
        self.status, self.captor, self.fee, self.captivity = status, captor, None, Captivity()


class PostBattle(Model):
    """How far a gang has got with the sequence that follows its last battle, or with its founding."""

    battle: int | None = None
    reserved_until: int = 0  # before then, no opponent starts the gang's next battle unless it is done
    earned: int = 0  # credits from the battle itself
    reputation: int = 0  # gained or lost in it
    left_standing: bool = True  # someone was on the board at the end, to bring back the gear of the dead
    income: tuple[Territory, ...] = ()  # still to be collected
    availability: int | None = None  # the rarity roll, with its bonuses
    discounts: tuple[int, ...] = ()  # each comes off one purchase
    founding: bool = False
    done: bool = True


class TakenStep(Model):
    """Enough to take a step back. `steps.journal` says what the keys are."""

    kind: str
    title: str
    dice: tuple[int, ...] = ()
    final: bool = False  # only the organiser can take it back
    credits: dict[int, int] = {}  # gained, by entrant
    before: dict[int, dict[str, Any]] = {}
    after: dict[int, dict[str, str]] = {}  # digests
    battle: int | None = None  # one that it arranged
    fought: dict[int, int] = {}  # battles begun so far, by entrant


class GangRecord(Model):
    fighters: list[FighterRecord]  # numbered from 1; the dead and the retired keep their places
    credits: int
    filed_credits: int
    house: str = ""
    notes: tuple[str, ...] = ()
    reputation: int | None = None
    filed_reputation: int | None = None
    territories: tuple[str, ...] = ()
    stash: list[str] = []
    post_battle: PostBattle = PostBattle()
    journal: list[TakenStep] = []  # since its last battle began
    void_rolls: dict[str, tuple[int, ...]] = {}  # dice that were taken back, by the kind of step
    steps: int = 0  # taken or taken back; it never goes down

    @model_validator(mode="after")
    def _reputation_was_filed(self) -> Self:
        """In a new gang, and in one that release 1.0 stored."""
        if "filed_reputation" not in self.model_fields_set:
            self.filed_reputation = self.reputation
        return self

    @classmethod
    def of(cls, gang: Gang) -> Self:
        return cls(
            fighters=[FighterRecord.of(number, card) for number, card in enumerate(gang.fighters, 1)],
            credits=gang.credits,
            filed_credits=gang.credits,
            house=gang.house,
            notes=gang.notes,
            reputation=gang.reputation,
            territories=gang.territories,
        )

    @property
    def members(self) -> list[FighterRecord]:
        return [fighter for fighter in self.fighters if fighter.in_gang]

    @property
    def rating(self) -> int:
        return sum(fighter.card.cost for fighter in self.members)

    def who_are(self, *statuses: FighterStatus) -> list[FighterRecord]:
        return [fighter for fighter in self.fighters if fighter.status in statuses]

    def by_name(self) -> dict[str, FighterRecord]:
        return dict(zip(distinct([fighter.name for fighter in self.fighters]), self.fighters, strict=True))

    def find(self, typed: str) -> FighterRecord:
        return find(typed, self.by_name(), "fighter")

    def fighter(self, number: int) -> FighterRecord:
        if not 0 < number <= len(self.fighters):
            raise NotInCampaign("fighter")
        return self.fighters[number - 1]

    def rename(self, fighter: FighterRecord, name: str) -> None:
        """Its pets know it by name."""
        namesakes = sum(each.name == fighter.name for each in self.members)
        for pet in self.fighters:
            if pet.card.owner == fighter.name and namesakes <= 1:
                pet.amend(owner=name)
        fighter.amend(name=name)

    def lineup(self) -> Lineup:
        return Lineup(
            fighters=[
                fighter.number for fighter in self.members if fighter.status is not FighterStatus.CRITICAL
            ],
            recovering=[fighter.number for fighter in self.who_are(FighterStatus.RECOVERY)],
        )

    def roster(self, name: str, *, patients_too: bool = False) -> Gang:
        """The cards of the lineup, with those who must sit out marked so."""
        fighters = self.members if patients_too else list(map(self.fighter, self.lineup().fighters))
        if not fighters:
            raise Refusal(f"{name} has no fighter left. Send a new roster with /campaign upload.")
        cards = [f.card.model_copy(update={"absent": _ABSENCES.get(f.status)}) for f in fighters]
        return Gang(
            name=name,
            fighters=tuple(cards),
            house=self.house,
            credits=self.credits,
            notes=self.notes,
            reputation=self.reputation,
            territories=self.territories,
        )


def gang_of(view: CampaignView, entrant: Entrant) -> GangRecord:
    gang = view.record(entrant).gang
    if not isinstance(gang, GangRecord):
        raise KeepsOnlyResults(view.campaign)
    return gang


def all_gangs(view: CampaignView) -> list[tuple[Entrant, GangRecord]]:
    return [(entrant, gang_of(view, entrant)) for entrant in view.campaign.entrants]
