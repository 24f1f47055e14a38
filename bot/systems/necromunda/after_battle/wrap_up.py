"""The dice that follow a battle: succumbing, captures and old wounds."""

from collections.abc import Collection

from bot.engine import Play, Side, Story, Weight
from bot.systems.necromunda.after_battle import spoils
from bot.systems.necromunda.attack.checks import at_least, named, total
from bot.systems.necromunda.attack.wounds import lasting_injury
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter, Modifiers, Status
from bot.systems.necromunda.model.injuries import OLD_BATTLE_WOUND
from bot.systems.necromunda.model.round_moments import AFTER_THE_BATTLE, LASTING_INJURY
from bot.wording import modifier_words


def wrap_up(battle: Battle, winner: Side | None, play: Play, stranded: Collection[str] = ()) -> None:
    """Those `stranded` roll as if Seriously Injured."""
    for fighter in battle.fighters:
        if fighter.webbed:
            play.tell("N-webbed", f"{fighter.name} is cut free of the web, and recovers.", side=fighter.side)
        elif fighter.status is Status.INJURED or fighter.fled_injured or fighter.id in stranded:
            _succumb(fighter, play)
    for fighter in battle.fighters:
        if fighter.has(LASTING_INJURY):
            spoils.avert_injuries(fighter, play)
            spoils.pass_on_injuries(battle, fighter, play)
    for fighter in battle.fighters:
        outcomes = [injury.row.outcome for injury in fighter.injuries]
        if "dead" in outcomes:
            continue
        for _ in range(outcomes.count("captured")):
            fighter.captured = fighter.captured or not _escapes(battle, fighter, winner, play)
        for _ in range(fighter.card.injuries.count(OLD_BATTLE_WOUND)):
            why, ends = "has an Old Battle Wound", ("it is quiet", "it flares up: Convalescence")
            fighter.flare_up |= not _roll(fighter, 2, play, "N-wrap-up", why, ends)
    if battle.has(AFTER_THE_BATTLE):
        if winner is not None:
            spoils.take_a_captive(battle, winner, play)
        spoils.swap_captives(battle, play)
        spoils.collect_credits(battle, play)


def _succumb(fighter: Fighter, play: Play) -> None:
    outcomes = ("pulls through", "succumbs, and counts as Out of Action")
    if not _roll(fighter, 3, play, "N-wrap-up", "is carried off", outcomes):
        fighter.status = Status.OUT
        fighter.injuries += lasting_injury(fighter, play)


def _escapes(battle: Battle, fighter: Fighter, winner: Side | None, play: Play) -> bool:
    penalty = ("a draw", -1) if winner is None else ("a defeat", -2 * (winner != fighter.side))
    outcomes = ("escapes, into Convalescence", "is held by the enemy")
    modifiers = named([penalty]) + spoils.escape_modifiers(battle, fighter)
    if escapes := _roll(fighter, 4, play, "N-capture", "was captured", outcomes, modifiers):
        spoils.escaped(fighter)
    return escapes


def _roll(
    fighter: Fighter,
    target: int,
    play: Play,
    rule: str,
    why: str,
    outcomes: tuple[str, str],
    modifiers: Modifiers = (),
) -> bool:
    needed, die = min(6, target - total(modifiers)), play.d6()  # a natural 6 always passes
    passed = die >= needed
    play.note_luck(fighter.side, at_least(needed), passed)
    how = f" ({target}+{modifier_words(modifiers)})" if modifiers else ""
    play.tell(
        rule,
        f"{fighter.name} {why}: needs {needed}+{how}, rolls {die}: {outcomes[not passed]}.",
        side=fighter.side,
        needed=needed,
        modifiers=modifiers,
        weight=Weight.NORMAL if passed else Weight.HEADLINE,
        story=Story(did=f"{fighter.name} {why}: {outcomes[not passed]}."),
    )
    return passed
