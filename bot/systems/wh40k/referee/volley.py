"""A 40k volley, through hits, wounds and saves."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeAlias

from bot.engine import Order, Play
from bot.referee.roll import RefereeRoll
from bot.referee.typed import within
from bot.referee.wording import spread_lines
from bot.refusal import Refusal
from bot.systems.wh40k.attack import shooting_dice
from bot.systems.wh40k.attack.guns import RAPID_FIRE_RANGE, Shot, guns_carried
from bot.systems.wh40k.attack.odds import NOT_IN_A_VOLLEY, Victim, expected_hits, volley_spread
from bot.systems.wh40k.attack.shooting import (
    Volley,
    best_shots,
    check_twice,
    doubled,
    fires_twice_by,
    harm_to,
    splits_fire_by,
)
from bot.systems.wh40k.attack.wounds import cover_save
from bot.systems.wh40k.model.roster import LONGEST_RANGE
from bot.systems.wh40k.model.units import Member, Squad
from bot.systems.wh40k.referee import arsenal
from bot.systems.wh40k.referee.units import (
    FIRERS,
    TARGETS,
    Armies,
    body_words,
    check_synapse,
    mixed_saves,
    some_of,
    synapse_words,
)
from bot.wording import counted

Cover: TypeAlias = Literal["none", "6+", "5+", "4+", "3+", "2+"]

_USUAL_GUN = "Boltgun"
_USUAL_TARGETS = 10
_USUALLY_COVERED = 3
_MOST_BLASTS = 30
_MOST_KINDS = 12


@dataclass
class Firing:
    """A unit with its guns chosen, and how far it is from what it shoots at."""

    squad: Squad
    members: list[Member]
    gap: int
    clear: bool
    moved: bool
    lent: str | None
    sight: str = ""

    def shots(self, choose: Callable[[Member], list[Shot]], fault: str) -> list[Shot]:
        shots = [shot for member in self.members for shot in choose(member)]
        if not shots:
            moved = ", having moved" * self.moved
            raise Refusal(
                f'{self.squad.label} has no gun that {fault} at {self.gap}"{moved}. Check the range.'
            )
        arsenal.check_dice(sum(shot.shots * shot.covered for shot in shots))
        blasts = sum(shot.shots for shot in shots if shot.gun.blast)
        if blasts > _MOST_BLASTS or len(shooting_dice.pooled(shots)) > _MOST_KINDS:
            raise Refusal(
                f"I roll up to {_MOST_BLASTS} blasts and {_MOST_KINDS} kinds of gun. "
                "Name one weapon, or take fewer models at once."
            )
        return shots

    def words(self, shots: list[Shot]) -> list[str | None]:
        firing = len({id(shot.member.figure) for shot in shots})
        idle = len(self.members) - firing
        return [
            f"{self.squad.label}, {counted(firing, 'model')} firing" + f" ({idle} with no shot)" * bool(idle),
            arsenal.shots_words(shots),
            self.lent,
            f'{self.gap}", {"having moved" if self.moved else "standing still"}',
            self.sight,
            "it has already fired this turn" if self.squad.lead.doings.fired else None,
        ]


def take_aim(
    participants: Armies,
    firers: str,
    weapon: str | None,
    models: int | None,
    range: int | None,
    *,
    clear: bool,
    moved: bool,
    usual_range: int = RAPID_FIRE_RANGE,
) -> Firing:
    squad = participants.squad(firers, FIRERS, models=models or 1)
    participants.check_shot(squad, None)
    if participants.at_table:
        moved = moved or squad.lead.doings.moved or squad.lead.falling_back
    squad.note(moved=moved)
    weapon = weapon or (_USUAL_GUN if participants.is_typed(firers, FIRERS) else None)
    lent = arsenal.issue(squad, weapon, melee=False, house=participants.house) if weapon else None
    armed = [member for member in squad.members if member.card.bs and guns_carried(member)]
    if not armed:
        raise Refusal(f"{squad.label} has no gun, or no BS to fire one. Choose another unit.")
    farthest = max(gun.reach for member in armed for gun in guns_carried(member))
    gap = min(usual_range, farthest) if range is None else within(range, "The range", 0, LONGEST_RANGE)
    members = some_of(armed, models, "The models firing")
    return Firing(squad, members, gap, clear, moved, lent, participants.sight_words(clear=clear))


def _split_words(firing: Firing, enemy: Squad) -> str | None:
    """At a table a squad rolls its guns a few at a time, so the players keep to the one model."""
    if not (name := splits_fire_by(firing.squad)):
        return None
    earlier = firing.squad.lead.doings.targets
    if earlier and enemy.id not in earlier:
        return f"its second target ({name})"
    return f"one model may shoot at a second target ({name}): set models, and roll for each"


def volley(
    participants: Armies,
    firers: str,
    target: str,
    weapon: str | None = None,
    models: int | None = None,
    range: int | None = None,
    cover: Cover | None = None,
    clear: bool | None = None,
    moved: bool = False,
    under: int | None = None,
    synapse: bool | None = None,
    twice: bool = False,
) -> RefereeRoll:
    enemy = participants.squad(target, TARGETS, "B", _USUAL_TARGETS)
    check_synapse(synapse, enemy)
    usual = participants.cover_of(enemy)
    terrain = usual if cover is None else None if cover == "none" else int(cover[0])
    if clear is None:
        clear = bool(participants.units) and terrain is None and not participants.means_numbers(firers)
    firing = take_aim(participants, firers, weapon, models, range, clear=clear, moved=moved)
    participants.opposed(firing.squad, enemy)
    participants.check_shot(firing.squad, enemy)
    victim, nerve = Victim(enemy, cover_save(enemy, terrain)), participants.nerve(enemy, synapse)
    covered = min(_USUALLY_COVERED, enemy.size) if under is None else under
    within(covered, "The models under a template or blast", 1, enemy.size)

    def choose(member: Member) -> list[Shot]:
        options = participants.possible_shots(member, firing.gap, clear=firing.clear, still=not firing.moved)
        for option in options:
            option.covered = covered if option.gun.covers_area else 1
        return best_shots(options, harm_to(victim))

    check_twice(firing.squad, twice=twice)
    shots = firing.shots(choose, "can fire")
    fury = fires_twice_by(firing.squad)
    shots = doubled(firing.squad, shots) if twice else shots
    covers = any(shot.gun.covers_area for shot in shots)
    if under is not None and not covers:
        raise Refusal("No template or blast is fired here, so leave out under, or name such a weapon.")

    def dice(play: Play) -> Order | None:
        react = partial(participants.take_cover, play, cover=terrain)
        Volley(firing.squad, enemy, shots, terrain, twice=twice).resolve(play, nerve, react)
        return participants.outcome(enemy, firing.squad, cause="shooting")

    def chances() -> list[str]:
        hits = f"Hits: {sum(map(expected_hits, shots)):.2f} on average"
        spread = spread_lines("Unsaved wounds", volley_spread(shots, victim))
        return [hits, *spread, *mixed_saves(enemy), f"Not counted: {NOT_IN_A_VOLLEY}."]

    parts = [
        *firing.words(shots),
        fury and (f"firing twice ({fury})" if twice else f"it could fire twice ({fury}): set twice"),
        _split_words(firing, enemy),
        f"at {enemy.label}, {body_words(enemy)}",
        f"{victim.cover}+ cover" if victim.cover else "no cover",
        f"{covered} under each template or blast" if covers else None,
        synapse_words(enemy, nerve),
    ]
    return RefereeRoll("a volley", parts, dice, chances, participants.in_game(enemy))
