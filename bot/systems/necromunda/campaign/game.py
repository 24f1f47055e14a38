"""Necromunda's part of a campaign."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from bot.campaign.change import CampaignChange, CampaignView
from bot.campaign.differences import Differences
from bot.campaign.game import GameCampaign, Row
from bot.campaign.pages import PageButton, PlayerPage, RosterDetails
from bot.campaign.records import Campaign, CampaignBattle, Entrant
from bot.campaign.rosters import RosterRecord
from bot.engine import SIDES, Fact, Order, Roster, Side, State
from bot.present.panels import Tone
from bot.refusal import Refusal
from bot.systems.necromunda.campaign import (
    advantages,
    aftermath,
    captives,
    corrections,
    files,
    merging,
    pages,
)
from bot.systems.necromunda.campaign.gangs import FighterRecord, FighterStatus, GangRecord, all_gangs, gang_of
from bot.systems.necromunda.campaign.lists.goods import goods_under
from bot.systems.necromunda.campaign.lists.houses import houses
from bot.systems.necromunda.campaign.page import overview, routes
from bot.systems.necromunda.campaign.steps import recruiting, sequence, taking
from bot.systems.necromunda.campaign.steps.step import Books, Step
from bot.systems.necromunda.cards.house_rules import READER
from bot.systems.necromunda.model.roster import Gang


class GangRosterRecord(RosterRecord):
    gang: GangRecord

    @classmethod
    def of(cls, roster: Roster) -> Self:
        return cls(gang=GangRecord.of(Gang.model_validate(roster)))

    def roster(self, name: str, kind: type[Roster]) -> Roster:
        return self.gang.roster(name)

    def merge(self, upload: dict[str, Any]) -> Differences:
        return merging.merge(self.gang, Gang.model_validate_json(json.dumps(upload)))


class GangCampaign(GameCampaign):
    record_type = GangRosterRecord
    keeps_gangs = True
    underdog_rule = f"A gang rated far below its opponent gets hired guns and XP ({advantages.RULE})."

    def joined(self, change: CampaignChange, entrant: Entrant) -> None:
        gang, economy = gang_of(change, entrant), change.campaign.setup.economy
        gang.credits += economy.starting_credits
        for fighter in gang.members:
            fighter.amend(xp=fighter.card.xp + economy.starting_xp)
        if economy.starting_credits:
            change.tell(f"By house rule, {entrant.name} gets {economy.starting_credits} credits.", entrant)
        if economy.starting_xp:
            change.tell(f"By house rule, each of its fighters gets {economy.starting_xp} XP.", entrant)

    def rating(self, view: CampaignView, entrant: Entrant) -> int:
        return gang_of(view, entrant).rating

    def ability_named(self, campaign: Campaign, typed: str) -> str:
        return advantages.ability_named(campaign, typed)

    def advantages(self, view: CampaignView, battle: CampaignBattle) -> list[str]:
        return advantages.described(view, battle)

    def fielded(self, view: CampaignView, battle: CampaignBattle, side: Side) -> Roster:
        return advantages.fielded(view, battle, side)

    def check_upload(self, campaign: Campaign, roster: Roster) -> list[str]:
        """The campaign says who is fit to play, so the file is not checked for that."""
        return []

    def require_ready(self, view: CampaignView, entrant: Entrant) -> None:
        gang = gang_of(view, entrant)
        if gang.post_battle.founding:
            raise Refusal(f"{entrant.name} is still being founded. Its player finishes that with /gang.")
        if patients := gang.who_are(FighterStatus.CRITICAL):
            raise Refusal(
                f"{entrant.name} must first see to {', '.join(f.name for f in patients)}, who will die "
                "without the doc. Its player or the organiser decides with /campaign doc."
            )
        if not gang.who_are(FighterStatus.FIT, FighterStatus.CONVALESCENT):
            raise Refusal(
                f"{entrant.name} has nobody fit to fight. The organiser can enter a forfeit with "
                "/campaign record, which also ends their Recovery."
            )

    def busy_until(self, view: CampaignView, entrant: Entrant) -> int | None:
        books = Books(view, entrant)
        return books.gang.post_battle.reserved_until if overview.has_business(books) else None

    def waiting(self, view: CampaignView, entrant: Entrant) -> Sequence[str]:
        return overview.waiting(Books(view, entrant))

    def settle(self, change: CampaignChange, entrant: Entrant) -> None:
        taking.settle(change, entrant)

    def item_names(self, view: CampaignView) -> Iterable[str]:
        types = (type.name for house in houses().values() for type in house.types)
        return dict.fromkeys([*goods_under(READER.read(view.campaign.house_rules)), *types])

    def player_page(self, view: CampaignView, entrant: Entrant, name: str, user: int) -> PlayerPage:
        return routes.player_page(Books(view, entrant), name, user)

    def take_step(self, change: CampaignChange, entrant: Entrant, step: Order, page: str) -> str:
        assert isinstance(step, Step)
        taking.take(change, entrant, step)
        return routes.page_after(Books(change, entrant), step, page)

    def founding_lists(self, campaign: Campaign) -> Mapping[str, str]:
        return {key: house.name for key, house in houses().items() if campaign.setup.post_battle}

    def found(self, change: CampaignChange, key: str, name: str) -> None:
        recruiting.found(change, key, name)

    def roster_file(self, view: CampaignView, entrant: Entrant) -> bytes | None:
        gang = gang_of(view, entrant)
        return files.gang_file(entrant, gang) if gang.members else None

    def before_battle(self, change: CampaignChange, battle: CampaignBattle) -> None:
        for entrant in change.campaign.sides(battle):
            gang = gang_of(change, entrant)
            gang.journal, gang.void_rolls = [], {}  # what has played cannot be taken back
        one, two = (gang_of(change, entrant).lineup() for entrant in change.campaign.sides(battle))
        battle.lineups = one, two
        xp = [
            advantages.patronage(change, battle, side).xp + change.campaign.setup.economy.battle_xp
            for side in SIDES
        ]
        battle.extra_xp = xp[0], xp[1]

    def after_battle(self, change: CampaignChange, battle: CampaignBattle, state: State | None) -> None:
        for entrant in change.campaign.sides(battle):
            sequence.open_sequence(Books(change, entrant), change, battle)
        if state:
            aftermath.enter(change, battle, state)
            return
        aftermath.recover(change, battle)
        if battle.elsewhere:
            change.whispers.append("Enter its injuries with /campaign injure, and XP with /campaign correct.")

    def dropped_out(self, change: CampaignChange, entrant: Entrant) -> None:
        captives.release_all(change, entrant)

    def renamed(self, view: CampaignView, old: str, new: str) -> None:
        for fighter in (f for _, gang in all_gangs(view) for f in gang.fighters if old in f.card.enmities):
            fighter.amend(enmities=tuple(new if name == old else name for name in fighter.card.enmities))

    def entrant_facts(self, view: CampaignView, entrant: Entrant) -> Iterable[Fact]:
        return corrections.gang_facts(view, entrant)

    def piece_names(self, view: CampaignView, entrant: Entrant) -> Mapping[str, str]:
        fighters = gang_of(view, entrant).by_name()
        return {name: f"{name}: {fighter.status}, {fighter.card.xp} XP" for name, fighter in fighters.items()}

    def find_piece(self, view: CampaignView, entrant: Entrant, typed: str) -> FighterRecord:
        return gang_of(view, entrant).find(typed)

    def piece_facts(self, view: CampaignView, entrant: Entrant, piece: FighterRecord) -> Iterable[Fact]:
        return corrections.fighter_facts(view, entrant, piece)

    def details(self, view: CampaignView, entrant: Entrant) -> RosterDetails:
        return pages.gang_details(view, entrant)

    def to_do(self, view: CampaignView, entrant: Entrant) -> Sequence[PageButton]:
        if not gang_of(view, entrant).who_are(FighterStatus.CRITICAL):
            return ()
        control = "camp-doc", view.campaign.id, entrant.number
        return [PageButton(f"To the doc: {entrant.name}", control, Tone.DANGER)]

    def standings_columns(self, view: CampaignView, entrant: Entrant) -> Row:
        gang = gang_of(view, entrant)
        return {"Rating": gang.rating, "Credits": gang.credits, "Free doc visits": entrant.free_visits}

    def tables(self, view: CampaignView) -> Mapping[str, Iterable[Row]]:
        return {"fighters": files.fighter_rows(view)}


CAMPAIGN = GangCampaign()
