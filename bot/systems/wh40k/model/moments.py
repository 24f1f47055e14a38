"""The moments at which an ability can act, each with all that its procedure reads there.

A model has its unit's rules, its own wargear, and the traits of the weapon that it is using.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from bot.abilities import Catalogue, Moment, Reroll
from bot.systems.wh40k.model.roster import LONGEST_RANGE

if TYPE_CHECKING:
    from bot.systems.wh40k.model.units import Member, Squad

# The least and the most that abilities can make a number, where the rules need narrower limits than ±99.
_RANGES = {
    **dict.fromkeys(("terrain dice", "run dice", "fall back dice", "dice", "wounds suffered"), (1, 4)),
    **dict.fromkeys(("blast", "more hits on a 6"), (0, 3)),
    **dict.fromkeys(("ap", "wounds on", "glances on", "heals on", "precise on"), (0, 6)),
    **dict.fromkeys(("own cover", "armour", "invulnerable", "ignores a wound on"), (0, 7)),
    **dict.fromkeys(("attacks", "shots after moving"), (0, 12)),
    "shots": (1, 20),
    "initiative": (1, 10),
    "strength": (0, 20),
    "move": (0, 24),
    "range": (0, LONGEST_RANGE),
}
CATALOGUE = Catalogue("wh40k/abilities", "bot.systems.wh40k.abilities", _RANGES)

# Asked of a unit. Where a character has joined it, the comment says whose abilities count.

UNIT = CATALOGUE.moment(
    "unit",
    switches=[
        *("independent", "large base", "never scores", "always scores", "gives synapse", "needs synapse"),
        "secures objectives",  # against any enemy that does not
        "splits its fire",  # one model may shoot at a second target
        "serves its squad",  # while one model has the ability, so do its unit and any joined to it
    ],
)
DEPLOYMENT = CATALOGUE.moment(
    "deployment", switches=["infiltrates", "deep strikes", "scouts"], takes=["reroll"]
)  # all must have it; the re-roll is of the unit's own reserve roll
MOVE = CATALOGUE.moment(
    "move",
    circumstances=["war cry"],
    numbers=["move", "run", "charge", "terrain dice", "run dice", "fall back dice"],  # the slowest's
    switches=[
        *("charges after running", "trips on a 1", "has a war cry", "turbo-boosts", "breaks off"),  # all
        *("always in terrain", "cannot run", "rages"),  # anyone's
    ],
    takes=["reroll"],  # for dangerous terrain
)
TURN = CATALOGUE.moment(
    "turn",  # the start of its own, out of Synapse; the unit's own
    circumstances=["has a gun"],
    switches=["may lurk", "may feed"],
)
COVER = CATALOGUE.moment(
    "cover",  # all
    circumstances=["moved"],
    numbers=["own cover"],  # a cover save that it has anywhere; 7 is none until a modifier improves it
    takes=["modifier"],
)
STRUCK = CATALOGUE.moment("struck", circumstances=["shooting"], numbers=["strength"])  # the unit's own
MORALE: "Moment[Callable[[Squad, int], int]]" = CATALOGUE.moment(
    "morale",
    circumstances=["near synapse", "eleven or more", "morale check", "pinning test"],
    numbers=["sweep"],  # added to its roll when it chases
    switches=[
        *("fearless", "regroups freely", "fights on if caught"),  # the unit's own, and not a character's
        *("regroups at any strength", "ignores fear", "ignores losses to shooting"),  # the same
        *("makes its unit fearless", "ignores penalties", "cannot sweep", "never goes to ground"),  # anyone's
        "may sweep",  # whatever else the same unit has
        "may give way",  # all
    ],
    takes=["modifier", "reroll", "call"],  # the unit's own; a function changes its Leadership
)
UNIT_MOMENTS = (UNIT, DEPLOYMENT, MOVE, TURN, COVER, STRUCK, MORALE)

# Asked of a weapon alone.

WEAPON = CATALOGUE.moment("weapon", switches=["works when carried", "two-handed", "second only as a pair"])

# Asked of a model.

FIRING = CATALOGUE.moment(
    "firing",
    numbers=[
        *("range", "shots"),
        "blast",  # its radius, in inches
        "shots after moving",  # of a heavy weapon, at half range
    ],
    switches=["template", "gets hot", "as if still", "may charge", "one use", "may fire bolters twice"],
)
SHOT = CATALOGUE.moment(
    "shot",  # to hit; a blast re-rolls its scatter
    numbers=["more hits on a 6", "precise on"],  # the attacker deals out the wounds from a precise hit
    switches=["one re-roll"],
    takes=["modifier", "reroll"],
)
CHARGED = CATALOGUE.moment("charged", switches=["blunts the charge"])  # one model's serves its unit
OPENING = CATALOGUE.moment(
    "opening",  # of a round of combat; one model's serves its unit
    circumstances=["met a charge"],
    switches=["tests its leadership", "causes fear"],
)
SHACKLE = CATALOGUE.moment(
    "shackle", switches=["turns an enemy"]
)  # before the blows of a round in which it fights; once for its unit
FIGHT = CATALOGUE.moment(
    "fight",
    circumstances=["charged", "through terrain", "met a charge", "test passed", "outnumbered"],
    numbers=["initiative", "attacks"],
    switches=["strikes last", "not slowed by terrain", "no second weapon", "impact hit"],
)
BLOW: "Moment[Callable[[Member], Reroll]]" = CATALOGUE.moment(
    "blow",  # to hit; a function says what is re-rolled
    circumstances=["charged", "first round", "equal skill", "sword"],
    numbers=["precise on"],
    switches=["one re-roll"],
    takes=["modifier", "reroll", "call"],
)
WOUND = CATALOGUE.moment(
    "wound",
    circumstances=["shooting", "close combat", "template", "charged", "test passed"],
    numbers=["strength", "ap", "wounds on"],  # the last whatever the Toughness
    switches=[
        *("rending", "wounds on a 6", "instant death on a 6"),
        *("ignores armour", "ignores cover", "instant death", "pinning", "terrifying", "spreads"),
        *("concusses", "blinds", "strikes down", "sets ablaze"),
    ],
    takes=["modifier", "reroll"],
)
TARGET = CATALOGUE.moment(
    "target",  # the rest of the roll to wound, which depends on what is hit
    circumstances=["close combat", "monster", "as strong as it is tough"],
    switches=["wounds on its armour save"],
    takes=["reroll"],
)
SAVE = CATALOGUE.moment(
    "save",
    circumstances=[
        *("instant death", "no armour save", "close combat", "blast or template", "falling back"),
        "low ap",  # 1 or 2
        "saving on armour",  # known only to a re-roll
    ],
    numbers=["armour", "invulnerable", "ignores a wound on", "wounds suffered"],
    switches=["no instant death"],
    takes=["modifier", "reroll"],
)
ARMOUR = CATALOGUE.moment(
    "armour",  # against an Armour Value
    circumstances=["shooting", "close combat", "template", "half range", "grenade"],
    numbers=["strength", "dice", "glances on"],  # the last on one die, whatever the total
    switches=["rending", "second try"],
)
RECOVERY = CATALOGUE.moment(
    "recovery", numbers=["heals on"], switches=["a die for each wound"]
)  # at the end of its own turn
