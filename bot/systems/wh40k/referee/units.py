"""Warhammer 40,000 units, named or typed."""

import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from bot.engine import Order, Play
from bot.engine.names import fold
from bot.referee.participants import Participants
from bot.referee.typed import Blank, Numbers, is_numbers, listed, within
from bot.referee.wording import save_words
from bot.refusal import Refusal
from bot.systems.wh40k.attack.guns import Shot
from bot.systems.wh40k.attack.morale import MoraleFactors, leadership
from bot.systems.wh40k.attack.shooting import Wounded
from bot.systems.wh40k.attack.wounds import groups_of
from bot.systems.wh40k.cards import armoury
from bot.systems.wh40k.model.changes import Cause
from bot.systems.wh40k.model.moments import (
    BLOW,
    CATALOGUE,
    COVER,
    FIGHT,
    FIRING,
    MORALE,
    OPENING,
    SAVE,
    SHOT,
    STRUCK,
    TARGET,
    WOUND,
)
from bot.systems.wh40k.model.recognition import OF_A_UNIT, acting_at, known_under, recognised
from bot.systems.wh40k.model.roster import Army, ModelCard, UnitCard
from bot.systems.wh40k.model.units import Member, Squad, Unit

MOST_MODELS = 60

# A plain human, for whatever is not typed.
_USUAL = {"WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7}
_COUNT = {"Models": (1, MOST_MODELS)}
_BODY = {"T": (1, 10), "W": (1, 10), "Sv": (0, 7), "Inv": (2, 6)}
_HARDY = acting_at(OF_A_UNIT, SAVE)
_BRAVE = acting_at(OF_A_UNIT, MORALE)
_MARKSMEN = acting_at(OF_A_UNIT, FIRING, SHOT, WOUND, TARGET, never=("close combat", "charged"))
_FIGHTERS = acting_at(OF_A_UNIT, OPENING, FIGHT, BLOW, WOUND, TARGET, never=("shooting", "template"))
_HARD_TO_SHOOT = acting_at(OF_A_UNIT, SAVE, COVER, STRUCK, MORALE)
FIRERS = Blank("firers", "10 BS4", _COUNT | {"BS": (1, 10)}, _MARKSMEN, bare=("Models", "BS"))
BATTERERS = Blank("attackers", "5 S4 A2", _COUNT | {"S": (1, 10), "A": (0, 10)}, bare=("Models", None))
TARGETS = Blank(
    "target",
    "10 T4 3+ save",
    _COUNT | _BODY | {"Ld": (2, 10)},
    _HARD_TO_SHOOT,
    bare=("Models", "Sv"),
)
SWIMMERS = Blank("unit", "10 T4", _COUNT | _BODY | {"Ld": (2, 10)}, [*_HARDY, *_BRAVE], bare=("Models", "Sv"))
BRAWLERS = Blank(
    "unit",
    "10 WS4 S4 T4 I4 A1 Ld8 3+ save",
    _COUNT | {"WS": (1, 10), "S": (1, 10), "I": (1, 10), "A": (0, 10), "Ld": (2, 10)} | _BODY,
    [*_HARDY, *_BRAVE, *_FIGHTERS],
    bare=("Models", "Sv"),
)
TESTED = Blank("unit", "Ld8", {"Ld": (2, 10)} | _COUNT, _BRAVE, bare=("Ld", None))

_PARTS = {"A": "Attacking", "B": "Defending"}
_SO_MANY = re.compile(r"([0-9]{1,4}) ?[x×]? +(\D.*)")


class Armies(Participants):
    """The units that can be named in a roll. A scenario answers the questions that depend on its ground."""

    @property
    @abstractmethod
    def units(self) -> Mapping[str, Unit]:
        """The game's, if there is one."""

    @abstractmethod
    def in_play(self, id: str) -> Squad:
        """The game's own squad, if it can take part in a roll."""

    @abstractmethod
    def nerve(self, squad: Squad, synapse: bool | None) -> MoraleFactors:
        """Unless told, Synapse reaches as far as the game knows."""

    @abstractmethod
    def gives_way(self, play: Play, squad: Squad, *, in_combat: bool) -> bool:
        """Whether its player would fail a check by choice."""

    @abstractmethod
    def cover_of(self, squad: Squad) -> int | None:
        """Unless told."""

    @abstractmethod
    def possible_shots(self, member: Member, gap: int, *, clear: bool, still: bool) -> list[Shot]: ...

    @abstractmethod
    def sight_words(self, *, clear: bool) -> str: ...

    @abstractmethod
    def check_shot(self, squad: Squad, target: Squad | None) -> None:
        """Refuse one that the game knows to be impossible."""

    @abstractmethod
    def check_assault(self, squad: Squad, enemy: Squad, *, charging: bool) -> None:
        """The same."""

    @abstractmethod
    def just_charged(self, squad: Squad) -> bool: ...

    @abstractmethod
    def fall_back(self, play: Play, squad: Squad) -> None: ...

    @abstractmethod
    def break_off(self, play: Play, squads: Sequence[Squad]) -> None:
        """Those of one combat that may leave it, and would."""

    @abstractmethod
    def take_cover(self, play: Play, wounded: Wounded, cover: int | None) -> None:
        """Go to ground, if its player would."""

    @abstractmethod
    def outcome(self, *squads: Squad, cause: Cause = "other") -> Order | None:
        """The order that does to the game's units all that was done to these copies."""

    @cached_property
    def library(self) -> dict[str, UnitCard]:
        cards = dict(armoury.units())
        for army in self.rosters:
            for card in army.units if isinstance(army, Army) else ():
                if card.models:
                    cards[listed(card.name, army.name, cards)] = card
        return cards

    def squad(self, typed: str, blank: Blank, id: str = "A", models: int = 1) -> Squad:
        """A copy. `id` and `models` are for one that is not the game's, which is named by its part."""
        part = _PARTS[id] if blank in (FIRERS, TARGETS, BRAWLERS, BATTERERS) else ""
        if resized := self._resized(typed, blank):
            card = resized
        elif self.means_numbers(typed):
            count = within(models, "The number of models", 1, MOST_MODELS)
            card = _from_numbers(blank.read(typed), "unit" if part else "The unit", count)
        elif self.units:
            return Squad(*map(_copy, self.in_play(self.piece_id(typed)).units))
        else:
            card = blank.named(typed, self.library, "unit")
        return Squad(Unit.muster(part, "AB".index(id), recognised(card, self.house), known_under(self.house)))

    def _resized(self, typed: str, blank: Blank) -> UnitCard | None:
        """Such as "20 Ork Boyz": the rank and file make up the number."""
        match = _SO_MANY.fullmatch(typed.strip())
        if self.units or not match or not self.means_numbers(typed) or is_numbers(match[2]):
            return None
        if f"{fold(match[2])} ".startswith(
            tuple(f"{fold(word)} " for word in ("model", "models", *blank.words))
        ):
            return None
        card = blank.named(match[2], self.library, "unit")
        most = max(card.models, key=lambda model: model.count)
        others = card.size - most.count
        count = within(int(match[1]), f"The size of {card.name}", others + 1, MOST_MODELS) - others
        models = (m.model_copy(update={"count": count}) if m is most else m for m in card.models)
        return card.model_copy(update={"models": tuple(models)})

    def is_typed(self, typed: str, blank: Blank) -> bool:
        return self.means_numbers(typed) and not self._resized(typed, blank)

    def is_piece(self, squad: Squad) -> bool:
        return squad.id in self.units

    def opposed(self, squad: Squad, enemy: Squad) -> None:
        """Put a unit that is not the game's on the other side from one that is."""
        if not self.is_piece(enemy):
            enemy.side = enemy.lead.side = 1 - squad.side
        elif not self.is_piece(squad):
            squad.side = squad.lead.side = 1 - enemy.side
        elif squad.side == enemy.side:
            raise Refusal(f"{squad.label} and {enemy.label} are on the same side. Choose an enemy.")

    def in_game(self, *squads: Squad) -> tuple[str, ...]:
        return tuple(unit.label for squad in squads if self.is_piece(squad) for unit in squad.units)


def _copy(unit: Unit) -> Unit:
    """A lent weapon may have a trait that the game does not carry."""
    return unit.model_copy(update={"known": CATALOGUE.shipped + unit.known}, deep=True)


def _from_numbers(numbers: Numbers, name: str, models: int) -> UnitCard:
    stats = {key.lower(): numbers.get(key, usual) for key, usual in _USUAL.items()}
    for key in ("WS", "Ld"):
        if key in numbers.given and numbers.given[key].plus:
            raise Refusal(
                f"In 40k, {key} is a plain number such as {key}{stats[key.lower()]}. Drop the plus."
            )
    if "BS" in numbers.given and numbers.given["BS"].plus:
        stats["bs"] = 7 - within(stats["bs"], "The roll to hit", 2, 6)
    save = numbers.get("Sv", 0)
    if save == 1:
        raise Refusal("The best save is 2+. Give one from 2+ to 6+, or “no save”.")
    fields = {"save": save if 0 < save < 7 else None, "invulnerable": numbers.get("Inv", None)}
    model = ModelCard.model_validate(
        {"name": "model", "count": numbers.get("Models", models)} | stats | fields
    )
    return UnitCard(name=name, models=(model,), rules=tuple(numbers.words))


def some_of(members: Sequence[Member], count: int | None, what: str) -> list[Member]:
    """As many as were asked for, leaders and specialists first."""
    if count is None:
        return list(members)
    ranked = sorted(members, key=lambda member: (not member.unit.is_character, member.card.count))
    return ranked[: within(count, what, 1, len(members))]


def check_synapse(synapse: bool | None, *squads: Squad) -> None:
    if synapse is not None and not any(squad.lead.needs_synapse for squad in squads):
        raise Refusal("Synapse steadies only Tyranid creatures, so leave that option out.")


def synapse_words(squad: Squad, nerve: MoraleFactors) -> str | None:
    if not squad.lead.needs_synapse:
        return None
    return f"{squad.id} is {'within' if nerve.synapse else 'out of'} Synapse range"


def models_words(members: Sequence[Member]) -> str:
    counts = Counter(member.card.name for member in members)
    return ", ".join(f"{count} × {name}" for name, count in counts.items())


def body_words(squad: Squad) -> str:
    """Of the models that are dealt wounds first."""
    card = groups_of(squad)[0][0].card
    words = [f"{squad.size} × T{squad.toughness} W{card.w}", save_words(card.save)]
    words += [f"{card.invulnerable}+ invulnerable"] * bool(card.invulnerable)
    rules = [name for each in squad.lead.abilities if (name := each.name.lower()) in _HARD_TO_SHOOT]
    return ", ".join([*words, f"Ld {leadership(squad)}", *rules])


def mixed_saves(squad: Squad) -> list[str]:
    """What the odds assume of a unit whose models differ."""
    saves = {(m.card.save, m.card.invulnerable, m.abilities.at(SAVE).applied) for m in squad.members}
    first = groups_of(squad)[0][0].card.name
    return [f"{squad.label} has mixed saves: this takes every wound on a {first}'s."] * (len(saves) > 1)
