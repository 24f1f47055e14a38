"""Writes docs/commands.md from the commands themselves: `python -m tests.commands_page`."""

import asyncio
import tempfile
from pathlib import Path

from discord import app_commands

from tests.harness import open_club

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
INTRO = """# Commands

Options in brackets may be left out. Discord describes each option as you type it, and
`sumpmaster COMMAND --help` does the same on the command line. `make pages` writes this page.
"""
COMMAND_LINE = """
## The command line

A command that fails exits non-zero, with one line that says why.

| Command | Does |
|---|---|
| `sumpmaster run` | connects to Discord ([hosting](hosting.md)) |
| `sumpmaster doctor` | checks the host's set-up, and says what to mend ([hosting](hosting.md)) |
| `sumpmaster demo [--keep FOLDER] [--headless]` | runs the real bot on a simulated Discord, in the browser; `--keep` keeps its games between runs; `--headless` plays a seeded game of each scenario and prints it |
| `sumpmaster roll TEXT`, `sumpmaster odds TEXT` | rolls dice, or gives their exact odds ([dice](dice.md)) |
| `sumpmaster roster FILE` | reads a roster ([its JSON](command-line.md#reading-a-roster)) |
| `sumpmaster scenarios [FILE]` | lists the scenarios, or checks a file ([scenarios](scenarios.md)) |
| `sumpmaster simulate SCENARIO` | plays whole games and reports on them ([simulating](command-line.md#simulating-games)) |
| `sumpmaster verify EXPORT` | recomputes a game's dice ([fair dice](fair-dice.md)) |
| `sumpmaster backup FILE`, `restore FILE`, `split` | copies, restores or divides the database ([hosting](hosting.md)) |
"""  # noqa: E501


def _table(title, commands):
    rows = []
    for command in sorted(commands, key=lambda command: command.qualified_name):
        options = [p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters]
        rows.append(f"| `{' '.join(['/' + command.qualified_name, *options])}` | {command.description} |\n")
    return f"\n## {title}\n\n| Command | Does |\n|---|---|\n{''.join(rows)}"


def page(tree):
    groups = [command for command in tree.get_commands() if isinstance(command, app_commands.Group)]
    single = [command for command in tree.get_commands() if command not in groups]
    groups.sort(key=lambda group: (group.name != "game", group.name))
    tables = [_table(f"/{group.name}: {group.description}", group.commands) for group in groups]
    return "".join([INTRO, _table("Everyday commands", single), *tables, COMMAND_LINE])


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(Path(folder, "commands.db")) as club:
            PAGE.write_text(page(club.bot.tree), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
