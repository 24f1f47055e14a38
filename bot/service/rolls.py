"""Rolls that people ask for in a game. They use its fair dice and its log, and leave its version alone."""

from collections.abc import Callable, Iterable
from functools import partial

from bot.dice.fair import fingerprint, roll_key
from bot.engine import Event, Mode, Play
from bot.referee.roll import RefereeRoll
from bot.refusal import Refusal
from bot.service import access, offers
from bot.service.agreement import declarations
from bot.service.change import Change
from bot.store import games
from bot.store.records import GameStatus, Secret

# What one message holds, with room to spare for escaping and for each line's rule.
_PAGE, _LINE = 3600, 50


async def roll(change: Change, sequence: RefereeRoll) -> None:
    """Log a sequence under the caller's name. In a table game, one press then applies its outcome."""
    game = change.game
    first = game.logged
    play = _play(change)
    change.note(sequence.title, change.caller.person)
    change.entries[-1].kind = "roll"
    outcome = await change.work(lambda: sequence.roll(play))
    play.assert_all_told()
    _log(change, play)
    offer = None
    if outcome and game.mode is Mode.TABLE and game.status is GameStatus.RUNNING:
        facts = await change.work(lambda: list(filter(sequence.hangs_on, change.rules.facts(change.state))))
        offer = offers.make(change, outcome, lasting=True, facts=facts)
        if game.declarations:
            await change.work(partial(declarations.note_offer, change, outcome, offer))
    elif outcome and game.status is GameStatus.RUNNING:
        change.whispers.append(
            "That roll changes nothing on the board. To play it, use the controls: /board."
        )
    for page in pages([entry.public() for entry in change.entries if entry.number >= first]):
        change.aside(first, offer if first + len(page) == game.logged else None, last=first + len(page))
        first += len(page)


def pages(events: Iterable[Event]) -> list[list[Event]]:
    """A long sequence takes several messages, so that none of its dice is cut."""
    made: list[list[Event]] = []
    room = 0
    for event in events:
        if not made or len(event.text) + _LINE > room:
            made.append([])
            room = _PAGE
        made[-1].append(event)
        room -= len(event.text) + _LINE
    return made


async def roll_one(change: Change, tell: Callable[[Play], None], *, secret: bool) -> None:
    """One event under the caller's name. A secret one shows the channel only its key's hash."""
    first = change.game.logged
    play = _play(change)
    tell(play)
    _log(change, play, named=True)
    entry = change.entries[-1]
    if secret:
        if entry.event.roll is None:
            raise Refusal("A secret roll needs at least one die, such as d6.")
        key = roll_key(change.seed, entry.event.roll.counter, entry.event.roll.interaction)
        entry.secret = Secret(hash=fingerprint(key), key=key.hex())
        change.whispers += [
            f"You {entry.event.text}",
            f"To show it later: /dice reveal number:{entry.number}",
        ]
    change.aside(first)


def _play(change: Change) -> Play:
    access.require_open(change.game)
    access.require_participant(change.game, change.caller.id)
    return change.play()


def _log(change: Change, play: Play, *, named: bool = False) -> None:
    play.events = [event.model_copy(update={"round": change.game.round}) for event in play.events]
    change.log(play, "roll", change.caller.person if named else None)


async def reveal(change: Change, number: int) -> None:
    game, person = change.game, change.caller.person
    found = await games.entries(change.db, game.id, number, number + 1)
    entry = found[0].model_copy(deep=True) if found else None
    if entry is None or entry.secret is None or entry.by is None or entry.by.id != person.id:
        raise Refusal(
            f"You made no secret roll with the number {number} in this game. Pick one from the list."
        )
    if entry.secret.revealed or entry.secret.key is None:
        raise Refusal("That roll has nothing more to reveal. Find it with /game log.")
    entry.secret.revealed = True
    change.entries.append(entry)
    first = game.logged
    change.note(f"reveals secret roll {number}: {entry.event.text}\nIts key is {entry.secret.key}", person)
    change.entries[-1].kind = "roll"
    change.aside(first)
