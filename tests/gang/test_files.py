"""A gang that is downloaded uploads again unchanged, and an older file undoes nothing."""

import pytest

from bot.rosters import interpret, read
from bot.rosters.formats.spreadsheet import SeveralGangs
from bot.rosters.writing import Format, write_rows
from bot.systems.necromunda.campaign import files
from bot.systems.necromunda.campaign.gangs import FighterStatus, GangRecord
from bot.systems.necromunda.campaign.merging import merge
from bot.systems.necromunda.campaign.steps.advancing import Choose, Learn, RollGangers
from bot.systems.necromunda.campaign.steps.recruiting import Hire, Rename, Retire
from bot.systems.necromunda.campaign.steps.trading import Buy, Stow
from bot.systems.necromunda.cards.starters import starter_gangs
from bot.systems.necromunda.model.fighter_types import Kind
from bot.systems.necromunda.model.roster import Armour, Profile, Weapon
from tests.gang.books import ANN, BOB, BOSS, KID, SECOND, Table, orlocks

PIPE_GUN = Weapon(
    name="Pipe gun", profiles=(Profile(short=8, long=16, strength=4, ap=-1, ammo=5, traits=("Knockback",)),)
)
OWN_LASGUN = Weapon(
    name="Lasgun", profiles=(Profile(short=6, long=30, accuracy_short=1, strength=5, ammo=2),)
)


@pytest.fixture
def grown():
    table = Table(credits=900)
    table.gang.fighter(SECOND).amend(
        xp=10, weapons=(PIPE_GUN, OWN_LASGUN), armour=Armour(name="Armour", save=5), boat=True
    )
    table.gang.fighter(ANN).amend(xp=7, injuries=("Hobbled",))
    table.gang.reputation = 4
    for item, price in (
        ("Stub gun", 5),
        ("Dumdum (Stub gun)", 5),
        ("Stub gun", 5),
        ("Mesh armour", 15),
        ("Drop rig", 10),
    ):
        table.take(Buy(item=item, price=price, fighter=BOSS))
    table.take(Buy(item="Telescopic Sight", price=25, fighter=BOSS, weapon=1))
    table.take(Learn(fighter=SECOND, skill_set="Ferocity", skill="Fearsome"))
    table.take(RollGangers(), 6, 6)
    table.take(Choose(fighter=ANN, choice="Brawn"), 1)
    table.take(Hire(type="Wrecker", price=55))
    table.take(Rename(fighter=6, name="=Zip"))
    table.take(Hire(type="Cyber-mastiff", price=100, owner=BOSS))
    table.take(Retire(fighter=KID))
    table.gang.fighter(BOB).become(FighterStatus.CRITICAL)
    table.gang.fighter(ANN).become(FighterStatus.RECOVERY)
    return table


def fighters_csv(table, *more):
    rows = list(files.fighter_rows(table.change))
    return write_rows([list(rows[0]), *(list(row.values()) for row in rows), *more], Format.CSV)


def rows_of(raw, gang):
    with pytest.raises(SeveralGangs, match="Rats, Vipers") as refusal:
        read(raw)
    return interpret(refusal.value.sheet_of(gang)).finished()


@pytest.mark.parametrize("file", ["gang.csv", "fighters.csv"])
def test_a_download_uploads_again_unchanged(grown, file):
    cards = [fighter.card for fighter in grown.gang.fighters]
    own = files.gang_file(grown.books().entrant, grown.gang)
    upload = read(own).finished() if file == "gang.csv" else rows_of(fighters_csv(grown), "rats")
    assert merge(grown.gang, upload).changes == []
    assert [fighter.card for fighter in grown.gang.fighters] == cards
    assert (grown.gang.credits, grown.gang.house, grown.gang.reputation) == (680, "House Orlock", 4)


def test_a_download_is_a_whole_roster_by_itself(grown):
    again = read(files.gang_file(grown.books().entrant, grown.gang)).finished()
    second = again.fighters[1]
    assert (second.weapons, second.fearsome, second.boat, second.armour.save) == (
        (PIPE_GUN, OWN_LASGUN),
        True,
        True,
        5,
    )
    assert (again.rating, again.fighters[2].absent, again.fighters[2].xp) == (
        grown.gang.rating,
        "recovery",
        1,
    )


@pytest.mark.parametrize("starter", starter_gangs())
def test_every_starter_uploads_again_unchanged(starter):
    gang = GangRecord.of(starter_gangs()[starter])
    found = merge(gang, read(files.gang_file(Table().books().entrant, gang)).finished())
    assert (found.changes, found.kept) == ([], [])


@pytest.mark.parametrize("gang", ["Rats", ""])
def test_a_recruit_added_to_fighters_csv_is_the_only_change(grown, gang):
    recruit = [gang, "Newt", "juve", "", 6, 5, 5, 3, 3, 1, 3, 1, 7, 8, 8, 8, 0, 40, "Stub gun"]
    [change] = merge(grown.gang, rows_of(fighters_csv(grown, recruit), "Rats")).changes
    assert change.startswith("Newt joins")


def test_release_1_0s_table_without_types_house_or_credits_strips_nothing(grown):
    rows = [list(row.items())[:22] for row in files.fighter_rows(grown.change) if row["Name"] != "Second"]
    raw = write_rows(
        [[key for key, _ in rows[0]], *([value for _, value in row] for row in rows)], Format.CSV
    )
    assert merge(grown.gang, rows_of(raw, "Rats")).changes == ["Second leaves the gang."]


def test_the_first_file_again_undoes_nothing_done_here(grown):
    found = merge(grown.gang, orlocks("Rats", 900))
    assert found.changes == []
    assert "=Zip was recruited here, and stays" in " ".join(found.kept)
    assert "Kid stays retired" in " ".join(found.kept)


@pytest.mark.parametrize("stored_by_first_release", [False, True])
def test_an_old_file_takes_no_reputation_away(stored_by_first_release):
    first = orlocks("Rats", 0).model_copy(update={"reputation": 1})
    gang = GangRecord.of(first)
    if stored_by_first_release:
        gang = GangRecord.model_validate_json(gang.model_dump_json(exclude={"filed_reputation"}))
    gang.reputation = 5
    gang = GangRecord.model_validate_json(gang.model_dump_json())
    assert merge(gang, first).changes == [] and gang.reputation == 5
    assert merge(gang, first.model_copy(update={"reputation": 7})).changes == ["Reputation: 5 → 7."]


def test_the_organiser_is_told_first_of_all_that_an_older_download_gives_back(grown):
    grown.gang.fighter(BOSS).amend(xp=9)
    before = read(files.gang_file(grown.books().entrant, grown.gang)).finished()
    grown.take(Buy(item="Autogun", price=15, fighter=ANN))
    grown.take(Learn(fighter=BOSS, skill_set="Leadership", skill="Regroup"))
    grown.take(Stow(item="Drop rig", fighter=BOSS))
    grown.gang.journal = []  # as when its next battle has begun
    warning, boss, _, credits = merge(grown.gang, before).changes
    assert warning.startswith("In all, the gang gains 15 credits, 9 XP, Drop rig. An older download")
    assert "XP 0 → 9; gains Drop rig" in boss and credits == "Credits: 665 → 680."


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"xp": 77}, "77"),
        ({"kind": Kind.BRUTE}, "brute"),
        ({"owner": "Second"}, "Second"),
        ({"armour": Armour(name="Plate", save=2)}, "Plate (2+)"),
        ({"skills": ("Displacer Field",)}, "Displacer Field"),
        ({"fearsome": True}, "Fearsome"),
        ({"weapons": (OWN_LASGUN,)}, 'range 6"/30"'),
    ],
)
@pytest.mark.parametrize("name", ["Kid", "Newt"])
def test_nothing_reaches_a_card_unseen_whether_its_fighter_is_old_or_new(fields, words, name):
    first = orlocks("Rats", 0)
    cards = (*first.fighters[:-1], first.fighters[-1].model_copy(update={"name": name, **fields}))
    found = merge(GangRecord.of(first), first.model_copy(update={"fighters": cards}))
    assert words in " ".join(found.changes)


@pytest.mark.parametrize("cell", [b"", b"n/a"])
def test_a_cost_left_out_does_not_lower_the_rating(grown, cell):
    raw = files.gang_file(grown.books().entrant, grown.gang)
    assert raw.count(b'"170"') == 1
    assert merge(grown.gang, read(raw.replace(b'"170"', cell)).finished()).changes == []
