"""Discord or the network fails."""

import asyncio
import os
from time import monotonic as now

from tests.wire.payloads import controls, text_of
from tests.wire.playing import onward
from tests.wire.rest import Refused
from tests.wire.rig import rig, until
from tests.wire.scenes.checks import check, note, scene


@scene
async def replayed():
    """The line goes dead for a few seconds. The player is told that each try failed, and tries again."""
    async with rig("replayed") as d:
        await d.begin(d.table, "sewer-fight")
        while not any(c[0].startswith("End") for c in controls(d.live(d.table))):
            await d.tap(d.ann, d.table, onward(d.live(d.table)))
        table = d.channel()
        await d.begin(table, "toll-bridge", "table", solo=False)
        d.stall()
        before, acts = {c: len(d.history(c)) for c in (table, d.table)}, []
        for _ in range(2):
            acts.append(d.slash(d.ann, table, "roll", dice="2d6", reason="charge"))
            acts.append(d.slash(d.ann, table, "bridge wound", fighter="A1", flesh_wounds=1))
            acts.append(d.slash(d.ann, table, "shoot", shooter="A2", target="B1"))
            acts.append(d.slash(d.ann, d.table, "endphase"))
            await asyncio.sleep(4)
        d.drop()
        await until(lambda: "resume" in d.gateway_log)
        await asyncio.sleep(8)
        await d.done(acts[-1], quiet=5.5)
        posted = [text_of(m) for m in d.history(table)[before[table] :]]
        for text in posted + [text_of(m) for m in d.history(d.table)[before[d.table] :]]:
            note(" ".join(text.split())[:170])
        rolls = sum(text.count("charge") for text in posted)
        check(
            "commands that Discord has called failed are not carried out",
            not posted and not any(a.acked for a in acts),
            f"{sum(bool(a.acked) for a in acts)} of {len(acts)} acknowledged; "
            f"{rolls} rolls and {len(posted)} messages posted",
        )


@scene
async def lost_answer():
    """Discord takes the answer, but its proxy says 502. discord.py repeats it, and is told 40060."""
    async with rig("lost_answer") as d:
        for path, options in (("roll", {"dice": "2d6"}), ("game new", {"scenario": "toll-bridge"})):
            once, channel = [Refused(502, 0, "Bad Gateway")], d.channel()

            def after(call, once=once):
                if once and call.path.endswith("callback"):
                    raise once.pop()

            d.after = after
            await d.done(d.slash(d.ann, channel, path, **options), quiet=2)
            posted = [m for m in d.history(channel) if text_of(m) and not m["pinned"] and not m["flags"] & 64]
            check(f"/{path} is posted once", len(posted) == 1, f"{len(posted)} messages")


@scene
async def lost_follow_up():
    """The same, for the second page of a long roll. Discord cannot tell a repeat of that from a new one."""
    async with rig("lost_follow_up") as d:
        once = [Refused(502, 0, "Bad Gateway")]

        def after(call):
            if once and call.method == "POST" and "webhooks" in call.path:
                raise once.pop()

        d.after = after
        volley = {"firers": "25 BS4", "target": "T3", "weapon": "S5 blast gets hot twin-linked"}
        await d.done(d.slash(d.ann, d.table, "volley", **volley), quiet=2)
        pages = [text_of(m) for m in d.history(d.table) if m["embeds"]]
        check("no page is posted twice", not once and len(set(pages)) == len(pages), f"{len(pages)} pages")


@scene
async def hung_request():
    async with rig("hung_request") as d:
        await d.begin(d.table, "toll-bridge")
        await d.tap(d.ann, d.table, "Deploy")
        await asyncio.sleep(2)
        once = [True]

        def hook(call):
            """The edit that answers the press, by whichever route it comes."""
            edits = "@original" in call.path or (call.path.endswith("callback") and call.json["type"] == 7)
            return asyncio.sleep(600) if edits and once and once.pop() else None

        d.hook = hook
        before = controls(d.live(d.table))
        d.press(d.ann, d.live(d.table), onward(d.live(d.table)))
        await asyncio.sleep(5)
        again = d.press(d.ann, d.live(d.table), onward(d.live(d.table)))
        await asyncio.sleep(3)
        board = d.slash(d.ann, d.table, "board")
        began = now()
        good = await until(lambda: controls(d.live(d.table)) != before, int(os.environ.get("WIRE_HANG", 40)))
        check(
            "one unanswered request does not freeze the game",
            good and not once,
            f"after {now() - began + 8:.0f} s; second press: {again.text!r}; /board: {board.text[:60]!r}",
        )


@scene
async def long_outage():
    async with rig("long_outage") as d:
        d.gateway_moods = ["hang up"] * 1000
        d.drop()
        await asyncio.sleep(10)
        tries = d.gateway_log.count("hang up")
        check("backs off from a gateway that keeps hanging up", 2 <= tries <= 6, f"{tries} tries in 10 s")
        check("SIGTERM in the outage", await d.stop() == 0, d.log.splitlines()[-1])


@scene
async def gateway_outage():
    async with rig("gateway_outage") as d:
        d.gateway_moods = ["503", "503"]
        d.drop()
        await until(
            lambda: (
                sum(line.startswith("identify") for line in d.gateway_log) > 1 or "resume" in d.gateway_log
            ),
            40,
        )
        check("survives two 503s from the gateway", d.process.returncode is None, d.gateway_log)
        note(f"{d.log.count(' ERROR ')} ERRORs with tracebacks in the log")
        await asyncio.sleep(1)
        d.gateway_moods, start = ["503", "hang up"], len(d.gateway_log)
        d.drop()
        await until(
            lambda: (
                d.process.returncode is not None
                or (d.gateway_log[-1].startswith(("identify", "resume")) and len(d.gateway_log) > start)
            ),
            60,
        )
        check(
            "survives a 503, then a socket that closes before Hello",
            d.process.returncode is None,
            f"exit {d.process.returncode}: {d.log.splitlines()[-1]}",
        )
        await asyncio.sleep(1)
        check("and answers again", "rolled" in (await d.say(d.ann, d.table, "roll", dice="d6")).text)
