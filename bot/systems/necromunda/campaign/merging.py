"""Merging a later upload into the campaign's copy of a gang.

Three cards are compared: the last approved upload, the campaign's, and the new upload. That tells what the
player changed from what the campaign did, so an injury counts once, whether or not the file has it yet.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.campaign.differences import Differences, distinct
from bot.engine.names import fold
from bot.refusal import Refusal
from bot.systems.necromunda.campaign.differences import card_changes, in_full
from bot.systems.necromunda.campaign.files import completed
from bot.systems.necromunda.campaign.gangs import FighterRecord, FighterStatus, GangRecord
from bot.systems.necromunda.campaign.lists import gear
from bot.systems.necromunda.cards.house_rules import READER
from bot.systems.necromunda.model.injuries import table
from bot.systems.necromunda.model.recognition import recognised, with_skills_and_gear
from bot.systems.necromunda.model.roster import MOST_FIGHTERS, STAT_NAMES, Card, Gang, Weapon
from bot.systems.necromunda.rosters.writing import own_rows

T = TypeVar("T")

_PLAIN_FIELDS = (
    "name",
    "rank",
    "type",
    "cost",
    "armour",
    "boat",
    "xp",
    "fearsome",
    "berserker",
    "kind",
    "owner",
)


def _newer(filed: T, ours: T, theirs: T) -> T:
    return ours if theirs == filed else theirs


def _number(filed: int, ours: int, theirs: int, *, caught_up: bool = False) -> int:
    """Two changes the same way are one change, written down twice. Two opposite ways are both real."""
    by_us, by_them = ours - filed, theirs - filed
    if by_us * by_them >= 0:
        return filed + max(by_us, by_them, key=abs)
    return theirs if caught_up else ours + by_them


def _items(filed: Sequence[T], ours: Sequence[T], theirs: Sequence[T], key: Callable[[T], str]) -> list[T]:
    counts = [Counter(map(key, items)) for items in (filed, ours, theirs)]
    merged: list[T] = []
    taken: Counter[str] = Counter()
    # Where only the campaign has altered a thing, such as by using up its ammunition, ours comes first.
    outdated = [item for item in theirs if item in filed and item not in ours]
    for item in (*(item for item in theirs if item not in outdated), *ours, *outdated):
        name = key(item)
        if taken[name] < _number(counts[0][name], counts[1][name], counts[2][name]):
            taken[name] += 1
            merged.append(item)
    return merged


def _injury(written: str) -> str:
    """The table's name for an injury that a tool may write as "44: eye injury (-1 BS)"."""
    return next((row.name for row in table().injuries if fold(row.name) in fold(written)), fold(written))


def _injuries(filed: Card, ours: Card, theirs: Card) -> tuple[str, ...]:
    """A file can add an injury, but only the organiser can take one away."""
    had, held = (Counter(map(_injury, card.injuries)) for card in (filed, ours))
    known, new = had | held, []
    for written in theirs.injuries:
        known[_injury(written)] -= 1
        if known[_injury(written)] < 0:
            new.append(written)
    return (*ours.injuries, *new)


def _stat(short: str, filed: Card, ours: Card, theirs: Card) -> int | None:
    was, is_, filed_now = (getattr(card.stats, STAT_NAMES[short]) for card in (filed, ours, theirs))
    if None in (was, is_, filed_now):
        return _newer(was, is_, filed_now)  # type: ignore[no-any-return]
    listed = Counter(map(_injury, theirs.injuries)) - Counter(map(_injury, filed.injuries))
    caught_up = any(row.name in listed and short in (*row.worsens, *row.improves) for row in table().injuries)
    return max(1, _number(was, is_, filed_now, caught_up=caught_up)) if is_ != was else int(filed_now)


def merged_card(filed: Card, ours: Card, theirs: Card) -> Card:
    cards = filed, ours, theirs
    fields = {name: _newer(*(getattr(card, name) for card in cards)) for name in _PLAIN_FIELDS}
    stats = {name: _stat(short, *cards) for short, name in STAT_NAMES.items()}
    merged = ours.model_copy(
        update=fields
        | {
            "stats": ours.stats.model_copy(update=stats),
            "weapons": tuple(_items(filed.weapons, ours.weapons, theirs.weapons, lambda w: fold(w.name))),
            "enmities": tuple(dict.fromkeys([*ours.enmities, *theirs.enmities])),
            "injuries": _injuries(*cards),
        }
    )
    was, is_, filed_now = (recognised(card).skills_and_gear for card in cards)
    return with_skills_and_gear(merged, _items(was, is_, filed_now, fold))


def _matches(gang: GangRecord, cards: Sequence[Card]) -> list[FighterRecord | None]:
    """The fighter whom each card stands for. Namesakes go in order, less any whom the file has dropped."""
    named: dict[str, list[FighterRecord]] = {}
    for fighter in gang.fighters:
        named.setdefault(fold(fighter.filed.name), []).append(fighter)
    wanted = Counter(fold(card.name) for card in cards)
    for name, namesakes in named.items():
        for gone in [fighter for fighter in namesakes if not fighter.in_gang]:
            if len(namesakes) > wanted[name]:
                namesakes.remove(gone)
    found = [namesakes.pop(0) if (namesakes := named.get(fold(card.name), [])) else None for card in cards]
    # A fighter whom the organiser has renamed may come under either name.
    renamed = {fold(f.name): f for f in gang.members if not any(f is match for match in found)}
    return [match or renamed.pop(fold(card.name), None) for match, card in zip(found, cards, strict=True)]


def merge(gang: GangRecord, upload: Gang) -> Differences:
    """Change `gang`, and say how."""
    found, members = Differences(), gang.members
    wealth = _wealth(gang, members)
    matches = _matches(gang, upload.fighters)
    present = {fighter.number for fighter in matches if fighter}
    for fighter in gang.members:
        if fighter.number in present:
            continue
        if fighter.status in (FighterStatus.CAPTURED, FighterStatus.CRITICAL):
            found.kept.append(f"{fighter.name} is not in the file, and stays {fighter.status}.")
        elif fighter.unfiled:
            found.kept.append(f"{fighter.name} was recruited here, and stays. /gang retires a fighter.")
        else:
            found.changes.append(f"{fighter.name} leaves the gang.")
            fighter.become(FighterStatus.RETIRED)
    labels = distinct([card.name for card in upload.fighters])
    for label, card, match in zip(labels, upload.fighters, matches, strict=True):
        if match:
            _merge_fighter(label, match, card, found)
        else:
            gang.fighters.append(FighterRecord.of(len(gang.fighters) + 1, card))
            found.changes += [f"{label} joins: {in_full(card)}.", *_own_profiles(card)]
    if len(gang.members) > MOST_FIGHTERS:
        raise Refusal(f"With its captives and patients, the gang would pass {MOST_FIGHTERS} fighters.")
    _merge_gang(gang, upload, found)
    if gang.steps:
        found.changes[:0] = _unearned(wealth, _wealth(gang, members))
    return found


def _own_profiles(card: Card, had: Sequence[Weapon] = ()) -> list[str]:
    """In full, those of its new weapons whose names do not give their profiles."""
    new = (weapon for weapon in dict.fromkeys(card.weapons) if weapon not in had)
    own = (weapon for weapon in new if own_rows(card.model_copy(update={"weapons": (weapon,)})))
    return [f"{card.name}'s {line}." for weapon in own for line in READER.described(weapon).splitlines()]


def _wealth(gang: GangRecord, fighters: Sequence[FighterRecord]) -> tuple[int, int, Counter[str]]:
    """The gang's credits, with the XP and the goods of these fighters."""
    goods = sum((gear.held(fighter.card) for fighter in fighters), Counter[str]())
    return gang.credits, sum(fighter.card.xp for fighter in fighters), goods


def _unearned(before: tuple[int, int, Counter[str]], after: tuple[int, int, Counter[str]]) -> list[str]:
    """A download cannot be told from a newer file, so the organiser is shown what the gang would gain."""
    credits, xp = after[0] - before[0], after[1] - before[1]
    gains = [f"{credits} credits"] * (credits > 0) + [f"{xp} XP"] * (xp > 0)
    gains += (after[2] - before[2]).elements()
    warning = "An older download gives back what has been spent or stowed since, and the gang keeps both."
    return [f"In all, the gang gains {', '.join(gains)}. {warning}"] * bool(gains)


def _merge_fighter(label: str, fighter: FighterRecord, card: Card, found: Differences) -> None:
    if not fighter.in_gang and (fighter.dismissed or fighter.status is not FighterStatus.RETIRED):
        found.kept.append(f"{label} stays {fighter.status}. A new fighter needs a new name.")
        return
    if fighter.status is FighterStatus.RETIRED:
        fighter.become(FighterStatus.FIT)
        found.changes.append(f"{label} comes back to the gang.")
    card, fighter.unfiled = completed(card, fighter.card), False
    merged = merged_card(fighter.filed, fighter.card, card)
    if changes := card_changes(fighter.card, merged):
        found.changes += [f"{label}: {'; '.join(changes)}.", *_own_profiles(merged, fighter.card.weapons)]
    as_filed = card.model_copy(update={"injuries": merged.injuries})
    unlisted = Counter(map(_injury, merged.injuries)) - Counter(map(_injury, card.injuries))
    if kept := [*card_changes(as_filed, merged), *(f"has {name}" for name in unlisted)]:
        found.kept.append(f"{label}: {'; '.join(kept)}.")
    if FighterRecord.of(0, card).status not in (FighterStatus.FIT, fighter.status):
        found.kept.append(f"{label} sits out in the file, and stays {fighter.status}.")
    fighter.card, fighter.filed = merged, card


def _merge_gang(gang: GangRecord, upload: Gang, found: Differences) -> None:
    if not upload.house:  # a plain list of fighters, which says nothing of the gang
        upload = upload.model_copy(
            update={"house": gang.house, "credits": upload.credits or gang.filed_credits}
        )
    credits = _newer(gang.filed_credits, gang.credits, upload.credits)
    if credits != gang.credits:
        found.changes.append(f"Credits: {gang.credits} → {credits}.")
    elif credits != upload.credits:
        found.kept.append(f"Credits: {credits}, not the file's {upload.credits}.")
    if upload.house != gang.house:
        found.changes.append(f"House: {gang.house or 'none'} → {upload.house or 'none'}.")
    if upload.notes and upload.notes != gang.notes:
        found.changes.append(f"Notes: {', '.join(upload.notes)}.")
    # Most files give neither of these, which does not mean that the gang has lost them.
    if upload.reputation not in (None, gang.reputation, gang.filed_reputation):
        found.changes.append(f"Reputation: {gang.reputation or 0} → {upload.reputation}.")
        gang.reputation = upload.reputation
    elif upload.reputation not in (None, gang.reputation):
        found.kept.append(f"Reputation: {gang.reputation}, not the file's {upload.reputation}.")
    if upload.reputation is not None:
        gang.filed_reputation = upload.reputation
    if upload.territories != gang.territories and (upload.territories or upload.reputation is not None):
        found.changes.append(f"Territories: {', '.join(upload.territories) or 'none'}.")
        gang.territories = upload.territories
    gang.credits, gang.filed_credits = credits, upload.credits
    gang.house, gang.notes = upload.house, upload.notes or gang.notes
