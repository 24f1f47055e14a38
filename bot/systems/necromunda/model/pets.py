"""Matching pets to their owners, on a roster and in a crew."""

from collections.abc import Sequence

import data
from bot.engine.names import fold
from bot.systems.necromunda.model.fighter_types import Kind, kind_in
from bot.systems.necromunda.model.roster import Card, Gang


def with_owners(cards: Sequence[Card]) -> tuple[list[Card], list[int]]:
    """The cards with an owner for each pet, and the positions of the pets whose owner is a guess.

    A pet is its owner's wargear, so most rosters list it twice. If nobody lists it, the fighter above has it.
    """
    cards, guessed = list(cards), []
    pets = [index for index, card in enumerate(cards) if card.kind is Kind.PET]
    # Pets that name their owner take the matching wargear first.
    for index in sorted(pets, key=lambda index: not cards[index].owner):
        pet = cards[index]
        nearest = [*reversed(range(index)), *range(index + 1, len(cards))]
        others = [n for n in nearest if cards[n].kind is not Kind.PET and pet.owner in ("", cards[n].name)]
        listing = [n for n in others if any(_is(pet, note) for note in cards[n].notes)]
        # Two pets of one type may be listed once.
        keeping = [n for n in others if any(_is(pet, name) for name in cards[n].skills_and_gear)]
        fighters = [n for n in others if cards[n].kind is Kind.FIGHTER]
        if not (candidates := listing or keeping or fighters):
            continue
        owner = candidates[0]
        # YakTribe puts a pet straight after its owner, whoever else has one like it.
        follows = owner < index and all(card.kind is Kind.PET for card in cards[owner + 1 : index])
        if not pet.owner and not (keeping and (follows or len(keeping) == 1)):
            guessed.append(index)
        for note in [note for note in cards[owner].notes if _is(pet, note)][:1]:
            cards[owner] = with_pet(cards[owner], note)
        cards[index] = pet.model_copy(update={"owner": cards[owner].name})
    return cards, guessed


def _is(pet: Card, wargear: str) -> bool:
    """Whether this item of wargear is the pet, by its type or its name."""
    item, type = (fold(text.partition("(")[0]).replace(" ", "") for text in (wargear, pet.type))
    alike = item in type or type in item or type in ("pet", "exoticbeast")
    alike = alike or fold(pet.type).partition(" ")[0] in fold(wargear).split()  # "Enforcer Hardcase"
    return fold(wargear) == fold(pet.name) or (alike and kind_in(wargear) is Kind.PET)


def with_pet(owner: Card, pet: str) -> Card:
    """With the pet moved out of the wargear that is not applied."""
    notes = tuple(note for note in owner.notes if note != pet)
    return owner.model_copy(update={"notes": notes, "pets": (*owner.pets, pet)})


def _owner_of(gang: Gang, position: int) -> int | None:
    """Of two fighters with the owner's name, the nearest above the pet."""
    pet, cards = gang.fighters[position], gang.fighters
    nearest = (*reversed(range(position)), *range(position + 1, len(cards))) if pet.kind is Kind.PET else ()
    return next((n for n in nearest if cards[n].name == pet.owner and cards[n].kind is not Kind.PET), None)


def crew_pool(gang: Gang) -> list[int]:
    """Positions of those fit to be drawn for a crew. A pet comes only with its owner."""
    hired = hired_guns(gang)
    return [at for at in gang.fit_to_play() if not gang.fighters[at].owner and at not in hired]


def hired_guns(gang: Gang) -> list[int]:
    return [position for position, card in enumerate(gang.fighters) if card.kind is Kind.HIRED]


def pets_of(gang: Gang, owner: int) -> list[int]:
    return [position for position in gang.fit_to_play() if _owner_of(gang, position) == owner]


def with_rules_of_its_type(card: Card) -> Card:
    """For a pet or a brute, since roster sites seldom list them."""
    if card.kind not in (Kind.PET, Kind.BRUTE):
        return card
    type, table = fold(card.type).replace(" ", ""), data.load("necromunda/tables/special_rules_by_type")
    rules = next((rules for words, rules in table.items() if all(word in type for word in words.split())), ())

    def others(names: tuple[str, ...]) -> tuple[str, ...]:
        """Without any skill that only shares its name with one of the type's rules."""
        return tuple(name for name in names if f"{name} (pet)" not in rules)

    return card.model_copy(update={"skills": others(card.skills), "notes": (*others(card.notes), *rules)})
