"""Sewer Fight as the Discord side sees it."""

from collections.abc import Sequence, Set

from bot.engine import Mode, Order
from bot.engine.names import fold
from bot.present.panels import Panel, Summary
from bot.present.presenter import Piece, Presenter
from bot.refusal import Refusal
from bot.render.scene import Scene
from bot.scenarios.sewer_fight import RULES
from bot.scenarios.sewer_fight.board import place_names
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.model import orders
from bot.scenarios.sewer_fight.model.state import Battle, Consolidation, Phase
from bot.scenarios.sewer_fight.present import board_panel, flooding, summary, table_panel
from bot.scenarios.sewer_fight.present.choices import UNIT_PAGE, goal_of
from bot.scenarios.sewer_fight.present.move_pages import typed_rank
from bot.scenarios.sewer_fight.present.picture import scene
from bot.scenarios.sewer_fight.present.words import situation, strength
from bot.scenarios.sewer_fight.round import movement
from bot.scenarios.sewer_fight.round.readiness import fielded
from bot.systems.wh40k.model.units import Presence


class SewerFightPresenter(Presenter[Battle]):
    def summary(self, state: Battle) -> Summary:
        return summary.summary(state)

    def glance(self, state: Battle) -> Summary:
        return summary.glance(state)

    def panel(self, state: Battle, orders: Sequence[Order], page: str) -> Panel:
        if state.phase is Phase.VERDICT:
            return Panel(
                ["The last turn is over. The referee calls the result."],
                [table_panel.verdicts(state, orders)],
            )
        if state.mode is Mode.TABLE:
            return table_panel.panel(state, orders, page)
        return board_panel.panel(state, orders, page)

    def scene(self, state: Battle, orders: Sequence[Order], page: str) -> Scene:
        if not orders or state.phase is Phase.VERDICT:
            return scene(state)
        if state.mode is Mode.TABLE:
            return scene(state, focus=page.removeprefix(UNIT_PAGE))
        return self.scene_for(state, orders, page, self.panel(state, orders, page))

    def scene_for(self, state: Battle, orders: Sequence[Order], page: str, panel: Panel) -> Scene:
        if not orders or state.phase is Phase.VERDICT or state.mode is Mode.TABLE:
            return self.scene(state, orders, page)
        board = scene(state, focus=panel.focus, close=True)
        return panel.drawing.over(board) if panel.drawing else board

    def animation(self, state: Battle, scene: Scene, rules: Set[str | None]) -> Sequence[Scene]:
        return () if rules.isdisjoint(flooding.RULES) else list(flooding.frames(state, scene))

    def pieces(self, state: Battle) -> Sequence[Piece]:
        return [
            Piece(
                unit.id,
                unit.card.name,
                unit.side,
                f"{strength(unit)}, {situation(state, unit)}",
                bool(unit.figures),
            )
            for unit in state.units.values()
        ]

    def card(self, state: Battle, piece: str) -> Summary:
        return summary.card(state, state.unit(piece))

    def places(self, state: Battle, piece: str) -> Sequence[str]:
        named = list(place_names.named_places(state))
        if state.mode is Mode.TABLE:
            return named + ["reserve"] * (state.round == 1)
        legal = () if state.result else RULES.legal(state)
        goals = (
            goal_of(order) for order in legal if isinstance(order, orders.UnitOrder) and order.unit == piece
        )
        exact = [place_names.exact_name(state, goal) for goal in goals if goal is not None]
        return list(dict.fromkeys([*exact, *named]))

    def place(self, state: Battle, piece: str, where: str) -> Order:
        if state.mode is Mode.TABLE:
            return orders.Put(units=(piece,), place=place_names.find_place(state, where))
        squad = state.squad(piece)
        if squad.id != piece:
            raise Refusal(f"{piece} is with {squad.label}. Place that unit, or have {piece} leave it first.")
        if fold(where) in place_names.RESERVE_NAMES:
            return orders.Reserve(unit=squad.id)
        rank = typed_rank(state, squad, where)
        if state.steps and isinstance(step := state.steps[-1], Consolidation):
            if step.unit != squad.id:
                raise Refusal(
                    f"It is {step.unit} that may consolidate now. Place that unit, or press Stay put."
                )
            return orders.Consolidate(to=rank)
        if squad.lead.presence is not Presence.FIELD:
            return orders.Deploy(unit=squad.id, at=rank)
        return (orders.Run if state.phase is Phase.SHOOT else orders.Move)(unit=squad.id, to=rank)

    def warning(self, state: Battle, order: Order) -> str | None:
        if not isinstance(order, orders.Move | orders.Run) or state.phase not in (Phase.MOVE, Phase.SHOOT):
            return None
        squad = fielded(state, order.unit)
        if isinstance(order, orders.Run):
            return f'{squad.label} would run D6" towards there, in place of shooting.'
        march = movement.preview(Board(state), order)
        if order.to in (ends := march.ends) or not march.inches:
            return None
        short = min(state.tunnels.distances(order.to)[rank] for rank in ends)
        return f'{squad.label} would stop {short}" short, in {place_names.rank_name(state, ends[0])}.'


PRESENTER = SewerFightPresenter()
