"""The summary of a battle."""

from collections.abc import Iterator

from bot.engine import SIDES, Side
from bot.present.panels import Section, Summary
from bot.systems.necromunda.after_battle.aftermath import Fate, FighterOutcome, aftermath
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.steps import Question
from bot.systems.necromunda.present.features import looks
from bot.systems.necromunda.present.words import dots, falling, note
from bot.systems.necromunda.round.end_phase import bottle_is_due, chance_to_bottle
from bot.systems.necromunda.round.ending import reward_text
from bot.systems.necromunda.scenario_files import explaining
from bot.wording import counted, percent

_LIKELY = 0.5
_FATES = {
    Fate.FINE: "",
    Fate.CONVALESCENCE: "Convalescence",
    Fate.RECOVERY: "misses the next battle",
    Fate.CAPTURED: "held captive",
    Fate.CRITICAL: "needs the doc",
    Fate.DEAD: "dead",
}


def heading(battle: Battle) -> str:
    if battle.result:
        winner = battle.result.winner
        return dots(battle.scenario.title, "a draw" if winner is None else f"{battle.name(winner)} win")
    step = battle.steps[-1]
    turn = f"{battle.name(step.side)} to act" if isinstance(step, Question) else ""
    phase = "End phase" if battle.in_end_phase else turn
    return dots(battle.scenario.title, f"round {battle.round}" if battle.round else "deployment", phase)


def summary(battle: Battle) -> Summary:
    if battle.result:
        sections = [
            Section(
                f"{'AB'[side]}: {gang.name}",
                [_outcome(battle, f, gang.fighters[f.number]) for f in battle.crew(side)],
            )
            for side, gang in enumerate(aftermath(battle).gangs)
        ]
        return Summary(
            heading(battle),
            [battle.result.text, *filter(None, [rewards(battle)]), *_takings(battle)],
            sections,
        )
    lines = [*_situation(battle), _options(battle)]
    return Summary(heading(battle), lines, [_gang(battle, side) for side in SIDES])


def rewards(battle: Battle) -> str:
    in_brief = battle.scenario.rewards.in_brief
    return reward_text(battle, in_brief, battle.result.winner) if battle.result else ""


def glance(battle: Battle) -> Summary:
    """The picture says the rest. The aim is given at the start, and whenever the round could decide it."""
    if battle.result:
        return summary(battle)
    gangs = [f"{'AB'[side]}: {battle.name(side)} · {_strength(battle, side, briefly=True)}" for side in SIDES]
    stakes = _stakes(battle)
    at_risk: dict[str, list[str]] = {}
    for fighter in battle.on_board():
        if fall := falling(battle, fighter):
            at_risk.setdefault(fall.removesuffix(" this round"), []).append(fighter.id)
    stakes += [f"At risk: {', '.join(ids)} {fall}" for fall, ids in at_risk.items()]
    title = dots(
        f"Round {battle.round}" if battle.round else "Deployment", battle.in_end_phase and "End phase"
    )
    return Summary(title, gangs, [Section("", stakes)])


def _stakes(battle: Battle) -> list[str]:
    target, limit = battle.scenario.victory.points, battle.terms.round_limit
    near = target and 2 * max(map(battle.points, SIDES)) >= target
    if not battle.round or near or battle.round == battle.scenario.ending.rounds:
        stakes = [way_to_win(battle)]
    else:
        stakes = [stake for each in looks(battle) if (stake := each.stakes())]
    return stakes + ["This is the last round agreed."] * (battle.round == limit)


def _takings(battle: Battle) -> Iterator[str]:
    for side, crew in enumerate(battle.crews):
        if crew.earned or crew.reputation:
            gains = dots(
                crew.earned and f"{crew.earned} credits",
                crew.reputation and f"{crew.reputation:+} Reputation",
            )
            yield f"{battle.name(side)}: {gains}"


def _outcome(battle: Battle, fighter: Fighter, outcome: FighterOutcome) -> str:
    status = (
        fighter.status if fighter.on_board else note(battle, fighter).removeprefix(f"{fighter.owner}'s pet, ")
    )
    story = [injury.name for injury in outcome.injuries] or [status]
    return f"{fighter.name}: {dots(*dict.fromkeys([*story, _FATES[outcome.fate]]), f'{outcome.xp} XP')}"


def _situation(battle: Battle) -> list[str]:
    """How the features stand, and what would end the battle."""
    return [*(line for each in looks(battle) for line in each.status()), way_to_win(battle)]


def way_to_win(battle: Battle) -> str:
    """Who is about to, or else how to."""
    if soon := next(filter(None, (each.way_to_win() for each in looks(battle))), None):
        return soon
    attacker = battle.attacker or 0
    return explaining.way_to_win(
        battle.scenario, battle.round, battle.name(attacker), battle.name(1 - attacker)
    )


def _options(battle: Battle) -> str:
    limit = battle.terms.round_limit
    unusual = [f"a draw after round {limit}"] if limit else []
    unusual += [option for each in looks(battle) for option in each.unusual_options()]
    return dots(
        battle.priority is not None and f"Priority: {battle.name(battle.priority)}",
        f'{battle.map.name}, {battle.map.length}"',
        *(unusual or ["standard options"]),
    )


def _strength(battle: Battle, side: Side, *, briefly: bool = False) -> str:
    size, state = len(battle.crew(side)), battle.crews[side]
    if state.withdrawn or state.bottled:
        nerve = "withdrawing" if state.withdrawn else "bottled"
    elif state.giving_up:
        nerve = "will bottle"
    else:
        chance = bottle_is_due(battle, side) and chance_to_bottle(battle, side)
        nerve = f"{percent(chance)} to bottle" if chance and (chance >= _LIKELY or not briefly) else ""
    ready = not battle.on_table and battle.round and f"{len(battle.ready(side))} Ready"
    features = (each.strength(side) for each in looks(battle))
    points = battle.scenario.has_points and battle.points(side)
    left = size and f"{len(battle.on_board(side))}{'/' if briefly else ' of '}{size} left"
    return dots(battle.role(side), points and counted(points, "point"), left, *features, ready, nerve)


def _gang(battle: Battle, side: Side) -> Section:
    lines = [_strength(battle, side), *_fighter_lines(battle, battle.crew(side))]
    return Section(f"{'AB'[side]}: {battle.crews[side].gang.name}", lines)


def _fighter_lines(battle: Battle, crew: list[Fighter]) -> Iterator[str]:
    """Those with the same story share a line."""
    groups: dict[str, list[str]] = {}
    on_features = {place for feature in battle.features for place in feature.places()}
    for fighter in sorted(crew, key=lambda each: (not each.on_board, battle.place(each) not in on_features)):
        story = ", ".join(filter(None, (note(battle, fighter), falling(battle, fighter))))
        groups.setdefault(story, []).append(fighter.name)
    return (f"{story[0].upper()}{story[1:]}: {', '.join(names)}" for story, names in groups.items())
