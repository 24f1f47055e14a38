"""The activation of a fighter who is on fire."""

from bot.engine import UNTOLD, Play, Story
from bot.systems.necromunda.attack.casualties import follow_up
from bot.systems.necromunda.attack.checks import at_least, named, total
from bot.systems.necromunda.attack.falls import go_over, ledge_check
from bot.systems.necromunda.attack.hits import Hit
from bot.systems.necromunda.attack.wounds import take_hits
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.measuring import near
from bot.systems.necromunda.board.movement import travel
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.model import standing_orders
from bot.systems.necromunda.model.battle import Trace
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import ahead, compass, towards
from bot.wording import modifier_words

FLAMES = Hit(strength=3, ap=-1, damage=1)


def burn(ground: Ground, fighter: Fighter, play: Play, *, in_control: bool = False) -> None:
    text = f"{fighter.name} is on fire, and takes a S3, AP -1 hit."
    play.tell("N-fire", text, side=fighter.side, story=Story.act(fighter.name, "burns"))
    was = fighter.status
    outs = take_hits(fighter, [FLAMES], play, pin=False)
    follow_up(ground, fighter, was, play, outs=outs)
    if fighter.status in (Status.ACTIVE, Status.PINNED) and not in_control:
        _run_blindly(ground, fighter, play)
    if fighter.on_board:
        _beat_the_flames(ground, fighter, play)


def _run_blindly(ground: Ground, fighter: Fighter, play: Play) -> None:
    fighter.status = Status.ACTIVE
    (first, second), heading = play.roll(2), play.bearing()
    text = f'{fighter.name} runs blindly: rolls {first}+{second}", {compass(heading)} (bearing {heading}).'
    play.tell("N-fire", text, side=fighter.side, story=UNTOLD)
    walker, start = Walker(ground, fighter), fighter.at
    walker.agility = walker.agility._replace(climbs=False)
    for quarters in range(1, 4 * (first + second) + 1):
        point = ahead(start, heading, quarters / 4)
        edges = walker.area.levels.crossings(start, point)
        if edges and edges[0].after < edges[0].before and not walker.flies:
            fighter.at = towards(start, point, edges[0].along - 0.05)
            go_over(ground, fighter, towards(start, point, edges[0].along + fighter.radius), play)
            return
        if not walker.can_pass(point, first + second):
            break
        if walker.area.wet(point) and not walker.flies:
            ground.battle.traces.append(Trace(kind="move", points=(start, point)))
            fighter.at = point
            ground.plunge(fighter, play)
            return
    travel(walker, walker.head(heading, first + second), play, "runs", "N-fire")
    ledge_check(ground, fighter, play, None, "runs burning to the edge")
    safe = not ground.by_ledge(fighter) and fighter.at not in walker.footholds
    if fighter.standing and safe and play.standing(fighter.side, standing_orders.FIRE) == "drop":
        fighter.status = Status.PINNED


def _beat_the_flames(ground: Ground, fighter: Fighter, play: Play) -> None:
    modifiers = named((("friends helping", len(near(ground, "help", fighter))), ("Prone", 2 * fighter.prone)))
    modifiers += fighter.use_referees_modifier()
    needed, die = 6 - total(modifiers), play.d6()
    fighter.burning = die < needed
    play.note_luck(fighter.side, at_least(needed), not fighter.burning)
    play.tell(
        "N-fire",
        f"{fighter.name} beats at the flames: needs {needed}+ (6+{modifier_words(modifiers)}), rolls {die}: "
        f"{'still on fire' if fighter.burning else 'they go out'}.",
        story=Story.effect(fighter.name, "is still on fire" if fighter.burning else "beats out the flames"),
        side=fighter.side,
        needed=needed,
        modifiers=modifiers,
    )
