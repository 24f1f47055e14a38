"""Requests that reach the bot at the same instant, in both orders: exactly one consistent outcome."""

import functools

import pytest

from bot.ui.games import controls
from tests.faults.playing import own_controls
from tests.harness import answers, control, said

both_ways = pytest.mark.parametrize(("scenario", "way"), [("toll-bridge", 1), ("sewer-fight", -1)])


@pytest.fixture
def scenario():
    return "toll-bridge"


def typed(club, member, command, **options):
    return functools.partial(member.slash, club.channel, command, **options)


def pressing(member, offered):
    return functools.partial(offered.use, member)


def refused(results):
    return [result for result in results if "nothing was changed" in said(result).lower()]


async def an_order(club, member):
    """A control that gives an order at one press, after any pages that lead to it."""
    for _ in range(6):
        offered = [each for each in own_controls(club.live()) if each.leads_on]
        if orders := [each for each in offered if each.kind == controls.ORDER]:
            return orders[0]
        await offered[0].use(member)
    raise AssertionError(club.shown())


async def version(club):
    return (await club.view()).game.version


async def test_one_player_presses_again_and_again(club, scenario):
    await club.begin(scenario)
    player, before = await club.to_play(), await version(club)
    results = await club.together(*[pressing(player, await an_order(club, player))] * 3)
    assert await version(club) == before + 1
    assert len(refused(results)) == 2


@both_ways
async def test_both_players_press_together_on_the_board(club, scenario, way):
    await club.begin(scenario)
    player, before = await club.to_play(), await version(club)
    waiting = club.two if player is club.one else club.one
    order = await an_order(club, player)
    results = await club.together(*[pressing(player, order), pressing(waiting, order)][::way])
    game = (await club.view()).game
    assert (game.version, game.undo[-1].user) == (before + 1, player.id)
    assert "decision" in said(results[::way][1]) or refused(results[::way][1:])


@both_ways
async def test_both_players_press_together_at_the_table(club, scenario, way):
    await club.begin(scenario, "table", referee=club.guest)
    await club.slash(club.one, "endphase")
    before, agree = await version(club), control(club.live(), "Agree")
    results = await club.together(*[pressing(club.two, agree), pressing(club.guest, agree)][::way])
    assert await version(club) == before + 1 and len(refused(results)) == 1


@both_ways
@pytest.mark.parametrize("second", ["opponent", "neutral referee"])
async def test_two_end_phases_cross(club, scenario, way, second):
    await club.begin(scenario, "table", referee=club.guest)
    before = await version(club)
    other = club.two if second == "opponent" else club.guest
    await club.together(*[typed(club, club.one, "endphase"), typed(club, other, "endphase")][::way])
    game = (await club.view()).game
    assert (game.version, game.request) == (before + 1, None)


async def test_someone_with_both_seats_ends_the_phase_twice(club, scenario):
    await club.slash(club.one, "game new", scenario=scenario, mode="table")
    for command in ("game join", "game join", "game start"):
        await club.slash(club.one, command)
    before = await version(club)
    results = await club.together(*[typed(club, club.one, "endphase")] * 2)
    assert await version(club) == before + 1 and len(refused(results)) == 1


@both_ways
async def test_an_undo_meets_an_order(club, scenario, way):
    await club.begin(scenario, referee=club.guest)
    start = (await club.view()).state
    player = await club.to_play()
    await (await an_order(club, player)).use(player)
    player, before = await club.to_play(), await version(club)
    order = await an_order(club, player)
    undo = control(club.live(), "Undo")
    undone, given = (await club.together(*[pressing(club.guest, undo), pressing(player, order)][::way]))[
        ::way
    ]
    view = await club.view()
    assert view.game.version == before + 1
    [loser] = refused([undone, given])
    assert (view.state == start and not view.game.undo) if loser is given else len(view.game.undo) == 2


async def test_two_new_games_in_one_channel(club, scenario):
    results = await club.together(
        *(typed(club, m, "game new", scenario=scenario) for m in (club.one, club.two))
    )
    assert sum("already has a game" in said(result) for result in results) == 1
    assert (await club.view()).game.id == 1


async def test_two_people_take_the_last_seat(club, scenario):
    await club.slash(club.one, "game new", scenario=scenario)
    await club.slash(club.one, "game join")
    results = await club.together(typed(club, club.two, "game join"), typed(club, club.guest, "game join"))
    [turned_away] = [
        m for m, r in zip((club.two, club.guest), results, strict=True) if "are taken" in said(r)
    ]
    players = (await club.view()).game.players
    assert len(players) == 2 and turned_away.id not in players


async def test_both_concede(club, scenario):
    await club.begin(scenario, "table")
    asked = {member: answers(await club.slash(member, "game concede"))[0] for member in (club.one, club.two)}
    results = await club.together(*(pressing(member, control(asked[member], "Concede")) for member in asked))
    [late] = [side for side, result in enumerate(results) if "Start another" in said(result)]
    assert (await club.view()).state.result.winner == late
