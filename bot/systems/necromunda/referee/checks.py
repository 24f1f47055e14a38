"""Necromunda's single rolls: a characteristic check, a Bottle check and a lasting injury."""

from collections import Counter
from itertools import product
from typing import Literal, TypeAlias, cast

from bot.engine import SIDES, Order, Play
from bot.engine.names import find
from bot.referee.roll import RefereeRoll
from bot.referee.typed import Blank, within
from bot.referee.wording import chance_line
from bot.refusal import Refusal
from bot.systems.necromunda.attack import checks, wounds
from bot.systems.necromunda.attack.checks import Characteristic, Occasion
from bot.systems.necromunda.model.fighter import Modifiers, Status
from bot.systems.necromunda.model.injuries import roll_lasting_injury, row_for
from bot.systems.necromunda.model.orders import BottleOut, FighterChange, PassBottleCheck
from bot.systems.necromunda.model.pets import crew_pool
from bot.systems.necromunda.model.roster import MOST_FIGHTERS, STAT_NAMES, Gang
from bot.systems.necromunda.referee.fighters import Fighters
from bot.systems.necromunda.referee.table import AtTable, in_game, record
from bot.systems.necromunda.round.end_phase import bottle_is_due, bottle_modifiers, has_held, steadied_by
from bot.systems.necromunda.round.nerve import nerve_check, rally_check
from bot.wording import modifier_words

Stat: TypeAlias = Literal[
    "Initiative",
    "Cool",
    "Nerve",
    "Rally",
    "Leadership",
    "Willpower",
    "Intelligence",
    "Strength",
    "Toughness",
    "Weapon Skill",
    "Ballistic Skill",
]

_SHORT = {name: short for short, name in STAT_NAMES.items()}
_ON_TWO_DICE = ("Ld", "Cl", "Wil", "Int")
_OCCASIONS: dict[str, Occasion] = {"Nerve": "Nerve", "Rally": "Rally"}  # Cool checks with something at stake


def characteristic(fighters: Fighters, stat: Stat, fighter: str, modifier: int = 0) -> RefereeRoll:
    occasion = _OCCASIONS.get(stat)
    tested = cast(Characteristic, "cool" if occasion else stat.lower().replace(" ", "_"))
    short = _SHORT[tested]
    limits = (2, 12) if short in _ON_TWO_DICE else (1, 10) if short in ("S", "T") else (2, 6)
    blank = Blank("fighter", f"{short} 4", {short: limits}, bare=(short, short))
    who = fighters.fighter(fighter, blank, "Fighter")
    if (printed := who.card.stats.printed()[short]) == "-":
        raise Refusal(f"{who.name} has no {stat}, so cannot make that check.")
    if stat == "Rally" and who.id and not who.broken:
        raise Refusal(f"{who.name} is not Broken, so has no need to rally. For a plain check, choose Cool.")
    modifiers = checks.named([("modifier", within(modifier, "The modifier", -6, 6))])
    ones_fail = short in ("WS", "BS")

    def dice(play: Play) -> Order | None:
        if occasion == "Nerve":
            nerve_check(who, modifiers, play)
        elif occasion == "Rally":
            rally_check(who, modifiers, play)
        else:
            checks.check(who, tested, play, modifiers=modifiers, ones_fail=ones_fail)
        return AtTable(fighters.battle).outcome(who)

    def chances() -> list[str]:
        chance = checks.check_chance(who, tested, modifiers, ones_fail=ones_fail, occasion=occasion)
        return [chance_line("Pass", chance), chance_line("Fail", 1 - chance)]

    in_all = checks.check_modifiers(who, tested, modifiers, occasion)
    parts = [
        f"{who.name}, {short} {printed}{modifier_words(in_all)}",
        "2D6" if short in _ON_TWO_DICE else "D6",
        f"Flesh Wounds: {who.flesh_wounds}" if short == "T" and who.flesh_wounds else None,
        "concussed" if short == "I" and who.concussed else None,
    ]
    return RefereeRoll(f"a check on {stat}", parts, dice, chances, in_game(who))


def gang_names(fighters: Fighters) -> list[str]:
    battle = fighters.battle
    return [battle.name(side) for side in SIDES] if battle else [roster.name for roster in fighters.rosters]


def bottle(
    fighters: Fighters, gang: str | None = None, crew: int | None = None, down: int | None = None
) -> RefereeRoll:
    battle, side, name = fighters.battle, None, "The gang"
    modifiers: Modifiers = ()
    if battle and gang is not None:
        if crew is not None or down is not None:
            raise Refusal("I count a named gang's crew and casualties myself. Give the gang, or the numbers.")
        side = find(gang, {battle.name(each): each for each in SIDES} | {"A": 0, "B": 1}, "gang")
        name, crew, down = battle.name(side), battle.starting_crew(side), battle.casualties(side)
        modifiers = bottle_modifiers(battle, side)
        if not bottle_is_due(battle, side):
            why = "have already bottled out" if battle.crews[side].bottled else "have nobody down"
            raise Refusal(f"{name} {why}, so no check is due.", "N-bottle")
        if battle.crews[side].giving_up:
            raise Refusal(f"{name} are already to fail their next check, which /endphase makes.", "N-bottle")
        if has_held(battle, side):
            raise Refusal(f"{name} have already passed this round's check.", "N-bottle")
    elif gang is not None:
        roster = find(gang, {each.name: each for each in fighters.rosters if isinstance(each, Gang)}, "gang")
        name, crew = roster.name, len(crew_pool(roster)) if crew is None else crew
    if crew is None or down is None:
        game = "Name a gang, or give" if battle else "Give"
        raise Refusal(f"{game} crew (how many started) and down (Seriously Injured or Out of Action).")
    started = within(crew, "The starting crew", 1, MOST_FIGHTERS)
    lost = within(down, "The number down", 1, started)
    steadied = steadied_by(battle, side) if battle and side is not None else None

    def dice(play: Play) -> Order | None:
        holds = checks.bottle_check(name, started, lost, play, side or 0, modifiers, steadied)
        if side is None:
            return None
        return PassBottleCheck(side=side) if holds else BottleOut(side=side, rolled=True)

    def chances() -> list[str]:
        chance = checks.bottle_chance(started, lost, modifiers, steadied)
        return [chance_line("It holds", 1 - chance), chance_line("It bottles out", chance)]

    ahead = "/endphase rolls the game's own check, unless this one is applied first"
    parts = [f"{name}, a starting crew of {started}", f"{lost} down{modifier_words(modifiers)}"]
    about = () if side is None or not battle else in_game(*battle.crew(side))
    return RefereeRoll(
        "a Bottle check", [*parts, ahead if about and fighters.at_table else None], dice, chances, about
    )


def lasting_injury(fighters: Fighters, fighter: str | None = None) -> RefereeRoll:
    who = None if fighter is None else fighters.named(fighter)
    name = who.name if who else "A fighter"

    def dice(play: Play) -> Order | None:
        injuries = tuple(wounds.lasting_injury(who, play) if who else roll_lasting_injury(name, play))
        if not (who and who.id and who.on_board):
            return None
        return record(FighterChange(fighter=who.id, status=Status.OUT, injuries=injuries))

    def chances() -> list[str]:
        rolls = [10 * tens + units for tens, units in product(range(1, 7), repeat=2)]
        if twice := who and wounds.which_of_two(who):
            rolls = sorted(map(max if twice[1] else min, product(rolls, rolls)))
        counts = Counter(row_for(roll).name for roll in rolls)
        return [chance_line(injury, count / len(rolls)) for injury, count in counts.items()]

    note = None
    if who and who.id and fighters.at_table:
        kept = f"it is {who.status} already, so its record stands unless /referee correct changes it"
        note = "applying it takes the fighter Out of Action" if who.on_board else kept
    return RefereeRoll("a lasting injury", [name, "D66", note], dice, chances, in_game(who) if who else ())
