"""How a campaign stands, its log and its dice."""

from collections.abc import Iterable, Sequence

from bot.campaign.records import Campaign, CampaignBattle, Entrant, LogLine
from bot.campaign.results import summed_up
from bot.campaign.setup.scenarios import titles
from bot.campaign.standings import Standing, standings
from bot.present.panels import Section, Summary
from bot.ui.campaigns import controls
from bot.ui.ids import control
from bot.ui.message import MOST_OPTIONS, Message, button, option, select
from bot.ui.paging import page_of, turning
from bot.wording import counted

TABLE_PAGE = 16
LOG_PAGE = 15


def standing_line(campaign: Campaign, row: Standing) -> str:
    entrant = row.entrant
    parts = [counted(row.points, "pt"), f"won {row.won}, drew {row.drawn}, lost {row.lost}"]
    parts += [f"byes {row.byes}"] * bool(row.byes)
    if row.score_for or row.score_against:
        parts.append(f"{campaign.rewards.score} {row.score_for} to {row.score_against}")
    parts += [counted(row.territories, "territory", "territories")] * bool(row.territories)
    parts += ["dropped out"] * (not entrant.active)
    return f"{row.place}. {entrant.name} ({campaign.name_of(entrant.user)}): {' · '.join(parts)}"


def thread_links(battles: Iterable[CampaignBattle]) -> str:
    return " ".join(f"<#{battle.channel}>" for battle in battles if battle.channel)


def next_time(campaign: Campaign) -> str:
    """As markdown, which Discord shows in each reader's own time."""
    moment, is_open = campaign.next_step, campaign.awaits_deadline
    if moment is None or not campaign.is_open or (not is_open and campaign.is_last_round):
        return ""
    return (
        f"{'Deadline' if is_open else f'Round {campaign.round + 1} begins'}: <t:{moment}:f> (<t:{moment}:R>)"
    )


def setup_button(campaign: Campaign) -> controls.Item:
    return button("Set-up", control("camp-setup", campaign.id))


def _stage(campaign: Campaign) -> str:
    if not campaign.is_open:
        return f"It ended after round {campaign.round}."
    return f"Round {campaign.round}." if campaign.round else "No round has been paired yet."


def standings_page(campaign: Campaign, page: int = 0) -> Message:
    table = standings(campaign)
    page, rows = page_of(table, TABLE_PAGE, page)
    shown = {row.entrant.number for row in rows}
    current = [b for b in campaign.battles if b.round == campaign.round and shown & {*b.entrants}]
    current.sort(key=lambda battle: not battle.is_open)
    points, played = campaign.points, ", ".join(titles(campaign).values())
    lines = [
        f"{played} in {campaign.mode} mode. Organiser: {campaign.name_of(campaign.organiser)}.",
        _stage(campaign),
        f"A win is worth {points.win}, a draw {points.draw}, a loss {points.loss} and a bye {points.bye}."
        + f" Each territory held is worth {points.territory}." * bool(campaign.setup.territories),
    ]
    sections = [
        Section("Standings", [standing_line(campaign, row) for row in rows] or ["Nobody has joined yet."]),
        Section(
            "Territories", [f"{name}: {campaign.entrant(n).name}" for name, n in campaign.holders.items()]
        ),
        Section("Battles", [summed_up(campaign, battle) for battle in current]),
    ]
    others = [
        button("History", control("camp-log", campaign.id, 0, campaign.logged)),
        button("Download", control("camp-download", campaign.id)),
        button("Dice", control("camp-dice", campaign.id)),
    ]
    rosters = [option(str(row.entrant.number), row.entrant.name) for row in rows]
    unplaced = [b for b in campaign.open_battles if b.channel is None and not b.chooser]
    unplaced.sort(key=lambda battle: not shown & {*battle.entrants})
    lost = [option(str(battle.number), campaign.title(battle)) for battle in unplaced[:MOST_OPTIONS]]
    prompt, verb = (
        ("Open a missing thread", "camp-thread")
        if campaign.uses_threads
        else ("Play a battle in this channel", "camp-here")
    )
    message = Message.of(
        Summary(campaign.name, lines, sections),
        [
            [*controls.next_steps(campaign), *others],
            [setup_button(campaign), *turning(table, TABLE_PAGE, page, "camp-table", campaign.id)],
            select("Look at a roster", control("camp-look", campaign.id), rosters),
            select(prompt, control(verb, campaign.id, 0), lost),
        ],
    )
    message.content = f"{thread_links(b for b in current if b.is_open)} {next_time(campaign)}".strip()
    return message


def log_page(campaign: Campaign, entrant: Entrant | None, lines: Sequence[LogLine], page: int) -> Message:
    number = entrant.number if entrant else 0
    page, shown = page_of(lines, LOG_PAGE, page)
    if len(shown) < LOG_PAGE:  # the log opens at its end, which should not be a line or two
        shown = lines[-LOG_PAGE:]
    rounds: dict[int, list[str]] = {}
    for line in shown:
        rounds.setdefault(line.round, []).append(line.told(campaign))
    sections = [Section(f"Round {n}" if n else "Before round 1", told) for n, told in rounds.items()]
    back = controls.roster(campaign, entrant) if entrant else controls.standings(campaign)
    row = [*turning(lines, LOG_PAGE, page, "camp-log", campaign.id, number), back]
    title = f"The history of {entrant.name if entrant else campaign.name}"
    return Message.of(Summary(title, (), sections), [row])


def dice_page(campaign: Campaign) -> Message:
    lines = [
        f"The campaign has made {counted(campaign.rolls, 'roll')} of its own. Each battle has its own dice."
    ]
    sections = []
    if campaign.seeds:
        live = [f"Its hash is {campaign.seeds[-1].hash}", f"Rolls under it: {campaign.sealed_rolls}."]
        sections.append(Section("The live seed", live))
    if campaign.published_seeds:
        last = campaign.published_seeds[-1]
        checking = "Download the campaign, and run: sumpmaster verify dice.json"
        sections.append(
            Section("Published", [f"Digest of the first {last.rolls} rolls: {last.digest}", checking])
        )
    row = [
        button("Publish the seed", control("camp-publish", campaign.id), disabled=not campaign.sealed_rolls),
        button("Download", control("camp-download", campaign.id)),
        controls.standings(campaign),
    ]
    return Message.of(Summary(f"The dice of {campaign.name}", lines, sections), [row])
