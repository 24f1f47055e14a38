"""Choosing a target: what can be shot, with what, and whether someone nearer comes first."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from math import dist, hypot, inf
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from bot.abilities import Abilities
from bot.refusal import Refusal
from bot.systems.necromunda.attack import shooting_dice
from bot.systems.necromunda.attack.guardians import TAKES_THE_SHOT, WARNS, guardian, omen_chance
from bot.systems.necromunda.attack.shooting_dice import Shot
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.sight import LEANING, can_be_shot, covers, views
from bot.systems.necromunda.board.terrain import Cover
from bot.systems.necromunda.model.fighter import Fighter, ProfileIndex, Status
from bot.systems.necromunda.model.geometry import (
    HALF_ARC,
    TOLERANCE,
    Point,
    bearing,
    in_arc,
    inches,
    rounded,
    towards,
)
from bot.systems.necromunda.model.moments import FRIENDS_AMMO_CHECK
from bot.systems.necromunda.model.orders import Shoot
from bot.systems.necromunda.model.roster import Profile

TEMPLATE_LENGTH, _TEMPLATE_HEAD = 8.0, 1.5
_SPREAD = 3.0
_PULLED_BACK = 0.1  # at a time, a Blast that is aimed too far
_HELP = 6.0  # from a friend, with an Ammo check


class RangedAttack(NamedTuple):
    """A Shoot order, checked and measured."""

    shots: tuple[Shot, ...]
    mark: Point
    target: Fighter | None
    facing: float
    closer: Fighter | None = None  # who must be shot instead if a Cool check fails


def reach(profile: Profile, shooter: Fighter) -> float:
    return (
        TEMPLATE_LENGTH if shooter.handling(profile).template else shooting_dice.long_range(profile, shooter)
    )


def teardrop(shooter: Fighter, mark: Point, eye: Point | None = None) -> BaseGeometry:
    eye = eye or shooter.at
    tip = towards(eye, mark, shooter.radius)
    head = towards(eye, mark, shooter.radius + TEMPLATE_LENGTH - _TEMPLATE_HEAD)
    return shapely.union(shapely.Point(tip), shapely.Point(head).buffer(_TEMPLATE_HEAD)).convex_hull


class Sights:
    """What one fighter can shoot from where it stands, or from `eye`.

    With `in_reach` it saves the work of looking at enemies who are out of range, and with `among` at all
    but those. A shot at one of them is then not checked for target priority against the rest.
    """

    def __init__(
        self,
        ground: Ground,
        shooter: Fighter,
        eye: Point | None = None,
        *,
        in_reach: bool = False,
        among: Sequence[Fighter] = (),
    ) -> None:
        self.ground, self.shooter, self.eye = ground, shooter, eye or shooter.at
        acting = ground.battle.acting
        self.aimed = bool(acting and acting.fighter == shooter.id and "aim" in acting.used)
        self.blind = shooter.status is Status.PINNED and eye is None
        self.arms = {arm: profile for arm, profile in shooter.arms() if profile.ranged}
        self.handling = {arm: shooter.handling(profile) for arm, profile in self.arms.items()}
        self.reach = {arm: reach(profile, shooter) for arm, profile in self.arms.items()}
        self.enemies = sorted(among or ground.battle.enemies(shooter), key=self.range)
        looked_at = self.enemies
        if in_reach:
            # A Blast may be aimed just short of its target.
            furthest = max(self.reach.values(), default=-2) + 1
            looked_at = [enemy for enemy in looked_at if self.range(enemy) <= furthest]
        seen = covers(ground, shooter, looked_at, self.eye) if looked_at else []
        self.cover = {enemy.id: cover for enemy, cover in zip(looked_at, seen, strict=True)}
        self.targets = [enemy for enemy in looked_at if can_be_shot(enemy, self.cover[enemy.id])]

    def range(self, target: Fighter) -> float:
        return target.gap_to(self.eye, self.shooter.radius)

    def shot(self, arm: ProfileIndex, target: Fighter, order: Shoot | None = None) -> Shot:
        fighters = self.ground.battle.fighters
        guard = guardian(target, fighters, TAKES_THE_SHOT)
        return Shot(
            arm,
            self.range(target),
            self.cover[target.id],
            self.aimed,
            blind=self.blind,
            twin=bool(order and order.second),
            firepower=order.firepower if order else None,
            shelter=self._shelter(arm, target),
            behind=not in_arc(target.at, target.facing, self.eye, self.shooter.radius),
            friends=self._helpers,
            guard=guard.pet.id if guard else None,
            omen=omen_chance(target, guardian(target, fighters, WARNS)),
        ).at(target)

    @cached_property
    def _helpers(self) -> Abilities:
        if FRIENDS_AMMO_CHECK.name not in self.shooter.known.moments:
            return Abilities.of()
        friends = (each for each in self.ground.battle.on_board() if each.side == self.shooter.side)
        near = (each for each in friends if each.id != self.shooter.id and self.range(each) <= _HELP)
        return Abilities.of(ability for each in near for ability in each.abilities)

    def _lying_low(self, arm: ProfileIndex, target: Fighter) -> str | None:
        """The ability by which it cannot be shot at."""
        return self._of_the_target(arm, target, "cannot be targeted")

    def _of_the_target(self, arm: ProfileIndex, target: Fighter, switch: str) -> str | None:
        if switch not in self.shooter.known.switches:
            return None
        return shooting_dice.granted(self.shooter, self.shot(arm, target), switch)

    def at_random(self, arm: ProfileIndex, facing: float) -> list[Fighter]:
        """Whom a Reckless weapon may end up shooting at, friend or enemy."""
        near = [
            each
            for each in self.ground.battle.on_board()
            if each.id != self.shooter.id
            and self.range(each) <= self.reach[arm] + TOLERANCE
            and (self.blind or in_arc(self.eye, facing, each.at, each.radius))
        ]
        seen = covers(self.ground, self.shooter, near, self.eye)
        self.cover |= {each.id: cover for each, cover in zip(near, seen, strict=True)}
        return [
            each for each in near if can_be_shot(each, self.cover[each.id]) and not self._lying_low(arm, each)
        ]

    def _shelter(self, arm: ProfileIndex, target: Fighter) -> Cover:
        """Only terrain shields anyone from a Template."""
        if not self.handling[arm].template:
            return Cover.NONE
        return self.ground.field.cover_from(self.eye, target.at, self.shooter.radius + LEANING)

    def _difficulty(self, arm: ProfileIndex, target: Fighter) -> int:
        return shooting_dice.difficulty(self.shooter, self.shot(arm, target))

    def neighbours(self, arm: ProfileIndex, target: Fighter) -> list[Fighter]:
        """Those who may share Rapid Fire's hits."""
        facing = bearing(self.eye, target.at)
        return [
            enemy
            for enemy in self.targets
            if enemy is not target
            and enemy.gap(target) <= _SPREAD
            and self.range(enemy) <= self.reach[arm]
            and (self.blind or in_arc(self.eye, facing, enemy.at, enemy.radius))
            and self._difficulty(arm, enemy) <= self._difficulty(arm, target)
            and not self._lying_low(arm, enemy)
        ]

    def _priority(
        self, arm: ProfileIndex, mark: Point, length: float, difficulty: int
    ) -> tuple[float, Fighter | None]:
        """The facing to shoot from, chosen to keep closer enemies out of the arc, and any that is left."""
        closer = [
            enemy
            for enemy in self.targets
            if self.range(enemy) < length - TOLERANCE
            and enemy.status is not Status.INJURED
            and self._difficulty(arm, enemy) <= difficulty
            and not self._of_the_target(arm, enemy, "never the closest")
            and not self._lying_low(arm, enemy)
        ]
        if closer and (
            self.handling[arm].reckless
            or shooting_dice.granted(self.shooter, Shot(arm), "no target priority")
        ):
            closer = []
        straight, found = bearing(self.eye, mark), []
        for turn in (0, HALF_ARC - 1, 1 - HALF_ARC):
            facing = round(straight + turn) % 360
            seen = (e for e in closer if self.blind or in_arc(self.eye, facing, e.at, e.radius))
            if (enemy := next(seen, None)) is None:
                return facing, None
            found.append(enemy)
        return round(straight), found[0]

    def attack(self, order: Shoot) -> RangedAttack:
        """Check and measure an order. Every shot on the board passes through here."""
        arms = self._check_arms(order)
        if order.target is None:
            return self._at_spot(order)
        target = self.ground.battle.present(order.target)
        if target.side == self.shooter.side:
            raise Refusal(f"{target.name} is a friend. Choose an enemy.", "N-shoot")
        cover = self.cover[target.id]
        if cover is Cover.BLOCKED and self.handling[order.arm].burrows and not order.second:
            self._check_range(order.arm, self.range(target), target.name)
            facing = round(bearing(self.eye, target.at))
            return RangedAttack((self.shot(order.arm, target, order),), target.at, target, facing)
        if cover is Cover.BLOCKED:
            rule = "N-sight" if self.ground.field.floor_at(self.eye) == target.floor else "N-height"
            raise Refusal(f"{self.shooter.name} has no line of sight to {target.name}.", rule)
        if not can_be_shot(target, cover):
            raise Refusal(f"{target.name} is Prone in cover, and so is hiding.", "N-sight")
        for arm in arms:
            self._check_range(arm, self.range(target), target.name)
            if ability := self._lying_low(arm, target):
                raise Refusal(f"{target.name} has {ability}, so cannot be shot at from here.", "N-abilities")
        shots = tuple(self.shot(arm, target, order) for arm in arms)
        if shots[0].shelter is Cover.BLOCKED:
            raise Refusal(f"Solid terrain shields {target.name} from a template.", "N-template")
        if self.handling[order.arm].template:
            return RangedAttack(shots, target.at, target, round(bearing(self.eye, target.at)))
        difficulty = self._difficulty(order.arm, target)
        return RangedAttack(
            shots, target.at, target, *self._priority(order.arm, target.at, shots[0].range, difficulty)
        )

    def _check_arms(self, order: Shoot) -> list[ProfileIndex]:
        arms = [order.arm, order.second] if order.second else [order.arm]
        name = self.shooter.name
        if any(arm not in self.arms for arm in arms):
            raise Refusal(f"{name} has no such ranged weapon with ammunition in it.", "N-ammo")
        if self.shooter.card.stats.ballistic_skill is None:
            raise Refusal(f"{name} has no Ballistic Skill, and cannot shoot.", "N-shoot")
        if order.second and not self._is_a_pair(order.arm, order.second):
            raise Refusal("Only two different Sidearms can be fired together.", "N-shoot")
        most = max(1, self.handling[order.arm].firepower)
        if (order.firepower or 1) > most:
            raise Refusal(f"{self.shooter.title(order.arm)} rolls {most} Firepower dice at most.", "N-shoot")
        return arms

    def _is_a_pair(self, first: ProfileIndex, second: ProfileIndex) -> bool:
        pistols = all(
            self.handling[arm].pistol and not self.handling[arm].covers_area for arm in (first, second)
        )
        return pistols and self.shooter.card.are_two_weapons(first[0], second[0])

    def _check_range(self, arm: ProfileIndex, length: float, what: str) -> None:
        longest = self.reach[arm]
        if length > longest + TOLERANCE:
            raise Refusal(
                f"{what} is {inches(length)} away and {self.shooter.title(arm)} reaches {inches(longest)}: "
                f"{inches(length - longest)} out of range.",
                "N-shoot",
            )

    def _at_spot(self, order: Shoot) -> RangedAttack:
        handling, shooter = self.handling[order.arm], self.shooter
        if order.at is None or not handling.covers_area:
            raise Refusal("Only a Blast or a Template can be aimed at a spot. Choose a target.", "N-blast")
        if not self.ground.field.holds(order.at) or dist(self.eye, order.at) <= shooter.radius:
            raise Refusal("Aim at a spot on the board, clear of the shooter's own base.", "N-blast")
        length = min(dist(self.eye, order.at), shooter.radius + self.reach[order.arm])
        mark, levels = towards(self.eye, rounded(*order.at), length), self.ground.field.levels
        longest = inf if handling.template else self.reach[order.arm] + TOLERANCE
        while levels.gap(self.eye, mark, shooter.radius) > longest:  # it is on another floor
            mark = towards(self.eye, rounded(*order.at), length := length - _PULLED_BACK)
        if not handling.template and views(self.ground, shooter, [(mark, 0)], self.eye)[0] is Cover.BLOCKED:
            raise Refusal(f"{shooter.name} has no line of sight to that spot.", "N-sight")
        rise = levels.floor_at(mark) - levels.floor_at(self.eye)
        shot = Shot(
            order.arm, hypot(length - shooter.radius, rise), aimed=self.aimed, blind=self.blind, at_spot=True
        )
        shot = shot._replace(firepower=order.firepower, friends=self._helpers)
        if handling.template or handling.smoke:
            return RangedAttack((shot,), mark, None, round(bearing(self.eye, mark)))
        return RangedAttack((shot,), mark, None, *self._priority(order.arm, mark, shot.range, 2))

    def orders(self, *, unwieldy: bool = True) -> Iterator[Shoot]:
        """Every shot on offer, nearest target first."""
        shooter = self.shooter
        if shooter.card.stats.ballistic_skill is None:
            return
        arms = {arm: each for arm, each in self.handling.items() if unwieldy or not each.double_action}
        distinct = sorted({shooter.title(arm): arm for arm in reversed(arms)}.values())
        pairs = [pair for pair in combinations(arms, 2) if self._is_a_pair(*pair)]
        for target in self.targets:
            length = self.range(target)
            within = {arm for arm in arms if length <= self.reach[arm] and not self._lying_low(arm, target)}
            for arm in distinct:
                if arm in within and self._shelter(arm, target) is not Cover.BLOCKED:
                    yield Shoot(arm=arm, target=target.id)
                    for dice in range(1, arms[arm].firepower):
                        yield Shoot(arm=arm, target=target.id, firepower=dice)
                    if arms[arm].firepower and not arms[arm].covers_area and self.neighbours(arm, target):
                        yield Shoot(arm=arm, target=target.id, spread=True)
            yield from (Shoot(arm=a, second=b, target=target.id) for a, b in pairs if {a, b} <= within)
        for arm in distinct:
            if arms[arm].scatters:
                yield from self._spots(arm)
            if arms[arm].burrows:
                unseen = (e for e in self.enemies if self.cover.get(e.id) is Cover.BLOCKED)
                yield from (Shoot(arm=arm, target=e.id) for e in unseen if self.range(e) <= self.reach[arm])

    def _spots(self, arm: ProfileIndex) -> Iterator[Shoot]:
        """Smoke between here and the nearest enemy; a Blast just short of one who is hiding."""
        longest = self.shooter.radius + self.reach[arm] - TOLERANCE
        if self.handling[arm].smoke:
            spots = [
                towards(self.eye, e.at, min(longest, dist(self.eye, e.at) / 2)) for e in self.enemies[:1]
            ]
        else:
            hiding = [
                e for e in self.enemies if e.prone and self.cover.get(e.id) in (Cover.PARTIAL, Cover.FULL)
            ]
            spots = [towards(enemy.at, self.eye, enemy.radius + 0.1) for enemy in hiding]
        for spot in spots:
            order = Shoot(arm=arm, at=spot)
            if dist(self.eye, spot) <= longest:
                try:
                    self.attack(order)
                except Refusal:
                    continue
                yield order
