"""Necromunda as the roster readers see it."""

from collections.abc import Sequence
from typing import Any

from bot.abilities.house_rules import HouseRules
from bot.rosters import cells
from bot.rosters.findings import Reading
from bot.rosters.game import GameRosters
from bot.rosters.sheet import Entry, Sheet, WeaponRow
from bot.systems.necromunda.cards import armoury
from bot.systems.necromunda.cards.coverage import coverage_of
from bot.systems.necromunda.cards.house_rules import card_under
from bot.systems.necromunda.cards.starters import starter_gangs
from bot.systems.necromunda.model.fighter_types import Kind, is_type
from bot.systems.necromunda.model.roster import MOST_FIGHTERS, STAT_NAMES, Card, Gang, Rank
from bot.systems.necromunda.rosters import gang, gang_gear, writing
from bot.wording import counted


class Gangs(GameRosters[Gang]):
    roster_type = Gang
    roster_word, piece_word, rank_word = "gang", "fighter", "Rank"
    ranks = {rank.value: rank.capitalize() for rank in Rank}
    details = ("Type", "Kind", "Owner", "Status", "Cost", "XP", "Skills", "Injuries")
    details_hint = "Kind: Fighter, Brute, Pet or Hanger-on. Status: Alive, Recovery, Captured or Dead."
    most_pieces = MOST_FIGHTERS

    def build(self, reading: Reading) -> None:
        gang.build(reading)

    def starters(self) -> Sequence[Gang]:
        return list(starter_gangs().values())

    def sheet_of(self, roster: Gang) -> Sheet:
        return writing.sheet_of(roster)

    def summary(self, roster: Gang) -> str:
        return f"Necromunda gang, {counted(len(roster.fighters), 'fighter')}, rating {roster.rating}"

    def units_json(self, roster: Gang, house: HouseRules[Any]) -> list[dict[str, Any]]:
        return [_json(card, house) for card in roster.fighters]

    def rank_of(self, sheet: Sheet, entry: Entry) -> str:
        return gang.rank_of(entry).value

    def kind_of(self, entry: Entry) -> str:
        kind = gang.kind_of(entry)
        return "" if kind is Kind.FIGHTER else kind.value

    def detail_in(self, text: str) -> str | None:
        if cells.squash(text) in self.ranks:
            return "rank"
        return "type" if is_type(text) else "status" if gang.is_status(text) else None

    def check_weapon(self, row: WeaponRow) -> None:
        gang_gear.read_row(row)

    def is_weapon(self, name: str) -> bool:
        return bool(armoury.weapon_named(name))

    def is_armour(self, name: str) -> bool:
        return gang_gear.is_armour(name)


def _json(card: Card, house: HouseRules[Any]) -> dict[str, Any]:
    return {
        "name": card.name,
        "stats": {short: getattr(card.stats, name) for short, name in STAT_NAMES.items()},
        "weapons": [weapon.name for weapon in card_under(card, house).weapons],
        "rank": card.rank.value,
        "cost": card.cost,
        "save": card.armour.save if card.armour else None,
        "status": card.absent.value if card.absent else "alive",
        "kind": card.kind.value,
        "owner": card.owner or None,
        **coverage_of(card, house=house).as_json(),
    }


ROSTERS = Gangs()
