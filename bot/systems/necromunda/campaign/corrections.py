"""What the organiser may correct about a gang and its fighters."""

from collections.abc import Callable, Iterator

from bot.campaign.change import CampaignView
from bot.campaign.facts import SpeltFact, choice_fact, field_fact, flag_fact, list_fact, number_fact
from bot.campaign.records import Entrant
from bot.engine import Fact
from bot.engine.names import find, fold, read_name
from bot.engine.options import whole_number
from bot.refusal import Refusal
from bot.systems.necromunda.campaign.gangs import FighterRecord, FighterStatus, GangRecord, gang_of
from bot.systems.necromunda.campaign.progress import (
    MOST_CREDITS,
    characteristic,
    read_armour,
)
from bot.systems.necromunda.cards.armoury import layers, weapon_named
from bot.systems.necromunda.model.roster import MOST_FIGHTERS, STAT_NAMES, Rank, Weapon

_MAY_BE_ZERO = ("M", "S", "A")
_OTHER_STATUS_NAMES = {"alive": FighterStatus.FIT, "convalescence": FighterStatus.CONVALESCENT}


def gang_facts(view: CampaignView, entrant: Entrant) -> Iterator[Fact]:
    gang, it = gang_of(view, entrant), entrant.name
    yield field_fact(it, "credits", gang, "credits", 0, MOST_CREDITS)
    yield field_fact(it, "free doc visits", entrant, "free_visits", 0, 100)
    yield number_fact(
        it, "Reputation", gang.reputation or 0, lambda n: setattr(gang, "reputation", n), 0, 1000
    )
    yield list_fact(it, "stash", gang.stash, lambda items: setattr(gang, "stash", items))


def fighter_facts(view: CampaignView, entrant: Entrant, fighter: FighterRecord) -> Iterator[Fact]:
    card, it = fighter.card, f"{fighter.name} of {entrant.name}"
    statuses = {status.value: status for status in FighterStatus}

    def amending(field: str) -> Callable[[object], None]:
        return lambda value: fighter.amend(**{field: tuple(value) if isinstance(value, list) else value})

    def set_status(typed: str) -> None:
        fighter.become(find(typed, statuses | _OTHER_STATUS_NAMES, "status"))
        _require_size(gang_of(view, entrant))

    yield number_fact(it, "XP", card.xp, amending("xp"), 0, 10_000)
    yield Fact(it, "status", fighter.status.value, set_status, tuple(statuses))
    if fighter.status is FighterStatus.CAPTURED:
        others = {e.name: e.number for e in view.campaign.entrants if e is not entrant}
        yield choice_fact(it, "held by", fighter.captor or 0, others, lambda n: setattr(fighter, "captor", n))
    yield from (_stat(it, fighter, short) for short in STAT_NAMES)
    yield Fact(
        it,
        "name",
        card.name,
        lambda typed: gang_of(view, entrant).rename(fighter, read_name(typed, "A fighter")),
    )
    yield choice_fact(it, "rank", card.rank, {rank.value: rank for rank in Rank}, amending("rank"))
    yield number_fact(it, "cost", card.cost, amending("cost"), 0, MOST_CREDITS)
    weapons = [weapon.name for weapon in card.weapons]
    yield list_fact(
        it, "weapons", weapons, lambda names: amending("weapons")([_weapon(fighter, n) for n in names])
    )
    yield list_fact(it, "armour", layers(card.armour), lambda names: fighter.amend(armour=read_armour(names)))
    yield list_fact(it, "skills and gear", list(card.skills_and_gear), fighter.set_skills_and_gear)
    yield list_fact(it, "injuries", list(card.injuries), amending("injuries"))
    yield list_fact(it, "enmities", list(card.enmities), amending("enmities"), commas=False)
    for field in ("fearsome", "berserker", "boat"):
        yield flag_fact(it, field, getattr(card, field), amending(field))
    yield flag_fact(it, "has been an escort", fighter.escorted, lambda did: setattr(fighter, "escorted", did))


def _require_size(gang: GangRecord) -> None:
    if len(gang.members) > MOST_FIGHTERS:
        raise Refusal(f"A gang holds {MOST_FIGHTERS} fighters. Retire another first.")


def _stat(subject: str, fighter: FighterRecord, short: str) -> Fact:
    def set_stat(typed: str) -> None:
        text, value = typed.strip().rstrip('+"”'), None
        if text.startswith(("+", "-")) and not (text == "-" and short in ("WS", "BS")):
            raise Refusal(f"Give {short} as the card should print it, such as 4 or 4+.")
        if text != "-":
            value = whole_number(text, short, int(short not in _MAY_BE_ZERO), 30)
        fighter.amend(stats=fighter.card.stats.model_copy(update={STAT_NAMES[short]: value}))

    shown = fighter.card.stats.printed()[short]
    return SpeltFact(subject, short, shown, set_stat, is_called=lambda typed: characteristic(typed) == short)


def _weapon(fighter: FighterRecord, name: str) -> Weapon:
    carried = (weapon for weapon in fighter.card.weapons if fold(weapon.name) == fold(name))
    if weapon := next(carried, None) or weapon_named(name):
        return weapon
    raise Refusal(
        f"I have no profile for {name}. Check the spelling, or send a roster that has the profile with "
        "/campaign upload."
    )
