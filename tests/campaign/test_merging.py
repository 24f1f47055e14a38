import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.campaign import uploads
from bot.campaign.differences import roster_changes
from bot.refusal import Refusal
from bot.systems.necromunda.after_battle.aftermath import Fate
from bot.systems.necromunda.campaign import progress
from bot.systems.necromunda.campaign.aftermath import suffer
from bot.systems.necromunda.campaign.gangs import FighterStatus, GangRecord, gang_of
from bot.systems.necromunda.campaign.merging import merge
from bot.systems.necromunda.model.injuries import Injury
from tests.campaign.books import ORGANISER, by, card, change_of, gang, log_of

EYE = Injury(roll=44, name="Eye Injury")


def injured():
    """Ann was filed with BS 4+, and has since lost an eye in the campaign."""
    record = GangRecord.of(gang("Rats", card("Ann")))
    suffer(record.fighters[0], [EYE], Fate.RECOVERY, xp=1)
    return record, record.fighters[0]


@pytest.mark.parametrize(
    ("filed", "skill"),
    [
        ({}, 5),
        ({"BS": 5, "injuries": ["Eye Injury"]}, 5),
        ({"BS": 5}, 5),
        ({"injuries": ["44: eye injury (-1 BS)"]}, 5),
        ({"BS": 3}, 4),  # an advancement, in a file that has not heard of the injury
        ({"BS": 3, "injuries": ["Eye Injury"]}, 3),  # two, in one that has
    ],
)
def test_an_injury_counts_once_however_the_file_has_it(filed, skill):
    record, ann = injured()
    for _ in range(2):
        merge(record, gang("Rats", card("Ann", **filed)))
        assert (ann.card.stats.ballistic_skill, ann.card.injuries) == (skill, ("Eye Injury",))
        assert (ann.status, ann.card.xp) == (FighterStatus.RECOVERY, 1)


HARM = {"Hobbled": (46, "M", -1), "Eye Injury": (44, "BS", 1), "Enfeebled": (52, "T", -1)}


@given(st.lists(st.tuples(st.sampled_from(list(HARM)), st.integers(0, 3), st.booleans()), max_size=5))
def test_a_file_that_lags_behind_never_changes_an_injured_profile(steps):
    start = {"M": 8, "BS": 2, "T": 6}

    def profile(injuries):
        return {stat: start[stat] + step * injuries.count(name) for name, (_, stat, step) in HARM.items()}

    record, had, copied = GangRecord.of(gang("Rats", card("Ann", **start))), [], 0
    for name, catching_up, lists_them in steps[:4]:
        had.append(name)
        suffer(record.fighters[0], [Injury(roll=HARM[name][0], name=name)], Fate.RECOVERY)
        copied = min(len(had), copied + catching_up)
        file = card("Ann", injuries=had[:copied] * lists_them, **profile(had[:copied]))
        assert merge(record, gang("Rats", file)).changes == []
        assert record.fighters[0].card == card("Ann", injuries=had, **profile(had))


def test_an_injury_from_another_table_comes_in_with_the_file():
    record, ann = injured()
    found = merge(record, gang("Rats", card("Ann", BS=6, injuries=["Eye Injury"] * 2)))
    assert found.changes == ["Ann: BS 5+ → 6+; gains Eye Injury."]
    assert ann.card.injuries == ("Eye Injury", "Eye Injury")


def test_recovery_that_has_been_served_is_not_served_again():
    record, ann = injured()
    ann.become(FighterStatus.FIT)
    found = merge(record, gang("Rats", card("Ann", BS=5, xp=1, injuries=["Eye Injury"], absent="recovery")))
    assert (found.changes, found.kept) == ([], ["Ann sits out in the file, and stays fit."])


def test_fighters_come_and_go_but_the_dead_stay_dead():
    record = GangRecord.of(gang())
    record.find("Ann").become(FighterStatus.DEAD)
    record.find("Second").become(FighterStatus.CAPTURED, 2)
    found = merge(record, gang("Rats", card("Boss", "leader"), card("ANN"), card("Cat"), credits=40))
    assert [change.split(":")[0] for change in found.changes] == [
        "Bob leaves the gang.",
        "Cat joins",
        "Credits",
    ]
    assert [(f.name, f.status) for f in record.members] == [
        ("Boss", "fit"),
        ("Second", "captured"),
        ("Cat", "fit"),
    ]
    assert record.credits == 40


def test_namesakes_keep_their_own_injuries_when_one_has_died():
    record = GangRecord.of(gang("Rats", *[card("Scum")] * 3))
    record.fighters[0].become(FighterStatus.DEAD)
    suffer(record.find("Scum #3"), [EYE], Fate.RECOVERY)
    assert merge(record, gang("Rats", card("Scum"), card("Scum", BS=5))).changes == []


def test_what_the_organiser_recorded_survives_a_file_and_is_not_doubled_by_it():
    change = change_of()
    rats = change.campaign.entrants[0]
    record = gang_of(change, rats)
    ann = record.find("Ann")
    progress.purchase(change, rats, ann, "Axe", 10)
    progress.advance(change, rats, ann, "T", 0)
    merge(record, gang("Rats", card("Ann", weapons=["Lasgun"])))
    assert ([w.name for w in ann.card.weapons], ann.card.stats.toughness, record.credits) == (
        ["Lasgun", "Axe"],
        4,
        90,
    )
    assert (
        merge(record, gang("Rats", card("Ann", weapons=["Lasgun", "Axe"], T=4, cost=60), credits=90)).changes
        == []
    )


def test_an_approval_is_of_what_was_shown_and_happens_once():
    change = change_of()
    rats = change.campaign.entrants[0]
    uploads.submit(by(change, 1), rats, gang(credits=70))
    shown = uploads.stamp(uploads.differences(change, rats))
    assert gang_of(change, rats).credits == 100
    with pytest.raises(Refusal, match="Only the organiser"):
        uploads.decide(change, rats, shown, approve=True)
    uploads.submit(change, rats, gang(credits=7000))
    with pytest.raises(Refusal, match="changed since"):
        uploads.decide(by(change, ORGANISER), rats, shown, approve=True)
    shown = uploads.stamp(uploads.differences(change, rats))
    uploads.decide(change, rats, shown, approve=True)
    assert "Credits: 100 → 7000." in log_of(change)
    with pytest.raises(Refusal, match="answered already"):
        uploads.decide(change, rats, shown, approve=True)


def test_any_other_roster_is_compared_part_by_part():
    def army(*units):
        return {"name": "Army", "units": [{"name": name, "models": models} for name, models in units]}

    before = army(("Mob", [{"name": "Boy", "count": 10, "ws": 4}]), ("Grots", []))
    after = army(("Mob", [{"name": "Boy", "count": 12, "ws": 4}]), ("Mob", []))
    assert list(roster_changes(before, after)) == [
        "units: gains Mob #2",
        "units: loses Grots",
        "Mob: Boy: count 10 → 12",
    ]


def test_reputation_and_territories_are_kept_until_a_file_gives_others():
    def holding(reputation, *territories):
        return gang().model_copy(update={"reputation": reputation, "territories": territories})

    record = GangRecord.of(holding(7, "Old Ruins"))
    assert not merge(record, gang()).changes
    assert (record.roster("Rats").reputation, record.roster("Rats").territories) == (7, ("Old Ruins",))
    assert merge(record, holding(0)).changes == ["Reputation: 7 → 0.", "Territories: none."]
    assert (record.roster("Rats").reputation, record.roster("Rats").territories) == (0, ())
