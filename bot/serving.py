"""The bot's process: its log, its connection to Discord, and how it ends."""

import asyncio
import gc
import logging
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.app import Sumpmaster, create_bot
from bot.refusal import Refusal
from bot.registry import SCENARIOS, part, rules_for
from bot.settings import GET_A_TOKEN, Settings
from bot.store.lock import sole_use
from bot.ui.faults import TROUBLE
from bot.ui.permissions import invite_link

log = logging.getLogger(__name__)

# Seconds. At the longest wait, a day's logins stay far below the 1,000 at which Discord resets the token.
_FIRST_WAIT, _LONGEST_WAIT = 1, 300

_BAD_TOKEN = f"Discord refused the token in DISCORD_TOKEN. {GET_A_TOKEN}"
_BAD_INTENTS = "Discord refused the bot's intents, though it asks for no privileged one. Upgrade Sumpmaster."
_CLOSE_CODES = {
    4004: _BAD_TOKEN,
    4010: "Discord refused the shards. Check SUMPMASTER_SHARD_COUNT and SUMPMASTER_SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Raise SUMPMASTER_SHARD_COUNT, or leave it unset.",
    4012: "Discord no longer speaks this version of its gateway. Upgrade Sumpmaster and discord.py.",
    4013: _BAD_INTENTS,
    4014: _BAD_INTENTS,
}


class Outage(Refusal):
    """Discord or the network has failed. Starting again later may well work."""


class _Discreet(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return hide(self._token, super().format(record))


def hide(token: str, text: str) -> str:
    return text.replace(token, "[token]") if token else text


def serve(settings: Settings, tell: Callable[[str], None]) -> None:
    """Until SIGTERM or SIGINT. Whatever else ends it is a Refusal."""
    token = settings.token()
    start_log(settings.log_level, token)
    with sole_use(settings.database):
        try:
            asyncio.run(_serve(settings, token, tell))
        except Exception as error:
            if (refusal := explain(error)) is None:
                log.error("The bot has failed", exc_info=error)
                refusal = Outage("The bot stopped on a fault of its own. The log above has the details.")
            raise refusal from None
    log.info("Stopped cleanly")


def start_log(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet(token))
    root = logging.getLogger()
    root.addHandler(handler)
    # At DEBUG discord.py logs whole interactions, with their tokens and private answers.
    root.setLevel("INFO" if level == "DEBUG" else level)
    for own in ("bot", "cogs"):
        logging.getLogger(own).setLevel(level)
    # It has only this to say below ERROR: that it is logging in, and that it cannot do voice.
    logging.getLogger("discord.client").addFilter(
        lambda record: record.levelno > logging.INFO and "voice" not in record.getMessage()
    )


def tune_interpreter() -> None:
    """For a process that only runs the bot. Call it once, when the cogs are loaded."""
    # Worker threads must soon yield to the event loop, which acknowledges presses.
    sys.setswitchinterval(0.001)
    for id, scenario in SCENARIOS.items():
        for name in (scenario.presenter, scenario.opponent):
            part(name)
        rules_for(id).starters()
    # What is loaded by now stays for good, so the collector need not stop every thread to look through it.
    gc.freeze()
    # Reference counting frees most of an order's objects, so look for young cycles seldom.
    # Collect the older generations often, or memory stays high after a burst.
    gc.set_threshold(20_000, 2, 2)


async def _serve(settings: Settings, token: str, tell: Callable[[str], None]) -> None:
    """discord.py closes the bot for good on some failures of the gateway. Another then takes its place."""
    stopping = asyncio.Event()

    def stop() -> None:
        log.info("Stopping, once the orders in hand are done")
        stopping.set()

    def first_login(bot: Sumpmaster) -> None:
        tune_interpreter()
        tell(f"Invite the bot: {invite_link(bot.application_id or 0)}")

    _on_signals(stop)
    has_connected, wait = False, _FIRST_WAIT
    while not stopping.is_set():
        bot = create_bot(settings.database, shard_count=settings.shard_count, shard_ids=settings.shard_ids)
        began = time.monotonic()
        error = await _run(bot, token, stopping, None if has_connected else first_login)
        has_connected |= bot.has_connected
        if error and not (has_connected and isinstance(explain(error), Outage | None)):
            raise error
        if stopping.is_set() or not has_connected:
            return
        if time.monotonic() - began > 2 * _LONGEST_WAIT:
            wait = _FIRST_WAIT
        log.warning("Lost Discord (%r). Connecting again in %g s", error, wait)
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), wait)
        wait = min(2 * wait, _LONGEST_WAIT)


async def _run(
    bot: Sumpmaster, token: str, stopping: asyncio.Event, logged_in: Callable[[Sumpmaster], None] | None
) -> BaseException | None:
    """Runs the bot until `stopping` or a failure, and closes it. Gives the failure."""

    async def connect() -> None:
        # A database that cannot be used must not spend one of the day's logins.
        await bot.db.open()
        await bot.login(token)
        log.info("Logged in as %s, with the database %s", bot.user, bot.db.path)
        if logged_in:
            logged_in(bot)
        await bot.connect()

    connected, stopped = asyncio.create_task(connect()), asyncio.create_task(stopping.wait())
    try:
        await asyncio.wait([connected, stopped], return_when=asyncio.FIRST_COMPLETED)
        stopped.cancel()
        connected.cancel()
        # discord.py swallows the cancellation if it is reconnecting, and then ends only when closed.
        await asyncio.wait([connected], timeout=1)
    finally:
        await bot.close()
    await asyncio.wait([connected])
    return None if connected.cancelled() else connected.exception()


def _on_signals(stop: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))


def explain(error: BaseException) -> Refusal | None:
    """One line for the host. None if the fault is the bot's own."""
    match error:
        case Refusal():
            return error
        case discord.LoginFailure() | discord.HTTPException(status=401):
            return Refusal(_BAD_TOKEN)
        case discord.PrivilegedIntentsRequired():
            return Refusal(_BAD_INTENTS)
        case discord.ConnectionClosed(code=code) if code in _CLOSE_CODES:
            return Refusal(f"{_CLOSE_CODES[code]} (close code {code})")
        case discord.ConnectionClosed(code=code):
            return Outage(f"Discord closed the connection (close code {code}). Start the bot again.")
        case discord.HTTPException(status=status) if status != 400:
            return Outage(f"Discord answered with HTTP {status}. Start the bot again in a few minutes.")
        case discord.HTTPException():
            pass  # Discord found fault with our own request, which is a bug
        case _ if isinstance(error, (*TROUBLE, discord.GatewayNotFound)):
            return Outage(f"Cannot reach Discord ({type(error).__name__}). Check the network and try again.")
    return None
