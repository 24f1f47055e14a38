"""Falls from a height: the referee's roll, and the one command that rolls and records a fall at a table."""

from discord.app_commands import Range

from bot.systems.necromunda.model.orders import MOST_FALL, FallCause
from bot.systems.necromunda.present.typed import Recorder
from bot.systems.necromunda.referee import falls
from bot.systems.necromunda.referee.fighters import Fighters
from bot.ui import suggest
from bot.ui.ask import Ask
from bot.ui.cog import Cog, slash
from bot.ui.games.referee_rolls import ODDS, run, who

_HEIGHT = "Inches to the floor below"
_CAUSE = "I roll the check for a jump, a leap or an edge first (it simply falls)"


class FallRolls(Cog):
    @slash(
        "fall",
        anywhere=True,
        fighter=("A fighter, or its numbers, such as T3 I4+ 5+ save", who(Fighters, "fighter")),
        height=_HEIGHT,
        cause=_CAUSE,
        onto=("Whom it would land on", who(Fighters, "onto")),
        odds=ODDS,
    )
    async def roll(
        self,
        ask: Ask,
        fighter: str,
        height: Range[float, 0.1, float(MOST_FALL)],
        cause: FallCause = "falls",
        onto: str | None = None,
        odds: bool = False,
    ) -> None:
        """Necromunda: roll a fall from a height."""
        await run(
            ask, Fighters, lambda fighters: falls.fall(fighters, fighter, height, cause, onto), odds=odds
        )


class TableFalls(Cog):
    """A cog of its own, since two commands of one cog cannot share a name."""

    @slash(
        "bridge fall",
        fighter=("The fighter", suggest.pieces),
        height=_HEIGHT,
        cause=_CAUSE,
        onto=("Whom it would land on", suggest.pieces),
        by=("Whose hit caused it, for the XP", suggest.pieces),
    )
    async def record(
        self,
        ask: Ask,
        fighter: str,
        height: Range[float, 0.1, float(MOST_FALL)],
        cause: FallCause = "falls",
        onto: str | None = None,
        by: str | None = None,
    ) -> None:
        """Roll a fall from a height, and record all that comes of it."""
        await ask.give(lambda change: Recorder(change.state).fall_from(fighter, height, cause, onto, by))
