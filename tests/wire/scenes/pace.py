"""What a press costs, and how long a player waits for it. `tests.benchmarks.presses` plays whole games."""

import asyncio
import random
from typing import NamedTuple

from tests.wire.payloads import controls, text_of
from tests.wire.playing import kind, onward
from tests.wire.rig import rig, until
from tests.wire.scenes.checks import check, scene

LONG_REPORT = 1500  # characters; the bot tells a very long turn in parts


class Press(NamedTuple):
    wait: float  # seconds until the player had new controls
    posts: int
    shortened: bool  # whether its report had no room for every line
    long_reports: int  # posts before the last that are too long to have shared it


def to_play(d, channel):
    """The member whom the live message names, or None once the game is over."""
    text = text_of(d.live(channel))
    return next((who for who in (d.ann, d.bob) if f"{who['global_name']} to play" in text), None)


async def press(d, who, channel, rng):
    """Use a random control that needs no typing."""
    message = d.live(channel)
    before, since, known = controls(message), len(d.changes), set(d.messages)
    control = onward(message, rng) or rng.choice([each for each in before if kind(each) in ("c", "p")])
    act = d.press(who, message, control)

    def arrived():
        live = (
            at
            for at, _, now in d.changes[since:]
            if now != before and any(custom.startswith("cards|") for _, custom, _ in now)
        )
        return next(live, None)

    assert await until(lambda: arrived() or act.messages, 120) and arrived(), (control, act.text)
    assert act.acked, f"{control} was not answered by the time of its new controls"
    posted = [message for key, message in d.messages.items() if key not in known]
    shortened = any("more lines" in text_of(each) for each in posted)
    long_reports = sum(len(text_of(each)) > LONG_REPORT for each in posted[:-1])
    return Press(arrived() - act.at, len(posted), shortened, long_reports)


async def play(d, channel, most, think):
    """The players press, wait to see new controls, think, and press again."""
    rng, made = random.Random(1), []
    while (who := to_play(d, channel)) and len(made) < most:
        made.append(await press(d, who, channel, rng))
        await asyncio.sleep(think)
    await until(lambda: not d.pending)
    return made


@scene
async def pace():
    async with rig("pace") as d:
        for scenario in ("toll-bridge", "sewer-fight"):
            channel = d.channel()
            await d.begin(channel, scenario)
            posts = [made.posts - made.long_reports for made in await play(d, channel, 40, 0.5)]
            check(f"{scenario}: a press against the solo opponent makes one post", max(posts) == 1, posts)


@scene
async def old_pin():
    """From a game's second hour, its pinned board is a message that Discord limits edits of."""
    async with rig("old_pin") as d:
        await d.begin(d.table, "toll-bridge", solo=False)
        [pin] = [message["id"] for message in d.messages.values() if message["pinned"]]
        d.old.add(pin)
        start = len(d.calls)
        await play(d, d.table, 25, 1.5)
        edits = [call.status for call in d.calls[start:] if call.path.endswith(pin)]
        handovers = sum(call.method == "POST" and "Your turn" in str(call.json) for call in d.calls[start:])
        check(
            "it is edited at a handover at most", 0 < len(edits) <= handovers, f"{len(edits)} of {handovers}"
        )
        check("no 429s from the pinned board", 429 not in edits and "rate limited" not in d.log, edits)
