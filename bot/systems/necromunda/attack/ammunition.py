"""Ammo checks, weapons that blow up, and reloading."""

from typing import Any, NamedTuple

from bot.abilities import Abilities, Effects
from bot.engine import UNTOLD, Play, Story, Weight
from bot.systems.necromunda.attack.checks import TargetRoll, at_least, total
from bot.systems.necromunda.attack.hits import NO_ABILITIES
from bot.systems.necromunda.attack.shooting_dice import firepower_die
from bot.systems.necromunda.model.fighter import Fighter, Modifiers, ProfileIndex, Status
from bot.systems.necromunda.model.handling import Handling
from bot.systems.necromunda.model.moments import AMMO_CHECK, FRIENDS_AMMO_CHECK, RELOAD
from bot.systems.necromunda.model.next_roll import use_declared
from bot.wording import bracketed, modifier_words


class AmmoCheck(NamedTuple):
    """One weapon's, described once for the dice and the odds."""

    roll: TargetRoll
    printed: int | None  # its Ammo, before the modifiers
    modifiers: Modifiers
    always: bool  # one check for each attack, and none for an Ammo symbol
    symbol: float  # the chance of one on each Firepower die
    single_shot: bool
    blows_up_on: int  # or less, after an Ammo symbol
    blows_up_from: tuple[str, ...]  # the abilities
    emptied_by: str | None = None  # the ability by which any attack leaves it Out of Ammo
    six_uses_up: str | None = None  # the ability

    @classmethod
    def of(cls, fighter: Fighter, arm: ProfileIndex, friends: Abilities = NO_ABILITIES) -> "AmmoCheck":
        profile = fighter.profile(arm)
        handling = fighter.handling(profile)
        effects = _effects(handling) + friends.at(FRIENDS_AMMO_CHECK)
        printed, modifiers = profile.ammo and handling.figure("Ammo", profile.ammo), effects.modifiers()
        needed = max(1, printed - total(modifiers)) if printed else 1
        return cls(
            roll=TargetRoll.under(effects, needed, effects.grants("worse of two")),
            printed=printed,
            modifiers=modifiers,
            always=handling.thrown,
            symbol=firepower_die(handling.abilities).share(1),
            single_shot=handling.single_shot,
            blows_up_on=effects.number("blows up on"),
            blows_up_from=effects.changing("blows up on"),
            emptied_by=effects.grants("fails"),
            six_uses_up=effects.grants("used up by a 6"),
        )

    def failure_chance(self, firepower: int) -> float:
        """That an attack with this many Firepower dice fails at least one check."""
        if self.single_shot or self.emptied_by:
            return 1
        failure = 1 - self.roll.chance
        return failure if self.always else 1 - (1 - failure * self.symbol) ** firepower

    def blow_up_chance(self, firepower: int) -> float:
        return (1 - (1 - self.symbol) ** firepower) * (1 - at_least(self.blows_up_on + 1))


def _effects(handling: Handling) -> Effects[Any]:
    return handling.abilities.at(AMMO_CHECK, **dict.fromkeys(sorted(handling.kinds), True))


def may_blow_up(fighter: Fighter, arm: ProfileIndex) -> bool:
    handling = fighter.handling(fighter.profile(arm))
    return AMMO_CHECK.name in handling.abilities.moments and _effects(handling).number("blows up on") > 0


def _passes(
    shooter: Fighter, arm: ProfileIndex, check: AmmoCheck, play: Play, rule: str, outcomes: tuple[str, str]
) -> bool:
    die, shown = check.roll.roll(play, shooter.use)
    use_declared(shooter, AMMO_CHECK)
    if die == 6 and check.six_uses_up:
        shooter.use(check.six_uses_up)
    passed = die >= check.roll.needed
    play.note_luck(shooter.side, check.roll.chance, passed)
    how = f" ({check.printed}+{modifier_words(check.modifiers)})" if check.modifiers else ""
    if rule == "N-reload":
        story = Story.act(shooter.name, "reloads" if passed else "fails to reload")
    elif passed:
        story = UNTOLD
    elif check.always:
        story = Story.effect(shooter.name, f"has no more {shooter.title(arm)}")
    else:
        story = Story.effect(f"{shooter.name}'s {shooter.title(arm)}", f"is {outcomes[1]}")
    play.tell(
        rule,
        f"{shooter.name}, Ammo check for {shooter.title(arm)}: needs {check.roll.needed}+{how}, "
        f"rolls {shown}: {outcomes[not passed]}.",
        side=shooter.side,
        needed=check.roll.needed,
        modifiers=check.modifiers,
        weight=Weight.DETAIL if passed and rule == "N-ammo" else Weight.NORMAL,
        story=story,
    )
    return passed


def check_ammo(
    shooter: Fighter, arm: ProfileIndex, symbols: int, play: Play, friends: Abilities = NO_ABILITIES
) -> None:
    """After an attack. A weapon that blows up leaves the shooter Out of Action."""
    profile, check, failures = shooter.profile(arm), AmmoCheck.of(shooter, arm, friends), 0
    if check.single_shot:
        shooter.ruined.append(arm[0])
        play.tell(
            "N-ammo", f"{shooter.name}'s {shooter.title(arm)} had only the one shot.", side=shooter.side
        )
    elif check.emptied_by:
        failures, text = 1, f"{shooter.name}'s {shooter.title(arm)} is Out of Ammo ({check.emptied_by})."
        play.tell("N-ammo", text, side=shooter.side)
    settled = profile.ammo is None or check.single_shot or check.emptied_by
    for _ in range(0 if settled else 1 if check.always else symbols):
        failure = "used up" if check.always else "jammed for the battle" if failures else "Out of Ammo"
        check = AmmoCheck.of(shooter, arm, friends)  # the last may have used up a reroll
        failures += not _passes(shooter, arm, check, play, "N-ammo", ("passed", failure))
    if failures:
        (shooter.ruined if check.always or failures > 1 else shooter.empty).append(arm[0])
        if shooter.handling(profile).used_up:
            shooter.spent.append(arm)
            play.tell(
                "N-ammo", f"{shooter.name} has used the last of {shooter.title(arm)}.", side=shooter.side
            )
    if symbols and check.blows_up_on and shooter.on_board:
        needed, die = check.blows_up_on + 1, play.d6()
        holds = die >= needed
        play.note_luck(shooter.side, at_least(needed), holds)
        if not holds:
            shooter.status = Status.OUT
        play.tell(
            "N-traits",
            f"{shooter.name}'s weapon overheats{bracketed(check.blows_up_from)}: needs {needed}+, "
            f"rolls {die}: {'it holds' if holds else 'it blows up. Out of Action'}.",
            side=shooter.side,
            needed=needed,
            weight=Weight.NORMAL if holds else Weight.HEADLINE,
            story=UNTOLD if holds else Story.effect(shooter.name, "is put Out of Action by its own weapon"),
        )


def _reloading(fighter: Fighter, arm: ProfileIndex, switch: str) -> str | None:
    return fighter.handling(fighter.profile(arm)).abilities.at(RELOAD).grants(switch)


def reloadable(fighter: Fighter, weapon: int) -> ProfileIndex | None:
    """The easiest of an empty weapon's profiles to reload, if any can be."""
    if weapon not in fighter.empty or weapon in fighter.ruined:
        return None
    arms = [
        (weapon, line) for line, profile in enumerate(fighter.card.weapons[weapon].profiles) if profile.ranged
    ]
    usable = (arm for arm in arms if arm not in fighter.spent and not _reloading(fighter, arm, "impossible"))
    return max(usable, key=lambda arm: reload_chance(fighter, arm), default=None)


def reload_chance(fighter: Fighter, arm: ProfileIndex) -> float:
    return 1 if _reloading(fighter, arm, "no roll") else AmmoCheck.of(fighter, arm).roll.chance


def reload(fighter: Fighter, arm: ProfileIndex, play: Play) -> None:
    if reload_chance(fighter, arm) == 1:
        why = bracketed([_reloading(fighter, arm, "no roll")])
        play.tell(
            "N-reload",
            f"{fighter.name} reloads {fighter.title(arm)}: no roll{why}.",
            side=fighter.side,
            story=Story.act(fighter.name, "reloads"),
        )
    elif not _passes(fighter, arm, AmmoCheck.of(fighter, arm), play, "N-reload", ("reloaded", "still empty")):
        return
    fighter.empty = [weapon for weapon in fighter.empty if weapon != arm[0]]
