"""A game by post over thirty simulated days, with all that can go wrong on the way."""

import itertools
import random
from collections import Counter
from datetime import time, timedelta
from itertools import groupby
from zoneinfo import ZoneInfo

from bot.demo.screen import plain
from bot.dice.fair import FairDice
from bot.present import story
from bot.render import picture
from bot.ui.games import controls
from tests.misbehaving import DAY, HOUR

# By the simulated calendar the game runs from 7 March, so New York and London both change their clocks.
FIRST_DAY = 65 * DAY
ZONES = ("Europe/London", "America/New_York")
QUIET_FROM, QUIET_UNTIL = time(21), time(9, 30)
MISHAPS = (
    "restart",
    "archive",
    "delete board",
    "503",
    "429",
    "lost answer",
    "downtime",
    "forbidden",
    "nothing",
)


class Month:
    def __init__(self, wire, thread):
        self.wire, self.club, self.thread = wire, wire.club, thread
        self.rng = random.Random(30)
        self.handovers = []  # when play passed, and to whom

    async def game(self):
        return (await self.club.view(self.thread)).game

    async def suffer(self, mishap):
        """What happens while the game is waiting."""
        wire = self.wire
        match mishap:
            case "restart":
                await self.club.restart()
            case "downtime":
                await wire.down_for(20 * HOUR)
            case "archive":
                wire.set_thread(self.thread, archived=True)
            case "delete board":
                wire.backend.delete_message(self.thread.id, self.club.live(self.thread).id)
                await self.club.slash(await self.club.to_play(self.thread), "board", channel=self.thread)

    def lay_trap(self, mishap):
        """What happens to the next post."""
        match mishap:
            case "503" | "429":
                self.wire.fail_posts(int(mishap), times=2, channel=self.thread)
            case "forbidden":
                self.wire.fail_posts(403, 50013, channel=self.thread)
            case "lost answer":
                self.wire.answers_to_lose = 1

    async def take_turn(self):
        club, player = self.club, await self.club.to_play(self.thread)
        while (game := await self.game()).is_open and game.waiting_for() == [player.id]:
            offered = club.controls(self.thread)
            onward = [c for c in offered if c.leads_on] or [c for c in offered if c.kind == controls.PAGE]
            assert (await self.rng.choice(onward).use(player)).acknowledged
            if (passed := (await self.game()).waiting_for()) not in ([], [player.id]):
                self.handovers.append((club.env.now(), *passed))
            if club.bot.courier.behind:
                await club.env.advance_time(120)
            if club.bot.courier.behind:
                self.wire.deny(club.channel)  # a moderator mends the permissions
                await self.wire.settle()


async def test_thirty_days(wire, club, monkeypatch):
    monkeypatch.setattr(picture, "draw", lambda scene: b"a picture")
    monkeypatch.setattr(
        "bot.service.change.FairDice",
        lambda seed, *, position, counter, interaction: FairDice(
            bytes(32), position=position, counter=counter
        ),
    )
    await club.env.advance_time(FIRST_DAY)
    zone_of = {club.one.id: ZoneInfo(ZONES[0]), club.two.id: ZoneInfo(ZONES[1])}
    for member, zone in zip((club.one, club.two), ZONES, strict=True):
        await club.slash(member, "reminders after", hours=8)
        await club.slash(member, "reminders quiet", start="21:00", end="09:30", timezone=zone)
    month = Month(wire, await wire.begin_in_thread("toll-bridge"))
    began = club.env.now()
    if (first := (await month.game()).waiting_for()) != [club.one.id]:
        month.handovers.append((began, *first))

    suffered = set()
    for mishap in itertools.cycle(MISHAPS):
        if club.env.now() - began >= timedelta(days=30):
            break
        suffered.add(mishap)
        await month.suffer(mishap)
        await club.env.advance_time(month.rng.choice((1, 3, 11, 26, 75)) * HOUR)
        month.lay_trap(mishap)
        await month.take_turn()
    await club.concede(club.one, channel=month.thread)
    ended = club.env.now()
    await club.env.advance_time(10 * DAY)

    assert suffered == set(MISHAPS)
    assert wire.turns == [player for _, player in month.handovers]

    assert len(wire.reminders) >= 15
    for reminder in wire.reminders:
        [player] = reminder.pings
        assert QUIET_UNTIL <= reminder.at.astimezone(zone_of[player]).time() < QUIET_FROM
        since, awaited = max([(began, *first)] + [h for h in month.handovers if h[0] < reminder.at])
        assert awaited == player
        assert since + timedelta(hours=8) <= reminder.at <= ended

    # Only a board that stands in for a lost one may bear a number twice, and that pings nobody.
    assert wire.numbers() == sorted(wire.numbers())
    assert max(Counter(sent.marker for sent in wire.sent if sent.marker and sent.pings).values()) == 1
    posted = plain("\n".join(sent.text for sent in wire.sent))
    # A minor clause may be folded away, and one that several pieces share may change its place.
    events = [entry.public() for entry in await club.log(month.thread)]
    rewards = [event for event in events if event.rule in ("TB-16", "TB-17", "TB-18")]  # for campaigns only
    assert len(rewards) == 3 and not any(event.text in posted for event in rewards)
    told = [story.story_of(event) for event in events if event not in rewards]
    results = [each.did for each in told if each.did and not (each.minor or each.together)]
    assert len(results) > len(month.handovers)
    place = 0
    for result, _ in groupby(results):  # a repeat is told as "twice"
        place = posted.index(result, place) + len(result)
    assert not club.bot.courier.behind
