"""Every effect of every declared ability: it does something, and the odds allow for it as the dice do."""

from functools import cache

import pytest

from bot.abilities import Abilities, Ability, Moment
from bot.systems.necromunda.model import moments, round_moments
from bot.systems.necromunda.model.moments import CATALOGUE
from tests.systems.necromunda import (
    test_abilities_in_attacks,
    test_house_upgrades,
    test_markers_and_beasts,
    test_names_and_house_gear,
    test_rarer_upgrades,
)
from tests.systems.necromunda.frequencies import SAMPLING_ERROR, frequencies, sampled
from tests.systems.necromunda.situations import companions, plays, situations, trial

SCRIPTS = test_abilities_in_attacks.SCRIPTS | test_house_upgrades.SCRIPTS | test_rarer_upgrades.SCRIPTS
SCRIPTS |= test_names_and_house_gear.SCRIPTS | test_markers_and_beasts.SCRIPTS
MOST_SEQUENCES = 1500  # of dice; past it they are sampled
# The odds do not read these, or not all that they say. An effect on any other must move the odds.
NOT_ONLY_ODDS = {
    moment.name
    for moment in (
        moments.WEAPON,
        moments.RELOAD,
        moments.CHARGED,
        moments.CHARGING,
        *moments.HIT,
        moments.AFTER_A_HIT,
        moments.AFTER_WOUNDING,
        moments.ATTACKED,
        moments.FIELD_SAVED,
        moments.FRIENDS_AMMO_CHECK,
        moments.GOING_DOWN,
    )
}
# The odds shown are of an attack as it is made, so nor do they read what leads up to one, or is no attack.
BESIDE_THE_ODDS = {"no target priority", "Willpower check", "no strays", "always assists", "assist"}
BESIDE_THE_ODDS |= {"a die for each miss", "may strike once", "hazard", "Cool check", "never the closest"}
# These are held to their word in test_abilities_in_the_round.py.
IN_THE_ROUND = {each.name for each in vars(round_moments).values() if isinstance(each, Moment)}
OF_ATTACKS = {name: moment for name, moment in CATALOGUE.moments.items() if name not in IN_THE_ROUND}
SET_ONLY = {"field save", "worst save"}
PROPS = CATALOGUE.shipped.needed_for(["Melee", "Template", "Parry", "Toxin", "Nimble"])


def known_with(ability, effects):
    others = CATALOGUE.shipped.needed_for(name for each in ability.effects for name in companions(each))
    return PROPS + others + Abilities.of([ability.model_copy(update={"effects": tuple(effects)})])


def agree(odds, roll):
    if (shares := frequencies(roll, MOST_SEQUENCES)) is not None:
        return shares == pytest.approx(odds, abs=1e-9)
    return sampled(roll) == pytest.approx(odds, abs=SAMPLING_ERROR)


@cache
def agree_in(ability, now):
    """An ability's effects often act in the same situation, which is rolled only once."""
    return agree(*trial(ability, known_with(ability, ability.effects), dict(now)))


def where_it_moves_the_odds(ability, effect, known, without):
    for now in situations(effect):
        if trial(ability, known, now)[0] != pytest.approx(trial(ability, without, now)[0]):
            return now
    return None


def fails(script, known):
    try:
        return script.outcome(known) != script.wanted
    except AssertionError:  # other dice were rolled
        return True


def hold_to_its_word(ability, effect):
    known = known_with(ability, ability.effects)
    without = known_with(ability, (each for each in ability.effects if each is not effect))
    beside = BESIDE_THE_ODDS.intersection((*effect.when, *effect.grant, *dict(effect.amounts())))
    if not beside and (now := where_it_moves_the_odds(ability, effect, known, without)):
        assert agree_in(ability, tuple(now.items())), now
        return
    assert beside or effect.on in NOT_ONLY_ODDS, "no situation was found in which it moves the odds"
    assert agree_in(ability, tuple(next(situations(effect)).items()))
    if any(fails(script, CATALOGUE.shipped + without) for script in SCRIPTS.get(ability.name, ())):
        return
    endings = zip(plays(ability, known), plays(ability, without), strict=True)
    assert any(first != second for first, second in endings), "it changes nothing in play"


@pytest.mark.parametrize(
    ("ability", "effect"),
    [
        pytest.param(ability, effect, id=f"{ability.name}: {effect.on}")
        for ability in CATALOGUE.shipped
        for effect in ability.effects
        if effect.on in OF_ATTACKS
    ],
)
def test_it_acts_and_the_dice_fall_as_the_odds_say(ability, effect):
    hold_to_its_word(ability, effect)


def made_up(*effects):
    ability = Ability(name="Made up", kind="skill", summary="For a test.", effects=effects)
    CATALOGUE.check([ability])
    return ability


def every_word():
    """An effect for each modifier, reroll and named modifier that the moments offer."""
    for moment in OF_ATTACKS.values():
        if "modifier" in moment.takes:
            yield {"on": moment.name, "modifier": 1}
        if "reroll" in moment.takes:
            yield from ({"on": moment.name, "reroll": kind} for kind in ("ones", "failures"))
    for moment in (moments.SHOT.attacking, moments.BLOW.attacking, moments.SAVE.defending):
        yield from ({"on": moment.name, "cancel": [name]} for name in sorted(moment.numbers - SET_ONLY))
    for moment in (moments.SHOT.defending, moments.TO_WOUND.defending, moments.CHECK):
        yield from (
            {"on": moment.name, "when": [name], "modifier": -1}
            for name in sorted(moment.circumstances - {"hazard", "single blow"})
        )


@pytest.mark.parametrize("effect", list(every_word()), ids=lambda effect: " ".join(map(str, effect.values())))
def test_every_word_of_the_moments_is_read(effect):
    ability = made_up(effect)
    hold_to_its_word(ability, ability.effects[0])


@pytest.mark.parametrize(
    "effects",
    [
        *([{"on": name}] for name, moment in OF_ATTACKS.items() if "modifier" in moment.takes),
        [{"on": "to wound"}, {"on": "to wound", "grant": ["D6 rolls"]}],  # too many dice, so sampled
    ],
    ids=str,
)
def test_odds_that_are_one_point_out_are_caught(effects):
    right, wrong = (made_up(effects[0] | {"modifier": by}, *effects[1:]) for by in (-1, -2))
    known, misread = known_with(right, right.effects), known_with(wrong, wrong.effects)
    now = where_it_moves_the_odds(right, right.effects[0], known, known_with(right, right.effects[1:]))
    assert not agree(trial(right, misread, now)[0], trial(right, known, now)[1])


@pytest.mark.parametrize(
    ("effect", "fault"),
    [
        ({"on": "shot", "when": ["aimed"], "unless": ["aimed"], "modifier": 1}, "no situation"),
        ({"on": "weapon", "set": {"blast": 0}}, "changes nothing"),
    ],
)
def test_an_ability_that_does_nothing_is_caught(effect, fault):
    ability = made_up(effect)
    with pytest.raises(AssertionError, match=fault):
        hold_to_its_word(ability, ability.effects[0])
