"""Wargear that attacks for its owner: a gun skull, bomb delivery rats and Threadneedle worms."""

from math import dist

from bot.engine import Play
from bot.systems.necromunda.abilities.free_attacks import best_shot, fire
from bot.systems.necromunda.attack.ammunition import check_ammo
from bot.systems.necromunda.attack.casualties import follow_up
from bot.systems.necromunda.attack.checks import at_least, check, check_chance
from bot.systems.necromunda.attack.hits import Damage
from bot.systems.necromunda.attack.impacts import before_attacking
from bot.systems.necromunda.attack.odds import hazard_odds
from bot.systems.necromunda.attack.on_board import OnBoard
from bot.systems.necromunda.attack.shooting import friends_caught
from bot.systems.necromunda.attack.shooting_dice import HitRoll, Shot, hit_from
from bot.systems.necromunda.attack.shot import land_shots
from bot.systems.necromunda.attack.targeting import RangedAttack
from bot.systems.necromunda.attack.wounds import Hurt, roll_injury_dice
from bot.systems.necromunda.cards import armoury
from bot.systems.necromunda.model import round_moments as at
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import towards
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.round_moments import RULE
from bot.systems.necromunda.round.attempts import Action, Attempt
from bot.systems.necromunda.round.costs import allows

_SKULLS_BS = 5
_RATS_REACH = 8  # its own base, a run of 6", and the 1" at which it goes off
_GOES_OFF = 2
_WORMS_BLAST = 5


def _skull(attempt: Attempt) -> Fighter:
    """It stands where its owner does, with none of its owner's skills."""
    owner = attempt.fighter
    fields = {
        "name": f"{owner.card.name}'s gun skull",
        "stats": owner.card.stats.model_copy(update={"ballistic_skill": _SKULLS_BS}),
        "weapons": (armoury.weapons()["Compact autopistol"],),
        "skills": (),
    }
    own = {"gains": (), "modifier": 0, "xp": 0, "empty": [], "ruined": [], "spent": []}
    return owner.model_copy(update={"card": owner.card.model_copy(update=fields), **own})


def _skulls_shot(attempt: Attempt) -> RangedAttack | None:
    acting, owner = attempt.ground.battle.acting, attempt.fighter
    has_fired = not acting or any(action.startswith("shoot") for action in acting.used)
    if not has_fired and any(profile.ranged for weapon in owner.card.weapons for profile in weapon.profiles):
        return None
    return best_shot(attempt.ground.with_stand_in(skull := _skull(attempt)), skull)


def _skull_fires(attempt: Attempt, play: Play) -> None:
    if attack := _skulls_shot(attempt):
        fire(attempt.ground, skull := _skull(attempt), attack, play)
        attempt.fighter.xp += skull.xp
        attempt.fighter.lost += (attempt.ability.name,) * bool(skull.empty or skull.ruined)


CATALOGUE.offer(
    "skull fires",
    Action(
        _skull_fires,
        "shoots",
        usable=lambda attempt: attempt.ground.battle.on_table or _skulls_shot(attempt),
        at_a_table=False,
    ),
    at.ACTIVATION_ENDS,
)


def _chance_to_fell(attempt: Attempt, shot: Shot) -> float:
    return hazard_odds(attempt.target, hit_from(attempt.fighter, shot)).down


def _bomb(attempt: Attempt) -> Shot | None:
    """The grenade likeliest to fell the target."""
    fighter = attempt.fighter
    held = () if allows(fighter, "no shooting") else ((arm, fighter.handling(p)) for arm, p in fighter.arms())
    shots = (Shot(arm).at(attempt.target) for arm, handling in held if handling.thrown and not handling.smoke)
    return max(shots, key=lambda shot: _chance_to_fell(attempt, shot), default=None)


def _send_a_rat(attempt: Attempt, play: Play) -> None:
    fighter, target = attempt.fighter, attempt.target
    if (shot := _bomb(attempt)) is None:
        return
    before_attacking(fighter, play)
    why = f"sends a rat with its {fighter.title(shot.arm)} at {target.name}"
    if check(fighter, "intelligence", play, RULE, why, ("steers it there", "loses it")):
        outcome = "it goes off" if (die := play.d6()) >= _GOES_OFF else "it is a dud"
        attempt.tell(play, f"needs {_GOES_OFF}+, rolls {die}: {outcome}", f"gets there, and {outcome}")
        if die >= _GOES_OFF:
            land_shots(OnBoard(attempt.ground), fighter, [(shot, HitRoll(True, 0, 1, 0))], target, play)
    check_ammo(fighter, shot.arm, 0, play)


def _rats_worth(attempt: Attempt) -> float:
    shot, fighter = _bomb(attempt), attempt.fighter
    if shot is None or friends_caught(attempt.ground, fighter, fighter.profile(shot.arm), attempt.target.at):
        return -1
    return _chance_to_fell(attempt, shot)


CATALOGUE.offer(
    "send a rat",
    Action(
        _send_a_rat,
        "the grenade goes off on it",
        target="enemy",
        inches=_RATS_REACH,
        usable=_bomb,
        chance=lambda attempt: check_chance(attempt.fighter, "intelligence") * at_least(_GOES_OFF),
        worth=_rats_worth,
        at_a_table=False,
    ),
    at.ACTION,
)


def _under_the_worms(attempt: Attempt, markers: int, play: Play) -> list[Fighter]:
    """The first marker goes D6" towards the nearest enemy. Others touch it, each towards the next left."""
    fighter, battle, length = attempt.fighter, attempt.ground.battle, play.d6()
    caught: list[Fighter] = []
    first = None
    for _ in range(markers):
        missed = (enemy for enemy in battle.enemies(fighter) if enemy not in caught)
        if (enemy := min(missed, key=fighter.gap, default=None)) is None:
            break
        if first is None:
            reach = min(fighter.radius + length, dist(fighter.at, enemy.at))
            first = centre = towards(fighter.at, enemy.at, reach)
        else:
            centre = towards(first, enemy.at, _WORMS_BLAST)
        caught += [f for f in battle.on_board() if f not in caught and f.gap_to(centre) <= _WORMS_BLAST / 2]
    names = ", ".join(each.name for each in caught) or "nobody"
    attempt.tell(play, f'rolls {length}" for the first blast: the worms catch {names}', f"catches {names}")
    return caught


def _has_room_for_worms(attempt: Attempt) -> bool:
    """An enemy is within the likely reach of a blast, and no friend is."""
    near = [f for f in attempt.ground.battle.on_board() if f is not attempt.fighter and attempt.gap(f) <= 6]
    return bool(near) and all(each.side != attempt.fighter.side for each in near)


def _loose_the_worms(attempt: Attempt, play: Play) -> None:
    fighter, name, die = attempt.fighter, attempt.ability.name, play.d6()
    before_attacking(fighter, play)
    fighter.lost, fighter.consumed = (*fighter.lost, name), (*fighter.consumed, name)
    outcome = {1: "they turn on it", 6: "they reach every enemy"}.get(die, "some are alive")
    attempt.tell(play, f"opens the can, and rolls {die}: {outcome}", f"opens the can: {outcome}")
    if die in (1, 6):
        victims = [fighter] if die == 1 else list(attempt.ground.battle.enemies(fighter))
    else:
        victims = _under_the_worms(attempt, 1 if die < 4 else 3, play)
    for victim in victims:
        if victim.on_board:
            was, at_worst = victim.status, Hurt.SERIOUS if die == 6 else Hurt.OUT
            outs = roll_injury_dice(victim, Damage(victim.wounds, dice=1), play, [name], at_worst=at_worst)
            follow_up(attempt.ground, victim, was, play, None if victim is fighter else fighter, outs)


CATALOGUE.offer(
    "loose the worms",
    Action(
        _loose_the_worms,
        "Injury dice for those near, or for every enemy",
        usable=lambda attempt: (
            attempt.ground.battle.on_table or attempt.ground.battle.enemies(attempt.fighter)
        ),
        chance=lambda attempt: at_least(2),
        worth=lambda attempt: 0.2 if _has_room_for_worms(attempt) else -1,
        at_a_table=False,
    ),
    at.ACTION,
)
