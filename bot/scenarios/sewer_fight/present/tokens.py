"""The pieces in a Sewer Fight's picture: every model on the board, and every unit at a table."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from bot.engine import Mode
from bot.render.scene import Mark, Point, Role, Token
from bot.scenarios.sewer_fight.board.positions import base_width, rank_of
from bot.scenarios.sewer_fight.board.ranks import tunnels_of
from bot.scenarios.sewer_fight.board.sewer_map import Sewer, shifted
from bot.scenarios.sewer_fight.model.state import Battle, Place
from bot.systems.wh40k.model.roster import WeaponKind
from bot.systems.wh40k.model.units import Member, Unit

_RADII = {1: 0.48, 2: 0.68, 3: 1.1}
_CLEAR_OF_A_JUNCTION = 2.4  # inches from the middle of the other pipe
_NUDGES = ((0, 0), (0.5, 0.5), (-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5))


def tokens(battle: Battle, chosen: str | None, lost: Mapping[str, int]) -> list[Token]:
    """`lost` is how many models each unit has just lost."""
    pieces = _models(battle) if battle.mode is Mode.BOARD else _units(battle)
    return [
        _named(token, battle.units[token.label], chosen, lost) if token.label else token for token in pieces
    ]


def across(battle: Battle, rank: int) -> Point:
    """Towards the south or east wall."""
    x, y = battle.tunnels.headings[rank]
    return (-y, x) if 2 * x - y > 0 else (y, -x)


def _named(token: Token, unit: Unit, chosen: str | None, lost: Mapping[str, int]) -> Token:
    states = (
        (Mark.DOWN, unit.pinned),
        (Mark.BROKEN, unit.falling_back),
        (Mark.LOCKED, unit.combat is not None),
        (Mark.ACTIVE, unit.id == chosen),
    )
    marks = frozenset(mark for mark, applies in states if applies and not unit.joined)
    return replace(
        token, marks=marks, count=len(unit.figures) * (unit.card.size > 1), lost=lost.get(unit.id, 0)
    )


def _roles(unit: Unit) -> list[Role]:
    """By profile. A squad's leader is its only model with the best Attacks, Wounds and Leadership."""
    models = unit.card.models
    if unit.is_monster or unit.is_character:
        return [Role.MONSTER if unit.is_monster else Role.CHARACTER] * len(models)
    worth = [(model.a, model.w, model.ld) for model in models]
    roles = []
    for model, own in zip(models, worth, strict=True):
        leads = model.count == 1 and own == max(worth) and worth.count(own) == 1 < len(models)
        heavy = any(weapon.kind is WeaponKind.HEAVY for weapon in model.weapons)
        roles.append(Role.LEADER if leads else Role.HEAVY if heavy else Role.PLAIN)
    return roles


def _models(battle: Battle) -> Iterator[Token]:
    tunnels, ranks = battle.tunnels, dict[int, list[tuple[Member, int, Role]]]()
    for unit in battle.in_play():
        width, roles = base_width(unit), _roles(unit)
        for member in unit.members:
            ranks.setdefault(rank_of(member), []).append((member, width, roles[member.figure.profile]))
    units: dict[str, list[Token]] = {}
    taken: set[Point] = set()
    for rank, members in ranks.items():
        members.sort(key=lambda each: each[1])
        widths, way = [width for _, width, _ in members], across(battle, rank)
        edge = -sum(widths) / 2
        for member, width, role in members:
            # Large bases on their own stand staggered, now by one wall and now by the other.
            offset = (0.6 if rank % 2 else -0.6) if widths == [2] else edge + width / 2
            at, unit = _free(shifted(tunnels.points[rank], way, max(-1, min(1, offset))), taken), member.unit
            edge += width
            token = Token(at, unit.side, "", _RADII[width], role=role, unit=unit.joined or unit.id)
            units.setdefault(unit.id, []).append(token)
    for id, models in units.items():
        # The id goes on a plain model by the south or east wall, where there is room for the unit's count.
        side = across(battle, battle.units[id].figures[len(models) // 2].at or 0)
        middle = [side[axis] + sum(model.at[axis] for model in models) / len(models) for axis in (0, 1)]
        bearer = min(models, key=lambda model: math.dist(model.at, middle) + (model.role is not Role.PLAIN))
        yield from (replace(model, label=id) if model is bearer else model for model in models)


def _free(at: Point, taken: set[Point]) -> Point:
    """Ranks cross at a junction, where two models would otherwise be drawn on one spot."""
    for east, south in _NUDGES:
        if (spot := (round(at[0] + east, 2), round(at[1] + south, 2))) not in taken:
            break
    taken.add(spot)
    return spot


@lru_cache(maxsize=256)
def _own_stretch(sewer: Sewer, pipe: int) -> list[int]:
    """The ranks that nobody could take for another pipe's."""
    tunnels = tunnels_of(sewer)
    ranks = tunnels.pipes[pipe]
    others = [tunnels.points[rank] for n, each in enumerate(tunnels.pipes) if n != pipe for rank in each]
    gaps = {
        rank: min((math.dist(tunnels.points[rank], at) for at in others), default=9) for rank in ranks[1:-1]
    }
    enough = min(_CLEAR_OF_A_JUNCTION, max(gaps.values(), default=0))
    return [rank for rank, gap in gaps.items() if gap >= enough] or ranks


def ranks_at(battle: Battle, place: Place, wanted: int = 1) -> list[int]:
    """Where a table's diagram puts so many units in one place."""
    tunnels = battle.tunnels
    if place.kind == "station":
        ranks = tunnels.rooms[battle.station(place.number).site]
    elif place.kind == "pipe":
        ranks = _own_stretch(battle.sewer, place.number)
    else:
        ranks = list(tunnels.spread([tunnels.entries[place.number]], tunnels.site_of))[: 2 * wanted + 1]
    return [ranks[(2 * number + 1) * len(ranks) // (2 * wanted)] for number in range(wanted)]


def _units(battle: Battle) -> Iterator[Token]:
    places: dict[Place, list[Unit]] = {}
    for id, place in battle.places.items():
        places.setdefault(place, []).append(battle.units[id])
    for place, units in places.items():
        units.sort(key=lambda unit: (unit.side, unit.joined or unit.id))
        ranks = ranks_at(battle, place, len(units))
        tight = len(units) > 1 and math.dist(*(battle.tunnels.points[rank] for rank in ranks[:2])) < 2
        for number, (unit, rank) in enumerate(zip(units, ranks, strict=True)):
            at = shifted(battle.tunnels.points[rank], across(battle, rank), tight * (number % 2 * 1.6 - 0.8))
            roles = set(_roles(unit)) - {Role.LEADER, Role.PLAIN}
            yield Token(at, unit.side, unit.id, 0.8, role=min(roles, key=str, default=Role.PLAIN))
