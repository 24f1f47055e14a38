"""An open challenge: a lobby with one side taken, which is listed for anyone to take the other."""

from bot.engine import Weight
from bot.service.change import Change
from bot.service.seating import lobby


async def issue(change: Change, roster: str | None) -> None:
    """For a new game."""
    change.game.challenge = True
    lobby.prepare(change, await lobby.server_defaults(change))
    await lobby.join(change, roster)
    change.note("challenges anyone. The first to take it plays.", change.caller.person, Weight.HEADLINE)
    change.report()
