"""A game looked back on: its luck, and its battle report."""

from collections import Counter
from collections.abc import Sequence

from bot.engine import SIDES, Event, Side, State, Tally, Weight
from bot.present.panels import Section, Summary
from bot.record import luck
from bot.store.records import SIDE_LETTERS, Game, LogEntry

MOST_TURNING_POINTS = 8


def _side_name(game: Game, side: Side) -> str:
    seat = game.seats[side]
    known = [name for name in (seat.taken and seat.name, seat.roster_name) if name]
    return f"Side {SIDE_LETTERS[side]}: {', '.join(known)}".removesuffix(": ")


def luck_report(game: Game, entries: Sequence[LogEntry]) -> Summary:
    sections = [
        Section(_side_name(game, side), list(luck.in_full(fortune)))
        for side, fortune in zip(SIDES, luck.fortunes(entries), strict=True)
    ]
    how = "Each roll to pass or fail is set against its own odds. Undone and secret rolls are left out."
    return Summary("Luck", [how], sections)


def battle_report(game: Game, state: State, entries: Sequence[LogEntry]) -> Summary:
    rules = game.rules
    story = [entry for entry in entries if not state.result or entry.event.text != state.result.text]
    word = rules.round_word.capitalize()
    points = [f"{word} {max(event.round, 1)}: {luck.brief(event.text)}" for event in turning_points(story)]
    sections = [Section("Turning points", points or ["None so far." if game.is_open else "There were none."])]
    for side, fortune in zip(SIDES, luck.fortunes(entries), strict=True):
        lines = [*_losses(rules.tally(state, side)), f"Luck: {luck.in_short(fortune)}"]
        sections.append(Section(_side_name(game, side), lines))
    title = "Battle report so far" if game.is_open else "Battle report"
    return Summary(f"{title}: {rules.title}", _result(game, state), sections)


def _result(game: Game, state: State) -> list[str]:
    when = f"in {game.rules.round_word} {max(state.round, 1)}"
    if state.result is None:
        stands = "is still being played" if game.is_open else "was abandoned with no result"
        return [f"The game {stands}, {when}."]
    winner = state.result.winner
    outcome = "A draw" if winner is None else f"Won by {_side_name(game, winner).replace('Side', 'side', 1)}"
    return [f"{outcome}, {when}.", state.result.text]


def _losses(tally: Tally) -> list[str]:
    score = f" Score: {tally.score}." if tally.score else ""
    fallen = [f"{name} ×{times}" if times > 1 else name for name, times in Counter(tally.casualties).items()]
    return [f"Casualties: {tally.lost} of {tally.started}.{score}", *(f"• {name}" for name in fallen)]


def turning_points(entries: Sequence[LogEntry]) -> list[Event]:
    """The headlines that stand out, in order: the deadliest, then firsts, rare kinds and long shots."""
    events = [entry.public() for entry in entries if entry.kind == "rules" and not entry.undone]
    headlines = [event for event in events if event.weight is Weight.HEADLINE]
    kinds = Counter(event.rule for event in headlines)
    firsts = {event.rule: place for place, event in reversed(list(enumerate(headlines)))}

    deadliest = max((event.toll for event in headlines), default=0)

    def note(place: int) -> tuple[float, int]:
        event = headlines[place]
        stands_out = (firsts[event.rule] == place) + 1 / kinds[event.rule] + _surprise(event)
        if event.toll:
            stands_out += 1.5 + 2 * event.toll / deadliest
        return stands_out + (place == len(headlines) - 1), place

    chosen = sorted(range(len(headlines)), key=note)[-MOST_TURNING_POINTS:]
    return [headlines[place] for place in sorted(chosen)]


def _surprise(event: Event) -> float:
    """From 0 to 1: how far its rolls fell from what was expected of them."""
    return max((abs(test.passed / test.tries - test.chance) for test in event.luck), default=0.0)
