"""An announcement: what has changed, and the next things to press."""

from collections.abc import Sequence

from bot.campaign import battles
from bot.campaign.change import CampaignView
from bot.campaign.records import NOBODY, BattleStage, Campaign, CampaignBattle, LogLine, Notice
from bot.campaign.results import summed_up
from bot.campaign.standings import standings
from bot.present.panels import Section, Summary, Tone
from bot.ui.campaigns import controls
from bot.ui.campaigns.table import TABLE_PAGE, next_time, setup_button, standing_line, thread_links
from bot.ui.ids import control
from bot.ui.message import CONTENT, Message, Row, button
from bot.ui.text import clip, mentions


def marker(campaign: Campaign, notice: Notice) -> str:
    """Every announcement's footer ends so. It identifies one that was sent just before a crash."""
    return f"campaign {campaign.id}, entry {notice.first + 1}" + (f" ({notice.tag})" if notice.tag else "")


def announcement(view: CampaignView, notice: Notice, lines: Sequence[LogLine]) -> Message:
    campaign = view.campaign
    about = [campaign.entrant(number) for number in notice.entrants]
    battle = campaign.battle(notice.battle) if notice.battle else None
    # When it concerns two rosters, what concerns only one of them stands under its name.
    own = {(entrant.number,): entrant.name for entrant in about if len(about) > 1}
    told = [line.told(campaign) for line in lines if line.entrants not in own]
    sections = [
        Section(name, [line.told(campaign) for line in lines if line.entrants == key])
        for key, name in own.items()
    ]
    if battle and battle.deal:
        picker = campaign.entrant(battle.deal.pickers[0])
        sections.append(Section(f"{picker.name} to pick", [str(card) for card in battle.deal.cards if card]))
    if notice.shows_table:
        last = [b for b in campaign.battles if lines and b.round == lines[-1].round and campaign.is_open]
        sections.append(Section("Results", [summed_up(campaign, each) for each in last[:TABLE_PAGE]]))
        sections.append(
            Section("Standings", [standing_line(campaign, row) for row in standings(campaign)[:TABLE_PAGE]])
        )
    general = notice.shows_table or notice.first == 0 or (notice.channel is None and not campaign.round)
    rows = [
        _answers(campaign, notice),
        _about_battle(campaign, battle) if battle else [],
        [*_own_page(campaign, notice, battle), *(controls.founding(campaign) if general else ())],
        [item for entrant in about for item in controls.to_do(view, entrant)],
        [
            *(controls.next_steps(campaign) if general else ()),
            *(controls.roster(campaign, entrant) for entrant in about),
            controls.standings(campaign),
            *([setup_button(campaign)] if (general or notice.shows_time) and len(about) < 2 else ()),
        ],
    ]
    message = Message.of(Summary(notice.title, told, sections), rows)
    message.embeds[0].set_footer(text=f"{campaign.name} · {marker(campaign, notice)}")
    users = [campaign.entrant(number).user for number in notice.pings]
    users += [campaign.organiser] * notice.for_organiser
    message.pings = [user for user in dict.fromkeys(users) if user != NOBODY]
    linked = (
        campaign.open_battles if notice.lists_battles else [battle] if battle and not notice.channel else []
    )
    if notice.lists_battles and notice.pings:
        linked = [each for each in linked if {*each.entrants} & {*notice.pings}]
    parts = mentions(message.pings), next_time(campaign) * notice.shows_time, thread_links(linked)
    message.content = clip(" ".join(filter(None, parts)), CONTENT)
    return message


def _own_page(campaign: Campaign, notice: Notice, battle: CampaignBattle | None) -> Row:
    if battle and battle.stage is BattleStage.DECIDED:
        return controls.own_page(campaign, "After the battle: your gang")
    return controls.own_page(campaign) if notice.entrants and notice.pings else []


def _answers(campaign: Campaign, notice: Notice) -> Row:
    if notice.challenge is None:
        return []
    return [
        button("Accept", control("camp-answer", campaign.id, *notice.challenge, 1), Tone.GOOD),
        button("Decline or withdraw", control("camp-answer", campaign.id, *notice.challenge, 0)),
    ]


def _about_battle(campaign: Campaign, battle: CampaignBattle) -> Row:
    ids = campaign.id, battle.number
    if deal := battle.deal:
        return [
            button(f"Take {card.name}", control("camp-pick", *ids, deal.pickers[0], position), Tone.GOOD)
            for position, card in enumerate(deal.cards)
            if card
        ]
    if battle.chooser:
        return [button("Choose the battle", control("camp-choose", *ids), Tone.MAIN)]
    if battle.is_open and battle.channel is None:
        if not campaign.uses_threads:
            return [button("Play it in this channel", control("camp-here", *ids), Tone.MAIN)]
        return [button("Open a thread for it", control("camp-thread", *ids), Tone.MAIN)]
    if battles.may_replay(campaign, battle):
        return [button("Play it again", control("camp-replay", *ids))]
    return []
