"""A volley, from the choice of guns to the pinning test. A board or a table gives the range and cover."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.engine import Play, Side
from bot.refusal import Refusal
from bot.systems.wh40k.attack.guns import FIRES_TWICE, Shot, gun_of
from bot.systems.wh40k.attack.hits import Wound
from bot.systems.wh40k.attack.morale import MoraleFactors, pinning_test
from bot.systems.wh40k.attack.odds import Victim, expected_hits, harm_a_hit
from bot.systems.wh40k.attack.shooting_dice import Landing, account, fire, tell_volley
from bot.systems.wh40k.attack.wounds import Losses, cover_save, take_wounds
from bot.systems.wh40k.model.conditions import Condition
from bot.systems.wh40k.model.moments import FIRING, UNIT
from bot.systems.wh40k.model.roster import Weapon, WeaponKind
from bot.systems.wh40k.model.units import Member, Squad

_BOLTERS_TO_FIRE_TWICE = 5
_SPLITS = "splits its fire"


def shots_open_to(member: Member, gap: int, bs: int, *, still: bool) -> list[Shot]:
    """One for each of its guns that can fire."""
    profile, spent = member.figure.profile, member.unit.spent
    guns = (weapon for weapon in member.card.weapons if weapon.is_gun and (profile, weapon.name) not in spent)
    counts = ((weapon, gun_of(member, weapon).shots_at(gap, still=still)) for weapon in guns)
    return [Shot(member, weapon, count, bs, gap) for weapon, count in counts if count and bs]


def best_shots(shots: Sequence[Shot], worth: Callable[[Shot], float]) -> list[Shot]:
    """Of one model's shots: one weapon, or two for a monstrous creature."""
    if len(shots) < 2:
        return list(shots)
    best, *rest = sorted(shots, key=worth, reverse=True)
    second = [
        shot
        for shot in rest
        if not best.weapon.profile_of or shot.weapon.profile_of != best.weapon.profile_of
    ]
    return [best, *second[: best.member.unit.is_monster]]


def why_no_guns(squad: Squad) -> str | None:
    """Why it may not shoot, though it may still run."""
    barred = (Condition.FEEDING, Condition.RELOADING)
    return next((f"is {condition}" for condition in barred if squad.has_condition(condition)), None)


def _is_bolter(weapon: Weapon) -> bool:
    """A boltgun or a bolt pistol, by whatever name: no other bolt weapon has this profile."""
    light = weapon.kind in (WeaponKind.RAPID_FIRE, WeaponKind.PISTOL)
    return light and "bolt" in weapon.name.lower() and (weapon.strength, weapon.ap) == (4, 5)


def fires_twice_by(squad: Squad) -> str | None:
    """The name of the ability by which it may, if it has stood still and has the bolters."""
    unit = squad.lead
    if not (name := unit.abilities.at(FIRING).grants(FIRES_TWICE)) or unit.doings.moved:
        return None
    armed = sum(any(map(_is_bolter, member.card.weapons)) for member in unit.members)
    return name if armed >= _BOLTERS_TO_FIRE_TWICE else None


def check_twice(squad: Squad, *, twice: bool) -> None:
    if twice and not fires_twice_by(squad):
        raise Refusal(
            f"{squad.label} cannot fire twice: that takes a rule that allows it, standing still, "
            f"and {_BOLTERS_TO_FIRE_TWICE} models with bolters.",
            "40K-ABILITIES",
        )


def is_doubled(squad: Squad, shot: Shot) -> bool:
    """If it fires twice. That goes for its own bolters, and not a character's."""
    return shot.member.unit is squad.lead and _is_bolter(shot.weapon)


def doubled(squad: Squad, shots: Sequence[Shot]) -> list[Shot]:
    return [replace(shot, shots=2 * shot.shots) if is_doubled(squad, shot) else shot for shot in shots]


def splits_fire_by(squad: Squad) -> str | None:
    """The name of the ability by which one of its models may shoot at a second target."""
    if not squad.any_granted(UNIT, _SPLITS) or squad.size < 2:
        return None
    return next(filter(None, (unit.abilities.at(UNIT).grants(_SPLITS) for unit in squad.units)))


def harm_to(victim: Victim) -> Callable[[Shot], float]:
    return lambda shot: expected_hits(shot) * harm_a_hit(shot, victim)


def spoils_charge(shots: Iterable[Shot]) -> bool:
    return any(shot.gun.bars_charge for shot in shots)


def note_firing(squad: Squad, shots: Iterable[Shot], targets: Iterable[str]) -> None:
    """At a table a squad may roll its guns a few at a time, so this adds to what is noted."""
    doings = squad.lead.doings
    heavy, targets = doings.fired_heavy or spoils_charge(shots), dict.fromkeys((*doings.targets, *targets))
    squad.note(fired=True, fired_heavy=heavy, targets=tuple(targets))


class Wounded(NamedTuple):
    """A squad that has wounds from a volley to save."""

    squad: Squad
    wounds: list[Wound]
    story: str  # the report, as far as the wounds

    def save(
        self,
        play: Play,
        by: Side,
        cover: int | None,
        nerve_of: Callable[[Squad], MoraleFactors],
        dealt: Sequence[int] = (),
    ) -> Losses:
        squad = self.squad
        losses = take_wounds(play, squad, self.wounds, cover_save(squad, cover), dealt)
        tell_volley(play, by, self.story, squad, losses)
        if losses.pinning and squad.size:
            pinning_test(play, squad.survivors, nerve_of(squad.survivors))
        return losses


@dataclass(frozen=True)
class Volley:
    """One squad's shots at another."""

    squad: Squad
    target: Squad
    shots: Sequence[Shot]
    cover: int | None = None  # what the terrain gives the target
    sight: str = ""  # how the firers see it, for the report
    landing: Landing | None = None
    twice: bool = False  # its shots have been doubled

    def fire(self, play: Play) -> list[Wounded]:
        """As far as the wounds: the target's, then those of any other squad caught by a blast."""
        note_firing(self.squad, self.shots, (unit.id for unit in self.target.units))
        fury = fires_twice_by(self.squad) if self.twice else None
        if fury:
            self.squad.lead.gain(Condition.FIRED_TWICE)
        guns, wounded = ", ".join(dict.fromkeys(shot.weapon.name for shot in self.shots)), []
        for squad, rolled in fire(play, self.shots, self.target, self.landing):
            terms = "; ".join(filter(None, (guns, self.sight, fury, ", ".join(rolled.names))))
            story = f"{self.squad.label} fires at {squad.label} ({terms})"
            if squad.id != self.target.id:
                story = f"{squad.label} is caught in the fire"
            wounded.append(Wounded(squad, rolled.wounds, f"{story}: {account(rolled)}"))
        return wounded

    def resolve(
        self,
        play: Play,
        nerve: MoraleFactors | None = None,
        react: Callable[[Wounded], None] = lambda wounded: None,
    ) -> Losses:
        """With no pause. The defender may `react` before saving, and deals out the wounds as usual."""
        react(wounded := self.fire(play)[0])
        return wounded.save(play, self.squad.side, self.cover, lambda _: nerve or MoraleFactors())
