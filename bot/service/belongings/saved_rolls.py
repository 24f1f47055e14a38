"""Rolls kept under a name, which then stands for them wherever dice are typed."""

from bot.dice import notation
from bot.dice.notation import Request
from bot.engine.names import misspelling_of, name_to_delete, read_name, tidy
from bot.refusal import Refusal
from bot.service.change import Caller
from bot.store.belongings import saved_rolls
from bot.store.database import Database

MOST_SAVED = 50


async def resolve(db: Database, guild: int | None, user: int, typed: str) -> tuple[Request, str]:
    """The dice meant, and the name that they were saved under, if they were."""
    saved = await saved_rolls.of_user(db, guild, user) if guild and notation.is_worded(typed) else {}
    for name, dice in saved.items():
        if _same(name, typed):
            return notation.parse(dice), name
    try:
        return notation.parse(typed), ""
    except Refusal:
        if meant := misspelling_of(typed, saved, likeness=80):
            raise Refusal(f"That is neither dice nor a saved roll. Did you mean “{meant}”?") from None
        raise


def _same(name: str, typed: str) -> bool:
    # Not `fold`, which would let "bolter+" pass for "bolter".
    return name.casefold() == tidy(typed).casefold()


def _reads_as_dice(name: str) -> bool:
    try:
        notation.parse(name)
    except Refusal:
        return False
    return True


async def save(db: Database, caller: Caller, name: str, dice: str) -> Request:
    request, name = notation.parse(dice), read_name(name, "A roll")
    if _reads_as_dice(name):
        raise Refusal(f"“{name}” already reads as dice. Choose another name.")
    async with db.transaction() as tx:
        saved = await saved_rolls.of_user(tx, caller.guild, caller.id)
        replaced = [old for old in saved if _same(old, name)]
        if len(saved) - len(replaced) >= MOST_SAVED:
            raise Refusal(f"You can keep {MOST_SAVED} rolls on a server. Make room with /dice delete.")
        for old in replaced:
            await saved_rolls.delete(tx, caller.guild, caller.id, old)
        await saved_rolls.save(tx, caller.guild, caller.id, name, dice)
    return request


async def delete(db: Database, caller: Caller, typed: str) -> str:
    async with db.transaction() as tx:
        name = name_to_delete(typed, await saved_rolls.of_user(tx, caller.guild, caller.id), "saved roll")
        await saved_rolls.delete(tx, caller.guild, caller.id, name)
    return name
