"""What the pinned picture shows."""

from collections.abc import Iterator, Mapping

from bot.campaign.change import CampaignView
from bot.campaign.records import BattleStage, Campaign, CampaignBattle, Entrant
from bot.campaign.setup import running, schedule
from bot.campaign.standings import standings
from bot.engine import Side
from bot.render.campaign.picture import MOST_ROWS, Holder, Overview, TableRow, TerritoryTile, Wait


def overview(view: CampaignView, to_play: Mapping[int, Side | None]) -> Overview:
    """`to_play` has the side that each battle under way is waiting for, by the battle's number."""
    campaign, game = view.campaign, view.campaign.core_game
    rows = [
        TableRow(
            row.place,
            _holder(row.entrant),
            f"{row.won + row.byes}-{row.drawn}-{row.lost}",
            game.rating(view, row.entrant) if index < MOST_ROWS else 0,
            row.points,
            row.entrant.active,
        )
        for index, row in enumerate(standings(campaign))
    ]
    held = {name: _holder(campaign.entrant(number)) for name, number in campaign.holders.items()}
    staked = {battle.stake for battle in campaign.open_battles}
    tiles = [TerritoryTile(t.name, held.get(t.name), t.name in staked) for t in campaign.setup.territories]
    waits = list(_waits(view, to_play)) if campaign.is_open else []
    return Overview(campaign.name, _stage(campaign), rows, tiles, waits)


def _holder(entrant: Entrant) -> Holder:
    return Holder(entrant.number, entrant.name)


def _stage(campaign: Campaign) -> str:
    rounds, moment = campaign.setup.schedule.rounds, campaign.next_step
    if not campaign.is_open:
        first = " and ".join(row.entrant.name for row in standings(campaign) if row.place == 1 and row.played)
        return f"Won by {first}" if first else f"Ended after round {campaign.round}"
    stage = f"Round {campaign.round}" + f" of {rounds}" * (rounds >= campaign.round)
    if campaign.awaits_deadline and campaign.round:
        return f"{stage} · ends {schedule.when(moment)}" if moment else stage
    stage = f"{stage} is over" if campaign.round else "Open to join"
    if campaign.next_round and not campaign.is_last_round:
        return f"{stage} · next: {schedule.when(campaign.next_round)}"
    return stage


def _waits(view: CampaignView, to_play: Mapping[int, Side | None]) -> Iterator[Wait]:
    campaign = view.campaign
    for battle in campaign.open_battles:
        yield _wait(view, battle, to_play.get(battle.number))
    busy = {number for battle in campaign.open_battles for number in battle.entrants}
    for entrant in campaign.active:
        if entrant.number not in busy and (steps := campaign.core_game.waiting(view, entrant)):
            yield Wait(entrant.name, " · ".join(steps))
    for battle in campaign.battles:
        if battle.deal:
            yield Wait(
                campaign.entrant(battle.deal.pickers[0]).name, f"to pick a card from battle {battle.number}"
            )


def _wait(view: CampaignView, battle: CampaignBattle, side: Side | None) -> Wait:
    campaign = view.campaign
    sides = awaited = list(campaign.sides(battle))
    if battle.chooser:
        awaited, verb = [campaign.entrant(battle.chooser)], "choose"
    elif battle.stage is BattleStage.FIGHTING:
        awaited, verb = (sides, "finish") if side is None else ([sides[side]], "move in")
    elif unready := [entrant for entrant in sides if not running.is_ready(view, entrant)]:
        awaited, verb = unready, "get ready for"
    else:
        verb = "start"
    against = "".join(f", against {entrant.name}" for entrant in sides if entrant not in awaited)
    played = "" if battle.chooser else f" ({campaign.rules_of(battle).title})"
    return Wait(" and ".join(e.name for e in awaited), f"to {verb} battle {battle.number}{played}{against}")
