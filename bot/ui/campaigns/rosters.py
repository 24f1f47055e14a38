"""The campaign's copy of a roster, and what an upload would change in it."""

from bot.campaign import uploads
from bot.campaign.change import CampaignView
from bot.campaign.records import BattleStage, Entrant, RewardCard
from bot.campaign.results import summed_up
from bot.campaign.standings import standings
from bot.present.panels import Section, Summary, Tone
from bot.ui.campaigns import controls
from bot.ui.campaigns.table import standing_line
from bot.ui.ids import control, digest
from bot.ui.message import MOST_OPTIONS, Message, Upload, button, option, select
from bot.ui.paging import page_of, turning
from bot.ui.text import size

ROSTER_PAGE = 10
_RECENT = 5
_LONGEST_REVIEW = 4000  # past this, the whole of it comes as a file too


def roster_page(view: CampaignView, entrant: Entrant, page: int = 0) -> Message:
    campaign, ids = view.campaign, (view.campaign.id, entrant.number)
    details = campaign.core_game.details(view, entrant)
    page, shown = page_of(details.pieces, ROSTER_PAGE, page)
    lines = [next(standing_line(campaign, row) for row in standings(campaign) if row.entrant is entrant)]
    lines += details.lines
    fought = [
        b for b in campaign.battles if entrant.number in b.entrants and b.stage is not BattleStage.CANCELLED
    ]
    sections = [
        Section("Latest battles", [summed_up(campaign, battle) for battle in fought[-_RECENT:]]),
        Section("Reward cards", [str(card) for card in entrant.cards]),
        Section("Reward cards to pick from, with /gang", [str(card) for card in _on_offer(view, entrant)]),
        *details.sections,
        *shown,
    ]
    cards = [option(digest(name), name) for name in dict.fromkeys(card.name for card in entrant.cards)]
    rows = [
        [
            button("History", control("camp-log", *ids, campaign.logged)),
            controls.standings(campaign),
            *controls.own_page(campaign),
            *turning(details.pieces, ROSTER_PAGE, page, "camp-roster", *ids),
        ],
        controls.to_do(view, entrant),
        select("Spend a reward card", control("camp-spend", *ids, len(entrant.cards)), cards[:MOST_OPTIONS]),
        controls.menu(details.menu) if details.menu else [],
    ]
    return Message.of(Summary(f"{entrant.name}, in {campaign.name}", lines, sections), rows)


def _on_offer(view: CampaignView, entrant: Entrant) -> list[RewardCard]:
    deals = (battle.deal for battle in view.campaign.battles if battle.deal)
    return [card for deal in deals if entrant.number in deal.pickers for card in deal.cards if card]


def review_page(view: CampaignView, entrant: Entrant) -> Message:
    found = uploads.differences(view, entrant)
    sections = [
        Section("If it is approved", found.changes or ["Nothing changes."]),
        Section("Kept from the campaign, whatever the file says", found.kept),
    ]
    fields = (view.campaign.id, entrant.number, uploads.fingerprint(found))
    answers = [
        button("Approve", control("camp-decide", *fields, 1), Tone.GOOD),
        button("Turn down", control("camp-decide", *fields, 0), Tone.DANGER),
    ]
    message = Message.of(
        Summary(f"A new roster for {entrant.name}", ["The organiser decides."], sections), [answers]
    )
    whole = "\n".join(
        line for section in sections if section.lines for line in (section.title, *section.lines)
    )
    if size(whole) > _LONGEST_REVIEW:
        message.uploads = [Upload("differences.txt", whole.encode())]
    return message
