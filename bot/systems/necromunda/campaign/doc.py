"""The doc, who alone can save a critically injured fighter."""

from bot.campaign.change import CampaignChange, CampaignView
from bot.campaign.records import Entrant
from bot.refusal import Refusal
from bot.systems.necromunda.after_battle.aftermath import Fate
from bot.systems.necromunda.campaign.aftermath import roll_injuries, suffer
from bot.systems.necromunda.campaign.gangs import FighterRecord, FighterStatus, GangRecord, gang_of
from bot.systems.necromunda.campaign.lists import special_rules
from bot.systems.necromunda.campaign.rewards import free_visit_rule

_ROLLED_AGAIN = ((55, 66),)


def require_patient(patient: FighterRecord) -> None:
    if patient.status is not FighterStatus.CRITICAL:
        raise Refusal(f"{patient.name} is {patient.status}, and does not need the doc. Nothing was changed.")


def escorts(gang: GangRecord) -> list[FighterRecord]:
    return [fighter for fighter in gang.fighters if fighter.may_escort]


def escort(gang: GangRecord) -> FighterRecord:
    """A Champion if there is one, which leaves the Leader free for other business."""
    if free := escorts(gang):
        return min(free, key=lambda fighter: fighter.card.rank)
    raise Refusal(
        "An ordinary visit needs a Leader or Champion who is fit and has not been an escort since the last "
        "battle. Only a free visit needs none."
    )


def require_possible(view: CampaignView, entrant: Entrant, patient: FighterRecord, how: str) -> None:
    """`how` is "ask", "pay", "free" or "die"."""
    require_patient(patient)
    gang = gang_of(view, entrant)
    if how == "ask":
        if patient.fee is not None:
            raise Refusal(f"The doc has named the fee for {patient.name} already: {patient.fee} credits.")
        escort(gang)
    elif how == "pay":
        if patient.fee is None:
            raise Refusal(f"The doc has named no fee for {patient.name}. Ask it with /campaign doc.")
        if patient.fee > gang.credits:
            raise Refusal(
                f"The fee is {patient.fee} credits, and {entrant.name} has {gang.credits}. Spend a free "
                f"visit, ask the organiser for credits, or let {patient.name} die."
            )
    elif how == "free" and not entrant.free_visits:
        rule = free_visit_rule(view.campaign)
        raise Refusal(f"{entrant.name} has no free doc visit banked. One is earned by winning.", rule)


def ask_fee(change: CampaignChange, entrant: Entrant, patient: FighterRecord) -> None:
    """The fee is rolled once, and stands until it is paid or the patient's fate is settled."""
    change.require_player_of(entrant)
    require_possible(change, entrant, patient, "ask")
    gang = gang_of(change, entrant)
    escorting = escort(gang)
    escorting.escorted = True
    one, two = change.play.roll(2)
    patient.fee, more = (one + two) * 10, ""
    if change.campaign.setup.post_battle and (rules := special_rules.named(patient.card, "fee_dice")):
        extra = sum(change.play.roll(special_rules.total(patient.card, "fee_dice")))
        patient.fee, more = patient.fee + extra * 10, f" and {extra} more for its {' and '.join(rules)},"
    change.did(
        f"has {escorting.name} take {patient.name} to the doc. The fee is 2D6 × 10: {one} + {two},{more} "
        f"so {patient.fee} credits. {entrant.name} has {gang.credits}.",
        entrant,
    )
    change.announce("The doc", entrant)


def pay(change: CampaignChange, entrant: Entrant, patient: FighterRecord) -> None:
    change.require_player_of(entrant)
    require_possible(change, entrant, patient, "pay")
    gang = gang_of(change, entrant)
    gang.credits -= patient.fee or 0
    change.did(f"pays the doc {patient.fee} credits. {entrant.name} has {gang.credits} left.", entrant)
    _operate(change, entrant, patient, cannot_fail=False)


def free_visit(change: CampaignChange, entrant: Entrant, patient: FighterRecord) -> None:
    change.require_player_of(entrant)
    require_possible(change, entrant, patient, "free")
    rule = free_visit_rule(change.campaign)
    entrant.free_visits -= 1
    text = f"spends a free doc visit on {patient.name}. {entrant.name} has {entrant.free_visits} left."
    change.did(text, entrant, rule=rule)
    _operate(change, entrant, patient, cannot_fail=True)


def let_die(change: CampaignChange, entrant: Entrant, patient: FighterRecord) -> None:
    change.require_player_of(entrant)
    require_patient(patient)
    patient.become(FighterStatus.DEAD)
    change.did(f"lets {patient.name} of {entrant.name} die untreated.", entrant)
    change.announce("The doc", entrant)


def _operate(change: CampaignChange, entrant: Entrant, patient: FighterRecord, *, cannot_fail: bool) -> None:
    rule = free_visit_rule(change.campaign)
    while (face := change.play.d6()) == 1 and cannot_fail:
        change.tell("The doc rolls 1, but this visit cannot fail: it is rolled again.", entrant, rule=rule)
    if face == 1:
        patient.become(FighterStatus.DEAD)
        change.tell(f"The doc rolls 1: {patient.name} dies.", entrant)
    else:
        harm = "with no lasting harm" if face == 6 else "with a lasting injury"
        change.tell(f"The doc rolls {face}: {patient.name} lives, {harm}.", entrant)
        injuries = [] if face == 6 else roll_injuries(change, entrant, patient, _ROLLED_AGAIN)
        patient.become(FighterStatus.FIT)
        xp = sum(injury.xp for injury in injuries)
        change.tell(f"{patient.name}: {suffer(patient, injuries, Fate.RECOVERY, xp=xp)}", entrant)
    change.announce("The doc", entrant)
