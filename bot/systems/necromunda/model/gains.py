"""Abilities that a fighter has for a while, and what they do to its profile."""

from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.roster import STAT_NAMES, Card
from bot.systems.necromunda.model.round_moments import DRAWBACK, PROFILE

_TO_BEAT = ("WS", "I", "Ld", "Cl", "Wil", "Int")  # lower is better, down to 2+


def gain(fighter: Fighter, *names: str) -> None:
    """A number in brackets after a name is its X, and replaces any that the fighter had."""
    lose(fighter, *names)
    fighter.gains += tuple(name for name in names if fighter.known.find(name))
    refit(fighter)


def lose(fighter: Fighter, *names: str) -> None:
    gone = {_bare(name) for name in names}
    fighter.gains = tuple(name for name in fighter.gains if _bare(name) not in gone)
    refit(fighter)


def holds(fighter: Fighter, name: str) -> bool:
    return any(_bare(each) == name for each in fighter.gains)


def hold(fighter: Fighter, name: str, wanted: bool) -> None:
    """Gain it or lose it, if need be."""
    if wanted != holds(fighter, name):
        (gain if wanted else lose)(fighter, name)


def take_drawbacks(fighter: Fighter, *, used: str = "", in_a_group: bool = False) -> None:
    """Of the ability that it has `used`, or of all that mind a group activation."""
    if fighter.has(DRAWBACK):
        for ability, _ in fighter.abilities.at(DRAWBACK, used=used, in_a_group=in_a_group).applied:
            if used in ("", ability.name):
                gain(fighter, *ability.gives[-1:])


def _bare(name: str) -> str:
    return name.partition(" (")[0]


def own_card(fighter: Fighter) -> Card:
    """As its roster has it."""
    stats = fighter.own_stats
    return fighter.card.model_copy(update={"stats": stats}) if stats else fighter.card


def refit(fighter: Fighter) -> None:
    """Write its gains into its card's profile, where the dice, the odds and the opponent all read it."""
    own, effects = fighter.own_stats or fighter.card.stats, fighter.known.held(fighter.gains).at(PROFILE)
    changed = {
        name: min(30, max(2 if short in _TO_BEAT else 1, effects.number(short, value)))
        for short, name in STAT_NAMES.items()
        if short in PROFILE.numbers and effects.changing(short) and (value := getattr(own, name)) is not None
    }
    if changed or fighter.own_stats:
        fighter.card = fighter.card.model_copy(update={"stats": own.model_copy(update=changed)})
        fighter.own_stats = own if changed else None
