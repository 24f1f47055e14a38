"""What any fighter can do about a marker: shoot a trap, or at a table say that it has come near one."""

from bot.engine import Play, Story
from bot.systems.necromunda.attack.ammunition import check_ammo, may_blow_up
from bot.systems.necromunda.attack.checks import at_least
from bot.systems.necromunda.attack.impacts import before_attacking
from bot.systems.necromunda.attack.shooting_dice import (
    Shot,
    at_short_range,
    hit_chance,
    out_of_range,
    roll_hits,
)
from bot.systems.necromunda.board import markers
from bot.systems.necromunda.board.sight import views
from bot.systems.necromunda.board.terrain import Cover
from bot.systems.necromunda.model import gains
from bot.systems.necromunda.model import round_moments as at
from bot.systems.necromunda.model.battle import Marker
from bot.systems.necromunda.model.fighter import ON_BOARD
from bot.systems.necromunda.model.geometry import bearing
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.steps import FighterTask
from bot.systems.necromunda.round.attempts import Action, Attempt
from bot.systems.necromunda.round.costs import may

_TRIGGERED, _DISARMED = 3, 5  # on a D6, after a hit


def _named(attempt: Attempt) -> list[Marker]:
    """The enemy's first, and then the nearest."""
    fighter = attempt.fighter
    alike = (each for each in attempt.ground.battle.markers if each.name == attempt.ability.name)
    return sorted(alike, key=lambda each: (each.side == fighter.side, fighter.gap_to(each.at)))


def _shot(attempt: Attempt) -> tuple[Marker, Shot] | None:
    """With the gun likeliest to hit, of those that fire in one action and cover no area."""
    fighter, acting = attempt.fighter, attempt.ground.battle.acting
    if not acting or not may(acting, fighter, "shoot") or fighter.card.stats.ballistic_skill is None:
        return None
    held = ((arm, fighter.handling(profile)) for arm, profile in fighter.arms() if profile.ranged)
    guns = [
        arm for arm, how in held if not (how.covers_area or how.double_action or may_blow_up(fighter, arm))
    ]
    for trap in _named(attempt):
        shots = [Shot(arm, fighter.gap_to(trap.at), aimed="aim" in acting.used) for arm in guns]
        shots = [
            shot._replace(extra=(("a trap", -1 if at_short_range(fighter, shot) else -2),))
            for shot in shots
            if not out_of_range(fighter, shot)
        ]
        if shots and views(attempt.ground, fighter, [(trap.at, 0)])[0] is not Cover.BLOCKED:
            return trap, max(shots, key=lambda shot: hit_chance(fighter, shot))
    return None


def _shoot(attempt: Attempt, play: Play) -> None:
    fighter, battle = attempt.fighter, attempt.ground.battle
    if not (found := _shot(attempt)) or not (acting := battle.acting):
        return
    trap, shot = found
    acting.used.append("shoot")
    fighter.facing = round(bearing(fighter.at, trap.at))
    before_attacking(fighter, play)
    ((_, roll),) = roll_hits(fighter, [shot], f"the {trap.name}", play)
    die = play.d6() if roll.hit else 0
    if die:
        outcome = "is disarmed" if die >= _DISARMED else "goes off" if die >= _TRIGGERED else "is unharmed"
        story = Story.effect(f"The {trap.name}", outcome)
        play.tell(markers.RULE, f"{story.who} rolls {die}, and {outcome}.", side=fighter.side, story=story)
    check_ammo(fighter, shot.arm, roll.symbols, play)
    if die >= _DISARMED:
        battle.markers.remove(trap)
    elif die >= _TRIGGERED:
        markers.explode(attempt.ground, trap, play)


def _chance_to_clear(attempt: Attempt) -> float:
    return hit_chance(attempt.fighter, found[1]) * at_least(_TRIGGERED) if (found := _shot(attempt)) else 0


def _worth_clearing(attempt: Attempt) -> float:
    if not (found := _shot(attempt)):
        return -1
    sides = {victim.side for victim, _ in markers.under(attempt.ground, found[0])}
    return -1 if attempt.fighter.side in {found[0].side, *sides} else 0.4


def _at_a_table(attempt: Attempt) -> bool:
    return attempt.ground.battle.on_table


def _come_near(attempt: Attempt, play: Play) -> None:
    battle, trap = attempt.ground.battle, _named(attempt)[0]
    if markers.goes_off(battle, attempt.fighter, trap, play):
        battle.markers[battle.markers.index(trap)] = trap.model_copy(update={"sprung": True})
        battle.push(FighterTask(name="trap", fighter=attempt.fighter.id))


def _reach_or_leave(attempt: Attempt, play: Play) -> None:
    state = attempt.ability.gives[0]
    arrives = not gains.holds(attempt.fighter, state)
    gains.hold(attempt.fighter, state, arrives)
    attempt.tell(play, 'is within 1" of it' if arrives else "has left it")


CATALOGUE.offer(
    "shoot the trap",
    Action(
        _shoot,
        "a shot disarms it or sets it off",
        usable=_shot,
        chance=_chance_to_clear,
        worth=_worth_clearing,
        at_a_table=False,
    ),
    at.BY_A_MARKER,
)
CATALOGUE.offer(
    "come near",
    Action(
        _come_near,
        'it goes off; roll on coming within 2"',
        ON_BOARD,
        usable=lambda attempt: _at_a_table(attempt) and not any(each.sprung for each in _named(attempt)),
        chance=lambda attempt: at_least(markers.GOES_OFF),
    ),
    at.BY_A_MARKER,
)
CATALOGUE.offer(
    "reach or leave",
    Action(_reach_or_leave, 'records coming within 1" of it, or leaving', ON_BOARD, usable=_at_a_table),
    at.BY_A_MARKER,
)
