"""A close combat attack's dice: weapons, hit rolls and parries. Needs no board."""

from collections.abc import Sequence
from functools import partial
from itertools import permutations
from typing import Any, NamedTuple

from bot.abilities import Abilities, Effects
from bot.engine import UNTOLD, Play, Story
from bot.systems.necromunda.attack.ammunition import check_ammo
from bot.systems.necromunda.attack.checks import TargetRoll, at_least, named, reported, total
from bot.systems.necromunda.attack.hits import NO_ABILITIES, Hit
from bot.systems.necromunda.model.fighter import Fighter, Loadout, Modifiers, ProfileIndex
from bot.systems.necromunda.model.geometry import TOLERANCE
from bot.systems.necromunda.model.handling import Handling, handling_of
from bot.systems.necromunda.model.moments import ATTACKS, BLOW, WARDING
from bot.systems.necromunda.model.next_roll import use_declared
from bot.systems.necromunda.model.roster import ENMITY, Profile
from bot.systems.necromunda.model.steps import Blow
from bot.wording import bracketed, modifier_words

UNARMED = Profile(adds_strength=True, traits=("Melee",))


class MeleeAttack(NamedTuple):
    """One fighter's attacks on one enemy, described once for the dice and the odds."""

    weapons: Loadout = ()
    charging: bool = False
    berserk: bool = False  # it has a Bitter Enmity for the target's gang
    modifiers: Modifiers = ()
    behind: bool = False  # outside the target's arc
    at_reach: bool = False  # with Versatile weapons, out of base contact
    against: Abilities = NO_ABILITIES  # the target's
    reaction: bool = False
    single: bool = False  # one great blow, in place of all its attacks
    more_dice: int = 0  # as rolled for
    opening: bool = True  # on the first of its targets, who takes the first die
    omen: float = 0  # the chance that a pet's warning spares the target the first hit


class Swing(NamedTuple):
    """Attack dice that are rolled alike."""

    arm: ProfileIndex | None
    dice: int
    roll: TargetRoll
    modifiers: Modifiers
    circumstances: tuple[str, ...]  # of their hits


def profile_of(fighter: Fighter, arm: ProfileIndex | None) -> Profile:
    return UNARMED if arm is None else fighter.profile(arm)


def title_of(fighter: Fighter, arm: ProfileIndex | None) -> str:
    return "bare hands" if arm is None else fighter.title(arm)


def reach(fighter: Fighter) -> float:
    if fighter.known.switches.isdisjoint(("reach", "reaches by Strength")):
        return 0
    return max((_reach_of(fighter, profile) for _, profile in fighter.arms()), default=0)


def _reach_of(fighter: Fighter, profile: Profile) -> float:
    handling = fighter.handling(profile)
    return max(profile.long * handling.reach, fighter.card.stats.strength * handling.reaches_by_strength)


def loadouts(fighter: Fighter, gap: float = 0) -> list[Loadout]:
    """Every choice of weapons. Across a gap only Versatile ones will do."""
    held = {arm: fighter.handling(profile) for arm, profile in fighter.arms()}
    usable = [
        arm
        for arm, handling in held.items()
        if ((length := _reach_of(fighter, fighter.profile(arm))) and gap <= length + TOLERANCE)
        or (not gap and (handling.close_combat or handling.pistol))
    ]
    light = [arm for arm in usable if not held[arm].both_hands]
    pairs: list[Loadout] = [
        (a, b) for a, b in permutations(light, 2) if fighter.card.are_two_weapons(a[0], b[0])
    ]
    singles: list[Loadout] = [(arm,) for arm in usable]
    return pairs + singles + ([] if gap else [()])


def _handling(fighter: Fighter, arm: ProfileIndex | None) -> Handling:
    return fighter.handling(profile_of(fighter, arm))


def attack_effects(fighter: Fighter, attack: MeleeAttack) -> Effects[Any]:
    abilities = fighter.abilities + fighter.known.held(ENMITY) if attack.berserk else fighter.abilities
    held = [_handling(fighter, arm) for arm in attack.weapons]
    for handling in held:
        abilities += handling.abilities
    return abilities.at(
        ATTACKS,
        charging=attack.charging,
        reaction=attack.reaction,
        Melee_weapon=not held or held[0].close_combat,
        unarmed=not held,
        carries_an_Unwieldy_gun="carries an Unwieldy gun" in abilities.circumstances
        and any(
            each.ranged and handling_of(fighter.known, each.ability_names()).double_action
            for _, each in fighter.arms()
        ),
    )


def reaction_modifiers(fighter: Fighter) -> Modifiers:
    return named((("Broken", -2 * fighter.broken), ("entangled", -2 * fighter.entangled)))


def attack_dice(fighter: Fighter, attack: MeleeAttack) -> list[ProfileIndex | None]:
    """The weapon behind each die."""
    weapons, stats = attack.weapons, fighter.card.stats
    if stats.weapon_skill is None:
        return []
    if attack.single:
        return [weapons[0] if weapons else None]
    count = stats.attacks + (bonus := (len(weapons) == 2) + attack.charging + attack.more_dice)
    if effects := attack_effects(fighter, attack):
        bonus += fighter.openings * bool(effects.grants("a die for each miss"))
        count = max(0, effects.number("attack dice", effects.number("Attacks", stats.attacks) + bonus))
    blades = [arm for arm in weapons if _handling(fighter, arm).close_combat]
    dice: list[ProfileIndex | None] = list(weapons[:count])
    dice += [blades[n % len(blades)] if blades else None for n in range(count - len(dice))]
    return [*dice, *_extra_weapons(fighter, attack)]


def _extra_weapons(fighter: Fighter, attack: MeleeAttack) -> list[ProfileIndex]:
    if (
        "extra attack" not in fighter.known.switches
        or attack.at_reach
        or (attack.reaction and fighter.disarmed)
    ):
        return []
    chosen = [arm[0] for arm in attack.weapons]
    spare = ((arm, fighter.handling(profile)) for arm, profile in fighter.arms() if arm[0] not in chosen)
    return list({arm[0]: arm for arm, held in spare if held.extra_attack and held.close_combat}.values())


def _blow_effects(fighter: Fighter, arm: ProfileIndex | None, attack: MeleeAttack) -> Effects[Any]:
    return BLOW.effects(
        _handling(fighter, arm).abilities,
        attack.against,
        charging=attack.charging,
        reaction=attack.reaction,
        from_behind=attack.behind,
    )


def _to_hit(fighter: Fighter, arm: ProfileIndex | None, attack: MeleeAttack) -> tuple[TargetRoll, Modifiers]:
    profile, effects = profile_of(fighter, arm), _blow_effects(fighter, arm, attack)
    accuracy = profile.accuracy_long if attack.at_reach else profile.accuracy_short
    own = (("accuracy", 0 if profile.ranged else accuracy), *attack.modifiers)
    modifiers = reported(effects, own) + fighter.referees_modifier()
    needed = max(2, (fighter.card.stats.weapon_skill or 99) - total(modifiers))
    if fighter.blind:
        needed, modifiers = 6, (("Blind", 0),)
    return TargetRoll.under(effects, needed), modifiers


def blow_modifiers(fighter: Fighter, arm: ProfileIndex | None, attack: MeleeAttack) -> Modifiers:
    return _to_hit(fighter, arm, attack)[1]


def blow_needed(fighter: Fighter, arm: ProfileIndex | None, attack: MeleeAttack) -> int:
    return _to_hit(fighter, arm, attack)[0].needed


def swings(fighter: Fighter, dice: Sequence[ProfileIndex | None], attack: MeleeAttack) -> list[Swing]:
    """Weapon by weapon. If an ability singles out a first hit, one die of the best Melee weapon is apart."""
    now = {"charging": attack.charging, "reaction": attack.reaction, "single blow": attack.single}
    circumstances, found = tuple(name for name, holds in now.items() if holds), []
    blades = []
    if attack.opening and "first hit" in fighter.abilities.circumstances:
        blades = [arm for arm in dice if _handling(fighter, arm).close_combat]
    for arm in dict.fromkeys(dice):
        swing = Swing(arm, dice.count(arm), *_to_hit(fighter, arm, attack), circumstances)
        if blades and arm == max(blades, key=partial(danger, fighter)):
            # A reroll that is had once goes to the other dice, if there are any.
            roll = TargetRoll(swing.roll.needed) if swing.roll.once and swing.dice > 1 else swing.roll
            found.append(Swing(arm, 1, roll, swing.modifiers, (*circumstances, "first hit")))
            swing = swing._replace(dice=swing.dice - 1)
        found += [swing] if swing.dice else []
    return found


def roll_blows(
    attacker: Fighter, target: Fighter, dice: Sequence[ProfileIndex | None], attack: MeleeAttack, play: Play
) -> list[Blow]:
    """Roll these attack dice. The hits come back most dangerous first."""
    blows: list[Blow] = []
    effects = attack_effects(attacker, attack)
    names = list(effects.changing("Attacks", "attack dice"))
    used = {"may strike once": attack.single, "a die for each miss": attacker.openings}
    names += [name for switch, is_used in used.items() if is_used and (name := effects.grants(switch))]
    made = swings(attacker, dice, attack)
    for swing in made:
        arm, needed, profile = swing.arm, swing.roll.needed, profile_of(attacker, swing.arm)
        extra = bracketed([*names, *attacker.handling(profile).changed_by])
        for name in _blow_effects(attacker, arm, attack).using_up:
            attacker.use(name, profile)
        rolled = _roll_swing(swing, attacker, play)
        hits = [
            Blow(arm=arm, needed=needed, face=face, circumstances=swing.circumstances)
            for face, _ in rolled
            if face >= needed
        ]
        play.note_luck(attacker.side, swing.roll.chance, len(hits), len(rolled))
        firepower = play.d6() if profile.ranged else 0
        blows += hits
        play.tell(
            "N-fight",
            f"{attacker.name} attacks {target.name} with {title_of(attacker, arm)}{extra}: needs {needed}+ "
            f"(WS {attacker.card.stats.weapon_skill}+{modifier_words(swing.modifiers)}), "
            f"rolls {', '.join(shown for _, shown in rolled)}"
            f"{f'; Firepower {firepower}' if firepower else ''}: "
            f"{('no hit', 'a hit')[len(hits)] if len(hits) < 2 else f'{len(hits)} hits'}.",
            side=attacker.side,
            needed=needed,
            story=_landed(attacker, target, len(blows)) if swing is made[-1] else UNTOLD,
            modifiers=swing.modifiers,
        )
        if arm and firepower == 1:
            check_ammo(attacker, arm, 1, play)
    attacker.use_referees_modifier()
    use_declared(attacker, BLOW.attacking)
    return sorted(blows, key=partial(urgency, attacker), reverse=True)


def _landed(attacker: Fighter, target: Fighter, hits: int) -> Story:
    """The short form counts the blows of all its weapons together."""
    struck = {0: f"swings at {target.name} but misses", 1: f"lands a blow on {target.name}"}
    return Story.act(attacker.name, struck.get(hits, f"lands {hits} blows on {target.name}"))


def _roll_swing(swing: Swing, attacker: Fighter, play: Play) -> list[tuple[int, str]]:
    roll, rolled, use = swing.roll, [], partial(attacker.use, holding=profile_of(attacker, swing.arm))
    for face in play.roll(swing.dice):
        rolled.append(roll.again(face, str(face), play, use))
        if roll.once and roll.rolls_again(face):
            roll = TargetRoll(roll.needed)
    return rolled


def parries(defender: Fighter) -> list[bool]:
    """One for each parry that it has: whether that is a Power weapon's. Plain ones come first."""
    if not defender.standing:
        return []
    held = ((arm[0], defender.handling(profile)) for arm, profile in defender.arms())
    blades = {weapon: handling.powered for weapon, handling in held if handling.parries}
    return [False] * defender.abilities.at(WARDING).number("parries") + sorted(blades.values())[-2:]


def steps_aside(defender: Fighter) -> str | None:
    """The ability by which an Initiative check spares it the worst hit that is not parried."""
    return defender.abilities.at(WARDING).grants("steps aside")


def note_failed_attacks(defender: Fighter, count: int) -> None:
    if "a die for each miss" in defender.abilities.switches:
        defender.openings += count


def can_parry(attacker: Fighter, blow: Blow, powered: bool) -> bool:
    handling = _handling(attacker, blow.arm)
    return not blow.parried and not handling.cannot_be_parried and (powered or not handling.powered)


def danger(attacker: Fighter, arm: ProfileIndex | None) -> tuple[int, ...]:
    profile = profile_of(attacker, arm)
    return profile.damage, profile.strength_for(attacker.card.stats.strength), -profile.ap, *(arm or ())


def urgency(attacker: Fighter, blow: Blow) -> tuple[bool, tuple[int, ...], bool]:
    """The order in which a defender wards off hits."""
    return "first hit" in blow.circumstances, danger(attacker, blow.arm), blow.face == 6


def blow_to_parry(attacker: Fighter, blows: Sequence[Blow], powered: bool) -> int | None:
    """The most dangerous one that can be parried."""
    open_to_it = [position for position, blow in enumerate(blows) if can_parry(attacker, blow, powered)]
    return max(open_to_it, key=lambda n: urgency(attacker, blows[n]), default=None)


def parry(attacker: Fighter, defender: Fighter, blows: list[Blow], position: int, play: Play) -> None:
    blow, face = blows[position], play.d6()
    stopped = face < blow.needed
    play.note_luck(defender.side, 1 - at_least(blow.needed), stopped)
    play.tell(
        "N-parry",
        f"{defender.name} parries a hit from {title_of(attacker, blow.arm)}: rolled again it needs "
        f"{blow.needed}+ and shows {face}: {'turned aside' if stopped else 'still a hit'}.",
        side=defender.side,
        needed=blow.needed,
        story=Story.effect(defender.name, "parries" if stopped else "fails to parry"),
    )
    note_failed_attacks(defender, stopped)
    again = blow.model_copy(update={"face": face, "parried": True})
    blows[position : position + 1] = [] if stopped else [again]


def parry_all(attacker: Fighter, defender: Fighter, blows: list[Blow], play: Play) -> None:
    for powered in parries(defender):
        if (position := blow_to_parry(attacker, blows, powered)) is not None:
            parry(attacker, defender, blows, position, play)


def hit_of(attacker: Fighter, blow: Blow, behind: bool, against: Abilities = NO_ABILITIES) -> Hit:
    profile = profile_of(attacker, blow.arm)
    hit = Hit.of(profile, attacker)
    hit = hit._replace(six=blow.face == 6, short=profile.ranged, area=False, close=True, behind=behind)
    now = dict.fromkeys(blow.circumstances, True) | {"from the front": not behind, "5 to hit": blow.face == 5}
    return hit.given(against, now)
