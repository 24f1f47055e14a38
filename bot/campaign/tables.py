"""A campaign as tables, for downloading."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from bot.campaign.change import CampaignView
from bot.campaign.game import Row
from bot.campaign.records import Campaign, LogLine
from bot.campaign.results import outcome
from bot.campaign.setup.scenarios import described
from bot.campaign.standings import standings


def tables(view: CampaignView, log: Iterable[LogLine]) -> dict[str, list[list[str | int]]]:
    """By name, each with its header. One with no rows is left out."""
    campaign = view.campaign
    found = {
        "standings": list(_standings(view)),
        "battles": list(_battles(campaign)),
        **{name: list(rows) for name, rows in campaign.core_game.tables(view).items()},
        "log": [_line(campaign, line) for line in log],
    }
    return {name: [[*rows[0]], *([*row.values()] for row in rows)] for name, rows in found.items() if rows}


def _standings(view: CampaignView) -> Iterator[Row]:
    campaign = view.campaign
    score = campaign.rewards.score.capitalize()
    for standing in standings(campaign):
        entrant = standing.entrant
        row: Row = {
            "Place": standing.place,
            "Name": entrant.name,
            "Player": campaign.name_of(entrant.user),
            "Points": standing.points,
            "Played": standing.played,
            "Won": standing.won,
            "Drawn": standing.drawn,
            "Lost": standing.lost,
            "Byes": standing.byes,
            f"{score} for": standing.score_for,
            f"{score} against": standing.score_against,
            "Casualties caused": standing.inflicted,
            "Casualties suffered": standing.suffered,
            "Status": "playing" if entrant.active else "dropped out",
        }
        row |= campaign.core_game.standings_columns(view, entrant)
        if campaign.setup.territories:
            row["Territories"] = "; ".join(held.name for held in campaign.territories_of(entrant))
        if campaign.card_reward:
            row["Reward cards"] = "; ".join(card.name for card in entrant.cards)
        yield row


def _battles(campaign: Campaign) -> Iterator[Row]:
    score = campaign.rewards.score.capitalize()
    for battle in campaign.battles:
        one, two = campaign.sides(battle)
        yield {
            "Battle": battle.number,
            "Round": battle.round,
            "Kind": "challenge" if battle.challenge else "paired",
            "Side A": one.name,
            "Side B": two.name,
            "Result": outcome(campaign, battle),
            f"{score} A": battle.scores[0],
            f"{score} B": battle.scores[1],
            "Casualties A": battle.losses[0],
            "Casualties B": battle.losses[1],
            "Scenario": "" if battle.chooser else described(campaign, battle),
            "Stake": battle.stake or "",
        }


def _line(campaign: Campaign, line: LogLine) -> Row:
    return {
        "Entry": line.number + 1,
        "Time (UTC)": f"{datetime.fromtimestamp(line.time, UTC):%Y-%m-%d %H:%M}",
        "Round": line.round,
        "About": "; ".join(campaign.entrant(number).name for number in line.entrants),
        "Text": line.told(campaign),
        "Dice": " ".join(map(str, line.dice)),
    }
