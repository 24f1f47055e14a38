"""`/cleanup`: what a member keeps on this server, and clearing it away."""

import discord

from bot.present.panels import Section, Summary, Tone
from bot.service import limits
from bot.service.removal import cleanup
from bot.service.removal.cleanup import Clutter
from bot.store import usage
from bot.ui import ids
from bot.ui.ask import Ask
from bot.ui.cog import Cog, pressed, slash
from bot.ui.message import Message, button, option, select
from bot.ui.text import mention

_NAMES = {
    Clutter.OPEN_GAMES: "Open games",
    Clutter.FINISHED_GAMES: "Finished games",
    Clutter.IMPORTS: "Imported games",
    Clutter.MAPS: "Maps",
    Clutter.SCENARIOS: "Scenarios",
    Clutter.HOUSE_RULES: "Files of house rules",
    Clutter.ROSTERS: "Rosters and drafts",
    Clutter.SAVED_ROLLS: "Saved rolls",
}
_HEAVIEST = 5


def _kind(field: str) -> Clutter:
    if field not in _NAMES:
        raise ids.UnknownControl
    return Clutter(field)


def _fate(kind: Clutter) -> str:
    return "abandoned" if kind is Clutter.OPEN_GAMES else "deleted"


def _about(user: int, message: Message) -> Message:
    """A mention shows the name even of someone who has left the server, and pings nobody."""
    message.content = f"{mention(user)}\n{message.content or ''}".strip()
    return message


async def _page(ask: Ask, user: int, *news: str) -> Message:
    async with ask.games.workers.page_turn():
        counts = {kind: await cleanup.count(ask.db, ask.caller, user, kind) for kind in Clutter}
    left_out = "games shared with others"
    if ask.caller.moderator:
        left_out = "your own games against someone, unless they were abandoned"
    lines = [*news, f"A game belongs to whoever opened it. Left out: campaign battles, and {left_out}."]
    kept = Section("On this server", [f"{_NAMES[kind]}: {count:,}" for kind, count in counts.items()])
    choices = [
        option(kind.value, _NAMES[kind], f"To be {_fate(kind)}: {n:,}") for kind, n in counts.items() if n
    ]
    rows = [select("Clear away…", ids.control("cleanup", user), choices)] if choices else []
    return _about(user, Message.of(Summary("What can be cleared away", lines, [kept]), rows))


class Cleanup(Cog):
    @slash("cleanup", user="For moderators: whose things to clear away")
    async def cleanup(self, ask: Ask, user: discord.User | None = None) -> None:
        """Make room: end or delete your games, imports, maps and rosters. Moderators: anyone's."""
        page = await _page(ask, user.id if user else ask.person.id)
        if ask.caller.moderator and (heaviest := await usage.heaviest(ask.db, ask.caller.guild, _HEAVIEST)):
            lines = [
                f"{mention(owner)}: {games:,}, {limits.megabytes(size)}" for owner, games, size in heaviest
            ]
            page.embeds[0].add_field(name="Whose games take the most room", value="\n".join(lines))
        await ask.whisper(page)

    @pressed("cleanup")
    async def ask_to_confirm(self, ask: Ask, user: int) -> None:
        kind = _kind(ask.choice)
        count = await cleanup.count(ask.db, ask.caller, user, kind)
        row = [
            button("Clear them away", ids.control("cleanup-now", user, kind.value, 1), Tone.DANGER),
            button("Keep them", ids.control("cleanup-now", user, kind.value, 0)),
        ]
        question = f"{_NAMES[kind]} to be {_fate(kind)}: {count:,}. This cannot be undone."
        await ask.show(_about(user, Message.plain(question, [row])))

    @pressed("cleanup-now")
    async def clear(self, ask: Ask, user: int, what: str, sure: int) -> None:
        kind, news = _kind(what), "Nothing was cleared away."
        if sure == 1:
            gone = await cleanup.clear(ask.games, ask.caller, user, kind, self.bot.courier.deliver)
            news = f"{_NAMES[kind]} {_fate(kind)}: {gone:,}."
        await ask.show(await _page(ask, user, news))
