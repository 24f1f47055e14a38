"""Hits that land, from a shot or a blow: Knockback, then the wounds and what follows them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.abilities import Abilities, Ability
from bot.engine import UNTOLD, Play, Story, Weight
from bot.systems.necromunda.attack.checks import check
from bot.systems.necromunda.attack.guardians import TAKES_THE_SHOT, WARNS
from bot.systems.necromunda.attack.hits import Hit
from bot.systems.necromunda.attack.surroundings import Surroundings
from bot.systems.necromunda.attack.wounds import Suffering, dazzle, suffer
from bot.systems.necromunda.model import gains
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.moments import (
    AFTER_WOUNDING,
    ATTACKED,
    FIELD_SAVED,
    HIT,
    TO_WOUND,
)
from bot.systems.necromunda.model.next_roll import use_declared
from bot.systems.necromunda.model.round_moments import ATTACKING

_FLASH = 3  # inches round a field that flashes
_FEAR = (("Fear", -2),)


class Struck(NamedTuple):
    victim: Fighter
    hit: Hit
    pushed_from: Point | None = None


def _moves(hit: Hit, victim: Fighter, how: str) -> str | None:
    if how not in hit.abilities.switches:
        return None
    effects = hit.effects(HIT, victim.abilities)
    return None if effects.grants("immovable") else effects.grants(how)


def may_knock_back(hit: Hit, victim: Fighter) -> bool:
    return bool(_moves(hit, victim, "knocks back"))


def knocks_back(hit: Hit, face: int, victim: Fighter) -> bool:
    return face >= victim.card.stats.strength and may_knock_back(hit, victim)


def blown_back(hit: Hit, victim: Fighter, play: Play) -> bool:
    """Roll for a blast's Knockback."""
    if not may_knock_back(hit, victim):
        return False
    die, needed = play.d6(), victim.card.stats.strength
    text = f"Knockback on {victim.name} needs {needed}+, rolls {die}."
    play.tell("N-knockback", text, side=victim.side, needed=needed, weight=Weight.DETAIL)
    return die >= needed


def land_hits(
    around: Surroundings, attacker: Fighter, struck: Sequence[Struck], play: Play, *, pin: bool
) -> list[Struck]:
    """Resolve each victim's hits together, after any Knockback. Returns the wounds that were not saved."""
    unsaved = []
    if pin:
        struck = [_guarded(around, each, play) for each in struck]
    for victim in {id(each.victim): each.victim for each in struck}.values():
        own = [each for each in struck if each.victim is victim]
        if _is_forewarned(around, victim, play):
            del own[0]
        hits = [each.hit for each in own]
        pushes = [(n, each.pushed_from) for n, each in enumerate(own) if each.pushed_from]
        for n, origin in pushes[:1]:
            if around.knock_back(victim, origin, play, attacker):
                hits[n] = hits[n].harder()
        if victim.on_board and hits:
            was = victim.status
            suffering = suffer(victim, hits, play, pin=pin)
            use_declared(attacker, TO_WOUND.attacking)
            around.follow_up(victim, was, play, attacker, suffering.outs)
            _aftermath(around, attacker, victim, hits, suffering, play)
            unsaved += [Struck(victim, hit) for hit in suffering.unsaved]
    rewards = (each.hit.abilities.at(AFTER_WOUNDING, **each.hit.circumstances()) for each in unsaved)
    for function, wounds in Counter(function for each in rewards for function in each.functions()).items():
        function(attacker, wounds, play)
    return unsaved


def _guarded(around: Surroundings, shot: Struck, play: Play) -> Struck:
    """The same hit on a pet, if one takes it for its owner."""
    if not (guard := around.guardian(shot.victim, TAKES_THE_SHOT, play)):
        return shot
    story = Story.effect(guard.pet.name, f"takes a hit for {shot.victim.name}")
    play.tell("N-abilities", f"{story.who} ({guard.ability}) {story.did}.", side=guard.pet.side, story=story)
    return shot._replace(victim=guard.pet, pushed_from=None)


def _is_forewarned(around: Surroundings, owner: Fighter, play: Play) -> bool:
    """Whether a pet's warning spares it one hit."""
    if not (omen := around.guardian(owner, WARNS, play)):
        return False
    omen.pet.use(omen.ability)
    why, outcomes = f"is warned by {omen.pet.name} ({omen.ability})", ("avoids a hit", "is too slow")
    return check(owner, "willpower", play, "N-abilities", why, outcomes)


def _aftermath(
    around: Surroundings, attacker: Fighter, victim: Fighter, hits: Sequence[Hit], done: Suffering, play: Play
) -> None:
    for field, hit in dict(done.fields).items():
        _after_a_field_save(around, attacker, victim, field, hit, play)
    if victim.on_board and (ability := next(filter(None, (_moves(h, victim, "drags") for h in hits)), None)):
        die, needed = play.d6(), victim.card.stats.strength
        text = f"{ability} on {victim.name} needs {needed}+, rolls {die}."
        play.tell("N-traits", text, side=victim.side, needed=needed, story=UNTOLD)
        if die >= needed:
            around.drag(victim, play.d3(), play, attacker)
    if victim.on_board and done.damage.frightened:
        why, outcomes = "is terrified", ("holds", "is Broken")
        if not check(victim, "cool", play, "N-nerve", why, outcomes, modifiers=_FEAR, occasion="Nerve"):
            victim.broken, victim.ready = True, False
            around.send_for_cover(victim, play)


def _after_a_field_save(
    around: Surroundings, attacker: Fighter, wearer: Fighter, field: Ability, hit: Hit, play: Play
) -> None:
    effects = Abilities.of([field]).at(FIELD_SAVED)
    _may_fail(wearer, field.name, effects.number("fails on"), play)
    if effects.grants("used up"):
        wearer.lost += (field.name,)
        play.tell("N-armour", f"{wearer.name}'s {field.name} is used up for this battle.", side=wearer.side)
    if effects.grants("flashes"):
        play.tell(
            "N-armour", f"{wearer.name}'s {field.name} flashes at all within {_FLASH}\".", side=wearer.side
        )
        for fighter in around.within(wearer, _FLASH, attacker if hit.close else None):
            dazzle(fighter, play)
    if effects.grants("displaces") and wearer.on_board:
        around.displace(wearer, play.bearing(), hit.strength, play, attacker)


def before_attacking(attacker: Fighter, play: Play) -> None:
    for state in attacker.gains:
        if attacker.known.held((state,)).at(ATTACKING).grants("ends"):
            gains.lose(attacker, state)
            play.tell("N-abilities", f"{attacker.name} attacks, so is no longer {state}.", side=attacker.side)


def after_being_attacked(target: Fighter, play: Play) -> None:
    if ATTACKED.name in target.known.moments and target.on_board:
        for ability in target.abilities:
            _may_fail(target, ability.name, Abilities.of([ability]).at(ATTACKED).number("fails on"), play)


def _may_fail(wearer: Fighter, gear: str, fails_on: int, play: Play) -> None:
    if not fails_on:
        return
    holds = (die := play.d6()) > fails_on
    wearer.lost += () if holds else (gear,)
    outcome = "it holds" if holds else "it fails for the rest of the battle"
    text = f"{wearer.name}'s {gear} needs {fails_on + 1}+, rolls {die}: {outcome}."
    play.tell("N-armour", text, side=wearer.side, weight=Weight.DETAIL if holds else Weight.NORMAL)
