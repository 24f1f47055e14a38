"""What one fighter can expect to do to another, as a share of the victim's worth."""

from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from bot.abilities import Abilities
from bot.systems.necromunda.attack import melee_dice, shooting_dice
from bot.systems.necromunda.attack.checks import check_chance
from bot.systems.necromunda.attack.fight import best_attack
from bot.systems.necromunda.attack.hits import Hit
from bot.systems.necromunda.attack.melee_dice import MeleeAttack
from bot.systems.necromunda.attack.odds import Odds, fight_odds, shot_odds
from bot.systems.necromunda.attack.shooting_dice import Shot
from bot.systems.necromunda.attack.targeting import reach
from bot.systems.necromunda.board.features import Risk
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.model.fighter import COMMANDERS, Fighter, ProfileIndex, Status
from bot.systems.necromunda.model.geometry import TOLERANCE, Point
from bot.systems.necromunda.model.moments import HIT, TO_WOUND
from bot.systems.necromunda.model.roster import Card
from bot.systems.necromunda.skirmish.risks import topple_risk

INJURED = 0.3  # what is left of a Seriously Injured fighter's worth
_AN_INCH_FALLEN = 0.08
PINNING = 0.12
_WOUND = 0.25
_BLAZE = 0.25
_BLIND = 0.2


def worth(fighter: Fighter) -> float:
    fit = 0.7 + 0.3 * min(max(1, fighter.wounds), 4) + 0.3 * (fighter.card.rank in COMMANDERS)
    return fit * (INJURED if fighter.status is Status.INJURED else 0.7 if fighter.broken else 1)


def harm(odds: Odds, target: Fighter) -> float:
    if target.status is Status.INJURED:
        return odds.out
    return odds.out + (1 - INJURED) * (odds.down - odds.out) + _WOUND * (odds.hurt - odds.down)


def shot_harm(shooter: Fighter, arm: ProfileIndex, odds: Odds, target: Fighter) -> float:
    """A hit that does not fell its target may still pin it, set it alight or blind it."""
    hit, abilities = Hit.of(shooter.profile(arm), shooter), target.abilities
    landed, pins = hit.effects(HIT, abilities), float(target.status is Status.ACTIVE)
    if landed.grants("Cool check against Pinning"):
        pins *= 1 - check_chance(target, "cool")
    upset = PINNING * pins * (not landed.grants("no Pinning"))
    upset += _BLAZE * (landed.number("catches fire on") > 0 and not target.burning)
    if hit.effects(TO_WOUND, abilities).grants("harmless") and not target.blind:
        upset += _BLIND * (1 - check_chance(target, "initiative", occasion="Flash"))
    return harm(odds, target) + upset * (odds.hit - odds.down)


class FighterState(NamedTuple):
    """All that a duel depends on. Few change between decisions, so most duels are already worked out."""

    card: Card
    wounds: int
    flesh_wounds: int
    status: Status
    unloaded: tuple[int, ...]
    spent: tuple[ProfileIndex, ...]
    known: Abilities | None = None  # None is the catalogue's
    gains: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    used: tuple[str, ...] = ()
    moved: bool = False  # only where an ability asks
    blind: bool = False

    @classmethod
    def of(cls, fighter: Fighter, status: Status | None = None) -> Self:
        unloaded, spent = (*fighter.empty, *fighter.ruined), tuple(fighter.spent)
        return cls(
            fighter.card,
            fighter.wounds,
            fighter.flesh_wounds,
            status or fighter.status,
            unloaded,
            spent,
            fighter.known,
            fighter.gains,
            fighter.lost,
            fighter.used + fighter.used_this_round,
            fighter.moved and "target still" in fighter.known.circumstances,
            fighter.blind,
        )

    def fighter(self) -> Fighter:
        fighter = Fighter.of(self.card)
        fighter.wounds, fighter.flesh_wounds, fighter.status = self.wounds, self.flesh_wounds, self.status
        fighter.known = fighter.known if self.known is None else self.known
        fighter.empty, fighter.spent = list(self.unloaded), list(self.spent)
        fighter.gains, fighter.lost, fighter.used = self.gains, self.lost, self.used
        fighter.moved, fighter.blind = self.moved, self.blind
        return fighter


class Duel:
    def __init__(self, attacker: FighterState, target: FighterState) -> None:
        self._attacker, self._target = attacker.fighter(), target.fighter()
        armed = attacker.card.stats.ballistic_skill is not None
        own = self._attacker
        self._guns = [
            (arm, shooting_dice.short_range(profile, own), reach(profile, own), handling.double_action)
            for arm, profile in own.arms()
            if armed and profile.ranged and not (handling := own.handling(profile)).smoke
        ]
        self._shots: dict[tuple[ProfileIndex, bool, int], float] = {}

    def fire(self, inches: float, cover: int, *, moved: bool = False) -> float:
        """With the best gun for the range."""
        best = 0.0
        for arm, short, longest, double_action in self._guns:
            if inches <= longest and not (moved and double_action):
                key = arm, inches <= short + TOLERANCE, cover
                if key not in self._shots:
                    self._shots[key] = self._shot(arm, inches, cover)
                best = max(best, self._shots[key])
        return best

    def _shot(self, arm: ProfileIndex, inches: float, cover: int) -> float:
        attacker, target = self._attacker, self._target
        shot = Shot(arm, inches, cover).at(target)
        return shot_harm(attacker, arm, shot_odds(attacker, target, [shot]), target)

    @cached_property
    def charge(self) -> float:
        """A charge on the Seriously Injured ends in the Coup de Grace."""
        return 1 if self._target.status is Status.INJURED else self._blows(MeleeAttack(charging=True))

    @cached_property
    def reaction(self) -> float:
        return self._blows(MeleeAttack(reaction=True))

    def _blows(self, base: MeleeAttack) -> float:
        attacker, target = self._attacker, self._target
        attack = best_attack(
            attacker, target, base._replace(against=target.abilities), melee_dice.loadouts(attacker)
        )
        return harm(fight_odds(attacker, target, attack), target)


_duel = lru_cache(maxsize=768)(Duel)


def duel(attacker: Fighter, target: Fighter, status: Status | None = None) -> Duel:
    """`status` supposes one for the target."""
    return _duel(FighterState.of(attacker, Status.ACTIVE), FighterState.of(target, status))


def loss_by(risk: Risk) -> float:
    """The share of a fighter's worth that failing this check costs: all, but for a trap or a short fall."""
    if risk.kind == "trap":
        return min(1, PINNING + risk.harm) / 2  # the other half is repaid by clearing the way for the rest
    return min(1, PINNING + _AN_INCH_FALLEN * risk.height * (risk.height > 2)) if risk.height else 1


def topple_loss(ground: Ground, fighter: Fighter, spot: Point | None = None) -> float:
    """The share of its worth that going Prone is likely to cost."""
    return risk.chance * loss_by(risk) if (risk := topple_risk(ground, fighter, spot)) else 0
