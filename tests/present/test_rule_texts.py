import pytest

from bot.present.rule_texts import search


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("drowning", "TB-9"),
        ("rowing", "TB-11"),
        ("pivoting", "TB-5"),
        ("jumping", "N-climb"),
        ("jumping debris", "TB-10"),
        ("sinking", "TB-12"),
        ("bottling", "N-bottle"),
        ("fled", "N-flee"),
        ("recovering", "N-recovery"),
        ("winning", "SF-2"),
        ("broken door", "SF-18"),
    ],
)
def test_a_players_own_word_finds_its_rule(typed, rule):
    assert search(typed)[0][1].id == rule


@pytest.mark.parametrize(
    ("typed", "plain"), [("capsizing", "capsize"), ("swinging", "swing"), ("locking", "lock")]
)
def test_another_form_of_a_word_finds_the_same_rule(typed, plain):
    assert search(typed)[0] == search(plain)[0]


@pytest.mark.parametrize("typed", ["ransom", "dance", "looting the dead", "opportunity fire", "tank shock"])
def test_a_word_that_only_looks_like_a_rules_finds_none_of_them(typed):
    wrong = {"SF-10", "TB-3", "40K-RESULT", "N-move", "N-fire", "SF-4"}
    assert not wrong & {rule.id for _, rule in search(typed)}


@pytest.mark.parametrize("in_play", [(), ("toll-bridge", "necromunda"), ("sewer-fight", "wh40k")])
def test_overwatch_is_the_skill_in_any_game(in_play):
    assert search("Overwatch", in_play)[0][1].id == "necromunda: Overwatch"


@pytest.mark.parametrize(("typed", "meant"), [("flod", "flood"), ("pviot", "pivot"), ("capsise", "capsize")])
def test_a_slip_of_the_finger_is_forgiven(typed, meant):
    assert search(typed)[0] == search(meant)[0]


@pytest.mark.parametrize("system", ["necromunda", "wh40k"])
def test_an_ability_is_found_by_its_name_in_the_game_being_played(system):
    book, text = search("rending", in_play=[system])[0]
    assert (book.name, text.heading.casefold()) == (system, "rending (trait)")
    assert search(text.id) == [(book, text)]


@pytest.mark.parametrize(("printed", "name"), [("Rapid Fire (1)", "Rapid Fire"), ('Blast (3")', "Blast")])
def test_a_trait_is_found_as_a_card_prints_it(printed, name):
    assert search(printed, in_play=["necromunda"])[0][1].id == f"necromunda: {name}"


def test_an_idle_ability_says_that_it_is_idle_and_why():
    assert search("Savvy Trader")[0][1].says.endswith("Idle: it counts between battles, in /gang.")
    assert "Idle" not in search("Overseer")[0][1].says
