"""`/privacy`: what is stored about a person, a copy of it, and its deletion."""

import gzip
import json
from typing import Any

from bot.present.panels import Section, Summary, Tone
from bot.refusal import Refusal
from bot.service.removal import departures, privacy
from bot.store.database import StorageFault
from bot.ui import ids
from bot.ui.ask import Ask
from bot.ui.campaigns.requests import courier_of
from bot.ui.cog import Cog, pressed, slash
from bot.ui.message import Message, Upload, button

_STORED = [
    "Your Discord id and display name, in the games and campaigns that you take part in.",
    "What you give me: orders, rolls, rosters, maps, scenarios, house rules, saved rolls and settings.",
    "Your record of wins and losses is counted from those games, and goes with your name.",
    "Whether you want the long form of messages, and which first-game hints you have had.",
    "I cannot read your messages.",
    f"A server's data is deleted {departures.DAYS_KEPT} days after it removes me.",
]
_GOES = [
    "Your rosters, maps, scenarios, house rules, saved rolls and settings.",
    "The games that nobody else had a part in.",
    "Your id, your name and your reasons for rolls, from all other games and from campaigns.",
    "Your place in games under way: someone else, or the bot, can take your side.",
    "Your place in campaigns. An unfinished battle is forfeit, and your captives go free.",
]
_STAYS = [
    "Other people's games and campaigns, with their dice and the names of the pieces that you fielded.",
    "Messages already posted in Discord, and the host's backups until they expire.",
]


async def _require_right(ask: Ask, user: int) -> None:
    if user != ask.person.id and not await ask.bot.is_owner(ask.interaction.user):
        raise Refusal("Only the bot's owner can act for someone else. Use /privacy by itself for your data.")


def _whose(ask: Ask, user: int) -> str:
    return "your data" if user == ask.person.id else f"the data of user {user}"


def _reach(ask: Ask) -> str:
    if ask.bot.shard_ids is None:
        return "This covers every server that I am in."
    return "I keep servers in several databases, and this covers one. Repeat it in each of your servers."


def _file(data: dict[str, Any], limit: int) -> Upload:
    text = json.dumps(data, ensure_ascii=False, indent=1).encode()
    if len(text) <= limit:
        return Upload("sumpmaster-data.json", text)
    if len(packed := gzip.compress(text)) > limit:
        raise Refusal("There is more than Discord lets me send in one file. Ask the bot's host for a copy.")
    return Upload("sumpmaster-data.json.gz", packed)


class Privacy(Cog):
    @slash("privacy", anywhere=True, user_id="For the bot's owner: act on this user's request")
    async def privacy(self, ask: Ask, user_id: str | None = None) -> None:
        """See what is stored about you, get a copy, or have it deleted."""
        try:
            user = ask.person.id if user_id is None else ids.number(user_id.strip())
        except ids.UnknownControl:
            user = 0
        if not user:
            raise Refusal("A user id is a long number: use Copy User ID in Discord's developer mode.")
        await _require_right(ask, user)
        row = [
            button(f"Get {_whose(ask, user)}", ids.control("my-data", user), Tone.MAIN),
            button(f"Delete {_whose(ask, user)}…", ids.control("forget", user)),
        ]
        await ask.whisper(Message.of(Summary("What Sumpmaster stores", _STORED), [row]))

    @pressed("my-data")
    async def send_data(self, ask: Ask, user: int) -> None:
        await _require_right(ask, user)
        message = Message.plain(f"Here is {_whose(ask, user)}. {_reach(ask)}")
        async with ask.games.workers.slow_turn():
            data = await privacy.gather(ask.db, user)
            message.uploads = [await ask.games.slow_work(lambda: _file(data, ask.interaction.filesize_limit))]
        await ask.whisper(message)

    @pressed("forget")
    async def ask_to_confirm(self, ask: Ask, user: int) -> None:
        await _require_right(ask, user)
        sections = [Section("What goes", _GOES), Section("What stays", _STAYS)]
        warning = Summary(f"Delete {_whose(ask, user)}?", [f"It cannot be undone. {_reach(ask)}"], sections)
        row = [
            button("Delete for good", ids.control("forget-now", user, 1), Tone.DANGER),
            button("Keep it", ids.control("forget-now", user, 0)),
        ]
        await ask.show(Message.of(warning, [row]))

    @pressed("forget-now")
    async def forget(self, ask: Ask, user: int, sure: int) -> None:
        await _require_right(ask, user)
        if sure != 1 or not user:
            await ask.show("Nothing was deleted.")
            return
        try:
            done = await privacy.erase(ask.games, user)
        except StorageFault as fault:
            raise Refusal(f"I could not finish: {fault.cause}. Ask again soon to delete the rest.") from None
        lines = [
            (
                f"I have deleted {_whose(ask, user)}. Games deleted: {len(done.deleted)}. "
                f"Games kept for others, without the name: {len(done.anonymised)}."
            )
        ]
        if done.damaged:
            lines.append(
                f"These games are damaged and could not be changed: {', '.join(map(str, done.damaged))}. "
                "Ask the bot's host to restore them, then delete again."
            )
        if done.campaigns_left:
            lines.append("The name is still in campaigns that are damaged. Tell the bot's host.")
        await ask.show("\n".join(lines))
        for game_id in done.changed_in_public:
            await self.bot.courier.deliver(game_id)
        await courier_of(self.bot).deliver_new()
