"""From wounds to casualties: dealing them out, saves and instant death."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import cycle
from typing import Any, NamedTuple

from bot.abilities import Abilities, Effects, Reroll
from bot.abilities.effects import Modifiers
from bot.engine import Model, Play, Weight, other
from bot.systems.wh40k.attack.hits import Wound, lowest, merged, rerolled_by, roll_to_wound, spread_from
from bot.systems.wh40k.model import stories
from bot.systems.wh40k.model.conditions import Condition
from bot.systems.wh40k.model.moments import COVER, SAVE
from bot.systems.wh40k.model.tables import TargetRoll, chance_of, modified
from bot.systems.wh40k.model.units import Member, Squad, alike
from bot.wording import bracketed, counted, modifier_words


@dataclass
class Rolled:
    """Shots or blows, rolled as far as their wounds."""

    made: int = 0
    hits: int = 0
    wounds: list[Wound] = field(default_factory=list)
    names: tuple[str, ...] = ()  # of the abilities that counted
    templates: int = 0  # these two are among those `made`, and each may hit many models
    blasts: int = 0

    def add(self, other: "Rolled") -> None:
        self.templates += other.templates
        self.blasts += other.blasts
        self.made += other.made
        self.hits += other.hits
        self.wounds += other.wounds
        self.names = merged(self.names, other.names)


class Losses(Model):
    saved: int = 0
    wounds: int = 0  # really lost
    slain: int = 0
    pinning: bool = False  # a pinning weapon drew blood
    saved_by: tuple[str, ...] = ()  # the abilities that counted in the saves

    def add(self, other: "Losses") -> None:
        self.saved += other.saved
        self.wounds += other.wounds
        self.slain += other.slain
        self.pinning |= other.pinning
        self.saved_by = merged(self.saved_by, other.saved_by)

    def __str__(self) -> str:
        hurt = f" ({counted(self.wounds, 'wound')} lost)" if self.wounds > self.slain else ""
        return f"{self.saved} saved{bracketed(self.saved_by)}, {self.slain} dead{hurt}"

    def in_brief(self, left: int) -> str:
        """What they did to a unit that has this many models left."""
        if not left:
            return "is wiped out"
        if self.slain:
            return f"loses {counted(self.slain, 'model')}"
        return f"loses {counted(self.wounds, 'wound')}" if self.wounds else "is unhurt"

    def tell(self, play: Play, rule: str, squad: Squad, text: str, cause: str = "") -> None:
        """For wounds from no enemy's attack. `text` leads up to them, and `cause` ends the short form."""
        play.tell(
            rule,
            f"{text} {self}.{' It is wiped out.' * (not squad.size)}",
            side=squad.side,
            toll=self.slain,
            story=stories.effect(squad, self.in_brief(squad.size) + cause),
        )


def _hiding(squad: Squad) -> list[Effects[Any]]:
    return [unit.abilities.at(COVER, moved=unit.doings.moved) for unit in squad.units]


def _cover_modifiers(squad: Squad) -> Modifiers:
    """Those of the unit in it that hides worst."""
    each = (effects.modifiers() for effects in _hiding(squad))
    return min(each, key=lambda modifiers: sum(value for _, value in modifiers))


def cover_save(squad: Squad, cover: int | None, *, grounded: bool = False) -> int | None:
    """What the terrain's cover is worth to this squad, as it is or if it went to ground."""
    hiding = _hiding(squad)
    if all(hiding) and all(own := [lowest(effects, "own cover") for effects in hiding]):
        cover = min(cover or max(own), max(own))
    if grounded or squad.lead.pinned:
        cover = cover - 1 if cover else 6
    if squad.lead.doings.boosted:
        cover = min(cover or 3, 3)
    return cover and modified(cover, sum(value for _, value in _cover_modifiers(squad)) if any(hiding) else 0)


def own_cover(squad: Squad) -> tuple[str, ...]:
    """What gives it a cover save, or a better one, besides the terrain."""
    shields, lead = [effects.changing("own cover") for effects in _hiding(squad)], squad.lead
    shield = shields[0] if all(shields) else ()
    return (*shield, *["gone to ground"] * lead.pinned, *["turbo-boost"] * lead.doings.boosted)


class Defence(NamedTuple):
    """What stands between one model and one wound. The dice and the odds both come from it."""

    save: tuple[int, str] | None  # what it needs, and its kind
    reroll: Reroll | None  # of the save
    ignores_on: int | None  # a further roll, if the save fails
    fatal: bool  # instant death
    suffered: int  # the wounds that it counts as, if it gets through
    names: tuple[str, ...]  # of the abilities that count
    modifiers: Modifiers = ()  # that have gone into the save

    @property
    def chance_to_fail(self) -> float:
        saved = TargetRoll(self.save[0], (), self.reroll).chance if self.save else 0
        return (1 - saved) * (1 - chance_of(self.ignores_on))


def defence(member: Member, wound: Wound, cover: int | None = None) -> Defence:
    card = member.card
    fatal = wound.instant_death or wound.strength >= 2 * card.t
    saves = card.save, card.invulnerable, cover if wound.cover else None
    pierces = wound.ap if wound.armour else 0
    return _defence(
        member.abilities, saves, pierces, fatal, wound.close, wound.area, member.unit.falling_back
    )


@lru_cache(maxsize=4096)
def _defence(
    abilities: Abilities,
    saves: tuple[int | None, int | None, int | None],
    ap: int | None,  # 0 never allows an armour save
    fatal: bool,
    close: bool,
    area: bool,
    fleeing: bool,
) -> Defence:
    effects_if = partial(
        abilities.at,
        SAVE,
        instant_death=fatal,
        no_armour_save=ap == 0,
        low_ap=ap in (1, 2),
        close_combat=close,
        blast_or_template=area,
        falling_back=fleeing,
    )
    printed = dict(zip(("armour", "invulnerable", "cover"), saves, strict=True))
    offered = [(needed, kind) for kind, needed in printed.items()]
    offered += [(lowest(effects_if(), kind), kind) for kind in ("armour", "invulnerable")]
    usable = (
        (max(2, needed), kind)
        for needed, kind in offered
        if needed and needed <= 6 and (kind != "armour" or ap is None or ap > needed)
    )
    save = min(usable, default=None)
    effects = effects_if(saving_on_armour=save and save[1] == "armour")
    ignores = lowest(effects, "ignores a wound on")
    spared = effects.grants("no instant death")
    improved = effects.changing(save[1]) if save and save[0] != printed[save[1]] else ()
    rerolled = rerolled_by(effects) if save else ()
    others = effects.changing("ignores a wound on", "wounds suffered")
    if modifiers := effects.modifiers() if save else ():
        save = save and (modified(save[0], sum(value for _, value in modifiers)), save[1])
    return Defence(
        save,
        effects.reroll,
        ignores_on=max(2, ignores) if 0 < ignores <= 6 else None,
        fatal=fatal and not spared,
        suffered=max(1, effects.number("wounds suffered", 1)),
        names=merged(improved, rerolled, others, [spared] if spared else ()),
        modifiers=modifiers,
    )


def best_save(member: Member, wound: Wound, cover: int | None) -> tuple[int, str] | None:
    return defence(member, wound, cover).save


def kills_outright(member: Member, wound: Wound) -> bool:
    return defence(member, wound).fatal


def groups_of(squad: Squad) -> list[list[Member]]:
    """Models that are alike, the most expendable first."""

    def worth(group: list[Member]) -> tuple[int, ...]:
        card = group[0].card
        return group[0].unit.is_character, -card.count, card.w, card.a, group[0].figure.profile

    return sorted(alike(squad.members), key=worth)


def worst_first(wounds: Sequence[Wound]) -> list[Wound]:
    return sorted(wounds, key=lambda wound: (wound.armour, wound.ap or 7, -wound.strength, wound.cover))


def to_deal(wounds: Sequence[Wound]) -> list[Wound]:
    """Those that the defender deals out, in order."""
    return worst_first([wound for wound in wounds if not wound.precise])


def room_for_wounds(sizes: Sequence[int], taken: Sequence[int], total: int) -> list[int]:
    """How many more of `total` wounds each group may take, if no model is to get two more than another."""
    each, odd = divmod(total, sum(sizes))
    odd -= sum(max(0, has - each * size) for size, has in zip(sizes, taken, strict=True))
    return [
        min((each + 1) * size, max(has, each * size) + odd) - has
        for size, has in zip(sizes, taken, strict=True)
    ]


def deal(sizes: Sequence[int], total: int, dealt: Sequence[int] = ()) -> list[int]:
    """The group for each wound: after those already `dealt`, the first groups take all that they may."""
    dealt = list(dealt)
    taken = [dealt.count(group) for group in range(len(sizes))]
    for group in range(len(sizes)):
        more = room_for_wounds(sizes, taken, total)[group]
        taken[group] += more
        dealt += [group] * more
    return dealt


def shared_out(
    groups: Sequence[Sequence[Member]], wounds: Sequence[Wound], dealt: Sequence[int] = ()
) -> list[tuple[Wound, int]]:
    """Each wound with its group. Precise ones go to the least expendable, one for each wound that it has."""
    plain = to_deal(wounds)
    pairs = list(zip(plain, deal([len(group) for group in groups], len(plain), dealt), strict=True))
    if len(plain) < len(wounds):
        marks = [n for n, group in enumerate(groups) for member in group for _ in range(member.figure.wounds)]
        pairs += zip(worst_first([wound for wound in wounds if wound.precise]), cycle(reversed(marks)))
    return pairs


def take_wounds(
    play: Play, squad: Squad, wounds: Sequence[Wound], cover: int | None = None, dealt: Sequence[int] = ()
) -> Losses:
    """Deal the wounds out, worst first, roll the saves and remove the casualties."""
    losses = Losses()
    if not wounds or not (groups := groups_of(squad)):
        return losses
    shares: list[list[Wound]] = [[] for _ in groups]
    through: list[Wound] = []
    for wound, number in shared_out(groups, wounds, dealt):
        shares[number].append(wound)
    for group, share in zip(groups, shares, strict=True):
        unsaved = [
            wound
            for wound, count in Counter(share).items()
            for saved in _roll_saves(play, group[0], wound, count, losses, cover, _cover_modifiers(squad))
            if not saved
        ]
        through += unsaved
        suffered = [wound for wound in unsaved for _ in range(defence(group[0], wound).suffered)]
        for wound in sorted(suffered, key=lambda wound: not kills_outright(group[0], wound)):
            if standing := [member for member in reversed(group) if member.figure.wounds]:
                pick = max if kills_outright(group[0], wound) else min
                _suffer(pick(standing, key=lambda member: member.figure.wounds), wound, losses)
    for group, share in zip(groups, shares, strict=True):
        if cover and any(
            (save := best_save(group[0], wound, cover)) and save[1] == "cover" for wound in share
        ):
            losses.saved_by = merged(losses.saved_by, own_cover(squad))
        _use_declared(group[0], share, cover)
    _inflict(play, squad, wounds, through)
    for wound, hits in Counter(wound for wound in through if wound.spreads).items():
        if squad.size:
            what = f"Further hits on {squad.label}"
            more = roll_to_wound(play, other(squad.side), what, spread_from(wound), hits, squad.toughness)
            losses.add(take_wounds(play, squad, more, cover))
    return losses


def _use_declared(member: Member, wounds: Sequence[Wound], cover: int | None = None) -> None:
    if member.unit.declared and any(best_save(member, wound, cover) for wound in wounds):
        member.unit.use_declared(SAVE)


def _inflict(play: Play, squad: Squad, wounds: Sequence[Wound], unsaved: Sequence[Wound]) -> None:
    """Only an unsaved wound starts a fire. The other conditions come with any wound."""
    for condition in dict.fromkeys(each for wound in wounds for each in wound.inflicts):
        if not squad.size or squad.has_condition(condition):
            continue
        if condition is Condition.ABLAZE and not any(condition in wound.inflicts for wound in unsaved):
            continue
        if condition is Condition.BLINDED and initiative_test(play, squad, "40K-ABILITIES", "look away"):
            continue
        squad.gain(condition)
        play.tell("40K-ABILITIES", f"{squad.label} is {condition}.", side=squad.side)


def initiative_test(play: Play, squad: Squad, rule: str, aim: str) -> bool:
    """On its commonest Initiative. A 6 always fails."""
    needed, face = min(5, squad.initiative), play.d6()
    play.note_luck(squad.side, needed / 6, face <= needed)
    result = "passes" if face <= needed else "fails"
    text = (
        f"{squad.label} tests its Initiative to {aim}: rolls {face}, needing {needed} or less. It {result}."
    )
    story = stories.act(squad, f"{result} an Initiative test to {aim}")
    play.tell(rule, text, side=squad.side, needed=needed, story=story)
    return face <= needed


def wound_each(play: Play, members: Sequence[Member], wound: Wound) -> Losses:
    """Wounds that fall on these very models, and are not dealt out. A model may be listed twice."""
    losses = Losses()
    for group in alike(members):
        for member, saved in zip(group, _roll_saves(play, group[0], wound, len(group), losses), strict=True):
            if not saved and member.figure.wounds:
                _suffer(member, wound, losses)
    for member in members:
        _use_declared(member, [wound])
    return losses


def _roll_saves(
    play: Play,
    member: Member,
    wound: Wound,
    count: int,
    losses: Losses,
    cover: int | None = None,
    hidden: Modifiers = (),
) -> list[bool]:
    """Which of them are saved. `hidden` is what has gone into `cover`."""
    side, (save, reroll, ignores_on, fatal, _, names, own) = member.unit.side, defence(member, wound, cover)
    pierces = f", AP {wound.ap}" if wound.ap else ""
    who = f"{member.unit.id} {member.card.name}{bracketed(names)}"
    kind = "precise wound" if wound.precise else "wound"
    text = f"{who}, {counted(count, kind)} at S {wound.strength}{pierces}"
    saved, needed, modifiers = [False] * count, None, own + (hidden if save and save[1] == "cover" else ())
    if save:
        needed = save[0]
        _, saved, rolled = TargetRoll(needed, (), reroll).roll(play, side, count)
        text += f"{modifier_words(modifiers)}, {save[1]} save of {rolled}"
    else:
        text += ", no save"
    if ignores_on and not all(saved):
        _, ignored, rolled = TargetRoll(ignores_on).roll(play, side, saved.count(False))
        text += f"; ignored on {rolled}"
        saved = [was or ignored.pop(0) for was in saved]
    text += f". {saved.count(False)} unsaved{', instant death' * (fatal and member.card.w > 1)}."
    play.tell("40K-SAVE", text.strip(), side=side, needed=needed, modifiers=modifiers, weight=Weight.DETAIL)
    losses.add(Losses(saved=sum(saved), saved_by=(*names, *dict(modifiers))))
    return saved


def _suffer(member: Member, wound: Wound, losses: Losses) -> None:
    lost = member.figure.wounds if kills_outright(member, wound) else 1
    member.figure.wounds -= lost
    losses.wounds += lost
    losses.pinning |= wound.pinning
    if not member.figure.wounds:
        member.unit.remove(member.figure)
        member.unit.terrified |= wound.terrifying
        losses.slain += 1
    elif wound.concusses:
        member.unit.concussed = tuple(sorted({*member.unit.concussed, member.figure.number}))
