"""A ranged attack's hit roll and Firepower dice. Needs no board."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from bot.abilities import Abilities, Effects, Moment, Reroll
from bot.engine import Play, Story
from bot.systems.necromunda.attack.checks import (
    Characteristic,
    TargetRoll,
    at_least,
    check,
    check_chance,
    reported,
    total,
)
from bot.systems.necromunda.attack.hits import NO_ABILITIES, Hit
from bot.systems.necromunda.model.fighter import Fighter, Modifiers, ProfileIndex, Status
from bot.systems.necromunda.model.geometry import TOLERANCE, inches
from bot.systems.necromunda.model.moments import FIREPOWER, SHOT
from bot.systems.necromunda.model.next_roll import use_declared
from bot.systems.necromunda.model.roster import Profile
from bot.wording import bracketed, modifier_words

FIREPOWER_DIE = (1, 1, 1, 2, 2, 3)  # hits; the first face also shows the Ammo symbol
COVER_NAMES = ("no cover", "partial cover", "full cover", "out of sight")
SCATTER_HIT = 5  # the Scatter die shows Hit on this or more
_TO_PICK_OUT: tuple[tuple[str, Characteristic], ...] = (
    ("Willpower check", "willpower"),
    ("Cool check", "cool"),
)


class Shot(NamedTuple):
    """One weapon's ranged attack, described once for the dice and the odds."""

    arm: ProfileIndex
    range: float = 0
    cover: int = 0  # its place in `COVER_NAMES`
    aimed: bool = False
    engaged: bool = False  # the target is
    prone: bool = False  # the target is
    blind: bool = False
    twin: bool = False  # one of two Sidearms
    at_spot: bool = False
    firepower: int | None = None  # Rapid Fire dice; None is all of them
    extra: Modifiers = ()
    shelter: int | None = None  # terrain's bonus to the save; None is a Template's `cover`, and 0 for a Blast
    against: Abilities = NO_ABILITIES  # the target's
    behind: bool = False  # from outside the target's arc
    ready: bool = False  # the target is
    still: bool = False  # the target has not moved
    friends: Abilities = NO_ABILITIES  # of those near enough to help with the Ammo check
    guard: str | None = None  # the id of a pet that would take the hits
    omen: float = 0  # the chance that a pet's warning spares the target the first

    @property
    def unseen(self) -> bool:
        """Only a Burrowing weapon can make such a shot. The Scatter die takes the place of its hit roll."""
        return COVER_NAMES[self.cover] == "out of sight"

    def at(self, target: Fighter) -> "Shot":
        return self._replace(
            engaged=target.status is Status.ENGAGED,
            prone=target.prone,
            against=target.abilities,
            ready=target.ready,
            still=not target.moved,
        )


class HitRoll(NamedTuple):
    hit: bool
    face: int  # of the hit roll; 0 if there was none
    hits: int  # scored, or that a miss would have scored
    symbols: int


def long_range(profile: Profile, shooter: Fighter) -> float:
    handling = shooter.handling(profile)
    return profile.long * (
        shooter.card.stats.strength if handling.thrown or handling.ranges_by_strength else 1
    )


def short_range(profile: Profile, shooter: Fighter) -> float:
    """0 if it has none."""
    handling = shooter.handling(profile)
    scale = 0 if handling.thrown else shooter.card.stats.strength if handling.ranges_by_strength else 1
    return profile.short * scale


def at_short_range(shooter: Fighter, shot: Shot) -> bool:
    short = short_range(shooter.profile(shot.arm), shooter)
    return short > 0 and shot.range <= short + TOLERANCE


def _effects(shooter: Fighter, shot: Shot, short: bool) -> Effects[Any]:
    profile = shooter.profile(shot.arm)
    handling = shooter.handling(profile)
    return SHOT.effects(
        handling.abilities,
        shot.against,
        Short_range=short,
        no_Short_range=handling.thrown or handling.template or not profile.short,
        aimed=shot.aimed,
        Blind_Fire=shot.blind,
        two_Sidearms=shot.twin,
        in_cover=shot.cover,
        shotgun="shotgun" in handling.kinds,
        target_Prone=shot.prone,
        target_Engaged=shot.engaged,
        target_Ready=shot.ready,
        target_still=shot.still,
        from_the_front=not (shot.prone or shot.behind),
    )


def granted(shooter: Fighter, shot: Shot, switch: str) -> str | None:
    """The ability, of the shooter or the target, that turns on one of the moment's switches."""
    if switch not in shooter.known.switches and switch not in shot.against.switches:
        return None
    return _effects(shooter, shot, at_short_range(shooter, shot)).grants(switch)


def checks_to_pick_out(shooter: Fighter, shot: Shot) -> list[tuple[str, Characteristic]]:
    """The checks that it must pass to shoot at this target, each with the ability that asks for it."""
    return [
        (ability, tested) for switch, tested in _TO_PICK_OUT if (ability := granted(shooter, shot, switch))
    ]


def picks_out(shooter: Fighter, shot: Shot, target: Fighter, play: Play) -> bool:
    """Whether it can bring itself to shoot at this target."""
    outcomes = ("does", "must choose another")
    return all(
        _check_first(shooter, tested, play, f"tries to pick out {target.name} ({ability})", outcomes)
        for ability, tested in checks_to_pick_out(shooter, shot)
    )


def using_up(shooter: Fighter, shot: Shot, moment: Moment[Any]) -> tuple[str, ...]:
    """The abilities that the hit roll uses up: the shooter's or the target's, by the side of `SHOT` given."""
    applied = _effects(shooter, shot, at_short_range(shooter, shot)).applied
    return Effects(moment, tuple(pair for pair in applied if pair[1].on == moment.name)).using_up


def _check_first(
    shooter: Fighter, characteristic: Characteristic, play: Play, why: str, outcomes: tuple[str, str]
) -> bool:
    """A check before the shot. The referee's modifier is kept for the hit roll."""
    kept, shooter.modifier = shooter.modifier, 0
    passed = check(shooter, characteristic, play, "N-abilities", why, outcomes)
    shooter.modifier = kept
    return passed


def _from_the_target(shot: Shot, short: bool) -> Modifiers:
    return (
        (COVER_NAMES[shot.cover], -shot.cover),
        ("target Engaged", -shot.engaged),
        ("target Prone", -(shot.prone and not short)),
    )


def difficulty(shooter: Fighter, shot: Shot) -> int:
    """How much harder the target makes the shot, for target priority."""
    short = at_short_range(shooter, shot)
    effects = _effects(shooter, shot, short)
    own = (
        ability.value(effect.modifier)
        for ability, effect in effects.applied
        if effect.on == SHOT.attacking.name
    )
    return sum(own) - total(effects.modifiers(_from_the_target(shot, short)))


def _to_hit(shooter: Fighter, shot: Shot) -> tuple[TargetRoll, Modifiers]:
    if shot.unseen:
        return TargetRoll(SCATTER_HIT), ()
    profile, short = shooter.profile(shot.arm), at_short_range(shooter, shot)
    effects = _effects(shooter, shot, short)
    accuracy = ("Short range", profile.accuracy_short) if short else ("Long range", profile.accuracy_long)
    if effects and accuracy[1] < profile.accuracy_short and (sight := effects.grants("Short range accuracy")):
        accuracy = f"Short range accuracy by {sight}", profile.accuracy_short
    own = (
        accuracy,
        ("aimed", int(shot.aimed)),
        ("Blind Fire", -2 * shot.blind),
        ("two Sidearms", -shot.twin),
        ("aimed at a spot", -2 * shot.at_spot),
    )
    modifiers = (
        reported(effects, own + _from_the_target(shot, short)) + shot.extra + shooter.referees_modifier()
    )
    needed = max(2, skill(shooter) - total(modifiers))
    if not effects:
        return TargetRoll(needed), modifiers
    if sure := effects.grants("always hits"):
        return TargetRoll(1), ((sure, 0),)
    return TargetRoll.under(effects, needed, effects.grants("worse of two")), modifiers


def hit_modifiers(shooter: Fighter, shot: Shot) -> Modifiers:
    return _to_hit(shooter, shot)[1]


def skill(shooter: Fighter) -> int:
    return shooter.card.stats.ballistic_skill or 99


def hit_needed(shooter: Fighter, shot: Shot) -> int:
    """7 or more is an improbable shot."""
    return _to_hit(shooter, shot)[0].needed


def out_of_range(shooter: Fighter, shot: Shot) -> bool:
    return shot.range > long_range(shooter.profile(shot.arm), shooter) + TOLERANCE


def hit_chances(shooter: Fighter, shot: Shot) -> tuple[float, float]:
    """Of a hit, and of a hit with a natural 6."""
    if shooter.handling(shooter.profile(shot.arm)).template:
        return 1, 0
    if out_of_range(shooter, shot) or granted(shooter, shot, "cannot be targeted"):
        return 0, 0
    plain = _chances(shooter, shot)
    if not (ability := granted(shooter, shot, "Intelligence check for +1")):
        return plain
    passes = check_chance(shooter.model_copy(update={"modifier": 0}), "intelligence")
    better = _chances(shooter, _plus_one(shot, ability))
    return plain[0] + passes * (better[0] - plain[0]), plain[1] + passes * (better[1] - plain[1])


def _plus_one(shot: Shot, ability: str) -> Shot:
    return shot._replace(extra=(*shot.extra, (ability, 1)))


def _chances(shooter: Fighter, shot: Shot) -> tuple[float, float]:
    roll = _to_hit(shooter, shot)[0]
    if roll.needed <= 6:
        return roll.chance, 0 if shot.unseen else roll.share(6)
    improbable = roll._replace(needed=6).chance * at_least(max(2, skill(shooter)))
    return improbable, improbable


def hit_chance(shooter: Fighter, shot: Shot) -> float:
    return hit_chances(shooter, shot)[0]


def firepower_rolled(shooter: Fighter, shot: Shot) -> int:
    """The number of Firepower dice."""
    profile = shooter.profile(shot.arm)
    handling = shooter.handling(profile)
    if handling.thrown or ((profile.ammo is None or handling.single_shot) and not handling.firepower):
        return 0
    return max(1, min(shot.firepower or handling.firepower, handling.firepower))


def firepower_scoring(shooter: Fighter, shot: Shot) -> int:
    """How many of them count hits. With none, a hit is one hit."""
    return firepower_rolled(shooter, shot) if shooter.handling(shooter.profile(shot.arm)).firepower else 0


@lru_cache(maxsize=256)
def firepower_die(abilities: Abilities) -> TargetRoll:
    """It fails on the Ammo symbol."""
    effects = abilities.at(FIREPOWER)
    if ability := effects.grants("three hits"):
        return TargetRoll(7, Reroll.FAILURES, ability, six=True)
    return TargetRoll.under(effects, 2)


def hit_from(shooter: Fighter, shot: Shot, face: int = 0, *, first: bool = False) -> Hit:
    profile = shooter.profile(shot.arm)
    # A Blast's cover is judged from its centre, so one who is hit squarely has none.
    shelter = shot.cover * shooter.handling(profile).template if shot.shelter is None else shot.shelter
    hit = Hit.of(profile, shooter)._replace(six=face == 6, short=at_short_range(shooter, shot), cover=shelter)
    return hit.given(shot.against, {"from the front": not (shot.prone or shot.behind), "first hit": first})


def roll_to_hit(shooter: Fighter, shot: Shot, mark: str, play: Play) -> HitRoll:
    """The hit roll, then the Firepower dice. `mark` names what is shot at."""
    profile = shooter.profile(shot.arm)
    handling, use = shooter.handling(profile), partial(shooter.use, holding=profile)
    if not handling.template and (ability := granted(shooter, shot, "Intelligence check for +1")):
        why, outcomes = f"works out the shot ({ability})", ("has +1", "does not")
        if _check_first(shooter, "intelligence", play, why, outcomes):
            shot = _plus_one(shot, ability)
    (roll, modifiers), needed, face = _to_hit(shooter, shot), None, 0
    if handling.template:
        hit, text, modifiers = True, "a template needs no hit roll", ()
    elif out_of_range(shooter, shot):
        hit, text = False, f"{inches(shot.range - long_range(profile, shooter))} past Long range"
    elif shot.unseen:
        hit = (die := play.d6()) >= SCATTER_HIT
        text = f"it burrows, and the Scatter die needs {SCATTER_HIT}+ for Hit, rolls {die}"
        play.note_luck(shooter.side, roll.chance, hit)
    else:
        needed, chance = roll.needed, _chances(shooter, shot)[0]
        for name in using_up(shooter, shot, SHOT.attacking):
            use(name)
        face, shown = roll._replace(needed=min(6, needed)).roll(play, use)
        hit = face >= needed
        text = f"needs {needed}+ (BS {skill(shooter)}+{modifier_words(modifiers)}), rolls {shown}"
        if needed > 6 and face == 6:
            second = play.d6()
            hit = second >= max(2, skill(shooter))
            text += f", then {second} against plain BS for an improbable shot"
        play.note_luck(shooter.side, chance, hit)
    firepower = firepower_die(handling.abilities)
    thrown = [firepower.again(die, str(die), play, use) for die in play.roll(firepower_rolled(shooter, shot))]
    rolled = [die for die, _ in thrown]
    hits = sum(FIREPOWER_DIE[die - 1] for die in rolled) if firepower_scoring(shooter, shot) else 1
    if rolled:
        text += (
            f"; Firepower {', '.join(shown for _, shown in thrown)}{' (Ammo symbol)' if 1 in rolled else ''}"
        )
    outcome = "a miss" if not hit else f"{hits} hits" if hits > 1 else "a hit"
    play.tell(
        "N-shoot",
        f"{shooter.name} fires {shooter.title(shot.arm)}{bracketed(handling.changed_by)} at {mark}, "
        f"{inches(shot.range)} away: {text}: {outcome}.",
        side=shooter.side,
        needed=needed,
        modifiers=modifiers,
        story=Story.act(shooter.name, _shot_in_brief(shooter, shot, mark, hits * hit)),
    )
    return HitRoll(hit, face, hits, rolled.count(1))


def _shot_in_brief(shooter: Fighter, shot: Shot, mark: str, hits: int) -> str:
    if shooter.handling(shooter.profile(shot.arm)).covers_area:
        return f"fires the {shooter.title(shot.arm)}{'' if hits else ' wide'}"
    return {0: f"shoots at {mark} but misses", 1: f"shoots {mark}"}.get(hits, f"lands {hits} shots on {mark}")


def roll_hits(shooter: Fighter, shots: Sequence[Shot], mark: str, play: Play) -> list[tuple[Shot, HitRoll]]:
    """Every weapon is rolled before any hit is resolved, and the referee's modifier serves them all."""
    rolls = [(shot, roll_to_hit(shooter, shot, mark, play)) for shot in shots]
    if any(roll.face for _, roll in rolls):
        shooter.use_referees_modifier()
        use_declared(shooter, SHOT.attacking)
    return rolls
