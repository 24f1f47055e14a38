"""Declaring a modifier or a re-roll for what the bot ignores, and objecting to it."""

from collections.abc import Iterable
from typing import Literal

from bot.present.panels import Item, Question
from bot.refusal import Refusal
from bot.service import access
from bot.service.agreement import declarations
from bot.ui import ids, suggest
from bot.ui.ask import Ask
from bot.ui.cog import Cog, pressed, slash
from bot.ui.message import MOST_OPTIONS

Effect = Literal["+1", "+2", "+3", "-1", "-2", "-3", "re-roll failures", "re-roll 1s"]


async def _reasons(ask: Ask) -> Iterable[str]:
    view = await ask.view()
    piece = view.presenter.find_piece(view.state, ask.typed("piece"))
    return view.rules.declarations(view.state).reasons(piece.id)


async def _rolls(ask: Ask) -> Iterable[str]:
    view = await ask.view()
    return list(view.rules.declarations(view.state).rolls)


async def _questions(ask: Ask, game: int, typed: str) -> tuple[list[Question], dict[str, str]]:
    """With each reason by its digest, since a name may be too long for a menu's value."""
    view = await ask.view(game)
    access.require_running(view.game)
    piece, offered = view.presenter.find_piece(view.state, typed), view.rules.declarations(view.state)
    reasons = {ids.digest(name): name for name in offered.reasons(piece.id)[:MOST_OPTIONS]}
    if piece.side not in view.game.sides_of(ask.person.id) or not reasons:
        raise Refusal("You can declare only for a piece of your own that has something not applied.")
    return [
        Question("reason", "Because of", items=[Item(key, name) for key, name in reasons.items()]),
        Question("roll", "Its next roll", items=[Item(name, name) for name in offered.rolls]),
        Question("effect", "Has", items=[Item(name, name) for name in declarations.EFFECTS]),
    ], reasons


class Declaring(Cog):
    @slash(
        "declare",
        piece=("A fighter or a unit of yours", suggest.pieces),
        reason=("A skill or an item of its own that the bot does not apply", _reasons),
        roll=("Which of its next rolls", _rolls),
        effect="A modifier (+1 always helps), or a re-roll",
    )
    async def declare(self, ask: Ask, piece: str, reason: str, roll: str, effect: Effect) -> None:
        """Apply a skill or an item that the bot ignores to your next roll. Your opponent can object."""
        await ask.change(lambda change: declarations.declare(change, piece, roll, effect, reason))

    @pressed("declare", defer=False)
    async def open_form(self, ask: Ask, game: int, piece: str) -> None:
        questions, _ = await _questions(ask, game, piece)
        await ask.form(ids.control("declared", game, piece), f"Declare for {piece}", questions)

    @pressed("declared")
    async def submit(self, ask: Ask, game: int, piece: str) -> None:
        questions, reasons = await _questions(ask, game, piece)
        [key], [roll], [effect] = ask.answers_to(questions).values()
        await ask.change(lambda change: declarations.declare(change, piece, roll, effect, reasons[key]), game)

    @pressed("object")
    async def object_to(self, ask: Ask, game: int, number: int) -> None:
        await ask.change(lambda change: declarations.object_to(change, number), game)
        await ask.strip_controls()

    @pressed("let-stand")
    async def let_stand(self, ask: Ask, game: int, number: int) -> None:
        await ask.change(lambda change: declarations.let_stand(change, number), game)
        await ask.strip_controls()
