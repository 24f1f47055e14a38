"""What every request to Discord gets: a timeout, a back-off at the gateway, and a look at Discord's clock."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp

TIMEOUT_SECONDS = 15
# With the timeout, this stays within the minute that discord.py allows for a connection.
_LONGEST_GATEWAY_WAIT = 40
_ANSWER_SECONDS = 3  # after this Discord tells the user that an interaction has failed
_DRIFT = 0.0005  # the most that a computer's timer is taken to gain


class FollowUpInDoubt(aiohttp.ClientError):
    """A server error. Unlike aiohttp's own, it does not hold the address, and so the interaction's token."""


class DiscordClock:
    """Discord's time, from its Date headers, as the host's clock may be wrong. It errs on the slow side."""

    def __init__(self, timer: Callable[[], float] = time.monotonic) -> None:
        self._timer = timer
        self._offset: float | None = None

    def _ticks(self) -> float:
        return self._timer() * (1 - _DRIFT)

    def now(self) -> float | None:
        return None if self._offset is None else self._ticks() + self._offset

    def see(self, date: datetime) -> None:
        offset = date.timestamp() - self._ticks()
        # A Date is rounded down to the second, so an earlier one that is slightly ahead is the better.
        if self._offset is None or not 0 < self._offset - offset < 2:
            self._offset = offset

    def has_expired(self, created: datetime) -> bool:
        now = self.now()
        return now is not None and now - created.timestamp() > _ANSWER_SECONDS


class Network:
    """discord.py has no setting for any of this, but it takes aiohttp's hooks: give it `trace`."""

    def __init__(self) -> None:
        self.clock = DiscordClock()
        self.gateway_tries = 0  # since the gateway last took us in
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._start)
        self.trace.on_request_chunk_sent.append(self._progress)
        self.trace.on_request_end.append(self._end)
        self.trace.on_request_exception.append(self._fail)

    async def _start(
        self, session: object, request: SimpleNamespace, params: aiohttp.TraceRequestStartParams
    ) -> None:
        if params.url.scheme in ("ws", "wss"):
            # discord.py tries again at once if a socket opens and then closes.
            self.gateway_tries += 1
            await asyncio.sleep(gateway_wait(self.gateway_tries))
        elif not params.url.path.endswith("/callback"):
            # An answer to an interaction has a deadline, so one that is ready takes the open connection.
            await asyncio.sleep(0)
        request.timeout = await asyncio.timeout(TIMEOUT_SECONDS).__aenter__()

    async def _progress(self, session: object, request: SimpleNamespace, params: object) -> None:
        """A large upload on a slow line may take longer, so long as it keeps moving."""
        with suppress(RuntimeError):  # the request has already ended
            request.timeout.reschedule(asyncio.get_running_loop().time() + TIMEOUT_SECONDS)

    async def _end(
        self, session: object, request: SimpleNamespace, params: aiohttp.TraceRequestEndParams
    ) -> None:
        response = params.response
        if response.status >= 500 and params.method == "POST" and "webhooks" in params.url.parts:
            # discord.py would repeat a follow-up that Discord may have taken, and a follow-up has no nonce.
            response.close()
            raise FollowUpInDoubt(response.status)
        await request.timeout.__aexit__(None, None, None)
        with suppress(ValueError):
            self.clock.see(parsedate_to_datetime(response.headers.get("Date", "")))
        if response.status != 101 and not response.content.is_eof():
            # Only the headers have come so far. 101 is the gateway's socket, which stays open.
            timer = asyncio.get_running_loop().call_later(TIMEOUT_SECONDS, response.close)
            response.content.on_eof(timer.cancel)

    async def _fail(
        self, session: object, request: SimpleNamespace, params: aiohttp.TraceRequestExceptionParams
    ) -> None:
        """Turns the timeout's own cancellation into a TimeoutError."""
        await request.timeout.__aexit__(type(params.exception), params.exception, None)


def gateway_wait(tries: int) -> int:
    """Seconds before this try: none before the first two, then 1, 2, 4 and so on."""
    return min(1 << tries >> 3, _LONGEST_GATEWAY_WAIT)
