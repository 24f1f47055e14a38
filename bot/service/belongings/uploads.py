"""What a server's maps and scenarios share: any member uploads them, and each is its uploader's.

`kind` is "map" or "scenario", which is also the name of its command.
"""

from collections.abc import Sequence

from bot.refusal import Refusal
from bot.service.change import Caller


def require_room(caller: Caller, kind: str, owners: Sequence[int], most: int, most_each: int) -> None:
    """For one more. `owners` has an id for each that the server keeps."""
    advice = f"Make room with /{kind} delete."
    if len(owners) >= most:
        raise Refusal(f"A server keeps up to {most} {kind}s. {advice}")
    if owners.count(caller.id) >= most_each:
        raise Refusal(f"You can keep up to {most_each} {kind}s on a server. {advice}")


def require_owner(caller: Caller, kind: str, name: str, owner: int) -> None:
    if owner != caller.id and not caller.moderator:
        raise Refusal(
            f"“{name}” is someone else's {kind}. Only they or a moderator can replace or delete it."
        )
