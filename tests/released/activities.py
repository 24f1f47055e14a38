"""All else that a release's archive holds, made as a server's members would make it."""

from bot.demo.screen import controls_of
from bot.store import servers
from tests.campaign.league import League, gang_file
from tests.cogs.test_advance_orders import undo_by_consent
from tests.cogs.test_campaign_dice import publish
from tests.faults.access_stages import map_file
from tests.gang.player import Player
from tests.harness import answers
from tests.house_rules import files as house
from tests.scenarios.files.files import example as scenario_file
from tests.server.test_settings import pick, set_default


async def move_on(club):
    club.channel = club.new_channel()
    await club.env.advance_time(60)


async def campaigns(club):
    """One that runs itself, with a round half played, and one of armies. Gives the first one's files."""
    league = await League.of(club, "toll-bridge", players=0)
    await club.press(league.organiser, "Run it for me", on=await league.setup_page())
    await league.set_up("Scenarios", order="Toll Bridge\nTwo Sumps\nSpilled Cargo")
    await league.set_up("Credits and XP", starting_xp=8)
    await league.organiser.submit_modal(await league.order("cards"), {"answer": "Stash\nFavour\nMap"})
    members = club.one, club.two, club.simulation.member("Player 3"), club.simulation.member("Player 4")
    league.players = dict(zip(("Rats", "Vipers", "Hounds", "Crows"), members, strict=True))
    for name, member in league.players.items():
        await club.slash(member, "campaign join", name=name, file=gang_file())
    await league.order("pair")
    campaign = await league.campaign()
    for battle in campaign.battles:
        first, second = (campaign.entrant(number).name for number in sorted(battle.entrants))
        thread = await league.start(battle.number, first)
        if first == "Rats":
            await league.concede(thread, second)
    rats = await Player(club, club.one).open()
    await rats.press("Advance", "Boss", "Trick Shot")
    await league.order("injure", gang="Rats", fighter="Ann", injury="Critical Injury")
    await league.order("injure", gang="Vipers", fighter="Bob", injury="Captured", enemy="Rats")
    await club.slash(club.one, "campaign upload", file=gang_file(credits=500))
    await publish(league, club.two)
    files = answers(await club.slash(club.one, "campaign download"))[-1].attachments

    await move_on(club)
    await club.slash(club.guest, "campaign create", name="The Long War", scenario="sewer-fight")
    for member in (club.one, club.two):
        await club.slash(member, "campaign join", file=house.army(), name=f"{member.name}'s army")
    await club.slash(club.guest, "campaign pair")
    return {file.filename: await file.read() for file in files if file.filename in ("dice.json", "gang.csv")}


async def belongings(club):
    one, admin = club.one, club.moderator("Admin")
    await club.press(one, "Save", on=await club.slash(one, "roster upload", file=gang_file(), name="Saved"))
    await club.slash(one, "roster upload", file=gang_file(), name="Draft")
    await club.slash(one, "map upload", file=map_file("Own map"))
    await club.slash(one, "scenario upload", file=("mine.toml", scenario_file().encode()))
    await club.slash(one, "dice save", name="volley", dice="10d6 3+")
    await club.slash(one, "reminders quiet", start="22:00", end="7:00", timezone="Europe/London")
    await club.slash(club.two, "messages", form="long")
    await house.upload(club, "necromunda", house.example(), member=admin)
    await house.upload(club, "wh40k", house.FOR_40K, "more.toml", member=admin)
    await pick(club, admin, "referee_role", club.guild.create_role("Referee"))
    await set_default(club, admin, "Toll Bridge", "Round limit", "10")


async def games(club):
    one, two = club.one, club.two

    async def begin(scenario="toll-bridge", mode="board"):
        await move_on(club)
        await club.begin(scenario, mode)

    async def deploy():
        while (await club.view()).state.round == 0:
            await club.press(await club.to_play(), "Deploy")

    await move_on(club)
    await club.slash(one, "challenge", scenario="sewer-fight")
    await club.slash(one, "game option", name="map", value="Own map")

    await begin("Two Sumps")
    await club.slash(one, "game draw")

    await move_on(club)
    await house.begin(club, "toll-bridge", "table", house.gang())
    await club.slash(one, "roll", dice="2d6", private=True)
    await club.slash(one, "shoot", shooter="A2", target="B2", weapon="Lasgun", range="short")
    await club.slash(one, "declare", piece="A1", reason="Old song", roll="save", effect="+1")

    await move_on(club)
    await club.slash(one, "game new", scenario="sewer-fight", mode="table")
    for member in (one, two):
        page = await club.slash(member, "roster upload", file=house.army(), name="Waders")
        await club.press(member, "Save", on=page)
        await club.slash(member, "game join", roster="Waders")
    await club.slash(one, "game start")
    await club.slash(one, "declare", piece="A1", reason="Old song", roll="save", effect="+1")

    await begin()
    await club.slash(one, "game clock", hours=48)
    await club.press(two, "Agree")
    await deploy()
    active = await club.to_play()
    waiting = two if active is one else one
    await club.press(active, "Accept all", on=await club.slash(active, "plan"))
    await undo_by_consent(club, active, waiting)
    await club.press(waiting, "Accept all", on=await club.slash(waiting, "plan"))
    await club.slash(active, "plan")
    page = await club.slash(waiting, "queue")
    for _ in range(3):
        await controls_of(answers(page)[-1])[0].use(waiting)

    await begin(mode="table")
    await club.concede(one)
    await club.press(one, "Rematch")
    await club.slash(one, "record")
    await club.slash(club.guest, "watch")
    await club.slash(club.guest, "help")

    await begin(mode="table")
    await club.slash(club.moderator(), "game abandon")


async def loose_ends(club):
    """Posts that Discord has refused, and a server that has left. The bot would soon tidy them away."""
    hall, elsewhere = club.simulation.channel, club.new_channel()
    await club.begin("toll-bridge", "table", channel=elsewhere)
    for channel in (hall, elsewhere):
        club.env.inject_error("POST", f"/channels/{channel.id}/messages", status=403, code=50013, times=9)
    bonus = {"campaign": "Sump War", "gang": "Rats", "fact": "extra points", "value": "1"}
    await club.slash(club.guest, "campaign correct", elsewhere, **bonus)
    await club.concede(club.two, elsewhere)
    async with club.bot.db.transaction() as tx:
        await servers.note_departures(tx, [1], club.bot.games.clock())
