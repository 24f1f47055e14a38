"""The bridge in the picture, the summary and the panels."""

from collections.abc import Iterator, Sequence
from math import dist

from bot.engine import SIDES, Side
from bot.present.panels import Section, Summary
from bot.render.scene import Area, Pattern, Shape
from bot.scenarios.toll_bridge import places
from bot.scenarios.toll_bridge.bridge import PIVOT_CHANCE, lies
from bot.scenarios.toll_bridge.crossings import BRIDGE
from bot.scenarios.toll_bridge.ending import first_deciding_round, who_holds
from bot.scenarios.toll_bridge.scenario import FIRST_PIVOT
from bot.scenarios.toll_bridge.state import BridgeBattle
from bot.systems.necromunda.board.features import Ride, Risk
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.orders import Going
from bot.systems.necromunda.present.features import Looks, RiskWords
from bot.systems.necromunda.present.picture import HAZARD, outline
from bot.systems.necromunda.present.words import dots, falling, note
from bot.wording import percent


class BridgeLooks(Looks):
    battle: BridgeBattle
    commands = ("/bridge",)

    def shapes(self, top: float) -> Iterator[Shape]:
        left, north, right, south = deck = self.battle.map.deck(self.battle.quarter)
        yield Area(outline(deck, top), "#6b5a40", "#c9b48a", Pattern.PLANKS, "#3a2f1f")
        if self.battle.connected:
            ends = [(left, north, right, north + 1), (left, south - 1, right, south)]
        else:
            ends = [(left, north, left + 1, south), (right - 1, north, right, south)]
        yield from (Area(outline(end, top), "#3a2f1f", HAZARD, Pattern.HATCH, HAZARD) for end in ends)

    def token_spots(self, place: str) -> Sequence[Point]:
        if place not in places.DECK:
            return ()
        map, (x, y) = self.battle.map, self.battle.map.centre
        grid = [
            (x + (file - 1.5) * 1.45, y + (rank - 3.5) * 1.5) for rank in range(8) for file in (1, 2, 0, 3)
        ]
        if place == places.MIDDLE:
            return [
                map.turned(spot, self.battle.quarter) for spot in sorted(grid, key=lambda s: dist(s, (x, y)))
            ]
        return [map.turned(spot, places.ENDS.index(place)) for spot in grid]

    def alt_text(self) -> str:
        return f"The bridge {lies(self.battle)}."

    def status(self) -> list[str]:
        when = f"From the End phase of round {FIRST_PIVOT}" if self._early else "In each End phase"
        return [f"{self.alt_text()} {when} it pivots on 5+ ({percent(PIVOT_CHANCE)})."]

    def way_to_win(self) -> str:
        verdict = who_holds(self.battle)
        if verdict and verdict.winner is not None:
            return f"{verdict.cause}: they win if the End phase leaves it so."
        when = "a round" if verdict else f"round {first_deciding_round(self.battle)} or a later one"
        return f"To win, be the only gang on the bridge when {when} ends, or the only gang left."

    def stakes(self) -> str | None:
        verdict = who_holds(self.battle)
        if verdict and verdict.winner is None:
            return "End this round alone on the bridge to win."
        return verdict and self.way_to_win()

    def unusual_options(self) -> Iterator[str]:
        if not self.battle.terms.round_three:
            yield f"round {FIRST_PIVOT} cannot end the battle"
        if not self.battle.terms.injured_hold:
            yield "the Seriously Injured do not hold the bridge"

    def strength(self, side: Side) -> str | None:
        holders = self.battle.holders(side)
        return f"{len(holders)} on the bridge" if holders else None

    def fall(self, fighter: Fighter) -> str:
        return "fall ashore" if self.battle.connected else "fall in" if fighter.card.boat else "drown"

    def short_place(self, place: str) -> str:
        return "mid-bridge" if place == places.MIDDLE else place.removesuffix(" of the bridge")

    def move_words(self, fighter: Fighter, order: Going | Ride, usual: str) -> str:
        battle, (why, _, bank) = self.battle, order.why.partition(":")
        if why not in ("cover", "bank", BRIDGE) or isinstance(order, Ride):
            return usual
        start, end = battle.place(fighter), battle.place_at(order.to, fighter.radius)
        afoot = not battle.debris_under(fighter) and (battle.connected or fighter.card.boat)
        if why == "cover":
            return f"{usual} (bridge)" if end in places.DECK else usual
        if why == "bank":
            return f"{'towards' if end != bank else 'onto' if afoot else 'leap to'} the {bank}"
        if end not in places.DECK:
            return "towards the bridge"
        if start in places.DECK:
            return "nearer the bridge's centre" if start == places.MIDDLE else "to mid-bridge"
        return f"{'onto' if afoot else 'leap onto'} the bridge"

    def risk_words(self, fighter: Fighter, risk: Risk) -> RiskWords | None:
        if risk.kind != "end":
            return None
        name, chance = fighter.name, percent(risk.chance)
        adrift = "falls in, unharmed (TB-9)" if fighter.card.boat else "drowns (TB-7)"
        fall = "falls ashore, Pinned (TB-6)" if self.battle.connected else adrift
        return RiskWords(
            f"bridge end: {chance} to {self.fall(fighter)} if it pivots",
            f'{name} would be within 1" of an end of the bridge. In each End phase it pivots on 5+, and then '
            f"there is a {chance} chance that {name} {fall}.",
        )

    def table_hint(self) -> str:
        leaps = "" if self.battle.connected else " Leaps to and from the bridge are rolled."
        return f'An end is within 1" of it.{leaps}'

    @property
    def _early(self) -> bool:
        return self.battle.round < FIRST_PIVOT


def report(battle: BridgeBattle) -> Summary:
    """How the bridge lies, who is on it, and what the next End phase may do."""
    looks = BridgeLooks(battle)
    if battle.result:
        return Summary("The bridge", [looks.alt_text(), battle.result.text], _who_is_on(battle))
    ahead = Section("The next End phase", list(_next_end_phase(battle)))
    return Summary("The bridge", [looks.alt_text(), looks.way_to_win()], [*_who_is_on(battle), ahead])


def _who_is_on(battle: BridgeBattle) -> list[Section]:
    def line(fighter: Fighter) -> str:
        holds = fighter in battle.holders(fighter.side)
        risk = not battle.result and falling(battle, fighter)
        return f"{fighter.name}: {dots(note(battle, fighter), not holds and 'does not hold it', risk)}"

    return [
        Section(
            f"{'AB'[side]}: {battle.crews[side].gang.name}",
            [line(fighter) for fighter in battle.crew(side) if battle.on_bridge(fighter)]
            or ["Nobody is on it."],
        )
        for side in SIDES
    ]


def _next_end_phase(battle: BridgeBattle) -> Iterator[str]:
    # Once an End phase has begun, its bridge die is already rolled.
    round = max(1, battle.round + battle.in_end_phase)
    if round < FIRST_PIVOT:
        yield f"It cannot pivot before the End phase of round {FIRST_PIVOT} (TB-5)."
        return
    if battle.turning:
        yield "It is pivoting now, and swings as soon as the falls are settled (TB-5)."
        return
    then = "cuts it off from both banks" if battle.connected else "joins it to both banks again"
    yield f"It pivots right on a 5 and left on a 6 ({percent(PIVOT_CHANCE)}), which {then} (TB-5)."
    fall = "land on the bank, Pinned (TB-6)" if battle.connected else "go into the river (TB-7)"
    yield f'On a pivot, those within 1" of an end check Initiative or {fall}.'
    if not battle.connected:
        yield "While it stays cut off, a bottled gang's fighters on it do not flee (TB-8)."
