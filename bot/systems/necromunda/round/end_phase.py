"""Bottling, fleeing, withdrawing and Recovery."""

from collections.abc import Iterable

from bot.engine import UNTOLD, Play, Side, Story, Weight
from bot.refusal import Refusal
from bot.systems.necromunda.attack.casualties import call_mentors, earn, follow_up, leave
from bot.systems.necromunda.attack.checks import bottle_chance, bottle_check, check, faces
from bot.systems.necromunda.attack.wounds import INJURY_DIE, Hurt, change_in, condition
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.measuring import example_range, near
from bot.systems.necromunda.model import standing_orders
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import ABLE, Fighter, Modifiers, Status
from bot.systems.necromunda.model.geometry import coordinates
from bot.systems.necromunda.model.injuries import Injury, out_cold, row_for
from bot.systems.necromunda.model.roster import Rank
from bot.systems.necromunda.model.round_moments import ASSISTING, BOTTLE_CHECK, RECOVERY, RULE
from bot.systems.necromunda.model.steps import Assisting, Bottling
from bot.systems.necromunda.round.backing import backing
from bot.wording import bracketed

_CAPTURED = 55  # on the table of lasting injuries
_MOST_DICE = 8


def clear_smoke(battle: Battle, play: Play) -> None:
    for cloud in list(battle.smoke):
        die = play.d6()
        if die <= 4:
            battle.smoke.remove(cloud)
        outcome = "clears" if die <= 4 else "lingers"
        play.tell(
            "N-smoke",
            f"The smoke at {coordinates(cloud)} lingers on 5+, rolls {die}: it {outcome}.",
            needed=5,
            story=Story.effect("Smoke", outcome),
        )


def bottle_is_due(battle: Battle, side: Side) -> bool:
    return not battle.crews[side].bottled and battle.casualties(side) > 0 and bool(battle.on_board(side))


def has_held(battle: Battle, side: Side) -> bool:
    """A pass that was rolled ahead of the End phase stands until another fighter goes down."""
    return 0 < battle.casualties(side) <= battle.crews[side].held_with


def bottle(battle: Battle, side: Side, play: Play) -> None:
    crew = battle.crews[side]
    passed, crew.held_with = has_held(battle, side) and not crew.giving_up, 0
    if not bottle_is_due(battle, side):
        return
    if passed:
        play.tell("N-bottle", f"{battle.name(side)} have already passed this Bottle check.", side=side)
        return
    wish = "fail" if crew.giving_up else play.standing(side, standing_orders.BOTTLE)
    if wish == standing_orders.ASK:
        battle.push(Bottling(side=side))
    elif wish == "fail":
        bottle_out(battle, side, play)
    else:
        roll_bottle(battle, side, play)


def bottle_modifiers(battle: Battle, side: Side) -> Modifiers:
    """A check that must fail gets one that no die can overcome."""
    if not battle.has(BOTTLE_CHECK):
        return ()
    crew = battle.crew(side)
    if doom := _granted((f for f in crew if f.status is Status.OUT), "fails once it is out"):
        return ((doom, battle.starting_crew(side)),)
    able = (f for f in crew if f.status in ABLE)
    return tuple(modifier for fighter in able for modifier in fighter.abilities.at(BOTTLE_CHECK).modifiers())


def _granted(fighters: Iterable[Fighter], switch: str) -> str | None:
    found = (f.abilities.at(BOTTLE_CHECK).grants(switch) for f in fighters if f.has(BOTTLE_CHECK))
    return next(filter(None, found), None)


def steadied_by(battle: Battle, side: Side) -> str | None:
    """The ability by which its Bottle check is the lower of two dice."""
    standing = (f for f in battle.crew(side) if f.standing) if battle.has(BOTTLE_CHECK) else ()
    return _granted(standing, "lower of two")


def chance_to_bottle(battle: Battle, side: Side) -> float:
    crew, down = battle.starting_crew(side), battle.casualties(side)
    return bottle_chance(crew, down, bottle_modifiers(battle, side), steadied_by(battle, side))


def roll_bottle(battle: Battle, side: Side, play: Play) -> None:
    crew, down = battle.starting_crew(side), battle.casualties(side)
    modifiers, steadied = bottle_modifiers(battle, side), steadied_by(battle, side)
    holds = bottle_check(battle.name(side), crew, down, play, side, modifiers, steadied)
    battle.crews[side].bottled = not holds


def bottle_out(battle: Battle, side: Side, play: Play) -> None:
    crew = battle.crews[side]
    how = "failed the roll for" if crew.giving_up and crew.failed_roll else "choose to fail"
    crew.bottled, crew.giving_up, crew.failed_roll = True, False, False
    text = f"{battle.name(side)} {how} their Bottle check: the gang bottles out."
    play.tell(
        "N-bottle", text, side=side, weight=Weight.HEADLINE, story=Story.act(battle.name(side), "bottle out")
    )


def examples(ground: Ground, side: Side) -> list[Fighter]:
    """Those of a bottled gang who could lead by example."""
    fighters = ground.battle.on_board(side) if ground.battle.crews[side].bottled else []
    return [f for f in fighters if example_range(f) and not ground.cut_off(f)]


def flee(ground: Ground, side: Side, play: Play) -> None:
    if not ground.battle.crews[side].bottled:
        return
    led: dict[str, Fighter] = {}
    by_rank = {Rank.LEADER: 0, Rank.CHAMPION: 1}
    for fighter in sorted(
        ground.battle.on_board(side),
        key=lambda f: by_rank.get(f.card.rank, 3 - bool(example_range(f))) + bool(f.owner),
    ):
        if fighter.owner and not ground.battle.fighter(fighter.owner).on_board:
            continue  # it goes with its owner
        if ground.cut_off(fighter):
            ground.stays(fighter, play)
        elif fighter.id in led:
            text = f"{fighter.name} stays, by the example of {led[fighter.id].name}."
            play.tell("N-flee", text, side=side, story=UNTOLD)
        elif not _stays(ground, fighter, play):
            leave(fighter)
        elif example_range(fighter):
            led = {friend.id: fighter for friend in near(ground, "example", fighter)} | led


def _stays(ground: Ground, fighter: Fighter, play: Play) -> bool:
    backed, outcomes = backing(ground, fighter), ("stays", "flees the battle")
    why, briefly = "thinks of running", ("", outcomes[1])
    stays = check(fighter, "cool", play, "N-flee", why, outcomes, modifiers=backed.modifiers, briefly=briefly)
    if stays and (ability := _granted(ground.battle.crew(fighter.side), "two checks not to flee")):
        why = f"must check again ({ability})"
        stays = check(
            fighter, "cool", play, "N-flee", why, outcomes, modifiers=backed.modifiers, briefly=briefly
        )
    return stays or backed.inspires(fighter, play)


def can_withdraw(ground: Ground, side: Side) -> bool:
    crew = ground.battle.crews[side]
    able = [f for f in ground.battle.on_board(side) if f.status is not Status.INJURED]
    way_out = not able or not all(map(ground.cut_off, able))
    return crew.bottled and not crew.activated and not crew.withdrawn and way_out


def withdraw(ground: Ground, side: Side, play: Play) -> None:
    battle = ground.battle
    if not can_withdraw(ground, side):
        text = "Only a bottled gang can withdraw, before its first activation of a round, with a way out."
        raise Refusal(text, "N-withdraw")
    battle.crews[side].withdrawn = True
    play.tell("N-withdraw", f"{battle.name(side)} withdraw.", side=side, weight=Weight.HEADLINE)
    slip_away(ground, side, play)


def slip_away(ground: Ground, side: Side, play: Play) -> None:
    """Everyone who can leaves a gang that has withdrawn."""
    battle, outcomes = ground.battle, ("gets away", "is cut down: Seriously Injured")
    for fighter in battle.on_board(side):
        if fighter.status is Status.INJURED:
            continue
        if ground.cut_off(fighter):
            ground.stays(fighter, play)
        elif fighter.status is not Status.ENGAGED:
            leave(fighter)
            play.tell("N-withdraw", f"{fighter.name} leaves the battle.", side=side, weight=Weight.DETAIL)
        elif check(fighter, "initiative", play, "N-withdraw", "tries to break off", outcomes):
            leave(fighter)
        else:
            fighter.status = Status.INJURED
    if all(fighter.status is Status.INJURED for fighter in battle.on_board(side)):
        ground.gang_withdrew(play)


def patients(battle: Battle, side: Side) -> list[Fighter]:
    return [fighter for fighter in battle.crew(side) if fighter.status is Status.INJURED]


def helpers(ground: Ground, patient: Fighter) -> list[Fighter]:
    free = (friend for friend in near(ground, "help", patient) if friend.id not in ground.battle.helpers)
    return sorted(free, key=lambda friend: (not friend.has(ASSISTING), patient.gap(friend)))


def tend(ground: Ground, patient: Fighter, play: Play) -> None:
    if patient.status is not Status.INJURED:
        return
    friends = helpers(ground, patient)
    if friends and play.standing(patient.side, standing_orders.ASSISTS) == standing_orders.ASK:
        ground.battle.push(Assisting(side=patient.side, fighter=patient.id))
    else:
        recover(ground, patient, friends[0] if friends else None, play)


def _recovery_dice(patient: Fighter, helper: Fighter | None, play: Play) -> tuple[int, list[str]]:
    """How many, of which the best counts; and the abilities that added any."""
    effects = patient.abilities.at(RECOVERY, Webbed=patient.webbed)
    dice, names = 1 + effects.number("extra dice"), list(effects.changing("extra dice"))
    if tough := effects.grants("sheds a Flesh Wound"):
        die = play.d6()
        if die < 4:
            outcome = "no help"
        elif patient.flesh_wounds:
            patient.flesh_wounds, outcome = patient.flesh_wounds - 1, "it sheds a Flesh Wound"
        else:
            dice, outcome = dice + 1, "one more Recovery die"
        text = f"{patient.name} ({tough}) needs 4+, rolls {die}: {outcome}."
        play.tell(
            RULE,
            text,
            side=patient.side,
            needed=4,
            story=Story(did=f"{patient.name} ({tough}): {outcome}.") if die >= 4 else UNTOLD,
        )
    if helper:
        effects = helper.abilities.at(ASSISTING, Webbed=patient.webbed)
        dice, names = dice + 1 + effects.number("extra dice"), [*names, *effects.names]
    return min(_MOST_DICE, max(1, dice)), names


def recover(ground: Ground, patient: Fighter, helper: Fighter | None, play: Play) -> None:
    dice, abilities = _recovery_dice(patient, helper, play)
    rolled = play.roll(dice)
    result = INJURY_DIE[min(rolled) - 1]
    play.note_luck(patient.side, 1 - (2 / 3) ** len(rolled), result is Hurt.FLESH)
    webbed, flesh_wounds = patient.webbed, patient.flesh_wounds
    if not helper and (result is Hurt.FLESH or (result is Hurt.SERIOUS and not webbed)):
        patient.flesh_wounds += 1
    if result is Hurt.OUT or patient.toughness <= 0:
        patient.status = Status.OUT
    elif result is Hurt.FLESH:
        patient.status = Status.PINNED
    patient.webbed &= patient.status is Status.INJURED
    play.tell(
        "N-recovery",
        f"{patient.name} lies {'Webbed' if webbed else Status.INJURED}"
        f"{f', helped by {helper.name}' if helper else ''}. Recovery{bracketed(abilities)} needs 1 or 2, "
        f"rolls {faces(rolled)} ({result}). Now {condition(patient)}.",
        side=patient.side,
        weight=Weight.HEADLINE if patient.status is Status.OUT else Weight.NORMAL,
        story=Story.act(patient.name, change_in(patient, Status.INJURED, flesh_wounds)),
    )
    if helper:
        ground.battle.helpers.append(helper.id)
        if patient.status is Status.PINNED:
            earn(helper, 1, f"helping {patient.name} up", play)
            call_mentors(ground.battle, helper)
    sedated = [_succumb_to_web(patient, play)] if webbed and result is Hurt.OUT else []
    follow_up(ground, patient, Status.INJURED, play, rolled=sedated)


def _succumb_to_web(fighter: Fighter, play: Play) -> Injury:
    die = play.d6()
    injury = Injury(roll=_CAPTURED, name=row_for(_CAPTURED).name) if die >= 5 else out_cold()
    text = f"{fighter.name} succumbs to the web, and is Captured on 5+, rolls {die}: {injury.name}."
    story = Story.act(fighter.name, f"succumbs to the web: {injury.name}")
    play.tell("N-webbed", text, side=fighter.side, story=story)
    return injury
