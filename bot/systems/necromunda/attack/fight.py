"""A fighter's attacks, from its choice of weapons to the wounds: the same on a board and at a table."""

from collections.abc import Sequence
from functools import cache, partial

from bot.engine import UNTOLD, Play
from bot.refusal import Refusal
from bot.systems.necromunda.attack import melee_dice
from bot.systems.necromunda.attack.ammunition import may_blow_up
from bot.systems.necromunda.attack.checks import check, named
from bot.systems.necromunda.attack.guardians import WARNS, omen_chance
from bot.systems.necromunda.attack.impacts import (
    Struck,
    after_being_attacked,
    before_attacking,
    knocks_back,
    land_hits,
)
from bot.systems.necromunda.attack.melee_dice import MeleeAttack
from bot.systems.necromunda.attack.odds import fight_odds
from bot.systems.necromunda.attack.surroundings import Surroundings
from bot.systems.necromunda.model.battle import Trace
from bot.systems.necromunda.model.fighter import ABLE, Fighter, Loadout
from bot.systems.necromunda.model.steps import Blow, Strike

_SHORTLIST = 4  # weapons to try in pairs


def weapon_choices(
    around: Surroundings, fighter: Fighter, targets: Sequence[Fighter], *, reaction: bool
) -> list[Loadout]:
    """The weapons that it may use against all of these."""
    gap = max(around.gap(fighter, target) for target in targets)
    if reaction and fighter.disarmed:
        return [] if gap else [()]
    return melee_dice.loadouts(fighter, gap)


def check_weapons(fighter: Fighter, weapons: Loadout | None, allowed: Sequence[Loadout]) -> None:
    if not allowed or (weapons is not None and weapons not in allowed):
        text = f"{fighter.name} can fight with up to two Melee or Sidearm weapons, or one that is Unwieldy."
        raise Refusal(text, "N-fight")


def may_react(around: Surroundings, fighter: Fighter, target: Fighter) -> bool:
    if not fighter.standing or fighter.burning or target.status not in ABLE:
        return False
    return bool(weapon_choices(around, fighter, [target], reaction=True))


def describe(
    around: Surroundings, strike: Strike, fighter: Fighter, targets: Sequence[Fighter]
) -> list[MeleeAttack]:
    """The attacks on each target. Unless weapons were chosen, they are the best against the first."""
    turned = (around.must_turn(fighter, targets) and not strike.charging) or (
        strike.reaction and fighter.startled
    )
    own = (melee_dice.reaction_modifiers(fighter) if strike.reaction else ()) + strike.modifiers
    attacks = []
    for target in targets:
        help_and_hindrance = (
            ("assisted", around.assists(fighter, target, assisting=True)),
            ("interference", -around.assists(target, fighter)),
            ("turned", -turned),
        )
        attacks.append(
            MeleeAttack(
                charging=strike.charging,
                berserk=around.gang_of(target) in fighter.card.enmities,
                modifiers=named(help_and_hindrance) + own,
                behind=around.is_behind(fighter, target),
                at_reach=bool(around.gap(fighter, target)),
                against=target.abilities,
                reaction=strike.reaction,
                opening=target is targets[0],
                omen=omen_chance(target, around.guardian(target, WARNS)),
            )
        )
    weapons, allowed = strike.weapons, weapon_choices(around, fighter, targets, reaction=strike.reaction)
    if weapons is None or weapons not in allowed:
        best = best_attack(fighter, targets[0], attacks[0], allowed)
    else:
        best = attacks[0]._replace(weapons=weapons)
        if once := _struck_once(fighter, best):
            best = max([best, *once], key=partial(_worth, fighter, targets[0]))
    return [best] if len(targets) == 1 else [attack._replace(weapons=best.weapons) for attack in attacks]


def _struck_once(fighter: Fighter, attack: MeleeAttack) -> list[MeleeAttack]:
    """The same as a single blow, if an ability allows that."""
    may = "may strike once" in fighter.known.switches and len(attack.weapons) < 2
    may = may and bool(melee_dice.attack_effects(fighter, attack).grants("may strike once"))
    return [attack._replace(single=True)] * may


def _worth(fighter: Fighter, target: Fighter, attack: MeleeAttack) -> tuple[bool, float, float]:
    odds = fight_odds(fighter, target, attack)
    safe = not any(may_blow_up(fighter, arm) for arm in attack.weapons)
    return safe, round(odds.down, 9), odds.hurt


def best_attack(
    fighter: Fighter, target: Fighter, base: MeleeAttack, allowed: Sequence[Loadout]
) -> MeleeAttack:
    """The likeliest to take the target down, short of a weapon that may blow up."""
    options = [base._replace(weapons=weapons) for weapons in allowed]
    options += [once for option in options for once in _struck_once(fighter, option)]
    worth = cache(partial(_worth, fighter, target))
    singles = sorted((option for option in options if len(option.weapons) == 1), key=worth, reverse=True)
    shortlist = set(list(dict.fromkeys(option.weapons[0] for option in singles))[:_SHORTLIST])
    return max(
        (option for option in options if shortlist.issuperset(option.weapons)), key=worth, default=base
    )


def roll_attacks(
    around: Surroundings, strike: Strike, fighter: Fighter, targets: Sequence[Fighter], play: Play
) -> list[tuple[Fighter, list[Blow]]]:
    """Deal the dice round the targets and roll them. Returns each one's hits, before any parry."""
    before_attacking(fighter, play)
    attacks = describe(around, strike, fighter, targets)
    around.turn(fighter, targets)
    if not attacks[0].single and (
        ability := melee_dice.attack_effects(fighter, attacks[0]).grants("D3 more dice")
    ):
        attacks[0] = attacks[0]._replace(more_dice=play.d3())
        text = f"{fighter.name} rolls a D3 for {ability}: {attacks[0].more_dice} more attack dice."
        play.tell("N-abilities", text, side=fighter.side, story=UNTOLD)
    dice, was, hits = melee_dice.attack_dice(fighter, attacks[0]), fighter.status, []
    if not dice:
        play.tell("N-fight", f"{fighter.name} has no attacks to make.", side=fighter.side)
    for number, (target, attack) in enumerate(zip(targets, attacks, strict=True)):
        share = dice[number :: len(targets)]
        blows, target.openings = melee_dice.roll_blows(fighter, target, share, attack, play), 0
        melee_dice.note_failed_attacks(target, 0 if strike.reaction else len(share) - len(blows))
        after_being_attacked(target, play)
        around.show(Trace(kind="hit" if blows else "miss", points=(fighter.at, target.at)))
        if blows:
            hits.append((target, blows))
    fighter.openings = 0
    around.follow_up(fighter, was, play)
    return hits


def resolve_blows(
    around: Surroundings, attacker: Fighter, target: Fighter, blows: Sequence[Blow], play: Play
) -> None:
    """The hits that are left after any parries."""
    behind, struck = around.is_behind(attacker, target), []
    if blows and (ability := melee_dice.steps_aside(target)):
        why, outcomes = f"tries to avoid a hit ({ability})", ("does", "is too slow")
        if check(target, "initiative", play, "N-abilities", why, outcomes):
            blows = blows[1:]
            melee_dice.note_failed_attacks(target, 1)
    for blow in blows:
        hit = melee_dice.hit_of(attacker, blow, behind, target.abilities)
        struck.append(Struck(target, hit, attacker.at if knocks_back(hit, blow.face, target) else None))
    land_hits(around, attacker, struck, play, pin=False)
