"""What a referee may correct about a fighter or a crew."""

import re
from collections.abc import Iterator
from functools import partial

from bot.engine import YES_NO, Fact, Model, Option
from bot.engine.names import find
from bot.engine.options import whole_number, yes_or_no
from bot.refusal import Refusal
from bot.systems.necromunda.attack.casualties import leave
from bot.systems.necromunda.board.typed import read_facing
from bot.systems.necromunda.model import gains
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import COMPASS
from bot.systems.necromunda.model.injuries import Injury, row_for
from bot.systems.necromunda.model.pets import crew_pool, pets_of

STATUSES = {status.value: status for status in Status}
_AMMO = Option("ammo", "Ammunition", "loaded", {word: word for word in ("loaded", "empty", "useless")})


def flag(subject: str, name: str, owner: Model, field: str) -> Fact:
    def set_flag(typed: str) -> None:
        setattr(owner, field, yes_or_no(typed, name.capitalize()))

    return Fact(subject, name, "yes" if getattr(owner, field) else "no", set_flag, tuple(YES_NO))


def number(subject: str, name: str, owner: Model, field: str, lowest: int, highest: int) -> Fact:
    def set_number(typed: str) -> None:
        setattr(owner, field, whole_number(typed, name.capitalize(), lowest, highest))

    choices = tuple(map(str, range(lowest, min(highest, lowest + 12) + 1)))
    return Fact(subject, name, str(getattr(owner, field)), set_number, choices)


def fighter_facts(battle: Battle, fighter: Fighter) -> Iterator[Fact]:
    name, stats = fighter.name, fighter.card.stats
    yield Fact(name, "status", fighter.status, partial(_set_status, fighter), tuple(STATUSES))
    yield number(name, "wounds left", fighter, "wounds", 0, stats.wounds)
    yield number(name, "flesh wounds", fighter, "flesh_wounds", 0, fighter.most_flesh_wounds - 1)
    yield number(name, "modifier to next roll", fighter, "modifier", -6, 6)
    yield number(name, "xp", fighter, "xp", 0, 99)
    yield flag(name, "broken", fighter, "broken")
    yield flag(name, "on fire", fighter, "burning")
    if fighter.status is Status.INJURED:
        yield flag(name, "webbed", fighter, "webbed")
    yield flag(name, "concussed", fighter, "concussed")
    yield flag(name, "disarmed", fighter, "disarmed")
    yield flag(name, "blind", fighter, "blind")
    yield flag(name, "insane", fighter, "insane")
    yield flag(name, "misses next round", fighter, "sits_out")
    if "target still" in battle.abilities.circumstances:
        yield flag(name, "has moved", fighter, "moved")
    yield from _ability_facts(battle, fighter)
    if not battle.on_table:
        yield flag(name, "ready", fighter, "ready")
        facing = f"{fighter.facing:g}"
        yield Fact(
            name, "facing", facing, lambda typed: setattr(fighter, "facing", read_facing(typed)), COMPASS
        )
    for position, weapon in enumerate(fighter.card.weapons):
        if weapon.ranged:
            state, setter = _ammo(fighter, position), partial(_set_ammo, fighter, position)
            yield Fact(name, f"ammo {position + 1}: {weapon.label}", state, setter, tuple(_AMMO.choices))
    if fighter.status is Status.OUT:
        rolls = " ".join(str(injury.roll) for injury in fighter.injuries)
        yield Fact(name, "lasting injuries", rolls, partial(_set_injuries, fighter))
    if bench := _bench(battle, fighter):
        yield Fact(name, "swap for", fighter.card.name, partial(_swap, battle, fighter), tuple(bench))


def _ability_facts(battle: Battle, fighter: Fighter) -> Iterator[Fact]:
    for state in dict.fromkeys(name for ability in battle.abilities for name in ability.gives):
        if state not in fighter.card.ability_names():
            held = "yes" if gains.holds(fighter, state) else "no"
            yield Fact(fighter.name, f"has {state}", held, partial(_set_gain, fighter, state), tuple(YES_NO))
    for name in dict.fromkeys(fighter.used + fighter.used_this_round + fighter.lost + fighter.consumed):
        yield Fact(fighter.name, f"used up: {name}", "yes", partial(_restore, fighter, name), tuple(YES_NO))
    if fighter.challenger:
        yield Fact(fighter.name, "challenged", "yes", partial(_end_challenge, fighter), tuple(YES_NO))


def _set_gain(fighter: Fighter, state: str, typed: str) -> None:
    (gains.gain if yes_or_no(typed, state) else gains.lose)(fighter, state)
    if fighter.on_board:
        fighter.flesh_wounds = min(fighter.flesh_wounds, fighter.most_flesh_wounds - 1)


def _restore(fighter: Fighter, name: str, typed: str) -> None:
    if not yes_or_no(typed, "Used up"):
        for field in ("used", "used_this_round", "lost", "consumed"):
            setattr(fighter, field, tuple(each for each in getattr(fighter, field) if each != name))


def _end_challenge(fighter: Fighter, typed: str) -> None:
    if not yes_or_no(typed, "Challenged"):
        fighter.challenger = ""


def _set_status(fighter: Fighter, typed: str) -> None:
    status = find(typed, STATUSES, "status")
    if status is Status.FLED:
        leave(fighter)
    else:
        fighter.status, fighter.fled_injured = status, False
    fighter.webbed &= status is Status.INJURED
    if status is not Status.OUT:
        fighter.injuries = []
        fighter.flesh_wounds = min(fighter.flesh_wounds, fighter.most_flesh_wounds - 1)


def _ammo(fighter: Fighter, position: int) -> str:
    return "useless" if position in fighter.ruined else "empty" if position in fighter.empty else "loaded"


def _set_ammo(fighter: Fighter, position: int, typed: str) -> None:
    state = _AMMO.read(typed)
    fighter.empty = [weapon for weapon in fighter.empty if weapon != position]
    fighter.ruined = [weapon for weapon in fighter.ruined if weapon != position]
    if state == "empty":
        fighter.empty.append(position)
    elif state == "useless":
        fighter.ruined.append(position)
    else:
        fighter.spent = [arm for arm in fighter.spent if arm[0] != position]


def _set_injuries(fighter: Fighter, typed: str) -> None:
    rolls = typed.replace(",", " ").split()
    if not 0 < len(rolls) <= 12 or not all(re.fullmatch("[1-6]{2}", roll) for roll in rolls):
        raise Refusal(
            "Give the D66 results, such as 44 or 54 31 46. Lesson Learned's XP is corrected under xp."
        )
    fighter.injuries = [Injury(roll=int(roll), name=row_for(int(roll)).name) for roll in rolls]


def _bench(battle: Battle, fighter: Fighter) -> dict[str, int]:
    gang, fielded = battle.crews[fighter.side].gang, {each.number for each in battle.crew(fighter.side)}
    if fighter.owner or any(each.owner == fighter.id for each in battle.fighters):
        return {}  # a swap cannot change the number of tokens
    free = (number for number in crew_pool(gang) if number not in fielded and not pets_of(gang, number))
    return {gang.fighters[number].name: number for number in free}


def _swap(battle: Battle, fighter: Fighter, typed: str) -> None:
    """For players who drew their crew by hand: a fresh fighter takes this one's token and place."""
    if not fighter.on_board or any(getattr(step, "fighter", None) == fighter.id for step in battle.steps):
        raise Refusal(
            f"{fighter.name} can be swapped only while on the board and not in the middle of anything."
        )
    position = find(typed, _bench(battle, fighter), "fighter on the bench")
    fresh = battle.new_fighter(fighter.id, fighter.side, position)
    kept = {field: getattr(fighter, field) for field in ("at", "facing", "place", "ready")}
    battle.fighters[battle.fighters.index(fighter)] = fresh.model_copy(update=kept)
