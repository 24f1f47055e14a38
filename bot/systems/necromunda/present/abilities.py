"""Abilities on offer, each with its cost and its odds, and reminders of those that a table must play."""

from collections.abc import Iterable

from bot.present.panels import Button, Choice, Control, Menu, Panel, Tone
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.model import moments
from bot.systems.necromunda.model import round_moments as at
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.orders import Pass
from bot.systems.necromunda.model.steps import Offering
from bot.systems.necromunda.present.words import dots
from bot.systems.necromunda.round.attempts import Attempt
from bot.systems.necromunda.round.triggers import still_open
from bot.wording import percent

# The bot sees none of these happen at a table.
_PLAYED_BY_HAND = (
    *(at.MOVE, at.ACTING, at.LEADING, at.VICTORY, at.HELPLESS, at.TARGETED, at.VISION),
    *(at.ENEMY_ACTS, at.ENEMY_ARRIVES, at.AFTER_CHARGING, at.STRUCK_DOWN, at.OWNER_IS_HIT, at.DRAWBACK),
    *(moments.CHARGING, moments.CHARGED, moments.FRIENDS_AMMO_CHECK),
)
_SWITCHES_BY_HAND = frozenset({"no target priority", "no strays", "always assists"})
_COSTS = {"Free": "free", "Simple": "one action", "Basic": "one action", "Double": "both actions"}


def _outcome(attempt: Attempt) -> str:
    state = attempt.ability.gives and attempt.fighter.known.find(attempt.ability.gives[0])
    outcome = attempt.action.outcome or (state.summary.rstrip(".") if state else "")
    return outcome if (chance := attempt.chance) == 1 else f"{percent(chance)}: {outcome}"


def _label(attempt: Attempt) -> str:
    return attempt.ability.name + ("" if attempt.target is attempt.fighter else f": {attempt.target.name}")


def choices(attempts: Iterable[Attempt]) -> list[Choice]:
    when = {at.ACTIVATION_STARTS.name: "as it activates", at.ACTIVATION_ENDS.name: "after it acts"}
    return [
        Choice(dots(_label(each), when.get(each.effect.on) or _COSTS[each.cost]), each.order, _outcome(each))
        for each in attempts
    ]


def offering(ground: Ground, step: Offering) -> Panel:
    found = still_open(ground, step)
    controls: list[Control] = (
        [Button(_label(found[0]), found[0].order, Tone.MAIN)]
        if len(found) == 1
        else [Menu("Use it on", choices(found))]
    )
    odds = [f"{_label(each)} ({_outcome(each)})." for each in found[:1]]
    prompt = [f"{found[0].fighter.name} may use an ability now.", *odds]
    return Panel(prompt, [*controls, Button("Do not", Pass())], step.fighter)


def reminders(fighter: Fighter) -> list[str]:
    """Of those that turn on where the miniatures are, or change who acts when."""
    by_hand = {moment.name for moment in _PLAYED_BY_HAND}
    return [
        f"{ability.name}: {ability.summary}"
        for ability in fighter.abilities
        if any(
            effect.on in by_hand
            or not _SWITCHES_BY_HAND.isdisjoint(effect.grant)
            or any(
                effect.on == moment.name and effect.call and not moment.function(effect.call).at_a_table
                for moment in (at.ACTION, at.ACTIVATION_STARTS, at.ACTIVATION_ENDS)
            )
            for effect in ability.effects
        )
    ]


def watchers(ground: Ground) -> list[str]:
    """A line for a table, on who may interrupt."""
    names = [
        f"{fighter.id} ({ability.name})"
        for fighter in ground.battle.on_board()
        if fighter.has(at.ENEMY_ACTS) or fighter.has(at.ENEMY_ARRIVES)
        for ability in fighter.abilities
        if any(effect.on in (at.ENEMY_ACTS.name, at.ENEMY_ARRIVES.name) for effect in ability.effects)
    ]
    return [f"May interrupt the enemy: {', '.join(names)}."] if names else []
