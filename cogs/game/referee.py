"""The referee's powers."""

from collections.abc import Iterable

import discord

from bot.engine import Correct
from bot.engine import game as engine
from bot.engine.names import find
from bot.service.agreement import consent
from bot.service.seating import seats
from bot.ui.ask import Ask, player
from bot.ui.cog import Cog, slash


async def _subjects(ask: Ask) -> Iterable[str]:
    view = await ask.view()
    return dict.fromkeys(fact.subject for fact in view.rules.facts(view.state)).keys()


async def _facts(ask: Ask) -> dict[str, str]:
    view = await ask.view()
    facts = view.rules.facts(view.state)
    subject = find(ask.typed("subject"), {fact.subject: fact.subject for fact in facts}, "subject")
    return {fact.name: f"{fact.name} (now {fact.value})" for fact in facts if fact.subject == subject}


async def _values(ask: Ask) -> Iterable[str]:
    view = await ask.view()
    return engine.find_fact(view.rules, view.state, ask.typed("subject"), ask.typed("fact")).choices


class Referee(Cog):
    groups = {"referee": "Correct the record, and deal with an absent player"}

    @slash(
        "referee correct",
        subject=("A piece, a feature of the board, or the game", _subjects),
        fact=("What to correct", _facts),
        value=("What it should be", _values),
    )
    async def correct(self, ask: Ask, subject: str, fact: str, value: str) -> None:
        """Correct any recorded fact, in public. A referee who plays needs the opponent's consent."""
        await ask.give(Correct(subject=subject, fact=fact, value=value))

    @slash("referee appoint", user="The new referee")
    async def appoint(self, ask: Ask, user: discord.Member) -> None:
        """Moderators: hand the referee's seat to someone else."""
        await ask.change(lambda change: consent.appoint_referee(change, player(user)))

    @slash("referee pass")
    async def pass_turn(self, ask: Ask) -> None:
        """Pass the turn of the player whom the game is waiting for."""
        await ask.change(seats.pass_absent)

    @slash("referee replace", user="Who takes over")
    async def replace(self, ask: Ask, user: discord.Member) -> None:
        """Give the side that the game is waiting for to someone else."""
        await ask.change(lambda change: seats.replace_absent(change, player(user)))

    @slash("referee forfeit")
    async def forfeit(self, ask: Ask) -> None:
        """Rule that the side which the game is waiting for has lost."""
        await ask.change(seats.forfeit_absent)
