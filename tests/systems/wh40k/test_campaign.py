from bot.campaign import entrants
from bot.systems.wh40k.campaign.game import CAMPAIGN
from bot.systems.wh40k.model.roster import Army
from tests.campaign.books import by, change_of
from tests.systems.wh40k.pieces import card


def test_an_armys_page_tells_applied_from_idle_from_ignored():
    change, squad = change_of(0, "sewer-fight"), card(5, ["Boltgun"], rules=["Fleet", "Outflank", "Lucky"])
    entrants.join(by(change, 1), Army(name="Ants", units=(squad,)), "Ants")
    [section] = CAMPAIGN.details(change, change.campaign.entrants[0]).pieces
    assert section.lines == [
        "5 × Trooper",
        "Applied: Boltgun, Fleet",
        "Idle: Outflank (a sewer has no side edges)",
        "Not applied: Lucky",
    ]
