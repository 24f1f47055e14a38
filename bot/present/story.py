"""The short form of a stretch of the log: its events' stories, folded into sentences."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from bot.engine import UNTOLD, Event, Story, Weight

_NAMED_IN_FULL = 2  # more pieces than this that do the same are given by their ids


class Part(NamedTuple):
    """A sentence or two, as plain text."""

    text: str
    headline: bool = False
    dice: tuple[int, ...] = ()


@dataclass
class _Sentence:
    """All that one piece does in a row."""

    who: str
    follows: bool
    clauses: list[tuple[Story, Event]] = field(default_factory=list)

    @property
    def together(self) -> str:
        return self.clauses[0][0].together if len(self.clauses) == 1 else ""

    @property
    def headline(self) -> bool:
        return any(event.weight is Weight.HEADLINE for _, event in self.clauses)

    def predicate(self) -> str:
        """A minor clause gives way to its neighbour, so that two moves read as one."""
        if len(self.clauses) == 1:
            return self.clauses[0][0].did
        kept = [self.clauses[0]]
        for story, event in self.clauses[1:]:
            last, before = kept[-1]
            alike = before.rule == event.rule
            if last.minor and (alike or last.follows):
                kept[-1] = story, event
            elif not (story.minor and (alike or story.follows)):
                kept.append((story, event))
        clauses = [story.did for story, _ in kept]
        if self.follows:  # effects fall together, so their order does not matter
            clauses.sort(key=[*clauses].index)
        runs = ((did, len(list(run))) for did, run in groupby(clauses))
        return listed([did + {1: "", 2: " twice"}.get(times, f" {times} times") for did, times in runs])


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def story_of(event: Event) -> Story:
    """An event that has none is told in full, so nothing is left out unless its rule says so."""
    if event.story is not None:
        return event.story
    return Story(did=event.text) if event.weight >= Weight.NORMAL else UNTOLD


def lines(events: Iterable[Event]) -> list[list[Part]]:
    """A line for each action, with all that came of it."""
    made: list[list[_Sentence]] = []
    for sentence in _merged(_sentences(events)):
        if not (sentence.follows and made):
            made.append([])
        made[-1].append(sentence)
    return [list(_parts(line)) for line in made]


def _sentences(events: Iterable[Event]) -> list[_Sentence]:
    made: list[_Sentence] = []
    for event in events:
        story = story_of(event)
        if not story.did:
            continue
        # A piece that acts after something has happened to it begins a new line.
        goes_on = made and made[-1].who == story.who != "" and (story.follows or not made[-1].follows)
        if not goes_on:
            made.append(_Sentence(story.who, story.follows))
        made[-1].clauses.append((story, event))
    return made


def _merged(sentences: Sequence[_Sentence]) -> Iterator[_Sentence]:
    """Of pieces that act one after another with nothing coming of it, those that do alike share a line."""
    alike: dict[str, list[_Sentence]] = {}
    for sentence, after in pairwise([*sentences, _Sentence("", follows=False)]):
        if sentence.together and (sentence.follows or not after.follows):
            alike.setdefault(sentence.together, []).append(sentence)
        else:
            yield from map(_as_one, alike.values())
            yield sentence
            alike = {}
    yield from map(_as_one, alike.values())


def _as_one(sentences: Sequence[_Sentence]) -> _Sentence:
    first, names = sentences[0], list(dict.fromkeys(sentence.who for sentence in sentences))
    if len(names) == 1:
        return _Sentence(first.who, first.follows, [clause for each in sentences for clause in each.clauses])
    names = (
        names
        if len(names) <= _NAMED_IN_FULL
        else sorted((name.split()[0] for name in names), key=lambda id: (len(id), id))
    )
    weightiest = max((sentence.clauses[0][1] for sentence in sentences), key=lambda event: event.weight)
    return _Sentence(listed(names), first.follows, [(Story(did=first.together), weightiest)])


def _parts(line: Sequence[_Sentence]) -> Iterator[Part]:
    texts: list[str] = []
    for number, sentence in enumerate(line):
        said = sentence.predicate()
        if not sentence.who:
            texts.append(said)
        elif number and line[number - 1].who and texts[-1].endswith(f" {sentence.who}."):
            texts[-1:] = texts[-1].removesuffix(".") + ",", f"who {said}."
        else:
            texts.append(f"{sentence.who} {said}.")
    for text, sentence in zip(texts, line, strict=True):
        dice = tuple(face for story, event in sentence.clauses if story.dice for face in event.dice)
        yield Part(text, sentence.headline, dice)
