"""The schedule and the pinned page, through the real bot."""

import io
import zipfile

from PIL import Image

import data
from bot.campaign.game import GameCampaign
from bot.campaign.records import BattleStage
from bot.campaign.setup import editing
from bot.campaign.setup.model import DAY, HOUR
from bot.refusal import Refusal
from bot.service.campaigns.service import load_view
from bot.service.change import Caller
from bot.store.copies.backup import back_up, restore
from bot.store.records import Person
from bot.ui.campaigns.requests import courier_of
from tests.campaign.league import League
from tests.campaign.setup.books import offered
from tests.cli.test_backup import restart_after
from tests.harness import open_club, said, whispered
from tests.house_rules import files as house
from tests.released.archives import RELEASES


async def paired(club, scenario, players=2, mode="board", **deadlines):
    league = await League.of(club, scenario, players, mode, roster="Reds")
    await league.set_up("Deadlines", round_days=2, **deadlines)
    await league.order("pair")
    return league


def pinned(club):
    return [m for m in club.public() if m.pinned and m.attachments]


async def test_whoever_stalls_forfeits_but_not_one_whose_turn_has_just_come(club, tug_of_war):
    league = await paired(club, tug_of_war, 4, overrun=["forfeit"], reminder_hours=12)
    await club.slash(league.players["Crows"], "reminders off")
    await league.start(1, "Rats")
    await club.env.advance_time(36 * HOUR + 5)
    assert club.transcript().count("The deadline is near") == 1
    assert club.pings()[-1] == [league.players[name].id for name in ("Rats", "Vipers", "Hounds")]
    await league.start(2, "Hounds")
    await club.env.advance_time(12 * HOUR)
    assert [(b.winner, b.overdue) for b in (await league.campaign()).battles] == [(1, True), (None, True)]
    assert "Forfeited at the deadline by Rats" in club.transcript(league.thread(1))
    assert club.transcript().count("The deadline is near") == 1


async def test_the_bot_plays_a_battle_that_never_started_once_though_it_was_down(club):
    league = await League.of(club, "toll-bridge", mode="board")
    await league.set_up("Deadlines", round_days=2, overrun=["let the bot finish"])
    await league.order("pair")
    await club.bot.get_cog("Reminders").cog_unload()  # its timer stops, as when the bot is down
    await club.env.advance_time(5 * DAY)
    assert (await league.campaign()).open_battles
    for _ in range(2):
        await club.restart()
    [battle] = (await league.campaign()).battles
    assert battle.stage is BattleStage.DECIDED and any(battle.losses)
    assert club.transcript(league.thread(1)).count("The bot plays on for both sides.") == 1


async def test_a_game_at_a_table_is_adjudicated_though_the_bot_was_to_finish(club, tug_of_war):
    league = await paired(club, tug_of_war, mode="table", overrun=["let the bot finish"])
    thread = await league.start(1, "Rats")
    page = await league.setup_page()
    await club.press(league.organiser, "One more day", on=page)
    await club.env.advance_time(2 * DAY + HOUR)
    assert (await league.campaign()).open_battles
    await club.env.advance_time(DAY)
    assert "Adjudicated at the deadline" in club.transcript(thread)


async def test_a_restored_campaign_gets_its_time_again(club, tug_of_war, tmp_path):
    league = await paired(club, tug_of_war)
    back_up(club.path, tmp_path / "monday.db")
    await club.env.advance_time(10 * DAY)
    await restart_after(club, lambda: restore(club.path, tmp_path / "monday.db"))
    await club.env.advance_time(2 * DAY - HOUR)
    assert (await league.campaign()).open_battles
    await club.env.advance_time(2 * HOUR)
    assert not (await league.campaign()).open_battles


async def test_one_pinned_picture_follows_the_campaign(club, tug_of_war):
    league = await League.of(club, tug_of_war, 2, "board", roster="Reds")
    await club.press(league.organiser, "Pinned page: off", on=await league.setup_page())
    await league.order("pair")
    assert "Rats and Vipers (to start battle 1" in pinned(club)[0].attachments[0].description
    await league.start(1, "Rats")
    await club.env.advance_time(301)
    [page] = pinned(club)
    assert "Waiting for: Rats (to move in battle 1" in page.attachments[0].description
    assert Image.open(io.BytesIO(await page.attachments[0].read())).width == 800
    await club.press(league.organiser, "Pinned page: on", on=await league.setup_page())
    assert not pinned(club)


async def test_an_uploaded_scenario_outlives_its_deletion_and_the_challenger_picks_it(club):
    league = await League.of(club, "toll-bridge")
    text = data.read_bytes("necromunda/scenarios/bad-blood.toml").decode().replace("Bad Blood", "Grudge")
    await club.slash(club.one, "scenario upload", file=("grudge.toml", text.encode()))
    await league.set_up("Scenarios", order="Toll Bridge\nGrudge", choosing=["by the challenger's choice"])
    await club.slash(club.one, "scenario delete", name="Grudge")
    await league.order("pair")
    assert not club.channel.threads
    await club.two.submit_modal(
        await league.press(club.two, "Choose the battle"), {"scenario": ["own:Grudge"]}
    )
    thread = await league.start(1, "Rats")
    assert (await club.view(thread)).rules.title == "Grudge"
    await league.concede(thread, "Rats")
    assert (await league.download())["battles"][0]["Scenario"] == "Grudge"


async def test_a_campaign_knows_the_servers_house_rules(club):
    await house.upload(club, "necromunda", house.example())
    league = await League.of(club, "toll-bridge")
    ann = {"gang": "Rats", "fighter": "Ann"}
    bought = await league.order("purchase", item="Eel gun", price=10, **ann)
    learnt = await league.order("advance", gain="Sump Marksman", xp=0, **ann)
    assert "apply" not in said(bought) + said(learnt)
    page = whispered(await club.slash(club.one, "campaign gang"))
    assert "Eel spitter" in page and "ot applied" not in page
    await league.order("pair")
    state = (await club.view(await league.start(1, "Rats"))).state
    card = next(fighter.card for fighter in state.crew(0) if fighter.card.name == "Ann")
    assert "Sump Sniper" in card.skills and "Eel spitter" in [weapon.name for weapon in card.weapons]


async def test_a_campaign_from_the_first_release_can_switch_it_all_on(tmp_path, errors):
    with zipfile.ZipFile(RELEASES[0]) as archive:
        archive.extract("sumpmaster.db", tmp_path)
    async with open_club(tmp_path / "sumpmaster.db") as club:
        [(number,)] = await club.bot.db.rows("SELECT id FROM campaigns")
        old = (await load_view(club.bot.db, number, None)).campaign
        assert old.due is None
        caller = Caller(old.guild, old.channel, Person(id=old.organiser, name="Olga"))
        service = courier_of(club.bot).service
        new = (
            await service.change(caller, number, lambda c: editing.run_by_itself(c, offered(old)))
        ).campaign
        assert new.battles == old.battles and new.setup.post_battle
        assert await club.bot.db.rows("SELECT due > ? FROM campaigns", club.bot.games.clock()) == [(1,)]


async def test_a_challenge_never_holds_up_the_next_pairing(club, tug_of_war):
    league = await League.of(club, tug_of_war, 4, "board", roster="Reds")
    await league.set_up("Deadlines", round_days=7)
    await league.set_up("Rounds", pairs=["bot"], rounds=3, joining_days=3, break_hours=24)
    await league.order("pair")
    for winner, loser in (("Rats", "Vipers"), ("Hounds", "Crows")):
        await league.order("record", gang=winner, result="won", opponent=loser)
    for one, two in (("Rats", "Crows"), ("Vipers", "Hounds")):
        await league.order("challenge", gang=one, opponent=two)
    assert "it is your battle of that round" in club.transcript(await league.start(3, "Rats"))
    await club.env.advance_time(DAY + 5)
    campaign = await league.campaign()
    assert [(b.round, b.stage, {*b.entrants}) for b in campaign.battles[2:]] == [
        (2, BattleStage.FIGHTING, {1, 4}),
        (1, BattleStage.CANCELLED, {2, 3}),
        (2, BattleStage.ARRANGED, {2, 3}),
    ]
    await club.env.advance_time(7 * DAY)
    assert "Adjudicated at the deadline" in club.transcript(league.thread(3))


async def test_a_challenge_between_the_only_two_players_is_their_round(club, tug_of_war):
    league = await League.of(club, tug_of_war, 2, "board", roster="Reds")
    await league.set_up("Deadlines", round_days=7)
    await league.set_up("Rounds", pairs=["bot"], rounds=3, joining_days=1)
    await league.order("challenge", gang="Rats", opponent="Vipers")
    await league.start(1, "Rats")
    await club.env.advance_time(DAY + 5)
    campaign = await league.campaign()
    assert ([b.round for b in campaign.open_battles], campaign.byes) == ([1], [])


async def test_a_battle_that_cannot_be_settled_does_not_stop_the_schedule(club, tug_of_war, monkeypatch):
    def refuse(*_):
        raise Refusal("A card is full.")

    league = await paired(club, tug_of_war)
    monkeypatch.setattr(GameCampaign, "settle", refuse)
    await club.env.advance_time(2 * DAY + 5)
    assert not (await league.campaign()).open_battles
