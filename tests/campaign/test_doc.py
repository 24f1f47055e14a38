import pytest

from bot.refusal import Refusal
from bot.systems.necromunda.campaign import doc, progress
from bot.systems.necromunda.campaign.gangs import FighterStatus, gang_of
from tests.campaign.books import ORGANISER, by, change_of, log_of


@pytest.fixture
def case():
    """Ann of the Rats, who have 100 credits, is critically injured."""
    change = change_of()
    rats = change.campaign.entrants[0]
    ann = gang_of(change, rats).find("Ann")
    ann.become(FighterStatus.CRITICAL)
    return change, rats, ann


@pytest.mark.parametrize(
    ("faces", "status", "injuries"),
    [
        ([1], FighterStatus.DEAD, ()),
        ([6], FighterStatus.RECOVERY, ()),
        ([2, 4, 6], FighterStatus.RECOVERY, ("Hobbled",)),
        ([5, 5, 5, 6, 6, 6, 1, 2, 2], FighterStatus.RECOVERY, ()),  # 55, 66 and 61 are rolled again
        ([3, 5, 4, 2, 4, 4, 4, 5], FighterStatus.RECOVERY, ("Eye Injury", "Hand Injury")),
    ],
)
def test_an_ordinary_visit(case, faces, status, injuries):
    change, rats, ann = case
    doc.ask_fee(by(change, 1, 3, 4), rats, ann)
    doc.pay(by(change, 1, *faces), rats, ann)
    assert (ann.status, ann.card.injuries, gang_of(change, rats).credits) == (status, injuries, 30)
    assert [face for line in change.lines for face in line.dice] == [3, 4, *faces]
    with pytest.raises(Refusal, match="does not need the doc"):
        doc.pay(change, rats, ann)


def test_a_fee_cannot_be_rolled_again_or_paid_on_credit(case):
    change, rats, ann = case
    doc.ask_fee(by(change, 1, 6, 5), rats, ann)
    with pytest.raises(Refusal, match="already: 110"):
        doc.ask_fee(change, rats, ann)
    with pytest.raises(Refusal, match="has 100"):
        doc.pay(change, rats, ann)
    doc.let_die(change, rats, ann)
    assert (ann.status, gang_of(change, rats).credits) == (FighterStatus.DEAD, 100)


def test_each_escort_takes_one_patient_and_a_convalescent_takes_none(case):
    change, rats, ann = case
    record = gang_of(change, rats)
    record.find("Bob").become(FighterStatus.CRITICAL)
    record.find("Boss").become(FighterStatus.CONVALESCENT)
    doc.ask_fee(by(change, 1, 1, 1), rats, ann)
    assert "has Second take Ann" in log_of(change)
    with pytest.raises(Refusal, match="Leader or Champion"):
        doc.ask_fee(change, rats, record.find("Bob"))


def test_a_free_visit_cannot_fail_and_needs_no_fee_or_escort(case):
    change, rats, ann = case
    with pytest.raises(Refusal, match="no free doc visit"):
        doc.free_visit(by(change, 1), rats, ann)
    rats.free_visits = 2
    for name in ("Boss", "Second"):
        gang_of(change, rats).find(name).become(FighterStatus.RECOVERY)
    with pytest.raises(Refusal, match="for Player 1"):
        doc.free_visit(by(change, 2), rats, ann)
    doc.free_visit(by(change, 1, 1, 1, 4, 6, 6, 1, 1, 3), rats, ann)
    assert (ann.status, ann.card.xp, rats.free_visits, gang_of(change, rats).credits) == (
        FighterStatus.RECOVERY,
        3,
        1,
        100,
    )


def by_the_doc(change, rats, ann, *faces):
    rats.free_visits = 1
    doc.free_visit(by(change, 1, 2, *faces), rats, ann)


def by_the_organiser(change, rats, ann, *faces):
    progress.injure(by(change, ORGANISER, *faces), rats, ann, "roll", change.campaign.entrants[1])


@pytest.mark.parametrize("injure", [by_the_doc, by_the_organiser])
@pytest.mark.parametrize(
    ("ability", "faces", "injuries", "kept"),
    [
        ("Redundant Organs", [4, 6, 4, 4], ("Eye Injury",), True),
        ("Over-engineered", [4, 4, 4, 6], ("Hobbled",), True),
        ("Stinger Mould", [4, 6], (), False),
    ],
)
def test_abilities_alter_a_lasting_injury_as_in_a_battle(case, injure, ability, faces, injuries, kept):
    ann = case[2]
    ann.set_skills_and_gear([ability])
    injure(*case, *faces)
    assert (ann.card.injuries, ability in ann.card.skills) == (injuries, kept)


def test_both_of_the_docs_two_rolls_are_rolled_again_if_they_would_kill(case):
    case[2].set_skills_and_gear(["Over-engineered"])
    by_the_doc(*case, 4, 4, 6, 6, 4, 6)
    assert case[2].card.injuries == ("Hobbled",)
