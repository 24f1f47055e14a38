"""The pages for choosing a move: the offered spots, a column of the grid, and a preview of one spot.

Their searches are dear, so nothing here runs until its page is opened.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from math import dist

from bot.engine import Order
from bot.present.panels import Button, Choice, Control, Drawing, Menu, Page, Panel, Tone
from bot.present.squares import Square, Squares
from bot.refusal import Refusal
from bot.render.scene import Line, Purpose, Spot, Stroke, Token
from bot.systems.necromunda.attack.forecast import attack_odds
from bot.systems.necromunda.attack.shooting_dice import COVER_NAMES
from bot.systems.necromunda.board import suggestions
from bot.systems.necromunda.board.features import Ride
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.model.geometry import Point, bearing, compass, inches, rounded
from bot.systems.necromunda.model.orders import Going, Move, Shoot, TakeCover
from bot.systems.necromunda.model.steps import Acting, Stepping
from bot.systems.necromunda.present import attacks, moves
from bot.systems.necromunda.present.words import WARNING, chances, risk_in_full
from bot.systems.necromunda.round.actions import action_of
from bot.systems.necromunda.round.costs import may
from bot.systems.necromunda.skirmish import spots
from bot.systems.necromunda.skirmish.board import feature_offers, moves_on_offer
from bot.systems.necromunda.skirmish.prospects import Prospect
from bot.systems.necromunda.skirmish.risks import MoveForecast, move_forecast
from bot.systems.necromunda.skirmish.spots import Reach
from bot.wording import percent

MOVE, _COLUMN, _PREVIEWS, _PREVIEW = "move", "column:", "previews", "preview:"

_MENU = 25
_ONE_MOVE = ("best", "cover", "high", "down", "jump", "owner")  # intents that no second move is offered for
_TRIES = 3  # routes to one square
_NAMED = 3  # of the enemies who could shoot, those whose odds a preview gives
_AT = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,2})?),([0-9]{1,3}(?:\.[0-9]{1,2})?)")
_PURPOSES = {
    spots.BEST_SHOT: Purpose.SHOT,
    spots.FROM_COVER: Purpose.COVER,
    spots.OUT_OF_SIGHT: Purpose.HIDDEN,
    "cover": Purpose.COVER,
    "high": Purpose.HIGH,
}
# Where else to try in a square whose centre will not do, as shares of its width.
_OFF_CENTRE = ((0, 0), (-0.35, -0.35), (0.35, 0.35), (-0.35, 0.35), (0.35, -0.35))


def page(ground: Ground, step: Acting | Stepping, name: str) -> Panel | None:
    """None if the name is not that of one of these pages, or makes no sense now."""
    if not name.startswith((MOVE, _COLUMN, _PREVIEWS, _PREVIEW)) or not moves.ways(ground.battle, step):
        return None
    pages = _Pages(ground, step)
    if name == MOVE:
        return pages.offers()
    if name == _PREVIEWS:
        return pages.previews()
    if at := _AT.fullmatch(name.removeprefix(_PREVIEW)):
        return pages.preview((float(at[1]), float(at[2])))
    return pages.column(name.removeprefix(_COLUMN))


def _preview_of(spot: Point) -> Page:
    return Page(f"{_PREVIEW}{spot[0]:g},{spot[1]:g}")


class _Pages:
    def __init__(self, ground: Ground, step: Acting | Stepping) -> None:
        self.ground, self.step, self.fighter = ground, step, ground.battle.fighter(step.fighter)
        self.reach = Reach(ground, step)
        self.squares = Squares(self.fighter.at, self.reach.inches)
        self.afoot = self.reach.action in moves.ways(ground.battle, step)

    def _is_plain(self, order: Going | Ride) -> bool:
        return isinstance(order, Going) and action_of(order) == self.reach.action

    def _prospect(self, order: Going | Ride) -> Prospect:
        return (
            self.reach.prospect(order.to)
            if self._is_plain(order)
            else Prospect(self.ground, self.step, order)
        )

    def _best_shot(self, prospect: Prospect) -> Shoot | None:
        best = self.reach.best_shot(prospect, prospect.shots)
        return best[1] if best else None

    def _offered(self) -> tuple[list[moves.NumberedMove], dict[Going | Ride, Shoot | None]]:
        """The best spots and then the suggested ones, with the shots that the best were chosen for."""
        suggested = moves_on_offer(self.ground, self.step)
        best = spots.best_spots(self.reach, (order.to for order in suggested)) if self.afoot else []
        orders: list[Order] = [each.move for each in best]
        ends = {each.move.to for each in best}
        orders += (
            o for o in suggested if not (o.why.startswith("cover") and self._is_plain(o) and o.to in ends)
        )
        return moves.numbered(self.ground, self.fighter, orders), {each.move: each.shot for each in best}

    def offers(self) -> Panel:
        ground, fighter = self.ground, self.fighter
        offered, chosen = self._offered()
        shooting, plain = dict[object, Choice](), list[Choice]()
        for move in offered:
            prospect = self._prospect(move.order)
            plain.append(moves.choice(ground, fighter, move, prospect))
            if shot := chosen.get(move.order) or self._best_shot(prospect):
                where = moves.intent(ground, fighter, move.order)
                line = moves.with_shot(
                    ground, move.order, move.forecast, prospect, shot, f"{move.number}.", where
                )
                shooting.setdefault((move.number, shot), line)
        marks = {move.number: _spot(move) for move in reversed(offered) if move.number}
        for number, (line, mark) in enumerate(self._runs(offered, _MENU - len(plain)), len(marks) + 1):
            plain.append(replace(line, label=f"{number}. {line.label}"))
            marks[number] = replace(mark, label=str(number))
        open = self._open(self.squares.all())
        controls: list[Control] = [
            Menu("Move and shoot…", list(shooting.values())[:_MENU]),
            Menu("Crawl (both actions)…" if fighter.prone else "Move…", plain[:_MENU]),
            self.squares.menu(open, _COLUMN),
            *[Button("Preview a spot", Page(_PREVIEWS))] * self.afoot,
        ]
        if form := moves.other_move(ground, self.step):
            controls.append(Button("Type a move", form))
        prompt = f"Where does {fighter.name} go? Each line says who could hit it there, as they stand now."
        drawing = replace(self._grid(open), spots=tuple(marks[number] for number in sorted(marks)))
        return Panel([prompt], controls, fighter.id, drawing)

    def _runs(self, offered: Sequence[moves.NumberedMove], most: int) -> Iterator[tuple[Choice, Spot]]:
        """Both actions spent on one intent: a feature's, or to or from the nearest enemy."""
        ends = [move.order.to for move in offered]
        firsts = {move.order.why.partition(":")[0]: move for move in reversed(offered)}
        for why, first in reversed(firsts.items()):
            if most <= 0 or why in _ONE_MOVE or not isinstance(first.order, Going):
                continue
            if not (second := _onward(self._prospect(first.order), first.order.why)):
                continue
            order, onward = second
            if any(dist(order.to, end) < 1 for end in ends):
                continue
            ends.append(order.to)
            most -= 1
            run = first.order.model_copy(update={"then": order.to})
            route = onward.route._replace(cost=first.forecast.route.cost + onward.route.cost)
            risks = (*(risk for risk in first.forecast.risks if risk.when == "moving"), *onward.risks)
            there = Prospect(self.ground, self.step, run.model_copy(update={"to": order.to}))
            label = f"{moves.intent(self.ground, self.fighter, order)}, two moves"
            line = moves.line(self.ground, run, MoveForecast(route, risks), there, "", label)
            yield line, Spot(order.to, "", bool(risks))

    def previews(self) -> Panel | None:
        if not self.afoot:
            return None
        offered = [move for move in self._offered()[0] if self.reach.forecast(move.order.to)]
        offered = [move for move in offered if not move.again and not isinstance(move.order, Ride)]
        lines = [
            replace(
                moves.choice(self.ground, self.fighter, move, self._prospect(move.order)),
                action=_preview_of(move.order.to),
            )
            for move in offered
        ]
        open = self._open(self.squares.all())
        controls: list[Control] = [
            Menu("Preview…", lines[:_MENU]),
            self.squares.menu(open, _COLUMN),
            Button("Other spots", Page(MOVE)),
        ]
        drawing = replace(self._grid(open), spots=tuple(map(_spot, offered)))
        return Panel(["Pick a spot to look at. Nothing moves yet."], controls, self.fighter.id, drawing)

    def _open(self, squares: Iterable[Square]) -> dict[Square, Point]:
        """A spot in each square that can be reached: against cover if it has any, or else near its centre."""
        grid, reach, found = self.squares, self.reach, {}
        if not self.afoot:
            return {}
        landmarks: dict[Square, list[Point]] = {}
        for spot in reach.landmarks:
            landmarks.setdefault(grid.holding(spot), []).append(spot)
        for square in squares:
            x, y = grid.centre(square)
            if (
                square != grid.holding(self.fighter.at)
                and dist((x, y), self.fighter.at) < reach.inches + grid.step / 2
            ):
                tries = (
                    rounded(x + across * grid.step, y + down * grid.step) for across, down in _OFF_CENTRE
                )
                roomy = islice(filter(reach.has_room, tries), _TRIES)
                if at := next(filter(reach.forecast, chain(landmarks.get(square, ()), roomy)), None):
                    found[square] = at
        return found

    def _grid(self, open: dict[Square, Point]) -> Drawing:
        risky = (square for square, spot in open.items() if (f := self.reach.forecast(spot)) and f.risks)
        near = (
            e.at
            for e in self.ground.battle.enemies(self.fighter)
            if self.fighter.gap(e) < 2 * self.reach.inches
        )
        return Drawing(grid=self.squares.grid(open, risky) if open else None, focus=(self.fighter.at, *near))

    def column(self, letter: str) -> Panel | None:
        if not (open := self._open(self.squares.in_column(letter, self.squares.all()))):
            return None
        shooting, plain, previews = [], [], []
        for square, spot in open.items():
            order, name = self.reach.kind(to=spot), self.squares.name(square)
            forecast, prospect = self.reach.forecast(spot), self.reach.prospect(spot)
            assert forecast
            where = moves.surroundings(self.reach.walker, spot)
            plain.append(moves.line(self.ground, order, forecast, prospect, f"{name}.", where))
            previews.append(replace(plain[-1], action=_preview_of(spot)))
            if shot := self._best_shot(prospect):
                shooting.append(
                    moves.with_shot(self.ground, order, forecast, prospect, shot, f"{name}.", where)
                )
        controls: list[Control] = [
            Menu("Crawl to…" if self.fighter.prone else "Move to…", plain),
            Menu("Move and shoot…", shooting),
            Menu("Preview first…", previews),
            Button("Other spots", Page(MOVE)),
        ]
        return Panel([f"Which square of column {letter}?"], controls, self.fighter.id, self._grid(open))

    def preview(self, spot: Point) -> Panel | None:
        if not self.afoot or not (forecast := self.reach.forecast(spot)):
            return None
        fighter, order, prospect = self.fighter, self.reach.kind(to=spot), self.reach.prospect(spot)
        way = f"{inches(forecast.route.cost)} {compass(bearing(fighter.at, spot))}"
        prompt = [f"{fighter.name} would go {way}: {moves.outlook(prospect)}. Nothing has moved yet."]
        prompt += (f"{WARNING} {risk_in_full(self.ground.battle, fighter, risk)}" for risk in forecast.risks)
        prompt += _dangers(prospect)
        shots = [
            replace(line, action=order.model_copy(update={"then": line.action}))
            for line in attacks.shots(prospect.ground, prospect.fighter, prospect.shots)
        ]
        controls: list[Control] = [
            Menu("Go there and shoot…", shots[:_MENU]),
            Button("Go there", order, Tone.DANGER if forecast.risks else Tone.MAIN),
            *self._ducking(spot),
            Button("Other spots", Page(MOVE)),
        ]
        best = self._best_shot(prospect)
        marks = [self.ground.battle.fighter(best.target).at] if best and best.target else []
        enemies = list(
            dict.fromkeys([*(t.enemy.at for t in prospect.threats), *(e.at for e in prospect.chargers)])
        )
        drawing = Drawing(
            shapes=(
                *(Line((enemy, spot), stroke=Stroke.THREAT) for enemy in enemies),
                Line(forecast.route.points, stroke=Stroke.PLANNED_MOVE, side=fighter.side),
                *(Line((spot, mark), stroke=Stroke.PLANNED_SHOT, side=fighter.side) for mark in marks),
            ),
            ghosts=(
                Token(
                    spot, fighter.side, fighter.id, fighter.radius, height=prospect.fighter.floor, ghost=True
                ),
            ),
            focus=(fighter.at, *enemies, *marks),
        )
        return Panel(prompt, controls, fighter.id, drawing)

    def _ducking(self, spot: Point) -> list[Button]:
        if not isinstance(self.step, Acting) or not may(self.step, self.fighter, "take cover"):
            return []
        try:
            forecast = move_forecast(self.ground, order := TakeCover(to=spot), self.reach.walker)
        except Refusal:
            return []
        return [Button("Take cover there", order)] if forecast and not forecast.risks else []


def _spot(move: moves.NumberedMove) -> Spot:
    why = move.order.why
    purpose = _PURPOSES.get(why) or _PURPOSES.get(why.partition(":")[0], Purpose.MOVE)
    return Spot(move.order.to, str(move.number), bool(move.forecast.risks), purpose)


def _onward(first: Prospect, why: str) -> tuple[Going, MoveForecast] | None:
    """A second move with the same intent."""
    if not (first.acting and first.may("move")):
        return None
    ground, walker, (verb, _, whom) = first.ground, Walker(first.ground, first.fighter), why.partition(":")
    if suggest := {"toward": suggestions.toward, "away": suggestions.away}.get(verb):
        order: Going | None = Move(
            to=suggest(walker, ground.battle.fighter(whom), walker.movement)[1].end, why=why
        )
    else:
        offers = feature_offers(ground, first.acting)
        order = next(
            (o for o in offers if isinstance(o, Going) and o.why == why and action_of(o) == "move"), None
        )
    forecast = order and move_forecast(ground, order, walker)
    return (order, forecast) if order and forecast else None


def _dangers(prospect: Prospect) -> Iterator[str]:
    """The likeliest to put it down comes first. Only that one is given in full, to keep to one screen."""
    shots = [
        (threat, attack, attack_odds(threat.enemy, attack))
        for threat in prospect.threats
        if (attack := threat.worst())
    ]
    shots.sort(key=lambda each: -each[2].down)
    for threat, attack, odds in shots[:1]:
        how = f"{threat.enemy.title(attack.shots[0].arm)}, {COVER_NAMES[threat.cover]}"
        yield f"{threat.enemy.name} could shoot it ({how}): {chances(odds, prospect.fighter)}."
    rest = [f"{threat.enemy.id} (hit {percent(odds.hit)})" for threat, _, odds in shots[1:_NAMED]]
    if rest := rest + [threat.enemy.id for threat, _, _ in shots[_NAMED:]]:
        yield f"So could {', '.join(rest)}."
    if prospect.chargers:
        yield f"{', '.join(enemy.id for enemy in prospect.chargers)} could charge it."
    if not shots and not prospect.chargers:
        yield "No enemy could hit it there without moving first."
