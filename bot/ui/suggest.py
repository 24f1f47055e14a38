"""Autocomplete that several cogs share. It only suggests: every command checks its text again."""

from typing import Literal, TypeAlias

from bot.engine import Side
from bot.service.belongings.scenarios import titles
from bot.store.records import SIDE_LETTERS
from bot.ui.ask import Ask

SideLetter: TypeAlias = Literal["A", "B"]


def side_of(letter: SideLetter | None) -> Side | None:
    return None if letter is None else SIDE_LETTERS.index(letter)


async def scenarios(ask: Ask) -> dict[str, str]:
    return await titles(ask.db, ask.guild)


async def pieces(ask: Ask) -> dict[str, str]:
    """Those still in play first, and among them the caller's own."""
    view = await ask.view()
    mine = view.game.sides_of(ask.person.id)
    found = sorted(view.presenter.pieces(view.state), key=lambda p: (not p.in_play, p.side not in mine))
    return {piece.id: f"{piece.label} · {piece.note}" if piece.note else piece.label for piece in found}
