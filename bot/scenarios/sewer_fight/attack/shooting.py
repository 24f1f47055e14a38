"""The Shooting phase on the board: who fires what at whom, and where templates and blasts fall."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from bot.engine import Play, Weight, other
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.board.formation import face
from bot.scenarios.sewer_fight.board.positions import Board, rank_of
from bot.scenarios.sewer_fight.board.sewer_map import dot, heading, nearer_way
from bot.scenarios.sewer_fight.board.sight import (
    Sight,
    clear_shot_bs,
    nearest_seen,
    sight_words,
    sightline,
    tell_shot,
    view,
)
from bot.scenarios.sewer_fight.model.orders import Shoot
from bot.scenarios.sewer_fight.model.standing_orders import front_dies
from bot.scenarios.sewer_fight.model.state import Battle, Wounding
from bot.scenarios.sewer_fight.round.readiness import fielded, forbid
from bot.systems.wh40k.attack.guns import TEMPLATE_LENGTH, Gun, Shot
from bot.systems.wh40k.attack.odds import Victim, volley_harm
from bot.systems.wh40k.attack.shooting import (
    Volley,
    best_shots,
    check_twice,
    doubled,
    fires_twice_by,
    harm_to,
    is_doubled,
    shots_open_to,
    splits_fire_by,
    spoils_charge,
    why_no_guns,
)
from bot.systems.wh40k.attack.shooting_dice import Scatter
from bot.systems.wh40k.attack.wounds import cover_save
from bot.systems.wh40k.model.conditions import Condition
from bot.systems.wh40k.model.roster import Weapon
from bot.systems.wh40k.model.units import Member, Squad
from bot.systems.wh40k.round.movement import charge_distance, why_no_charge
from bot.systems.wh40k.round.readiness import why_idle

_SECOND_TARGETS = 2  # offered with each target of a squad that may split its fire: the nearest


def why_no_shot_or_run(squad: Squad) -> str | None:
    doings = squad.lead.doings
    return why_idle(squad) or ("has already shot or run this turn" if doings.ran or doings.fired else None)


def why_no_shot(squad: Squad) -> str | None:
    return why_no_shot_or_run(squad) or why_no_guns(squad)


def guns_of(squad: Squad) -> list[Weapon]:
    """Also those of its models that have died."""
    return [w for unit in squad.units for model in unit.card.models for w in model.weapons if w.is_gun]


def possible_shots(member: Member, gap: int, *, clear: bool, still: bool) -> list[Shot]:
    """One for each of its guns that can fire, with the bonus of SF-6."""
    return shots_open_to(member, gap, clear_shot_bs(member.bs) if clear else member.bs, still=still)


class LineOfFire:
    """The board's answers about one squad's shots at another."""

    def __init__(self, board: Board, squad: Squad, target: Squad, seen: Sight) -> None:
        self.board, self.squad, self.target, self.view = board, squad, target, seen

    @cached_property
    def victim(self) -> Victim:
        return Victim(self.target, cover_save(self.target, self.view.cover))

    def shots(self, *, light: bool = False, twice: bool = False) -> list[Shot]:
        """Each model fires whatever should do most harm."""
        chosen: dict[tuple[tuple[str, int], int], list[Shot]] = {}
        shots = []
        for member in self._firers():
            if (key := (member.kind, rank_of(member))) not in chosen:
                usable = self._usable(member, light=light)
                chosen[key] = best_shots(usable, harm_to(self.victim)) if len(usable) > 1 else usable
            shots += [shot.by(member) for shot in chosen[key]]
        return doubled(self.squad, shots) if twice else shots

    def harm(self, shots: list[Shot] | None = None) -> float:
        """The wounds that these shots, or its usual ones, should take off."""
        return self.victim.capped(volley_harm(shots or self.shots(), self.victim))

    def can_fire(self, *, light: bool = False) -> bool:
        kinds = {(member.kind, rank_of(member)): member for member in self._firers()}
        return any(self._usable(member, light=light) for member in kinds.values())

    def _firers(self) -> Iterator[Member]:
        return (member for member in self.squad.members if member.figure.at in self.view.gaps)

    def _usable(self, member: Member, *, light: bool) -> list[Shot]:
        rank, still = rank_of(member), not self.squad.lead.doings.moved
        shots = possible_shots(member, self.view.gaps[rank], clear=self.view.screen is None, still=still)
        for shot in shots:
            shot.covered = self._covered(rank, shot.gun)
        return [shot for shot in shots if shot.covered and not (light and shot.gun.bars_charge)]

    def _covered(self, eye: int, gun: Gun) -> int:
        if gun.template:
            return self._models_in(self._flame(eye, gun))
        if radius := gun.blast:
            mark = self._mark(eye, gun)
            return 0 if mark is None else self._models_in(self._disc(mark, radius))
        return 1

    def _models_in(self, ranks: Iterable[int]) -> int:
        return sum(self.board.ranks[self.target.id][rank] for rank in ranks)

    def _lines(self, eye: int, reach: int) -> Iterator[list[int]]:
        """To each rank of the target in sight and range, that rank included."""
        for mark in sorted(self.board.ranks[self.target.id]):
            if (line := sightline(self.board, eye, mark)) is not None and len(line) <= reach:
                yield [*line, mark]

    def _flame(self, eye: int, gun: Gun) -> list[int]:
        """A gun that reaches further than its template is long covers only the far end."""
        friends = self.board.held[self.squad.side]
        flames = (line[-TEMPLATE_LENGTH:] for line in self._lines(eye, gun.reach))
        return max((flame for flame in flames if friends.isdisjoint(flame)), key=self._models_in, default=[])

    def _disc(self, centre: int, radius: int) -> Iterable[int]:
        return self.board.tunnels.spread([centre], self.board.shut, radius)

    def _mark(self, eye: int, gun: Gun) -> int | None:
        friends, radius = self.board.held[self.squad.side], gun.blast
        marks = (line[-1] for line in self._lines(eye, gun.reach))
        safe = (mark for mark in marks if friends.isdisjoint(self._disc(mark, radius)))
        return max(safe, key=lambda mark: self._models_in(self._disc(mark, radius)), default=None)

    def landing(self, shot: Shot, scatter: Scatter) -> Iterable[tuple[Squad, int]]:
        eye = rank_of(shot.member)
        under: Iterable[int] = ()
        if shot.gun.template:
            under = self._flame(eye, shot.gun)
        elif (mark := self._mark(eye, shot.gun)) is not None:
            under = self._disc(self._scattered(eye, mark, scatter), shot.gun.blast)
        caught: Counter[Squad] = Counter()
        for rank in under:
            for squad in self.board.standing.get(rank, ()):
                caught[squad] += self.board.ranks[squad.id][rank]
        return caught.items()

    def _scattered(self, eye: int, mark: int, scatter: Scatter) -> int:
        """Long or short along the line of fire, whichever the arrow is nearer, until it meets a wall."""
        points, neighbours = self.board.tunnels.points, self.board.tunnels.neighbours
        before = [eye, *(sightline(self.board, eye, mark) or ())][-1]
        along = heading(points[before], points[mark])
        way = nearer_way(along, scatter.bearing)
        for _ in range(scatter.inches):
            ahead = [
                near
                for near in neighbours[mark]
                if way * dot(heading(points[mark], points[near]), along) > 0.99
            ]
            if not ahead or ahead[0] in self.board.shut:
                break
            mark = ahead[0]
        return mark


def aim(board: Board, squad: Squad, target: Squad) -> LineOfFire | None:
    seen = None if target.locked or target.side == squad.side else view(board, squad, target)
    return LineOfFire(board, squad, target, seen) if seen else None


def _targets(board: Board, squad: Squad) -> list[Squad]:
    """A squad that is lurking has only the nearest."""
    foes = board.side(other(squad.side))
    if not squad.has_condition(Condition.LURKING):
        return foes
    return [*filter(None, [nearest_seen(board, squad, (foe for foe in foes if not foe.locked))])]


def lines_of_fire(board: Board, squad: Squad) -> Iterator[LineOfFire]:
    """To each target that it can shoot now."""
    if why_no_shot(squad) or not guns_of(squad):
        return
    for target in _targets(board, squad):
        if (aimed := aim(board, squad, target)) and aimed.can_fire():
            yield aimed


def _split(
    main: LineOfFire, second: LineOfFire, *, light: bool = False, twice: bool = False
) -> tuple[list[Shot], list[Shot]] | None:
    """The shots at each. The model that turns aside is the one that gains most by it, or loses least."""
    shots, others = (aimed.shots(light=light, twice=twice) for aimed in (main, second))

    def without(firer: Member) -> tuple[list[Shot], list[Shot]]:
        rest = [shot for shot in shots if shot.member.figure is not firer.figure]
        return rest, [shot for shot in others if shot.member.figure is firer.figure]

    firers = {(shot.member.kind, rank_of(shot.member)): shot.member for shot in others}
    return max(
        (way for way in map(without, firers.values()) if way[0]),
        key=lambda way: volley_harm(way[0], main.victim) + volley_harm(way[1], second.victim),
        default=None,
    )


def volleys(board: Board, order: Shoot) -> list[tuple[LineOfFire, list[Shot]]]:
    """The shots at its target, and then any at its second. Raises Refusal if it has none at either."""
    squad = board.battle.squad(order.unit)

    def line_to(id: str) -> LineOfFire:
        target = board.battle.squad(id)
        aimed = aim(board, squad, target) if any(f.id == target.id for f in _targets(board, squad)) else None
        if not aimed or not aimed.can_fire(light=order.light):
            raise Refusal(
                f"{squad.label} has no shot at {target.label}: it needs sight, range and an unlocked enemy."
            )
        return aimed

    main = line_to(order.target)
    if not order.aside:
        return [(main, main.shots(light=order.light, twice=order.twice))]
    second = line_to(order.aside)
    allowed = splits_fire_by(squad) and second.target.id != main.target.id
    if not allowed or not (both := _split(main, second, light=order.light, twice=order.twice)):
        raise Refusal(
            f"{squad.label} cannot split its fire: that takes a rule that allows it, two targets, "
            "and a model with a shot at each.",
            "40K-ABILITIES",
        )
    return [(main, both[0]), (second, both[1])]


def offers(board: Board, squad: Squad) -> Iterator[Shoot]:
    lines = list(lines_of_fire(board, squad))
    for aimed in lines:
        yield Shoot(unit=squad.id, target=aimed.target.id)
        if fires_twice_by(squad) and any(is_doubled(squad, shot) for shot in aimed.shots()):
            yield Shoot(unit=squad.id, target=aimed.target.id, twice=True)
        could_charge = not why_no_charge(squad) and aimed.view.gap <= charge_distance(squad)
        if could_charge and aimed.can_fire(light=True) and spoils_charge(aimed.shots()):
            yield Shoot(unit=squad.id, target=aimed.target.id, light=True)
    if len(lines) > 1 and splits_fire_by(squad):
        for aimed in lines:
            others = sorted((each for each in lines if each is not aimed), key=lambda each: each.view.gap)
            for second in others[:_SECOND_TARGETS]:
                if _split(aimed, second):
                    yield Shoot(unit=squad.id, target=aimed.target.id, aside=second.target.id)


def fire_as_chosen(battle: Battle, play: Play) -> None:
    """The next shot that was chosen with a move. A unit that has lost it may still do something else."""
    id = next(iter(battle.shots))
    target, board = battle.shots.pop(id), Board(battle)
    squad = next((s for s in board.side(battle.active) if any(unit.id == id for unit in s.units)), None)
    if squad is None:
        return
    if squad.id != id:
        play.tell("40K-SHOOT", f"{id} has joined {squad.label}, and fires only with it.", side=squad.side)
    elif any(aimed.target.id == target for aimed in lines_of_fire(board, squad)):
        shoot(battle, Shoot(unit=id, target=target), play)
    else:
        play.tell("40K-SHOOT", f"{squad.label} has no shot at {target} now, and holds fire.", side=squad.side)


def shoot(battle: Battle, order: Shoot, play: Play) -> None:
    squad = fielded(battle, order.unit)
    forbid(squad, why_no_shot(squad), "shoot")
    check_twice(squad, twice=order.twice)
    # The steps are a stack, and the main target saves first.
    for aimed, shots in reversed(volleys(Board(battle), order)):
        _fire(aimed, shots, order, play)


def _fire(aimed: LineOfFire, shots: list[Shot], order: Shoot, play: Play) -> None:
    board, battle, squad, target = aimed.board, aimed.board.battle, aimed.squad, aimed.target
    tell_shot(battle, play, squad, target.label, aimed.view.screen, Weight.DETAIL)
    sight = sight_words(battle, aimed.view)
    if order.aside and (name := splits_fire_by(squad)):
        sight += f"; {name}"
    volley = Volley(squad, target, shots, aimed.view.cover, sight, aimed.landing, order.twice)
    # The target saves before any other squad that is caught.
    for struck, wounds, story in reversed(volley.fire(play)):
        cover = volley.cover
        if struck.id != target.id:
            seen = view(board, squad, struck) if struck.id != squad.id else None
            cover = seen.cover if seen else None
            story += f" ({sight_words(battle, seen)})" if seen and cover else ""
        face(board.tunnels, struck, aimed.view.eye, front_dies=front_dies(play, struck.side))
        battle.steps.append(
            Wounding(
                unit=struck.id,
                wounds=wounds,
                by=squad.side,
                story=story,
                cover=cover,
                may_go_to_ground=struck.side != squad.side,
            )
        )
