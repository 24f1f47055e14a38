"""What a server's maps and scenarios share: any member uploads them, and each is its uploader's.

`kind` is "map" or "scenario", which is also the name of its command.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from bot.engine.names import name_to_delete
from bot.refusal import Refusal
from bot.service.change import Caller
from bot.store.belongings.maps import OwnMap
from bot.store.belongings.scenarios import OwnScenario

U = TypeVar("U", OwnMap, OwnScenario)


def require_place(
    caller: Caller, kind: str, kept: Sequence[U], replaced: Mapping[str, U], most: int, most_each: int
) -> None:
    """For a new upload, which needs room unless it replaces one. `kept` is all that the server has."""
    for name, own in replaced.items():
        _require_owner(caller, kind, name, own.owner)
    if replaced:
        return
    advice = f"Make room with /{kind} delete."
    if len(kept) >= most:
        raise Refusal(f"A server keeps up to {most} {kind}s. {advice}")
    if sum(own.owner == caller.id for own in kept) >= most_each:
        raise Refusal(f"You can keep up to {most_each} {kind}s on a server. {advice}")


def to_delete(caller: Caller, kind: str, typed: str, kept: Mapping[str, U]) -> U:
    name = name_to_delete(typed, kept, kind)
    _require_owner(caller, kind, name, kept[name].owner)
    return kept[name]


def _require_owner(caller: Caller, kind: str, name: str, owner: int) -> None:
    if owner != caller.id and not caller.moderator:
        raise Refusal(
            f"“{name}” is someone else's {kind}. Only they or a moderator can replace or delete it."
        )
