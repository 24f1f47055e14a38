"""A round of close combat, one Initiative step at a time."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pydantic import Field

from bot.engine import SIDES, Model, Play, Story, Weight, other
from bot.systems.wh40k.attack.blows import blows_now, skill_under
from bot.systems.wh40k.attack.hits import Wound, merged, roll_to_wound
from bot.systems.wh40k.attack.shackles import roll_turned, shackle
from bot.systems.wh40k.attack.shooting_dice import fired_words
from bot.systems.wh40k.attack.wounds import Losses, Rolled, take_wounds
from bot.systems.wh40k.model import stories
from bot.systems.wh40k.model.moments import BLOW, WOUND
from bot.systems.wh40k.model.units import Member, Squad, Unit, alike, majority
from bot.wording import bracketed, counted, modifier_words

_IMPACT_STEP = 10


class Striker(Model):
    """One model's place in the round."""

    unit: str
    figure: int
    target: str
    initiative: int
    special: bool = False  # it attacks in a way of the scenario's own
    impact: bool = False  # the hit that it scores by charging, besides its blows
    turned: bool = False  # it strikes its own unit


class Gunfire(Model):
    """What one unit has fired in place of its blows."""

    made: int = 0
    templates: int = 0
    hits: int = 0
    wounds: int = 0

    def add(self, rolled: Rolled) -> None:
        self.made += rolled.made
        self.templates += rolled.templates
        self.hits += rolled.hits
        self.wounds += len(rolled.wounds)


class Effort(Model):
    """What one side has done to the other this round."""

    attacks: int = 0
    hits: int = 0
    wounds: int = 0
    inflicted: Losses = Field(default_factory=Losses)
    names: tuple[str, ...] = ()  # of its abilities that counted
    scored_early: int = 0  # wounds that were rolled ahead of the round, and count in its result
    fired: dict[str, Gunfire] = Field(default_factory=dict)  # by unit; the totals above include it
    struck: tuple[str, ...] = ()  # the units that have struck blows


class Round(Model):
    strikes: list[Striker]  # still to be made
    efforts: tuple[Effort, Effort] = Field(default_factory=lambda: (Effort(), Effort()))

    def save(self, play: Play, unit: Unit, wounds: Sequence[Wound], dealt: Sequence[int] = ()) -> None:
        """In a combat a character is a unit of its own, and there is no cover."""
        self.efforts[other(unit.side)].inflicted.add(take_wounds(play, Squad(unit), wounds, None, dealt))


SpecialAttack = Callable[[Play, Sequence[Member], Unit], Rolled]


def weapon_skill(unit: Unit) -> int:
    return skill_under(unit.conditions, majority(member.card.ws for member in unit.members))


def _roll_impacts(play: Play, group: Sequence[Member], target: Unit) -> Rolled:
    unit, hit = group[0].unit, blows_now(group[0]).impact
    if hit is None:
        return Rolled()
    what = f"I {_IMPACT_STEP}: {unit.id} {group[0].card.name} ×{len(group)}, a hit each for the charge"
    wounds = roll_to_wound(play, unit.side, what, hit.on(Squad(target)), len(group), Squad(target).toughness)
    return Rolled(len(group), len(group), wounds)


def roll_blows(play: Play, group: Sequence[Member], target: Unit) -> Rolled:
    """The attacks of models that are alike, as far as their wounds."""
    member, blows = group[0], blows_now(group[0])
    unit, attacks, enemy_ws = member.unit, blows.attacks * len(group), weapon_skill(target)
    if not attacks or (roll := blows.to_hit(member, enemy_ws)) is None:
        return Rolled()
    faces, hit, rolled = roll.roll(play, unit.side, attacks, [blows.attacks] * len(group))
    what, ws = f"{unit.id} {member.card.name}".strip(), skill_under(unit.conditions, member.card.ws)
    text = (
        f"I {blows.initiative}: {what} ×{len(group)}{bracketed([blows.weapon.name, *blows.names])}, "
        f"{counted(attacks, 'attack')} on {target.label}, WS {ws} against {enemy_ws}"
        f"{modifier_words(roll.modifiers)}, hit on {rolled}. {counted(sum(hit), 'hit')}."
    )
    play.tell(
        "40K-FIGHT", text, side=unit.side, needed=roll.needed, modifiers=roll.modifiers, weight=Weight.DETAIL
    )
    aimed = blows.hit.on(Squad(target))
    precise = roll.precise(faces, hit)
    wounds = roll_to_wound(play, unit.side, what, aimed, sum(hit), Squad(target).toughness, precise)
    return Rolled(
        attacks,
        sum(hit),
        wounds,
        merged(blows.names, [name for name, _ in roll.modifiers if name != "referee"], aimed.names),
    )


def strikes_of(members: Sequence[Member], target: Unit) -> list[Striker]:
    strikes = []
    for group in alike(members):
        blows, unit = blows_now(group[0]), group[0].unit
        for member in group:
            strike = partial(Striker, unit=unit.id, figure=member.figure.number, target=target.id)
            strikes.append(
                strike(initiative=1 if member.figure.number in unit.concussed else blows.initiative)
            )
            strikes += [strike(initiative=_IMPACT_STEP, impact=True)] if blows.impact else []
    return strikes


def begin_round(play: Play, units: Sequence[Unit], strikes: Sequence[Striker]) -> Round:
    """A model that the enemy turns strikes its own unit, in place of all its attacks."""
    striking = {(strike.unit, strike.figure) for strike in strikes}
    fighters = [m for unit in units for m in unit.members if (unit.id, m.figure.number) in striking]
    round = Round(strikes=list(strikes))
    for member in shackle(play, fighters, units):
        own = strikes_of([member], member.unit)[0]
        own.turned = True
        round.strikes = [*(s for s in round.strikes if (s.unit, s.figure) != (own.unit, own.figure)), own]
    return round


def next_step(
    play: Play, round: Round, units: Mapping[str, Unit], special: SpecialAttack | None = None
) -> list[tuple[Unit, list[Wound]]]:
    """Roll the highest Initiative step left. Its wounds are all rolled before any is taken."""
    initiative = max(strike.initiative for strike in round.strikes)
    living = {(id, member.figure.number): member for id, unit in units.items() for member in unit.members}
    due: dict[tuple[str, bool, bool, bool], list[Member]] = {}
    for strike in round.strikes:
        if strike.initiative == initiative and (member := living.get((strike.unit, strike.figure))):
            due.setdefault((strike.target, strike.special, strike.impact, strike.turned), []).append(member)
    striking = {strike.unit for strike in round.strikes}
    round.strikes = [strike for strike in round.strikes if strike.initiative < initiative]

    wounds: dict[str, list[Wound]] = {}
    for (target_id, is_special, is_impact, is_turned), members in due.items():
        target = units[target_id]
        comrades = (unit for unit in (target, *units.values()) if unit.side == target.side and unit.figures)
        if (struck := next(comrades, None)) is None:
            continue
        effort, ids = round.efforts[other(struck.side)], list(dict.fromkeys(m.unit.id for m in members))
        if is_turned:
            attacks = [roll_turned(play, member) for member in members]
        elif is_special and special:
            attacks = [special(play, [m for m in members if m.unit.id == id], struck) for id in ids]
            for id, attack in zip(ids, attacks, strict=True):
                effort.fired.setdefault(id, Gunfire()).add(attack)
        else:
            effort.struck = merged(effort.struck, ids)
            attacks = [
                (_roll_impacts if is_impact else roll_blows)(play, group, struck) for group in alike(members)
            ]
        for attack in attacks:
            effort.attacks += attack.made
            effort.hits += attack.hits
            effort.names = merged(effort.names, attack.names)
            effort.wounds += len(attack.wounds)
            wounds.setdefault(struck.id, []).extend(attack.wounds)
    # The referee's modifier, or a declared one, lasts until a unit's last blow of the round.
    for id in striking - {strike.unit for strike in round.strikes}:
        units[id].spend_modifier()
        units[id].use_declared(BLOW)
        if round.efforts[units[id].side].hits:
            units[id].use_declared(WOUND)
    return [(units[id], taken) for id, taken in wounds.items() if taken]


def _attacks_in_words(effort: Effort, units: Sequence[Unit]) -> str:
    """Each unit's shots into the charge, apart from the blows, as far as the wounds."""
    fired, parts = effort.fired.values(), []
    for unit in units:
        if shots := effort.fired.get(unit.id):
            scored = f"{counted(shots.hits, 'hit')}, {counted(shots.wounds, 'wound')}"
            parts.append(
                f"{unit.label} shoots: {fired_words(shots.made, shots.templates, 0) or 'no shots'}, {scored}"
            )
    if strikers := [unit for unit in units if not fired or unit.id in effort.struck]:
        attacks = counted(effort.attacks - sum(shots.made for shots in fired), "attack")
        hits = counted(effort.hits - sum(shots.hits for shots in fired), "hit")
        wounds = counted(effort.wounds - sum(shots.wounds for shots in fired), "wound")
        parts.append(
            f"{_labels(strikers)}{'' if fired else bracketed(effort.names)}: {attacks}, {hits}, {wounds}"
        )
    if len(parts) > 1:
        parts.append(f"In all {counted(effort.wounds, 'wound')}")
    return ". ".join(parts) + (bracketed(effort.names) if fired else "")


def _labels(units: Sequence[Unit]) -> str:
    return " and ".join(unit.label for unit in units)


def _harm_in_brief(effort: Effort, units: Sequence[Unit]) -> str:
    done = effort.inflicted
    if done.slain or not done.wounds:
        clause = f"kills {done.slain or 'nobody'}"
    else:
        clause = f"scores {counted(done.wounds, 'wound')}"
    story = stories.act(units[0], clause)
    return f"{_labels(units)} {story.together if len(units) > 1 else story.did}"


def tell_round(play: Play, round: Round, units: Sequence[Unit]) -> None:
    """The one report of a round."""
    lines, briefly = [], []
    for side in SIDES:
        effort, own = round.efforts[side], [unit for unit in units if unit.side == side]
        done = effort.inflicted
        hurt = f", scoring {counted(done.wounds, 'wound')}" if done.wounds > done.slain else ""
        kills = f"{done.slain} of the enemy" if done.slain else "nobody"
        result = (
            f", {done.saved} saved{bracketed(done.saved_by)}; kills {kills}{hurt}" if effort.wounds else ""
        )
        if effort.scored_early:
            result += f"; its shots into the charge score {counted(effort.scored_early, 'wound')}"
        if own:
            lines.append(f"{_attacks_in_words(effort, own)}{result}.")
            briefly.append(_harm_in_brief(effort, own))
    gone = [stories.effect(unit, "is wiped out") for unit in units if not unit.figures]
    lines += [f"{story.who} is wiped out." for story in gone]
    slain = sum(effort.inflicted.slain for effort in round.efforts)
    play.tell(
        "40K-FIGHT",
        "Combat. " + " ".join(lines),
        weight=Weight.HEADLINE if slain else Weight.NORMAL,
        toll=slain,
        story=Story(
            did=" ".join([f"In combat, {'; '.join(briefly)}.", *(f"{s.who} {s.did}." for s in gone)])
        ),
    )


def fight(
    play: Play, units: Sequence[Unit], strikes: Sequence[Striker], special: SpecialAttack | None = None
) -> Round:
    """A whole round with no pause and no board. The units need different ids."""
    round = begin_round(play, units, strikes)
    for unit in units:
        round.efforts[unit.side].scored_early += unit.doings.scored_early or 0
    while round.strikes:
        for unit, wounds in next_step(play, round, {unit.id: unit for unit in units}, special):
            round.save(play, unit, wounds)
    tell_round(play, round, units)
    return round
