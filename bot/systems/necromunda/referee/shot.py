"""A Necromunda shot, from the hit roll to the Injury dice and the Ammo check."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Literal, TypeAlias

from bot.abilities.house_rules import HouseRules
from bot.engine import Order, Play
from bot.engine.names import fold
from bot.referee.roll import RefereeRoll
from bot.referee.typed import within
from bot.referee.wording import chance_line
from bot.refusal import Refusal
from bot.systems.necromunda.attack import shooting_dice
from bot.systems.necromunda.attack.checks import named
from bot.systems.necromunda.attack.odds import Odds, ammo_odds, left_out, shot_odds
from bot.systems.necromunda.attack.shooting_dice import Shot
from bot.systems.necromunda.attack.shot import resolve_shot
from bot.systems.necromunda.attack.targeting import reach
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter, ProfileIndex, Status
from bot.systems.necromunda.model.geometry import inches
from bot.systems.necromunda.model.moments import FRIENDS_AMMO_CHECK
from bot.systems.necromunda.referee.fighters import (
    SHOOTER,
    TARGET,
    Fighters,
    ability_words,
    body_words,
    face_each_other,
    take_up,
    unable_to_act,
    weapon_words,
)
from bot.systems.necromunda.referee.table import AtTable, in_game
from bot.systems.necromunda.round.willpower import terrifying

Cover: TypeAlias = Literal["none", "partial", "full", "out of sight"]
Action: TypeAlias = Literal["plain", "aimed", "blind fire"]

_COVERS: tuple[Cover, ...] = ("none", "partial", "full", "out of sight")
_USUAL_GUN = "Autogun"
_MOST_FIREPOWER = 6


def shot(
    participants: Fighters,
    shooter: str,
    target: str,
    weapon: str | None = None,
    range: str | None = None,
    cover: Cover = "none",
    action: Action | None = None,
    modifier: int = 0,
    firepower: int | None = None,
    behind: bool = False,
    target_moved: bool | None = None,
) -> RefereeRoll:
    firer, victim = (
        participants.fighter(shooter, SHOOTER, "Shooter"),
        participants.fighter(target, TARGET, "Target"),
    )
    face_each_other(firer, victim)
    _check(firer)
    seen = victim if target_moved is None else victim.model_copy(update={"moved": target_moved})
    carried = len(firer.card.weapons)
    arms = _guns(
        firer, weapon or (_USUAL_GUN if participants.means_numbers(shooter) else None), participants.house
    )
    handlings = [firer.handling(firer.profile(arm)) for arm in arms]
    unseen = cover == "out of sight"
    if unseen and not all(handling.burrows for handling in handlings):
        raise Refusal("Only a Burrowing weapon can be fired at a target that is out of sight.", "N-sight")
    if (unseen or handlings[0].template) and (modifier or action == "aimed"):
        what = "burrowing shot" if unseen else "template"
        raise Refusal(f"A {what} makes no hit roll, so leave out the modifier and the aim.", "N-shoot")
    if firepower is not None:
        if not (most := max(handling.firepower for handling in handlings)):
            raise Refusal(f"{firer.title(arms[0])} has no Rapid Fire, so leave out firepower.")
        within(firepower, f"The Firepower dice of {firer.title(arms[0])}", 1, most)
    action = action or ("blind fire" if firer.status is Status.PINNED else "plain")
    length = _range(firer, arms, range)
    shots = [
        Shot(
            arm,
            length,
            _COVERS.index(cover),
            aimed=action == "aimed",
            blind=action == "blind fire",
            twin=len(arms) > 1,
            firepower=firepower,
            extra=named([("modifier", within(modifier, "The modifier", -6, 6))]),
            behind=behind,
        ).at(seen)
        for arm in arms
    ]
    if ability := shooting_dice.granted(firer, shots[0], "cannot be targeted"):
        raise Refusal(f"{victim.name} is no target for this shot ({ability}).", "N-abilities")
    if sum(shooting_dice.firepower_rolled(firer, each) for each in shots) > _MOST_FIREPOWER:
        raise Refusal(f"I roll up to {_MOST_FIREPOWER} Firepower dice at once. Give fewer, with firepower.")

    def dice(play: Play) -> Order | None:
        table = AtTable(participants.battle)
        if shooting_dice.picks_out(firer, shots[0], victim, play):
            resolve_shot(table, firer, shots, victim, play)
        return table.outcome(victim, firer)

    strong = participants.means_numbers(shooter) and "S" in participants.numbers(shooter, SHOOTER).given
    parts = [
        f"{firer.name}, BS {shooting_dice.skill(firer)}+"
        + f" S{firer.card.stats.strength}" * strong
        + ability_words(firer),
        " and ".join(weapon_words(firer, arm, carried) for arm in arms),
        _range_words(firer, shots[0]),
        None if action == "plain" else action,
        f"{modifier:+} to hit" if modifier else None,
        f"Firepower dice: {firepower}" if firepower else None,
        f"at {victim.name}, {body_words(victim, area=handlings[0].covers_area)}",
        shooting_dice.COVER_NAMES[shots[0].cover],
        "from behind" if behind else None,
        *_reminders(participants.battle, firer, shots[0]),
        willpower_first(terrifying(victim)),
        "left to you: others under it"
        if any(each.covers_area and not each.smoke for each in handlings)
        else None,
        _too_many_actions(firer, action, any(each.double_action for each in handlings)),
    ]
    return RefereeRoll("a shot", parts, dice, lambda: _chances(firer, victim, shots), in_game(victim))


def willpower_first(*abilities: str | None) -> str | None:
    """The check may end the activation before any miniature moves, so it is no part of this roll."""
    names = " and ".join(dict.fromkeys(filter(None, abilities)))
    return f"note: {names} takes a Willpower /check first" if names else None


def _reminders(battle: Battle | None, firer: Fighter, shot: Shot) -> Iterator[str]:
    """Of what only the players can know."""
    if "target still" in shot.against.circumstances:
        yield "the target has not moved" if shot.still else "the target has moved"
    if firer.handling(firer.profile(shot.arm)).reckless:
        yield "left to you: picking the target at random"
    for friend in battle.friends(firer) if battle and firer.id else ():
        if friend.id != firer.id and (effects := friend.abilities.at(FRIENDS_AMMO_CHECK)):
            yield f'left to you: {effects.names[0]} for the Ammo check, if {friend.id} is within 6"'
    asks = partial(shooting_dice.granted, firer, switch="Willpower check")
    if (ability := asks(shot._replace(ready=True))) and not asks(shot):
        yield f"note: if the target has yet to activate, {ability} takes a Willpower /check first"


def _check(firer: Fighter) -> None:
    if firer.status is Status.INJURED or firer.card.stats.ballistic_skill is None:
        raise Refusal(f"{firer.name} cannot shoot, being Seriously Injured or without a BS. Choose another.")
    if state := "Engaged" if firer.status is Status.ENGAGED else unable_to_act(firer):
        text = f"{firer.name} is {state}, and so cannot shoot. If it no longer is, record that first."
        raise Refusal(text, "N-actions")


def _too_many_actions(firer: Fighter, action: Action, double_action: bool) -> str | None:
    """Only a note, since the bot does not count actions at a table."""
    stands_up = firer.status is Status.PINNED and action != "blind fire"
    if stands_up + (action == "aimed") + 1 + double_action > 2 and action != "blind fire":
        return "note: that takes more than an activation's two actions"
    return "note: it is Pinned, so must stand up first" if stands_up else None


def _guns(firer: Fighter, typed: str | None, house: HouseRules[Any]) -> tuple[ProfileIndex, ...]:
    if typed is None:
        if (first := next((arm for arm, profile in firer.arms() if profile.ranged), None)) is None:
            raise Refusal(f"{firer.name} has no loaded gun. Name one with the weapon option.")
        return (first,)
    arms = take_up(firer, typed, melee=False, house=house)
    if len(arms) > 1 and not all(firer.handling(firer.profile(arm)).pistol for arm in arms):
        raise Refusal("Only two Sidearms can be fired together. Name one gun.", "N-shoot")
    return arms


def _range(firer: Fighter, arms: tuple[ProfileIndex, ...], typed: str | None) -> float:
    profiles = [firer.profile(arm) for arm in arms]
    farthest = min(reach(profile, firer) for profile in profiles)
    if typed is None or fold(typed) == "short":
        shortest = min(shooting_dice.short_range(profile, firer) for profile in profiles)
        if typed and not shortest:
            raise Refusal(f"{firer.title(arms[0])} has no Short range. Leave the range out, or give inches.")
        return shortest or farthest
    if fold(typed) == "long":
        return farthest
    if not (match := re.fullmatch(r'([0-9]{1,3}(?:[.,][0-9]{1,2})?) ?(?:["”″]|in|inches)?', typed.strip())):
        raise Refusal("The range is short, long or a number of inches, such as 12.")
    length = float(match[1].replace(",", "."))
    if firer.handling(profiles[0]).template and length > farthest:
        raise Refusal(f"A template reaches {inches(farthest)}. Give a shorter range.", "N-shoot")
    return length


def _range_words(firer: Fighter, shot: Shot) -> str:
    profile = firer.profile(shot.arm)
    if firer.handling(profile).template:
        return "under the template"
    if shooting_dice.out_of_range(firer, shot):
        return f"{inches(shot.range)}, past its Long range of {inches(reach(profile, firer))}"
    return f"{inches(shot.range)}, {'Short' if shooting_dice.at_short_range(firer, shot) else 'Long'} range"


def harm_lines(odds: Odds, victim: Fighter) -> list[str]:
    lines = [chance_line("Hit", odds.hit), chance_line("An unsaved wound", odds.hurt)]
    if victim.status is not Status.INJURED:
        lines.append(chance_line("Seriously Injured or Out of Action", odds.down))
    return [*lines, chance_line("Out of Action", odds.out)]


def not_counted(names: Sequence[str]) -> list[str]:
    return ["", f"Not counted: {', '.join(dict.fromkeys([*names, 'any fall']))}."]


def _chances(firer: Fighter, victim: Fighter, shots: list[Shot]) -> list[str]:
    fails, blows_up = ammo_odds(firer, shots)
    return [
        *harm_lines(shot_odds(firer, victim, shots), victim),
        chance_line("A failed Ammo check", fails),
        *[chance_line("The Unstable weapon blows up", blows_up)] * bool(blows_up),
        *not_counted(left_out(firer, victim, (each.arm for each in shots))),
    ]
