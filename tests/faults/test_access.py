"""Every command and control, tried by every kind of person, and from another server."""

import re
import sqlite3
from contextlib import closing

import discord
import pytest
from discord import app_commands

from bot.demo.screen import controls_of
from bot.refusal import Refusal
from bot.ui import cog
from tests.faults.access_stages import LOCAL, PRIVATE, Stages
from tests.faults.access_table import ANYONE, COMMANDS, CONTROLS, Command
from tests.faults.disk import contents
from tests.faults.forging import forge
from tests.harness import said

TABLE = {f"/{name}": line for name, line in COMMANDS.items()} | CONTROLS


async def test_every_command_and_control_is_in_the_table(club):
    commands = [c for c in club.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    assert {f"/{command.qualified_name}" for command in commands} | set(club.bot.routes) == set(TABLE)


async def test_only_these_commands_are_offered_outside_a_server(club):
    offered = {command.name for command in club.bot.tree.get_commands() if not command.guild_only}
    rolls = {
        "shoot",
        "fight",
        "check",
        "bottle",
        "injury",
        "fall",
        "volley",
        "assault",
        "morale",
        "floodhit",
        "doorhit",
    }
    assert offered == {"help", "rule", "roll", "odds", "privacy", "status", *rolls}


class Trial:
    def __init__(self, club, monkeypatch):
        self.club, self.refusal = club, None
        self.people = {
            "player": club.one,
            "opponent": club.two,
            "referee": club.guest,
            "moderator": club.moderator(),
        }
        self.people |= {name: club.simulation.member(name) for name in ("spectator", "owner")}
        club.bot.owner_id = self.people["owner"].id
        club.bot.limiter.admit = lambda user: True
        # The same people, as moderators of another server.
        server = club.env.create_guild("Elsewhere")
        self.elsewhere = server.create_text_channel("elsewhere")
        role = server.create_role("Moderator", permissions=discord.Permissions(manage_guild=True))
        self.abroad = {
            name: server.add_member(member.user, roles=[role]) for name, member in self.people.items()
        }
        newcomer = club.simulation.member("Newcomer")
        self._newcomers = {False: newcomer, True: server.add_member(newcomer.user)}
        answer = cog.answer

        async def watched(interaction, work, **options):
            async def spy(ask):
                self.refusal = None
                try:
                    await work(ask)
                except Refusal as refusal:
                    self.refusal = str(refusal)
                    raise

            await answer(interaction, spy, **options)

        monkeypatch.setattr(cog, "answer", watched)

    async def set_stage(self, name, live, kept):
        club, stages = self.club, Stages(self.club)
        await club.slash(club.one, "roll", dice="d6")
        await club.slash(self.abroad["player"], "roll", self.elsewhere, dice="d6")
        await getattr(stages, name)()
        self.facts = stages.facts | {"player": club.one.id, "newcomer_id": self._newcomers[False].id}
        seen = [m for viewer in (club.one, club.guest) for m in club.channel.history(viewer=viewer)]
        self.offered = {
            control.custom_id.split("|")[0]: control
            for message in sorted(seen, key=lambda message: message.id)
            for control in reversed(controls_of(message))
        }
        self._live, self._kept, self._rows = live, kept, contents(club.path)
        live.backup(kept)

    def _fill(self, value):
        if not isinstance(value, str):
            return value
        fact = self.facts.get(value.strip("{}")) if value.startswith("{") else None
        return fact if fact and not isinstance(fact, str | int) else value.format(**self.facts)

    async def _send(self, name, line, member, channel):
        if isinstance(line, Command):
            options = {key: self._fill(value) for key, value in line.options.items()}
            return await self.club.slash(member, name[1:], channel, **options)
        if line.fields is None:
            custom_id, value = self.offered[name].custom_id, self.offered[name].value
        else:
            custom_id, value = "|".join(filter(None, [name, self._fill(line.fields)])), self._fill(line.value)
        return await forge(self.club, member, channel, custom_id, value and [value], line.answers)

    async def attempt(self, name, line, person, *, abroad=False):
        """What is wrong with the outcome. The database is put back afterwards."""
        where = (self.abroad[person], self.elsewhere) if abroad else (self.people[person], self.club.channel)
        self.facts["player_member"] = (self.abroad if abroad else self.people)["player"]
        self.facts["newcomer"], self.refusal = self._newcomers[abroad], "It never reached its handler."
        stamp = self._live.execute("PRAGMA data_version").fetchall()
        told = said(await self._send(name, line, *where))
        changed = stamp != self._live.execute("PRAGMA data_version").fetchall()
        faults = []
        if self.refusal and changed:
            faults.append("was refused, but changed something")
        hidden = LOCAL if abroad else () if person == "player" else PRIVATE
        faults += [f"saw {words!r}" for words in hidden if _quotes(told, words) and words not in str(line)]
        if not abroad and (person in line.who) == bool(self.refusal):
            faults.append(f"was refused: {self.refusal}" if self.refusal else "was let in")
        if abroad and getattr(line, "local", False) and not self.refusal:
            faults.append("was let in")
        if abroad and changed and name not in ("forget-now", "/status", "/messages", "long-form"):
            rows = contents(self.club.path)
            faults += [f"changed {table} here" for table, was in self._rows.items() if was - rows[table]]
        if changed:
            self._kept.backup(self._live)
        return [f"{name}: {person}{' from another server' * abroad} {fault}" for fault in faults]


def _quotes(text, words):
    return re.search(rf"\b{words}\b", text)


@pytest.mark.parametrize("stage", sorted({line.stage for line in TABLE.values()}))
async def test_who_may_and_from_where(club, tug_of_war, monkeypatch, stage):
    trial, faults = Trial(club, monkeypatch), []
    with closing(sqlite3.connect(club.path)) as live, closing(sqlite3.connect(":memory:")) as kept:
        await trial.set_stage(stage, live, kept)
        for name, line in TABLE.items():
            if line.stage == stage:
                for person in ["spectator"] if line.who == ANYONE else sorted(ANYONE):
                    faults += await trial.attempt(name, line, person)
                insider = "player" if "player" in line.who else min(line.who)
                faults += await trial.attempt(name, line, insider, abroad=True)
    assert not faults, "\n".join(faults)
