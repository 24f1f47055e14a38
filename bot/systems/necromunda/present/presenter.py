"""A Necromunda battle as the UI sees it."""

from collections.abc import Sequence, Set

from bot.engine import Order
from bot.engine.names import find, fold
from bot.present.directions import EXAMPLE, read_heading, read_offset
from bot.present.panels import Panel, Summary
from bot.present.presenter import Piece, Presenter
from bot.refusal import Refusal
from bot.render.scene import Scene
from bot.systems.necromunda.board.features import Ride
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.typed import looks_like_a_point, read_point
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import coordinates
from bot.systems.necromunda.model.orders import Going
from bot.systems.necromunda.model.steps import Acting, Deploying, Question, Stepping
from bot.systems.necromunda.present import board_panels, card, moves, picture, summary, table_panels
from bot.systems.necromunda.present.features import looks
from bot.systems.necromunda.present.words import note
from bot.systems.necromunda.skirmish import board, table
from bot.systems.necromunda.skirmish.orders import Place, SetUp


class SkirmishPresenter(Presenter[Battle]):
    def summary(self, state: Battle) -> Summary:
        return summary.summary(state)

    def glance(self, state: Battle) -> Summary:
        return summary.glance(state)

    def rewards(self, state: Battle) -> str:
        return summary.rewards(state)

    def panel(self, state: Battle, orders: Sequence[Order], page: str) -> Panel:
        ground, step = Ground(state), state.steps[-1]
        if isinstance(step, Question):
            return board_panels.panel(ground, step, orders, page)
        return table_panels.panel(ground, orders, page)

    def scene(self, state: Battle, orders: Sequence[Order], page: str) -> Scene:
        if not (orders and page):
            return picture.scene(state, orders, page)
        return self.scene_for(state, orders, page, self.panel(state, orders, page))

    def scene_for(self, state: Battle, orders: Sequence[Order], page: str, panel: Panel) -> Scene:
        scene = picture.scene(state, orders, page)
        return panel.drawing.over(scene) if panel.drawing else scene

    def animation(self, state: Battle, scene: Scene, rules: Set[str | None]) -> Sequence[Scene]:
        moved = any(not each.animated_by.isdisjoint(rules) for each in looks(state))
        return picture.animation(state) if moved else ()

    def pieces(self, state: Battle) -> Sequence[Piece]:
        return [Piece(f.id, f.card.name, f.side, note(state, f), f.on_board) for f in state.fighters]

    def card(self, state: Battle, piece: str) -> Summary:
        return card.card(state, state.fighter(piece))

    def places(self, state: Battle, piece: str) -> Sequence[str]:
        if state.result:
            return []
        if state.on_table:
            return table.free_places(state, state.fighter(piece))
        step = state.steps[-1]
        if isinstance(step, Acting | Stepping) and step.fighter == piece:
            return list(_named_moves(state, state.fighter(piece)))
        return [f"{o.to[0]:g}, {o.to[1]:g}" for o in board_panels.posts(_on_offer(state), f"post:{piece}")]

    def place(self, state: Battle, piece: str, where: str) -> Order:
        if state.result:
            raise Refusal("This game is over. Start another with /game new.")
        fighter, step = state.present(piece), state.steps[-1]
        if state.on_table:
            return Place(fighters=(piece,), where=table.read_place(state, where))
        if isinstance(step, Deploying):
            return SetUp(fighter=piece, to=read_point(where))
        if not isinstance(step, Acting | Stepping) or step.fighter != piece:
            raise Refusal(f"{fighter.name} is not acting. Activate it first, from the controls.", "N-round")
        if spot := read_offset(where, fighter.at):
            return moves.going_to(Ground(state), step, spot)
        if looks_like_a_point(where):
            return moves.going_to(Ground(state), step, moves.typed_spot(fighter, where))
        place = table.place_names(state).get(fold(where))
        if foothold := next((each for each in Ground(state).footholds() if each.name == place), None):
            return moves.going(fighter, foothold.at)
        try:
            return find(where, _named_moves(state, fighter), "move")
        except Refusal as refusal:
            if (heading := read_heading(where)) is not None:
                return moves.as_far_as_it_can(Ground(state), step, heading)
            raise Refusal(f"{refusal} Or give coordinates (18, 12.5), or a distance: {EXAMPLE}") from None

    def warning(self, state: Battle, order: Order) -> str | None:
        if isinstance(order, Place):
            return table_panels.warning(state, order)
        return moves.warning(Ground(state), order)


PRESENTER = SkirmishPresenter()


def _on_offer(battle: Battle) -> list[Order]:
    step = battle.steps[-1]
    return list(board.on_offer(Ground(battle), step)) if isinstance(step, Question) else []


def _named_moves(battle: Battle, fighter: Fighter) -> dict[str, Order]:
    ground, named = Ground(battle), dict[str, Order]()
    for order in _on_offer(battle):
        if isinstance(order, Going | Ride):
            label = moves.intent(ground, fighter, order)
            named[f"{label} {coordinates(order.to)}" if label in named else label] = order
    return named
