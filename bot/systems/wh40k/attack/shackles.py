"""Abilities that turn an enemy on its own unit for a round of combat."""

from collections.abc import Iterable, Sequence
from itertools import product

from bot.engine import Play, Weight
from bot.systems.wh40k.attack.blows import blows_now
from bot.systems.wh40k.attack.hits import roll_to_wound
from bot.systems.wh40k.attack.wounds import Rolled
from bot.systems.wh40k.model import stories
from bot.systems.wh40k.model.moments import SHACKLE
from bot.systems.wh40k.model.tables import shown
from bot.systems.wh40k.model.units import Member, Squad, Unit
from bot.wording import counted

_TURNS = "turns an enemy"
_TEST_DICE = 3
TURNED_HITS = (1, 2, 3)


def shacklers(members: Iterable[Member]) -> list[str]:
    """The ability's name, once for each unit that has it among these models."""
    names = {
        member.unit.id: name
        for member in members
        if _TURNS in member.unit.known.switches and (name := member.abilities.at(SHACKLE).grants(_TURNS))
    }
    return list(names.values())


def turn_chance(member: Member) -> float:
    """That it fails the test, once it has been picked."""
    throws = list(product(range(1, 7), repeat=_TEST_DICE))
    return sum(sum(faces) > member.card.ld for faces in throws) / len(throws)


def shackle(play: Play, fighters: Sequence[Member], units: Sequence[Unit]) -> list[Member]:
    """The models that are turned. A model that has been turned is not picked again."""
    turned: list[Member] = []
    for side in dict.fromkeys(member.unit.side for member in fighters):
        foes = [member for unit in units if unit.side != side for member in unit.members]
        for name in shacklers(member for member in fighters if member.unit.side == side):
            if not foes:
                break
            victim = foes[play.roll(1, len(foes))[0] - 1] if len(foes) > 1 else foes[0]
            if _is_turned(play, victim, name):
                turned.append(victim)
                foes.remove(victim)
    return turned


def _is_turned(play: Play, victim: Member, name: str) -> bool:
    unit, faces, needed = victim.unit, play.roll(_TEST_DICE), victim.card.ld
    turned = sum(faces) > needed
    play.note_luck(unit.side, 1 - turn_chance(victim), not turned)
    outcome = "turns on its own unit" if turned else "resists"
    play.tell(
        "40K-ABILITIES",
        f"{unit.label}: its {victim.card.name} tests against {name}, and rolls {shown(faces)} "
        f"= {sum(faces)}, needing {needed} or less. It {outcome}.",
        side=unit.side,
        needed=needed,
        weight=Weight.HEADLINE if turned else Weight.NORMAL,
        story=stories.effect(unit, f"loses control of a {victim.card.name}" if turned else f"resists {name}"),
    )
    return turned


def roll_turned(play: Play, member: Member) -> Rolled:
    """D3 hits on its own unit, with its own weapon."""
    own, blows, hits = Squad(member.unit), blows_now(member), play.d3()
    what = f"{member.unit.id} {member.card.name} scores {counted(hits, 'hit')} on its own unit"
    return Rolled(hits, hits, roll_to_wound(play, own.side, what, blows.hit.on(own), hits, own.toughness))
