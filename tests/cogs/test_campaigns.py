from bot.campaign.setup.model import DAY
from bot.systems.necromunda.campaign.gangs import FighterStatus
from tests.campaign.league import League, gang_file
from tests.harness import answers, plain, said, whispered


async def take_out(league, thread, name, *d66):
    """One of the Rats goes Out of Action, with this lasting injury."""
    league.club.script(*d66)
    options = {"fighter": name, "status": "Out of Action"}
    await league.club.slash(league.players["Rats"], "bridge status", channel=thread, **options)


async def crew(club, thread, side):
    return {fighter.card.name: fighter.card for fighter in (await club.view(thread)).state.crew(side)}


async def test_four_players_play_three_rounds(club):
    league = await League.of(club, "toll-bridge", players=4)
    rats, vipers = league.players["Rats"], league.players["Vipers"]
    await league.set_up("Credits and XP", settlement_dice=0)  # so only the battles could pay
    await league.organiser.submit_modal(await league.order("cards"), {"answer": "Map: see more\nRope\nLamp"})

    # Round 1: Ann of the Rats loses an eye, but the Rats win, and bank the doc's visit.
    await league.press(league.organiser, "Pair round 1")
    first = await league.start(1, "Rats")
    await take_out(league, first, "A3", 4, 4)
    await league.concede(first, "Vipers")
    assert "Ann: Eye Injury; BS 4+ → 5+; +1 XP (now 1). In Recovery" in club.transcript(first)
    assert "is for Player One" in whispered(await league.press(vipers, "Take Rope", first))
    await league.press(rats, "Take Rope", first)
    await league.press(vipers, "Take Map", first)
    await league.concede(await league.start(2, "Crows"), "Crows")

    # Round 2: winner meets winner. Ann sits out, and Bob is critically injured.
    await club.env.advance_time(DAY + 5)  # nobody has pressed Done in /gang
    await league.press(league.organiser, "Pair round 2")
    assert league.thread(3).name.startswith("Battle 3: Hounds v Rats")
    second = await league.start(3, "Hounds")
    assert list(await crew(club, second, 1)) == ["Boss", "Second", "Bob"]
    await take_out(league, second, "B3", 6, 3)
    await club.restart()
    await league.concede(second, "Rats")
    await league.concede(await league.start(4, "Vipers"), "Crows")
    assert (await league.fighter("Rats", "Bob")).status is FighterStatus.CRITICAL

    # Round 3 waits for the doc. His 1 would kill Bob, but the visit from round 1 cannot fail.
    await club.env.advance_time(DAY + 5)
    await league.order("pair")
    [last] = [b for b in (await league.campaign()).open_battles if 1 in b.entrants]
    assert "first see to Bob" in whispered(
        await club.press(rats, "Start", channel=league.thread(last.number))
    )
    page = await league.press(rats, "To the doc", second)
    club.script(1, 6)
    await club.press(rats, "Spend a free visit", on=page)
    assert "The doc rolls 6: Bob lives" in club.transcript(second)
    third = await league.start(last.number, "Rats")
    fielded = await crew(club, third, last.entrants.index(1))
    assert list(fielded) == ["Boss", "Second", "Ann"]
    assert (fielded["Ann"].stats.ballistic_skill, fielded["Ann"].injuries) == (5, ("Eye Injury",))
    await league.concede(third, "Crows")
    await league.concede(await league.start(11 - last.number, "Vipers"), "Vipers")
    await club.press(league.organiser, "End it", on=await league.order("end"))

    assert "First place: Hounds" in club.transcript()
    tables = await league.download()
    columns = ("Name", "Points", "Free doc visits", "Credits", "Reward cards")
    assert [tuple(row[column] for column in columns) for row in tables["standings"]] == [
        ("Hounds", "9", "3", "100", ""),
        ("Rats", "6", "1", "100", "Rope"),
        ("Vipers", "3", "1", "100", "Map"),
        ("Crows", "0", "0", "100", ""),
    ]
    assert len({frozenset((row["Side A"], row["Side B"])) for row in tables["battles"]}) == 6
    own = {
        row["Name"]: (row["Status"], row["BS"], row["XP"])
        for row in tables["fighters"]
        if row["Gang"] == "Rats"
    }
    assert own == {
        "Boss": ("fit", "4", "3"),
        "Second": ("fit", "4", "3"),
        "Ann": ("fit", "5", "2"),
        "Bob": ("fit", "4", "2"),
    }


async def test_a_paid_visit_pressed_twice_is_paid_once(club):
    league = await League.of(club, "toll-bridge")
    await league.order("injure", gang="Rats", fighter="Ann", injury="Critical Injury")
    page = await club.slash(club.one, "campaign doc")
    club.script(2, 3, 4, 4, 6)
    await club.press(club.one, "Ask the fee", on=page)
    message = answers(page)[-1]
    await league.press_twice(club.one, "Pay 50", message)
    shown = whispered(await club.slash(club.one, "campaign gang"))
    assert "50 credits ·" in shown and "Ann: in Recovery" in shown and "Injuries: Hobbled" in shown
    assert [row["Dice"] for row in (await league.download())["log"] if row["Dice"]] == ["2 3", "4", "4 6"]


async def test_letting_a_patient_die_takes_a_second_press(club):
    league = await League.of(club, "toll-bridge")
    await league.order("injure", gang="Rats", fighter="Ann", injury="Critical Injury")
    page = await club.slash(club.one, "campaign doc")
    for status in (FighterStatus.CRITICAL, FighterStatus.DEAD):
        await club.press(club.one, "Let them die", on=page)
        assert (await league.fighter("Rats", "Ann")).status is status


async def test_a_later_upload_waits_for_the_organiser(club):
    league = await League.of(club, "toll-bridge")
    await league.order("injure", gang="Rats", fighter="Ann", injury="Eye Injury")
    file = gang_file(Ann="5 4+ 5+ 3 3 1 4+ 1 6+ 7+ 7+ 7+ Lasgun")
    await club.slash(club.one, "campaign upload", file=file)
    assert club.pings() == [[league.organiser.id]]
    page = await league.press(league.organiser, "Review the upload")
    assert "Ann: gains Lasgun; loses Autogun." in whispered(page)
    assert (await league.fighter("Rats", "Ann")).card.weapons[0].name == "Autogun"
    await club.press(league.organiser, "Approve", on=page)
    card = (await league.fighter("Rats", "Ann")).card
    assert (card.weapons[0].name, card.stats.ballistic_skill, card.injuries) == ("Lasgun", 5, ("Eye Injury",))
    history = whispered(await club.slash(club.two, "campaign history", gang="Rats"))
    assert "Eye Injury" in history and "gains Lasgun" in history and "Vipers" not in history
    assert "changes nothing" in whispered(await club.slash(club.one, "campaign upload", file=file))


async def test_the_roster_page_spends_cards_and_frees_captives(club):
    league = await League.of(club, "toll-bridge")
    await league.order("injure", gang="Vipers", fighter="Bob", injury="Captured", enemy="Rats")
    await league.order("correct", gang="Rats", fact="reward cards", value="Rope; Rope")
    await league.order("advance", gang="Rats", fighter="Ann", gain="T", xp=0, value=30)
    await league.order("purchase", gang="Rats", fighter="Ann", item="Axe", price=10)
    page = await club.slash(club.one, "campaign gang")
    assert "Ganger, 0 XP, 90 credits. Autogun, Axe" in whispered(page)
    message = answers(page)[-1]
    await league.press_twice(club.one, "Rope", message)
    assert len((await league.campaign()).entrants[0].cards) == 1
    await club.press(club.one, "Bob of Vipers", on=page)
    assert (await league.fighter("Vipers", "Bob")).status is FighterStatus.FIT


async def test_bought_ammunition_and_accessories_join_their_weapon_and_go_into_battle(club):
    league = await League.of(club, "toll-bridge")
    for item in ("Long rifle", "Mono-sight", "Static rounds (long rifle)"):
        await league.order("purchase", gang="Rats", fighter="Ann", item=item, price=5)
    assert "gains Mono-sight (Long rifle)" in club.transcript()
    refused = await league.order("purchase", gang="Rats", fighter="Ann", item="Suspensor", price=5)
    assert "no weapon that takes Suspensor" in whispered(refused)
    await league.order("pair")
    battle = (await club.view(await league.start(1, "Rats"))).position.state
    [crew] = [crew for crew in battle.crews if crew.gang.name == "Rats"]
    [rifle] = [card.weapons[-1] for card in crew.gang.fighters if card.name == "Ann"]
    assert (rifle.accessories, [line.name for line in rifle.profiles]) == (("Mono-sight",), ["", "static"])


async def test_a_sewer_fight_campaign_keeps_results_and_station_points(club):
    league = League(club)
    await league.order("create", name="Pipes", scenario="sewer-fight", mode="table")
    for member, name in ((club.one, "Rats"), (club.two, "Vipers")):
        league.players[name] = member
        form = await league.press(member, "Join")
        first = form.modal["components"][0]["component"]["options"][0]["value"]
        await member.submit_modal(form, {"answer": [first], "name": name})
    assert "for another game" in whispered(await league.order("join", file=gang_file()))
    assert "keeps only results" in whispered(await club.slash(club.one, "campaign doc"))
    await league.order("correct", fact="points limit", value="1000")
    await league.order("pair")
    thread = await league.start(1, "Rats")
    state = (await club.view(thread)).state
    troops = next(unit for unit in state.units.values() if unit.side == 0 and unit.is_scoring)
    await club.slash(club.one, "place", channel=thread, piece=troops.id, where="station 1")
    await league.concede(thread, "Vipers")
    result = {"gang": "Vipers", "result": "won", "opponent": "Rats", "score": 4, "opponent_score": 1}
    assert "have a result this round" in whispered(await league.order("record", **result))
    await league.order("record", **result, another=True)
    rows = (await league.download())["standings"]
    assert [(row["Name"], row["Points"], row["Station points for"]) for row in rows] == [
        ("Rats", "3", str(1000 // len(state.stations) + 1)),  # SF-16: a station's share of the limit
        ("Vipers", "3", "4"),
    ]
    assert " points\n" in whispered(await club.slash(club.one, "campaign gang"))


async def test_names_stay_text(club, tug_of_war):
    league = League(club)
    await league.order("create", name="@everyone **war**", scenario=tug_of_war)
    await club.slash(club.one, "campaign join", roster="Reds", name="=SUM(A1) <@1>")
    shown = await club.slash(club.one, "campaign standings")
    assert "=SUM(A1) <@1>" in said(shown) and "<@1>" not in answers(shown)[0].embeds[0].fields[0].value
    assert plain(answers(shown)[0].embeds[0].title) == "@everyone **war**" and not club.pings()
    assert await league.points() == {"'=SUM(A1) <@1>": 0}


async def test_campaigns_are_told_apart_by_channel_name_and_server(club, tug_of_war):
    league = await League.of(club, tug_of_war, roster="Reds")
    assert "called Sump War already" in whispered(
        await league.order("create", name="sump war", scenario=tug_of_war)
    )
    pit = club.guild.create_text_channel("pit")
    await league.order("create", name="Pit War", scenario=tug_of_war, channel=pit)
    await club.slash(club.one, "campaign join", roster="Blues", channel=pit)
    hall = club.guild.create_text_channel("hall")
    assert "more than one campaign" in whispered(
        await club.slash(club.one, "campaign standings", channel=hall)
    )
    assert "Vipers" in said(await club.slash(club.two, "campaign standings", channel=hall))
    assert "Blues" in said(await club.slash(club.two, "campaign standings", campaign="pit"))
    assert await club.suggest(club.one, "campaign gang", "gang", campaign="Pit War") == ["Blues"]
    abroad = club.env.create_guild("Abroad")
    there, visitor = abroad.create_text_channel("there"), abroad.add_member(club.env.create_user("Visitor"))
    await club.env.settle(idle=0.001)
    assert "no campaign" in whispered(
        await club.slash(visitor, "campaign standings", campaign="Sump War", channel=there)
    )


async def test_only_a_campaign_that_has_ended_can_be_deleted(club, tug_of_war):
    league = await League.of(club, tug_of_war, roster="Reds")
    await league.order("pair")
    assert "End it first" in whispered(await league.order("delete", campaign="Sump War"))
    await club.press(league.organiser, "End it", on=await league.order("end"))
    assert not (await club.view(league.thread(1))).game.is_open
    assert "Only the organiser" in whispered(
        await club.slash(club.one, "campaign delete", campaign="Sump War")
    )
    await club.press(league.organiser, "Delete it", on=await league.order("delete", campaign="Sump War"))
    assert "none yet" in whispered(await league.order("list"))
    assert "not on this server" in whispered(await league.press(club.one, "Standings"))


async def test_corrections_are_suggested_with_their_values(club):
    league = await League.of(club, "toll-bridge")

    async def suggested(option, typed="", **filled):
        return await club.suggest(league.organiser, "campaign correct", option, typed, **filled)

    assert "points for a win" in await suggested("fact")
    assert await suggested("fighter", "an", gang="Rats") == ["Ann"]
    assert await suggested("fact", "xp", gang="Rats", fighter="Ann") == ["XP"]
    assert "in Recovery" in await suggested("value", gang="Rats", fighter="Ann", fact="status")


async def test_a_gangs_reputation_is_on_its_page(club):
    name, text = gang_file()
    await League.of(club, "toll-bridge", file=(name, text.replace(b"Credits:", b"Reputation: 7\nCredits:")))
    assert "Reputation 7" in whispered(await club.slash(club.one, "campaign gang"))
