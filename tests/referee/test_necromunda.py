import pytest
from pytest import approx

from bot.engine import Mode
from bot.refusal import Refusal
from bot.systems.necromunda.model.roster import Gang
from bot.systems.necromunda.referee.checks import bottle, characteristic, lasting_injury
from bot.systems.necromunda.referee.fight import fight
from bot.systems.necromunda.referee.fighters import Fighters
from bot.systems.necromunda.referee.shot import shot
from tests.referee.rolling import fighters, figure, odds, samples, told
from tests.scenarios.toll_bridge.arena import Arena, at, card

NO_GAME = fighters()
ROUNDING = 0.00051


def test_a_shot_states_its_defaults():
    assert shot(NO_GAME, "4", "3", cover="partial").reading == (
        'Read as: Shooter, BS 4+; Autogun (S3 AP 0 D1, Ammo 4+, Rapid Fire (1)); 8", Short range; '
        "at Target, T3 W1, no save; partial cover."
    )


def test_a_shot_runs_through_to_the_injury_dice_and_ammo():
    # BS 4+, +1 at Short range and -1 for cover. A boltgun is S4, AP -1 and D2: two Injury dice.
    text = told(shot(NO_GAME, "4+", "T3 5+", "boltgun", cover="partial"), 4, 1, 3, 5, 1, 3, 5)
    for step in (
        "needs 4+",
        "Firepower 1 (Ammo symbol): a hit",
        "S4 against T3 needs 3+, rolls 3",
        "needs 6+, rolls 5: wounded, Damage 2",
        "1 (Flesh Wound), 3 (Serious Injury). Now Seriously Injured, at Toughness 2",
        "Ammo check for Boltgun: needs 6+, rolls 5: Out of Ammo",
    ):
        assert step in text


@pytest.mark.parametrize(
    ("target", "options", "needed"),
    [
        ("T3", {}, 3),
        ("T3", {"range": "long"}, 4),
        ("T3", {"range": '8.5"', "action": "aimed"}, 3),
        ("T3 prone", {}, 3),
        ("T3 prone", {"range": "9"}, 5),
        ("T3 engaged", {"cover": "full"}, 6),
        ("T3", {"action": "blind fire", "modifier": 1}, 4),
    ],
)
def test_the_modifiers_to_hit(target, options, needed):
    assert f"needs {needed}+" in told(shot(NO_GAME, "4+", target, **options), 1, 2)


def test_two_pistols_are_each_at_minus_one():
    assert told(shot(NO_GAME, "4+", "3", "stub gun and stub gun"), 2, 2, 2, 2).count("needs 3+") == 2


def test_a_typed_gun_is_read_back():
    reading = shot(NO_GAME, "3+", "T4", "S5 AP2 D3 ammo 5+ rapid fire (2), rending", firepower=1).reading
    assert "(S5 AP-2 D3, Ammo 5+, Rapid Fire (2), Rending)" in reading


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"weapon": "lasgun", "firepower": 1}, "no Rapid Fire"),
        ({"firepower": 2}, "from 1 to 1"),
        ({"weapon": "flamer", "modifier": 1}, "no hit roll"),
        ({"weapon": "flamer", "range": "9"}, "reaches 8"),
        ({"weapon": "S4 wobbly"}, "“wobbly” means nothing"),
        ({"weapon": "S4 parry"}, "“parry” means nothing"),
        ({"weapon": "lasgnu"}, "Nearest: Lasgun"),
        ({"weapon": "lasgun and autogun"}, "Only two Sidearms"),
        ({"range": "far"}, "short, long or a number"),
        ({"modifier": 40}, "from -6 to 6"),
    ],
)
def test_a_shot_refuses_what_does_not_apply(options, why):
    with pytest.raises(Refusal, match=why):
        shot(NO_GAME, "4+", "T3", **options)


def test_an_unknown_fighter_is_told_that_numbers_will_do():
    with pytest.raises(Refusal, match=r"no fighter called “ganger”.* Or type numbers, as in “BS 4\+”"):
        shot(NO_GAME, "ganger", "T3")


def test_the_odds_of_a_shot_match_the_closed_form():
    sequence = shot(NO_GAME, "4+", "T3 5+", "lasgun")
    hurt = 4 / 6 * 3 / 6 * 4 / 6
    for label, chance in {
        "Hit": 4 / 6,
        "An unsaved wound": hurt,
        "Seriously Injured or Out of Action": hurt * 4 / 6,
        "Out of Action": hurt / 6,
        "A failed Ammo check": 1 / 36,
    }.items():
        assert figure(sequence, label) == approx(chance, abs=ROUNDING)


def test_the_odds_of_a_shot_match_its_frequencies():
    def build():
        return shot(NO_GAME, "3+", "T3 W2 5+", "S5 AP-1 D2 Ammo 6 Rapid Fire 2 Unstable")

    texts = list(samples(build, 800))
    for label, words in {
        "Out of Action": "Now Out of Action",
        "A failed Ammo check": "Out of Ammo",
        "The Unstable weapon blows up": "blows up",
    }.items():
        assert sum(words in text for text in texts) / 800 == approx(figure(build(), label), abs=0.05)


def test_a_fight_has_parries_and_reaction_attacks():
    sequence = fight(NO_GAME, "WS4 A1", "WS4 T3", "axe", charging=True, their_weapons="chainsword")
    # Two dice hit and one is parried; S4 fails to wound. The chainsword's +1 hits on a 3.
    text = told(sequence, 4, 5, 3, 2, 3, 4, 6)
    for step in (
        "rolls 4, 5: 2 hits",
        "turned aside",
        "S4 against T3 needs 3+, rolls 2",
        "Chainsword: needs 3+",
    ):
        assert step in text
    assert text.endswith("Injury dice for Attacker: 6 (Out of Action). Now Out of Action.")


def test_a_disarmed_fighter_reacts_bare_handed_and_a_felled_one_not_at_all():
    def build():
        return fight(NO_GAME, "4+", "T3", "axe", their_weapons="stiletto knife")

    assert "Target attacks Attacker with bare hands" in told(build(), 6, 1, 1)
    assert "Target attacks" not in told(build(), 4, 3, 3)


def test_an_entangled_fighter_reacts_at_minus_two():
    assert "needs 5+ (WS 3+, entangled -2)" in told(fight(NO_GAME, "4+", "WS3", "D1 entangle"), 6, 1, 4)


def test_a_typed_target_reacts_only_if_it_was_given_a_way_to():
    assert "no reaction attacks" in fight(NO_GAME, "4+", "4 5+").reading
    assert "T4 W1, 5+ save; reacting with WS 3+, 2 attack dice" in fight(NO_GAME, "4+", "4 5+ WS3 A2").reading


def test_the_odds_of_a_fight_match_the_closed_form_and_its_frequencies():
    def build():
        return fight(NO_GAME, "WS3 S3 A2", "T3")

    hurt = 1 - (1 - 4 / 6 * 3 / 6) ** 2
    assert figure(build(), "An unsaved wound") == approx(hurt, abs=ROUNDING)
    assert sum("Injury dice" in text for text in samples(build, 600)) / 600 == approx(hurt, abs=0.06)


def test_a_fight_keeps_to_the_rules_on_weapons():
    with pytest.raises(Refusal, match="one that is Unwieldy"):
        fight(NO_GAME, "4+", "T3", "S+2 unwieldy and axe")
    with pytest.raises(Refusal, match="Leave one out"):
        fight(NO_GAME, "4+", "T3", reaction=False, their_modifier=1)


@pytest.mark.parametrize(
    ("stat", "value", "modifier", "passing", "failing", "chance"),
    [
        ("Cool", "7+", 0, (3, 4), (3, 3), 21 / 36),
        ("Willpower", "Wil 8", 2, (3, 3), (2, 3), 26 / 36),
        ("Initiative", "4", -1, (5,), (4,), 2 / 6),
        ("Toughness", "4", 0, (4,), (5,), 4 / 6),
        ("Ballistic Skill", "2+", 1, (2,), (1,), 5 / 6),
    ],
)
def test_characteristic_checks(stat, value, modifier, passing, failing, chance):
    def build():
        return characteristic(NO_GAME, stat, value, modifier)

    assert told(build(), *passing).endswith("passes.") and told(build(), *failing).endswith("fails.")
    assert figure(build(), "Pass") == approx(chance, abs=ROUNDING)


def test_a_gang_bottles_when_the_die_and_its_casualties_pass_its_crew():
    assert "holds" in told(bottle(NO_GAME, crew=7, down=3), 4)
    assert "bottles out" in told(bottle(NO_GAME, crew=7, down=3), 5)
    assert figure(bottle(NO_GAME, crew=7, down=3), "It bottles out") == approx(2 / 6, abs=ROUNDING)
    for crew, down in ((7, 8), (7, 0), (7, None), (None, 2)):
        with pytest.raises(Refusal):
            bottle(NO_GAME, crew=crew, down=down)


def test_a_lasting_injury_and_its_odds():
    assert "D66 rolls 44: Eye Injury" in told(lasting_injury(NO_GAME), 4, 4)
    assert "Hobbled" in told(lasting_injury(NO_GAME), 5, 4, 1, 6, 6, 4, 6)
    assert figure(lasting_injury(NO_GAME), "Out Cold") == approx(8 / 36, abs=ROUNDING)
    assert figure(lasting_injury(NO_GAME), "Critical Injury") == approx(5 / 36, abs=ROUNDING)


def test_a_lasting_injury_is_the_lower_of_two_for_redundant_organs():
    sturdy = fighters(Gang(name="X", fighters=[card(name="Vat", skills=["Redundant Organs"])]))
    assert "the lower roll stands, Eye Injury" in told(lasting_injury(sturdy, "Vat"), 6, 6, 4, 4)
    assert figure(lasting_injury(sturdy, "Vat"), "Lesson Learned") == approx(71 / 36**2, abs=ROUNDING)


def test_the_reading_names_a_willpower_check_that_comes_first():
    assert "Fearsome takes a Willpower" in fight(NO_GAME, "4", "T3 Fearsome", charging=True).reading
    assert "Willpower" not in fight(NO_GAME, "4", "T3 Fearsome").reading
    for roll in (fight, shot):
        assert "Terrifying takes a Willpower" in roll(NO_GAME, "4", "T3 Terrifying").reading


def test_a_shot_in_a_game_names_a_friend_who_may_help_with_the_ammo_check():
    game = Arena([at(2, 8, "Lasgun"), at(4, 8, skills=["Munitioneer"])], mode=Mode.TABLE)
    assert "Munitioneer for the Ammo check, if A2" in shot(Fighters(game.battle, list), "A1", "B1").reading


def test_counter_attacks_dice_are_in_the_odds_of_the_reply():
    # One attack: half miss, and give a second die. A hit leaves it standing, with nine Wounds.
    gang = Gang(
        name="X", fighters=[card(name="Bruiser"), card(name="Fencer", skills=["Counter-attack"], W=9)]
    )
    reply = odds(fight(fighters(gang), "Bruiser", "Fencer")).partition("with the dice from Counter-attack")[2]
    assert "Hit: 62.5%" in reply  # half of 50%, and half of 75%

    # With one Wound, a hit fells it a third of the time, so more of those who reply were missed.
    gang = Gang(name="X", fighters=[card(name="Bruiser"), card(name="Fencer", skills=["Counter-attack"])])
    reply = odds(fight(fighters(gang), "Bruiser", "Fencer")).partition("Counter-attack")[2]
    assert "Hit: 65" in reply  # (1/2 * 75% + 1/3 * 50%) / (5/6)
