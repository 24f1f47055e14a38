"""SF-7: a unit that stood still may meet a charge with its guns, at double Initiative."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.engine import Play, Weight
from bot.scenarios.sewer_fight.attack.shooting import possible_shots
from bot.scenarios.sewer_fight.model.options import GameOptions
from bot.scenarios.sewer_fight.model.state import Battle
from bot.systems.wh40k.attack.guns import Shot
from bot.systems.wh40k.attack.melee_dice import Striker
from bot.systems.wh40k.attack.odds import Victim, combined, mixed, volley_spread
from bot.systems.wh40k.attack.shooting import best_shots, harm_to
from bot.systems.wh40k.attack.shooting_dice import fire
from bot.systems.wh40k.attack.wounds import Rolled
from bot.systems.wh40k.model import stories
from bot.systems.wh40k.model.conditions import Condition
from bot.systems.wh40k.model.tables import to_hit_shooting
from bot.systems.wh40k.model.units import Member, Squad, Unit

_AVERAGE_D3 = 2


def why_unready(squad: Squad) -> str | None:
    reasons = (
        (squad.locked, "was already in combat"),
        (squad.lead.pinned, "was pinned"),
        (squad.lead.falling_back, "was falling back"),
        (squad.has_condition(Condition.FIRED_TWICE), "fired twice in its turn"),
        (any(unit.doings.moved for unit in squad.units), "moved, or was swept by a flood"),
    )
    if reason := next((words for applies, words in reasons if applies), None):
        return reason
    return None if any(_guns(member, 0) for member in squad.members) else "has no gun for it"


def stood_ready(battle: Battle, squad: Squad) -> bool:
    """Whether it may shoot into a charge. Once charged, it keeps that right against a second."""
    return squad.id in battle.may_fire or (why_unready(squad) is None and squad.id not in battle.swept)


def _guns(member: Member, gap: int) -> list[Shot]:
    shots = [s for s in possible_shots(member, gap, clear=True, still=True) if not s.gun.blast]
    return [replace(shot, covered=_AVERAGE_D3) if shot.gun.template else shot for shot in shots]


def shots_into(members: Sequence[Member], target: Unit, gaps: Mapping[int, int] | None = None) -> list[Shot]:
    """One weapon each. `gaps` is the range from each rank with a shot; without it all are in contact."""
    worth = harm_to(Victim(Squad(target)))
    ranges = (
        (m, 0 if gaps is None else gaps.get(-1 if m.figure.at is None else m.figure.at)) for m in members
    )
    return [
        shot
        for member, gap in ranges
        if gap is not None
        for shot in best_shots(_guns(member, gap), worth)[:1]
    ]


def double_initiative(member: Member) -> int:
    return max(1, min(10, 2 * member.card.i))


def strikes_for(shots: Sequence[Shot], target: Unit) -> list[Striker]:
    return [
        Striker(
            unit=m.unit.id,
            figure=m.figure.number,
            target=target.id,
            initiative=double_initiative(m),
            special=True,
        )
        for m in (shot.member for shot in shots)
    ]


def terms_of(shots: Sequence[Shot]) -> str:
    steps = " and ".join(map(str, sorted({double_initiative(shot.member) for shot in shots}, reverse=True)))
    best = max(shot.bs for shot in shots)
    worst = min(shot.bs for shot in shots)
    skill = f"BS {best}" if best == worst else f"BS {worst} to {best}"
    return f"at Initiative {steps}, with {skill} (hitting on {to_hit_shooting(worst)}+) and no cover"


def open_fire(play: Play, shots: Sequence[Shot], target: Unit) -> Rolled:
    for shot in shots:
        if shot.gun.template:
            shot.covered, unit = play.d3(), shot.member.unit
            text = f"{unit.id} {shot.weapon.name} scores D3 hits on the chargers: {shot.covered}."
            play.tell("SF-7", text, side=unit.side, weight=Weight.DETAIL)
    return fire(play, shots, Squad(target), cover=False)[0][1]


def not_firing(members: Sequence[Member], shots: Sequence[Shot]) -> list[Member]:
    """Those who shoot strike no blows."""
    firing = {id(shot.member.figure) for shot in shots}
    return [member for member in members if id(member.figure) not in firing]


def spread_of(shots: Sequence[Shot], victim: Victim) -> list[float]:
    """The chance of each number of unsaved wounds."""
    spread = volley_spread([shot for shot in shots if not shot.gun.template], victim)
    for shot in (shot for shot in shots if shot.gun.template):
        each = [volley_spread([replace(shot, covered=d3)], victim) for d3 in (1, 2, 3)]
        spread = combined(spread, mixed((1 / 3, one) for one in each))
    return spread


def tell_choice(play: Play, squad: Squad, shots: Sequence[Shot]) -> None:
    text = f"{squad.label} stood still, and shoots into the charge {terms_of(shots)}."
    story = stories.act(squad, "shoots into the charge")
    play.tell("SF-7", text, side=squad.side, weight=Weight.HEADLINE, story=story)


def may_flee(play: Play, options: GameOptions, *, shot: bool) -> bool:
    """Whether the losers of a round may fall back, given whether anyone `shot` into its charge."""
    if forbidden := shot and options.no_escape:
        play.tell("SF-7", "Nobody may fall back from the round of a shot into a charge.")
    return not forbidden
