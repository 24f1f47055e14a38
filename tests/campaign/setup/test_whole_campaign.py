"""Six players, four rounds, and an organiser who does nothing after the set-up."""

from bot.campaign.setup.model import DAY, HOUR
from bot.store import campaigns
from tests.campaign.league import League, gang_file
from tests.harness import said

NAMES = ["Rats", "Vipers", "Hounds", "Crows", "Eels", "Moths"]


async def shot_into_cover(league, thread):
    """The Rats' Boss has BS 4+, and rolls a 4 at Long range against partial cover."""
    club = league.club
    state = (await club.view(thread)).state
    side = next(side for side in (0, 1) if state.name(side) == "Rats")
    shooter, target = state.crew(side)[0], state.crew(1 - side)[0]
    assert shooter.card.name == "Boss"
    club.script(4)
    asked = {"shooter": shooter.id, "target": target.id, "range": "long", "cover": "partial"}
    before = len(await club.log(thread))
    await club.slash(league.players["Rats"], "shoot", channel=thread, **asked)
    return next(entry.event for entry in (await club.log(thread))[before:] if entry.event.needed)


async def start_round(league):
    """Each battle's thread, with its winner and its loser to be: whoever joined first wins."""
    campaign, started = await league.campaign(), []
    for battle in campaign.open_battles:
        winner, loser = (NAMES[number - 1] for number in sorted(battle.entrants))
        started.append((await league.start(battle.number, winner), winner, loser))
    assert len(started) == 3
    return started


async def test_a_campaign_runs_itself(club):
    league = League(club)
    created = await league.order("create", name="Sump War", scenario="toll-bridge", mode="table")
    await club.press(league.organiser, "Run it for me", on=created)
    await league.set_up("Scenarios", order="Toll Bridge\nBad Blood\nSpilled Cargo")
    await league.set_up("Rounds", rounds=4)
    await league.set_up("Credits and XP", starting_xp=8)
    set_up = (await league.campaign()).logged
    league.organiser = None  # nothing below can act as the organiser

    members = [club.one, club.two, *(club.simulation.member(f"Player {n}") for n in range(3, 7))]
    league.players = dict(zip(NAMES, members, strict=True))
    for name, member in league.players.items():
        await club.slash(member, "campaign join", name=name, file=gang_file())
    await club.env.advance_time(3 * DAY + HOUR)

    # Round 1: a 4 misses, since cover makes it 5+.
    battles = await start_round(league)
    assert (await shot_into_cover(league, battles[0][0])).needed == 5
    for thread, _, loser in battles:
        await league.concede(thread, loser)

    # Boss has 8 XP and 1 for the battle, which is what a chosen Primary skill costs.
    page = await club.slash(club.one, "gang")
    for label in ("Advance", "Boss", "Trick Shot"):
        await club.press(club.one, label, on=page)
    assert (await league.fighter("Rats", "Boss")).card.xp == 0, said(page)
    await club.env.advance_time(DAY + HOUR)

    # Round 2: the same 4 hits. One battle is left unfinished, and the bot restarts before the deadline.
    battles = await start_round(league)
    shot = await shot_into_cover(league, battles[0][0])
    assert (shot.needed, shot.dice[0]) == (4, 4)
    for thread, _, loser in battles[:2]:
        await league.concede(thread, loser)
    await club.env.advance_time(6 * DAY)
    await club.restart()
    assert (await league.campaign()).round == 2
    await club.env.advance_time(DAY + HOUR)
    assert "Adjudicated at the deadline" in club.transcript(battles[2][0])

    for _ in (3, 4):
        await club.env.advance_time(DAY + HOUR)
        for thread, _, loser in await start_round(league):
            await league.concede(thread, loser)
    await club.env.advance_time(30 * DAY)

    campaign, told = await league.campaign(), club.transcript()
    played = [campaign.rules_of(battle).title for battle in campaign.battles]
    assert played == [
        title for title in ("Toll Bridge", "Bad Blood", "Spilled Cargo", "Toll Bridge") for _ in "123"
    ]
    assert [battle.number for battle in campaign.battles if battle.overdue] == [6]
    assert len({frozenset(battle.entrants) for battle in campaign.battles}) == 12
    assert len(campaign.territories_of(campaign.entrant(1))) == 4
    once = ["The deadline is near", "The campaign ends after round 4. First place: Rats."]
    assert [told.count(text) for text in (*once, *(f"This is round {n} of 4." for n in "1234"))] == [1] * 6
    [pinned] = [message for message in club.public() if message.pinned]
    assert "Won by Rats. Standings, with points: 1. Rats, 16;" in pinned.attachments[0].description
    log = await campaigns.lines(club.bot.db, campaign.id, set_up, campaign.logged)
    assert club.guest.id not in {line.by for line in log}
