"""A gang's public page and the doc's page, as plain data."""

from bot.campaign.change import CampaignView
from bot.campaign.pages import CampaignPage, PageButton, PageMenu, RosterDetails
from bot.campaign.records import Campaign, Entrant
from bot.present.panels import Section, Summary, Tone
from bot.systems.necromunda.campaign import captives, doc
from bot.systems.necromunda.campaign.differences import profile_of
from bot.systems.necromunda.campaign.gangs import FighterRecord, FighterStatus, GangRecord, gang_of
from bot.systems.necromunda.campaign.rewards import free_visit_rule
from bot.systems.necromunda.campaign.steps.sequence import Treat, Treatment
from bot.systems.necromunda.campaign.steps.step import Books
from bot.systems.necromunda.cards.coverage import coverage_of
from bot.systems.necromunda.cards.house_rules import READER, card_under
from bot.systems.necromunda.model.fighter_types import Kind


def gang_details(view: CampaignView, entrant: Entrant) -> RosterDetails:
    gang = gang_of(view, entrant)
    named = sorted(gang.by_name().items(), key=lambda pair: not pair[1].in_gang)
    held = {
        f"{owner.number}-{captive.number}": f"{captive.name} of {owner.name}"
        for owner, captive in captives.held_by(view, entrant)
    }
    return RosterDetails(
        [_fighter(view.campaign, label, fighter) for label, fighter in named],
        _wealth(entrant, gang),
        [Section("Captives held", list(held.values()))],
        PageMenu("Release a captive", ("camp-release", view.campaign.id), held),
    )


def _fighter(campaign: Campaign, label: str, fighter: FighterRecord) -> Section:
    card = card_under(fighter.card, house := READER.read(campaign.house_rules))
    status = f"held by {campaign.entrant(fighter.captor).name}" if fighter.captor else fighter.status
    what = card.rank if card.kind is Kind.FIGHTER else card.kind
    whose = f" of {card.owner}" if card.owner else ""
    carried = ", ".join(weapon.name for weapon in card.weapons)
    lines = [
        profile_of(card),
        f"{what.capitalize()}{whose}, {card.xp} XP, {card.cost} credits. {carried}",
        *coverage_of(fighter.card, house=house).lines(),
    ]
    lines += [f"Injuries: {', '.join(card.injuries)}"] * bool(card.injuries)
    return Section(f"{label}: {status}", lines)


def _wealth(entrant: Entrant, gang: GangRecord) -> list[str]:
    lines = [f"Rating {gang.rating} · {gang.credits} credits · free doc visits banked: {entrant.free_visits}"]
    lines += [f"Reputation {gang.reputation}"] * (gang.reputation is not None)
    lines += [f"Territories: {', '.join(gang.territories)}"] * bool(gang.territories)
    return lines + [f"Stash: {', '.join(gang.stash)}"] * bool(gang.stash)


def doc_page(view: CampaignView, entrant: Entrant, patient: FighterRecord | None = None) -> CampaignPage:
    gang = gang_of(view, entrant)
    waiting = gang.who_are(FighterStatus.CRITICAL)
    title, lines = f"The doc: {entrant.name}", _wealth(entrant, gang)[:1]
    ids = view.campaign.id, entrant.number
    if not waiting:
        lines.append("Nobody needs the doc. A free visit stays banked until somebody does.")
        return CampaignPage(Summary(title, lines), [PageButton(entrant.name, ("camp-roster", *ids, 0))])
    patient = patient if patient in waiting else waiting[0]
    escorts = ", ".join(fighter.name for fighter in doc.escorts(gang)) or "none"
    ordinary = [f"It takes an escort (free now: {escorts}) and a fee of 2D6 × 10 credits."]
    if patient.fee is not None:
        ordinary = [f"The doc asks {patient.fee} credits."]
    ordinary.append("Then a D6. 1: dies. 2 to 5: Recovery and a lasting injury. 6: Recovery only.")
    rule = free_visit_rule(view.campaign)
    sections = [
        Section(f"{patient.name} dies unless treated", ["Decide before the gang's next battle."]),
        Section("An ordinary visit", ordinary),
        Section(
            f"A free visit ({rule})" if rule else "A free visit",
            ["No escort and no fee, and a 1 is rolled again."],
        ),
    ]
    others = {str(fighter.number): fighter.name for fighter in waiting if fighter is not patient}
    menu = PageMenu("Another patient", ("camp-doc", *ids), others)
    return CampaignPage(Summary(title, lines, sections), _treatments(view, entrant, patient), [menu])


def treatment(
    campaign: Campaign, entrant: Entrant, patient: FighterRecord, how: str
) -> tuple[str | int, ...]:
    return "camp-treat", campaign.id, entrant.number, patient.number, patient.emergencies, how


def _treatments(view: CampaignView, entrant: Entrant, patient: FighterRecord) -> list[PageButton]:
    def offer(text: str, how: Treatment, tone: Tone) -> PageButton:
        possible = Treat(fighter=patient.number, how=how).is_legal(Books(view, entrant))
        return PageButton(text, treatment(view.campaign, entrant, patient, how), tone, disabled=not possible)

    return [
        offer("Spend a free visit", "free", Tone.GOOD),
        offer("Ask the fee", "ask", Tone.MAIN)
        if patient.fee is None
        else offer(f"Pay {patient.fee} credits", "pay", Tone.MAIN),
        PageButton("Let them die", treatment(view.campaign, entrant, patient, "ask-first"), Tone.DANGER),
    ]
