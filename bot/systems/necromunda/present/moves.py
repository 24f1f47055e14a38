"""Moves on offer, numbered as on the picture, and the forms for any other."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.engine import Order
from bot.present import spot_words
from bot.present.directions import EXAMPLE, read_heading, read_offset
from bot.present.panels import Choice, Form, Item, Question
from bot.refusal import Refusal
from bot.systems.necromunda.attack.forecast import attack_odds
from bot.systems.necromunda.attack.melee import helpless
from bot.systems.necromunda.board import suggestions
from bot.systems.necromunda.board.features import Ride
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.board.sight import TOUCH
from bot.systems.necromunda.board.typed import read_facing, read_point
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import COMPASS, Point, ahead, bearing, compass, coordinates, inches
from bot.systems.necromunda.model.orders import Climb, Crawl, Face, Going, Move, Shoot, TakeCover
from bot.systems.necromunda.model.steps import Acting, Stepping
from bot.systems.necromunda.present.attacks import LINE, cautions, fitted
from bot.systems.necromunda.present.features import looks
from bot.systems.necromunda.present.words import WARNING, chances, dots, risk_in_brief, risk_in_full
from bot.systems.necromunda.round.actions import allowance, move_or_climb
from bot.systems.necromunda.round.costs import may
from bot.systems.necromunda.round.pets import strays
from bot.systems.necromunda.skirmish.prospects import Prospect
from bot.systems.necromunda.skirmish.risks import MoveForecast, move_forecast
from bot.systems.necromunda.skirmish.spots import BEST_SHOT, FROM_COVER, OUT_OF_SIGHT

_DIRECTIONS = [Item(name, name.capitalize()) for name in COMPASS]
_BEST = {
    BEST_SHOT: spot_words.BEST_SHOT,
    FROM_COVER: spot_words.FROM_COVER,
    OUT_OF_SIGHT: spot_words.OUT_OF_SIGHT,
}


@dataclass(frozen=True)
class NumberedMove:
    order: Going | Ride
    number: int  # of its spot; 0 if it stays put
    forecast: MoveForecast
    again: bool  # an earlier move leads to the same spot


def numbered(ground: Ground, fighter: Fighter, orders: Sequence[Order]) -> list[NumberedMove]:
    """Orders that lead to the same spot share its number."""
    numbers, offers, walker = {fighter.at: 0}, [], Walker(ground, fighter)
    for order in orders:
        if isinstance(order, Going | Ride) and (ahead := move_forecast(ground, order, walker)):
            again = order.to in numbers
            offers.append(NumberedMove(order, numbers.setdefault(order.to, len(numbers)), ahead, again))
    return offers


def choice(ground: Ground, fighter: Fighter, move: NumberedMove, prospect: Prospect | None = None) -> Choice:
    step = ground.battle.steps[-1]
    assert isinstance(step, Acting | Stepping)
    spot = f" (spot {move.number})" if move.again and move.number else ""
    return line(
        ground,
        move.order,
        move.forecast,
        prospect or Prospect(ground, step, move.order),
        "" if move.again else f"{move.number}.",
        intent(ground, fighter, move.order) + spot,
    )


def line(
    ground: Ground, order: Going | Ride, forecast: MoveForecast, there: Prospect, mark: str, words: str
) -> Choice:
    """A move by itself. `mark` is how the picture names its spot."""
    label = " ".join(filter(None, (mark, WARNING * bool(forecast.risks), words)))
    does = "ends Pinned" if isinstance(order, TakeCover) else not there.fighter.prone and outlook(there)
    return _with_extras(
        fitted(label, order, *_risks(ground, forecast, there), does, danger(there)),
        *_way(ground, forecast, there),
    )


def with_shot(
    ground: Ground,
    order: Going | Ride,
    forecast: MoveForecast,
    there: Prospect,
    shot: Shoot,
    mark: str,
    words: str,
) -> Choice:
    """A move and the shot that follows it, as one order."""
    fighter, attack = there.fighter, there.sights.attack(shot)
    assert attack.target
    warning = f"{WARNING} " * (bool(forecast.risks) or not there.is_safe(shot))
    main = fitted(
        f"{mark} {warning}Shoot {attack.target.id} · {words}",
        order.model_copy(update={"then": shot}),
        *_risks(ground, forecast, there),
        *cautions(there.ground, fighter, shot, attack),
        chances(attack_odds(fighter, attack), attack.target),
        danger(there),
    )
    weapons = " + ".join(fighter.title(each.arm) for each in attack.shots)
    return _with_extras(main, weapons, *_way(ground, forecast, there))


def _with_extras(choice: Choice, *extras: str) -> Choice:
    """Those for which its detail has room."""
    for extra in extras:
        if len(longer := dots(choice.detail, extra)) <= LINE:
            choice = replace(choice, detail=longer)
    return choice


def _risks(ground: Ground, forecast: MoveForecast, there: Prospect) -> list[str]:
    fighter = ground.battle.fighter(there.fighter.id)
    astray = ["far from its owner"] if fighter.owner and strays(ground.battle, there.fighter) else []
    return [*(risk_in_brief(ground.battle, fighter, risk) for risk in forecast.risks), *astray]


def _way(ground: Ground, forecast: MoveForecast, there: Prospect) -> Iterator[str]:
    fighter = ground.battle.fighter(there.fighter.id)
    if forecast.route.cost:
        yield f"{inches(forecast.route.cost)} {compass(bearing(fighter.at, there.fighter.at))}"


def outlook(there: Prospect) -> str:
    """What it could do from there in this activation or, failing that, in its next."""
    if targets := spot_words.ids(shot.target for shot in there.shots):
        return f"can shoot {targets}"
    if there.may("give the Coup de Grace") and (victims := helpless(there.ground, there.fighter)):
        return f"can finish off {spot_words.ids(victim.id for victim in victims)}"
    if targets := spot_words.ids(shot.target for shot in there.later_shots):
        return f"next round: shoot {targets}"
    if targets := spot_words.ids(enemy.id for enemy in there.later_charges):
        return f"next round: charge {targets}"
    return "no shot"


def danger(there: Prospect) -> str:
    """Who could shoot or charge it there."""
    return spot_words.dangers(
        (threat.enemy.id for threat in there.threats),
        (enemy.id for enemy in there.chargers),
        in_cover=all(threat.cover for threat in there.threats),
    ) or spot_words.no_danger(unseen=there.unseen)


def surroundings(walker: Walker, spot: Point) -> str:
    """Where a spot is, for one that no intent has named."""
    battle, radius = walker.ground.battle, walker.fighter.radius
    beside = (piece for piece in walker.ground.field.screens if piece.gap(spot) <= radius + TOUCH)
    if piece := next(beside, None):
        return f"by the {piece.name}"
    floor = battle.levels.floor_at(spot)
    return f"{inches(floor)} up" if floor else battle.place_at(spot, radius)


def intent(ground: Ground, fighter: Fighter, order: Going | Ride) -> str:
    why, _, what = order.why.partition(":")
    if isinstance(order, TakeCover):
        return f"Take cover behind the {what}" if what else "Take cover here"
    text = ""
    if order.why in _BEST:
        text = _BEST[order.why]
    elif why == "owner":
        text = f"to its owner, {ground.battle.fighter(fighter.owner).name}"
    elif why in ("toward", "away"):
        text = f"{'towards' if why == 'toward' else 'away from'} {ground.battle.fighter(what).name}"
    elif why in ("high", "down", "jump"):
        text = _level_words(ground, fighter, order, why, what)
    elif why == "cover":
        text = f"behind the {what}, {compass(bearing(fighter.at, order.to))}"
    for each in looks(ground.battle):
        text = each.move_words(fighter, order, text)
    text = text or f"to {coordinates(order.to)}"
    return f"Crawl {text}" if isinstance(order, Crawl) else text[0].upper() + text[1:]


def _level_words(ground: Ground, fighter: Fighter, order: Going | Ride, why: str, floor: str) -> str:
    height, both = ground.field.floor_at(order.to), ", both actions" * isinstance(order, Climb)
    if why == "high":
        return f"high ground: the {floor}, {inches(height)} up{both}"
    below = ground.field.levels.floor_under(order.to)
    return f"{'jump' if why == 'jump' else 'climb'} down to the {below.name if below else 'ground'}{both}"


def going_to(ground: Ground, step: Acting | Stepping, to: Point, facing: float | None = None) -> Going:
    """To a typed spot, with both actions if it takes them to climb there."""
    fighter = ground.battle.fighter(step.fighter)
    return (
        going(fighter, to, facing)
        if fighter.prone
        else move_or_climb(Walker(ground, fighter), step, to, facing)
    )


def going(fighter: Fighter, to: Point, facing: float | None = None) -> Going:
    return (Crawl if fighter.prone else Move)(to=to, facing=facing)


def typed_spot(fighter: Fighter, typed: str) -> Point:
    """Coordinates, or so far in some direction."""
    if spot := read_offset(typed, fighter.at):
        return spot
    try:
        return read_point(typed)
    except Refusal as refusal:
        raise Refusal(f"{refusal}. Or say how far and which way: {EXAMPLE}") from None


def warning(ground: Ground, order: Order) -> str | None:
    battle, ahead = ground.battle, move_forecast(ground, order)
    if not ahead or not ahead.risks:
        return None
    step = battle.steps[-1]
    assert isinstance(step, Acting | Stepping)
    return " ".join(risk_in_full(battle, battle.fighter(step.fighter), risk) for risk in ahead.risks)


def ways(battle: Battle, step: Acting | Stepping) -> list[str]:
    """The actions by which the fighter in hand may move now."""
    if isinstance(step, Stepping):
        return ["move"] if step.inches else []
    fighter = battle.fighter(step.fighter)
    return [
        *(way for way in ("move", "take cover", "crawl") if may(step, fighter, way)),
        *_rides(battle, step),
    ]


def other_move(ground: Ground, step: Acting | Stepping) -> Form | None:
    """Any enemy, any direction, a distance in words or exact coordinates, with a facing."""
    battle = ground.battle
    fighter = battle.fighter(step.fighter)
    if not (allowed := ways(battle, step)):
        return None
    enemies = sorted(battle.enemies(fighter), key=fighter.gap)
    goals = [
        Item(f"{why}:{enemy.id}", f"{words} {enemy.name}", f"{inches(fighter.gap(enemy))} away")
        for why, words in (("toward", "Towards"), ("away", "Away from"))
        for enemy in enemies
    ]
    actions = [Item(way, way.capitalize()) for way in allowed]
    questions = [
        Question("goal", "As far as it can go", items=goals + _DIRECTIONS, required=False),
        Question("at", "Or type where to", f'{EXAMPLE}; 3" NE; or across and down: 18, 12.5', required=False),
        Question("way", "Action", items=actions, default=allowed[0], required=False),
        Question("facing", "Then face", "The nearest enemy, if left empty", _DIRECTIONS, required=False),
    ]

    def build(answers: Mapping[str, Sequence[str]]) -> Order:
        given = {key: values[0] for key, values in answers.items() if values}
        return _built(ground, step, given.get("way", allowed[0]), given)

    return Form("move", f"Move {fighter.name}", questions, build, warns=True)


def _rides(battle: Battle, step: Acting | Stepping) -> dict[str, tuple[type[Ride], float]]:
    if isinstance(step, Stepping):
        return {}
    return {name: ride for each in looks(battle) for name, ride in each.rides(step).items()}


def _built(ground: Ground, step: Acting | Stepping, way: str, given: Mapping[str, str]) -> Order:
    fighter = ground.battle.fighter(step.fighter)
    facing = read_facing(given["facing"]) if "facing" in given else None
    if facing is not None and not given.keys() & {"goal", "at"}:
        return Face(facing=facing)
    if ("goal" in given) == ("at" in given):
        raise Refusal(
            "Either pick where to head for or type where to. To turn on the spot, pick only a facing."
        )
    if (heading := read_heading(given.get("at", ""))) is not None:
        given = {"goal": compass(heading)}
    exact = typed_spot(fighter, given["at"]) if "at" in given else None
    if ride := _rides(ground.battle, step).get(way):
        kind, length = ride
        return kind(to=exact or ahead(fighter.at, _heading(ground, fighter, given["goal"]), length))
    to = exact or _on_foot(ground, fighter, given["goal"], allowance(Walker(ground, fighter), step, way)[0])
    return TakeCover(to=to, facing=facing) if way == "take cover" else going_to(ground, step, to, facing)


def as_far_as_it_can(ground: Ground, step: Acting | Stepping, heading: float) -> Order:
    way = "crawl" if ground.battle.fighter(step.fighter).prone else "move"
    return _built(ground, step, way, {"goal": compass(heading)})


def _heading(ground: Ground, fighter: Fighter, goal: str) -> float:
    why, _, id = goal.partition(":")
    return (
        bearing(fighter.at, ground.battle.present(id).at) + 180 * (why == "away") if id else read_facing(goal)
    )


def _on_foot(ground: Ground, fighter: Fighter, goal: str, budget: float) -> Point:
    why, _, id = goal.partition(":")
    walker, enemy = Walker(ground, fighter), ground.battle.present(id) if id else None
    if enemy:
        _, route = (suggestions.toward if why == "toward" else suggestions.away)(walker, enemy, budget)
    else:
        route = walker.head(read_facing(goal), budget)
    if not route.cost:
        raise Refusal(f"{fighter.name} can get no further that way on foot. Choose another.", "N-move")
    return route.end
