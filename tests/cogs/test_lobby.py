import hashlib
import re

import discord
import pytest

from bot.engine.rules import much_the_greater
from bot.registry import rules_for
from bot.store.records import GameStatus
from tests.harness import said, whispered


async def test_a_new_game_posts_its_seeds_hash_and_what_to_do(club, tug_of_war):
    result = await club.slash(club.one, "game new", scenario=tug_of_war)
    seed = (await club.view()).game.seeds[0]
    assert not result.response.ephemeral
    assert seed.hash in said(result) and "/game join" in said(result)
    assert seed.secret not in club.transcript()


async def test_a_channel_holds_one_game_and_is_free_once_it_ends(tug, tug_of_war):
    assert "already has a game" in whispered(await tug.slash(tug.two, "game new", scenario=tug_of_war))
    await tug.concede(tug.two)
    assert "Reds win" in said(await tug.slash(tug.guest, "board"))
    await tug.slash(tug.two, "game new", scenario=tug_of_war)
    assert (await tug.view()).game.status is GameStatus.LOBBY


async def test_a_game_is_set_up_by_buttons_alone(club, tug_of_war):
    await club.slash(club.guest, "game new", scenario="Tug of War")
    await club.press(club.two, "Join side B")
    await club.press(club.one, "Join side A")
    await club.one.submit_modal(await club.press(club.one, "Pick a roster"), {"0": ["Blues"]})
    await club.two.submit_modal(await club.press(club.two, "Steps to win"), {"answer": ["1"]})
    await club.press(club.two, "Start")
    view = await club.view()
    assert [team.name for team in view.state.teams] == ["Blues", "Reds"]
    assert view.state.goal == 1
    assert view.game.players == [club.one.id, club.two.id]
    assert club.pings() == [[club.one.id]]


async def test_one_person_may_take_both_sides_and_is_never_pinged(club, tug_of_war):
    await club.slash(club.one, "game new", scenario=tug_of_war)
    for command in ("game join", "game join", "game start"):
        await club.slash(club.one, command)
    await club.press(club.one, "Rest")
    await club.press(club.one, "Rest")
    assert (await club.view()).state.round == 2
    assert club.pings() == []


async def test_what_cannot_be_done_in_a_lobby_is_explained(club, tug_of_war):
    assert "/game new" in whispered(await club.slash(club.one, "game join"))
    assert "Nearest" in whispered(await club.slash(club.one, "game new", scenario="chess"))
    await club.slash(club.one, "game new", scenario=tug_of_war)
    assert "Both sides need a player" in whispered(await club.slash(club.one, "game start"))
    assert "Nearest: Reds" in whispered(await club.slash(club.one, "game join", roster="Redz"))
    assert "one of: 1, 3" in whispered(await club.slash(club.one, "game option", name="goal", value="7"))
    assert "not your game" in whispered(await club.slash(club.guest, "game option", name="goal", value="1"))
    game = (await club.view()).game
    assert (game.players, game.options) == ([], {"goal": "3"})


async def test_a_seat_can_be_given_up_and_a_third_player_is_turned_away(club, tug_of_war):
    await club.slash(club.one, "game new", scenario=tug_of_war)
    await club.slash(club.one, "game join")
    await club.slash(club.two, "game join")
    assert "Both sides are taken" in whispered(await club.slash(club.guest, "game join"))
    await club.slash(club.two, "game leave")
    await club.slash(club.guest, "game join")
    assert (await club.view()).game.players == [club.one.id, club.guest.id]


async def test_help_starts_a_game_against_the_bot_in_one_press(club, tug_of_war):
    await club.press(club.one, "Play the bot at Tug of War", on=await club.slash(club.one, "help"))
    club.script(1)
    await club.press(club.one, "Rest")
    assert "B1 Anchor pulls: 1" in club.transcript()
    assert (await club.view()).state.round == 2


async def test_a_missing_permission_is_named_and_no_game_is_made(club, tug_of_war):
    barred = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = club.guild.create_text_channel("no-pictures", overwrites=barred)
    assert "Attach Files" in whispered(await club.slash(club.one, "game new", channel, scenario=tug_of_war))
    assert "no game" in whispered(await club.slash(club.one, "board", channel))


async def test_autocomplete_offers_rosters_options_and_values(club, tug_of_war):
    assert await club.suggest(club.one, "game join", "roster") == []
    await club.slash(club.one, "game new", scenario=tug_of_war)
    assert await club.suggest(club.one, "game join", "roster", "bl") == ["Blues"]
    assert await club.suggest(club.one, "game option", "value", name="goal") == ["1", "3", "99"]


async def test_the_seed_is_posted_at_the_end_and_matches_its_hash(tug):
    await tug.concede(tug.one)
    sealed, _digest, seed = re.findall(r"\b[0-9a-f]{64}\b", tug.transcript())
    assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() == sealed


@pytest.mark.parametrize("first_opponent", ["one", "guest"])
async def test_a_turn_clock_does_not_bind_someone_who_joins_later(club, tug_of_war, first_opponent):
    leaver = getattr(club, first_opponent)
    await club.slash(club.one, "game new", scenario=tug_of_war)
    for member in (club.one, leaver):
        await club.slash(member, "game join")
    await club.slash(club.one, "game clock", hours=1)
    await club.slash(leaver, "game leave")
    await club.slash(club.two, "game join")
    game = (await club.view()).game
    assert (game.clock_hours, game.request) == (0, None)


async def test_a_lobby_spells_out_only_the_options_that_were_changed(club, tug_of_war):
    await club.slash(club.one, "game new", scenario=tug_of_war)
    assert "Steps to win:" not in club.shown()
    assert [line.detail for line in club.controls() if line.label == "Steps to win"] == ["three"]
    await club.slash(club.one, "game option", name="goal", value="1")
    assert "Changed options\nSteps to win: one" in club.shown()


@pytest.mark.parametrize(("scenario", "unit"), [("toll-bridge", "credits"), ("sewer-fight", "points")])
async def test_a_lobby_prices_the_starters_that_its_sides_would_play(club, scenario, unit):
    await club.slash(club.one, "game new", scenario=scenario)
    await club.press(club.one, "Play the bot")
    priced = re.findall(rf"Side [AB]: .*, with (.*) \([\d,]+ {unit}\)", club.shown())
    assert "Uneven" not in club.shown()
    await club.press(club.one, "Start")
    assert priced == [seat.roster_name for seat in (await club.view()).game.seats]


async def test_a_lobby_warns_while_one_army_is_much_the_greater(club, monkeypatch):
    rules = rules_for("sewer-fight")
    starter = next(iter(rules.starters().values()))
    armies = {
        name: starter.model_copy(
            update={"name": name, "units": (starter.units[0].model_copy(update={"points": points}),)}
        )
        for name, points in {"Patrol": 550, "Picket": 600, "Host": 1645}.items()
    }
    monkeypatch.setattr(type(rules), "starters", lambda _: armies)
    await club.slash(club.one, "game new", scenario="sewer-fight")
    await club.slash(club.two, "game join", roster="Host", side="B")
    assert "with Host (1,645 points)" in club.shown() and "Uneven" not in club.shown()
    await club.slash(club.one, "game join")
    assert "with Patrol (550 points)" in club.shown()
    assert "Uneven: B has 1,095 more points." in club.shown()
    await club.slash(club.two, "game join", roster="Picket")
    assert "with Picket (600 points)" in club.shown() and "Uneven" not in club.shown()


def test_a_quarter_more_is_uneven_and_an_unknown_price_is_not():
    prices = [(1250, 1000), (1000, 1250), (1249, 1000), (1000, 0), (0, 0)]
    assert [much_the_greater(*pair) for pair in prices] == [0, 1, None, None, None]
