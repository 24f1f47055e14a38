"""A shot, from the hit roll to the Ammo check: the same on a board and at a table."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice

from bot.engine import UNTOLD, Play, Story, Weight
from bot.systems.necromunda.attack.ammunition import check_ammo
from bot.systems.necromunda.attack.impacts import (
    Struck,
    after_being_attacked,
    before_attacking,
    blown_back,
    knocks_back,
    land_hits,
)
from bot.systems.necromunda.attack.shooting_dice import (
    SCATTER_HIT,
    HitRoll,
    Shot,
    hit_from,
    hit_needed,
    long_range,
    roll_hits,
    using_up,
)
from bot.systems.necromunda.attack.surroundings import Surroundings
from bot.systems.necromunda.model.battle import Trace
from bot.systems.necromunda.model.fighter import Fighter, ProfileIndex, Status
from bot.systems.necromunda.model.gains import take_drawbacks
from bot.systems.necromunda.model.geometry import Point, compass, coordinates, in_arc
from bot.systems.necromunda.model.moments import HIT, SHOT
from bot.systems.necromunda.model.round_moments import AFTER_SHOOTING

_IMPALES_ON = 3


def resolve_shot(
    around: Surroundings,
    shooter: Fighter,
    shots: Sequence[Shot],
    aim: Fighter | Point,
    play: Play,
    sharing: Mapping[ProfileIndex, Sequence[Fighter]] | None = None,
) -> None:
    """`sharing` are those with whom the target shares each weapon's hits."""
    target = aim if isinstance(aim, Fighter) else None
    before_attacking(shooter, play)
    # Rolling uses up what the hit roll needed.
    long_shots = (
        [shot for shot in shots if hit_needed(shooter, shot) > 6] if shooter.has(AFTER_SHOOTING) else []
    )
    rolls = roll_hits(shooter, shots, aim.name if isinstance(aim, Fighter) else coordinates(aim), play)
    if target and target.has(SHOT.defending) and any(roll.face for _, roll in rolls):
        for name in using_up(shooter, shots[0], SHOT.defending):
            target.use(name)
            take_drawbacks(target, used=name)
    land_shots(around, shooter, rolls, aim, play, sharing)
    if target:
        after_being_attacked(target, play)
    was = shooter.status
    for shot, roll in rolls:
        check_ammo(shooter, shot.arm, roll.symbols, play, shot.friends)
    around.follow_up(shooter, was, play)
    if shooter.has(AFTER_SHOOTING):
        enemy = target if target and (target.side != shooter.side or not target.id) else None
        _after_shooting(
            around,
            shooter,
            play,
            two_Sidearms=shots[0].twin,
            improbable_hit=enemy
            and any(roll.hit and roll.face and shot in long_shots for shot, roll in rolls),
            target_Out_of_Action=enemy and enemy.status is Status.OUT,
        )


def _after_shooting(around: Surroundings, shooter: Fighter, play: Play, **now: object) -> None:
    abilities = shooter.abilities
    for ability, effect in abilities.at(AFTER_SHOOTING, **now).applied:
        if effect.call:
            AFTER_SHOOTING.function(effect.call)(around, shooter, ability.name, play)
    for ability in abilities:
        if any(effect.once and effect.on == AFTER_SHOOTING.name for effect in ability.effects):
            shooter.use(ability.name)


def land_shots(
    around: Surroundings,
    shooter: Fighter,
    rolls: Sequence[tuple[Shot, HitRoll]],
    aim: Fighter | Point,
    play: Play,
    sharing: Mapping[ProfileIndex, Sequence[Fighter]] | None = None,
) -> None:
    """All that comes between the hit rolls and the Ammo checks."""
    target, mark = (aim, aim.at) if isinstance(aim, Fighter) else (None, aim)
    struck: list[Struck] = []
    for shot, roll in rolls:
        around.show(Trace(kind="hit" if roll.hit else "miss", points=(shooter.at, mark)))
        if target and not shooter.handling(shooter.profile(shot.arm)).covers_area:
            struck += _bullets(
                around, shooter, [target, *(sharing or {}).get(shot.arm, ())], shot, roll, play
            )
        else:
            struck += _area(around, shooter, target, mark, shot, roll, play)
    for wound in {
        id(each.victim): each for each in land_hits(around, shooter, struck, play, pin=True)
    }.values():
        _impale(around, shooter, rolls[0][0], wound, play)


def _bullets(
    around: Surroundings, shooter: Fighter, targets: Sequence[Fighter], shot: Shot, roll: HitRoll, play: Play
) -> list[Struck]:
    if roll.hit:
        victims = list(islice(cycle(targets), roll.hits))
        if others := ", ".join(each.name for each in targets[1 : roll.hits]):
            story = Story(did=f"The hits are shared with {others}.", follows=True)
            play.tell("N-shoot", story.did, side=shooter.side, story=story)
    else:
        bystanders = around.bystanders(shooter, targets[0])
        victims = [victim for _ in range(roll.hits) if (victim := _stray(bystanders, play))]
    struck = []
    for number, victim in enumerate(victims):
        at_it = shot if victim is targets[0] else _turned_on(around, shooter, shot, victim)
        hit = hit_from(shooter, at_it, roll.face * roll.hit, first=not number)
        struck.append(Struck(victim, hit, shooter.at if knocks_back(hit, roll.face, victim) else None))
    return struck


def _turned_on(around: Surroundings, shooter: Fighter, shot: Shot, victim: Fighter) -> Shot:
    """The shot as it strikes someone other than its target."""
    return shot.at(victim)._replace(behind=around.is_behind(shooter, victim))


def _impale(around: Surroundings, shooter: Fighter, shot: Shot, wound: Struck, play: Play) -> None:
    strength = wound.hit.strength - 1
    if strength <= 0 or not (ability := wound.hit.effects(HIT, wound.victim.abilities).grants("impales")):
        return
    longest = long_range(shooter.profile(shot.arm), shooter)
    if victim := around.next_in_line(shooter, wound.victim, longest, play):
        die = play.d6()
        text = f"{ability} goes on to {victim.name} on {_IMPALES_ON}+, rolls {die}."
        story = Story.effect(victim.name, "is hit as the shot goes through") if die >= _IMPALES_ON else UNTOLD
        play.tell("N-traits", text, side=shooter.side, needed=_IMPALES_ON, story=story)
        if die >= _IMPALES_ON:
            hit = hit_from(shooter, _turned_on(around, shooter, shot, victim))._replace(strength=strength)
            for further in land_hits(around, shooter, [Struck(victim, hit)], play, pin=True)[:1]:
                _impale(around, shooter, shot, further, play)


def _stray(bystanders: Sequence[Fighter], play: Play) -> Fighter | None:
    for fighter in bystanders:
        die = play.d6()
        play.note_luck(fighter.side, 0.5, die >= 4)
        play.tell(
            "N-stray",
            f"The miss strays into {fighter.name} on 1 to 3, rolls {die}: {('clear', 'a hit')[die < 4]}.",
            side=fighter.side,
            needed=4,
            weight=Weight.DETAIL if die >= 4 else Weight.NORMAL,
            story=UNTOLD if die >= 4 else Story.effect("A stray shot", f"hits {fighter.name}"),
        )
        if die < 4:
            return fighter
    return None


def _area(
    around: Surroundings,
    shooter: Fighter,
    target: Fighter | None,
    mark: Point,
    shot: Shot,
    roll: HitRoll,
    play: Play,
) -> list[Struck]:
    handling = shooter.handling(shooter.profile(shot.arm))
    centre, on = (mark, target) if roll.hit else _scatter(around, shooter, shot, mark, play)
    if centre is None:
        return []
    if handling.smoke:
        text = f"Smoke rises {around.raise_smoke(centre)}."
        play.tell("N-smoke", text, side=shooter.side, story=Story.effect("Smoke", "rises"))
        return []
    struck = []
    for victim, shelter in around.cover_area(shooter, shot, centre, on, play):
        origin = shooter.at if handling.template or centre == victim.at else centre
        at_it = shot if victim is target else _turned_on(around, shooter, shot, victim)
        if origin != shooter.at:
            at_it = at_it._replace(behind=not in_arc(victim.at, victim.facing, origin, 0))
        hit = hit_from(shooter, at_it._replace(shelter=shelter), roll.face * roll.hit)
        struck += [Struck(victim, hit, origin if blown_back(hit, victim, play) else None)] * roll.hits
    return struck


def _scatter(
    around: Surroundings, shooter: Fighter, shot: Shot, mark: Point, play: Play
) -> tuple[Point | None, Fighter | None]:
    """Where a missed blast comes down, and squarely on whom."""
    scatter, length = play.roll(2)
    dice = f"Scatter die {scatter}"
    if shot.unseen:  # its Scatter die is rolled already, and it goes 2D6"
        dice, length = f"2D6 rolls {scatter} {length}", scatter + length
    elif scatter >= SCATTER_HIT and length == 1:
        die = play.d6()
        outcome = f"it explodes on {shooter.name}" if die == 1 else "a dud"
        text = (
            f"Scatter die {scatter} (Hit) and a distance of 1: a misfire. Needs 2+, rolls {die}: {outcome}."
        )
        story = Story.effect("The shell", f"explodes on {shooter.name}" if die == 1 else "is a dud")
        play.tell("N-blast", text, side=shooter.side, needed=2, story=story)
        return (shooter.at, shooter) if die == 1 else (None, None)
    heading = play.bearing()
    centre, where = around.scatter(mark, heading, length, underground=shot.unseen)
    text = f'{dice}: the blast goes {length}" {compass(heading)} (bearing {heading}) {where}.'
    story = Story.effect("The blast", f'scatters {length}" {compass(heading)}')
    play.tell("N-blast", text, side=shooter.side, story=story)
    return centre, None
