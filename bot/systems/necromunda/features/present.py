"""Loot, a zone and an edge in the picture, the summary and the panels."""

from collections.abc import Iterator, Sequence
from math import dist

from bot.engine import Order, Side
from bot.present.panels import Choice
from bot.render.scene import Area, Mark, Material, Prop, Shape, Text, Thing
from bot.systems.necromunda.board.features import Ride
from bot.systems.necromunda.board.maps import Box
from bot.systems.necromunda.features.edge import Edge, GetThrough
from bot.systems.necromunda.features.loot import HOME, HandleLoot, Loot
from bot.systems.necromunda.features.scoring import Scoring
from bot.systems.necromunda.features.zone import Zone
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import Point, coordinates
from bot.systems.necromunda.model.orders import Going
from bot.systems.necromunda.present.features import Looks, TableChoice
from bot.systems.necromunda.present.scenery import outline
from bot.wording import counted

_BEARINGS = {"north": 0, "east": 90, "south": 180, "west": 270}
_TOKEN_ROOM = 1.7  # inches


def _middle(box: Box, top: float = 0) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2 - top


class _ScoringLooks(Looks):
    feature: Scoring

    def move_words(self, fighter: Fighter, order: Going | Ride, usual: str) -> str:
        feature = self.feature
        for name, _ in feature.aims(fighter) if order.why.startswith(feature.why("")) else ():
            if order.why == feature.why(name):
                return self._on_arrival(name) if feature.is_there(fighter, order.to) else f"towards {name}"
        return usual

    def _on_arrival(self, name: str) -> str:
        return f"to hold {name}"


class ZoneLooks(_ScoringLooks):
    feature: Zone

    def span(self) -> tuple[float, float]:
        return self.feature.site.box[1], self.feature.site.box[3]

    def shapes(self, top: float) -> Iterator[Shape]:
        site = self.feature.site
        yield Area(outline(site.box, top), None, material=Material.ZONE)
        yield Prop((site.box[0] + 0.8, site.box[1] + 0.8 - top), Thing.FLAG, side=self.feature.holder())
        if self.battle.on_table:
            yield Text((site.at[0], site.box[1] - 0.8 - top), site.name.capitalize(), size="small")

    def token_spots(self, place: str) -> Sequence[Point]:
        """A crowd spills over its border."""
        site, steps = self.feature.site, range(-3, 4)
        grid = [(site.at[0] + x * _TOKEN_ROOM, site.at[1] + y * _TOKEN_ROOM) for x in steps for y in steps]
        return sorted(grid, key=lambda spot: dist(spot, site.at)) if place == site.name else ()

    def alt_text(self) -> str:
        holder = self.feature.holder()
        who = "Nobody holds" if holder is None else f"{self.battle.name(holder)} hold"
        return f"{who} the {self.feature.site.name}."

    def status(self) -> list[str]:
        site = self.feature.site
        when = (
            "each round"
            if self.battle.round >= site.from_round
            else f"each round from round {site.from_round}"
        )
        return [f"{self.alt_text()} Having more fighters there scores {site.points} {when}."]

    def strength(self, side: Side) -> str | None:
        holders = self.feature.holders(side)
        return f"{len(holders)} at the {self.feature.site.name}" if holders else None


class EdgeLooks(_ScoringLooks):
    feature: Edge

    def shapes(self, top: float) -> Iterator[Shape]:
        if not self.battle.on_table:
            box = self.feature.box
            yield Area(outline(box), None, material=Material.ZONE)
            yield Prop(_middle(box), Thing.EXIT, 0.8, bearing=_BEARINGS[self.feature.site.edge])

    def alt_text(self) -> str:
        return f"The {self.feature.site.name} is on the {self.feature.site.edge} edge."

    def status(self) -> list[str]:
        edge, site = self.feature, self.feature.site
        gangs = [self.battle.name(side) for side in (0, 1) if edge.is_for(side)]
        when = "" if max(1, self.battle.round) >= site.from_round else f" from round {site.from_round}"
        who = "Each fighter" + f" of {gangs[0]}" * (len(gangs) == 1)
        return [f"{who} who leaves by the {site.name} ({site.edge} edge){when} scores {site.points}."]

    def note(self, fighter: Fighter) -> str | None:
        return f"through the {self.feature.site.name}" if fighter.id in self.feature.state.through else None

    def _on_arrival(self, name: str) -> str:
        return f"{'out by' if self.feature.is_open else 'up to'} {name}"

    def reminders(self, fighter: Fighter) -> Iterator[str]:
        edge = self.feature
        if edge.is_open and edge.is_free(fighter) and edge.arrived(fighter):
            yield f"If it ends its activation here, it leaves by the {edge.site.name} and scores."

    def table_choice(self, fighter: Fighter, order: Order) -> TableChoice | None:
        site = self.feature.site
        if order != GetThrough(fighter=fighter.id, edge=site.name):
            return None
        return TableChoice("moved", Choice(f"Left by the {site.name}", order, counted(site.points, "point")))


class LootLooks(_ScoringLooks):
    feature: Loot

    def shapes(self, top: float) -> Iterator[Shape]:
        """A table's diagram shows only what lies where it began."""
        loot, table = self.feature, self.battle.on_table
        heaps = sum(isinstance(each, Loot) for each in self.battle.features)
        initial = loot.site.name[0].upper() * (heaps > 1)
        for number, piece in enumerate(loot.state.pieces, 1):
            if piece.is_loose and (not table or piece.place == self.battle.place_at(piece.at)):
                yield Prop((piece.at[0], piece.at[1] - top), Thing.LOOT, 0.6, f"{initial}{number}")
        for side in {self.battle.fighter(each.carrier).side for each in loot.state.pieces if each.carrier}:
            yield from [Area(outline(self.battle.zone(side)), None, material=Material.ZONE)] * (not table)

    def span(self) -> tuple[float, float]:
        depths = [y for _, y in self.feature.site.at]
        return min(depths) - 1, max(depths) + 1

    def marks(self, fighter: Fighter) -> list[Mark]:
        return [Mark.CARRYING] if self.feature.load_of(fighter) else []

    def alt_text(self) -> str:
        loose = [
            f"{name} {f'({piece.place})' if self.battle.on_table else coordinates(piece.at)}"
            for name, piece in self.feature.pieces().items()
            if piece.is_loose
        ]
        return f"Loose: {', '.join(loose)}." if loose else f"No {self.feature.site.name} lies loose."

    def status(self) -> list[str]:
        site, count = self.feature.site, sum(piece.is_loose for piece in self.feature.state.pieces)
        loose = self.alt_text() if self.battle.on_table else f"Loot loose: {count}."
        return [f"{loose} Each {site.name} carried to your deployment zone scores {site.points}."]

    def strength(self, side: Side) -> str | None:
        carriers = [fighter.id for fighter in self.battle.crew(side) if self.feature.load_of(fighter)]
        return f"{', '.join(carriers)} carrying" if carriers else None

    def note(self, fighter: Fighter) -> str | None:
        load = fighter.on_board and self.feature.load_of(fighter)
        return f"carrying {load}" if load else None

    def _on_arrival(self, name: str) -> str:
        return "home with the loot" if name == HOME else f"to pick up {name}"

    def reminders(self, fighter: Fighter) -> Iterator[str]:
        loot = self.feature
        if loot.is_free(fighter) and loot.aims(fighter) and loot.arrived(fighter):
            deed = "brings its loot home" if loot.load_of(fighter) else f"picks up the {loot.site.name}"
            yield f"If it ends its activation here, it {deed}."

    def table_choice(self, fighter: Fighter, order: Order) -> TableChoice | None:
        if not (
            isinstance(order, HandleLoot)
            and order.fighter == fighter.id
            and order.piece in self.feature.pieces()
        ):
            return None
        words = {"pick up": "Picked up {}", "bring home": "Brought {} home", "drop": "Dropped {}"}
        return TableChoice("happened", Choice(words[order.deed].format(order.piece), order))
