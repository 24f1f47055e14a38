"""`sumpmaster doctor`."""

import typer

from bot.cli.root import command
from bot.refusal import Refusal
from bot.wording import counted


@command()
def doctor() -> None:
    """Check all that a first day needs, and say what to mend. The bot may be running."""
    from bot import settings
    from bot.doctor import examine

    if faults := examine(settings.load(), typer.echo):
        raise Refusal(f"{counted(faults, 'thing')} to mend: see MEND above.")
    typer.echo("Nothing to mend.")
