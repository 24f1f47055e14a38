"""Close combat on the board, step by step, since a parry or a reaction may wait for a player."""

from collections.abc import Sequence
from math import dist

from bot.engine import Play, Story, Weight
from bot.systems.necromunda.attack import melee_dice
from bot.systems.necromunda.attack.casualties import follow_up
from bot.systems.necromunda.attack.checks import check, check_chance
from bot.systems.necromunda.attack.fight import may_react, resolve_blows, roll_attacks, weapon_choices
from bot.systems.necromunda.attack.on_board import PUSH, OnBoard, gap_between
from bot.systems.necromunda.attack.wounds import lasting_injury
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.board.sight import in_contact, opponents
from bot.systems.necromunda.board.terrain import Cover
from bot.systems.necromunda.model import standing_orders
from bot.systems.necromunda.model.fighter import ABLE, Fighter, Status
from bot.systems.necromunda.model.geometry import TOLERANCE, inches, rounded
from bot.systems.necromunda.model.round_moments import AFTER_CHARGING, HELPLESS, VICTORY
from bot.systems.necromunda.model.steps import (
    MOST_INCHES,
    FighterTask,
    Landing,
    Parrying,
    Reacting,
    Stepping,
    Strike,
)

COUP_REACH = 1
_CONSOLIDATION = 2
_GUARDING = 3


def within_reach(ground: Ground, fighter: Fighter) -> list[Fighter]:
    """The enemies that it can fight: those in contact, and those that a Versatile weapon reaches."""
    reach = melee_dice.reach(fighter)
    if not reach:
        return opponents(ground, fighter)
    near = [e for e in ground.battle.threats(fighter) if gap_between(ground, fighter, e) <= reach + TOLERANCE]
    walls = ground.field.screening([(fighter.at, enemy.at) for enemy in near])
    return [enemy for enemy, wall in zip(near, walls, strict=True) if wall is not Cover.BLOCKED]


def helpless(ground: Ground, fighter: Fighter) -> list[Fighter]:
    """Who it could give the Coup de Grace."""
    down = (enemy for enemy in ground.battle.enemies(fighter) if enemy.status is Status.INJURED)
    return [e for e in down if fighter.gap(e) <= COUP_REACH + TOLERANCE and not spared(ground, e)]


def spared(ground: Ground, victim: Fighter) -> str | None:
    """The ability, its own or a pet's, by which it cannot be given the Coup de Grace."""
    if not ground.battle.has(HELPLESS):
        return None
    guards = (pet for pet in ground.battle.pets(victim) if pet.standing and pet.gap(victim) <= _GUARDING)
    guarded = (pet.abilities.at(HELPLESS).grants("guards its owner") for pet in guards)
    return victim.abilities.at(HELPLESS).grants("no Coup de Grace") or next(filter(None, guarded), None)


def _inches(length: int) -> int:
    """A house rule may give any number."""
    return min(MOST_INCHES, max(0, length))


def coup_de_grace(ground: Ground, fighter: Fighter, victim: Fighter, play: Play) -> None:
    fighter.face(victim)
    text = f"{fighter.name} gives {victim.name} the Coup de Grace: Out of Action."
    story = Story.act(fighter.name, f"gives the Coup de Grace to {victim.name}")
    play.tell("N-coup", text, side=fighter.side, weight=Weight.HEADLINE, story=story)
    effects = fighter.abilities.at(VICTORY)
    if inches := _inches(effects.number("move after a Coup de Grace")):
        ground.battle.push(Stepping(side=fighter.side, fighter=fighter.id, inches=inches))
    cruel = effects.grants("worse of two lasting injuries")
    worse = lasting_injury(victim, play, cruel) if cruel else []
    victim.status = Status.OUT
    follow_up(ground, victim, Status.INJURED, play, fighter, rolled=worse)


def fight(ground: Ground, strike: Strike) -> None:
    """A Fight action: the attacks, the reaction attacks, then the victor's choice."""
    battle, fighter = ground.battle, ground.battle.fighter(strike.fighter)
    foes = tuple(dict.fromkeys([*strike.targets, *(enemy.id for enemy in opponents(ground, fighter))]))
    tasks = (FighterTask(name=name, fighter=fighter.id, others=foes) for name in ("reactions", "victory"))
    after = (
        [FighterTask(name="charged", fighter=fighter.id)]
        if strike.charging and fighter.has(AFTER_CHARGING)
        else []
    )
    battle.push(strike, *after, *tasks)


def roll_strike(ground: Ground, strike: Strike, play: Play) -> None:
    battle = ground.battle
    fighter, targets = battle.fighter(strike.fighter), [battle.fighter(id) for id in strike.targets]
    around = OnBoard(ground)
    if (
        fighter.standing
        and all(target.on_board for target in targets)
        and weapon_choices(around, fighter, targets, reaction=strike.reaction)
    ):
        hits = roll_attacks(around, strike, fighter, targets, play)
        battle.push(*(Landing(fighter=fighter.id, target=target.id, blows=blows) for target, blows in hits))


def land_blows(ground: Ground, landing: Landing, play: Play) -> None:
    battle = ground.battle
    attacker, target = battle.fighter(landing.fighter), battle.fighter(landing.target)
    if not target.on_board:
        return
    if not landing.parried and (parries := melee_dice.parries(target)):
        landing.parried = True
        if play.standing(target.side, standing_orders.PARRIES) == standing_orders.ASK:
            battle.push(Parrying(side=target.side, fighter=target.id, parries=parries), landing)
            return
        melee_dice.parry_all(attacker, target, landing.blows, play)
    (x, y), touching = target.at, in_contact(ground, attacker, target)
    resolve_blows(OnBoard(ground), attacker, target, landing.blows, play)
    follows = play.standing(attacker.side, standing_orders.FOLLOW) == "follow"
    pushed = 0 < dist(target.at, (x, y)) <= PUSH + 2 * TOLERANCE  # and not carried off by a field
    if follows and touching and pushed and target.on_board and attacker.standing:
        spot = rounded(attacker.at[0] + target.at[0] - x, attacker.at[1] + target.at[1] - y)
        sheer = attacker.levels.crossings(attacker.at, spot) or target.levels.crossings((x, y), target.at)
        if not sheer and Walker(ground, attacker, charging=True).can_stop(spot):
            text = f"{attacker.name} follows up {inches(dist(spot, attacker.at))}."
            attacker.at = spot
            play.tell("N-knockback", text, side=attacker.side)


def can_react(ground: Ground, fighter: Fighter, target: Fighter) -> bool:
    return may_react(OnBoard(ground), fighter, target)


def call_reactions(ground: Ground, attacker: Fighter, foes: Sequence[str]) -> None:
    ground.battle.push(*(FighterTask(name="react", fighter=foe, others=(attacker.id,)) for foe in foes))


def react(ground: Ground, fighter: Fighter, target: Fighter, play: Play) -> None:
    if not can_react(ground, fighter, target):
        return
    if play.standing(fighter.side, standing_orders.REACTIONS) == standing_orders.ASK:
        ground.battle.push(Reacting(side=fighter.side, fighter=fighter.id, target=target.id))
    else:
        ground.battle.push(Strike(fighter=fighter.id, targets=(target.id,), reaction=True))


def claim_victory(ground: Ground, fighter: Fighter, foes: Sequence[str]) -> None:
    beaten = all(ground.battle.fighter(foe).status not in ABLE for foe in foes)
    if beaten and fighter.status is Status.ACTIVE and not fighter.broken:
        victims = tuple(enemy.id for enemy in helpless(ground, fighter) if enemy.id in foes)
        inches = _inches(fighter.abilities.at(VICTORY).number("consolidation", _CONSOLIDATION))
        ground.battle.push(Stepping(side=fighter.side, fighter=fighter.id, inches=inches, victims=victims))


def parting_blows(ground: Ground, fighter: Fighter, play: Play) -> None:
    """Each enemy that passes an Initiative check strikes at a fighter who turns to go."""
    why, outcomes = f"tries to strike as {fighter.name} turns away", ("does", "is too slow")
    able = [enemy for enemy in opponents(ground, fighter) if can_react(ground, enemy, fighter)]
    quick = [enemy.id for enemy in able if check(enemy, "initiative", play, "N-retreat", why, outcomes)]
    call_reactions(ground, fighter, quick)


def retreat_chance(fighter: Fighter) -> float:
    return check_chance(fighter, "initiative", ones_fail=True, occasion="Retreat")


def retreat(ground: Ground, fighter: Fighter, play: Play) -> None:
    why, outcomes = "tries to retreat", ("may go", "is held")
    if check(fighter, "initiative", play, "N-retreat", why, outcomes, ones_fail=True, occasion="Retreat"):
        ground.battle.push(FighterTask(name="retreat", fighter=fighter.id))
    parting_blows(ground, fighter, play)


def step_back(ground: Ground, fighter: Fighter, play: Play) -> None:
    if fighter.standing and not fighter.broken:
        die = play.d6()
        story = Story.act(fighter.name, f'may retreat {die}"')
        play.tell(
            "N-retreat", f"{fighter.name} rolls {die}, and {story.did}.", side=fighter.side, story=story
        )
        ground.battle.push(Stepping(side=fighter.side, fighter=fighter.id, inches=die))
