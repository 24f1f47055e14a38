"""Table mode: recording what the miniatures did, and answering questions of distance."""

from collections.abc import Iterator

from bot.engine import Order, Play, Side, Weight
from bot.refusal import Refusal
from bot.systems.necromunda.attack import falls
from bot.systems.necromunda.attack.casualties import follow_up, leave
from bot.systems.necromunda.attack.wounds import condition
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.orders import Fall, FighterChange, Measure, Record, UseAbility
from bot.systems.necromunda.model.round_moments import ACTION, ACTIVATION_ENDS, ACTIVATION_STARTS, BY_A_MARKER
from bot.systems.necromunda.round.attempts import Attempt, attempts
from bot.systems.necromunda.round.end_phase import bottle_is_due
from bot.systems.necromunda.round.sequence import queries

_FLAGS = {
    "broken": "Broken",
    "burning": "on fire",
    "concussed": "concussed",
    "disarmed": "disarmed",
    "blind": "Blind",
    "insane": "Insane",
}


def record(ground: Ground, order: Record, play: Play) -> None:
    changes = [change for change in order.changes if not change.idle]
    if not changes:
        raise Refusal("That would record nothing. Say what happened to the fighter.")
    for change in changes:
        _apply(ground, change, play)


def _apply(ground: Ground, change: FighterChange, play: Play) -> None:
    fighter = ground.battle.fighter(change.fighter)
    if not fighter.on_board:
        raise Refusal(
            f"{fighter.name} is no longer on the board ({fighter.status}). "
            "If that is a mistake, the referee can set its status with /referee correct."
        )
    by = ground.battle.fighter(change.by) if change.by else None
    if not all(map(fighter.carries, [*((weapon, 0) for weapon, _ in _ammunition(change)), *change.spent])):
        raise Refusal(f"{fighter.name} carries no such weapon. See /card.")
    before, was = fighter.model_copy(), fighter.status
    change.apply(fighter)
    if fighter.toughness <= 0:
        fighter.status, fighter.flesh_wounds = Status.OUT, fighter.most_flesh_wounds
    elif fighter.status is Status.FLED:
        fighter.status = was
        leave(fighter)
    fighter.webbed &= fighter.status is Status.INJURED
    if fighter == before:
        raise Refusal(f"That is already recorded for {fighter.name}. Nothing was changed.")
    said = [condition(fighter), *_in_words(change, before, fighter)]
    felled = fighter.status is not was and fighter.status in (Status.INJURED, Status.OUT)
    play.tell(
        "N-status",
        f"{fighter.name}: {'; '.join(said)}{f' (by {by.name})' if by else ''}.",
        side=fighter.side,
        weight=Weight.HEADLINE if felled else Weight.NORMAL,
    )
    follow_up(ground, fighter, was, play, by, change.outs, change.injuries)


def _ammunition(change: FighterChange) -> list[tuple[int, str]]:
    states = ((change.emptied, "Out of Ammo"), (change.ruined, "useless"), (change.reloaded, "reloaded"))
    return [(weapon, state) for weapons, state in states for weapon in weapons]


def _in_words(change: FighterChange, before: Fighter, after: Fighter) -> Iterator[str]:
    yield from (f"{after.card.weapons[weapon].label} {state}" for weapon, state in _ammunition(change))
    if change.wounds_lost:
        yield f"{after.wounds} of {after.card.stats.wounds} Wounds left"
    if change.flesh_wounds:
        yield f"Flesh Wounds {after.flesh_wounds}"
    if change.xp:
        yield f"earns {change.xp} XP"
    if before.modifier and not after.modifier:
        yield "the referee's modifier is used"
    for flag, word in _FLAGS.items():
        if getattr(after, flag) != getattr(before, flag):
            yield word if getattr(after, flag) else f"no longer {word}"


def roll_fall(ground: Ground, order: Fall, play: Play) -> None:
    battle = ground.battle
    fighter, by = battle.present(order.fighter), battle.fighter(order.by) if order.by else None
    beneath = [battle.present(order.onto)] if order.onto else []
    falls.require_possible(fighter, order.cause, beneath)
    if not falls.keeps_its_footing(fighter, order.cause, order.height, play):
        falls.fall(ground, fighter, order.height, beneath, play, by)


def hold(ground: Ground, side: Side, play: Play) -> None:
    battle = ground.battle
    if not bottle_is_due(battle, side) or battle.crews[side].giving_up:
        raise Refusal("No Bottle check is due for that gang, so there is none to pass.", "N-bottle")
    battle.crews[side].held_with = battle.casualties(side)
    text = f"{battle.name(side)} have passed this round's Bottle check, unless another of them goes down."
    play.tell("N-bottle", text, side=side)


def give_up(ground: Ground, side: Side, play: Play, *, rolled: bool = False) -> None:
    """The next End phase will take the Bottle check as failed, by choice or by a referee's roll."""
    battle = ground.battle
    if not bottle_is_due(battle, side) or battle.crews[side].giving_up:
        text = "A gang can choose to fail only a Bottle check that is due, with someone down, and only once."
        raise Refusal(text, "N-bottle")
    battle.crews[side].giving_up, battle.crews[side].failed_roll = True, rolled
    how = (
        "have failed the roll for their next Bottle check"
        if rolled
        else "will fail their next Bottle check by choice"
    )
    play.tell("N-bottle", f"{battle.name(side)} {how}.", side=side)


def usable_abilities(ground: Ground, fighter: Fighter) -> list[Attempt]:
    """Those that the bot can roll or record. The players know when an activation starts and ends."""
    found: dict[UseAbility, Attempt] = {}
    for moment in (ACTIVATION_STARTS, ACTION, ACTIVATION_ENDS, BY_A_MARKER):
        for attempt in attempts(ground, fighter, moment):
            if attempt.action.at_a_table:
                found.setdefault(attempt.order, attempt)
    return list(found.values())


def measure(ground: Ground, order: Measure, play: Play) -> None:
    asked, answers = queries(ground), dict(order.answers)
    if not asked or answers.keys() != {query.key for query in asked}:
        raise Refusal("That does not answer the question in hand. Use the controls under /board.")
    for query in asked:
        names = {fighter.id: fighter.name for fighter in query.candidates}
        if not names.keys() >= set(answers[query.key]):
            raise Refusal(f"Choose among {', '.join(names.values())}.")
        ground.battle.measured[query.key] = answers[query.key]
        who = ", ".join(names[id] for id in answers[query.key]) or "nobody"
        text = f'Measured within {query.inches:g}" of {query.subject}: {who}.'
        play.tell(None, text, side=query.fighter.side, weight=Weight.DETAIL)


def measurements(ground: Ground) -> list[Order]:
    """Nobody is near; everybody is. Any answer between is accepted too."""
    asked = queries(ground)
    return [
        Measure(answers=tuple((query.key, ()) for query in asked)),
        Measure(answers=tuple((query.key, tuple(f.id for f in query.candidates)) for query in asked)),
    ]


def usual_changes(fighter: Fighter) -> Iterator[FighterChange]:
    id = fighter.id
    for status in Status:
        if status not in (fighter.status, Status.FLED):
            yield FighterChange(fighter=id, status=status)
    yield FighterChange(fighter=id, flesh_wounds=1)
    if fighter.wounds:
        yield FighterChange(fighter=id, wounds_lost=1)
    yield FighterChange(fighter=id, broken=not fighter.broken)
    yield FighterChange(fighter=id, burning=not fighter.burning)
    for number, weapon in enumerate(fighter.card.weapons[:6]):
        if number in fighter.empty:
            yield FighterChange(fighter=id, reloaded=(number,))
        elif any(profile.ammo for profile in weapon.profiles):
            yield FighterChange(fighter=id, emptied=(number,))
