"""What a fighter could do from the end of a move, and who could hit it there. The rules are asked both."""

from functools import cached_property
from typing import NamedTuple

from bot.systems.necromunda.attack import charges
from bot.systems.necromunda.attack.checks import check_chance
from bot.systems.necromunda.attack.forecast import attack_odds
from bot.systems.necromunda.attack.shooting import is_rash
from bot.systems.necromunda.attack.targeting import RangedAttack, Sights
from bot.systems.necromunda.board.features import Ride
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.movement import face_nearest
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.board.sight import can_be_shot, covers
from bot.systems.necromunda.board.terrain import Cover
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.orders import Going, Shoot, TakeCover
from bot.systems.necromunda.model.steps import Acting, Stepping
from bot.systems.necromunda.round.actions import action_of, shooting_action
from bot.systems.necromunda.round.costs import ACTIONS, DOUBLE, may, too_heavy


class Merit(NamedTuple):
    """Of a shot. The greater is the better."""

    safe: bool  # for the shooter and its friends
    able_target: bool  # not one who is Seriously Injured already
    down: float
    hit: float


class Threat(NamedTuple):
    """An enemy who could shoot it without moving first, but for standing up."""

    enemy: Fighter
    cover: Cover
    sights: Sights

    def worst(self) -> RangedAttack:
        attacks = map(self.sights.attack, _enemy_shots(self.sights))
        return max(attacks, key=lambda attack: attack_odds(self.enemy, attack).down)


def _at_fighters(sights: Sights, *, unwieldy: bool = True) -> list[Shoot]:
    """Leaving out smoke, and the other ways to roll the same gun."""
    return [
        order
        for order in sights.orders(unwieldy=unwieldy)
        if order.target and not (order.spread or order.firepower or sights.handling[order.arm].smoke)
    ]


def _enemy_shots(sights: Sights) -> list[Shoot]:
    return _at_fighters(sights, unwieldy=not sights.shooter.prone)


class Prospect:
    """The board after a move that goes as planned. `acting` is what is then left of the activation."""

    def __init__(self, ground: Ground, step: Acting | Stepping, order: Going | Ride) -> None:
        fighter = ground.battle.fighter(step.fighter)
        status = Status.PINNED if isinstance(order, TakeCover) else fighter.status
        self.fighter = fighter.model_copy(
            update={"at": order.to, "status": status, "moved": fighter.moved or order.to != fighter.at}
        )
        self.ground = ground.with_stand_in(self.fighter)
        self.acting: Acting | None = None
        if isinstance(step, Acting) and step.actions == 2 and isinstance(order, Going):
            action = action_of(order)
            if ACTIONS[action][0] is not DOUBLE and not order.then:
                self.acting = step.model_copy(update={"actions": 1, "used": [*step.used, action]})
                self.ground.battle.steps = [*ground.battle.steps[:-1], self.acting]

    def may(self, action: str) -> bool:
        return self.acting is not None and may(self.acting, self.fighter, action)

    @cached_property
    def sights(self) -> Sights:
        return Sights(self.ground, self.fighter, in_reach=True)

    def may_fire(self, order: Shoot) -> bool:
        """Whether there is time for this shot after the move."""
        return bool(
            self.acting
            and self.may(shooting_action(self.sights, order))
            and not too_heavy(self.acting, self.fighter, order)
        )

    @cached_property
    def later_shots(self) -> list[Shoot]:
        """Those that it would have with both its actions."""
        return [] if self.fighter.prone else _at_fighters(self.sights)

    @cached_property
    def shots(self) -> list[Shoot]:
        """Those that it could take in this activation."""
        return list(filter(self.may_fire, self.later_shots)) if self.acting else []

    @property
    def later_charges(self) -> list[Fighter]:
        """The enemies whom a charge could reach in its next activation, if they stayed where they are."""
        walker = Walker(self.ground, self.fighter, charging=True)
        return [
            enemy for enemy in self.ground.battle.enemies(self.fighter) if charges.route_to(walker, enemy)
        ]

    def is_safe(self, order: Shoot) -> bool:
        mark = self.ground.battle.fighter(order.target or "").at
        return not is_rash(self.ground, self.fighter, order, mark)

    def merit(self, order: Shoot) -> Merit:
        """If it need not ignore a closer enemy."""
        attack = self.sights.attack(order)
        odds = attack_odds(self.fighter, attack)
        able = attack.target is not None and attack.target.status is not Status.INJURED
        return Merit(self.is_safe(order), able, round(odds.down, 6), round(odds.hit, 6))

    def chance_to_pick(self, order: Shoot) -> float:
        """That no closer enemy draws its fire."""
        nearest = order.target == self.sights.targets[0].id
        return 1 if nearest or not self.sights.attack(order).closer else check_chance(self.fighter, "cool")

    @cached_property
    def threats(self) -> list[Threat]:
        """Those with the clearest view first."""
        found = []
        for enemy in self._dangerous:
            sights = Sights(self.ground, enemy, enemy.at, in_reach=True, among=[self.fighter])
            if sights.targets and _enemy_shots(sights):
                found.append(Threat(enemy, sights.cover[self.fighter.id], sights))
        return sorted(found, key=lambda threat: threat.cover)

    @cached_property
    def chargers(self) -> list[Fighter]:
        """The enemies whose charge could reach it."""
        return [
            enemy
            for enemy in self._dangerous
            if may(Acting(side=enemy.side, fighter=enemy.id), enemy, "charge")
            and charges.route_to(Walker(self.ground, enemy, charging=True), self.fighter)
        ]

    @property
    def unseen(self) -> bool:
        """Whether every enemy who is not Seriously Injured has lost sight of it."""
        me = self.fighter
        enemies = self.ground.battle.threats(me)
        return not any(can_be_shot(me, covers(self.ground, enemy, [me])[0]) for enemy in enemies)

    @cached_property
    def _dangerous(self) -> list[Fighter]:
        face_nearest(self.ground, self.fighter)
        return [
            enemy
            for enemy in self.ground.battle.threats(self.fighter)
            if enemy.status is not Status.ENGAGED and not enemy.broken
        ]
