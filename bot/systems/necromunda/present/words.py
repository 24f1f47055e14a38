"""Short phrases for fighters, chances and risks."""

from bot.systems.necromunda.attack.falls import fall_hit, hit_words
from bot.systems.necromunda.attack.odds import Odds
from bot.systems.necromunda.board.features import Risk
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import inches
from bot.systems.necromunda.present.features import RiskWords, looks
from bot.systems.necromunda.skirmish.risks import fall_chance
from bot.wording import counted, percent

WARNING = "⚠"
_FALLS = {
    "jump": ("jump", "Jumping down takes an Initiative check", "N-climb"),
    "gap": ("leap", "Leaping the gap takes an Initiative check", "N-climb"),
    "edge": ("by the edge", "Going Prone by the edge takes a check", "N-ledge"),
}


def dots(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def short_place(battle: Battle, fighter: Fighter) -> str:
    place = battle.place(fighter)
    for each in looks(battle):
        place = each.short_place(place)
    return place


def conditions(fighter: Fighter) -> list[str]:
    """Whatever is not as it should be."""
    if not fighter.on_board:
        return [fighter.status]
    weapons, most = fighter.card.weapons, fighter.card.stats.wounds
    found = [
        "Webbed" if fighter.webbed else fighter.status is not Status.ACTIVE and fighter.status,
        fighter.broken and "Broken",
        fighter.burning and "on fire",
        fighter.concussed and "concussed",
        fighter.disarmed and "disarmed",
        fighter.blind and "Blind",
        fighter.insane and "Insane",
        fighter.challenger and f"challenged by {fighter.challenger}",
        *(name for name in fighter.gains if (gained := fighter.known.find(name)) and gained.kind == "rule"),
        0 < fighter.wounds < most and f"W {fighter.wounds}/{most}",
        fighter.flesh_wounds and counted(fighter.flesh_wounds, "Flesh Wound"),
        *(f"{weapons[weapon].label} empty" for weapon in sorted({*fighter.empty, *fighter.ruined})),
        fighter.modifier and f"{fighter.modifier:+} to its next roll",
    ]
    return [each for each in found if each and isinstance(each, str)]


def note(battle: Battle, fighter: Fighter) -> str:
    place = [short_place(battle, fighter)] if fighter.on_board else []
    place += [f"{inches(floor)} up"] if place and (floor := fighter.floor) else []
    owner = [f"{fighter.owner}'s pet"] if fighter.owner else []
    own = [found for each in looks(battle) if (found := each.note(fighter))]
    return ", ".join([*place, *owner, *own, *(conditions(fighter) if fighter.on_board or not own else ())])


def arsenal(fighter: Fighter) -> str:
    return ", ".join(weapon.label for weapon in fighter.card.weapons) or "unarmed"


def chances(odds: Odds, target: Fighter) -> str:
    if odds.hurt and not odds.down:
        return f"hit {percent(odds.hit)} · wound {percent(odds.hurt)}, too tough to drop"
    if odds.hit and not odds.down:
        return f"hit {percent(odds.hit)} · cannot wound"
    result = "out" if target.status is Status.INJURED else "down"
    return f"hit {percent(odds.hit)} · {result} {percent(odds.down)}"


def falling(battle: Battle, fighter: Fighter) -> str:
    """What this round's End phase may do to it, if anything."""
    if not (chance := fall_chance(battle, fighter)):
        return ""
    fall = next(filter(None, (each.fall(fighter) for each in looks(battle))), "fall")
    return f"{percent(chance)} to {fall} this round"


def _fall_words(fighter: Fighter, risk: Risk) -> RiskWords:
    brief, cause, rule = _FALLS[risk.kind]
    chance, height = percent(risk.chance), inches(risk.height)
    if not risk.height:
        return RiskWords(
            f"{brief}: {chance} to drown", f"{cause}: {chance} that {fighter.name} drowns ({rule})."
        )
    harm = hit_words(fall_hit(fighter, risk.height))
    return RiskWords(
        f"{brief}: {chance} to fall {height}",
        f"{cause}: {chance} that {fighter.name} falls {height}, taking {harm} ({rule}).",
    )


def _risk_words(battle: Battle, fighter: Fighter, risk: Risk) -> RiskWords:
    if risk.kind in _FALLS:
        return _fall_words(fighter, risk)
    if risk.kind == "trap":
        chance, down = percent(risk.chance), percent(risk.chance * risk.harm)
        return RiskWords(
            f"trap: {chance} to set it off",
            f"It passes a booby trap: {chance} that it goes off, "
            f"and {down} that {fighter.name} goes down (N-markers).",
        )
    if risk.kind != "dangerous":
        return next(filter(None, (each.risk_words(fighter, risk) for each in looks(battle))))
    chance = percent(risk.chance)
    return RiskWords(
        f"dangerous ground: {chance} to go out",
        f"It crosses dangerous ground: {chance} that {fighter.name} goes Out of Action (N-terrain).",
    )


def risk_in_brief(battle: Battle, fighter: Fighter, risk: Risk) -> str:
    return _risk_words(battle, fighter, risk).brief


def risk_in_full(battle: Battle, fighter: Fighter, risk: Risk) -> str:
    return _risk_words(battle, fighter, risk).full
