"""From `/help`, its menu leads to every command."""

import re

from discord import app_commands

from bot.demo.screen import controls_of
from tests.harness import answers, whispered


async def test_every_command_is_reached_by_what_a_person_wants(club):
    first = await club.slash(club.one, "help")
    text = whispered(first)
    wants = [line for line in controls_of(answers(first)[-1]) if line.menu == "I want to…"]
    for want in wants:
        page = await club.slash(club.one, "help")
        await club.press(club.one, want.label, on=page)
        assert want.detail in whispered(page)
        text += f"\n{whispered(page)}"
    everything = list(club.bot.tree.walk_commands())
    groups = "|".join(each.name for each in everything if isinstance(each, app_commands.Group))
    named = set(re.findall(rf"(?<![\w/])/((?:(?:{groups}) )?[a-z]+(?:-[a-z]+)*)", text))
    assert named == {each.qualified_name for each in everything if isinstance(each, app_commands.Command)}


async def test_the_scenarios_authors_are_credited(club):
    page = whispered(await club.slash(club.one, "help", topic="credits"))
    assert "undervox.club" in page and "Voodoo Jim" in page and "not endorsed by Games Workshop" in page
