"""The record of a gang's steps, and taking the last one back.

A gang is seen as named parts: "stash", "cards", "3.card" for fighter 3's card. A step keeps the old value of
each part that it changed, so taking it back leaves everything else as it is.
"""

import hashlib
import json
from collections.abc import Callable, Sequence
from typing import Any

from bot.campaign import results
from bot.campaign.change import CampaignChange
from bot.campaign.records import BattleStage, Deal, Entrant, RewardCard
from bot.refusal import Refusal
from bot.systems.necromunda.campaign.gangs import GangRecord, TakenStep
from bot.systems.necromunda.campaign.steps.step import Books

MOST_KEPT = 50
_NOT_PARTS = {"credits", "journal", "void_rolls", "steps"}


def _parts(books: Books) -> dict[str, Any]:
    entrant = books.entrant
    parts = books.gang.model_dump(mode="json", exclude=_NOT_PARTS)
    fighters = parts.pop("fighters")
    parts |= {f"{each['number']}.{field}": value for each in fighters for field, value in each.items()}
    parts |= entrant.model_dump(mode="json", include={"cards", "free_visits"})
    for battle in books.campaign.battles:
        if entrant.number in battle.entrants:
            parts[f"deal {battle.number}"] = battle.deal.model_dump(mode="json") if battle.deal else None
    return parts | {"size": len(fighters)}


def _restore(books: Books, old: dict[str, Any]) -> None:
    gang = books.gang.model_dump(mode="json")
    for key, value in old.items():
        number, _, field = key.partition(".")
        if field:
            gang["fighters"][int(number) - 1][field] = value
        elif key == "size":
            del gang["fighters"][value:]
        elif key == "cards":
            books.entrant.cards = list(map(RewardCard.model_validate, value))
        elif key == "free_visits":
            books.entrant.free_visits = value
        elif key.startswith("deal "):
            books.campaign.battle(int(key.split()[1])).deal = value and Deal.model_validate(value)
        else:
            gang[key] = value
    books.view.record(books.entrant).gang = GangRecord.model_validate(gang)


def _battles_begun(books: Books) -> int:
    own = (battle for battle in books.campaign.battles if books.entrant.number in battle.entrants)
    return sum(battle.stage in (BattleStage.FIGHTING, BattleStage.DECIDED) for battle in own)


def digest(value: object) -> str:
    return hashlib.blake2s(json.dumps(value).encode(), digest_size=5).hexdigest()


def record(
    change: CampaignChange, entrant: Entrant, kind: str, act: Callable[[], str], others: Sequence[int] = ()
) -> TakenStep:
    """Do something to a gang so that it can be taken back. `act` returns a few words that name it."""
    books = Books(change, entrant)
    parties = [books, *map(books.of, others)]
    was = [(_parts(each), each.gang.credits) for each in parties]
    lines, battles = len(change.lines), len(change.campaign.battles)
    taken = TakenStep(kind=kind, title=act())
    taken.dice = tuple(face for line in change.lines[lines:] for face in line.dice)
    taken.final = bool(taken.dice or others) or change.user != entrant.user
    taken.battle = battles + 1 if len(change.campaign.battles) > battles else None
    for each, (before, credits) in zip(parties, was, strict=True):
        number, after = each.entrant.number, _parts(each)
        changed = [key for key, value in after.items() if before.get(key) != value]
        taken.before[number] = {key: before[key] for key in changed if key in before}
        taken.after[number] = {key: digest(after[key]) for key in changed}
        taken.credits[number], taken.fought[number] = each.gang.credits - credits, _battles_begun(each)
    gang = books.gang
    gang.journal, gang.steps = [*gang.journal, taken][-MOST_KEPT:], gang.steps + 1
    if taken.dice and (void := gang.void_rolls.pop(kind, None)):
        change.tell(
            f"That is a second roll. The first, which was taken back, showed {_faces(void)}.", entrant
        )
    return taken


def _faces(dice: Sequence[int]) -> str:
    return ", ".join(map(str, dice))


def require_reversible(books: Books, user: int) -> TakenStep:
    if not books.campaign.is_open:
        raise Refusal(books.closed)
    if not books.gang.journal:
        raise Refusal(f"{books.entrant.name} has taken no step since its last battle began.")
    taken = books.gang.journal[-1]
    if user != books.campaign.organiser and (taken.final or user != books.entrant.user):
        raise Refusal("Only the organiser can take that step back.")
    for number, digests in taken.after.items():
        party = books.of(number)
        parts, name = _parts(party), party.entrant.name
        if _battles_begun(party) > taken.fought[number]:
            raise Refusal(f"{name} has begun a battle since that step. Use /campaign correct.")
        if any(digest(parts.get(key)) != left for key, left in digests.items()):
            raise Refusal(f"What that step changed in {name} has changed again since. Use /campaign correct.")
        if taken.credits[number] > party.gang.credits:
            raise Refusal(f"{name} has spent the credits from that step. Use /campaign correct.")
    return taken


def take_back(change: CampaignChange, entrant: Entrant) -> None:
    books = Books(change, entrant)
    taken = require_reversible(books, change.user)
    parties = list(map(books.of, taken.before))
    for party in parties:
        _restore(party, taken.before[party.entrant.number])
        party.gang.credits -= taken.credits[party.entrant.number]
    gang, about = books.gang, [party.entrant for party in parties]
    gang.journal, gang.steps = gang.journal[:-1], gang.steps + 1
    text = f"takes back a step of {entrant.name}: {taken.title}."
    if taken.dice:
        gang.void_rolls[taken.kind] = taken.dice
        text += f" Its dice ({_faces(taken.dice)}) are void, and a new roll will say so."
    change.did(text, *about)
    if taken.final or change.user != entrant.user:
        change.announce("A step is taken back", *about, pings=[each.number for each in about])
    if taken.battle and (battle := change.campaign.battle(taken.battle)).stage is BattleStage.ARRANGED:
        results.call_off(change, battle)
