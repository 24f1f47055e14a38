"""Holding members to their server's settings: where games are opened, by whom, and who may referee.

The settings are read only to open or move a game, and for someone who is not in the game that they ask about.
"""

from collections.abc import Sequence
from typing import Literal

from bot.refusal import Refusal
from bot.service.change import Caller, Change, Member
from bot.store import servers
from bot.store.database import Reader
from bot.store.records import FORGOTTEN, Game

Creating = Literal["games", "campaigns"]

_ADVICE = "Someone with Manage Server can change that with /settings."


def existing(member: Member, ids: Sequence[int]) -> list[int]:
    """A deleted channel or role no longer counts. With none left, a setting restricts nothing."""
    return [each for each in ids if member.name_of(each)]


def _named(member: Member, ids: Sequence[int]) -> str:
    return ", ".join(dict.fromkeys(filter(None, map(member.name_of, ids))))


async def admit(db: Reader, caller: Caller, creating: Creating | None = None) -> None:
    """For a game or a campaign that arrives in the caller's channel. Only creating one takes a role."""
    if (member := caller.member) is None:
        return
    settings = await servers.settings(db, caller.guild)
    if creating and not member.manages:
        roles = existing(member, settings.game_roles if creating == "games" else settings.campaign_roles)
        if roles and member.roles.isdisjoint(roles):
            raise Refusal(
                f"On this server, only these roles may create {creating}: {_named(member, roles)}. "
                f"You can still join one. {_ADVICE}"
            )
    channels = existing(member, settings.channels)
    if channels and member.places.isdisjoint(channels):
        raise Refusal(f"On this server, games are played in: {_named(member, channels)}. {_ADVICE}")


async def admit_game(change: Change) -> None:
    """For every change, of which only a new game or one that moves is checked."""
    game, caller = change.game, change.caller
    if not game.id:
        # A battle is its campaign's doing, and a rematch that of whoever asked for it.
        own = game.battle is None and game.referee.id == caller.id
        await admit(change.db, caller, "games" if own else None)
    elif game.channel not in (None, change.before.channel):
        await admit(change.db, caller)


async def recognise_referee(db: Reader, caller: Caller, game: Game) -> None:
    """For this request, give a member of the referee role the powers of a referee who does not play."""
    if caller.member is None or caller.id in game.participants:
        return
    # After a player has had their data deleted, any stranger may be that player.
    forgotten = any(FORGOTTEN.id in seat.former for seat in game.seats) or FORGOTTEN.id in game.players
    if forgotten or not game.is_neutral(caller.id):
        return
    if (await servers.settings(db, caller.guild)).referee_role in caller.member.roles:
        game.visiting_referee = caller.id


def name_visiting_referee(change: Change) -> None:
    """The players must see who has stepped in, and the log's name is what lets /privacy find the game."""
    game, caller = change.game, change.caller
    if not (change.entries or change.orders is not None):
        return
    if game.visiting_referee == caller.id and game.is_neutral(caller.id):
        reported = game.reported == game.logged
        change.note("did that as one of this server's referees.", caller.person)
        if reported and change.posts and change.posts[-1].last == game.reported:
            change.posts[-1].last = game.reported = game.logged
