"""The situations in which the access table's requests are tried. Each leaves facts for the table to quote."""

from importlib.resources import files

from bot.campaign.setup.model import Choosing
from bot.demo.screen import controls_of
from bot.store import campaigns
from bot.ui.ids import digest
from tests.campaign.league import League, gang_file
from tests.faults.disk import sql
from tests.faults.playing import own_controls
from tests.harness import answers
from tests.house_rules import files as house

TUG = "tug-of-war"
SCENARIO_FILE = ("brawl.toml", b'title = "Dock Brawl"')
# What only the player may see, and what only this server may.
PRIVATE = ("Hidden Hand", "Unsaved Gang", "secret charge", "an ambush")
LOCAL = (*PRIVATE, "Sump War", "Delta Prime", "Dock Brawl", "The rope is at")


def map_file(name):
    delta = files("data").joinpath("sewer_fight/maps/delta.toml").read_text("utf-8")
    return "map.toml", delta.replace('name = "Delta"', f'name = "{name}"').encode()


class Stages:
    """`one` is the player, `two` the opponent, and `guest` referees or organises."""

    def __init__(self, club):
        self.club, self.facts = club, {}

    async def _note_game(self):
        game = (await self.club.view()).game
        self.facts |= {"game": game.id, "version": game.version}

    async def _begin(self, scenario=TUG, mode="board"):
        await self.club.begin(scenario, mode, referee=self.club.guest)
        await self._note_game()

    async def _export(self):
        [file] = answers(await self.club.slash(self.club.one, "game export"))[-1].attachments
        return file.filename, await file.read()

    async def belongings(self):
        """No game, and things of the player's own."""
        club, one = self.club, self.club.one
        await self._begin()
        self.facts["export"] = await self._export()
        await club.slash(club.guest, "game abandon")
        await club.slash(one, "dice save", name="secret charge", dice="2d6")
        await club.slash(one, "map upload", file=map_file("Delta Prime"))
        await club.slash(one, "scenario upload", file=SCENARIO_FILE)
        await club.press(
            one, "Save", on=await club.slash(one, "roster upload", file=gang_file(), name="Hidden Hand")
        )
        await club.slash(one, "roster view", name="Hidden Hand")
        page = await club.slash(one, "roster upload", file=gang_file(), name="Unsaved Gang")
        [save] = [c for c in controls_of(answers(page)[-1]) if c.kind == "roster-save"]
        _, draft, version, _ = save.custom_id.split("|")
        self.facts |= {"draft": f"{draft}|{version}", "draft_id": draft, "roster": digest("Hidden Hand")}

    async def lobby(self):
        """Side B is free."""
        await self.club.slash(self.club.guest, "game new", scenario=TUG)
        await self.club.slash(self.club.one, "game join")
        await self._note_game()

    async def full_lobby(self):
        await self.lobby()
        await self.club.slash(self.club.two, "game join")

    async def board(self):
        """The player is to act, has given an order and made a secret roll, and has one order queued."""
        club, one = self.club, self.club.one
        await self._begin()
        await club.slash(one, "place", piece="A1", where="the mud")
        await club.slash(one, "roll", dice="d6", reason="an ambush", private=True)
        self.facts["secret"] = (await club.log())[-1].number
        await club.slash(one, "place", piece="A1", where="the cliff")
        page = await club.slash(one, "queue")
        for label in ("A1", "Rest", "Otherwise ask me"):
            await club.press(one, label, on=page)
        await club.slash(club.two, "game draw")
        self.facts["rest"] = next(c for c in own_controls(club.live()) if c.label == "Rest").custom_id[5:]
        await self._note_game()

    async def table(self):
        await self._begin(mode="table")

    async def standing_in(self):
        await self._begin()
        await self.club.slash(self.club.two, "game bot", side="B")

    async def overdue(self):
        """The player's turn clock has run out."""
        await self._begin()
        for member in (self.club.one, self.club.two):
            await self.club.slash(member, "game clock", hours=1)
        await self.club.env.advance_time(3700)
        self.facts["deadline"] = int((await self.club.view()).game.deadline())

    async def finished(self):
        await self._begin()
        await self.club.concede(self.club.two)

    async def rematch_offered(self):
        """By the opponent, who cannot ask twice."""
        await self.finished()
        await self.club.press(self.club.two, "Rematch")

    async def imported(self):
        """The player imported it, so referees it and keeps side A. Side B is free."""
        await self._begin()
        export = await self._export()
        await self.club.slash(self.club.guest, "game abandon")
        await self.club.slash(self.club.one, "game import", file=export)
        await self._note_game()

    async def stranded(self):
        lost = self.club.guild.create_text_channel("lost")
        await self.club.begin(TUG, referee=self.club.guest, channel=lost)
        self.facts["game"] = (await self.club.view(lost)).game.id
        await self.club.bot.get_channel(lost.id).delete()
        await self.club.env.settle(idle=0.001)

    async def damaged(self):
        await self._begin()
        sql(self.club.path, "UPDATE games SET record = json_set(record, '$.format', 99, '$.version', 99)")

    async def toll_bridge(self):
        """At the table, with one fighter on the bridge and one on debris."""
        await self._begin("toll-bridge", "table")
        view = await self.club.view()
        first, second, *_ = (piece.id for piece in view.presenter.pieces(view.state))
        await self.club.slash(self.club.one, "place", piece=first, where="bridge")
        self.club.script(6, 6)  # to land, and to keep their footing
        warning = await self.club.slash(self.club.one, "place", piece=second, where="debris 1")
        await self.club.press(self.club.one, "Do it anyway", on=warning)
        weapon = (await self.club.suggest(self.club.one, "bridge ammo", "weapon", fighter=first))[0]
        self.facts |= {"first": first, "second": second, "weapon": weapon}

    async def sewer_fight(self):
        """At the table, with a unit of each side's in the pipes and one in a station."""
        await self._begin("sewer-fight", "table")
        view = await self.club.view()
        pieces, active = view.presenter.pieces(view.state), view.state.active
        own, enemy = ([p.id for p in pieces if p.side == side] for side in (active, 1 - active))
        await self.club.slash(self.club.one, "place", piece=own[1], where="station 1")
        self.facts |= {"keeper": own[1], "unit": own[0], "enemy": enemy[0]}

    async def declared(self):
        """The server has house rules, and the player has declared a modifier."""
        club = self.club
        await house.upload(club, "necromunda", house.example())
        await house.begin(club, "toll-bridge", "table", house.gang(), referee=club.guest)
        await club.slash(club.one, "declare", piece="A1", reason="Old song", roll="save", effect="+1")
        await self._note_game()

    async def _league(self, scenario="toll-bridge", **options):
        league = await League.of(self.club, scenario, **options)
        [listed] = await campaigns.of_server(self.club.bot.db, self.club.guild.id)
        self.facts["campaign"] = listed.id
        return league

    async def campaign(self):
        """The player's Rats have an upload waiting, a patient, a captive, a card, and a pick of the next."""
        club, league = self.club, await self._league()
        form = await league.order("cards")
        await club.guest.submit_modal(form, {"answer": "\n".join(f"Card {n}: Does {n}." for n in "ABCDEFG")})
        await league.order("record", gang="Rats", result="won", opponent="Vipers")
        await league.press(club.one, "Take")
        await league.press(club.two, "Take")
        await league.order("record", gang="Rats", result="won", opponent="Vipers", another=True)
        self.facts["pick"] = next(
            c.custom_id[10:] for c in controls_of(league.offering("Take")) if "Take" in c.label
        )
        await league.order("injure", gang="Rats", fighter="Ann", injury="Critical Injury")
        await league.order("injure", gang="Vipers", fighter="Bob", injury="Captured", enemy="Rats")
        await league.order("correct", gang="Rats", fighter="Bob", fact="XP", value="20")
        await club.slash(club.one, "campaign upload", file=gang_file(credits=500))
        await league.order("review")
        await club.slash(club.one, "campaign doc")
        await club.slash(club.one, "campaign gang")
        await club.slash(club.one, "gang")

    async def in_battle(self):
        league = await self._league()
        await league.order("pair")
        self.facts["game"] = (await self.club.view(league.thread(1))).game.id

    async def challenged(self):
        await self._league(TUG, roster="Reds")
        await self.club.slash(self.club.one, "campaign challenge", opponent="Vipers")

    async def choosing(self):
        """A round with a deadline is paired, and the opponent has the choice of scenario."""
        league = await self._league()
        await league.set_up(
            "Scenarios", scenarios=["toll-bridge", "bad-blood"], choosing=[Choosing.BY_CHALLENGER.value]
        )
        await league.set_up("Deadlines", round_days=7)
        await league.order("pair")
        self.facts["deadline"] = (await league.campaign()).deadline

    async def held_elsewhere(self):
        hall = self.club.guild.create_text_channel("hall")
        await self.club.slash(self.club.guest, "campaign create", hall, name="Sump War", scenario=TUG)

    async def paired(self):
        """The battle's thread has been deleted."""
        league = await self._league(TUG, roster="Reds")
        await league.order("pair")
        await self.club.bot.get_channel(league.thread(1).id).delete()
        await self.club.env.settle(idle=0.001)

    async def called_off(self):
        league = await self._league(TUG, roster="Reds")
        await league.order("pair")
        await self.club.slash(self.club.guest, "game abandon", channel=league.thread(1))

    async def ended(self):
        league = await self._league(TUG, roster="Reds")
        await self.club.press(self.club.guest, "End it", on=await league.order("end"))
