"""The limits on what an organiser sets up and what a gang keeps."""

import pytest

from bot.campaign import rewards
from bot.campaign.setup import editing
from bot.refusal import Refusal
from bot.registry import OWN, ScenarioChoice
from bot.systems.necromunda.campaign.steps import journal, recruiting
from tests.campaign.books import change_of
from tests.campaign.setup.books import submit
from tests.gang.books import Table


@pytest.mark.parametrize(("most", "text"), [(100, ""), (13, ": " + "x" * 290)])
def test_a_deck_has_100_cards_and_4000_characters(most, text):
    lines = [f"Card {number}{text}" for number in range(most + 1)]
    assert len(rewards.read_deck("\n".join(lines[:-1]))) == most
    with pytest.raises(Refusal, match="A deck holds"):
        rewards.read_deck("\n".join(lines))


def test_a_campaign_has_100_prices_and_10_scenarios_of_its_own():
    change = change_of()
    with pytest.raises(Refusal, match="100 prices"):
        submit(change, "prices", prices="Lasgun: 20\n" * 101)
    offered = {f"own:Pit {n}": ScenarioChoice(id=OWN, file=f'title = "Pit {n}"') for n in range(11)}
    editing.keep_scenarios(change.campaign, list(offered)[:10], offered)
    with pytest.raises(Refusal, match="10 of a server's own"):
        editing.keep_scenarios(change.campaign, list(offered), offered)


def test_a_gangs_books_stop_growing(monkeypatch):
    table, hire = Table(), recruiting.Hire(type="Greenhorn", price=35)
    monkeypatch.setattr(journal, "MOST_KEPT", 1)
    monkeypatch.setattr(recruiting, "MOST_EVER", len(table.gang.fighters) + 2)
    for _ in range(2):
        table.take(hire)
    with pytest.raises(Refusal, match="with those who have left"):
        table.take(hire)
    assert len(table.gang.journal) == 1
