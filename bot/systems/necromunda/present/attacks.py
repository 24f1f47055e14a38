"""Shots, charges and fights on offer, each with its number and its odds."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from bot.engine import Order
from bot.present.panels import Action, Choice, Form, Item, Question
from bot.refusal import Refusal
from bot.systems.necromunda.attack import ammunition, melee_dice, shooting_dice
from bot.systems.necromunda.attack.checks import check_chance
from bot.systems.necromunda.attack.forecast import attack_odds, charge_forecast, fight_forecast
from bot.systems.necromunda.attack.odds import left_out
from bot.systems.necromunda.attack.on_board import in_line_of_fire
from bot.systems.necromunda.attack.shooting import either_may_blow_up, friends_caught, is_rash, may_split
from bot.systems.necromunda.attack.targeting import RangedAttack, Sights
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.typed import read_point
from bot.systems.necromunda.model.fighter import Fighter, Loadout, ProfileIndex, Status
from bot.systems.necromunda.model.geometry import coordinates, inches
from bot.systems.necromunda.model.orders import Charge, CoupDeGrace, Fight, Reload, Shoot
from bot.systems.necromunda.present.words import WARNING, chances, dots, risk_in_brief
from bot.systems.necromunda.skirmish.risks import move_forecast, topple_chance
from bot.wording import counted, percent

LINE = 100  # characters
VARIANTS = (
    'Rapid Fire may share its hits with enemies within 3" of the target. '
    "Fewer Firepower dice score fewer hits, but are less likely to empty the gun."
)


def is_variant(action: Action) -> bool:
    return isinstance(action, Shoot) and bool(action.spread or action.firepower)


def shots(ground: Ground, fighter: Fighter, orders: Sequence[Order]) -> list[Choice]:
    """Each target's best shot, nearest first and spots last; then the second best of each, and so on."""
    if not (offered := [order for order in orders if isinstance(order, Shoot)]):
        return []
    sights = Sights(ground, fighter, in_reach=True)
    attacks = [(order, sights.attack(order)) for order in offered]
    attacks.sort(
        key=lambda pair: (
            is_rash(ground, fighter, pair[0], pair[1].mark),
            -round(attack_odds(fighter, pair[1]).down, 6),
        )
    )
    seen: Counter[str | None] = Counter()
    ranked = []
    for order, attack in attacks:
        seen[order.target] += 1
        rank = seen[order.target], order.target is None, attack.shots[0].range
        ranked.append((rank, _shot(ground, fighter, order, attack)))
    return [choice for _, choice in sorted(ranked, key=lambda entry: entry[0])]


def _not_counted(fighter: Fighter, target: Fighter | None, arms: Iterable[ProfileIndex]) -> str:
    names = left_out(fighter, target, arms) if target else []
    return f"odds omit {', '.join(names)}" if names else ""


def fitted(label: str, order: Order, *parts: object) -> Choice:
    """What the detail has no room for goes after the label."""
    detail = ""
    for part in filter(None, parts):
        if len(dots(detail, part)) <= LINE:
            detail = dots(detail, part)
        else:
            label = dots(label, part)
    return Choice(label, order, detail)


def _shot(ground: Ground, fighter: Fighter, order: Shoot, attack: RangedAttack) -> Choice:
    shot, target, profile = attack.shots[0], attack.target, fighter.profile(order.arm)
    odds, handling = attack_odds(fighter, attack), fighter.handling(profile)
    needs = "/".join(_needs(fighter, each) for each in attack.shots)
    label = dots(
        f"{WARNING + ' ' if is_rash(ground, fighter, order, attack.mark) else ''}"
        + (target.name if target else f"At {coordinates(attack.mark)}"),
        "no roll" if handling.template else needs,
        " + ".join(fighter.title(each.arm) for each in attack.shots),
        order.firepower and f"{order.firepower} Firepower",
        order.spread and "share the hits",
    )
    strays = in_line_of_fire(ground, fighter, target) if target and not handling.covers_area else []
    strays = [each for each in strays if each.side == fighter.side]
    return fitted(
        label,
        order,
        f"{inches(shot.range)}, {shooting_dice.COVER_NAMES[shot.cover]}",
        chances(odds, target) if target and not order.spread else f"hit {percent(odds.hit)}",
        *cautions(ground, fighter, order, attack),
        strays and f"a miss may hit {', '.join(each.id for each in strays)}",
        target
        and target.standing
        and topple_chance(ground, target)
        and ("may fall" if target.floor else "may fall in"),
        _not_counted(fighter, target, (each.arm for each in attack.shots)),
    )


def cautions(ground: Ground, fighter: Fighter, order: Shoot, attack: RangedAttack) -> list[object]:
    friends = friends_caught(ground, fighter, fighter.profile(order.arm), attack.mark)
    return [
        attack.shots[0].guard and f"{attack.shots[0].guard} takes the hits",
        friends and f"also hits {', '.join(each.id for each in friends)}",
        either_may_blow_up(fighter, order) and "may blow up",
        attack.closer and f"Cool {percent(check_chance(fighter, 'cool'))}, else shoots {attack.closer.id}",
    ]


def _needs(fighter: Fighter, shot: shooting_dice.Shot) -> str:
    needed = shooting_dice.hit_needed(fighter, shot)
    return f"{needed}+" if needed <= 6 else f"6, then {shooting_dice.skill(fighter)}+"


def reloads(fighter: Fighter, orders: Sequence[Order]) -> list[Choice]:
    return [
        Choice(
            f"Reload {fighter.title(arm)}",
            order,
            f"one action · {percent(ammunition.reload_chance(fighter, arm))}",
        )
        for order in orders
        if isinstance(order, Reload) and (arm := ammunition.reloadable(fighter, order.weapon))
    ]


def at_two_targets(ground: Ground, fighter: Fighter, orders: Sequence[Order]) -> Form | None:
    """Each Sidearm's shots, as the Shoot menu has them for that weapon alone."""
    offered = [order for order in orders if isinstance(order, Shoot)]
    paired = {arm for o in offered if o.second and may_split(fighter, o.arm) for arm in (o.arm, o.second)}
    titles = {fighter.title(arm) for arm in paired}
    plain = (o for o in offered if not (o.second or o.firepower or o.spread) and o.target)
    singles = {order.key(): order for order in plain if fighter.title(order.arm) in titles}
    if len({order.target for order in singles.values()}) < 2:
        return None
    lines = shots(ground, fighter, list(singles.values()))[:25]
    items = [
        Item(line.action.key(), line.label, line.detail) for line in lines if isinstance(line.action, Shoot)
    ]

    def build(answers: Mapping[str, Sequence[str]]) -> Order:
        first, second = (singles.get("".join(answers.get(key, ()))) for key in ("first", "second"))
        if not first or not second:
            raise Refusal("Pick a shot from each list.")
        # The menu lists twin weapons once, so the second shot may mean the other of them.
        alike = sorted(arm for arm in paired if fighter.title(arm) == fighter.title(second.arm))
        other = next((arm for arm in alike if arm[0] != first.arm[0]), second.arm)
        return Shoot(arm=first.arm, target=first.target, second=other, second_target=second.target)

    questions = [
        Question("first", "First Sidearm", items=items),
        Question("second", "Second Sidearm", items=items),
    ]
    return Form("two", "Two targets", questions, build)


def at_a_spot(ground: Ground, fighter: Fighter, *, both_actions: bool) -> Form | None:
    arms = {
        f"{arm[0]}.{arm[1]}": arm
        for arm, profile in fighter.arms()
        if profile.ranged
        and fighter.handling(profile).covers_area
        and (both_actions or not fighter.handling(profile).double_action)
    }
    if not arms or fighter.card.stats.ballistic_skill is None:
        return None
    weapons = [Item(key, fighter.title(arm)) for key, arm in arms.items()][:25]

    def build(answers: Mapping[str, Sequence[str]]) -> Order:
        arm = arms.get(next(iter(answers.get("weapon", ())), weapons[0].value))
        if arm is None:
            raise Refusal("Pick a weapon from the list.")
        return Shoot(arm=arm, at=read_point("".join(answers.get("at", ()))))

    questions = [
        Question("weapon", "Weapon", items=weapons, default=weapons[0].value),
        Question(
            "at", "Spot", "Across, then down, from the ruler: 18, 12.5. A Blast at a spot is -2 to hit."
        ),
    ]
    return Form("spot", "Aim at a spot", questions, build)


def close_combat(
    ground: Ground, fighter: Fighter, orders: Sequence[Order], *, reaction: bool = False
) -> list[Choice]:
    battle, choices = ground.battle, []
    fights = [order for order in orders if isinstance(order, Fight)]
    best: dict[tuple[str, ...], Loadout] = {}
    for order in sorted(fights, key=lambda order: order.weapons is not None):
        attack, odds = fight_forecast(ground, fighter, order, reaction=reaction)
        if order.weapons is not None and best.get(order.targets) == order.weapons:
            continue
        best.setdefault(order.targets, attack.weapons)
        targets, dice = [battle.fighter(id) for id in order.targets], melee_dice.attack_dice(fighter, attack)
        needs = "/".join(dict.fromkeys(f"{melee_dice.blow_needed(fighter, arm, attack)}+" for arm in dice))
        label = dots(
            f"Fight {targets[0].name if len(targets) == 1 else ' and '.join(order.targets)}",
            " + ".join(map(fighter.title, attack.weapons)) or "unarmed",
        )
        outcome = chances(odds, targets[0]) if len(targets) == 1 else "shared between them"
        omitted = len(targets) == 1 and _not_counted(fighter, targets[0], attack.weapons)
        choices.append(
            fitted(
                label, order, f"{_attacks(fighter, attack, len(dice))} on {needs or '-'}", outcome, omitted
            )
        )
    finishing = [
        Choice(f"Coup de Grace on {battle.fighter(order.target).name}", order, "Out of Action, with no roll")
        for order in orders
        if isinstance(order, CoupDeGrace)
    ]
    return (
        finishing
        + [_charge(ground, fighter, order) for order in orders if isinstance(order, Charge)]
        + choices
    )


def _attacks(fighter: Fighter, attack: melee_dice.MeleeAttack, dice: int) -> str:
    effects = melee_dice.attack_effects(fighter, attack)
    return str(effects.grants("may strike once")) if attack.single else counted(dice, "attack")


def _charge(ground: Ground, fighter: Fighter, order: Charge) -> Choice:
    target, forecast = ground.battle.fighter(order.target), charge_forecast(ground, fighter, order)
    ahead = move_forecast(ground, order)
    risks = [risk_in_brief(ground.battle, fighter, risk) for risk in ahead.risks] if ahead else []
    then = "Coup de Grace" if target.status is Status.INJURED else chances(forecast.odds, target)
    omitted = target.status is not Status.INJURED and _not_counted(fighter, target, forecast.weapons)
    blocked = forecast.instead and f"may have to fight {forecast.instead.id} instead"
    label = f"{WARNING + ' ' if risks else ''}Charge {target.name}"
    return fitted(
        dots(label, f"reach {percent(forecast.chance)}"),
        order,
        *(*risks, inches(forecast.route.cost), f"then {then}", blocked, omitted),
    )
