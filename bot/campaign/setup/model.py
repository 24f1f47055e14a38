"""A campaign's set-up. Every default is what release 1.0 did."""

from enum import StrEnum

from pydantic import ConfigDict

from bot.engine import Model
from bot.engine.names import fold

HOUR = 3600
DAY = 24 * HOUR


class _Frozen(Model):
    model_config = ConfigDict(frozen=True)


class Choosing(StrEnum):
    """How a battle gets its scenario, and the options that vary."""

    BY_ROUND = "by round"
    AT_RANDOM = "at random"
    BY_CHALLENGER = "by the challenger's choice"


class Overrun(StrEnum):
    """What becomes of a battle that is not over at the deadline."""

    ADJUDICATE = "adjudicate"
    FORFEIT = "forfeit"
    BOT = "let the bot finish"


class Schedule(_Frozen):
    """A zero turns its part off."""

    rounds: int = 0  # after which the campaign ends
    joining_days: int = 0  # until round 1 is paired
    round_days: int = 0  # until a round's deadline
    pairs_itself: bool = False
    break_hours: int = 0  # between a round's last result and the next pairing
    clock_hours: int = 0  # the turn clock of each game
    reminder_hours: int = 0  # before the deadline
    overrun: Overrun = Overrun.ADJUDICATE


class Territory(_Frozen):
    """Its holder earns `dice` D6 × 10 credits, plus `credits`, after each battle."""

    name: str
    dice: int = 0
    credits: int = 0


class Economy(_Frozen):
    """House rules for prices, credits and XP."""

    budget: int = 1000  # for founding a gang
    starting_credits: int = 0  # added to a gang's stash as it joins
    starting_xp: int = 0  # added to each fighter as the gang joins
    battle_xp: int = 0  # added for each fighter who takes part in a battle
    settlement_dice: int = 1  # D6 × 10 credits for every gang after each battle, where players run /gang
    price_percent: int = 100  # of what is bought or hired after founding
    xp_percent: int = 100  # of the cost of an advancement
    prices: tuple[tuple[str, int], ...] = ()  # by the name of an item or a type of fighter

    @property
    def settlement(self) -> Territory:
        """Every gang has one of its own, which it cannot lose."""
        return Territory(name="Settlement", dice=self.settlement_dice)

    def price(self, name: str, listed: int) -> int:
        """The organiser's own price, or else the listed one by the percentage, rounded up."""
        own = (price for item, price in self.prices if fold(item) == fold(name))
        return next(own, -(-listed * self.price_percent // 100))

    def xp_cost(self, listed: int) -> int:
        return -(-listed * self.xp_percent // 100)


class Setup(_Frozen):
    scenarios: tuple[str, ...] = ()  # their keys; with none, only the campaign's own
    varied: tuple[str, ...] = ()  # the keys of the options that change from battle to battle
    choosing: Choosing = Choosing.BY_ROUND
    schedule: Schedule = Schedule()
    post_battle: bool = False  # players advance, trade and recruit for themselves
    economy: Economy = Economy()
    territories: tuple[Territory, ...] = ()
    close_ratings: bool = False  # pair by rating rather than by place
    underdog: bool = False  # the weaker gang gets House Patronage
    pinned: bool = False  # keep a pinned picture of the campaign
