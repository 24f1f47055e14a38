"""Leadership: morale checks, pinning, regrouping and the result of a combat."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.abilities import Effects, Reroll
from bot.abilities.effects import Modifiers
from bot.engine import SIDES, UNTOLD, Play, Story, Weight, other
from bot.systems.wh40k.attack.blows import blows_of
from bot.systems.wh40k.attack.hits import Wound
from bot.systems.wh40k.attack.melee_dice import Round
from bot.systems.wh40k.attack.wounds import take_wounds
from bot.systems.wh40k.model import stories
from bot.systems.wh40k.model.moments import MORALE
from bot.systems.wh40k.model.tables import shown, two_dice_at_most
from bot.systems.wh40k.model.units import Squad
from bot.wording import bracketed, counted, modifier_words

SYNAPSE_RANGE = 12
REGROUP_DISTANCE = 6
_LARGE_UNIT = 11
# The rules of the Leadership tests that are not morale checks.
_PINNING, _REGROUPING, FOR_AN_ABILITY = "40K-GROUND", "40K-REGROUP", "40K-ABILITIES"


@dataclass(frozen=True)
class MoraleFactors:
    """What bears on a squad's morale from outside its own profile."""

    synapse: bool = False  # within reach of a friend with Synapse
    gives_way: bool = False  # its player would use Combat Tactics


def _effects(squad: Squad, test: str = "", *, synapse: bool = False) -> Effects[Callable[[Squad, int], int]]:
    """`test` is the rule under which it is testing, if it is."""
    return squad.lead.abilities.at(
        MORALE,
        near_synapse=synapse,
        eleven_or_more=squad.size >= _LARGE_UNIT,
        pinning_test=test == _PINNING,
        morale_check=test not in ("", _PINNING, _REGROUPING, FOR_AN_ABILITY),
    )


def leadership(squad: Squad) -> int:
    best = max(member.card.ld for member in squad.members)
    for function in _effects(squad).functions():
        best = function(squad, best)
    return best


def ignores_penalties(squad: Squad) -> str | None:
    """The name of the ability by which it does."""
    names = (unit.abilities.at(MORALE).grants("ignores penalties") for unit in squad.units)
    return next(filter(None, names), None)


def regroups_freely(squad: Squad) -> bool:
    return bool(_effects(squad).grants("regroups freely"))


def is_fearless(squad: Squad, *, synapse: bool = False) -> bool:
    own = _effects(squad, synapse=synapse).grants("fearless")
    return bool(own) or squad.any_granted(MORALE, "makes its unit fearless")


def pass_chance(needed: int) -> float:
    """Of 2D6 at or under this. A double 1 always passes."""
    return two_dice_at_most(max(2, needed))


class _Test(NamedTuple):
    """A Leadership test. The dice and the odds both come from it."""

    leadership: int
    modifiers: Modifiers
    reroll: bool
    names: list[str]  # of the abilities that count besides the modifiers

    @property
    def needed(self) -> int:
        return max(2, self.leadership + sum(value for _, value in self.modifiers))


def _test_of(squad: Squad, rule: str, given: Modifiers = ()) -> _Test:
    effects = _effects(squad, rule)
    modifiers = effects.modifiers(given)
    names = [ability.name for ability, effect in effects.applied if effect.call or effect.reroll]
    if (steady := ignores_penalties(squad)) and any(value < 0 for _, value in modifiers):
        modifiers, names = tuple(each for each in modifiers if each[1] > 0), [*names, steady]
    modifiers += squad.lead.referee_modifiers
    return _Test(leadership(squad), modifiers, effects.reroll is Reroll.FAILURES, names)


def ability_test_chance(squad: Squad) -> float:
    """Of passing a Leadership test that an ability calls for."""
    test = _test_of(squad, FOR_AN_ABILITY)
    return 1 - (1 - pass_chance(test.needed)) ** (1 + test.reroll)


def take_test(
    play: Play,
    squad: Squad,
    rule: str,
    why: str,
    outcomes: tuple[str, str],
    modifiers: Sequence[tuple[str, int]] = (),
) -> bool:
    """A Leadership test. `outcomes` are the words for passing it and for failing it."""
    test = _test_of(squad, rule, tuple(modifiers))
    needed = test.needed
    squad.lead.use_declared(MORALE)
    squad.lead.spend_modifier()
    throws = [play.roll(2)]
    play.note_luck(squad.side, pass_chance(needed), sum(throws[0]) <= needed)
    if sum(throws[0]) > needed and test.reroll:
        throws.append(play.roll(2))
    passed = sum(throws[-1]) <= needed
    rolled = ", then ".join(f"{shown(faces)} = {sum(faces)}" for faces in throws)
    play.tell(
        rule,
        f"{squad.label}{bracketed(test.names)} {why}: rolls {rolled}, needing {needed} or less "
        f"(Ld {test.leadership}{modifier_words(test.modifiers)}). It {outcomes[not passed]}.",
        side=squad.side,
        needed=needed,
        modifiers=test.modifiers,
        weight=Weight.NORMAL if passed else Weight.HEADLINE,
        story=stories.effect(squad, outcomes[not passed].replace("holds", "stands firm")),
    )
    return passed


def holds(
    play: Play, squad: Squad, why: str, nerve: MoraleFactors, modifiers: Sequence[tuple[str, int]] = ()
) -> bool:
    """A morale check for a squad that is not Fearless."""
    if squad.lead.falling_back:
        play.tell(
            "40K-MORALE", f"{squad.label} {why} and is already falling back.", side=squad.side, story=UNTOLD
        )
        return False
    if nerve.gives_way and squad.all_granted(MORALE, "may give way"):
        tactics = _effects(squad).grants("may give way")
        play.tell("40K-MORALE", f"{squad.label} {why} and chooses to give way ({tactics}).", side=squad.side)
        return False
    return take_test(play, squad, "40K-MORALE", why, ("holds", "breaks"), modifiers)


def can_go_to_ground(squad: Squad) -> bool:
    return not (squad.has_monster or squad.lead.pinned or squad.lead.falling_back or squad.locked)


def may_choose_the_ground(squad: Squad) -> bool:
    return can_go_to_ground(squad) and not squad.any_granted(MORALE, "never goes to ground")


def pinning_test(play: Play, squad: Squad, nerve: MoraleFactors) -> None:
    if not can_go_to_ground(squad) or is_fearless(squad, synapse=nerve.synapse):
        return
    if not take_test(play, squad, "40K-GROUND", "takes a pinning test", ("stays up", "is pinned")):
        squad.set_state(pinned=True)


def regroups(play: Play, squad: Squad, nerve: MoraleFactors) -> bool:
    """The roll alone: the caller knows whether the squad may try."""
    fearless = is_fearless(squad, synapse=nerve.synapse)
    if name := "Fearless" if fearless else _effects(squad).grants("regroups freely"):
        text = f"{squad.label} regroups without a test ({name})."
        play.tell("40K-REGROUP", text, side=squad.side, story=stories.effect(squad, "regroups"))
    elif not take_test(play, squad, "40K-REGROUP", "tries to regroup", ("regroups", "fails to regroup")):
        return False
    squad.set_state()
    return True


def rallies(play: Play, squad: Squad, nerve: MoraleFactors) -> bool:
    """Regrouping at the start of its turn, which takes most of its move."""
    if rallied := regroups(play, squad, nerve):
        slowed = not regroups_freely(squad)
        squad.note(regrouped=slowed, moved=slowed)
    return rallied


def has_numbers_to_regroup(squad: Squad) -> bool:
    any_strength = regroups_freely(squad) or _effects(squad).grants("regroups at any strength")
    return bool(any_strength) or 2 * len(squad.lead.figures) >= squad.lead.card.size


def destroy(play: Play, squad: Squad, rule: str, text: str, briefly: str = "is destroyed") -> None:
    """The end of a squad that has broken."""
    story = stories.effect(squad, briefly)
    play.tell(rule, text, side=squad.side, weight=Weight.HEADLINE, toll=squad.size, story=story)
    for unit in squad.units:
        unit.figures = []


def combat_result(
    play: Play,
    round: Round,
    squads: Sequence[Squad],
    nerve_of: Callable[[Squad], MoraleFactors] = lambda _: MoraleFactors(),
    *,
    may_flee: bool = True,
) -> list[Squad]:
    """Test the losers and sweep those that break. Returns the squads that get away and must fall back."""
    sides = [[squad for squad in squads if squad.side == side and squad.size] for side in SIDES]
    scores = [effort.inflicted.wounds + effort.scored_early for effort in round.efforts]
    if not all(sides):
        return []
    if scores[0] == scores[1]:
        text = f"The combat is drawn, {counted(scores[0], 'wound')} each, and goes on."
        play.tell("40K-RESULT", text, story=Story.effect("The combat", "is drawn on wounds"))
        return []
    loser = scores.index(min(scores))
    winners, margin = sides[other(loser)], abs(scores[0] - scores[1])
    broken, held = [], False
    for squad in sides[loser]:
        nerve = nerve_of(squad)
        if is_fearless(squad, synapse=nerve.synapse):
            _no_retreat(play, squad, winners, margin)
        elif may_flee and not holds(play, squad, f"loses by {margin}", nerve, [("lost combat", -margin)]):
            broken.append(squad)
            continue
        held = held or bool(squad.size)
    return [squad for squad in broken if held or _escapes(play, squad, winners, margin)]


def _no_retreat(play: Play, squad: Squad, winners: Sequence[Squad], margin: int) -> None:
    toughness = squad.toughness
    if any(
        blows_of(member).hit.on(squad).needs(toughness) for winner in winners for member in winner.members
    ):
        losses = take_wounds(play, squad, [Wound(strength=0, close=True)] * margin)
        text = f"{squad.label} loses by {margin} but will not retreat: {counted(margin, 'wound')},"
        losses.tell(play, "40K-RESULT", squad, text, ", refusing to retreat")


def _barred_from_sweeping(squad: Squad) -> str | None:
    """The name of the ability by which it is."""
    units = (unit for unit in squad.units if not unit.granted(MORALE, "may sweep"))
    return next(filter(None, (unit.abilities.at(MORALE).grants("cannot sweep") for unit in units)), None)


def _escapes(play: Play, squad: Squad, winners: Sequence[Squad], margin: int) -> bool:
    chasers = [winner for winner in winners if not _barred_from_sweeping(winner)]
    if not chasers:
        slow = " and ".join(f"{winner.label} ({_barred_from_sweeping(winner)})" for winner in winners)
        text = f"{slow} cannot make a sweeping advance. {squad.label} gets away."
        play.tell("40K-RESULT", text, side=squad.side, story=stories.effect(squad, "gets away"))
        return True
    totals, parts = [], []
    for runner in (squad, *chasers):
        face, initiative, effects = play.d6(), runner.initiative, _effects(runner)
        bonus = 0 if runner is squad else effects.number("sweep")
        totals.append(face + initiative + bonus)
        extra = f" {bonus:+}{bracketed(effects.changing('sweep'))}" if bonus else ""
        parts.append(f"{runner.label} {face} + I {initiative}{extra} = {totals[-1]}")
    text = f"Sweeping advance: {' against '.join(parts)}. {squad.label}"
    if max(totals[1:]) < totals[0]:
        play.tell(
            "40K-RESULT", f"{text} gets away.", side=squad.side, story=stories.effect(squad, "gets away")
        )
        return True
    if ability := _effects(squad).grants("fights on if caught"):
        story = stories.effect(squad, "is caught, fighting on")
        play.tell("40K-RESULT", f"{text} is caught, and fights on ({ability}).", side=squad.side, story=story)
        _no_retreat(play, squad, winners, margin)
    else:
        destroy(play, squad, "40K-RESULT", f"{text} is cut down.", "is cut down")
    return False
