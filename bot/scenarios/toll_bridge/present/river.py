"""The river and its debris in the picture, the summary and the panels."""

from collections.abc import Iterator, Mapping, Sequence

from bot.engine import Order
from bot.present.panels import Choice
from bot.render.scene import Area, Disc, Pattern, Shape, Text
from bot.scenarios.toll_bridge import places
from bot.scenarios.toll_bridge.maps import DEBRIS_RADIUS
from bot.scenarios.toll_bridge.orders import Fell, Row, Rowed
from bot.scenarios.toll_bridge.river import may_row
from bot.scenarios.toll_bridge.state import BridgeBattle
from bot.systems.necromunda.board.features import Ride, Risk
from bot.systems.necromunda.board.maps import WIDTH
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import Point, bearing, compass
from bot.systems.necromunda.model.orders import Going
from bot.systems.necromunda.model.steps import Acting
from bot.systems.necromunda.present.features import Looks, RiskWords, TableChoice
from bot.systems.necromunda.present.picture import PALE, outline
from bot.systems.necromunda.present.words import WARNING
from bot.systems.necromunda.skirmish.risks import slip_chance
from bot.wording import percent


class RiverLooks(Looks):
    battle: BridgeBattle
    commands = ("/river",)

    def span(self) -> tuple[float, float]:
        return self.battle.map.shores

    def backdrop(self, top: float) -> Iterator[Shape]:
        north, south = self.span()
        yield Area(outline((0, north, WIDTH, south), top), "#1b4027", "#5c9a4a", Pattern.WAVES, "#3f7d40")
        yield Text((4.2, north + 1.1 - top), "Toxic river", "#a8d98a", "small")

    def shapes(self, top: float) -> Iterator[Shape]:
        radius = DEBRIS_RADIUS * (1.4 if self.battle.on_table else 1)
        for piece in self.battle.afloat():
            x, y = piece.at[0], piece.at[1] - top
            yield Disc((x, y), radius, "#7a6a50", "#c9b48a", Pattern.DOTS)
            outwards = 2.2 if 4 < x < WIDTH / 2 or x > WIDTH - 4 else -2.2
            yield Text((x - outwards, y), piece.label, PALE, "small")

    def token_spots(self, place: str) -> Sequence[Point]:
        if place == places.RIVER:
            return [(column, self.span()[0] + 3 + row) for row in range(8) for column in (2, WIDTH - 2)]
        return [piece.at for piece in self.battle.debris if piece.name == place]

    def alt_text(self) -> str:
        return f"Debris afloat: {len(self.battle.afloat())}."

    def unusual_options(self) -> Iterator[str]:
        if not self.battle.terms.debris_checks:
            yield "leaps to and from debris take no check"

    def move_words(self, fighter: Fighter, order: Going | Ride, usual: str) -> str:
        why, _, what = order.why.partition(":")
        if isinstance(order, Row):
            return (
                f"row towards the {what or why}" if why else f"row {compass(bearing(fighter.at, order.to))}"
            )
        return {"debris": f"leap to {what}", "shore": f"towards {what}"}.get(why, usual)

    def risk_words(self, fighter: Fighter, risk: Risk) -> RiskWords | None:
        chance = percent(risk.chance)
        drowns = f"{chance} that {fighter.name} drowns"
        return {
            "leap": RiskWords(
                f"leap: {chance} to drown", f"The leap takes an Initiative check: {drowns} (TB-10)."
            ),
            "capsize": RiskWords(
                f"stays afloat {percent(1 - risk.chance)}, else drowns",
                f"Ending an activation on debris risks a capsize: {drowns} (TB-12).",
            ),
            "down on debris": RiskWords(
                f"{chance} to slide off and drown", f"Going Prone on debris takes a check: {drowns} (TB-13)."
            ),
            "ledge": RiskWords(
                f"by the edge: {chance} to drown",
                f"Going Prone by the edge takes a check: {drowns} (N-ledge).",
            ),
        }.get(risk.kind)

    def reminders(self, fighter: Fighter) -> Iterator[str]:
        if fighter.id in self.battle.rocking and self.battle.debris_under(fighter):
            afloat = percent(1 - slip_chance(fighter))
            text = f"If it ends its activation on debris it stays afloat {afloat} of the time (TB-12)."
            yield f"{WARNING} {text}"

    def rides(self, acting: Acting) -> Mapping[str, tuple[type[Ride], float]]:
        strength = self.battle.fighter(acting.fighter).card.stats.strength
        return {"row": (Row, strength)} if may_row(self.battle, acting) else {}

    def table_choice(self, fighter: Fighter, order: Order) -> TableChoice | None:
        match order:
            case Rowed(fighter=fighter.id):
                detail = f'up to {order.inches:g}" · stays afloat {percent(1 - slip_chance(fighter))}'
                return TableChoice("moved", Choice(f"{WARNING} Rowed its debris", order, detail))
            case Fell(fighter=fighter.id, by=None):
                return TableChoice("happened", Choice("Fell in the river", order, "Out of Action"))
            case Fell(fighter=fighter.id, by=str(by)):
                return TableChoice(
                    "felled", Choice(f"Into the river, by {self.battle.fighter(by).name}", order)
                )
        return None
