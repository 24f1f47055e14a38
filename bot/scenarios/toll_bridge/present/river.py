"""The river and its debris in the picture, the summary and the panels."""

from collections.abc import Iterator, Mapping, Sequence

from bot.engine import Order
from bot.present.panels import Choice
from bot.render.scene import Area, Material, Prop, Shape, Thing
from bot.scenarios.toll_bridge.nearby import river_by
from bot.scenarios.toll_bridge.orders import Fell, Row, Rowed
from bot.scenarios.toll_bridge.river import River, may_row
from bot.scenarios.toll_bridge.sites import DEBRIS_RADIUS
from bot.systems.necromunda.board.features import Ride, Risk
from bot.systems.necromunda.board.maps import WIDTH
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import Point, bearing, compass
from bot.systems.necromunda.model.orders import Going
from bot.systems.necromunda.model.steps import Acting
from bot.systems.necromunda.present.features import Looks, RiskWords, TableChoice
from bot.systems.necromunda.present.picture import outline
from bot.systems.necromunda.present.words import WARNING
from bot.systems.necromunda.skirmish.risks import slip_chance
from bot.wording import percent


class RiverLooks(Looks):
    feature: River
    commands = ("/river",)

    def span(self) -> tuple[float, float]:
        return self.feature.site.shores

    def backdrop(self, top: float) -> Iterator[Shape]:
        yield Area(outline(self.feature.site.water, top), None, material=Material.SLUDGE, height=-1)

    def shapes(self, top: float) -> Iterator[Shape]:
        radius = DEBRIS_RADIUS * (1.4 if self.battle.on_table else 1)
        for piece in self.feature.afloat():
            yield Prop((piece.at[0], piece.at[1] - top), Thing.DEBRIS, radius, piece.label)

    def token_spots(self, place: str) -> Sequence[Point]:
        site = self.feature.site
        if place == site.name:
            return [(column, site.y - 3 + row) for row in range(8) for column in (2, WIDTH - 2)]
        if place in self.feature.places():
            return [(1.5 + 2.2 * file, site.shores[1] + rank) for rank in (1.1, 2.9) for file in range(16)]
        return [piece.at for piece in self.feature.state.debris if piece.name == place]

    def alt_text(self) -> str:
        return f"Debris afloat: {len(self.feature.afloat())}."

    def unusual_options(self) -> Iterator[str]:
        if not self.feature.site.debris_checks and self.feature.site.is_last:
            yield "leaps to and from debris take no check"

    def move_words(self, fighter: Fighter, order: Going | Ride, usual: str) -> str:
        river, (why, _, what) = self.feature, order.why.partition(":")
        if isinstance(order, Row):
            return usual or (
                f"row towards the {what}" if why else f"row {compass(bearing(fighter.at, order.to))}"
            )
        if why == "bank" and river_by(self.battle, fighter).site is river.site:
            afoot = fighter.card.boat or any(
                each.connected and each.carries(fighter) for each in river.bridges()
            )
            return f"{'towards' if river.covers(order.to) else 'onto' if afoot else 'leap to'} the {what}"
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
        if fighter.id in self.feature.state.rocking and self.feature.debris_under(fighter):
            afloat = percent(1 - slip_chance(fighter))
            text = f"If it ends its activation on debris it stays afloat {afloat} of the time (TB-12)."
            yield f"{WARNING} {text}"

    def rides(self, acting: Acting) -> Mapping[str, tuple[type[Ride], float]]:
        strength = self.battle.fighter(acting.fighter).card.stats.strength
        return {"row": (Row, strength)} if may_row(self.battle, acting) else {}

    def table_choice(self, fighter: Fighter, order: Order) -> TableChoice | None:
        if not self.feature.site.is_last:
            return None  # the other river words them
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
