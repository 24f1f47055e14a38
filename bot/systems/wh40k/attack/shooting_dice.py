"""A volley, from who fires what as far as its wounds. Distances are given; nothing is measured here."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.abilities import Abilities
from bot.engine import Play, Side, Weight
from bot.systems.wh40k.attack.guns import Shot
from bot.systems.wh40k.attack.hits import Wound, roll_to_wound
from bot.systems.wh40k.attack.wounds import Losses, Rolled, wound_each
from bot.systems.wh40k.model import stories
from bot.systems.wh40k.model.moments import SHOT, WOUND
from bot.systems.wh40k.model.roster import Weapon
from bot.systems.wh40k.model.tables import shown
from bot.systems.wh40k.model.units import Squad
from bot.wording import bracketed, counted, modifier_words

_SCATTER_HITS = (5, 6)  # the scatter die's two Hit faces, as a D6


@dataclass(frozen=True)
class Scatter:
    inches: int = 0
    bearing: int = 0


# Where a template or a blast comes down: each squad under it, with how many of its models.
Landing = Callable[[Shot, Scatter], Iterable[tuple[Squad, int]]]


def pooled(shots: Iterable[Shot]) -> Sequence[list[Shot]]:
    """Shots that can be rolled together."""
    pools: dict[tuple[str, int, Weapon, Abilities], list[Shot]] = {}
    for shot in shots:
        pools.setdefault((shot.member.unit.id, shot.bs, shot.weapon, shot.gun.abilities), []).append(shot)
    return list(pools.values())


def one_by_one(pool: Sequence[Shot]) -> list[Shot]:
    return [shot for shot in pool for _ in range(shot.shots)]


def roll_to_hit(play: Play, pool: Sequence[Shot]) -> list[Shot]:
    """A shot for each hit. Weapons that get hot burn their firers here."""
    return _roll_to_hit(play, pool)[0]


def _roll_to_hit(play: Play, pool: Sequence[Shot]) -> tuple[list[Shot], int]:
    """With how many of the hits are precise."""
    first, unit = pool[0], pool[0].member.unit
    if (roll := first.to_hit) is None:
        return [], 0
    fired = one_by_one(pool)
    faces, hit, rolled = roll.roll(play, unit.side, len(fired), [shot.shots for shot in pool])
    scores = (struck + roll.bonus * (face == 6) for face, struck in zip(faces, hit, strict=True))
    hits = [shot for shot, score in zip(fired, scores, strict=True) for _ in range(score)]
    what = f"{unit.id} {first.weapon.name}{bracketed(first.gun.abilities.at(SHOT).names)}".strip()
    what += f", BS {first.bs}{modifier_words(roll.modifiers)}"
    play.tell(
        "40K-SHOOT",
        f"{what}, hits on {rolled}. {counted(len(hits), 'hit')}.",
        side=unit.side,
        needed=roll.needed,
        modifiers=roll.modifiers,
        weight=Weight.DETAIL,
    )
    if first.gun.gets_hot:
        _overheat(play, [shot for shot, face in zip(fired, faces, strict=True) if face == 1])
    return hits, roll.precise(faces, hit)


def _overheat(play: Play, shots: Sequence[Shot]) -> None:
    if shots:
        unit = shots[0].member.unit
        losses = wound_each(play, [shot.member for shot in shots], Wound(strength=0))
        text = f"{unit.label}: {shots[0].weapon.name} gets hot. {counted(len(shots), 'wound')},"
        losses.tell(play, "40K-WEAPONS", Squad(unit), text, " as a gun gets hot")


def roll_scatter(play: Play, shot: Shot) -> Scatter | None:
    """Where one blast goes; None if it gets hot instead."""
    unit, weapon = shot.member.unit, shot.weapon
    what = f"{unit.id} {weapon.name}".strip()
    if shot.gun.gets_hot:
        face = play.d6()
        play.tell("40K-WEAPONS", f"{what} gets hot on a 1: {face}.", side=unit.side, weight=Weight.DETAIL)
        if face == 1:
            _overheat(play, [shot])
            return None
    scatter, text = _scatter(play, shot.bs)
    if scatter.inches and shot.gun.rerolls_scatter:
        scatter, second = _scatter(play, shot.bs)
        text += f"; re-rolled, {second}"
    play.tell("40K-WEAPONS", f"{what}, scatter die: {text}.", side=unit.side, weight=Weight.DETAIL)
    return scatter


def _scatter(play: Play, bs: int) -> tuple[Scatter, str]:
    if play.d6() in _SCATTER_HITS:
        return Scatter(), "a Hit"
    bearing, faces = play.bearing(), play.roll(2)
    inches = max(0, sum(faces) - bs)
    return Scatter(inches, bearing), f'an arrow at {bearing}°, {shown(faces)} less BS {bs} is {inches}"'


def use_up(shots: Iterable[Shot]) -> None:
    """Its one-use weapons, and what modifies its roll to hit, which serves every weapon of one volley."""
    for shot in shots:
        unit, weapon = shot.member.unit, (shot.member.figure.profile, shot.weapon.name)
        unit.spend_modifier()
        if not shot.gun.covers_area or (shot.gun.rerolls_scatter and not shot.gun.template):
            unit.use_declared(SHOT)
        if shot.gun.one_use and weapon not in unit.spent:
            unit.spent += (weapon,)


def fire(
    play: Play, shots: Sequence[Shot], target: Squad, landing: Landing | None = None, *, cover: bool = True
) -> list[tuple[Squad, Rolled]]:
    """The target's share, then that of any other squad caught by a blast.

    With no `landing`, a blast that scatters further than its radius misses everybody.
    """
    attacks = {target.id: (target, Rolled())}
    wounding = []
    for pool in pooled(shots):
        weapon, unit = pool[0].weapon, pool[0].member.unit
        hit = pool[0].gun.hit if cover else pool[0].gun.hit.without_cover
        gun, made = pool[0].gun, sum(shot.shots for shot in pool)
        templates, blasts = made * bool(gun.template), made * (gun.covers_area and not gun.template)
        attacks[target.id][1].add(Rolled(made, names=gun.names, templates=templates, blasts=blasts))
        for squad, hits, precise in _hits(play, pool, target, landing):
            if squad.size:
                wounding += [unit] if hits else []
                what = f"{unit.id} {weapon.name}".strip()
                aimed = hit.on(squad)
                wounds = roll_to_wound(play, unit.side, what, aimed, hits, squad.toughness, precise)
                attacks.setdefault(squad.id, (squad, Rolled()))[1].add(Rolled(0, hits, wounds, aimed.names))
    use_up(shots)
    for unit in wounding:
        unit.use_declared(WOUND)
    return list(attacks.values())


def _hits(
    play: Play, pool: Sequence[Shot], target: Squad, landing: Landing | None
) -> list[tuple[Squad, int, int]]:
    """Each squad that is hit, how often, and how often precisely."""
    gun = pool[0].gun
    if not gun.covers_area:
        struck, precise = _roll_to_hit(play, pool)
        return [(target, len(struck), precise)]
    caught: list[tuple[Squad, int]] = []
    for shot in one_by_one(pool):
        if scatter := Scatter() if gun.template else roll_scatter(play, shot):
            if landing:
                caught += landing(shot, scatter)
            elif scatter.inches <= gun.blast:
                caught.append((target, shot.covered))
    totals: Counter[Squad] = Counter()
    for squad, hits in caught:
        totals[squad] += hits
    return [(squad, hits, 0) for squad, hits in totals.items()]


def account(attack: Rolled, noun: str = "shot") -> str:
    made = fired_words(attack.made, attack.templates, attack.blasts, noun)
    return ", ".join(filter(None, [made, counted(attack.hits, "hit"), counted(len(attack.wounds), "wound")]))


def fired_words(made: int, templates: int, blasts: int, noun: str = "shot") -> str:
    """A template or a blast is not called a shot, since it may score many hits."""
    kinds = {noun: made - templates - blasts, "template": templates, "blast": blasts}
    return " and ".join(counted(count, kind) for kind, count in kinds.items() if count)


def tell_volley(play: Play, side: Side, story: str, target: Squad, losses: Losses) -> None:
    """The one line of a volley's report. `story` runs as far as the wounds."""
    text = f"{story}, {losses}." if losses.saved or losses.wounds else f"{story}."
    if not target.size:
        text += f" {target.label} is wiped out."
    play.tell(
        "40K-SHOOT",
        text,
        side=side,
        weight=Weight.HEADLINE if losses.slain else Weight.NORMAL,
        toll=losses.slain,
        story=stories.effect(target, losses.in_brief(target.size)),
    )
