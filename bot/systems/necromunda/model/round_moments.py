"""The moments outside an attack's dice at which abilities act, each with all that its procedure reads."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from bot.abilities import Moment
from bot.systems.necromunda.model.moments import CATALOGUE

if TYPE_CHECKING:
    from bot.engine import Play
    from bot.systems.necromunda.attack.surroundings import Surroundings
    from bot.systems.necromunda.model.fighter import Fighter
    from bot.systems.necromunda.round.attempts import Action

RULE = "N-abilities"


def _occasion(name: str, *switches: str) -> "Moment[Action]":
    """A moment at which an ability calls an `Action`."""
    circumstances = ["Ready", "round 1", "a charge"]
    return CATALOGUE.moment(name, circumstances=circumstances, switches=switches, takes=["call", "once"])


# A choice among its actions. It is Free unless it has one of the costs.
ACTION = _occasion("action", "Simple", "Basic", "Double", "first thing")
# At the rest the action happens by itself, unless it "asks", or follows the "standing order".
ACTIVATION_STARTS = _occasion("activation starts")
ACTIVATION_ENDS = _occasion("activation ends", "asks")
AFTER_CHARGING = _occasion("after charging", "asks")  # before the reaction attacks
ENEMY_ACTS = _occasion("enemy declares an action", "standing order")
ENEMY_ARRIVES = _occasion("enemy ends a charge", "standing order")  # before it strikes
STRUCK_DOWN = _occasion("Seriously Injured in a fight")
TAKEN_OUT = _occasion("taken Out of Action")  # by an enemy
END_PHASE = _occasion("End phase")
OWNER_IS_OUT = _occasion("owner is Out of Action")  # before the pet leaves
BY_A_MARKER = _occasion("action on its marker", "Basic")  # which any fighter of either gang may take
OCCASIONS = (
    *(ACTION, ACTIVATION_STARTS, ACTIVATION_ENDS, AFTER_CHARGING),
    *(ENEMY_ACTS, ENEMY_ARRIVES, STRUCK_DOWN, TAKEN_OUT, END_PHASE),
)

# Read only from what a fighter has gained in the battle, since a roster's profile counts all the rest.
PROFILE = CATALOGUE.moment("profile", numbers=["M", "WS", "S", "T", "I", "A", "Ld", "Cl", "Wil", "Int"])
CHEM = CATALOGUE.moment("on a chem")  # any effect here counts towards a bad mixture
DOSE = CATALOGUE.moment("taking a chem", switches=["half is left"])
VISION = CATALOGUE.moment("vision", switches=["all round"])

# Wargear that lies on the board. A trap's traits are what it gives; any other gives that to all within 1".
MARKER = CATALOGUE.moment("marker", numbers=["Strength", "AP", "Damage"], switches=["trap"])
# While it is this near, its owner has what it gives.
BESIDE_ITS_OWNER = CATALOGUE.moment("beside its owner", circumstances=["Active"], numbers=["within"])
# When a circumstance comes about, it gains the last of what the ability gives.
DRAWBACK = CATALOGUE.moment("drawback", circumstances=["used", "in a group"])
FLESH_WOUNDS = CATALOGUE.moment("Flesh Wounds", numbers=["more"])  # that it can take
# Called with the shooter and the ability's name. One that is had once is used up by its first shot.
AFTER_SHOOTING: "Moment[Callable[[Surroundings, Fighter, str, Play], None]]" = CATALOGUE.moment(
    "after shooting",
    circumstances=["two Sidearms", "improbable hit", "target Out of Action"],
    takes=["call", "once"],
)

CREW = CATALOGUE.moment(
    "crew", switches=["infiltrates", "plays from Recovery", "may bring one more", "starts with what it gives"]
)
LEADING = CATALOGUE.moment(
    "leading",
    circumstances=["commander"],
    # All but the first are inches: to its followers, that its example carries, and that a pet strays.
    numbers=["followers", "group", "example", "leash"],
    switches=["never follows", "no example", "example needs sight"],
)
ACTING = CATALOGUE.moment(
    "acting",
    circumstances=["first action"],
    switches=[
        *("Shoot is Simple", "Fight is Simple", "only a move", "only a shot"),
        *("no moving", "no shooting", "no Aim", "no Take Cover", "acts while on fire", "ignores Insanity"),
        *("keeps an action to shoot", "no two Sidearms"),
    ],
)
MOVE = CATALOGUE.moment(
    "move",
    circumstances=["second move"],
    numbers=["inches", "gap without a check"],
    switches=[
        "over enemies",
        "over obstacles",
        "flies",
        "climbs at full speed",
        "half may be vertical",
        "under walls",
    ],
)
FALLING = CATALOGUE.moment(
    "falling", numbers=["Strength"], switches=["half the height", "may land standing", "floats"]
)
# Of what a fighter has gained in the battle, as it shoots or strikes.
ATTACKING = CATALOGUE.moment("attacking", switches=["ends"])
TARGETED = CATALOGUE.moment("targeted", switches=["Willpower check", "Intelligence check by a pet"])
VICTORY = CATALOGUE.moment(
    "victory",
    numbers=["consolidation", "move after a Coup de Grace"],
    switches=["worse of two lasting injuries"],
)
HELPLESS = CATALOGUE.moment("helpless", switches=["no Coup de Grace", "guards its owner"])
# The check is made within 3", and the shot is taken within 2".
OWNER_IS_HIT = CATALOGUE.moment(
    "owner is hit", switches=["Willpower check", "takes the shot"], takes=["once"]
)

# What it does for a friend's Nerve, Rally and fleeing checks. All but "Active" describe the friend.
BACKING = CATALOGUE.moment(
    "a friend's Cool check",
    circumstances=["Active", "juve", "commander", "Intelligence 8+"],
    numbers=["within"],
    switches=["in sight", "only Nerve", "lends its Cool", "Leadership passes it"],
    takes=["modifier"],
)
COMPOSURE = CATALOGUE.moment("composure", switches=["+1 for each enemy down"])
FRIENDS_XP = CATALOGUE.moment("a friend's XP", numbers=["within"])  # a Leadership check earns it one more
BOTTLE_CHECK = CATALOGUE.moment(
    "Bottle check",
    switches=["lower of two", "fails once it is out", "two checks not to flee"],
    takes=["modifier"],
)
RECOVERY = CATALOGUE.moment(
    "Recovery", circumstances=["Webbed"], numbers=["extra dice"], switches=["sheds a Flesh Wound"]
)
ASSISTING = CATALOGUE.moment("assisting", circumstances=["Webbed"], numbers=["extra dice"])

LASTING_INJURY = CATALOGUE.moment(
    "lasting injury",
    circumstances=[
        *("Humiliated", "Head Injury", "Eye Injury", "Hand Injury", "Hobbled", "Spinal Injury", "Enfeebled"),
        *("Captured", "Critical Injury", "Memorable Death", "lowers a characteristic"),
    ],
    switches=["ignored", "ignored on 4+", "ignored once", "higher of two", "lower of two", "passed on"],
)
AFTER_THE_BATTLE = CATALOGUE.moment(
    "after the battle",
    circumstances=["on the board", "on its feet", "free and fit"],
    numbers=["escape", "its victims' escape", "D3x10 credits", "D6 credits"],
    switches=["takes a captive", "gone once it escapes", "2D6x5 credits", "another is held"],
)
