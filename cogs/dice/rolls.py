"""Rolling dice, and their odds."""

from bot.dice import cost
from bot.engine.names import read_reason, tidy
from bot.engine.options import whole_number
from bot.present.panels import Section, Summary
from bot.service import rolls
from bot.service.belongings import saved_rolls
from bot.store import games
from bot.store.belongings import saved_rolls as stored
from bot.ui.ask import Ask
from bot.ui.cog import Cog, slash
from bot.ui.dice import odds_page, roll_request
from bot.ui.message import Message

_DICE = "Such as 2d6+3, 6d6 4+, d66 or scatter, or the name of a saved roll"


async def _saved(ask: Ask) -> dict[str, str]:
    saved = await stored.of_user(ask.db, ask.caller.guild, ask.person.id)
    return {name: f"{name}: {dice}" for name, dice in saved.items()}


async def _typed_or_saved(ask: Ask) -> dict[str, str]:
    """What has been typed comes first, so that a tap on the top line never changes it."""
    typed = ask.typed("dice").strip()
    return ({typed: typed} if typed else {}) | (await _saved(ask) if ask.guild else {})


async def _secrets(ask: Ask) -> dict[str, str]:
    hidden = await games.secret_rolls(ask.db, (await ask.view()).game.id, ask.person.id)
    return {str(entry.number): f"{entry.number}: you {entry.event.text}" for entry in hidden}


class Rolls(Cog):
    groups = {"dice": "Saved rolls and secret rolls"}

    @slash(
        "roll",
        anywhere=True,
        dice=(_DICE, _typed_or_saved),
        reason="What the roll is for",
        private="Show only you. In your game it is a secret roll, which you can reveal and prove later",
    )
    async def roll(self, ask: Ask, dice: str, reason: str = "", private: bool = False) -> None:
        """Roll dice. In your game they come from its fair stream, and are logged."""
        request, name = await saved_rolls.resolve(ask.db, ask.guild, ask.person.id, dice)
        await roll_request(ask, request, (name, read_reason(reason)), private=private)

    @slash("odds", anywhere=True, dice=(_DICE, _typed_or_saved), private="Show only you")
    async def odds(self, ask: Ask, dice: str, private: bool = False) -> None:
        """The exact chances of a roll, with a chart."""
        request, _ = await saved_rolls.resolve(ask.db, ask.guild, ask.person.id, dice)
        cost.price(request)
        message = await ask.games.slow_work(lambda: odds_page(request))
        await (ask.whisper if private else ask.say)(message)

    @slash("dice save", name="What to call it", dice="Such as 10d6 3+ r1")
    async def save(self, ask: Ask, name: str, dice: str) -> None:
        """Save a roll under a name, to use in /roll and /odds."""
        request = await saved_rolls.save(ask.db, ask.caller, name, dice)
        await ask.whisper(f"Saved. “{tidy(name)}” now stands for {request.reading}.")

    @slash("dice list")
    async def list_saved(self, ask: Ask) -> None:
        """List your saved rolls."""
        lines = list((await _saved(ask)).values()) or ["None yet. Add one with /dice save."]
        await ask.whisper(Message.of(Summary("Your saved rolls", [], [Section("On this server", lines)])))

    @slash("dice delete", name=("Which roll", _saved))
    async def delete(self, ask: Ask, name: str) -> None:
        """Delete one of your saved rolls."""
        await ask.whisper(f"“{await saved_rolls.delete(ask.db, ask.caller, name)}” is deleted.")

    @slash("dice reveal", number=("The secret roll's number", _secrets))
    async def reveal(self, ask: Ask, number: str) -> None:
        """Show everyone a secret roll of yours, with the key that proves it."""
        line = whole_number(number, "A secret roll's number", 0, 999_999_999)
        await ask.change(lambda change: rolls.reveal(change, line), (await ask.view()).game.id)
