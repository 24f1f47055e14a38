"""The slash commands: finding them in the cogs, saying where each works, and syncing them with Discord."""

import hashlib
import importlib
import json
import logging
import pkgutil
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import discord
from discord import app_commands

import cogs
from bot.store import meta
from bot.ui.cog import Cog
from bot.ui.host import Host

log = logging.getLogger(__name__)

TopCommand: TypeAlias = app_commands.Command[Any, ..., Any] | app_commands.Group

_ENTRY_POINT = 4  # the type of the command that Discord adds when Activities are switched on
_ENTRY_POINT_OMITTED = 50240
_DISCORD_LAUNCHES_IT = 2


def cog_types() -> Iterator[type[Cog]]:
    for found in pkgutil.walk_packages(cogs.__path__, "cogs."):
        module = importlib.import_module(found.name)
        for member in vars(module).values():
            if isinstance(member, type) and issubclass(member, Cog) and member.__module__ == module.__name__:
                yield member


def allows_user_install(application: discord.AppInfo | None) -> bool:
    """Unless the portal has only Guild Install ticked: a command may name no type that is off there."""
    return not (application and application.guild_integration_config) or bool(
        application.user_integration_config
    )


def arrange(loaded: Sequence[Cog], *, user_install: bool) -> list[TopCommand]:
    """Several cogs may add to one group, which discord.py's own groups do not allow."""
    groups = {
        name: app_commands.Group(name=name, description=description)
        for cog in loaded
        for name, description in cog.groups.items()
    }
    tops: list[TopCommand] = [*groups.values()]
    for command in (command for cog in loaded for command in cog.get_app_commands()):
        if group := command.extras.get("group"):
            groups[group].add_command(command)
        else:
            tops.append(command)
    for top in tops:
        anywhere = top.extras.get("anywhere", False)
        top.guild_only = not anywhere
        top.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=anywhere, private_channel=anywhere and user_install
        )
        top.allowed_installs = app_commands.AppInstallationType(guild=True, user=anywhere and user_install)
    return tops


def out_of_date(ours: Sequence[Mapping[str, Any]], listed: Sequence[app_commands.AppCommand]) -> list[str]:
    """The names of the commands that Discord lacks, has too many, or has in another form."""
    wanted = {command["name"]: _outline(command) for command in ours}
    found = {c.name: _outline(c.to_dict()) for c in listed if c.type.value != _ENTRY_POINT}
    return sorted(name for name in wanted | found if wanted.get(name) != found.get(name))


def _outline(command: Mapping[str, Any]) -> object:
    """Only these are compared: Discord fills in defaults, and discord.py misreads `integration_types`."""
    said = [command.get(key) or None for key in ("name", "description", "required")]
    return said, [_outline(option) for option in command.get("options") or ()]


async def sync_if_changed(bot: Host) -> None:
    tree = bot.tree
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    listed = json.dumps(ours, sort_keys=True)
    key, fingerprint = f"commands:{bot.application_id}", hashlib.sha256(listed.encode()).hexdigest()
    known = await tree.fetch_commands()
    # The second test catches a database that has been moved, and a sync by some other program.
    if await meta.get(bot.db, key) == fingerprint and not out_of_date(ours, known):
        return
    entry_points = [_EntryPoint(command) for command in known if command.type.value == _ENTRY_POINT]
    for entry_point in entry_points:
        tree.add_command(entry_point)
    try:
        await tree.sync()
    except discord.HTTPException as error:
        if error.code != _ENTRY_POINT_OMITTED:
            raise
        log.error("The commands are not synced: delete the application's Entry Point command, and restart")
        return
    finally:
        for entry_point in entry_points:
            tree.remove_command(entry_point.name, type=entry_point.type)
    async with bot.db.transaction() as tx:
        await meta.put(tx, key, fingerprint)
    log.info("Synced %d commands with Discord", len(tree.get_commands()))


class _EntryPoint(app_commands.ContextMenu):
    """Discord refuses a sync that leaves the Entry Point out, and discord.py has no class for it."""

    def __init__(self, command: app_commands.AppCommand) -> None:
        async def never_called(interaction: discord.Interaction[Any], message: discord.Message) -> None:
            raise NotImplementedError

        super().__init__(name=command.name, callback=never_called)
        self._listed = command

    def to_dict(self, tree: app_commands.CommandTree[Any]) -> dict[str, Any]:
        """With the handler and the places that Discord gives it at first: discord.py cannot read them."""
        return {
            "id": str(self._listed.id),
            "type": _ENTRY_POINT,
            "name": self._listed.name,
            "description": self._listed.description,
            "handler": _DISCORD_LAUNCHES_IT,
            "integration_types": [0, 1] if allows_user_install(tree.client.application) else [0],
        }
