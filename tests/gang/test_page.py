"""/gang through the real bot."""

from bot.demo.screen import plain, text_of
from bot.systems.necromunda.campaign.gangs import gang_of
from tests.campaign.league import League, gang_file
from tests.cogs.test_campaign_dice import publish, verified
from tests.gang.player import Player
from tests.harness import answers, control, said, whispered


async def gang(league, name="Rats"):
    view = await league.view()
    return gang_of(view, view.campaign.find_entrant(name, 0))


async def league_with(club, **economy):
    league = await League.of(club, "toll-bridge", players=0)
    await league.set_up("Credits and XP", **economy)
    for member, name in ((club.one, "Rats"), (club.two, "Vipers")):
        league.players[name] = member
        await club.slash(
            member, "campaign join", name=name, file=gang_file(Ann="5 4+ 4+ 3 3 1 4+ 1 6+ 7+ 7+ 7+ Axe")
        )
    return league


async def shoot(league, battle, shooter, **options):
    """One of the Rats rolls a 3 to hit: BS 4+, with +1 at Short range and -1 for partial cover."""
    own, enemy = "AB" if (await league.campaign()).battle(battle).entrants[0] == 1 else "BA"
    club, options = (
        league.club,
        {"shooter": f"{own}{shooter}", "target": f"{enemy}3", "cover": "partial", **options},
    )
    club.script(3)
    return said(await club.slash(club.one, "shoot", channel=league.thread(battle), **options))


async def test_an_ordinary_sequence_takes_15_presses_and_what_it_buys_plays(club, tmp_path):
    league = await league_with(club, starting_xp=8)
    await league.set_up("Territories", list="The Still: D6x10")
    await league.organiser.submit_modal(await league.order("cards"), {"answer": "Stash\nFavour\nMap"})
    await league.order("correct", gang="Rats", fighter="Bob", fact="XP", value="0")
    await league.order("pair")
    thread = await league.start(1, "Rats")
    assert "needs 4+" in (before := await shoot(league, 1, 2)) and "miss" in before
    await league.concede(thread, "Vipers")

    rats = Player(club, club.one)
    await rats.press("Your gang", on=league.offering("Export", thread))
    assert (
        rats.text.index("Waiting")
        < rats.text.index("Income from Settlement, The Still")
        < rats.text.index("Spend XP")
    )
    club.script(2, 4, 3, 4, 4, 3)  # the two incomes, Ann's roll and the rarity roll
    await rats.press("Collect income", "Take Map", "Roll for Ann", "Improve M")
    await rats.press("Advance", "Second", "Trick Shot · 9 XP")
    await rats.press("Trade", "Seek rare goods (2D6 + 3)", "Boss", "Boltgun · 55")
    await rats.press("Recruit", "Juve · 20", "Done")
    assert rats.presses == 15 and "Nothing is waiting" in rats.text
    books = await gang(league)
    assert (books.credits, books.rating, books.reputation) == (
        100 + 20 + 40 - 55 - 20,
        200 + 10 + 20 + 55 + 20,
        None,
    )
    posted = club.transcript(thread)
    for words in (
        "The Still: 40 credits",
        "2D6 rolls 3 + 4",
        "Rare (10)",
        "Second learns Trick Shot; the rarity roll; Boltgun for Boss",
    ):
        assert words in posted

    await league.order("pair")
    await league.start(2, "Vipers")
    assert (
        "needs 3+" in (after := await shoot(league, 2, 2)) and "Trick Shot" in after and "miss" not in after
    )
    assert "Boltgun" in await shoot(league, 2, 1, weapon="Boltgun")


async def test_a_doubled_or_stale_press_changes_nothing_even_after_a_restart(club):
    league = await League.of(club, "toll-bridge")
    rats, other = await Player(club, club.one).open(), await Player(club, club.one).open()
    for page in (rats, other):
        await page.press("Trade", "Ann")
    await club.restart()
    await league.press_twice(club.one, "Lasgun · 15", rats.message)
    await other.press("Lasgun · 15")
    assert "out of date, so nothing was changed" in other.text and "85 credits" in other.text
    books = await gang(league)
    assert (books.credits, [weapon.name for weapon in books.find("Ann").card.weapons]) == (
        85,
        ["Autogun", "Lasgun"],
    )
    assert "That is for" in whispered(await club.slash(club.two, "gang", gang="Rats"))


async def test_a_newcomer_founds_a_gang_and_it_takes_the_field(club):
    league = await League.of(club, "toll-bridge", players=1)
    new = await Player(club, club.two).open()
    await new.fill("Found a gang", house=["goliath"], name="Slabs")
    assert "865 credits" in new.text
    await new.press("True Grit", "Arm ", "Boltgun · 55", "Fighters", "Leader")
    await new.fill("Rename", name="Krug")
    await new.press("Boltgun")
    assert "Krug" in new.text and "865 credits" in new.text
    await league.order("pair")
    assert "still being founded" in whispered(await club.press(club.one, "Start", channel=league.thread(1)))
    await new.press("Overview", "Fill the rest for me", "Finish founding")
    books = await gang(league, "Slabs")
    assert books.rating + books.credits == 1000 and books.find("Krug").card.skills == ("True Grit",)
    await league.start(1, "Rats")
    await new.open()
    assert "open again when your battle is over" in new.text and not new.offers("Trade")


async def test_a_ransom_is_agreed_on_two_pages_and_the_organiser_takes_it_back(club):
    league = await League.of(club, "toll-bridge")
    await league.order("injure", gang="Vipers", fighter="Bob", injury="Captured", enemy="Rats")
    rats = await (await Player(club, club.one).open()).press("Captives")
    await rats.fill("Ask a ransom", credits="lots")
    assert "whole number" in whispered(rats.result)
    await rats.fill("Ask a ransom", credits="40")
    asked = club.public()[-1]
    assert [user.id for user in asked.mentions] == [club.two.id] and "40 credits" in plain(text_of(asked))
    vipers = await Player(club, club.two).press("Your gang", on=asked)
    await vipers.press("Answer the ransom", "Agree to 40")
    assert [(await gang(league, name)).credits for name in ("Rats", "Vipers")] == [140, 60]
    assert not vipers.offers("Undo") and not vipers.offers("back")
    organiser = await Player(club, club.guest).open(gang="Vipers")
    await organiser.press("Take a step back", "Take back: Bob ransomed for 40")
    assert [(await gang(league, name)).credits for name in ("Rats", "Vipers")] == [100, 100]
    assert (await league.fighter("Vipers", "Bob")).status == "captured"


async def test_every_roll_of_the_page_is_verified(club, tmp_path):
    league = await league_with(club, starting_xp=6)
    await league.organiser.submit_modal(await league.order("cards"), {"answer": "Stash\nFavour\nMap"})
    await league.order("record", gang="Rats", result="won", opponent="Vipers")
    assert "Favour" in club.transcript().partition("Rats to pick")[2]
    assert "Favour" in whispered(await club.slash(club.two, "campaign gang"))  # the cards still to pick
    rats = await Player(club, club.one).open()
    await rats.press(
        "Collect income",
        "Take Map",
        "Roll for 2 gangers",
        "Advance",
        "Boss",
        "A random Combat skill",
        "Trade",
        "Seek",
    )
    rolls = (await league.campaign()).rolls
    await publish(league, club.two)
    assert rolls == 6 and f"{rolls} rolls" in verified(tmp_path, (await league.files())["dice.json"])


async def test_both_downloads_upload_again(club):
    league = await League.of(club, "toll-bridge", roster="Dock Rats")
    rats = await (await Player(club, club.one).open()).press("Download")
    own = "gang.csv", await answers(rats.result)[-1].attachments[0].read()
    table = "fighters.csv", (await league.files())["fighters.csv"]
    for file in (own, table):
        assert "changes nothing" in whispered(await club.slash(club.one, "campaign upload", file=file))
    assert "several gangs: Rats, Vipers" in whispered(await club.slash(club.one, "roster upload", file=table))


async def test_the_public_page_tells_gear_that_plays_from_gear_that_does_not(club):
    league = await League.of(club, "toll-bridge")
    for item in ("Lucky boot", "Respirator"):
        await league.order("purchase", gang="Rats", fighter="Ann", item=item, price=5)
    page = whispered(await club.slash(club.two, "campaign gang", gang="Rats"))
    assert "Not applied: Lucky boot" in page and "Applied: Autogun, Respirator" in page


async def test_an_armys_page_is_its_roster(club):
    await League.of(club, "sewer-fight", players=0)
    page = await club.slash(club.one, "gang")
    assert "no roster" in whispered(page) and control(answers(page)[-1], "Join")


async def test_a_rescue_battle_is_played_and_its_rewards_are_entered(club):
    league = await League.of(club, "toll-bridge")
    await league.order("injure", gang="Vipers", fighter="Bob", injury="Captured", enemy="Rats")
    vipers = await (await Player(club, club.two).open()).press("Captives", "Fight a rescue battle")
    thread = await league.start(1, "Vipers")
    state = (await club.view(thread)).position.state
    assert (state.scenario.title, state.attacker, state.crews[0].gang.name) == ("Last Gate", 0, "Vipers")
    club.script(3, 4, 2)  # Last Gate pays its winner 2D6 x 10 and 2 Reputation, and its loser D6 x 10
    await league.concede(thread, "Rats")
    await vipers.press("After the battle", on=league.offering("After the battle", thread))
    assert "It earned 70 credits and +2 Reputation" in vipers.text
    books = await gang(league, "Vipers")
    assert (books.credits, books.reputation, books.find("Bob").status) == (170, 3, "fit")
