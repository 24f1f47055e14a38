"""A server with something in every table, and the search for what is left of a person."""

import zlib
from collections import namedtuple

from bot.store import people, servers
from bot.store.belongings import house_rules, scenarios
from bot.store.belongings.house_rules import HouseRuleFile
from bot.store.belongings.scenarios import OwnScenario
from bot.store.servers import ServerSettings
from tests.campaign.league import gang_file
from tests.faults.access_stages import map_file
from tests.faults.disk import contents
from tests.harness import whispered
from tests.house_rules.files import example

Busy = namedtuple("Busy", "channel one two")


async def populate(club, guild, scenario):
    """Two of the club's people do everything there that leaves a row. The game is left waiting for `two`."""
    channel = guild.create_text_channel("busy")
    one, two = (m if m.guild.id == guild.id else guild.add_member(m.user) for m in (club.one, club.two))

    async def slash(member, command, /, **options):
        return await club.slash(member, command, options.pop("channel", channel), **options)

    await slash(one, "campaign create", name="Sump War", scenario=scenario)
    for member, roster in ((one, "Reds"), (two, "Blues")):
        await slash(member, "campaign join", roster=roster)
    setup = await club.press(one, "Set-up", on=await slash(one, "campaign standings"))
    await club.press(one, "Pinned page", on=setup)
    await slash(one, "campaign pair")
    await slash(one, "game start", channel=channel.threads[0])
    for member in (one, two):
        await slash(member, "dice save", name="charge", dice="2d6")
        await slash(member, "map upload", file=map_file(f"Map {member.id % 1000}"))
        await slash(member, "reminders after", hours=5)
        await club.press(member, "Save", on=await slash(member, "roster upload", file=gang_file()))
        await slash(member, "roster new", game="necromunda")
    for member in (one, two):
        # Straight into the store: neither has Manage Server, and /messages reaches other servers.
        async with club.bot.db.transaction() as tx:
            file = HouseRuleFile(f"rules {member.id % 1000}", "necromunda", member.id, example())
            await house_rules.save(tx, guild.id, file)
            await people.set_long_form(tx, guild.id, member.id, long_form=True)
            title = f"Brawl {member.id % 1000}"
            await scenarios.save(tx, guild.id, OwnScenario(title, member.id, f'title = "{title}"'))
    async with club.bot.db.transaction() as tx:
        await servers.save_settings(tx, guild.id, ServerSettings(options={scenario: {"goal": "99"}}))
    await slash(one, "challenge", scenario=scenario)
    await slash(two, "game join")
    await slash(two, "game start")
    for member in (one, two):
        await slash(member, "game draw")
    await slash(one, "record")
    await slash(one, "game new", scenario=scenario)
    for member in (one, two):
        await slash(member, "game join")
    await slash(one, "game start")
    for member in (one, two):
        await slash(member, "game clock", hours=48)
    await slash(one, "place", piece="A1", where="the cliff")
    await slash(one, "roll", dice="d6", private=True)
    await club.press(one, "Rest", channel=channel)
    # Posts that Discord refuses stay owed.
    lobby = guild.create_text_channel("barred")
    club.env.inject_error(
        "POST", f"/channels/{channel.threads[0].id}/messages", status=403, code=50013, times=1
    )
    await club.press(one, "Rest", channel=channel.threads[0])
    club.env.inject_error("POST", f"/channels/{channel.id}/messages", status=403, code=50013, times=1)
    await slash(one, "campaign correct", gang="Reds", fact="extra points", value="1", channel=lobby)
    return Busy(channel, one, two)


async def forget(club, member, **options):
    page = await club.slash(member, "privacy", **options)
    await club.press(member, "Delete", on=page)
    await club.press(member, "Delete for good", on=page)
    return whispered(page)


def traces(path, member):
    """The tables that hold their id or name, in any column or inside any snapshot."""

    def text(value):
        return zlib.decompress(value).decode() if isinstance(value, bytes) else str(value)

    held = {table: " ".join(text(v) for row in rows for v in row) for table, rows in contents(path).items()}
    return [table for table, words in held.items() if str(member.id) in words or member.name in words]
