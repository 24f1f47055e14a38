import re
from functools import cache

import pytest

from bot.engine import UNTOLD, Event, Story, Weight
from bot.opponent import Level
from bot.present import story
from bot.present.hints import hints
from bot.present.rule_texts import rule_texts
from bot.simulate.playout import play_out
from bot.systems.necromunda.attack.melee_dice import MeleeAttack, roll_blows
from bot.systems.necromunda.model.orders import Shoot
from tests.scenarios.sewer_fight.soak import odd_game
from tests.scenarios.toll_bridge.arena import Arena, at, blade, fighter, gun, scripted
from tests.scenarios.toll_bridge.dealt import soak_dealt


def event(short, rule="R", text="In full.", **fields):
    return Event(round=1, rule=rule, text=text, story=short, **fields)


def told(*events):
    return [" ".join(part.text for part in line) for line in story.lines(events)]


def test_a_move_its_shot_and_the_injury_are_one_sentence():
    assert told(
        event(Story.act("A1 Hesk", "moves north", minor=True), "move"),
        event(Story.act("A1 Hesk", "shoots B2 Pip"), "shoot"),
        event(UNTOLD, "wound"),
        event(Story.effect("B2 Pip", "goes Out of Action")),
        event(Story.effect("B2 Pip", "dies")),
        event(Story.effect("B3 Wick", "is Broken")),
        event(Story.act("B4 Marl", "aims")),
    ) == [
        "A1 Hesk moves north and shoots B2 Pip, who goes Out of Action and dies. B3 Wick is Broken.",
        "B4 Marl aims.",
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_moves_the_one_that_gets_somewhere_is_told(order):
    moves = [Story.act("Hesk", "runs north", minor=True), Story.act("Hesk", "runs onto the bridge")]
    assert told(*map(event, moves[::order])) == ["Hesk runs onto the bridge."]


def test_what_is_done_again_is_counted():
    assert told(*[event(Story.act("Hesk", "misses"))] * 2) == ["Hesk misses twice."]


def test_pieces_that_do_alike_share_a_line_unless_something_comes_of_it():
    def advance(who):
        return event(Story.act(who, "advances", together="advance"))

    events = [
        *map(advance, ["A1 Boss", "A2 Boyz", "A3 Boyz", "A4 Bikes"]),
        event(Story.effect("A door", "falls")),
    ]
    assert told(*events) == ["A1, A2 and A3 advance.", "A4 Bikes advances. A door falls."]
    assert told(*events[:2]) == ["A1 Boss and A2 Boyz advance."]


def test_like_effects_are_counted_together_in_any_order():
    strays = [event(Story.effect("A stray shot", f"hits {id}")) for id in ("A5", "B1", "A5")]
    assert told(*strays) == ["A stray shot hits A5 twice and hits B1."]


def test_hits_that_are_spread_name_all_who_share_them():
    arena = Arena([at(18, 2, gun("Rapid Fire (1)"))], [at(18, 10), at(20, 10)])
    shot = arena.act(Shoot(arm=(0, 0), target="B1", spread=True), 6, 4, 1, 1)
    assert "lands 2 shots on B1 Ganger. The hits are shared with B2 Ganger." in told(*shot)[0]


@pytest.mark.parametrize(
    ("faces", "did"),
    [
        ((6, 6, 6), "lands 3 blows on B1 Ganger"),
        ((6, 1, 1), "lands a blow on B1 Ganger"),
        ((1, 1, 1), "swings at B1 Ganger but misses"),
    ],
)
def test_the_blows_of_two_weapons_are_counted_together(faces, did):
    attacker, target, play = fighter(blade(), blade("Parry")), fighter(side=1), scripted(*faces)
    attacker.id, target.id, first, second = "A1", "B1", (0, 0), (1, 0)
    roll_blows(attacker, target, [first, first, second], MeleeAttack((first, second)), play)
    assert told(*play.events) == [f"A1 Ganger {did}."]


def test_abilities_leave_their_dice_out_of_the_story():
    games = [soak_dealt(1, 0), play_out("sewer-fight", 3, **odd_game(3, starters=True))]
    events = [each for played in games for each in played.events if each.round and each.dice]
    assert {"N-abilities", "40K-ABILITIES"} <= {each.rule for each in events}
    assert [each.text for each in events if story.story_of(each).did == each.text] == []


def test_an_event_with_no_story_is_told_in_full_unless_it_is_a_detail():
    assert told(event(None), event(None, text="A detail.", weight=Weight.DETAIL)) == ["In full."]


@cache
def game(scenario, seed):
    return play_out(scenario, seed, (Level.NORMAL, Level.RANDOM))


GAMES = [(scenario, seed) for scenario in ("toll-bridge", "sewer-fight") for seed in (1, 2)]


@pytest.mark.parametrize(("scenario", "seed"), GAMES)
def test_nothing_important_vanishes_from_a_whole_game(scenario, seed):
    events = game(scenario, seed).events
    great = ("TB-5", "SF-10", "SF-12", "N-bottle")
    important = [e for e in events if e.weight is Weight.HEADLINE or e.toll or e.rule in great]
    whole = " ".join(told(*events))
    assert len(important) > 2
    for each in important:
        short = story.story_of(each)
        assert short.did and (short.did in whole or short.together in whole), each.text


@pytest.mark.parametrize(("scenario", "seed"), GAMES)
def test_a_story_has_no_coordinates_and_far_fewer_words(scenario, seed):
    events = game(scenario, seed).events
    short = " ".join(told(*events))
    long = " ".join(each.text for each in events if each.weight >= Weight.NORMAL)
    assert not re.findall(r".{,40}\([\d.]+, [\d.]+\)", short)
    assert len(short.split()) < 0.6 * len(long.split())


def test_every_hint_is_one_line_about_rules_that_exist():
    for key, hint in hints().items():
        assert len(hint.text.split()) <= 22 and " " not in key and (hint.rules or hint.decisions), key
        assert set(hint.rules) <= set(rule_texts()), key
