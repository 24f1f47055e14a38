"""How each person reads a game: in the long form or the short, and the hints that they have had.

A seat carries a copy of its player's settings, so an order reads none unless a hint is about to be shown.
"""

from bot.engine import Mode, Weight
from bot.present import hints
from bot.service.change import Change
from bot.store import people
from bot.store.records import FORGOTTEN, Game, GameStatus, Reading


async def copy_and_pick_hint(change: Change) -> None:
    """Before a commit: copy the settings of anyone newly seated, and pick the hint for whoever is to play."""
    game = change.game
    for seat in game.seats:
        if seat.player is None or seat.player.id == FORGOTTEN.id:
            seat.reading = None
        elif game.status is GameStatus.RUNNING and (not seat.reading or seat.reading.user != seat.player.id):
            seat.reading = await people.reading_of(change.db, seat.player.id)
    if change.orders is not None:
        game.hint = await _next_hint(change) if game.is_open else ""


async def _next_hint(change: Change) -> str:
    """One at a time. An idea that has to give way is taught when it next comes up."""
    game, decision = change.game, change.rules.decision(change.state)
    events = (entry.event for entry in change.entries if game.mode is Mode.BOARD)
    told = hints.brought_up_by(event.rule for event in events if event.weight is not Weight.DETAIL)
    readers: list[Reading] = []
    for side, seat in enumerate(game.seats):
        if reading := seat.reading:
            reading.due = sorted(told.union(reading.due).difference(reading.taught))
            readers += [reading] * (decision.side in (None, side))
    asked = hints.brought_up_by([decision.kind])
    key = ""
    for reading in readers:
        if not key and (due := asked.union(reading.due).difference(reading.taught)):
            # Another of their games may have taught it meanwhile.
            reading.taught = (await people.reading_of(change.db, reading.user)).taught
            key = hints.first_of(due.difference(reading.taught))
        reading.due = []
    if key:
        for reading in readers:
            reading.taught = sorted({*reading.taught, key})
        users = {reading.user for reading in readers}
        change.writes.append(lambda tx: people.note_taught(tx, game.guild, users, key))
    return key


def is_behind(game: Game, user: int, *, long_form: bool) -> bool:
    copies = (game.seats[side].reading for side in game.sides_of(user))
    return any(copy and copy.long_form != long_form for copy in copies)


async def refresh(change: Change, user: int) -> None:
    """Have a game take up a setting that its player has just changed."""
    for side in change.game.sides_of(user):
        change.game.seats[side].reading = await people.reading_of(change.db, user)
