"""From a new game to its first decision."""

import json
from collections.abc import Sequence
from typing import Any

from bot.engine import SIDES, Mode, Option, Roster, Rules, Side, other
from bot.engine import game as engine
from bot.engine.names import find, fold, has_words
from bot.opponent import Level
from bot.refusal import Refusal
from bot.registry import ScenarioChoice
from bot.render.lettering import SCRIPTS, can_draw
from bot.service import access
from bot.service.belongings import maps
from bot.service.campaigns.starting import bring_rosters
from bot.service.change import Caller, Change
from bot.service.flow import Flow
from bot.service.server import settings
from bot.store.belongings import house_rules, rosters
from bot.store.database import Reader
from bot.store.finding import setups
from bot.store.records import MAP_OPTION, SIDE_LETTERS, GameStatus, Seat


async def open_game(change: Change) -> None:
    # A battle has its campaign's options.
    prepare(change, await server_defaults(change) if change.game.battle is None else settings.Defaults())
    change.report()


async def server_defaults(change: Change) -> settings.Defaults:
    game = change.game
    scenario = ScenarioChoice(id=game.scenario, file=game.scenario_file)
    return await settings.defaults(change.db, game.guild, scenario, [game.mode])


def prepare(change: Change, defaults: settings.Defaults) -> None:
    """Give a new game its options and its seed."""
    game = change.game
    game.options = engine.full_options(change.rules, game.mode, defaults.options | game.options)
    if defaults.own_map:
        game.own_map, game.own_map_name = defaults.own_map.text, defaults.own_map.name
    change.note(f"opened a game of {change.rules.title} in {game.mode} mode, and referees it.", game.referee)
    for line in defaults.lapsed:
        change.note(line)
    change.commit_to_seed()


async def own_rosters(db: Reader, caller: Caller, rules: Rules[Any]) -> dict[str, str]:
    return await rosters.saved(db, caller.guild, caller.id, rules.system)


async def roster_names(db: Reader, caller: Caller, rules: Rules[Any]) -> list[str]:
    """The caller's own first."""
    own = await own_rosters(db, caller, rules)
    return list(dict.fromkeys([*own, *(roster.name for roster in rules.starters().values())]))


async def rosters_for(db: Reader, caller: Caller, rules: Rules[Any]) -> dict[str, Roster]:
    """The starters, then the caller's own, which win a clash of names."""
    starters = rules.starters()
    own = await own_rosters(db, caller, rules)
    named = {roster.name: roster for roster in starters.values()}
    return {**starters, **named, **{n: rules.roster_type.model_validate_json(b) for n, b in own.items()}}


def seat_roster(change: Change, side: Side, roster: Roster) -> None:
    change.whispers += change.rules.check_roster(roster, change.game.options)
    seat = change.game.seats[side]
    seat.roster, seat.roster_name = roster.model_dump(mode="json"), roster.name


async def _bring(change: Change, side: Side, roster: str | None) -> str:
    if roster is None:
        return "."
    offered = await rosters_for(change.db, change.caller, change.rules)
    own = await rosters.summaries(change.db, change.caller.guild, change.caller.id)
    if not any(has_words(name, roster) for name in offered):
        for name, about in own.items():
            if has_words(name, roster):
                raise Refusal(f"“{name}” ({about}) cannot play {change.rules.title}. Pick another roster.")
    seat_roster(change, side, find(roster, offered, "roster"))
    return f" with {change.game.seats[side].roster_name}."


def _free_side(change: Change, wanted: Side | None, last: bool = False) -> Side:
    seats = change.game.seats
    free = [side for side in SIDES if not seats[side].taken and wanted in (None, side)]
    if free:
        return free[-1 if last else 0]
    if wanted is not None and not all(seat.taken for seat in seats):
        raise Refusal(f"Side {SIDE_LETTERS[wanted]} is {seats[wanted].name}'s. Take the other one.")
    raise Refusal("Both sides are taken. You can watch, or start your own game in another channel.")


def _require_free_choice(change: Change) -> None:
    access.require_lobby(change.game)
    if change.game.battle is not None:
        raise Refusal(
            "This is a campaign battle: its players and rosters are set. Begin it with /game start."
        )


async def join(change: Change, roster: str | None = None, side: Side | None = None) -> None:
    _require_free_choice(change)
    game, person = change.game, change.caller.person
    mine = game.sides_of(person.id)
    if roster is not None and (side in mine or (side is None and mine and all(s.taken for s in game.seats))):
        await choose_roster(change, roster, side)
        return
    challengers = game.players if game.is_open_challenge else []
    if person.id in challengers:
        raise Refusal(
            "This is your own challenge. Wait for someone to take it, or end it with /game abandon."
        )
    side = _free_side(change, side)
    game.seats[side].player = person
    change.note(f"takes side {SIDE_LETTERS[side]}{await _bring(change, side, roster)}", person)
    if challengers:
        change.report(challengers, "Your challenge has been taken. Either of you can press Start.")


async def choose_roster(change: Change, roster: str, side: Side | None = None) -> None:
    _require_free_choice(change)
    side = access.own_side(change.game, change.caller.id, side)
    change.note(
        f"will play side {SIDE_LETTERS[side]}{await _bring(change, side, roster)}", change.caller.person
    )


async def leave(change: Change) -> None:
    """Give up a seat, or send the bot away from one."""
    _require_free_choice(change)
    game = change.game
    access.require_participant(game, change.caller.id)
    sides = game.sides_of(change.caller.id) or [side for side in SIDES if game.seats[side].bot]
    if not sides:
        raise Refusal("You have no seat to leave. To close the game, use /game abandon.")
    change.note(f"frees side {SIDE_LETTERS[sides[-1]]}.", change.caller.person)
    free_seat(change, sides[-1])


def free_seat(change: Change, side: Side) -> None:
    """What its player agreed to, or was asked, must not bind whoever sits there next."""
    game = change.game
    game.set_seat(side, Seat())
    if game.clock_hours or game.request:
        change.note("The turn clock is off, until both players agree to one.")
    game.clock_hours, game.request = 0, None


async def seat_bot(change: Change, level: Level, side: Side | None = None, roster: str | None = None) -> None:
    """Seat the solo opponent, and the caller opposite it if that seat is free."""
    _require_free_choice(change)
    game, person = change.game, change.caller.person
    access.require_participant(game, person.id)
    if game.mode is not Mode.BOARD:
        raise Refusal("The bot cannot move your miniatures. To play against it, start a game in board mode.")
    seated = next((side for side in SIDES if game.seats[side].bot), None)
    if seated is not None and side not in (None, seated):
        raise Refusal(f"The bot already has side {SIDE_LETTERS[seated]}. A game needs one person.")
    side = _free_side(change, side, last=True) if seated is None else seated
    game.seats[side].bot = level
    change.note(
        f"seats the bot ({level}) on side {SIDE_LETTERS[side]}{await _bring(change, side, roster)}", person
    )
    if not all(seat.taken for seat in game.seats):
        await join(change)


def find_option(options: Sequence[Option], typed: str) -> Option:
    return find(typed, {o.key: o for o in options} | {o.label: o for o in options}, "option")


async def set_option(change: Change, name: str, typed: str) -> None:
    game = change.game
    access.require_lobby(game)
    access.require_participant(game, change.caller.id)
    if game.battle is not None and change.caller.id != game.referee.id:
        raise Refusal(f"The organiser sets a campaign battle's options. Ask {game.referee.name}.")
    option = find_option(change.rules.options(game.mode), name)
    if option.key == MAP_OPTION:
        game.own_map = game.own_map_name = None
    if own_map := await maps.named(change.db, game.guild, game.scenario, option, typed):
        game.own_map, game.own_map_name = own_map.text, own_map.name
        game.options[option.key] = option.default
    else:
        game.options[option.key] = option.read(typed)
    change.rules.check_options(game.mode, game.options)
    change.note(f"sets {option.label}: {game.shown(option)}.", change.caller.person)
    if option.drawn and not all(map(can_draw, game.shown(option).split(","))):
        change.whispers.append(f"Pictures have only {SCRIPTS} letters, so they number any other names.")


async def _take_newest_roster(change: Change, side: Side) -> None:
    """One that was saved again while the lobby was open plays as it is now."""
    game, rules, seat = change.game, change.rules, change.game.seats[side]
    if seat.roster is None or seat.roster_name is None:
        return
    picked = rules.roster_type.model_validate_json(json.dumps(seat.roster))
    if picked in rules.starters().values():
        return
    # The bot's roster is one that its opponent or the referee lent it.
    for owner in [seat.player] if seat.player else [game.seats[other(side)].player, game.referee]:
        own = await rosters.saved(change.db, game.guild, owner.id, rules.system) if owner else {}
        if seat.roster_name in own:
            if (newest := rules.roster_type.model_validate_json(own[seat.roster_name])) != picked:
                seat_roster(change, side, newest)
                change.note(f"{newest.name} was changed after it was picked, and plays as it is now.")
            return
    change.note(f"{picked.name} is no longer saved under that name, and plays as it was when picked.")


async def _take_newest_map(change: Change) -> None:
    game = change.game
    if game.own_map is None:
        return
    for name, own in (await maps.of_scenario(change.db, game.guild, game.scenario)).items():
        if fold(name) == fold(game.own_map_name or "") and own.text != game.own_map:
            game.own_map = own.text
            change.note(f"The map {name} was uploaded again after it was picked, and plays as it is now.")


async def start(change: Change) -> None:
    access.require_lobby(change.game)
    access.require_participant(change.game, change.caller.id)
    await begin(change)


async def begin(change: Change) -> None:
    """Start a game, whoever asks."""
    if change.game.battle is not None:
        await bring_rosters(change)
    else:
        for side in SIDES:
            await _take_newest_roster(change, side)
    await _take_newest_map(change)
    await set_out(change)


async def set_out(change: Change) -> None:
    """Start a game with the rosters and the map that it holds now."""
    game, rules = change.game, change.rules
    if not all(seat.taken for seat in game.seats):
        raise Refusal(
            "Both sides need a player first. Use /game join (one person may take both), "
            "or /game bot to play against the bot."
        )
    brought = [
        seat.roster and rules.roster_type.model_validate_json(json.dumps(seat.roster)) for seat in game.seats
    ]
    house = await house_rules.texts_for(change.db, game.guild, rules.system)
    if house:
        change.note("This server's house rules count, as they are now. /rule and the cards explain them.")
    if game.battle is None:
        setup = setups.Setup(rosters=[seat.roster for seat in game.seats], own_map=game.own_map)
        change.writes.append(lambda tx: setups.save(tx, game.id, setup))
    game.status, game.waiting_since = GameStatus.RUNNING, change.now
    flow = Flow(change)

    def set_up() -> None:
        play = change.play()
        change.state = engine.start(
            rules, game.mode, play, [r or None for r in brought], game.options, game.own_map, house
        )
        for side, seat in enumerate(game.seats):
            seat.roster, seat.roster_name = None, rules.tally(change.state, side).name
            seat.seen = game.logged
        game.own_map = None
        flow.settle(play)

    await flow.run(set_up)
