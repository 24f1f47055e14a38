"""A scenario's rules in words, made from its file."""

from collections.abc import Iterator

from bot.systems.necromunda.board.maps import WIDTH, Box
from bot.systems.necromunda.model.scenario import Pay, Scenario
from bot.systems.necromunda.scenario_files.reading import ScenarioFile
from bot.wording import counted

_EARNERS = {
    "winner": "The winner",
    "loser": "The loser",
    "draw": "In a draw, each gang",
    "each_point": "For each point",
    "bottled": "A gang that bottled",
}


def explain(file: ScenarioFile) -> Iterator[tuple[str, str]]:
    """Each heading, and its text."""
    maps = list(file.boards().values())
    scenario, boards = file.on(maps[0]), (f'{map.name} ({WIDTH}" by {map.length}")' for map in maps)
    yield "The battle", f"{file.blurb} It is played on {' or '.join(boards)}.".strip()
    yield "Crews", _crews(scenario)
    yield "Deployment", _deployment(scenario, maps[0].length)
    yield from (each.explained(scenario) for each in scenario.features)
    yield "Victory", " ".join(filter(None, (_kills(scenario), way_to_win(scenario))))
    yield "Rewards", " ".join(_rewards(scenario))


def _crews(scenario: Scenario) -> str:
    attacker, defender = scenario.crew_of("attacker"), scenario.crew_of("defender")
    first, second = (f"{each}{' at random' * (not each.chosen)}" for each in (attacker, defender))
    if attacker == defender:
        return f"Each gang fields {first}."
    return f"The attacker fields {first}, and the defender {second}."


def stretch(box: Box) -> str:
    west, north, east, south = box
    across = "" if (west, east) == (0, WIDTH) else f' and {west:g}" to {east:g}" from the west edge'
    return f'{north:g}" to {south:g}" from the north edge{across}'


def _deployment(scenario: Scenario, length: int) -> str:
    if scenario.attacker and scenario.defender:
        first = f"The defender deploys first, {stretch(scenario.defender.zone)}."
        return f"{first} Then the attacker, {stretch(scenario.attacker.zone)}."
    if scenario.deployment.north:
        where = f"The zones are {', and '.join(map(stretch, scenario.zones(length)))}."
    else:
        where = f'Each keeps {scenario.deployment.gap}" from the middle of the {scenario.words.centre}.'
    return f"The winner of a roll-off picks north or south, and deploys first. {where}"


def _kills(scenario: Scenario) -> str:
    casualty, leader = scenario.victory.casualty, scenario.victory.leader
    scored = [f"Each enemy Out of Action scores {counted(casualty, 'point')}."] * bool(casualty)
    return " ".join(scored + [f"Their Leader Out of Action scores {casualty + leader}."] * bool(leader))


def way_to_win(
    scenario: Scenario, round: int = 0, attacker: str = "the attacker", defender: str = "the defender"
) -> str:
    ending, target = scenario.ending, scenario.victory.points
    ways = [f"lead with {counted(target, 'point')} when a round ends"] if target else []
    ways += filter(None, (each.way_to_win(round) for each in scenario.features))
    last = "the only gang left" if ways and ways[-1].startswith("be ") else "be the only gang left"
    text = f"To win, {', or '.join([*ways, last])}."
    outcomes = {
        "most points": "any lead in points wins",
        "attacker": f"it goes to {attacker}",
        "defender": f"it goes to {defender}",
        "nobody": "it is a draw",
    }
    return f"{text} Once round {ending.rounds} ends, {outcomes[ending.winner]}." if ending.rounds else text


def _paid(pay: Pay) -> str:
    parts = ((pay.credits, "credits"), (pay.reputation, "Reputation"), (pay.xp, "XP for each fighter"))
    return ", ".join(f"{amount} {what}" for amount, what in parts if amount != "0") or "nothing"


def _rewards(scenario: Scenario) -> Iterator[str]:
    for name, who in _EARNERS.items():
        if pay := getattr(scenario.rewards, name):
            yield f"{who}: {_paid(pay)}."
    yield from (
        note.won.replace("{winner}", "the winners").replace("the", "The", note.won.startswith("{winner}"))
        for note in scenario.rewards.notes
    )
    if not scenario.rewards.notes:
        yield "Each fighter also gains 1 XP for taking part, and any earned."
