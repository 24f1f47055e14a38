"""The round: running the stack of steps until a player is needed."""

from collections.abc import Sequence

from bot.engine import SIDES, Play, Side, Story, other
from bot.systems.necromunda.attack import falls, melee, melee_dice
from bot.systems.necromunda.board import markers
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.measuring import Query, near, unanswered
from bot.systems.necromunda.board.sight import work_out_engagements
from bot.systems.necromunda.model import round_moments
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.round_moments import RULE
from bot.systems.necromunda.model.steps import (
    Acting,
    Assisting,
    Bottling,
    Choosing,
    Declared,
    Deploying,
    FighterTask,
    Fleeing,
    Intended,
    Landing,
    Offering,
    Parrying,
    Picking,
    Question,
    Reacting,
    Recording,
    Stage,
    Step,
    Stepping,
    Strike,
    Trigger,
)
from bot.systems.necromunda.round import actions, end_phase, nerve, pets, triggers
from bot.systems.necromunda.round.activation import begin, choosable

_QUERIES_AT_ONCE = 5  # one form


def play_on(ground: Ground, play: Play) -> None:
    battle = ground.battle
    work_out_engagements(ground)
    while not battle.result:
        pets.follow_their_owners(ground, play)
        if battle.markers:
            markers.supply(battle, play)
        for feature in ground.features:
            feature.follow_up(ground, play)
        step = battle.steps[-1]
        if isinstance(step, Recording):
            battle.measured.clear()
            return
        if _stands(ground, step) if isinstance(step, Question | Fleeing) else queries(ground):
            return
        battle.steps.pop()
        _run(ground, step, play)
        if not isinstance(step, Choosing) and not (isinstance(step, Stage) and step.name == "turn"):
            work_out_engagements(ground)


def parriable(battle: Battle, step: Parrying) -> list[int]:
    """Positions among the blows that wait beneath this step."""
    landing = battle.steps[battle.steps.index(step) - 1]
    if not isinstance(landing, Landing) or not step.parries or not battle.fighter(step.fighter).standing:
        return []
    attacker = battle.fighter(landing.fighter)
    return [
        n for n, blow in enumerate(landing.blows) if melee_dice.can_parry(attacker, blow, max(step.parries))
    ]


def _stands(ground: Ground, step: Question | Fleeing) -> bool:
    """Whether a question still needs its answer."""
    battle = ground.battle
    match step:
        case Acting():
            return step.actions > 0 and battle.fighter(step.fighter).on_board
        case Choosing():
            return bool(choosable(battle, step))
        case Stepping():
            return battle.fighter(step.fighter).standing
        case Reacting():
            return melee.can_react(ground, battle.fighter(step.fighter), battle.fighter(step.target))
        case Parrying():
            return bool(parriable(battle, step))
        case Assisting():
            return battle.fighter(step.fighter).status is Status.INJURED
        case Fleeing():
            return battle.fighter(step.fighter).on_board
        case Offering():
            return bool(triggers.still_open(ground, step))
        case Bottling():
            return end_phase.bottle_is_due(battle, step.side)
    return isinstance(step, Deploying | Picking)


def queries(ground: Ground) -> list[Query]:
    """What the players at a table must measure for the next step, and for others of its kind after it."""
    battle = ground.battle
    if not battle.on_table or not _needs(ground, top := battle.steps[-1]):
        return []
    alike = [step for step in reversed(battle.steps) if type(step) is type(top)]
    return list({q.key: q for step in alike for q in _needs(ground, step)}.values())[:_QUERIES_AT_ONCE]


def _needs(ground: Ground, step: Step) -> list[Query]:
    battle = ground.battle
    match step:
        case FighterTask(name="nerve"):
            casualty = battle.fighter(step.fighter)
            witnesses = near(ground, "nerve", casualty)
            return unanswered(ground, "nerve", [casualty]) or _for_cool_checks(ground, witnesses)
        case FighterTask(name="mentor"):
            return unanswered(ground, "mentor", [battle.fighter(step.fighter)])
        case FighterTask(name="trap"):
            return unanswered(ground, "trap", [battle.fighter(step.fighter)])
        case FighterTask(name="ledge") if battle.fighter(step.fighter).on_board:
            return unanswered(ground, "ledge", [battle.fighter(step.fighter)])
        case FighterTask(name="recover") if battle.fighter(step.fighter).status is Status.INJURED:
            return unanswered(ground, "help", [battle.fighter(step.fighter)])
        case Stage(name="flee"):
            bottled = battle.on_board(step.side) if battle.crews[step.side].bottled else []
            leaving = [fighter for fighter in bottled if not ground.cut_off(fighter)]
            examples = end_phase.examples(ground, step.side)
            return unanswered(ground, "example", examples) + unanswered(ground, "backing", leaving)
        case Stage(name="recovery"):
            return unanswered(ground, "help", end_phase.patients(battle, step.side))
        case Stage(name="rally"):
            return _for_cool_checks(ground, nerve.broken(ground, step.side))
    return []


def _for_cool_checks(ground: Ground, fighters: Sequence[Fighter]) -> list[Query]:
    return unanswered(ground, "steady", fighters) + unanswered(ground, "backing", fighters)


def _run(ground: Ground, step: Step, play: Play) -> None:
    match step:
        case Acting() if last := triggers.before_the_end(ground, step):
            ground.battle.push(last, step)
        case Acting():
            _end_activation(ground, ground.battle.fighter(step.fighter), play)
        case Trigger():
            triggers.set_off(ground, step, play)
        case Declared():
            actions.resume(ground, step, play)
        case Intended():
            actions.follow_on(ground, step, play)
        case Stage():
            _run_stage(ground, step, play)
        case FighterTask():
            _run_task(ground, step, play)
        case Strike():
            melee.roll_strike(ground, step, play)
        case Landing():
            melee.land_blows(ground, step, play)


def _run_task(ground: Ground, task: FighterTask, play: Play) -> None:
    fighter = ground.battle.fighter(task.fighter)
    others = [ground.battle.fighter(id) for id in task.others]
    match task.name:
        case "reactions":
            melee.call_reactions(ground, fighter, task.others)
        case "react" if fighter.status is Status.INJURED:
            ground.battle.push(*triggers.triggers(ground, [fighter], round_moments.STRUCK_DOWN, others[0]))
        case "react":
            melee.react(ground, fighter, others[0], play)
        case "victory":
            melee.claim_victory(ground, fighter, task.others)
        case "retreat":
            melee.step_back(ground, fighter, play)
        case "nerve":
            nerve.check_nerve(ground, fighter, play)
        case "run":
            nerve.run_for_cover(ground, fighter, play)
        case "flight":
            nerve.take_flight(ground, fighter, play)
        case "ledge":
            falls.ledge_check(ground, fighter, play, others[0] if others else None)
        case "recover":
            end_phase.tend(ground, fighter, play)
        case "begin":
            begin(ground, fighter, play)
        case "arrived":
            enemies = ground.battle.enemies(fighter)
            ground.battle.push(*triggers.triggers(ground, enemies, round_moments.ENEMY_ARRIVES, fighter))
        case "charged":
            ground.battle.push(*triggers.triggers(ground, [fighter], round_moments.AFTER_CHARGING))
        case "taken out":
            ground.battle.push(*triggers.triggers(ground, [fighter], round_moments.TAKEN_OUT))
        case "mentor":
            nerve.mentor(ground, fighter, play)
        case "trap":
            markers.explode_by(ground, fighter, play)
        case "gunfire":
            nerve.unnerve(ground, others, f"is near the guns of {fighter.name}", play)


def _run_stage(ground: Ground, stage: Stage, play: Play) -> None:
    battle, side = ground.battle, stage.side
    match stage.name:
        case "round":
            _begin_round(ground, play)
        case "turn":
            _next_turn(battle, side)
        case "end phase":
            _begin_end_phase(ground, play)
        case "scenario":
            ground.resume(play)
        case "bottle":
            end_phase.bottle(battle, side, play)
        case "flee":
            end_phase.flee(ground, side, play)
        case "recovery":
            battle.push(
                *(FighterTask(name="recover", fighter=f.id) for f in end_phase.patients(battle, side))
            )
        case "rally":
            nerve.rally(ground, side, play)
        case "abilities":
            battle.push(*triggers.triggers(ground, battle.on_board(), round_moments.END_PHASE))
        case "verdict":
            end_phase.clear_smoke(battle, play)
            battle.push(Stage(name="round"))
            for feature in ground.features:
                feature.round_ends(ground, play)
            ground.verdict(play)
            play.end_report()


def _end_activation(ground: Ground, actor: Fighter, play: Play) -> None:
    ground.activation_ends(play)
    for feature in ground.features:
        feature.follow_up(ground, play)
        feature.has_acted(ground, actor, play)
    ground.battle.felled.clear()
    for fighter in ground.battle.fighters:
        if fighter.entangled or fighter.startled:
            fighter.entangled = fighter.startled = False
    play.end_report()


def roll_off(play: Play, tie: Side | None = None) -> tuple[Side, str]:
    """The winner, and the dice in words. Without `tie`, a tie is rolled again."""
    rolls = play.roll_off(until_won=tie is None)
    (first, second), shown = rolls[-1], ", then ".join(f"{a} against {b}" for a, b in rolls)
    if first == second and tie is not None:
        return tie, f"{shown}, a tie"
    return int(second > first), shown


def _begin_round(ground: Ground, play: Play) -> None:
    battle = ground.battle
    if not battle.round and battle.has(round_moments.MARKER):
        markers.lay_out(ground, play)
    battle.round += 1
    battle.priority, dice = roll_off(play, None if battle.priority is None else other(battle.priority))
    rolls = f"{battle.name(0)} and {battle.name(1)} roll {dice}"
    text = f"Round {battle.round}. {rolls}: Priority goes to {battle.name(battle.priority)}."
    story = Story(did=f"Round {battle.round}: {battle.name(battle.priority)} have Priority.")
    play.tell("N-priority", text, side=battle.priority, story=story)
    for fighter in battle.fighters:
        fighter.ready = fighter.on_board and not battle.on_table
        fighter.concussed = fighter.disarmed = fighter.startled = False
        if fighter.used_this_round or fighter.challenger:
            fighter.used_this_round, fighter.challenger = (), ""
        if battle.on_table:
            fighter.moved = False
        if fighter.sits_out or fighter.blind:
            _come_round(battle, fighter, play)
    battle.push(Recording() if battle.on_table else Stage(name="turn", side=battle.priority))
    for side, crew in enumerate(battle.crews):
        crew.activated = False
        if crew.withdrawn and not battle.result:
            end_phase.slip_away(ground, side, play)


def _come_round(battle: Battle, fighter: Fighter, play: Play) -> None:
    """At a table, where no activation is recorded, sight returns in the round after the one that is lost."""
    if fighter.sits_out and fighter.on_board:
        unless = ", unless it lost one in the last" * battle.on_table
        play.tell(RULE, f"{fighter.name} gets no Ready marker in this round{unless}.", side=fighter.side)
        fighter.ready = False
    elif battle.on_table:
        fighter.blind = False
    fighter.sits_out = False


def _next_turn(battle: Battle, side: Side) -> None:
    for candidate in (side, other(side)):
        if battle.ready(candidate):
            battle.push(Choosing(side=candidate), Stage(name="turn", side=other(candidate)))
            return
    battle.push(Stage(name="end phase"))


def _begin_end_phase(ground: Ground, play: Play) -> None:
    battle = ground.battle
    sides = sorted(SIDES, key=lambda side: side != battle.priority)
    stages = (
        Stage(name=name, side=side) for name in ("bottle", "flee", "recovery", "rally") for side in sides
    )
    wearing_off = [Stage(name="abilities")] if battle.has(round_moments.END_PHASE) else []
    battle.push(*stages, *wearing_off, Stage(name="verdict"))
    battle.felled.clear()
    battle.helpers.clear()
    play.tell("N-round", f"End phase of round {battle.round}.", story=Story(did="End phase."))
    ground.end_phase_begins(play)
