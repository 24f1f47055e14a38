"""Nerve checks, Broken fighters and the Rally."""

from collections.abc import Sequence
from functools import partial
from math import dist

from bot.engine import UNTOLD, Play, Side
from bot.systems.necromunda.attack.casualties import call_mentors, earn
from bot.systems.necromunda.attack.checks import check
from bot.systems.necromunda.attack.melee import parting_blows
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.measuring import near
from bot.systems.necromunda.board.movement import travel
from bot.systems.necromunda.board.paths import Daring, Route, Walker
from bot.systems.necromunda.board.sight import views
from bot.systems.necromunda.board.terrain import Cover
from bot.systems.necromunda.model.fighter import Fighter, Modifiers, Status
from bot.systems.necromunda.model.geometry import bearing
from bot.systems.necromunda.model.round_moments import FRIENDS_XP, RULE
from bot.systems.necromunda.model.steps import Acting, FighterTask, Fleeing
from bot.systems.necromunda.round.backing import NO_BACKING, Backing, backing
from bot.systems.necromunda.round.costs import allows

_SAFE_DISTANCE = 3


def support(ground: Ground, fighter: Fighter) -> Modifiers:
    return (("steady friends", sum(friend.steady for friend in near(ground, "steady", fighter))),)


def nerve_check(
    fighter: Fighter,
    modifiers: Modifiers,
    play: Play,
    why: str = "tests its nerve",
    friends: Backing = NO_BACKING,
) -> bool:
    outcomes, modifiers = ("holds", "is Broken"), modifiers + friends.modifiers
    test = partial(check, fighter, "cool", play, "N-nerve", why, outcomes, modifiers=modifiers)
    if test(occasion="Nerve", briefly=("", "is Broken")) or friends.inspires(fighter, play):
        return True
    fighter.broken, fighter.ready = True, False
    return False


def rally_check(fighter: Fighter, modifiers: Modifiers, play: Play, friends: Backing = NO_BACKING) -> bool:
    why, outcomes, modifiers = "tries to rally", ("rallies", "stays Broken"), modifiers + friends.modifiers
    test = partial(check, fighter, "cool", play, "N-rally", why, outcomes, modifiers=modifiers)
    if rallies := test(occasion="Rally", briefly=outcomes) or friends.inspires(fighter, play):
        fighter.broken = False
        earn(fighter, 1, "rallying", play)
    return rallies


def backing_for(ground: Ground, fighter: Fighter, *, nerve: bool) -> Backing:
    return backing(ground, fighter, support(ground, fighter), nerve=nerve)


def mentor(ground: Ground, pupil: Fighter, play: Play) -> None:
    """After it has earned XP."""
    for friend in near(ground, "mentor", pupil):
        why = f"({friend.abilities.at(FRIENDS_XP).names[0]}) watches {pupil.name}"
        if check(friend, "leadership", play, RULE, why, ("has a lesson to give", "has nothing to add")):
            earn(pupil, 1, f"the lesson of {friend.name}", play)
    ground.battle.measured.pop(f"mentor:{pupil.id}", None)


def check_nerve(ground: Ground, casualty: Fighter, play: Play) -> None:
    """For each friend who is near enough to see it go down."""
    unnerve(ground, near(ground, "nerve", casualty), f"sees {casualty.name} go down", play)
    ground.battle.measured.pop(f"nerve:{casualty.id}", None)


def unnerve(ground: Ground, fighters: Sequence[Fighter], why: str, play: Play) -> None:
    """Each checks its Nerve, and runs if it fails."""
    battle = ground.battle
    witnesses = [(each, backing_for(ground, each, nerve=True)) for each in fighters if each.on_board]
    shaken = [friend for friend, backed in witnesses if not nerve_check(friend, (), play, why, backed)]
    for step in battle.steps if shaken else ():
        if isinstance(step, Acting) and battle.fighter(step.fighter) in shaken:
            step.actions = 0
    battle.push(*(FighterTask(name="run", fighter=friend.id) for friend in shaken))


def run_for_cover(ground: Ground, fighter: Fighter, play: Play) -> None:
    if not fighter.on_board or allows(fighter, "no moving"):
        return
    engaged, why = fighter.status is Status.ENGAGED, "is Broken and tries to get away"
    if engaged and not check(fighter, "initiative", play, "N-broken", why, ("does", "stays, helpless")):
        return
    ground.battle.push(FighterTask(name="flight", fighter=fighter.id))
    if engaged and ground.battle.on_table:
        # The bot cannot know who is engaged with whom.
        text = (
            f"Before {fighter.name} goes, each enemy engaged with it makes reaction attacks on a passed "
            "Initiative check: roll them with /check and /fight. If it is left Prone, it crawls at half "
            "Movement instead. Then record who is no longer Engaged."
        )
        play.tell("N-broken", text, side=fighter.side)
    elif engaged:
        parting_blows(ground, fighter, play)


def take_flight(ground: Ground, fighter: Fighter, play: Play) -> None:
    if not fighter.on_board:
        return
    rolled = play.roll(2) if fighter.standing else []
    length = sum(rolled) or fighter.card.stats.movement / 2
    goal = "get back to its owner" if fighter.owner else "Run for Cover"
    how = f"rolls {rolled[0]}+{rolled[1]}" if rolled else "crawls at half Movement"
    text = f'{fighter.name} is Broken and {how}: up to {length:g}" to {goal}.'
    if ground.battle.on_table:
        ground.battle.measured.clear()
        play.tell("N-broken", f"{text} Move the miniature, and record any new place.", side=fighter.side)
        if ground.battle.in_end_phase:
            ground.battle.push(Fleeing(fighter=fighter.id))
        return
    play.tell("N-broken", text, side=fighter.side, story=UNTOLD)
    walker = Walker(ground, fighter)
    owner = fighter.owner and ground.battle.fighter(fighter.owner)
    route = walker.approach(owner.at, length) if owner else _safest(walker, length)
    travel(walker, route, play, "flees" if rolled else "crawls", "N-broken")


def _safest(walker: Walker, length: float) -> Route:
    """Over 3" from enemies; then out of their sight; then in cover; then as far from them as may be."""
    fighter, ground = walker.fighter, walker.ground
    threats = ground.battle.threats(fighter)
    routes = [Route((fighter.at,), 0)]
    if not threats:
        return routes[0]
    back = bearing(threats[0].at, fighter.at)
    routes += (walker.head(back + turn, length) for turn in range(0, 360, 20))
    for nook in walker.area.cover_spots:
        if dist(nook.at, fighter.at) <= length and walker.can_stop(nook.at):
            routes += filter(None, [walker.route(nook.at, length, Daring.DRY)])
    routes = [route for route in routes if not any(leg.dangerous for _, leg, _ in walker.legs(route))]
    gone = ground.without(fighter)
    seen = [views(gone, enemy, [(route.end, fighter.radius) for route in routes]) for enemy in threats]

    def safety(number: int) -> tuple[bool, bool, bool, float]:
        gap = min(enemy.gap_to(routes[number].end, fighter.radius) for enemy in threats)
        worst = min(covers[number] for covers in seen)
        return gap > _SAFE_DISTANCE, worst is Cover.BLOCKED, worst > Cover.NONE, gap

    return routes[max(range(len(routes)), key=safety)]


def broken(ground: Ground, side: Side) -> Sequence[Fighter]:
    return [fighter for fighter in ground.battle.on_board(side) if fighter.broken]


def rally(ground: Ground, side: Side, play: Play) -> None:
    for fighter, backed in [(each, backing_for(ground, each, nerve=False)) for each in broken(ground, side)]:
        if rally_check(fighter, (), play, backed):
            call_mentors(ground.battle, fighter)
