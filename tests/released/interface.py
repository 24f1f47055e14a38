"""What a program may rely on in a release: names, parameters, slash commands, controls and flags.

`python -m tests.released.interface VERSION` records it. Never record an old release again.
"""

import ast
import asyncio
import dataclasses
import importlib
import inspect
import json
import pkgutil
import re
import sys
import tempfile
from enum import EnumType
from functools import partial
from pathlib import Path

import typer
from discord import app_commands
from discord.ext.commands import Cog
from pydantic import BaseModel

from tests.harness import open_club

PACKAGES = ("bot", "cogs", "data")
FOLDER = Path(__file__).parent


def _signature(thing):
    """Early Pythons 3.11 give a cog the signature of discord.py's `__new__`, not that of its `__init__`."""
    is_cog = inspect.isclass(thing) and issubclass(thing, Cog)
    return inspect.signature(partial(thing.__init__, None) if is_cog else thing)


def as_now_named(thing, written):
    """Parameters that `bot.compat` takes by older names, which are also the ones that it shows."""
    keywords = getattr(thing.__init__ if inspect.isclass(thing) else thing, "old_keywords", {})
    return re.sub(r"\w+", lambda name: keywords.get(name[0], name[0]), written)


def parameters(function):
    """As in a `def`, without annotations, and with "=" for any default."""
    written = []
    for each in _signature(function).parameters.values():
        if each.kind is each.KEYWORD_ONLY and not any(name.startswith("*") for name in written):
            written.append("*")
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        written.append(stars + each.name + "=" * (each.default is not each.empty))
    return written


def describe(thing):
    """A function or class as "(a, b=)", and anything else as ""."""
    if isinstance(thing, EnumType) or not (inspect.isclass(thing) or inspect.isroutine(thing)):
        return ""
    try:
        written = as_now_named(thing, ", ".join(parameters(thing)))
    except (TypeError, ValueError):
        return ""
    return f"{'async ' * inspect.iscoroutinefunction(thing)}({written})"


def fields(kind):
    if issubclass(kind, BaseModel):
        return list(kind.model_fields)
    return [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []


def _defined_in(module):
    names = list(getattr(module, "__all__", ()))
    for node in ast.parse(Path(module.__file__).read_text("utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names += [n.id for target in targets for n in ast.walk(target) if isinstance(n, ast.Name)]
    return [name for name in names if not name.startswith("_") and name != "log"]


def _members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.split(".")[0] in PACKAGES]
    names = {name for base in ours for name in vars(base)} | set(fields(kind))
    return sorted(name for name in names if not name.startswith(("_", "model_")))


def python_names():
    """`module`, `module:name` and `module:Class.member`, each with what it takes."""
    found = {}
    for package in PACKAGES:
        inside = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
        for path in [package, *(each.name for each in inside)]:
            if path.startswith("bot.compat"):  # reached only by the old names, which their own release holds
                continue
            module, found[path] = importlib.import_module(path), ""
            for name in _defined_in(module):
                thing = getattr(module, name)
                if type(thing).__name__ == "TypeVar":
                    continue
                found[f"{path}:{name}"] = describe(thing)
                if inspect.isclass(thing) and thing.__module__ == path:
                    for member in _members(thing):
                        found[f"{path}:{name}.{member}"] = describe(getattr(thing, member, None))
    return found


def slash_commands(tree):
    commands = [each for each in tree.walk_commands() if isinstance(each, app_commands.Command)]
    return {
        command.qualified_name: {
            option["name"]: {
                "type": option["type"],
                "required": option["required"],
                "choices": [choice["value"] for choice in option.get("choices", ())],
                **{key: value for key, value in option.items() if key.startswith(("min_", "max_"))},
            }
            for option in command.to_dict(tree)["options"]
        }
        for command in commands
    }


def controls(bot):
    """How many fields each verb's ids have."""
    return {verb: len(inspect.signature(route.args[0]).parameters) - 1 for verb, route in bot.routes.items()}


def command_line():
    """Each command's flags and arguments, with whether they must be given."""
    from bot import cli

    for module in pkgutil.iter_modules(cli.__path__):
        importlib.import_module(f"bot.cli.{module.name}")
    return {
        name: {flag: each.required for each in command.params for flag in (*each.opts, *each.secondary_opts)}
        for name, command in typer.main.get_command(cli.app).commands.items()
    }


async def record(version):
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(Path(folder, "interface.db")) as club:
            parts = {"slash": slash_commands(club.bot.tree), "controls": controls(club.bot)}
    parts |= {"command line": command_line(), "python": python_names()}
    lines = {
        part: ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
        for part, entries in parts.items()
    }
    with (FOLDER / f"{version}.interface.json").open("x", encoding="utf-8") as file:
        file.write("{\n" + ",\n".join(f'"{part}": {{\n{text}\n}}' for part, text in lines.items()) + "\n}\n")


if __name__ == "__main__":
    asyncio.run(record(sys.argv[1]))
