"""From `/game new` to `/game start`, and taking a side that falls free later."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Literal

from bot.engine import SIDES, Mode, Option
from bot.engine.names import find
from bot.opponent import Level
from bot.present.panels import Item, Question
from bot.refusal import Refusal
from bot.registry import ScenarioChoice
from bot.service import access, limits
from bot.service.belongings import maps, scenarios
from bot.service.change import Change
from bot.service.finding import challenges
from bot.service.games import Action
from bot.service.seating import joining, lobby
from bot.service.server import admission
from bot.store.records import MAP_OPTION, SIDE_LETTERS, Game
from bot.ui import forms, suggest, threads
from bot.ui.ask import Ask
from bot.ui.cog import Cog, pressed, slash
from bot.ui.ids import control, require_side
from bot.ui.message import MOST_OPTIONS, Message
from bot.ui.suggest import SideLetter, side_of
from bot.ui.text import escape

_SIDE = "Which side: A or B"
_SCENARIO = ("Toll Bridge, Sewer Fight or another", suggest.scenarios)
_MODE = "board: the bot is the table (the default). table: you move real miniatures"
_THREAD = "Open the game in a thread of its own"


async def _rosters(ask: Ask) -> Iterable[str]:
    return await lobby.roster_names(ask.db, ask.caller, (await ask.view()).rules)


async def _rosters_for_scenario(ask: Ask) -> Iterable[str]:
    choice = await scenarios.chosen(ask.db, ask.caller.guild, ask.typed("scenario"))
    return await lobby.roster_names(ask.db, ask.caller, choice.rules)


async def _options(ask: Ask) -> dict[str, str]:
    view = await ask.view()
    return {o.key: f"{o.label} (now {view.game.shown(o)})" for o in view.rules.options(view.game.mode)}


async def _values(ask: Ask) -> dict[str, str]:
    view = await ask.view()
    option = lobby.find_option(view.rules.options(view.game.mode), ask.typed("name"))
    return {**option.choices, **{name: name for name in await _own_maps(ask, view.game, option)}}


async def _own_maps(ask: Ask, game: Game, option: Option) -> list[str]:
    return list(await maps.for_option(ask.db, game.guild, game.scenario, option))


async def _open(
    ask: Ask, scenario: ScenarioChoice, mode: Mode, action: Action, *, thread: bool = False
) -> int | None:
    """Create a game here, or in a new thread, whose id it gives."""
    caller = ask.caller
    if thread:
        # Asked early too, so that a refusal leaves no empty thread.
        await admission.admit(ask.db, caller, "games")
        await limits.require_room(ask.db, caller)
        home = threads.home_for_threads(ask)
        await ask.acknowledge()
        opened = await threads.open_thread(home, f"{scenario.title}: {caller.person.name}'s game")
        caller = replace(caller, channel=opened.id)
    else:
        ask.require_posting()
    game = Game(
        guild=caller.guild,
        channel=caller.channel,
        scenario=scenario.id,
        scenario_file=scenario.file,
        mode=mode,
        referee=caller.person,
        may_pin=ask.may_pin,
    )
    await ask.announce(await ask.games.create(caller, game, action))
    return caller.channel if thread else None


class Lobby(Cog):
    groups = {"game": "Create, join and run this channel's game"}

    @slash("game new", scenario=_SCENARIO, mode=_MODE, thread=_THREAD)
    async def new(
        self, ask: Ask, scenario: str, mode: Literal["board", "table"] = "board", thread: bool = False
    ) -> None:
        """Create a game in this channel. You referee it, and may also join."""
        choice = await scenarios.chosen(ask.db, ask.caller.guild, scenario)
        if channel := await _open(ask, choice, Mode(mode), lobby.open_game, thread=thread):
            await ask.whisper(Message(f"Your game is open in <#{channel}>."))

    @slash(
        "challenge",
        scenario=_SCENARIO,
        roster=("Your own roster or a starter", _rosters_for_scenario),
        mode=_MODE,
        thread=_THREAD,
    )
    async def challenge(
        self,
        ask: Ask,
        scenario: str,
        roster: str | None = None,
        mode: Literal["board", "table"] = "board",
        thread: bool = False,
    ) -> None:
        """Look for an opponent: open a game that anyone can take you on in."""
        choice = await scenarios.chosen(ask.db, ask.caller.guild, scenario)
        if thread and roster is not None:
            find(roster, await lobby.rosters_for(ask.db, ask.caller, choice.rules), "roster")
        issue = partial(challenges.issue, roster=roster)
        if channel := await _open(ask, choice, Mode(mode), issue, thread=thread):
            words = escape(f"{ask.person.name} challenges anyone to {choice.title}.")
            await ask.say(Message(f"{words} Take it in <#{channel}>."))

    @slash("game join", roster=("Your own roster or a starter", _rosters), side=_SIDE)
    async def join(self, ask: Ask, roster: str | None = None, side: SideLetter | None = None) -> None:
        """Take a side. One person may take both."""
        await ask.change(lambda change: joining.join(change, side_of(side), roster))

    @slash("game leave")
    async def leave(self, ask: Ask) -> None:
        """Give up your side before the game starts."""
        await ask.change(lobby.leave)

    @slash("game bot", level="How well it plays", side=_SIDE, roster=("Its roster, in a new game", _rosters))
    async def seat_bot(
        self,
        ask: Ask,
        level: Literal["easy", "normal"] = "normal",
        side: SideLetter | None = None,
        roster: str | None = None,
    ) -> None:
        """Seat the bot as your opponent, or have it stand in for an absent player."""
        await ask.change(lambda change: joining.seat_bot(change, Level(level), side_of(side), roster))

    @slash("game option", name=("Which option", _options), value=("Its new value", _values))
    async def option(self, ask: Ask, name: str, value: str) -> None:
        """Set one of the scenario's options before the game starts."""
        await ask.change(lambda change: lobby.set_option(change, name, value))

    @slash("game start")
    async def start(self, ask: Ask) -> None:
        """Start the game, once both sides are taken."""
        await ask.change(lobby.start)

    @pressed("quick-game")
    async def quick_game(self, ask: Ask, scenario: str) -> None:
        async def begin(change: Change) -> None:
            # With no lobby before it, the pinned board would land below the first controls.
            change.game.may_pin = False
            await lobby.open_game(change)
            await lobby.seat_bot(change, Level.NORMAL)
            await lobby.start(change)

        await _open(ask, await scenarios.chosen(ask.db, ask.caller.guild, scenario), Mode.BOARD, begin)

    @pressed("join")
    async def press_join(self, ask: Ask, game: int, side: int) -> None:
        require_side(side)
        await ask.change(lambda change: lobby.join(change, None, side), game)

    @pressed("seat")
    async def press_seat(self, ask: Ask, game: int, side: int) -> None:
        require_side(side)
        await ask.change(lambda change: joining.fill_vacancy(change, side), game)

    @pressed("seat-bot")
    async def press_seat_bot(self, ask: Ask, game: int) -> None:
        await ask.change(lambda change: joining.fill_with_bot(change, Level.NORMAL, None), game)

    @pressed("leave")
    async def press_leave(self, ask: Ask, game: int) -> None:
        await ask.change(lobby.leave, game)

    @pressed("solo")
    async def press_solo(self, ask: Ask, game: int) -> None:
        await ask.change(lambda change: lobby.seat_bot(change, Level.NORMAL), game)

    @pressed("start")
    async def press_start(self, ask: Ask, game: int) -> None:
        await ask.change(lobby.start, game)

    @pressed("bring", defer=False)
    async def press_roster(self, ask: Ask, game: int) -> None:
        view = await ask.view(game)
        access.require_lobby(view.game)
        access.own_side(view.game, ask.person.id)
        names = await lobby.roster_names(ask.db, ask.caller, view.rules)
        items = [Item(name, name) for name in names[:MOST_OPTIONS]]
        hint = "Add your own with /roster upload. /game join finds any by name."
        questions = [
            Question(str(side), f"Side {SIDE_LETTERS[side]}'s roster", hint, items, required=False)
            for side in view.game.sides_of(ask.person.id)
        ]
        await ask.form(control("brought", game), "Pick a roster", questions)

    @pressed("brought")
    async def pick_roster(self, ask: Ask, game: int) -> None:
        picked = {side: names[0] for side in SIDES if (names := ask.answers.get(str(side)))}
        if not picked:
            raise Refusal("No roster was picked, so nothing was changed.")

        async def bring(change: Change) -> None:
            for side, name in picked.items():
                await lobby.choose_roster(change, name, side)

        await ask.change(bring, game)

    @pressed("option", defer=False)
    async def press_option(self, ask: Ask, game: int) -> None:
        view = await ask.view(game)
        access.require_lobby(view.game)
        access.require_participant(view.game, ask.person.id)
        option = lobby.find_option(view.rules.options(view.game.mode), ask.choice)
        value = (option.key == MAP_OPTION and view.game.own_map_name) or view.game.options.get(option.key, "")
        question = forms.question_for(option, value, await _own_maps(ask, view.game, option))
        await ask.form(control("set-option", game, option.key), "Game option", [question])

    @pressed("set-option")
    async def set_option(self, ask: Ask, game: int, key: str) -> None:
        await ask.change(lambda change: lobby.set_option(change, key, ask.choice), game)
