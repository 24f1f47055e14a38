"""What one gang can and cannot do to another between battles."""

import pytest

from bot.campaign import battles, entrants, results
from bot.campaign.setup.model import HOUR
from bot.refusal import Refusal
from bot.systems.necromunda.campaign.gangs import FighterStatus
from bot.systems.necromunda.campaign.steps import ransoms
from bot.systems.necromunda.campaign.steps.taking import TakeBack
from bot.systems.necromunda.campaign.steps.trading import Buy
from tests.campaign.books import ORGANISER, by
from tests.campaign.league import League
from tests.gang.books import ANN, BOB, Table, orlocks
from tests.gang.player import Player
from tests.harness import whispered

CAPTIVE = {"owner": 2, "fighter": BOB}


@pytest.fixture
def table():
    """The Rats hold the Vipers' Bob."""
    table = Table()
    table.books(2).gang.fighter(BOB).become(FighterStatus.CAPTURED, 1)
    return table


def test_a_rescue_cannot_put_off_a_sale_once_its_time_has_passed(table):
    table.fight()
    assert ransoms.Rescue(**CAPTIVE).is_legal(table.books(2))
    assert "fought 1 more battle." in ransoms.SellCaptive(**CAPTIVE).refusal(table.books())
    table.fight()
    assert "has passed" in ransoms.Rescue(**CAPTIVE).refusal(table.books(2))
    assert ransoms.SellCaptive(**CAPTIVE).is_legal(table.books())


def test_a_ransom_pings_once_and_can_be_withdrawn_by_its_proposer_alone(table):
    for credits in (60, 50):
        table.take(ransoms.Propose(credits=credits, **CAPTIVE))
    assert [list(notice.pings) for notice in table.change.notices[-2:]] == [[2], []]
    shown = table.page(entrant=2).summary
    assert shown.sections[0].lines == ["A ransom for Bob to answer."] and "Nothing" not in str(shown.lines)
    assert "Withdraw it" in table.labels("captives")
    assert "Withdraw it" not in table.labels("captives", entrant=2)
    table.take(ransoms.Withdraw(**CAPTIVE))
    assert not ransoms.Answer(credits=50, accept=True, **CAPTIVE).is_legal(table.books(2))


def test_a_release_is_not_taken_back_once_the_fighter_is_in_a_battle(table):
    table.take(ransoms.Release(**CAPTIVE))
    entrants.join(by(table.change, 3), orlocks("Eels", 0), "Eels")
    results.begin(table.change, battles.arrange(table.change, *table.campaign.entrants[1:]))
    with pytest.raises(Refusal, match="Vipers has begun a battle"):
        table.take(TakeBack(), user=ORGANISER)


def test_nothing_is_undone_after_the_campaign_has_ended(table):
    table.take(Buy(item="Autogun", price=15, fighter=ANN))
    entrants.close(by(table.change, ORGANISER))
    with pytest.raises(Refusal, match="has ended"):
        table.take(TakeBack())


@pytest.mark.parametrize("release", ["done", "a day", "its own player"])
async def test_an_opponent_cannot_start_a_battle_before_you_have_shopped(club, release):
    league = await League.of(club, "toll-bridge")
    await league.order("correct", gang="Rats", fact="credits", value="50")
    await league.order("record", gang="Rats", result="won", opponent="Vipers")
    await (await Player(club, club.two).open()).press("Collect income", "Done")
    await league.order("pair")
    thread, warning = league.thread(2), "Rats has not pressed Done in /gang"
    assert warning in club.transcript(thread)
    assert warning in whispered(await club.press(club.two, "Start", channel=thread))
    rats = await Player(club, club.one).open()
    assert "close when battle 2 starts" in rats.text
    if release == "done":
        await rats.press("Collect income", "Done")
        assert rats.message.id > club.public()[-1].id, "the page follows the post"
    elif release == "a day":
        await club.env.advance_time(24 * HOUR + 5)
    await league.start(2, "Rats" if release == "its own player" else "Vipers")
