"""A player's own page in a campaign, and founding a roster there."""

from collections.abc import Sequence

from bot.campaign.change import CampaignChange, CampaignView
from bot.campaign.pages import PlayerPage
from bot.campaign.records import Entrant
from bot.engine import Order
from bot.present.panels import Form, Item, Question
from bot.refusal import Refusal
from bot.service.campaigns.service import Action
from bot.store import campaigns
from bot.ui.ask import Ask
from bot.ui.campaigns import controls, player, requests, rosters
from bot.ui.campaigns.requests import CAMPAIGN, courier_of
from bot.ui.cog import Cog, pressed, slash
from bot.ui.ids import UnknownControl, control
from bot.ui.message import Message, Upload


class _OutOfDate(Refusal):
    def __init__(self) -> None:
        super().__init__("That page was out of date, so nothing was changed. This one is fresh.")


def _page(ask: Ask, view: CampaignView, entrant: Entrant, name: str) -> PlayerPage | None:
    courier_of(ask.bot).service.draft(view, ask.caller).require_player_of(entrant)
    return view.campaign.core_game.player_page(view, entrant, name, ask.person.id)


async def _drawn(
    ask: Ask, view: CampaignView, entrant: Entrant, name: str = "", news: Sequence[str] = ()
) -> Message:
    def draw() -> Message:
        page = _page(ask, view, entrant, name)
        return (
            player.message(view.campaign, entrant, page, news) if page else rosters.roster_page(view, entrant)
        )

    return await ask.games.work(draw)


async def _change(ask: Ask, campaign: int, action: Action) -> CampaignChange:
    return await courier_of(ask.bot).service.change(ask.caller, campaign, action)


async def _show_and_announce(ask: Ask, change: CampaignChange, entrant: Entrant, name: str) -> None:
    """The page tells what happened, so no second private message does."""
    news = [line.told(change.campaign) for line in change.lines]
    page = await _drawn(ask, change, entrant, name, [*news, *change.whispers])
    posts_here = any(
        (each.channel or change.campaign.channel) == ask.caller.channel for each in change.notices
    )
    await (ask.acknowledge() if posts_here else ask.show(page))
    delay = await courier_of(ask.bot).deliver(change.campaign.id)
    if posts_here:  # the post would push the page off a phone's screen, so the page follows it
        await ask.whisper(page)
        if ask.pressed and ask.pressed.flags.ephemeral:
            await ask.strip_controls()
    if delay:
        await ask.whisper(f"That is saved, but {delay}")


class PlayersPage(Cog):
    @slash("gang", gang=("Organiser: another player's gang", requests.entrants), campaign=CAMPAIGN)
    async def gang(self, ask: Ask, gang: str | None = None, campaign: str | None = None) -> None:
        """Your gang in a campaign: income, advancements, trading, recruits and captives."""
        view = await requests.look(ask, campaign)
        if gang is None:
            await self._show_own(ask, view)
        else:
            await ask.show(await _drawn(ask, view, requests.entrant_named(ask, view, gang)))

    @pressed("gang-own")
    async def press_own(self, ask: Ask, campaign: int) -> None:
        await self._show_own(ask, await requests.look(ask, campaign))

    @pressed("gang-after")
    async def press_after(self, ask: Ask, game: int) -> None:
        """From a battle's last message."""
        if (link := await campaigns.link_of(ask.db, game)) is None:
            raise Refusal("This battle's campaign has been deleted.")
        await self.press_own(ask, link.campaign)

    async def _show_own(self, ask: Ask, view: CampaignView) -> None:
        campaign = view.campaign
        if entrant := campaign.entrant_of(ask.person.id):
            await ask.show(await _drawn(ask, view, entrant))
            return
        text = f"You have no roster in {campaign.name}. See anyone's with /campaign gang."
        await ask.show(Message.plain(text, [controls.next_steps(campaign)[:1] + controls.founding(campaign)]))

    @pressed("gang", defer=False)
    async def press(
        self, ask: Ask, campaign: int, number: int, version: str, name: str, place: int, key: str
    ) -> None:
        key = key or ask.choice
        if not key.startswith(player.FORM) or ask.answers:
            ask.expect_edit()

        def offered(view: CampaignView) -> tuple[Entrant, Order | Form]:
            entrant = requests.entrant_pressed(ask, view.campaign, number)
            page = _page(ask, view, entrant, name)
            action = player.find(page, key) if page and page.version == version else None
            if not isinstance(action, Order | Form):
                raise _OutOfDate
            return entrant, action

        following = name

        def take(change: CampaignChange) -> None:
            nonlocal following
            entrant, step = offered(change)
            if isinstance(step, Form):
                step = step.build(ask.answers_to(step.questions))
            following = change.campaign.core_game.take_step(change, entrant, step, name)

        try:
            if key.startswith(player.PAGE):
                await self._turn(ask, campaign, number, key.removeprefix(player.PAGE))
            elif key.startswith(player.FORM) and not ask.answers:
                view = await requests.look(ask, campaign)
                _, form = await ask.games.work(lambda: offered(view))
                assert isinstance(form, Form)
                form_id = control("gang", campaign, number, version, name, place, key)
                await ask.form(form_id, form.title, form.questions)
            else:
                change = await _change(ask, campaign, take)
                await _show_and_announce(ask, change, change.campaign.entrant(number), following)
        except _OutOfDate as stale:
            await self._turn(ask, campaign, number, name, [str(stale)])

    async def _turn(self, ask: Ask, campaign: int, number: int, name: str, news: Sequence[str] = ()) -> None:
        view = await requests.look(ask, campaign)
        entrant = requests.entrant_pressed(ask, view.campaign, number)
        await ask.show(await _drawn(ask, view, entrant, name, news))

    @pressed("gang-file")
    async def download(self, ask: Ask, campaign: int, number: int) -> None:
        view = await requests.look(ask, campaign)
        entrant = requests.entrant_pressed(ask, view.campaign, number)
        body = await ask.games.slow_work(lambda: view.campaign.core_game.roster_file(view, entrant))
        if body is None:
            raise UnknownControl
        message = Message.plain(
            f"{entrant.name}, as it stands. /campaign upload and /roster upload both read it."
        )
        message.uploads = [Upload("gang.csv", body)]
        await ask.whisper(message)

    @pressed("gang-found", defer=False)
    async def found(self, ask: Ask, campaign: int) -> None:
        """Opens the form, and takes its answers."""
        found = (await requests.look(ask, campaign)).campaign
        if own := found.entrant_of(ask.person.id):
            raise Refusal(f"You have {own.name} in this campaign already. See it with /gang.")
        lists = [Item(key, name) for key, name in found.core_game.founding_lists(found).items()]
        if not lists or not found.is_open:
            raise Refusal("This campaign takes no new gangs that way. Bring a roster with /campaign join.")
        house = Question("house", "House", f"You have {found.setup.economy.budget} credits to spend.", lists)
        questions = house, Question("name", "The gang's name")
        if not ask.answers:
            await ask.form(control("gang-found", campaign), "Found a gang", questions)
            return
        ask.expect_edit()
        [key], [name] = ask.answers_to(questions).values()
        change = await _change(
            ask, campaign, lambda change: change.campaign.core_game.found(change, key, name)
        )
        await _show_and_announce(ask, change, change.campaign.find_entrant(None, ask.person.id), "")
