"""What a battle's reports and questions say is so."""

import pytest

from bot.engine import Mode, Weight
from bot.systems.necromunda.attack.hits import Hit
from bot.systems.necromunda.attack.wounds import take_hits
from bot.systems.necromunda.round.sequence import queries
from tests.scenarios.toll_bridge.arena import Arena, at, fighter, rolled


def test_more_than_three_hits_are_summed_up_in_the_report():
    target = fighter(W=3, armour="Flak armour")
    # Strength 3 wounds on 4+, and flak saves on 6+: no wound, saved, unsaved, unsaved.
    told = rolled(lambda play: take_hits(target, [Hit(strength=3)] * 4, play, pin=True), 1, 4, 6, 4, 1, 5, 2)
    posted = [event.text for event in told if event.weight >= Weight.NORMAL]
    assert posted == [
        "4 hits on A Ganger: 3 wounds, 1 saved.",
        "A Ganger is Pinned, and loses 2 of its Wounds (1 left).",
    ]


@pytest.mark.parametrize("leader", [{"rank": "leader"}, {"skills": ("Inspirational",)}])
def test_the_end_phase_asks_nothing_about_a_fighter_who_is_cut_off(leader):
    crew = [at(18, 16, **leader), at(18, 22), at(20, 16)]
    game = Arena(crew, [at(18, 26)], mode=Mode.TABLE, turned=True)
    game.battle.crews[0].bottled = True
    game.end_phase(measure=False)
    asked = queries(game.ground)
    assert {each.id for query in asked for each in (query.fighter, *query.candidates)} == {"A1", "A3"}
