"""From a hit to the Injury dice and the lasting injury. Needs no board."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from bot.abilities import Ability, Effects
from bot.engine import UNTOLD, Play, Story, Weight, other
from bot.systems.necromunda.attack.checks import at_least, check, faces
from bot.systems.necromunda.attack.hits import Damage, Defence, Hit, harm_of, save_against, wounding
from bot.systems.necromunda.model import moments
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.gains import take_drawbacks
from bot.systems.necromunda.model.injuries import Injury, roll_lasting_injury
from bot.systems.necromunda.model.next_roll import use_declared
from bot.systems.necromunda.model.round_moments import LASTING_INJURY
from bot.wording import bracketed, counted, modifier_words


class Hurt(StrEnum):
    FLESH = "Flesh Wound"
    SERIOUS = "Serious Injury"
    OUT = "Out of Action"


INJURY_DIE = (Hurt.FLESH, Hurt.FLESH, Hurt.SERIOUS, Hurt.SERIOUS, Hurt.SERIOUS, Hurt.OUT)
_HITS_REPORTED = 3  # the wound rolls of more are left to the log, and summed up


@dataclass
class Suffering:
    """What one attack has done to one fighter."""

    damage: Damage
    outs: int = 0  # Out of Action results
    wounding: int = 0  # those that wounded, before any save
    unsaved: list[Hit] = field(default_factory=list)  # once for each wound
    fields: list[tuple[Ability, Hit]] = field(default_factory=list)  # each save that a field made


def take_hits(target: Fighter, hits: Sequence[Hit], play: Play, *, pin: bool) -> int:
    """For hits that are no attack. Returns the number of Out of Action results."""
    return suffer(target, hits, play, pin=pin).outs


def suffer(target: Fighter, hits: Sequence[Hit], play: Play, *, pin: bool) -> Suffering:
    """Resolve one attack's hits together."""
    defence = Defence.of(target)
    landed = [hit.effects(moments.HIT, defence.abilities) for hit in dict.fromkeys(hits)]
    pinned = pin and target.status is Status.ACTIVE and _is_pinned(target, landed, play)
    if pinned:
        target.status = Status.PINNED
    so_far, summed_up = Suffering(Damage(target.wounds)), len(hits) > _HITS_REPORTED
    for hit in hits:
        rolls = wounding(hit, defence)
        summed_up = summed_up or bool(rolls.many)
        weight = Weight.DETAIL if summed_up else Weight.NORMAL
        for _ in range(0 if rolls.harmless else _wound_rolls(rolls.many, rolls.better_of_two, target, play)):
            _wound(hit, target, defence, so_far, play, weight)
    if summed_up:
        _sum_up(target, len(hits), so_far, play)
    damage = so_far.damage
    for name in damage.used:
        target.use(name)
    lost, target.wounds = target.wounds - damage.wounds, damage.wounds
    if damage.dice or damage.doomed:
        effects = [hit.effects(moments.INJURY_ROLL, defence.abilities) for hit in hits]
        so_far.outs = roll_injury_dice(target, damage, play, (n for each in effects for n in each.names))
        for name in dict.fromkeys(name for each in effects for name in each.using_up):
            if name != damage.spared_by:  # which is kept until it is needed
                target.use(name)
    elif lost or not damage.webbed:
        harm = f"loses {lost} of its Wounds ({target.wounds} left)" if lost else "is not wounded"
        felt = " and ".join(["is Pinned"] * pinned + [f"loses {counted(lost, 'Wound')}"] * bool(lost))
        text = f"{target.name} {'is Pinned, and ' if pinned else ''}{harm}."
        play.tell(
            "N-wound",
            text,
            side=target.side,
            story=Story(who=target.name, did=felt or "is unhurt", follows=True, minor=not felt),
        )
    if target.on_board:
        if damage.webbed:
            _web(target, play)
        called = (hit.abilities.at(moments.AFTER_A_HIT, **hit.circumstances()).functions() for hit in hits)
        for function in dict.fromkeys(function for functions in called for function in functions):
            function(target, play)
        if needs := [needed for each in landed if (needed := each.number("catches fire on"))]:
            _set_alight(target, min(needs), play)
        if radiation := next((each for each in landed if each.number("Flesh Wound on")), None):
            _irradiate(target, radiation, play)
            so_far.outs += not target.on_board
    return so_far


def _sum_up(target: Fighter, hits: int, so_far: Suffering, play: Play) -> None:
    unsaved = len(so_far.unsaved)
    text = f"{counted(hits, 'hit')} on {target.name}: {counted(so_far.wounding, 'wound')}"
    text += f", {so_far.wounding - unsaved} saved." if so_far.wounding else "."
    story = Story.effect(target.name, f"takes {counted(unsaved, 'unsaved wound')}" if unsaved else "")
    play.tell("N-wound", text, side=target.side, story=story)


def _is_pinned(target: Fighter, landed: Sequence[Effects[Any]], play: Play) -> bool:
    pinning = [each for each in landed if not each.grants("no Pinning")]
    resists = [each.grants("Cool check against Pinning") for each in pinning]
    if not resists or not all(resists):
        return bool(pinning)
    return not check(
        target,
        "cool",
        play,
        "N-abilities",
        f"is hit{bracketed(resists)}",
        ("stays up", "ducks"),
        briefly=("shrugs off the pinning", ""),
    )


def _wound_rolls(ability: str | None, better_of_two: str | None, target: Fighter, play: Play) -> int:
    if not ability:
        return 1
    rolled = play.roll(2 if better_of_two else 1)
    die = f"the better of {faces(rolled)} ({better_of_two})" if better_of_two else "the D6"
    text = f"{ability} on {target.name}: {die} gives {max(rolled)} wound rolls."
    play.tell("N-traits", text, side=target.side, weight=Weight.DETAIL)
    return max(rolled)


def _wound(
    hit: Hit, target: Fighter, defence: Defence, so_far: Suffering, play: Play, weight: Weight
) -> None:
    rolls = wounding(hit, defence)
    if rolls.automatic:
        face, wounded, text = 0, True, f"{rolls.automatic} wounds without a roll"
    else:
        face, shown = rolls.wound.roll(play)
        wounded = face >= rolls.wound.needed
        play.note_luck(other(target.side), rolls.wound.chance, wounded)
        text = (
            f"{rolls.wound_words} needs {rolls.wound.needed}+, rolls {shown}{'' if wounded else ': no wound'}"
        )
    so_far.wounding += wounded
    if wounded and rolls.dodge_from:
        die, shown = rolls.dodge.roll(play)
        wounded = die < rolls.dodge.needed
        play.note_luck(target.side, rolls.dodge.chance, not wounded)
        text += f"; {' and '.join(rolls.dodge_from)} needs {rolls.dodge.needed}+, rolls {shown}"
        text += "" if wounded else ": dodged"
    save = save_against(hit, defence.less(so_far.damage.used), face)
    if wounded and save.roll.needed > 6:
        text += f"; no save{bracketed([save.denied_by])}: wounded"
    elif wounded:
        die, shown = save.roll.roll(play)
        use_declared(target, moments.SAVE.defending)
        if save.field:
            take_drawbacks(target, used=save.field.name)
        wounded = die < save.roll.needed
        play.note_luck(target.side, save.roll.chance, not wounded)
        why = save.field.name if save.field else save.modifiers and f"armour{modifier_words(save.modifiers)}"
        text += f"; the save{f' ({why})' if why else ''} needs {save.roll.needed}+, rolls {shown}: "
        text += "wounded" if wounded else "saved"
        so_far.damage = so_far.damage._replace(used=so_far.damage.used + save.uses_up)
        so_far.fields += [(save.field, hit)] if save.field and not wounded else []
    if wounded:
        harm = harm_of(hit, face, defence.abilities)
        if not (harm.injury_die or harm.webs):
            text += (
                f", Damage {harm.points}{bracketed(harm.names)}" if hit.damage else ", but it does no Damage"
            )
        so_far.damage = so_far.damage.after(hit, face, defence.abilities)
        so_far.unsaved.append(hit)
    play.tell(
        "N-wound",
        f"Hit on {target.name}: {text}.",
        side=target.side,
        needed=rolls.wound.needed,
        modifiers=save.modifiers,
        weight=weight,
        story=UNTOLD,
    )


def pulverise_needed(toughness: int) -> int:
    return min(6, toughness)


def mildest_first(toughness: int) -> tuple[Hurt, Hurt, Hurt]:
    """At Toughness 1 a Flesh Wound is Out of Action."""
    return (Hurt.FLESH, Hurt.SERIOUS, Hurt.OUT) if toughness > 1 else (Hurt.SERIOUS, Hurt.FLESH, Hurt.OUT)


def roll_injury_dice(
    target: Fighter, damage: Damage, play: Play, abilities: Iterable[str] = (), *, at_worst: Hurt = Hurt.OUT
) -> int:
    """Returns the number of Out of Action results. `abilities` are named in the report."""
    count, kept = damage.injury_dice
    rolled = play.roll(count)
    results = [at_worst if face == 6 else INJURY_DIE[face - 1] for face in rolled]
    shown = [f"{face} ({result})" for face, result in zip(rolled, results, strict=True)]
    if kept < count:
        results = [min(results, key=mildest_first(target.flesh_wounds_left).index)]
        shown.append("keeping the mildest")
    if damage.pulverised and Hurt.FLESH in results:
        needed, die = pulverise_needed(target.toughness), play.d6()
        shown.append(f"worsening a Flesh Wound needs {needed}+, rolls {die}")
        if die >= needed:
            results[results.index(Hurt.FLESH)] = Hurt.SERIOUS
    worst = next((hurt for hurt in (Hurt.OUT, Hurt.SERIOUS) if hurt in results), None)
    if damage.spared_by and worst:
        results[results.index(worst)] = Hurt.FLESH
        shown.append(f"one {worst} counts as a Flesh Wound")
        target.use(damage.spared_by)
    if damage.doomed:
        shown.append(f"{damage.doomed} that the weapon makes Out of Action")
        results += [Hurt.OUT] * damage.doomed
    was, flesh_wounds = target.status, target.flesh_wounds
    for result in results:
        if result is Hurt.SERIOUS and target.status is not Status.INJURED:
            target.status = Status.INJURED
        elif result is not Hurt.OUT:
            target.flesh_wounds += target.toughness > 0
    if Hurt.OUT in results or target.toughness <= 0:
        target.status, target.webbed = Status.OUT, False
    play.tell(
        "N-injury",
        f"Injury dice for {target.name}{bracketed(abilities)}: {', '.join(shown)}. Now {condition(target)}.",
        side=target.side,
        weight=Weight.NORMAL if target.status is was else Weight.HEADLINE,
        story=Story.effect(target.name, change_in(target, was, flesh_wounds)),
    )
    return max(results.count(Hurt.OUT), int(target.status is Status.OUT))


def which_of_two(fighter: Fighter, worsened_by: str | None = None) -> tuple[str, bool] | None:
    """If its lasting injuries are rolled twice: the ability, and whether the higher roll stands."""
    effects = fighter.abilities.at(LASTING_INJURY)
    higher, lower = worsened_by or effects.grants("higher of two"), effects.grants("lower of two")
    return None if bool(higher) == bool(lower) else (str(higher or lower), bool(higher))


def lasting_injury(
    fighter: Fighter, play: Play, worsened_by: str | None = None, *, again: Collection[tuple[int, int]] = ()
) -> list[Injury]:
    """One result. `worsened_by` is an enemy's ability that makes it the higher of two rolls."""
    first = roll_lasting_injury(fighter.name, play, fighter.side, again=again)
    if not (twice := which_of_two(fighter, worsened_by)):
        return first
    (ability, higher), second = twice, roll_lasting_injury(fighter.name, play, fighter.side, again=again)
    kept = (max if higher else min)(first, second, key=lambda injuries: injuries[0].roll)
    text = f"{ability}: the {'higher' if higher else 'lower'} roll stands, {kept[0].name}."
    play.tell("N-lasting", text, side=fighter.side)
    return kept


def change_in(fighter: Fighter, was: Status, flesh_wounds: int) -> str:
    """What Injury dice or a Recovery roll did to it, in a clause."""
    if fighter.status is Status.OUT:
        return "goes Out of Action"
    more = fighter.flesh_wounds - flesh_wounds
    hurt = f"takes {counted(more, 'Flesh Wound') if more > 1 else 'a Flesh Wound'}" * (more > 0)
    if fighter.status is Status.INJURED:
        return "is Seriously Injured" if was is not Status.INJURED else hurt or "stays down"
    return "recovers" if was is Status.INJURED else hurt or "is unhurt"


def condition(fighter: Fighter) -> str:
    status = "Webbed" if fighter.webbed else fighter.status
    if fighter.flesh_wounds and (fighter.on_board or fighter.toughness <= 0):
        return f"{status}, at Toughness {max(0, fighter.toughness)}"
    return status


def _web(target: Fighter, play: Play) -> None:
    if target.status is Status.INJURED:
        play.tell("N-webbed", f"{target.name} is down already, so the web adds nothing.", side=target.side)
        return
    target.status, target.webbed = Status.INJURED, True
    text = f"{target.name} is Webbed, and counts as Seriously Injured."
    story = Story.effect(target.name, "is Webbed")
    play.tell("N-webbed", text, side=target.side, weight=Weight.HEADLINE, story=story)


def _set_alight(target: Fighter, needed: int, play: Play) -> None:
    if target.burning:
        return
    die = play.d6()
    target.burning = die >= needed
    play.note_luck(target.side, 1 - at_least(needed), not target.burning)
    outcome = "catches fire" if target.burning else "does not catch fire"
    text = f"Blaze needs {needed}+, rolls {die}: {target.name} {outcome}."
    story = Story.effect(target.name, outcome) if target.burning else UNTOLD
    play.tell("N-fire", text, side=target.side, needed=needed, story=story)


def _irradiate(target: Fighter, effects: Effects[Any], play: Play) -> None:
    needed, heals, die = effects.number("Flesh Wound on"), effects.grants("heals instead"), play.d6()
    outcome = "no effect"
    if die >= needed and heals:
        target.flesh_wounds = max(0, target.flesh_wounds - 1)
        outcome = f"it sheds any one Flesh Wound ({heals})"
    elif die >= needed:
        target.flesh_wounds += 1
        if target.toughness <= 0:
            target.status, target.webbed = Status.OUT, False
        outcome = f"a Flesh Wound. Now {condition(target)}"
    text = (
        f"{effects.changing('Flesh Wound on')[0]} on {target.name} needs {needed}+, rolls {die}: {outcome}."
    )
    weight = Weight.NORMAL if target.on_board else Weight.HEADLINE
    story = Story.effect(target.name, f"is irradiated: {outcome}") if die >= needed else UNTOLD
    play.tell("N-traits", text, side=target.side, needed=needed, weight=weight, story=story)


def dazzle(target: Fighter, play: Play) -> None:
    """A hit by a Flash weapon."""
    outcomes = ("looks away", "is Blind")
    if not check(target, "initiative", play, "N-traits", "is caught in a flash", outcomes, occasion="Flash"):
        target.blind = True
        target.lose_ready_marker()
