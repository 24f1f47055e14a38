"""The option `--house-rules`, which lets an author try a file with no Discord."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from bot.refusal import Refusal

HouseRuleFiles: TypeAlias = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="Abilities and weapons of your own, as TOML. Repeat it for more."),
]


def checked(system: str, paths: Sequence[Path] | None) -> tuple[str, ...]:
    """Their texts."""
    from bot.abilities.house_rules import MOST_BYTES
    from bot.decoding import TooBig, decode
    from bot.registry import house_rule_reader

    texts: tuple[str, ...] = ()
    for path in paths or ():
        with path.open("rb") as opened:
            raw = opened.read(MOST_BYTES + 1)
        try:
            if len(raw) > MOST_BYTES:
                raise TooBig(MOST_BYTES)
            house_rule_reader(system).check(text := decode(raw), texts)
        except Refusal as refusal:
            raise Refusal(f"{path}: {refusal}") from None
        texts += (text,)
    return texts
