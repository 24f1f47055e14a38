"""A squad's pages for going somewhere: the offered spots, a column of the grid, and a preview of one spot.

Every rank within reach is tried, which is dear, so nothing here runs until its page is opened.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from math import cos, radians, sin

from bot.engine import Order, other
from bot.present import spot_words
from bot.present.directions import read_heading, read_offset
from bot.present.panels import Button, Choice, Control, Drawing, Menu, Page, Panel, Tone
from bot.present.squares import Square, Squares
from bot.refusal import Refusal
from bot.render.scene import Line, Point, Purpose, Spot, Stroke, Token
from bot.scenarios.sewer_fight.attack.shooting import LineOfFire
from bot.scenarios.sewer_fight.board import sewer_map
from bot.scenarios.sewer_fight.board.place_names import exact_name, find_rank, rank_at
from bot.scenarios.sewer_fight.board.positions import Board, ranks_of
from bot.scenarios.sewer_fight.model.orders import Consolidate, Deploy, Move, Run
from bot.scenarios.sewer_fight.model.state import Battle, Consolidation, Phase
from bot.scenarios.sewer_fight.present import choices
from bot.scenarios.sewer_fight.present.choices import MENU_LENGTH, UNIT_PAGE, goal_of
from bot.scenarios.sewer_fight.present.prospects import Going, Prospect, harm_words, march_of
from bot.scenarios.sewer_fight.present.words import named
from bot.scenarios.sewer_fight.round import movement
from bot.scenarios.sewer_fight.round.deployment import DeploymentArea
from bot.systems.wh40k.model.units import Presence, Squad
from bot.systems.wh40k.round.movement import LONGEST_RUN, move_distance

_PREVIEWS, _PREVIEW = "previews", "@"
_ALONG = 0.9  # the cosine of the widest angle at which a pipe still leads in a direction
_PURPOSES = {
    spot_words.BEST_SHOT: Purpose.SHOT,
    spot_words.FROM_COVER: Purpose.COVER,
    spot_words.OUT_OF_SIGHT: Purpose.HIDDEN,
}


def _goal(order: Going) -> int:
    goal = goal_of(order)
    assert goal is not None
    return goal


class MovePages:
    """`own` are the squad's legal orders, which may be in brief."""

    def __init__(self, board: Board, squad: Squad, own: Sequence[Order]) -> None:
        self.board, self.squad, self.points = board, squad, board.tunnels.points
        self.suggested: list[Going] = [o for o in own if isinstance(o, Going) and goal_of(o) is not None]
        if self.suggested and isinstance(self.suggested[0], Move | Run):
            offers = movement.move_offers if board.battle.phase is Phase.MOVE else movement.run_offers
            self.suggested = [order for order in offers(board, squad) if isinstance(order, Going)]
        self._prospects: dict[Order, Prospect] = {}
        self._home = Page(UNIT_PAGE + squad.id)

    def _page(self, part: object) -> Page:
        return Page(f"{self._home.name}:{part}")

    @cached_property
    def anywhere(self) -> dict[int, Going]:
        """By rank, an order for each that the squad's leading model can get to."""
        board, squad, battle = self.board, self.squad, self.board.battle
        if not self.suggested:
            return {}
        if squad.lead.presence is not Presence.FIELD:
            area = DeploymentArea(board, squad)
            return {rank: Deploy(unit=squad.id, at=rank) for rank in sorted(area.heads) if area.form_up(rank)}
        make: Callable[[int], Going]
        if battle.steps and isinstance(step := battle.steps[-1], Consolidation):
            inches, make = step.inches, lambda rank: Consolidate(to=rank)
        elif battle.phase is Phase.MOVE:
            inches, make = move_distance(squad), lambda rank: Move(unit=squad.id, to=rank)
        elif movement.forced_goal(board, squad) is None:
            inches, make = LONGEST_RUN, lambda rank: Run(unit=squad.id, to=rank)
        else:
            return {}
        near = board.tunnels.spread(board.ranks[squad.id], board.walls(squad), inches)
        orders = {rank: make(rank) for rank in near}
        return {
            rank: order
            for rank, order in orders.items()
            if (march := march_of(board, squad, order)) and rank in march.ends
        }

    def prospect(self, order: Going) -> Prospect:
        if not (found := self._prospects.get(order)):
            march = march_of(self.board, self.squad, order)
            assert march
            found = self._prospects[order] = Prospect(self.board, self.squad, order, march)
        return found

    def _best(self) -> dict[Going, str]:
        """A sure move comes before any that dice may cut short, and a suggested one before its equals."""
        board = self.board
        if self.squad.lead.presence is not Presence.FIELD:
            return {}
        every = [self.prospect(order) for order in dict.fromkeys([*self.suggested, *self.anywhere.values()])]

        def is_sure(there: Prospect) -> bool:
            return not there.march.crossing(board.obstacles)

        def merit(there: Prospect) -> tuple[bool, float]:
            return is_sure(there), round(there.best_shot.harm(), 6) if there.best_shot else 0

        shooting = [there for there in every if there.best_shot]
        covered = [there for there in shooting if all(seen.cover for seen in there.watchers.values())] or [
            there
            for there in shooting
            if any(seen.cover for foe, seen in there.watchers.items() if foe.id == _target(there))
        ]
        hidden = [there for there in every if not there.watchers]
        best = {}
        if 0 < len(hidden) < len(every):
            best[max(hidden, key=is_sure).order] = spot_words.OUT_OF_SIGHT
        if covered:
            best[max(covered, key=merit).order] = spot_words.FROM_COVER
        if shooting and not (covered and max(map(merit, covered)) >= max(map(merit, shooting))):
            best[max(shooting, key=merit).order] = spot_words.BEST_SHOT
        return dict(reversed(best.items()))

    @cached_property
    def _numbered(self) -> list[tuple[Going, Choice, Spot]]:
        """The best spots, then any station, then the rest from the foremost back."""
        tunnels, best = self.board.tunnels, self._best()
        ahead = tunnels.distances(tunnels.entries[other(self.squad.side)])
        rest = sorted(self.suggested, key=lambda o: (_goal(o) not in tunnels.site_of, ahead[_goal(o)]))
        found = []
        for number, order in enumerate(dict.fromkeys([*best, *rest]), 1):
            line, risky = choices.going(self.board, self.squad, order, number, self.prospect(order))
            if why := best.get(order):
                line = replace(line, label=line.label.replace(". ", f". {why.capitalize()} · ", 1))
            purpose = _PURPOSES.get(why or "", Purpose.MOVE)
            found.append((order, line, Spot(self.points[_goal(order)], str(number), risky, purpose)))
        return found

    @property
    def lines(self) -> list[Choice]:
        return [line for _, line, _ in self._numbered]

    def _with_shots(self, lines: Iterable[tuple[Going, Choice]]) -> Menu:
        """Each of these moves that has a shot, with it."""
        found = []
        for order, line in lines:
            if isinstance(order, Move) and (aimed := (there := self.prospect(order)).best_shot):
                mark, _, words = line.label.partition(" ")
                detail = [harm_words(aimed), there.danger(), line.detail.partition(" · ")[0]]
                if line.detail.startswith("terrain"):
                    detail.insert(0, detail.pop())
                with_shot = order.model_copy(update={"shoot": aimed.target.id})
                found.append(
                    Choice(f"{mark} Shoot {aimed.target.id} · {words}", with_shot, " · ".join(detail))
                )
        return Menu("Move, then shoot in the Shooting phase…", found[:MENU_LENGTH])

    @cached_property
    def _squares(self) -> tuple[Squares, dict[Square, list[int]]]:
        """The grid, and the ranks in each of its squares."""
        points = [self.points[rank] for rank in self.anywhere]
        x, y = (round((min(each) + max(each)) / 2) for each in zip(*points, strict=True))
        squares = Squares((x, y), max(3, *(max(abs(across - x), abs(down - y)) for across, down in points)))
        ranks: dict[Square, list[int]] = {}
        for rank in self.anywhere:
            ranks.setdefault(squares.holding(self.points[rank]), []).append(rank)
        return squares, ranks

    @property
    def shooting(self) -> Menu:
        return self._with_shots((order, line) for order, line, _ in self._numbered)

    @property
    def other_spots(self) -> list[Control]:
        if not self.anywhere:
            return []
        squares, ranks = self._squares
        return [squares.menu(ranks, self._page("").name), Button("Preview a spot", self._page(_PREVIEWS))]

    @property
    def _focus(self) -> tuple[Point, ...]:
        """Close enough to tell the squares apart."""
        return (
            tuple(self.points[rank] for rank in (*self.board.ranks.get(self.squad.id, ()), *self.anywhere))
            if self.anywhere
            else ()
        )

    @property
    def drawing(self) -> Drawing:
        grid = self._squares[0].grid(self._squares[1]) if self.anywhere else None
        return Drawing(tuple(spot for _, _, spot in self._numbered), grid, focus=self._focus)

    def page(self, part: str) -> Panel | None:
        """One of those that its own page leads to. None if there is no such page now."""
        if not self.anywhere:
            return None
        if part == _PREVIEWS:
            lines = [
                replace(line, action=self._page(f"{_PREVIEW}{_goal(o)}")) for o, line, _ in self._numbered
            ]
            controls = [Menu("Preview…", lines), self.other_spots[0], Button("Other spots", self._home)]
            return Panel(
                ["Pick a spot to look at. Nothing moves yet."], controls, self.squad.id, self.drawing
            )
        orders = {f"{_PREVIEW}{_goal(order)}": order for order in (*self.anywhere.values(), *self.suggested)}
        return self._preview(orders[part]) if part in orders else self._column(part)

    def _column(self, letter: str) -> Panel | None:
        squares, ranks = self._squares
        if not (column := squares.in_column(letter, ranks)):
            return None
        lines = []
        for square in column:
            for rank in sorted(ranks[square], key=self.points.__getitem__):
                order = self.anywhere[rank]
                line, _ = choices.going(self.board, self.squad, order, 0, self.prospect(order))
                lines.append((order, replace(line, label=f"{squares.name(square)}. {self._name(rank)}")))
        previews = [replace(line, action=self._page(f"{_PREVIEW}{_goal(order)}")) for order, line in lines]
        controls: list[Control] = [
            Menu("Go to…", [line for _, line in lines]),
            self._with_shots(lines),
            Menu("Preview first…", previews),
            Button("Other spots", self._home),
        ]
        drawing = Drawing(grid=squares.grid(column), focus=self._focus)
        return Panel([f"Which square of column {letter}?"], controls, self.squad.id, drawing)

    def _name(self, rank: int) -> str:
        tunnels, name = self.board.tunnels, exact_name(self.board.battle, rank)
        room = tunnels.rooms[tunnels.site_of[rank]] if rank in tunnels.site_of else None
        return f'{name}, {room.index(rank) + 1}" in' if room else name

    def _preview(self, order: Going) -> Panel:
        squad, there, points = self.squad, self.prospect(order), self.points
        line, risky = choices.going(self.board, squad, order, 0)
        threats = sorted(there.threats, key=LineOfFire.harm, reverse=True)
        way = " · ".join(filter(None, (line.detail.partition(" · ")[0], there.outlook())))
        prompt = [
            f"{named(squad.lead)} to {self._name(_goal(order))}: {way}. Nothing has moved yet.",
            *_dangers(threats, there.chargers),
        ]
        shots = [
            Choice(
                f"Shoot {named(a.target.lead)}",
                order.model_copy(update={"shoot": a.target.id}),
                harm_words(a),
            )
            for a in there.shots
            if isinstance(order, Move)
        ]
        controls: list[Control] = [
            Menu("Go there, then shoot…", shots[:MENU_LENGTH]),
            Button("Go there", order, Tone.DANGER if risky else Tone.MAIN),
            Button("Other spots", self._home),
        ]
        route = [points[rank] for rank in there.march.routes[0][1]]
        eyes = [points[aimed.view.eye] for aimed in threats]
        shapes = [Line((eye, route[-1]), stroke=Stroke.THREAT) for eye in eyes]
        if len(route) > 1:
            shapes.append(Line(tuple(route), stroke=Stroke.PLANNED_MOVE, side=squad.side))
        if best := there.best_shot:
            eye, inches = best.view.eye, self.board.tunnels.distances(best.view.eye)
            eyes.append(points[min(there.board.ranks[best.target.id], key=inches.__getitem__)])
            shapes.append(Line((points[eye], eyes[-1]), stroke=Stroke.PLANNED_SHOT, side=squad.side))
        ghosts = [
            Token(points[rank], squad.side, "" if number else squad.id, ghost=True)
            for number, rank in enumerate(dict.fromkeys(there.march.ends))
        ]
        drawing = Drawing(shapes=tuple(shapes), ghosts=tuple(ghosts), focus=(route[0], *eyes))
        return Panel(prompt, controls, squad.id, drawing)


def _dangers(threats: Sequence[LineOfFire], chargers: Sequence[Squad]) -> Iterator[str]:
    """Only the worst threat, which comes first, is given in full, to keep to one screen."""
    for aimed in threats[:1]:
        cover = f"{aimed.view.cover}+ cover" if aimed.view.cover else "no cover"
        yield f"{named(aimed.squad.lead)} could shoot it ({cover}): {harm_words(aimed)}."
    if rest := [f"{aimed.squad.id} (~{aimed.harm():.1f})" for aimed in threats[1:]]:
        yield f"So could {spot_words.ids(rest)}."
    if chargers:
        yield f"{spot_words.ids(foe.id for foe in chargers)} could charge it."
    if not threats and not chargers:
        yield "No enemy could hit it there without moving first."


def _target(there: Prospect) -> str | None:
    return there.best_shot.target.id if there.best_shot else None


def typed_rank(battle: Battle, squad: Squad, typed: str) -> int:
    """A named place; or else so far in some direction, from whichever of its models is furthest that way."""
    try:
        return find_rank(battle, typed)
    except Refusal:
        heading, offset = read_heading(typed), read_offset(typed, (0, 0))
        if squad.lead.presence is not Presence.FIELD or (heading is None and offset is None):
            raise
    points = battle.tunnels.points
    x, y = offset or (sin(radians(heading or 0)), -cos(radians(heading or 0)))
    front = max(ranks_of(*squad.units), key=lambda rank: points[rank][0] * x + points[rank][1] * y)
    if offset:
        return rank_at(battle, (points[front][0] + x, points[front][1] + y))
    for _ in range(move_distance(squad)):
        onward = (near for near in battle.tunnels.neighbours[front] if near not in battle.tunnels.site_of)
        front = next(
            (
                near
                for near in onward
                if sewer_map.dot(sewer_map.heading(points[front], points[near]), (x, y)) > _ALONG
            ),
            front,
        )
    if front in ranks_of(*squad.units):
        raise Refusal(
            f"No pipe leads that way from {squad.label}. Name a place, or another direction.", "SF-1"
        )
    return front
