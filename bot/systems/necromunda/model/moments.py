"""The moments at which an ability can act, each with all that its procedure reads.

"Its" abilities are a fighter's own together with those of the weapon in its hand.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from bot.abilities import Abilities, Catalogue, Effects, Moment
from bot.systems.necromunda.model.ranges import RANGES

if TYPE_CHECKING:
    from bot.engine import Play
    from bot.systems.necromunda.model.fighter import Fighter

CATALOGUE = Catalogue("necromunda/abilities", "bot.systems.necromunda.abilities", RANGES)


class Opposed(NamedTuple):
    """One step of an attack, under one name for the attacker's abilities and another for the target's."""

    attacking: Moment[Any]
    defending: Moment[Any]

    def effects(self, attacker: Abilities, target: Abilities, **circumstances: object) -> Effects[Any]:
        own = attacker.at(self.attacking, target, **circumstances)
        return own + target.at(self.defending, attacker, **circumstances) if target.entries else own


def _opposed(
    attacking: str, defending: str, *, takes: Sequence[str] = (), once: str = "", **words: Iterable[str]
) -> Opposed:
    """`once` names the only one of the two at which an effect can be used up."""
    sides = ((name, [*takes, *["once"] * (name == once)]) for name in (attacking, defending))
    return Opposed(*(CATALOGUE.moment(name, takes=taken, **words) for name, taken in sides))


# What kind of weapon it is. Bare hands are a Melee weapon too.
KINDS = ("gun", "Melee weapon", "unarmed", "las", "plasma", "melta", "shotgun", "blade")
FIGURES = ("Strength", "AP", "Damage", "Ammo")

# How a weapon is used. `Handling` says what each word means.
WEAPON = CATALOGUE.moment(
    "weapon",
    circumstances=KINDS,
    numbers=["Firepower dice", "blast", *FIGURES],
    switches=[
        *("template", "smoke", "thrown", "Double action", "used up", "single shot", "reckless"),
        *("close combat", "pistol", "both hands", "reach", "parries", "powered", "cannot be parried"),
        *("ranges by Strength", "reaches by Strength", "extra attack", "sees through smoke", "burrows"),
    ],
)

SHOT = _opposed(
    "shot",
    "shot at",
    circumstances=[
        *("Short range", "no Short range", "aimed", "Blind Fire", "two Sidearms", "in cover", "shotgun"),
        *("target Prone", "target Engaged", "target Ready", "target still", "from the front"),
    ],
    numbers=[
        *("Short range", "Long range", "aimed", "Blind Fire", "two Sidearms", "aimed at a spot"),
        *("partial cover", "full cover", "target Engaged", "target Prone"),
    ],
    switches=[
        *("Short range accuracy", "Intelligence check for +1", "no target priority"),
        *("cannot be targeted", "Willpower check", "no strays", "a target for each Sidearm"),
        *("Cool check", "always hits", "worse of two", "the reroll is a 6", "never the closest"),
    ],
    takes=["modifier", "reroll", "once"],
)
# The Ammo symbol is its only failure.
FIREPOWER = CATALOGUE.moment("Firepower die", switches=["three hits"], takes=["reroll"])
AMMO_CHECK = CATALOGUE.moment(
    "Ammo check",
    circumstances=KINDS,
    numbers=["blows up on"],
    switches=["worse of two", "fails", "used up by a 6"],
    takes=["modifier", "reroll", "once"],
)
FRIENDS_AMMO_CHECK = CATALOGUE.moment("friend's Ammo check", takes=["reroll"])  # for a shot within 6"
RELOAD = CATALOGUE.moment("reload", switches=["no roll", "impossible"])

CHARGING = CATALOGUE.moment("charging", numbers=["Movement", "D3"])
CHARGED = CATALOGUE.moment("charged", switches=["Willpower check"])
ATTACKS = CATALOGUE.moment(
    "attacks",
    circumstances=["charging", "reaction", "Melee weapon", "unarmed", "carries an Unwieldy gun"],
    numbers=["Attacks", "attack dice", "assist"],
    switches=["D3 more dice", "a die for each miss", "may strike once", "always assists"],
)
BLOW = _opposed(
    "blow",
    "struck at",
    circumstances=["charging", "reaction", "from behind"],
    numbers=["accuracy", "assisted", "interference", "turned", "Broken", "entangled", "charged blind"],
    switches=["the reroll is a 6"],
    takes=["modifier", "reroll"],
    once="blow",
)
WARDING = CATALOGUE.moment("warding off blows", numbers=["parries"], switches=["steps aside"])
# Of the one target's wargear, after every shot or fight. On a D6 of this or less it is lost for the battle.
ATTACKED = CATALOGUE.moment("attacked", numbers=["fails on"])

# What is known of a hit, from here to the Injury roll. A hazard is no attack: fire, or a fall.
_OF_A_HIT = (
    *("6 to hit", "Short range", "area", "close combat", "from behind", "from the front"),
    *("charging", "reaction", "first hit", "single blow", "hazard", "no Strength", "no AP", "AP past -1"),
    *KINDS,
)
HIT = _opposed(
    "hit",
    "being hit",
    circumstances=_OF_A_HIT,
    numbers=["catches fire on", "Flesh Wound on"],
    switches=[
        *("no Pinning", "Cool check against Pinning", "knocks back", "drags", "immovable", "impales"),
        *("heals instead", "cannot be disarmed"),
    ],
)
TO_WOUND = _opposed(
    "to wound",
    "being wounded",
    circumstances=_OF_A_HIT,
    numbers=["Strength", "Toughness", "faces that dodge"],
    switches=[
        *("D6 rolls", "better of two D6", "no roll", "harmless", "against Toughness", "against Strength"),
        *("against Initiative", "worse of two", "no loss of Toughness"),
    ],
    takes=["modifier", "reroll"],
)
SAVE = _opposed(
    "enemy's save",
    "save",
    circumstances=[*_OF_A_HIT, "6 to wound"],
    numbers=["AP", "cover", "worst save", "field save"],
    switches=["no save", "no field save", "worse of two field saves"],
    takes=["modifier", "reroll"],
    once="save",
)
# Of the field that made the save, once the attack is over.
FIELD_SAVED = CATALOGUE.moment(
    "field saved", numbers=["fails on"], switches=["flashes", "displaces", "used up"]
)
DAMAGE = _opposed(
    "damage",
    "taking damage",
    circumstances=[*_OF_A_HIT, "6 to wound"],
    numbers=["Damage"],
    switches=["Injury die instead", "Webbed instead", "takes every Wound", "at least 1"],
)
INJURY_ROLL = _opposed(
    "enemy's Injury roll",
    "Injury roll",
    circumstances=_OF_A_HIT,
    numbers=["dice fewer"],
    switches=["all Out of Action", "worsens a Flesh Wound", "Nerve check instead", "only a Flesh Wound"],
    once="Injury roll",
)
_ONCE_LANDED = (*_OF_A_HIT, "5 to hit")  # the odds tell only a 6 from other hits
# Called once an attack, with the attacker and the number of its wounds that were not saved.
AFTER_WOUNDING: "Moment[Callable[[Fighter, int, Play], None]]" = CATALOGUE.moment(
    "after wounding", circumstances=_ONCE_LANDED, takes=["call"]
)
# Called once an attack, with a target that is still on the board.
AFTER_A_HIT: "Moment[Callable[[Fighter, Play], None]]" = CATALOGUE.moment(
    "after a hit", circumstances=_ONCE_LANDED, takes=["call"]
)

CHECK = CATALOGUE.moment(
    "check",
    circumstances=[
        *("weapon skill", "ballistic skill", "strength", "toughness", "initiative"),
        *("leadership", "cool", "willpower", "intelligence", "Nerve", "Rally", "Flash", "ledge"),
        *("Retreat", "fall", "Engaged"),
    ],
    switches=["passes", "Intelligence instead", "best two of three"],
    takes=["modifier", "reroll", "once"],
)
GOING_DOWN = CATALOGUE.moment("going down", switches=["worries only its like"])
