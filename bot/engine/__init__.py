"""Games, orders, decisions and events. Knows no scenario."""

from bot.engine.events import UNTOLD, Event, Story, Weight
from bot.engine.options import YES_NO, Fact, Option
from bot.engine.orders import AgreeDraw, Clearance, Concede, Correct, EndPhase, Order
from bot.engine.plans import Intent, Plan
from bot.engine.play import Play
from bot.engine.rules import Roster, Rules, Setup
from bot.engine.state import SIDES, Decision, Mode, Model, Result, Side, State, Tally, other

__all__ = [
    "SIDES",
    "UNTOLD",
    "YES_NO",
    "AgreeDraw",
    "Clearance",
    "Concede",
    "Correct",
    "Decision",
    "EndPhase",
    "Event",
    "Fact",
    "Intent",
    "Mode",
    "Model",
    "Option",
    "Order",
    "Plan",
    "Play",
    "Result",
    "Roster",
    "Rules",
    "Setup",
    "Side",
    "State",
    "Story",
    "Tally",
    "Weight",
    "other",
]
