"""The biggest campaigns, with the longest names, fit Discord's messages. Simcord refuses any that do not."""

import pytest

from bot.campaign import entrants, rewards, uploads
from bot.demo.screen import controls_of
from bot.service.change import Caller
from bot.store import campaigns
from bot.store.database import Reader
from bot.store.records import Person
from bot.systems.necromunda.campaign import progress
from bot.systems.necromunda.campaign.gangs import gang_of
from bot.ui.campaigns.requests import courier_of
from tests.campaign.books import card, gang
from tests.campaign.league import League
from tests.harness import answers, said, whispered


def long(stem):
    return f"{stem} ".ljust(60, "*")


async def arrange(league, action):
    """Set a campaign up behind the bot's back, with nothing announced."""

    def quietly(change):
        action(change)
        change.notices.clear()

    club = league.club
    caller = Caller(club.guild.id, club.channel.id, Person(id=league.organiser.id, name=long("Organiser")))
    await courier_of(club.bot).service.change(caller, (await league.campaign()).id, quietly)


async def test_a_round_of_65_has_32_threads_and_a_table_of_several_pages(club, tug_of_war):
    league = await League.of(club, tug_of_war, players=0)

    def fill(change):
        for user in range(1, 66):
            change.user, change.campaign.people[user] = user, long(f"Player {user}")
            entrants.join(change, change.campaign.rules.starters()["reds"], long(f"Team {user}"))

    await arrange(league, fill)
    await league.order("pair")
    assert len(club.channel.threads) == 32
    assert sorted(user for pinged in club.pings() for user in pinged) == list(range(1, 65))
    assert "has the bye" in club.transcript()
    page = await club.press(club.one, "Next", on=await league.order("standings"))
    for _ in range(3):
        await club.press(club.one, "Next", on=page)
    assert "Team 64" in whispered(page)
    assert "Every battle must be over" in whispered(await league.order("pair"))


async def test_a_gang_of_60_fits_every_page(club):
    league = await League.of(club, "toll-bridge", players=0)

    def crowd(**stats):
        notes = [long(f"Note {n}") for n in range(20)]
        return gang("Mob", *(card(long(f"Fighter {n}"), "leader", notes=notes, **stats) for n in range(60)))

    def fill(change):
        rewards.set_deck(change, "\n".join(f"{long(n)}: {'*' * 300}" for n in range(10)))
        for user in (club.one.id, club.two.id):
            change.user = user
            entrants.join(change, crowd(), long(user))
        change.user = league.organiser.id
        one, two = change.campaign.entrants
        one.cards = change.campaign.deck * 5
        for patient, captive in zip(
            gang_of(change, one).fighters[:30], gang_of(change, two).fighters, strict=False
        ):
            progress.injure(change, one, patient, "Critical Injury", None)
            progress.injure(change, two, captive, "Captured", one)
        uploads.submit(change, one, crowd(T=4))

    await arrange(league, fill)
    for command in ("gang", "doc", "history", "standings"):
        assert said(await club.slash(club.one, f"campaign {command}"))
    [review] = answers(await league.order("review"))
    assert (await review.attachments[0].read()).decode().count("T 3 → 4") == 60
    await league.order("record", gang=str(club.one.id), result="won", opponent=str(club.two.id))
    assert [control.kind for control in controls_of(league.offering("Take"))].count("camp-pick") == 3


async def test_warnings_that_outgrow_a_message_come_as_a_file(club):
    league = await League.of(club, "toll-bridge", players=0)
    lines = [f"Fighter {n}, ganger: 5 4 4 3 3 1 4 1 6 7 7 7 Heirloom number {n}" for n in range(60)]
    joined = await club.slash(club.one, "campaign join", file=("gang.txt", "\n".join(lines).encode()))
    assert (await answers(joined)[-1].attachments[0].read()).decode().count("not applied: Heirloom") == 60
    assert len((await league.campaign()).entrants) == 1


async def test_the_history_opens_on_a_full_page_of_its_latest_lines(club, tug_of_war):
    league = await League.of(club, tug_of_war, players=0)
    await arrange(league, lambda change: [change.tell(f"Line {n}.") for n in range(15)])
    page = await league.order("history")
    assert whispered(page).count("Line ") == 15 and "starts a campaign" not in whispered(page)
    await club.press(league.organiser, "Previous", on=page)
    assert "starts a campaign" in whispered(page)


async def test_a_long_history_is_read_in_parts_between_other_requests(club, tug_of_war, monkeypatch):
    league = await League.of(club, tug_of_war, players=0)
    await arrange(league, lambda change: [change.tell(f"Line {n}.") for n in range(1200)])
    sizes, rows = [], Reader.rows

    async def counted(*query):
        found = await rows(*query)
        sizes.append(len(found))
        return found

    monkeypatch.setattr(Reader, "rows", counted)
    assert "Line 1199." in whispered(await league.order("history"))
    assert len((await league.download())["log"]) == 1201
    assert max(sizes) <= 500


@pytest.mark.parametrize("command", ["campaign history", "campaign download"])
async def test_one_member_has_one_history_in_memory_at_a_time(club, tug_of_war, monkeypatch, command):
    await League.of(club, tug_of_war, players=0)
    history, reading, at_once = campaigns.history, [], []

    async def counted(*query):
        reading.append(query)
        at_once.append(len(reading))
        for _ in range(10):  # as a long one does, it lets other requests in
            found = await history(*query)
        reading.pop()
        return found

    monkeypatch.setattr(campaigns, "history", counted)
    await club.together(*[lambda: club.one.slash(club.channel, command)] * 3)
    assert at_once == [1, 1, 1]
