"""Whole games of scenario files: crews, deployment, random play, the command line and the bot itself."""

import json
import random

import pytest

from bot.dice.sources import RandomDice
from bot.engine import Concede, Mode, Plan, Play, game
from bot.present.rule_texts import rule_texts
from bot.record import importing, trial
from bot.refusal import Refusal
from bot.registry import OWN, ScenarioChoice, rules_for
from bot.render.picture import draw
from bot.systems.necromunda.present.presenter import PRESENTER
from bot.systems.necromunda.skirmish.orders import Deploy, Pick, SetUp, SwapHalves
from tests.harness import answers, said, whispered
from tests.scenarios.files.files import OURS, example, file
from tests.scenarios.toll_bridge.soak import reloaded, soak

CHOICES = [*(ScenarioChoice(id=id) for id in OURS), ScenarioChoice(id=OWN, file=example())]


def begun(rules, mode=Mode.BOARD, **options):
    play = Play(RandomDice(random.Random(1)))
    return game.start(rules, mode, play, options=options), play


def test_a_crew_is_chosen_and_then_drawn():
    rules = rules_for(OWN, file("crews = { chosen = 2, random = 1 }"))
    battle, play = begun(rules)
    for wrong, why in (((5,), "Choose 2 fighters, not 1"), ((5, 5), "not 1"), ((5, 99), "fit to play")):
        with pytest.raises(Refusal, match=why):
            game.give(rules, battle, Pick(numbers=wrong), play)
    game.give(rules, battle, Pick(numbers=(6, 5)), play)
    assert (rules.decision(battle).side, battle.fighters, reloaded(battle, rules)) == (1, [], battle)
    assert battle.crews[0].gang.fighters[5].name not in " ".join(event.text for event in play.events)
    game.give(rules, battle, Pick(), play)
    assert {5, 6} < {each.number for each in battle.crew(0)} and len(battle.fighters) == 6


@pytest.mark.parametrize("mode", Mode)
def test_a_battle_can_be_shown_and_conceded_while_crews_are_chosen(mode):
    battle, play = begun(rules := rules_for("last-gate"), mode)
    trial.try_out("last-gate", battle.model_dump_json(), rules.format)
    game.give(rules, battle, Concede(side=0), play)
    trial.try_out("last-gate", battle.model_dump_json(), rules.format)
    assert battle.result.winner == 1 and not battle.crews[1].earned


@pytest.mark.parametrize("attacker", [0, 1])
def test_the_defender_deploys_first_and_each_keeps_to_its_zone(attacker):
    roles = ("attacker = { zone = [20, 38, 36, 46] }", "defender = { zone = [0, 6, 16, 16] }")
    battle, play = begun(rules := rules_for(OWN, file(*roles)), attacker="AB"[attacker])
    assert rules.decision(battle).side == 1 - attacker and SwapHalves() not in rules.legal(battle)
    assert all(20 < f.at[0] < 36 and 38 < f.at[1] < 46 for f in battle.crew(attacker))
    assert all(0 < f.at[0] < 16 and 6 < f.at[1] < 16 for f in battle.crew(1 - attacker))
    with pytest.raises(Refusal, match=r'1\.5" outside'):
        game.give(rules, battle, SetUp(fighter=battle.crew(1 - attacker)[0].id, to=(17, 8)), play)


def test_a_queued_order_runs_for_the_loot():
    battle, play = begun(rules := rules_for("spilled-cargo"))
    for _ in range(2):
        game.give(rules, battle, Deploy(), play)
    runner = battle.ready(battle.priority)[0]
    before = abs(runner.at[1] - 24)
    assert "to crate" in [intent.key for intent in rules.intents(battle, runner.id)]
    for order in rules.follow(battle, Plan(piece=runner.id, first="to crate")):
        game.give(rules, battle, order, play)
    assert abs(runner.at[1] - 24) < before - 4


@pytest.mark.parametrize("choice", CHOICES, ids=lambda choice: choice.title)
def test_random_play_on_the_board(choice):
    played = soak(3, sample=0.005, rules=choice.rules, file=choice.file)
    assert played.state.result and {event.rule for event in played.events} <= {None, *rule_texts()}


@pytest.mark.parametrize("choice", CHOICES, ids=lambda choice: choice.title)
def test_random_play_at_a_table(choice):
    rng, (battle, play) = random.Random(2), begun(rules := choice.rules, Mode.TABLE)
    while orders := game.settle(rules, battle, play):
        assert rules.broken_invariants(battle) == []
        for page in ("", *(f"fighter:{each.id}" for each in battle.on_board()[:1])):
            assert PRESENTER.panel(battle, orders, page).controls
        scene = PRESENTER.scene(battle, orders, "")
        assert all(0 < token.at[1] < scene.height for token in scene.tokens)
        kind = rng.choice(sorted({order.kind for order in orders}))
        game.give(rules, battle, rng.choice([order for order in orders if order.kind == kind]), play)
    assert draw(scene).startswith(b"\x89PNG") and reloaded(battle, rules) == battle


def test_toll_bridge_is_saved_as_before():
    battle, _ = begun(rules_for("toll-bridge"))
    saved = json.loads(battle.model_dump_json())
    assert {"quarter", "debris"} <= saved.keys() and not {"scenario", "feature_states"} & saved.keys()


async def upload(club, text, member=None):
    return await club.slash(member or club.one, "scenario upload", file=("mine.toml", text.encode("utf-16")))


async def test_an_upload_is_played_by_its_own_title_and_a_later_one_changes_nothing(club):
    assert "pivots on 4+" in said(await upload(club, example()))
    offered = await club.suggest(club.two, "game new", "scenario")
    assert offered[:2] == ["toll-bridge", "sewer-fight"] and offered[-1] == "own:Two Sumps"
    await club.begin("two sumps", "table")
    assert "replaces" in said(await upload(club, example().replace("pivots_on = 4", "pivots_on = 2")))
    assert "pivots on 4+" in said(await club.slash(club.two, "rule", query="Two Sumps"))
    assert "pivots on 2+" in said(await club.slash(club.two, "rule", club.new_channel(), query="Two Sumps"))
    await club.slash(club.one, "scenario delete", name="Two Sumps")
    for member in (club.one, club.two):
        await club.press(member, "The strongest")
    await club.slash(club.one, "place", piece="A1", where="still")
    await club.press(club.one, "End phase")
    assert "hold the still" in club.transcript()
    assert "round 2" in said(await club.slash(club.one, "bridge show")).lower()
    assert "Two Sumps" in said(await club.slash(club.one, "games"))
    [export] = answers(await club.slash(club.one, "game export"))[-1].attachments
    arrival = importing.admit(await export.read(), trial.try_out)
    assert export.filename.startswith("two-sumps") and arrival.export.scenario_file == example()


async def test_who_may_change_an_upload_and_how_many_there_may_be(club, monkeypatch):
    monkeypatch.setattr("bot.service.belongings.scenarios.MOST_SCENARIOS_EACH", 1)
    await upload(club, file())
    assert "someone else's" in whispered(await upload(club, file(), club.two))
    assert "up to 1 scenarios" in whispered(await upload(club, 'title = "Another"'))
    assert "comes with the bot" in whispered(await upload(club, 'title = "toll bridge"', club.two))
    assert "crews, random" in whispered(await upload(club, file("crews = { random = 'many' }")))
    assert "Test" in whispered(await club.slash(club.two, "scenario list"))
    [own] = answers(await club.slash(club.two, "scenario download", name="Test"))[-1].attachments
    assert (await own.read()).decode() == file()
    assert "is deleted" in whispered(await club.slash(club.moderator(), "scenario delete", name="Test"))
    assert "no scenario called" in whispered(await club.slash(club.one, "game new", scenario="own:Test"))
