"""What a squad could do from the end of a move, and who could hit it there. The rules are asked both."""

from functools import cached_property

from bot.engine import other
from bot.engine.copying import working_copy
from bot.present import spot_words
from bot.scenarios.sewer_fight.attack import charges, shooting
from bot.scenarios.sewer_fight.attack.shooting import LineOfFire
from bot.scenarios.sewer_fight.board.formation import PlannedMove, head_for
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.board.sight import Sight, view
from bot.scenarios.sewer_fight.model.orders import Consolidate, Deploy, Move, Run, Shoot
from bot.scenarios.sewer_fight.model.state import Consolidation, Phase
from bot.scenarios.sewer_fight.round import best_orders, movement
from bot.scenarios.sewer_fight.round.deployment import DeploymentArea
from bot.systems.wh40k.attack.guns import Shot
from bot.systems.wh40k.model.units import Doings, Presence, Squad
from bot.systems.wh40k.round import upkeep

Going = Move | Run | Deploy | Consolidate


def march_of(board: Board, squad: Squad, order: Going) -> PlannedMove | None:
    """Where each model goes if the dice are kind. None if nobody would get anywhere."""
    if isinstance(order, Deploy):
        return DeploymentArea(board, squad).form_up(order.at)
    if isinstance(order, Consolidate):
        step = board.battle.steps[-1]
        assert isinstance(step, Consolidation)
        assert order.to is not None
        march = head_for(board, squad, order.to, step.inches, board.walls(squad))
    else:
        march = movement.preview(board, order)
    return march if march.inches else None


def harm_words(aimed: LineOfFire, shots: list[Shot] | None = None) -> str:
    return f"~{aimed.harm(shots):.1f} {'dead' if aimed.victim.model.card.w == 1 else 'wounds'}"


class Prospect:
    """The board after the march, with the enemy as it will begin its own turn."""

    def __init__(self, board: Board, squad: Squad, order: Going, march: PlannedMove) -> None:
        self.order, self.march = order, march
        units = dict(board.battle.units)
        for foe in board.battle.units.values():
            if foe.side != squad.side:
                units[foe.id] = foe.model_copy(update={"doings": Doings()})
                upkeep.begin_turn(units[foe.id])
        ends = {id(member.figure): route[-1] for member, route in march.routes}
        for unit in squad.units:
            units[unit.id] = twin = working_copy(unit)
            twin.presence = Presence.FIELD
            for figure, copy in zip(unit.figures, twin.figures, strict=True):
                copy.at = ends[id(figure)]
        battle = board.battle.model_copy(update={"units": units})
        self.board, self.squad = Board(battle), battle.squad(squad.id)
        self.squad.note(moved=True, ran=isinstance(order, Run), busy=isinstance(order, Move) and order.boost)
        self.squad.note(
            landed=squad.lead.doings.landed or (isinstance(order, Deploy) and squad.lead.deep_striking)
        )
        self._acts = battle.phase in (Phase.MOVE, Phase.SHOOT)

    @cached_property
    def shots(self) -> list[LineOfFire]:
        """In this turn."""
        return list(shooting.lines_of_fire(self.board, self.squad)) if self._acts else []

    @cached_property
    def best_shot(self) -> LineOfFire | None:
        order = best_orders.best_shot(self.board, self.squad) if self.shots else None
        return next((a for a in self.shots if isinstance(order, Shoot) and a.target.id == order.target), None)

    @cached_property
    def watchers(self) -> dict[Squad, Sight]:
        """The enemies who could see it."""
        foes = self.board.side(other(self.squad.side))
        return {foe: seen for foe in foes if (seen := view(self.board, foe, self.squad))}

    @cached_property
    def threats(self) -> list[LineOfFire]:
        """Of those who could shoot it without moving, the ones with no cover to shoot through first."""
        lines = (aimed for foe in self.watchers for aimed in shooting.lines_of_fire(self.board, foe))
        at_it = [aimed for aimed in lines if aimed.target.id == self.squad.id]
        return sorted(at_it, key=lambda aimed: bool(aimed.view.cover))

    @cached_property
    def chargers(self) -> list[Squad]:
        foes = self.board.side(other(self.squad.side))
        return [f for f in foes if any(o.target == self.squad.id for o in charges.offers(self.board, f))]

    def outlook(self) -> str:
        """What it could still do in this turn."""
        if not self._acts:
            return ""
        shoot = spot_words.ids(aimed.target.id for aimed in self.shots)
        charge = spot_words.ids(order.target for order in charges.offers(self.board, self.squad))
        if shoot and charge:
            return (
                f"can shoot or charge {shoot}" if shoot == charge else f"can shoot {shoot}, charge {charge}"
            )
        if shoot or charge:
            return f"can shoot {shoot}" if shoot else f"can charge {charge}"
        return "" if isinstance(self.order, Run) else "no shot"

    def danger(self) -> str:
        return spot_words.dangers(
            (aimed.squad.id for aimed in self.threats),
            (foe.id for foe in self.chargers),
            in_cover=all(aimed.view.cover for aimed in self.threats),
        ) or spot_words.no_danger(unseen=not self.watchers)
