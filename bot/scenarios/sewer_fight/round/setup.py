"""Laying out the sewer and mustering the armies."""

from collections.abc import Mapping, Sequence

from bot.engine import SIDES, UNTOLD, Mode, Play, Roster, Setup, Weight
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.board.map_file import read_map
from bot.scenarios.sewer_fight.board.maps import own_pipes, shipped, stars_in
from bot.scenarios.sewer_fight.board.places import station_pipe
from bot.scenarios.sewer_fight.board.ranks import Tunnels
from bot.scenarios.sewer_fight.model.options import LOWEST_LIMIT, GameOptions
from bot.scenarios.sewer_fight.model.state import Battle, Place, Station
from bot.scenarios.sewer_fight.model.themes import PLAIN_THEME, theme_of
from bot.systems.wh40k.cards.house_rules import READER
from bot.systems.wh40k.model.recognition import needed_for, recognised
from bot.systems.wh40k.model.roster import MOST_MODELS, MOST_UNITS, Army, UnitType
from bot.systems.wh40k.model.units import Presence, Unit
from bot.wording import counted

SIDE_LETTERS = "AB"
_USUAL_POINTS = 500
_SITES = ((), (0,), (1, 2), (0, 1, 2))


def check_army(roster: Roster, options: Mapping[str, str]) -> Army:
    if not isinstance(roster, Army):
        raise Refusal(f"{roster.name} is not a Warhammer 40,000 army. Choose one that is.")
    for unit in roster.units:
        if unit.type is UnitType.VEHICLE:
            raise Refusal(
                f"{unit.name} is a vehicle, and none may enter the sewer. Take it out of the army.", "SF-4"
            )
        if not unit.size:
            raise Refusal(f"{unit.name} has no models. Give it some, or take it out of the army.")
    if not roster.units or roster.size > MOST_MODELS or len(roster.units) > MOST_UNITS:
        raise Refusal(
            f"An army takes 1 to {MOST_MODELS} models in at most {MOST_UNITS} units. "
            f"{roster.name} has {roster.size} in {len(roster.units)}."
        )
    limit = options.get("points", "auto")
    if limit != "auto" and roster.points > int(limit):
        raise Refusal(
            f"{roster.name} costs {roster.points} points and the limit is {limit}. "
            "Trim it, or raise the limit."
        )
    return roster


def _points_limit(option: str, armies: Sequence[Army]) -> int:
    if option != "auto":
        return int(option)
    # A list that gives no costs must still leave the stations something to share.
    larger = max(army.points for army in armies)
    return larger if larger >= LOWEST_LIMIT else _USUAL_POINTS


def lay_out(setup: Setup, play: Play) -> Battle:
    chosen = setup.options
    house = READER.read(setup.house_rules)
    armies = [check_army(roster, chosen) for roster in setup.rosters]
    cards = [[recognised(card, house) for card in army.units] for army in armies]
    abilities = needed_for(cards[0] + cards[1], house)
    pipes = chosen.get("pipes", "")
    if pipes and setup.own_map:
        raise Refusal("Choose either the server's map or your own named pipes, not both.")

    rolled = chosen["stations"] == "d3" and not stars_in(pipes)
    count = play.d3() if rolled else stars_in(pipes) or int(chosen["stations"])
    if setup.own_map:
        sewer = read_map(setup.own_map)
    else:
        sewer = own_pipes(pipes, count) if pipes else shipped()[chosen["map"]]
    units = [
        Unit.muster(f"{SIDE_LETTERS[side]}{number}", side, card, abilities)
        for side in SIDES
        for number, card in enumerate(cards[side], 1)
    ]
    battle = Battle(
        mode=setup.mode,
        terms=GameOptions.of(chosen, _points_limit(chosen["points"], armies)),
        sewer=sewer,
        sketched=bool(pipes),
        armies=(armies[0].name, armies[1].name),
        units={unit.id: unit for unit in units},
        abilities=abilities,
        stations=[Station(number=number, site=site) for number, site in enumerate(_SITES[count], 1)],
    )
    play.watch(battle)
    _tell_stations(battle, play, rolled)
    if chosen["obstacles"] == "d3":
        _roll_obstacles(battle, play)
    if (theme := battle.theme) is not theme_of(PLAIN_THEME):
        play.tell("SF-22", f"These tunnels are a {theme.name.lower()}, and they flood with {theme.flood}.")
    if setup.mode is Mode.TABLE:
        for unit in battle.units.values():
            unit.presence, battle.places[unit.id] = Presence.FIELD, Place(kind="entry", number=unit.side)
    return battle


def _tell_stations(battle: Battle, play: Play, rolled: bool) -> None:
    count = len(battle.stations)
    where = ", ".join(
        f"{station.number} on {battle.pipe_name(station_pipe(battle, station))}"
        for station in battle.stations
    )
    roll = f"The D3 shows {count}. " if rolled else ""
    play.tell(
        "SF-8",
        f"{roll}{battle.sewer.name}: {counted(count, 'water control station')}{where and f' ({where})'}.",
    )


def obstacle_ranks(tunnels: Tunnels, pipe: int, count: int, far_half: bool) -> list[int]:
    """SF-3: spread over one half of the pipe, clear of junctions, doors, entries and manholes."""
    ranks = tunnels.pipes[pipe][:: -1 if far_half else 1]
    taken = {*tunnels.junctions, *tunnels.doors, *tunnels.entries, *tunnels.manholes}
    half = [rank for rank in ranks[1 : len(ranks) // 2] if rank not in taken]
    # Beside a junction an obstacle would lie across the other pipe too.
    roomy = [rank for rank in half if tunnels.junctions.isdisjoint(tunnels.neighbours[rank])]
    free = roomy if len(roomy) >= count else half
    count = min(count, len(free))
    return [free[(2 * n + 1) * len(free) // (2 * count)] for n in range(count)]


def _roll_obstacles(battle: Battle, play: Play) -> None:
    rolls: dict[str, tuple[int, bool]] = {}
    totals = []
    for number, pipe in enumerate(battle.sewer.pipes):
        count, far_half = rolls[pipe.name] = rolls.get(pipe.mirror) or (play.d3(), play.draw((False, True)))
        ranks = obstacle_ranks(battle.tunnels, number, count, far_half)
        battle.obstacles += ranks
        totals.append(f"{pipe.name} {len(ranks)}")
        how = (
            f"shares the roll of {pipe.mirror}"
            if pipe.mirror
            else f"rolls {count} on a D3, and a D2 for which half"
        )
        fits = f" Only {len(ranks)} will fit." if len(ranks) < count else ""
        play.tell("SF-3", f"For obstacles, {pipe.name} {how}.{fits}", weight=Weight.DETAIL)
    play.tell("SF-3", f"Obstacles, each a {battle.theme.obstacle}: {', '.join(totals)}.", story=UNTOLD)
