"""The Shoot action on the board: target priority, then the shot."""

from bot.engine import Play, Story
from bot.refusal import Refusal
from bot.systems.necromunda.attack.ammunition import may_blow_up
from bot.systems.necromunda.attack.checks import check
from bot.systems.necromunda.attack.on_board import OnBoard, caught, facing_for
from bot.systems.necromunda.attack.shooting_dice import Shot, checks_to_pick_out, granted, picks_out
from bot.systems.necromunda.attack.shot import resolve_shot
from bot.systems.necromunda.attack.targeting import RangedAttack, Sights
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.model.fighter import Fighter, ProfileIndex
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.orders import Shoot
from bot.systems.necromunda.model.roster import Profile


def shoot(sights: Sights, order: Shoot, attack: RangedAttack, play: Play) -> None:
    ground, shooter = sights.ground, sights.shooter
    shooter.facing = attack.facing
    if closer := attack.closer:
        why, outcomes = f"tries to ignore {closer.name}, who is closer", ("does", "must shoot the closer one")
        if not check(
            shooter, "cool", play, "N-target", why, outcomes, briefly=("", "must shoot the closest enemy")
        ):
            order = order.model_copy(update={"target": closer.id, "at": None})
            attack = sights.attack(order)
            shooter.facing = attack.facing
    target = attack.target
    if target and sights.handling[order.arm].reckless:
        target = _at_random(sights, sights.at_random(order.arm, attack.facing) or [target], play)
        attack = attack._replace(shots=tuple(sights.shot(each.arm, target, order) for each in attack.shots))
    elif target and not picks_out(shooter, attack.shots[0], target, play):
        if (other := _next_best(sights, order)) is None:
            play.tell(
                "N-abilities", f"{shooter.name} has no other target, and holds fire.", side=shooter.side
            )
            return
        attack = sights.attack(other)
        target, shooter.facing = attack.target, attack.facing
    sharing = {
        shot.arm: sights.neighbours(shot.arm, target) for shot in attack.shots if target and order.spread
    }
    resolve_shot(OnBoard(ground), shooter, attack.shots, target or attack.mark, play, sharing)


def may_split(shooter: Fighter, arm: ProfileIndex) -> bool:
    return bool(granted(shooter, Shot(arm, twin=True), "a target for each Sidearm"))


def halves(sights: Sights, order: Shoot) -> tuple[Shoot, Shoot]:
    """Check an order that gives each of two Sidearms a target. Each is fired as if alone."""
    shooter, battle = sights.shooter, sights.ground.battle
    if not (order.second and order.target and order.second_target) or order.target == order.second_target:
        raise Refusal("Pick two Sidearms and two different enemies. For one enemy, use Shoot.", "N-shoot")
    first = Shoot(arm=order.arm, target=order.target)
    second = Shoot(arm=order.second, target=order.second_target)
    sights.attack(first)
    sights.attack(second)
    if not any({each.arm, each.second} == {order.arm, order.second} for each in sights.orders()):
        raise Refusal("Only two different Sidearms can be fired together.", "N-shoot")
    if not may_split(shooter, order.arm):
        raise Refusal(f"{shooter.name} must fire both Sidearms at one enemy.", "N-shoot")
    targets = [battle.fighter(order.target), battle.fighter(order.second_target)]
    if not sights.blind and facing_for(shooter, targets) is None:
        raise Refusal("Those enemies do not fit in one vision arc. Choose two that do.", "N-sight")
    return first, second


def shoot_at_two(sights: Sights, order: Shoot, attack: RangedAttack, play: Play) -> None:
    """`attack` is the first Sidearm's. Neither target takes priority over the other."""
    shooter, status = sights.shooter, sights.shooter.status
    first, second = halves(sights, order)
    shoot(sights, first, _overlooking(sights, second.target).attack(first) if attack.closer else attack, play)
    if shooter.status is not status:
        return
    sights = _overlooking(sights, first.target)
    try:
        attack = sights.attack(second)
    except Refusal:  # what the first shot did has taken its target out of sight or range
        play.tell("N-shoot", f"{shooter.name} has lost its second target, and holds fire.", side=shooter.side)
    else:
        shoot(sights, second, attack, play)


def _overlooking(sights: Sights, enemy: str | None) -> Sights:
    fresh = Sights(sights.ground, sights.shooter)
    fresh.targets = [each for each in fresh.targets if each.id != enemy]
    return fresh


def _at_random(sights: Sights, candidates: list[Fighter], play: Play) -> Fighter:
    die = play.roll(1, len(candidates))[0] if len(candidates) > 1 else 1
    names = ", ".join(each.id for each in candidates)
    text = f"{sights.shooter.name}'s weapon is Reckless. Among {names} the die shows {die}: "
    text += f"{candidates[die - 1].name}."
    story = Story.act(sights.shooter.name, f"swings a Reckless weapon towards {candidates[die - 1].name}")
    play.tell("N-traits", text, side=sights.shooter.side, story=story)
    return candidates[die - 1]


def _next_best(sights: Sights, order: Shoot) -> Shoot | None:
    """The same shot at the nearest other enemy who can be shot at with no check."""
    for each in sights.orders():
        if (each.arm, each.second) == (order.arm, order.second) and each.target not in (None, order.target):
            other = order.model_copy(update={"target": each.target})
            if not checks_to_pick_out(sights.shooter, sights.attack(other).shots[0]):
                return other
    return None


def either_may_blow_up(shooter: Fighter, order: Shoot) -> bool:
    """The gun, or the second of two Sidearms."""
    return any(may_blow_up(shooter, arm) for arm in (order.arm, order.second) if arm)


def is_rash(ground: Ground, shooter: Fighter, order: Shoot, mark: Point) -> bool:
    """Whether a gun may blow up, or a friend would be caught."""
    profile = shooter.profile(order.arm)
    return either_may_blow_up(shooter, order) or bool(friends_caught(ground, shooter, profile, mark))


def friends_caught(ground: Ground, shooter: Fighter, profile: Profile, mark: Point) -> list[Fighter]:
    """Its own side's fighters whom a Blast or Template would hurt if it came down on the mark."""
    handling = shooter.handling(profile)
    if not handling.covers_area or handling.smoke:
        return []
    return [victim for victim, _ in caught(ground, shooter, profile, mark) if victim.side == shooter.side]
