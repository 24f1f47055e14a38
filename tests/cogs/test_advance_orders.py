import re
from hashlib import blake2s

from bot.demo.screen import text_of
from bot.store import posts
from tests.faults.forging import forge
from tests.harness import pull, whispered


async def queue(club, member, piece, first, otherwise="Otherwise ask me"):
    page = await club.slash(member, "queue")
    for label in (piece, first, otherwise):
        await club.press(member, label, on=page)
    return page


async def test_a_queued_order_is_private_and_spares_a_wait(tug):
    before = (tug.transcript(), (await tug.view()).game.version)
    page = await queue(tug, tug.two, "B2", "Pull, if braced", "Pull")
    assert "B2 Lead: Pull, if braced; otherwise Pull" in whispered(page)
    assert (tug.transcript(), (await tug.view()).game.version) == before
    assert "B2 Lead" not in whispered(await tug.slash(tug.one, "queue"))
    await tug.restart()
    tug.script(5)
    await tug.press(tug.one, "Rest")
    view = await tug.view()
    assert (view.state.rope, view.game.waiting, view.game.seats[1].queue) == (-1, 0, [])
    assert tug.pings() == []


async def test_its_owner_later_hears_what_a_queued_order_did(tug):
    await queue(tug, tug.two, "B2", "Pull")
    tug.script(5)
    await tug.press(tug.one, "Rest")
    await tug.press(tug.one, "Rest")
    assert "B2 Lead pulls: 5" in tug.shown().partition("Since you last acted\n")[2].partition("\n\n")[0]


async def test_an_order_that_is_no_longer_legal_is_dropped_and_its_owner_asked(tug):
    await queue(tug, tug.two, "B1", "Pull, if braced")
    await tug.press(tug.one, "Rest")
    assert tug.pings() == [[tug.two.id]]
    assert "Your plan has stopped" in tug.shown() and "not braced" not in tug.transcript()
    assert "“Pull, if braced”, was dropped. B1 is not braced" in whispered(await tug.press(tug.two, "Rest"))
    assert (await tug.view()).game.waiting == 0


async def test_a_queue_can_be_pruned_and_played_at_once(tug):
    await queue(tug, tug.one, "A1", "Pull")
    page = await queue(tug, tug.one, "A2", "Rest")
    await tug.press(tug.one, "A1 Anchor: Pull", on=page)
    await tug.press(tug.one, "Play them now", on=page)
    assert "Reds rest" in tug.shown() and "pulls" not in tug.transcript()


async def test_a_spectator_has_no_queue(tug):
    assert "Only the two players" in whispered(await tug.press(tug.guest, "Plan my round"))


async def test_a_standing_order_reaches_the_rules(tug):
    page = await tug.slash(tug.one, "standing")
    await tug.one.submit_modal(await tug.press(tug.one, "Cheer", on=page), {"answer": ["yes"]})
    assert "Cheer a good pull: yes" in whispered(page)
    tug.script(6)
    await tug.press(tug.one, "Pull")
    await tug.press(tug.one, "A1")
    assert "Hurrah!" in tug.shown()


async def undo_by_consent(club, asker, other):
    """Gives the request's words."""
    await club.press(asker, "Undo")
    asked = (await club.view()).game.request.text
    await club.press(other, "Agree")
    return asked


async def test_an_undo_puts_the_orders_that_it_set_off_back_in_the_queue(tug):
    await queue(tug, tug.two, "B2", "Pull")
    await queue(tug, tug.two, "B1", "Rest")
    queued = (await tug.view()).game.seats[1].queue
    tug.script(5)
    await tug.press(tug.one, "Rest")
    asked = await undo_by_consent(tug, tug.one, tug.two)
    assert all(part in asked for part in ("Reds rest", "B2 Lead pulls", "Side B's queued orders go back"))
    view = await tug.view()
    assert (view.state.rope, view.game.waiting, view.game.seats[1].queue) == (0, 0, queued)


async def test_an_undo_brings_back_an_order_that_was_dropped(tug):
    await queue(tug, tug.two, "B1", "Pull, if braced")
    await tug.press(tug.one, "Rest")
    await undo_by_consent(tug, tug.one, tug.two)
    seat = (await tug.view()).game.seats[1]
    assert ([plan.first for plan in seat.queue], seat.dropped) == (["heave"], [])


async def test_play_them_now_can_be_undone_by_consent(tug):
    page = await queue(tug, tug.one, "A1", "Pull")
    tug.script(6)
    await tug.press(tug.one, "Play them now", on=page)
    assert "A1 Anchor pulls" in await undo_by_consent(tug, tug.one, tug.two)
    view = await tug.view()
    assert (view.state.rope, view.game.waiting, len(view.game.seats[0].queue)) == (0, 0, 1)


async def test_undone_reports_are_struck_out_however_far_back_they_stand(tug):
    for _ in range(3):
        await pull(tug, face=3)
    await tug.restart()
    for _ in range(2):
        await undo_by_consent(tug, tug.one, tug.two)
    told = [line for message in tug.public() for line in text_of(message).splitlines()]
    pulls = [line for line in told if re.match(r"[~*]*[AB]1 Anchor pulls", line)]
    assert [line.startswith("~~") for line in pulls] == [False, True, True]


async def test_only_the_newest_retired_posts_are_kept(tug, monkeypatch):
    monkeypatch.setattr(posts, "RETIRED_KEPT", 2)
    for _ in range(12):
        await tug.slash(tug.one, "board")
    assert (await tug.bot.db.row("SELECT min(number) FROM posts"))[0] == 10 - 2


async def test_an_order_that_stopped_the_opponents_plan_is_not_undone_for_free(tug):
    await queue(tug, tug.two, "B1", "Pull, if braced")
    await tug.press(tug.one, "Rest")
    assert "Your plan has stopped" in tug.shown()
    await tug.press(tug.one, "Undo")
    game = (await tug.view()).game
    assert (game.waiting, game.request.kind, game.request.asked) == (1, "undo", [tug.two.id])


async def test_a_menu_posted_by_the_first_release_still_removes_an_order(tug):
    await queue(tug, tug.two, "B2", "Pull")
    [plan] = (game := (await tug.view()).game).seats[1].queue
    as_then = f'{{"piece":"B2","first":"{plan.first}","otherwise":null}}'
    key = blake2s(as_then.encode(), digest_size=5).hexdigest()
    await forge(tug, tug.two, tug.channel, f"unqueue|{game.id}|1", [key])
    assert (await tug.view()).game.seats[1].queue == []
