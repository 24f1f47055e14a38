"""A unit's card: its profiles, weapons and abilities."""

from collections import Counter

from bot.abilities import Use
from bot.present.panels import Section
from bot.systems.wh40k.attack.guns import profile_words
from bot.systems.wh40k.cards.coverage import coverage_of
from bot.systems.wh40k.model.recognition import names_on
from bot.systems.wh40k.model.roster import ModelCard, Weapon
from bot.systems.wh40k.model.units import Unit


def role_line(unit: Unit) -> str:
    kind = [unit.card.role.label, unit.card.type.value, f"{unit.card.points} points"]
    return " · ".join(kind + ["scoring"] * unit.is_scoring)


def profile_sections(unit: Unit) -> list[Section]:
    sections = []
    for profile, model in enumerate(unit.card.models):
        left = [figure.wounds for figure in unit.figures if figure.profile == profile]
        hurt = [f"One has {wounds} of {model.w} wounds left." for wounds in left if wounds < model.w]
        gear = [_weapon(unit, weapon, count) for weapon, count in Counter(model.weapons).items()]
        sections.append(
            Section(
                f"{model.name} · {len(left)}/{model.count}", [_profile(model), *hurt, *gear, *model.wargear]
            )
        )
    if abilities := [
        each
        for each in unit.known.held((*names_on(unit.card), *unit.conferred, *unit.declared))
        if each.effects
    ]:
        sections.append(Section("Abilities", [f"{each.name}: {each.summary}" for each in abilities]))
    coverage = coverage_of(unit.card, unit.known)
    for title, use in (("Idle", Use.IDLE), ("Left to the players", Use.IGNORED)):
        if names := coverage.described(use):
            sections.append(Section(title, [", ".join(names)]))
    return sections


def _profile(model: ModelCard) -> str:
    stats = {
        "WS": model.ws,
        "BS": model.bs,
        "S": model.s,
        "T": model.t,
        "W": model.w,
        "I": model.i,
        "A": model.a,
        "Ld": model.ld,
    }
    saves = [f"Sv {model.save}+" if model.save else "no armour"] + [
        f"{model.invulnerable}+ invulnerable"
    ] * bool(model.invulnerable)
    return " · ".join([*(f"{name} {value}" for name, value in stats.items()), *saves])


def _weapon(unit: Unit, weapon: Weapon, count: int) -> str:
    details = profile_words(weapon, unit.known)
    return f"{weapon.name}{f' ×{count}' * (count > 1)}{details and f': {details}'}"
