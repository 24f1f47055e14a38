"""What a battle still has to do, as data. A question waits for a player; a task runs by itself."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from bot.engine import Model
from bot.systems.necromunda.model.fighter import Loadout, Modifiers, ProfileIndex, SideIndex
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.orders import (
    Aim,
    Charge,
    Climb,
    CoupDeGrace,
    Crawl,
    Fight,
    Move,
    Reload,
    Retreat,
    Shoot,
    StandUp,
    TakeCover,
    UseAbility,
)
from bot.systems.necromunda.model.roster import Frozen

MOST_INCHES = 60


class Question(Model):
    kind: str
    side: SideIndex


class Deploying(Question):
    kind: Literal["deploy"] = "deploy"
    first: bool  # and so may choose its half
    infiltrator: str = ""  # the one fighter to set up, after both crews


class Picking(Question):
    """Choosing a crew. By side: how many are chosen, how many more are drawn, and who has been chosen."""

    kind: Literal["pick"] = "pick"
    chosen: tuple[int, int]
    drawn: tuple[int, int]
    picked: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())  # positions in the rosters


class Choosing(Question):
    kind: Literal["choose"] = "choose"
    among: tuple[str, ...] = ()  # the rest of a group activation


class Acting(Question):
    kind: Literal["act"] = "act"
    fighter: str
    actions: Annotated[int, Field(ge=0, le=2)] = 2
    used: list[str] = []
    may_turn: bool = True
    tried: list[str] = []  # abilities that it has used, or has been offered
    ordered: bool = False  # by a friend, and so out of its turn
    passed: bool = False


class Stepping(Question):
    """A free move: a retreat, or the choice after winning a fight."""

    kind: Literal["step"] = "step"
    fighter: str
    inches: Annotated[int, Field(ge=0, le=MOST_INCHES)]
    flying: bool = False
    descent: Annotated[int, Field(ge=0, le=MOST_INCHES)] = 0  # it may also be lowered this far
    victims: tuple[str, ...] = ()  # who may be finished off instead


class Reacting(Question):
    kind: Literal["react"] = "react"
    fighter: str
    target: str


class Parrying(Question):
    kind: Literal["parry"] = "parry"
    fighter: str
    parries: list[bool]  # left; for the blows of the step beneath


class Assisting(Question):
    kind: Literal["assist"] = "assist"
    fighter: str  # the patient


class Bottling(Question):
    kind: Literal["bottle"] = "bottle"


class Offering(Question):
    """Whether to use an ability at one of its moments."""

    kind: Literal["ability"] = "ability"
    fighter: str
    ability: str
    moment: str
    others: tuple[str, ...] = ()  # whoever set the moment off
    charge: bool = False


class Trigger(Model):
    """An ability whose moment has come. It is used, offered or let go."""

    kind: Literal["trigger"] = "trigger"
    fighter: str
    ability: str
    moment: str
    others: tuple[str, ...] = ()
    charge: bool = False


class Declared(Model):
    """An action that waits while the enemy interrupts it."""

    kind: Literal["declared"] = "declared"
    fighter: str
    prone: bool  # when it declared
    order: Annotated[
        Move
        | Climb
        | TakeCover
        | Crawl
        | Charge
        | Shoot
        | Aim
        | Reload
        | CoupDeGrace
        | Fight
        | Retreat
        | StandUp
        | UseAbility,
        Field(discriminator="kind"),
    ]


class Intended(Model):
    """An action that was chosen together with a move, and waits until that is over."""

    kind: Literal["intended"] = "intended"
    fighter: str
    at: Point  # where the move should end
    order: Annotated[Shoot | Move, Field(discriminator="kind")]


class Recording(Model):
    """Table mode's Action phase."""

    kind: Literal["record"] = "record"


class Fleeing(Model):
    """Table mode's End phase waits to hear where a Broken fighter ran, as that may decide the battle."""

    kind: Literal["flee"] = "flee"
    fighter: str


class Strike(Model):
    kind: Literal["strike"] = "strike"
    fighter: str
    targets: tuple[str, ...]
    weapons: Loadout | None = None  # None is the best
    charging: bool = False
    reaction: bool = False
    modifiers: Modifiers = ()


class Blow(Frozen):
    """A successful hit roll that is not yet resolved."""

    arm: ProfileIndex | None
    needed: int
    face: int
    parried: bool = False  # a die is rolled again only once
    circumstances: tuple[str, ...] = ()  # such as "charging", for the abilities that act on its hit


class Landing(Model):
    """Hits rolled, and waiting for any parry."""

    kind: Literal["landing"] = "landing"
    fighter: str
    target: str
    blows: list[Blow]
    parried: bool = False


class FighterTask(Model):
    """A task about one fighter."""

    kind: Literal["errand"] = "errand"
    name: Literal[
        "reactions",
        "react",
        "victory",
        "retreat",
        "nerve",
        "run",
        "flight",
        "ledge",
        "recover",
        "begin",
        "arrived",
        "charged",
        "taken out",
        "mentor",
        "trap",
        "gunfire",
    ]
    fighter: str
    others: tuple[str, ...] = ()


class Stage(Model):
    """A part of the round."""

    kind: Literal["stage"] = "stage"
    name: Literal[
        "round",
        "turn",
        "end phase",
        "scenario",
        "bottle",
        "flee",
        "recovery",
        "rally",
        "abilities",
        "verdict",
    ]
    side: SideIndex = 0


Step: TypeAlias = Annotated[
    Deploying
    | Picking
    | Choosing
    | Acting
    | Stepping
    | Reacting
    | Parrying
    | Assisting
    | Bottling
    | Offering
    | Trigger
    | Declared
    | Intended
    | Recording
    | Fleeing
    | Strike
    | Landing
    | FighterTask
    | Stage,
    Field(discriminator="kind"),
]
