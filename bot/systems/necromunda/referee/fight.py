"""A Necromunda fight: the attacks, the parries, then the reaction attacks."""

from typing import Any

from bot.abilities.house_rules import HouseRules
from bot.engine import Order, Play
from bot.engine.names import fold
from bot.referee.roll import RefereeRoll
from bot.referee.typed import within
from bot.refusal import Refusal
from bot.systems.necromunda.attack import melee_dice
from bot.systems.necromunda.attack.charges import daunting
from bot.systems.necromunda.attack.checks import named
from bot.systems.necromunda.attack.fight import (
    check_weapons,
    describe,
    may_react,
    resolve_blows,
    roll_attacks,
)
from bot.systems.necromunda.attack.melee_dice import MeleeAttack
from bot.systems.necromunda.attack.odds import counters, fight_odds, left_out, reaction_odds
from bot.systems.necromunda.model.fighter import ABLE, Fighter, Loadout, Status
from bot.systems.necromunda.model.steps import Strike
from bot.systems.necromunda.referee.fighters import (
    BRAWLER,
    OPPONENT,
    Fighters,
    body_words,
    face_each_other,
    take_up,
    unable_to_act,
    weapon_words,
)
from bot.systems.necromunda.referee.shot import harm_lines, not_counted, willpower_first
from bot.systems.necromunda.referee.table import AtTable, in_game
from bot.systems.necromunda.round.willpower import terrifying
from bot.wording import counted, modifier_words

UNARMED = "Unarmed"
_MOST_DICE = 13
# The work of weighing one choice of weapons grows as about the fourth power of the dice.
_MOST_WEIGHING = 30_000


def fight(
    participants: Fighters,
    attacker: str,
    target: str,
    weapons: str | None = None,
    charging: bool = False,
    behind: bool = False,
    modifier: int = 0,
    reaction: bool | None = None,
    their_weapons: str | None = None,
    their_modifier: int = 0,
) -> RefereeRoll:
    first, second = (
        participants.fighter(attacker, BRAWLER, "Attacker"),
        participants.fighter(target, OPPONENT, "Target"),
    )
    face_each_other(first, second)
    _check(first, second)
    if reaction is None:
        # A typed target reacts only if something was said of how it fights.
        typed = participants.numbers(target, OPPONENT) if participants.means_numbers(target) else None
        fights = typed is None or typed.given.keys() & {"WS", "S", "A"}
        reaction = bool(fights or their_weapons or their_modifier)
    if their_modifier and not reaction:
        raise Refusal("With no reaction attacks, their_modifier has nothing to change. Leave one out.")
    carried = len(first.card.weapons), len(second.card.weapons)
    house = participants.house
    chosen, theirs = _take_up(first, weapons, house), _take_up(second, their_weapons, house)
    second.startled |= second.status is Status.PINNED
    first.status = second.status = Status.ENGAGED
    table = AtTable(participants.battle, behind=first if behind else None)
    strike = _strike(first, second, chosen, within(modifier, "The modifier", -6, 6), charging=charging)
    answer = _strike(second, first, theirs, within(their_modifier, "Their modifier", -6, 6), reaction=True)
    attack = _describe(table, strike, first, second)
    if not melee_dice.attack_dice(first, attack):
        raise Refusal(f"{first.name} has no attacks to make. Choose another attacker.", "N-fight")
    reply = _describe(table, answer, second, first) if reaction else None

    def dice(play: Play) -> Order | None:
        _attack(table, strike, first, second, play)
        if reply and may_react(table, second, first):
            _attack(table, answer, second, first, play)
        elif reply and second.burning and second.standing:
            play.tell("N-fight", f"{second.name} is on fire, so cannot react.", side=second.side)
        for one, foe in ((first, second), (second, first)):
            one.entangled = one.startled = False  # a table has no end of activation to do this
            if one.status is Status.ENGAGED and foe.status not in ABLE:
                one.status = Status.ACTIVE
        return table.outcome(second, first)

    def chances() -> list[str]:
        lines = [f"{first.name} on {second.name}", *harm_lines(fight_odds(first, second, attack), second)]
        unknown = left_out(first, second, attack.weapons)
        if reply and not second.burning:
            lines += ["", f"{second.name} on {first.name}, if still standing and not hampered"]
            ability, odds = counters(second, reply), fight_odds(second, first, reply)
            most = len(melee_dice.attack_dice(first, attack)) + len(melee_dice.attack_dice(second, reply))
            if ability and most > _MOST_DICE:
                unknown.append(ability)
            elif ability:
                lines[-1] += f", with the dice from {ability}"
                odds = reaction_odds(second, first, attack, reply)
            lines += harm_lines(odds, first)
            unknown += left_out(second, first, reply.weapons)
        return lines + not_counted(unknown)

    parts = [
        f"{first.name}, {body_words(first, status=False)}, {_attack_words(first, attack, carried[0])}",
        "charging" if charging else None,
        "from behind" if behind else None,
        willpower_first(terrifying(second), daunting(second) if charging else None),
        f"on {second.name}, {body_words(second, status=False)}",
        f"parries: {count}" if (count := len(melee_dice.parries(second))) else None,
        f"reacting with {_attack_words(second, reply, carried[1])}" if reply else "no reaction attacks",
        f"note: {first.name} is {state}, so has no Fight action" if (state := unable_to_act(first)) else None,
    ]
    return RefereeRoll("a fight", parts, dice, chances, in_game(first, second))


def _check(attacker: Fighter, target: Fighter) -> None:
    if attacker.status is Status.INJURED:
        raise Refusal(f"{attacker.name} is Seriously Injured, and cannot fight. Choose another.", "N-fight")
    if target.status is Status.INJURED:
        text = (
            f"{target.name} is Seriously Injured: a Coup de Grace takes no roll. Record it as Out of Action."
        )
        raise Refusal(text, "N-coup")
    if attacker.side == target.side:
        raise Refusal(f"{attacker.name} and {target.name} are on the same side. Choose an enemy.")


def _take_up(fighter: Fighter, typed: str | None, house: HouseRules[Any]) -> Loadout | None:
    if typed is None:
        return None
    chosen = () if fold(typed) == fold(UNARMED) else take_up(fighter, typed, melee=True, house=house)
    check_weapons(fighter, chosen, melee_dice.loadouts(fighter))
    return chosen


def _strike(
    fighter: Fighter,
    target: Fighter,
    weapons: Loadout | None,
    modifier: int,
    *,
    charging: bool = False,
    reaction: bool = False,
) -> Strike:
    modifiers = named([("modifier", modifier)])
    return Strike(
        fighter=fighter.id,
        targets=(target.id,),
        weapons=weapons,
        charging=charging,
        reaction=reaction,
        modifiers=modifiers,
    )


def _describe(table: AtTable, strike: Strike, fighter: Fighter, target: Fighter) -> MeleeAttack:
    """Refuses an attack that would take too long to roll or to weigh."""
    choices = melee_dice.loadouts(fighter) if strike.weapons is None else [strike.weapons]
    most = MeleeAttack(charging=strike.charging, berserk=table.gang_of(target) in fighter.card.enmities)
    dice = max(len(melee_dice.attack_dice(fighter, most._replace(weapons=choice))) for choice in choices)
    if dice > _MOST_DICE:
        raise Refusal(f"{fighter.name} would roll {dice} attack dice, and I roll up to {_MOST_DICE}.")
    if len(choices) > 1 and len(choices) * max(4, dice) ** 4 > _MOST_WEIGHING:
        raise Refusal(f"{fighter.name} has too many ways to fight for me to weigh. Name the weapons.")
    return describe(table, strike, fighter, [target])[0]


def _attack(table: AtTable, strike: Strike, fighter: Fighter, target: Fighter, play: Play) -> None:
    for _, blows in roll_attacks(table, strike, fighter, [target], play):
        melee_dice.parry_all(fighter, target, blows, play)
        resolve_blows(table, fighter, target, blows, play)


def _attack_words(fighter: Fighter, attack: MeleeAttack, carried: int) -> str:
    dice, stats = len(melee_dice.attack_dice(fighter, attack)), fighter.card.stats
    arms = " and ".join(weapon_words(fighter, arm, carried) for arm in attack.weapons)
    return (
        f"WS {stats.printed()['WS']}{modifier_words(attack.modifiers)}, "
        f"{counted(dice, 'attack die', 'attack dice')}, {arms or f'unarmed (S{stats.strength})'}"
    )
