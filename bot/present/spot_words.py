"""What a move's line says of its spot, in the few words that a phone shows."""

from collections.abc import Iterable

BEST_SHOT, FROM_COVER, OUT_OF_SIGHT = "best shot", "best shot from cover", "out of sight"


def ids(pieces: Iterable[str | None]) -> str:
    """Up to three; of more, the first two and a count."""
    every = list(dict.fromkeys(filter(None, pieces)))
    return (
        " ".join(sorted(every))
        if len(every) <= 3
        else f"{' '.join(sorted(every[:2]))} +{len(every) - 2} more"
    )


def dangers(shooters: Iterable[str], chargers: Iterable[str], *, in_cover: bool) -> str:
    """Empty if there are none. `in_cover` is from all the shooters."""
    shoot, charge, cover = ids(shooters), ids(chargers), " in cover" * in_cover
    if shoot and charge:
        return f"{charge} can charge it · {shoot} can shoot it{cover}"
    return f"{charge} can charge it" if charge else shoot and f"{shoot} can hit it{cover}"


def no_danger(*, unseen: bool) -> str:
    return OUT_OF_SIGHT if unseen else "nobody can hit it"
