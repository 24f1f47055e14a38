"""A person's own data: a copy of it, and its deletion."""

import logging
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from bot.refusal import Refusal
from bot.service.change import the_bot
from bot.service.games import Games
from bot.service.removal.forgetting import forget
from bot.store import campaigns, people, usage
from bot.store import games as stored
from bot.store.database import Reader, StorageFault, Transaction
from bot.store.finding import setups
from bot.store.games import Unreadable

log = logging.getLogger(__name__)


@dataclass
class Erasure:
    """The ids of the games, by what became of them."""

    deleted: list[int] = field(default_factory=list)
    anonymised: list[int] = field(default_factory=list)
    changed_in_public: list[int] = field(default_factory=list)  # anonymised, with a post waiting
    damaged: list[int] = field(default_factory=list)
    campaigns_left: bool = False  # true if any is damaged, and so still names them


async def gather(db: Reader, user: int) -> dict[str, Any]:
    """Their own part of each game only: never a seed, or anything of another player's."""
    found = [
        {"id": game_id, "guild_id": guild, **await _part_in(db, game_id, user)}
        for game_id, guild in await people.games_naming(db, user)
    ]
    shared = {"games": found, "campaigns": await campaigns.about_user(db, user)}
    return {"user_id": user, **await people.own_rows(db, user), **shared}


async def _part_in(db: Reader, game_id: int, user: int) -> dict[str, Any]:
    try:
        loaded = await stored.load(db, game_id)
    except Unreadable:
        loaded = None
    if loaded is None:
        return {"status": "unreadable"}
    game, setup = loaded[0], await setups.load(db, game_id)
    return {
        **game.model_dump(mode="json", include={"channel", "scenario", "mode", "status"}),
        "referee": game.referee.model_dump() if game.referee.id == user else None,
        "seats": [
            game.seats[side].model_dump(mode="json", exclude={"former"}) for side in game.sides_of(user)
        ],
        "rosters": [setup.rosters[side] for side in game.sides_of(user)] if setup else [],
        "log": [
            {"number": entry.number, "name": entry.by and entry.by.name, "text": entry.event.text}
            for entry in await people.entries_by(db, game_id, user)
        ],
    }


async def _delete_if_theirs_alone(tx: Transaction, game_id: int, user: int) -> bool:
    """Those whom an imported file names had no part in the copy, so it is not kept for them."""
    if await usage.is_import(tx, game_id):
        with suppress(Unreadable):
            if (loaded := await stored.load(tx, game_id)) and loaded[0].is_only_for(user):
                await stored.delete(tx, game_id)
                return True
    return await people.delete_if_alone(tx, game_id, user)


async def erase(games: Games, user: int) -> Erasure:
    """A game at a time, each whole. If it is cut short, asking again finishes it."""
    db, erasure = games.db, Erasure()
    for game_id, guild in await people.games_naming(db, user):
        async with games.locks[game_id], db.transaction() as tx:
            alone = await _delete_if_theirs_alone(tx, game_id, user)
        if alone:
            erasure.deleted.append(game_id)
            continue
        try:
            async with games.changing(the_bot(guild), game_id) as change:
                await forget(change, user)
        except StorageFault:
            raise
        except Refusal:  # it, or its campaign, cannot be read
            log.error("Game %d is damaged, so someone who asked to be forgotten is still in it", game_id)
            erasure.damaged.append(game_id)
        else:
            erasure.anonymised.append(game_id)
            if not change.quiet:
                erasure.changed_in_public.append(game_id)
    async with db.transaction() as tx:
        await people.delete_own_rows(tx, user)
    async with db.transaction() as tx:
        await campaigns.forget_user(tx, user)
    erasure.campaigns_left = bool(await campaigns.of_user(db, user, None))
    await db.scrub()
    return erasure
