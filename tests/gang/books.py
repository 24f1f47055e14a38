"""Gangs in a campaign in memory, with the post-battle sequence switched on."""

from bot.campaign import entrants, results
from bot.campaign.setup.model import Economy, Setup
from bot.dice.sources import ScriptedDice
from bot.engine import Play
from bot.present.panels import Menu
from bot.systems.necromunda.campaign.lists.houses import houses
from bot.systems.necromunda.campaign.steps.step import Books
from bot.systems.necromunda.campaign.steps.taking import take
from bot.systems.necromunda.model.roster import Gang
from tests.campaign.books import ORGANISER, by, change_of

ORLOCKS = {
    "Boss": "Road Captain",
    "Second": "Road Sergeant",
    "Ann": "Gunner",
    "Bob": "Gunner",
    "Kid": "Greenhorn",
}
BOSS, SECOND, ANN, BOB, KID = range(1, 6)


def orlocks(name, credits):
    """Unarmed, as the house list has them."""
    cards = [houses()["orlock"].named(type).card(fighter) for fighter, type in ORLOCKS.items()]
    return Gang(name=name, house="House Orlock", fighters=cards, credits=credits)


class Table:
    """Rats (user 1) and Vipers (user 2). There are no settlements to roll for, unless a test asks."""

    def __init__(self, credits=500, **setup):
        self.change = change_of(0)
        self.campaign = self.change.campaign
        self.campaign.setup = Setup(**{"post_battle": True, "economy": Economy(settlement_dice=0)} | setup)
        for user, name in enumerate(("Rats", "Vipers"), 1):
            entrants.join(by(self.change, user), orlocks(name, credits), name)

    def books(self, entrant=1):
        return Books(self.change, self.campaign.entrant(entrant))

    @property
    def gang(self):
        return self.books().gang

    def card(self, number):
        return self.gang.fighter(number).card

    def take(self, step, *faces, entrant=1, user=None):
        """It must roll exactly these faces."""
        dice = ScriptedDice(faces)
        self.change.user, self.change.play = user or entrant, Play(dice)
        take(self.change, self.campaign.entrant(entrant), step)
        assert not dice.faces

    def fight(self, winner=0, *faces):
        sides = self.campaign.entrant(1), self.campaign.entrant(2)
        results.record(by(self.change, ORGANISER, *faces), sides, winner, rewarded=False, another=True)

    def page(self, name="", entrant=1, user=None):
        return self.campaign.core_game.player_page(
            self.change, self.campaign.entrant(entrant), name, user or entrant
        )

    def labels(self, name="", **who):
        return [each.label for each in offered(self.page(name, **who))]


def offered(page):
    return [each for row in page.rows for each in (row.choices if isinstance(row, Menu) else row)]
