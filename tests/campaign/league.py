"""Drives a campaign through simcord. The club's guest organises it."""

import csv
import io

from bot.demo.screen import controls_of
from bot.service.campaigns.service import load_view
from bot.store import campaigns
from bot.systems.necromunda.campaign.gangs import gang_of
from tests.harness import answers, control, said

NAMES = ["Rats", "Vipers", "Hounds", "Crows"]


def gang_file(credits=100, **profiles):
    """Boss, Second, Ann and Bob: with so few, all who are fit are in every crew."""
    usual = "5 4+ 4+ 3 3 1 4+ 1 6+ 7+ 7+ 7+ Autogun"
    ranks = {"Boss": "leader", "Second": "champion", "Ann": "ganger", "Bob": "ganger"}
    lines = [f"{name}, {rank}, 50 credits: {profiles.get(name, usual)}" for name, rank in ranks.items()]
    return "gang.txt", "\n".join(["Gang: Mine", f"Credits: {credits}", *lines]).encode()


def prefilled(shown):
    """A form's answers as it opens."""
    fields = [label["component"] for label in shown.modal["components"]]
    ticked = {f["custom_id"]: [o["value"] for o in f.get("options", ()) if o.get("default")] for f in fields}
    return {f["custom_id"]: value for f in fields if (value := f.get("value") or ticked[f["custom_id"]])}


def typed(answers):
    return {key: str(value) if isinstance(value, int) else value for key, value in answers.items()}


class League:
    def __init__(self, club):
        self.club, self.organiser, self.players = club, club.guest, {}

    @classmethod
    async def of(cls, club, scenario, players=2, mode="table", **roster):
        league = cls(club)
        await league.order("create", name="Sump War", scenario=scenario, mode=mode)
        members = [
            club.one,
            club.two,
            *(club.simulation.member(f"Player {n}") for n in range(3, players + 1)),
        ]
        for member, name in zip(members[:players], NAMES, strict=False):
            league.players[name] = member
            joined = await club.slash(member, "campaign join", name=name, **(roster or {"file": gang_file()}))
            assert f"joins with {name}" in club.transcript(), said(joined)
        return league

    async def order(self, command, /, **options):
        return await self.club.slash(self.organiser, f"campaign {command}", **options)

    async def setup_page(self):
        return await self.club.press(self.organiser, "Set-up", on=await self.order("standings"))

    async def set_up(self, form, **changes):
        """Submit one of the Set-up page's forms, with what it shows unless told otherwise."""
        shown = await self.club.press(self.organiser, form, on=await self.setup_page())
        return await self.organiser.submit_modal(shown, prefilled(shown) | typed(changes))

    async def view(self):
        [listed] = await campaigns.of_server(self.club.bot.db, self.club.guild.id)
        return await load_view(self.club.bot.db, listed.id, None)

    async def campaign(self):
        return (await self.view()).campaign

    async def fighter(self, gang, name):
        view = await self.view()
        return gang_of(view, view.campaign.find_entrant(gang, 0)).find(name)

    def thread(self, battle):
        [thread] = [t for t in self.club.channel.threads if t.name.startswith(f"Battle {battle}:")]
        return thread

    async def start(self, battle, gang):
        thread = self.thread(battle)
        result = await self.club.press(self.players[gang], "Start", channel=thread)
        assert (await self.club.view(thread)).position, said(result)
        return thread

    async def concede(self, thread, gang):
        return await self.club.concede(self.players[gang], channel=thread)

    def offering(self, label, channel=None):
        """The newest public message with such a control."""
        messages = reversed(self.club.public(channel))
        return next(m for m in messages if any(label in control.label for control in controls_of(m)))

    async def press(self, member, label, channel=None):
        return await self.club.press(member, label, on=self.offering(label, channel))

    async def press_twice(self, member, label, message):
        return await self.club.together(*[lambda: control(message, label).use(member)] * 2)

    async def files(self):
        return {f.filename: await f.read() for f in answers(await self.order("download"))[-1].attachments}

    async def download(self):
        texts = {
            name: body.decode("utf-8-sig") for name, body in (await self.files()).items() if ".csv" in name
        }
        return {name.removesuffix(".csv"): list(csv.DictReader(io.StringIO(t))) for name, t in texts.items()}

    async def points(self):
        return {row["Name"]: int(row["Points"]) for row in (await self.download())["standings"]}
