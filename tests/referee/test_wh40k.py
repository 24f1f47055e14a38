import re

import pytest
from pytest import approx

from bot.refusal import Refusal
from bot.scenarios.sewer_fight.referee.assault import assault
from bot.scenarios.sewer_fight.referee.door import door_hit
from bot.scenarios.sewer_fight.referee.flood import flood_hit
from bot.scenarios.sewer_fight.referee.morale import leadership_test
from bot.systems.wh40k.referee.volley import volley
from tests.referee.rolling import figure, odds, samples, squads, told

NO_GAME = squads()
ROUNDING = 0.00051


def mean(build, pattern, count=400):
    found = (re.search(pattern, text) for text in samples(build, count))
    return sum(int(match[1]) for match in found if match) / count


def test_a_volley_runs_through_hits_wounds_and_saves():
    # Two boltguns at 12" are four shots. BS 4 hits on 3+, S4 wounds T4 on 4+, and AP5 leaves a 3+ save.
    text = told(volley(NO_GAME, "2 BS4", "5 T4 3+"), 2, 3, 4, 6, 3, 4, 5, 2, 3)
    for step in ("hits on 3+: 2 3 4 6", "wounds on 4+: 3 4 5", "armour save of 3+: 2 3", "1 saved, 1 dead"):
        assert step in text


@pytest.mark.parametrize(
    ("firers", "options", "read"),
    [
        ("3 BS3", {}, "6 × Boltgun (S4 AP5, rapid fire) at BS 3"),
        ("3 3+", {"range": 13}, "3 × Boltgun (S4 AP5, rapid fire) at BS 4"),
        ("BS2", {"clear": True, "models": 4, "weapon": "shoota"}, "8 × Shoota (S4 AP6, assault) at BS 4"),
        (
            "BS4",
            {"clear": True, "weapon": "S7 AP2 heavy 3, gets hot"},
            "3 × gun (S7 AP2, heavy, gets hot) at BS 5",
        ),
        ("20 Ork Boyz", {}, "20 × Slugga"),
        ("Tactical Marines", {"weapon": "pistol", "models": 2}, "2 × Bolt pistol"),
        ("Tactical Marines", {"weapon": "lascannon", "models": 1}, "Lascannon is not on its card"),
        ("Guard Infantry Squad", {"range": 20}, "9 models firing (1 with no shot)"),
        ("BS4", {"weapon": "flamer"}, '7", standing still'),
    ],
)
def test_a_volley_says_how_it_was_read(firers, options, read):
    assert read in volley(NO_GAME, firers, "T3", **options).reading


@pytest.mark.parametrize(
    ("firers", "options", "why"),
    [
        ("BS4", {"range": 13, "moved": True}, "no gun that can fire"),
        ("BS4", {"under": 2}, "No template or blast"),
        ("BS4", {"synapse": True}, "only Tyranid"),
        ("BS4", {"weapon": "S4 lance"}, "“lance” means nothing"),
        ("BS4", {"weapon": "S4 rapid fire heavy 2"}, "one type"),
        ("60 BS4", {"weapon": "S4 assault 20"}, "up to 400"),
        ("5 BS4", {"models": 6}, "from 1 to 5"),
        ("Genestealers", {}, "no gun"),
    ],
)
def test_a_volley_refuses_what_does_not_apply(firers, options, why):
    with pytest.raises(Refusal, match=why):
        volley(NO_GAME, firers, "T3", **options)


@pytest.mark.parametrize("target", ["guardsmen", "10 guardsmen"])
def test_an_unknown_unit_is_told_that_numbers_will_do(target):
    with pytest.raises(Refusal, match=r"Nearest: Guard .* Or type numbers, as in “10 T4 3\+ save”"):
        volley(NO_GAME, "BS4", target)


def test_typed_units_read_as_a_sentence():
    assert "Attacking unit fires at Defending unit" in told(volley(NO_GAME, "BS4", "T3"), 1, 1)
    with pytest.raises(Refusal, match="Attacking unit cannot get through"):
        door_hit(NO_GAME, "10")


def test_a_snipers_casualty_forces_a_pinning_test():
    assert told(volley(NO_GAME, "BS4", "5 T4 Ld7", "sniper rifle"), 3, 4, 4, 4).endswith("It is pinned.")


def test_the_odds_of_a_volley_match_the_closed_form_and_its_frequencies():
    def build():
        return volley(NO_GAME, "3 BS4", "T4 5+", cover="4+")

    each = 4 / 6 * 3 / 6 * 3 / 6
    assert figure(build(), "Unsaved wounds") == approx(6 * each, abs=0.006)
    assert figure(build(), "0") == approx((1 - each) ** 6, abs=ROUNDING)
    assert figure(build(), "2") == approx(15 * each**2 * (1 - each) ** 4, abs=ROUNDING)
    assert mean(build, r"(\d+) dead") == approx(6 * each, abs=0.15)


def test_an_assault_goes_by_initiative_to_a_sweeping_advance():
    sequence = assault(NO_GAME, "1 WS4 S4 T4 I4 A1", "3 WS3 S3 T3 I3 A1 Ld7")
    # Two attacks on the charge kill two. The last misses, fails on Ld 7 - 2, and is caught on a tie.
    text = told(sequence, 3, 3, 3, 3, 3, 3, 3, 3, 2)
    for step in (
        "2 attacks on Defending unit, WS 4 against 3, hit on 3+",
        "1 attack on Attacking unit",
        "needing 5 or less",
    ):
        assert step in text
    assert text.endswith("is cut down.")
    escape = told(
        assault(NO_GAME, "1 WS4 S4 T4 I4 A1", "3 WS3 S3 T3 I3 A1 Ld7"), 3, 3, 3, 3, 3, 3, 3, 6, 1, 2, 5
    )
    assert escape.endswith('move it 7" towards its own entry.')


def test_a_charge_through_cover_strikes_last_and_a_fist_doubles_strength():
    assert "S4 I1 A2" in assault(NO_GAME, "S4 I4", "T3", "charged through cover").reading
    assert "S8 I1 A1" in assault(NO_GAME, "S4 I4", "T3", "no charge", "power fist").reading
    assert "9 × Boy at WS4 S4 I3 A4" in assault(NO_GAME, "Ork Boyz", "T3").reading


def test_naming_a_weapon_leaves_a_unit_its_pistols_and_grenades():
    reading = assault(NO_GAME, "Tactical Marines", "T3", "charged through cover", "power weapon").reading
    assert "4 × Marine at WS4 S4 I4 A3 (Power weapon" in reading
    with pytest.raises(Refusal, match="cannot be fought with"):
        assault(NO_GAME, "Tactical Marines", "T3", weapon="krak grenades")


def test_defenders_who_shoot_go_first_and_do_not_fight():
    sequence = assault(NO_GAME, "1 T4 I6", "Tactical Marines", their_models=1, they_shoot=True)
    text = told(sequence, 2, 1, 4)
    assert "Boltgun, BS 5, hits on 2+: 2 1" in text and "Attacking unit is wiped out" in text
    with pytest.raises(Refusal, match="only into a charge"):
        assault(NO_GAME, "1 T4", "Tactical Marines", "no charge", they_shoot=True)


def test_the_odds_of_an_assault_match_the_closed_form_and_its_frequencies():
    def build():
        return assault(NO_GAME, "3 WS4 S4 I5 A1", "10 WS4 T3 I1 5+")

    expected = 6 * 3 / 6 * 4 / 6 * 4 / 6
    assert figure(build(), "Unsaved wounds on Defending unit") == approx(expected, abs=0.006)
    assert mean(build, r"Defending model, .* (\d+) unsaved", 300) == approx(expected, abs=0.2)


@pytest.mark.parametrize(
    ("unit", "options", "chance"),
    [
        ("8", {}, 26 / 36),
        ("Ld 8", {"modifier": -2}, 15 / 36),
        ("Ld 8 stubborn", {"modifier": -2}, 26 / 36),
        ("3", {"modifier": -5, "test": "pinning"}, 1 / 36),
        ("7", {"test": "regroup"}, 21 / 36),
        ("7", {"test": "after a flood"}, 21 / 36),
        ("Tactical Marines", {}, 30 / 36),
        ("Tactical Marines", {"test": "regroup"}, 1),
        ("Termagants", {}, 15 / 36),
        ("Termagants", {"synapse": True}, 1),
        ("11 Ork Boyz", {"test": "pinning"}, 1),
    ],
)
def test_the_odds_of_a_leadership_test(unit, options, chance):
    assert figure(leadership_test(NO_GAME, unit, **options), "It passes") == approx(chance, abs=ROUNDING)


def test_a_unit_that_breaks_falls_back_two_dice():
    assert told(leadership_test(NO_GAME, "8"), 4, 4).endswith("It holds.")
    assert 'move it 5"' in told(leadership_test(NO_GAME, "8"), 4, 5, 2, 3)


def test_a_flood_sweeps_drowns_and_winds():
    text = told(flood_hit(NO_GAME, "Tactical Marines", controls=True), 4, 3, 4, 90, 4, 4, 1, 2, 3, 5, 5)
    for step in ("needing 4+", 'swept 7"', "wounds T 4 on 4+", "2 dead", "lost 2 of 5", "is pinned"):
        assert step in text
    assert told(flood_hit(NO_GAME, "4 T4", "second", controls=True), 4).endswith("Nothing comes.")
    # Exactly a quarter takes no check.
    assert told(flood_hit(NO_GAME, "4 T4", "second"), 6, 5, 4, 1, 1).endswith("1 dead.")


def test_the_odds_of_a_flood_match_the_closed_form_and_its_frequencies():
    def build():
        return flood_hit(NO_GAME, "Terminators", models=3)

    assert figure(build(), "0") == approx((1 - 3 / 6 * 4 / 6) ** 3, abs=ROUNDING)
    assert mean(build, r"(\d+) dead") == approx(figure(build(), "Dead"), abs=0.15)
    assert "The sluices open: 33.3%" in odds(flood_hit(NO_GAME, "T3", "second", controls=True))


def test_a_glancing_hit_destroys_a_door():
    assert told(door_hit(NO_GAME, "BS4", "krak missile"), 3, 4).endswith("destroyed for good.")
    assert told(door_hit(NO_GAME, "BS4", "krak missile"), 3, 3).endswith("holds.")


@pytest.mark.parametrize(
    ("attackers", "options", "chance"),
    [
        ("BS4", {"weapon": "meltagun"}, 4 / 6 * 11 / 12),
        ("BS4", {"weapon": "meltagun", "range": 7}, 4 / 6 / 2),
        ("BS4", {"weapon": "lascannon", "clear": True}, 5 / 6 * 2 / 3),
        ("Tactical Marines", {}, 1 - (5 / 6) ** 5),
        ("1 S8 A1", {}, 1 - (1 / 2) ** 2),
        ("1", {"weapon": "melta bombs"}, 11 / 12),
    ],
)
def test_the_odds_at_a_door_match_the_closed_form_and_its_frequencies(attackers, options, chance):
    def build():
        return door_hit(NO_GAME, attackers, **options)

    assert figure(build(), "The door is destroyed") == approx(chance, abs=ROUNDING)
    assert sum("destroyed" in text for text in samples(build, 150)) / 150 == approx(chance, abs=0.12)


def test_weapons_that_cannot_reach_twelve_are_refused():
    with pytest.raises(Refusal, match="AV 12"):
        door_hit(NO_GAME, "BS4", "boltgun")
    with pytest.raises(Refusal, match="AV 12"):
        door_hit(NO_GAME, "Termagants")
    with pytest.raises(Refusal, match="leave out range"):
        door_hit(NO_GAME, "Terminators", melee=True, range=3)
