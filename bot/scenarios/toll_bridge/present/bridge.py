"""A bridge in the picture, the summary and the panels."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import dist

from bot.engine import SIDES, Side
from bot.present.panels import Section, Summary
from bot.refusal import Refusal
from bot.render.scene import Area, Material, Shape
from bot.scenarios.toll_bridge.bridge import Bridge, lies
from bot.scenarios.toll_bridge.crossings import BRIDGE
from bot.scenarios.toll_bridge.nearby import bridges
from bot.scenarios.toll_bridge.sites import NEVER
from bot.systems.necromunda.board.features import Ride, Risk
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import Point
from bot.systems.necromunda.model.orders import Going
from bot.systems.necromunda.present.features import Looks, RiskWords
from bot.systems.necromunda.present.picture import outline
from bot.systems.necromunda.present.summary import way_to_win
from bot.systems.necromunda.present.words import dots, falling, note
from bot.wording import percent

_TOKEN_ROOM = 1.5  # inches


class BridgeLooks(Looks):
    feature: Bridge
    commands = ("/bridge",)
    animated_by = frozenset({"TB-5"})

    def shapes(self, top: float) -> Iterator[Shape]:
        deck = self.feature.site.deck(self.feature.state.quarter)
        yield Area(outline(deck, top), None, material=Material.DECK)

    def token_spots(self, place: str) -> Sequence[Point]:
        site = self.feature.site
        if place not in site.places:
            return ()
        (x, y), ranks = site.centre, int(2 * site.half_length / _TOKEN_ROOM)
        files = (1, 2, 0, 3) if site.half_width >= 2 * _TOKEN_ROOM else (1, 2)
        grid = [
            (x + (file - 1.5) * 1.45, y + (rank - (ranks - 1) / 2) * _TOKEN_ROOM)
            for rank in range(ranks)
            for file in files
        ]
        if place == site.middle:
            grid.sort(key=lambda spot: dist(spot, site.centre))
        quarter = self.feature.state.quarter if place == site.middle else site.ends.index(place)
        return [site.turned(spot, quarter) for spot in grid]

    def alt_text(self) -> str:
        return f"The {self.feature.site.name} {lies(self.feature)}."

    def status(self) -> list[str]:
        site = self.feature.site
        if site.pivots_on == NEVER:
            return []
        when = (
            "In each End phase"
            if self.feature.may_pivot
            else f"From the End phase of round {site.first_pivot}"
        )
        return [f"{self.alt_text()} {when} it pivots on {site.pivots_on}+ ({percent(site.pivot_chance)})."]

    def way_to_win(self) -> str | None:
        verdict = self.feature.verdict()
        if verdict and verdict.winner is not None:
            return f"{verdict.cause}: they win if the End phase leaves it so."
        return None

    def stakes(self) -> str | None:
        verdict = self.feature.verdict()
        if verdict and verdict.winner is None:
            return f"End this round alone on the {self.feature.site.name} to win."
        return verdict and self.way_to_win()

    def unusual_options(self) -> Iterator[str]:
        site = self.feature.site
        if (site.first_deciding_round or 0) > site.first_pivot and site.pivots_on < NEVER:
            yield f"round {site.first_pivot} cannot end the battle"
        if not site.injured_hold:
            yield f"the Seriously Injured do not hold the {site.name}"

    def strength(self, side: Side) -> str | None:
        holders = self.feature.holders(side)
        return f"{len(holders)} on the {self.feature.site.name}" if holders else None

    def fall(self, fighter: Fighter) -> str | None:
        return self._fall(fighter) if self.feature.carries(fighter) else None

    def _fall(self, fighter: Fighter) -> str:
        return "fall ashore" if self.feature.connected else "fall in" if fighter.card.boat else "drown"

    def short_place(self, place: str) -> str:
        site = self.feature.site
        return f"mid-{site.name}" if place == site.middle else place.removesuffix(" of the bridge")

    def move_words(self, fighter: Fighter, order: Going | Ride, usual: str) -> str:
        bridge, site = self.feature, self.feature.site
        if order.why.startswith("cover:") and bridge.over_deck(order.to):
            return f"{usual} ({site.name})"
        if order.why != site.qualified(BRIDGE):
            return usual
        if isinstance(order, Ride):
            return f"row towards the {site.name}"
        if not bridge.over_deck(order.to):
            return f"towards the {site.name}"
        if bridge.carries(fighter):
            in_the_middle = self.battle.place(fighter) == site.middle
            return f"nearer the {site.name}'s centre" if in_the_middle else f"to mid-{site.name}"
        afoot = not bridge.river.debris_under(fighter) and (bridge.connected or fighter.card.boat)
        return f"{'onto' if afoot else 'leap onto'} the {site.name}"

    def risk_words(self, fighter: Fighter, risk: Risk) -> RiskWords | None:
        site = self.feature.site
        if risk.kind != site.qualified("end"):
            return None
        name, chance = fighter.name, percent(risk.chance)
        adrift = "falls in, unharmed (TB-9)" if fighter.card.boat else "drowns (TB-7)"
        fall = "falls ashore, Pinned (TB-6)" if self.feature.connected else adrift
        return RiskWords(
            f"{site.name} end: {chance} to {self._fall(fighter)} if it pivots",
            f'{name} would be within 1" of an end of the {site.name}. In each End phase it pivots on '
            f"{site.pivots_on}+, and then there is a {chance} chance that {name} {fall}.",
        )

    def table_hint(self) -> str:
        leaps = "" if self.feature.connected else " Leaps to and from the bridge are rolled."
        return f'An end is within 1" of it.{leaps}'


def report(battle: Battle) -> Summary:
    """How each bridge lies, who is on it, and what the next End phase may do."""
    reports = [_report(bridge) for bridge in bridges(battle)]
    if not reports:
        raise Refusal(f"{battle.scenario.title} has no bridge.")
    if len(reports) == 1:
        return reports[0]
    sections = [replace(s, title=f"{each.title}. {s.title}") for each in reports for s in each.sections]
    return Summary(
        "The bridges", list(dict.fromkeys(line for each in reports for line in each.lines)), sections
    )


def _report(bridge: Bridge) -> Summary:
    battle, title, lie = bridge.battle, f"The {bridge.site.name}", BridgeLooks(bridge).alt_text()
    if battle.result:
        return Summary(title, [lie, battle.result.text], _who_is_on(bridge))
    ahead = Section("The next End phase", list(_next_end_phase(bridge)))
    return Summary(title, [lie, way_to_win(battle)], [*_who_is_on(bridge), ahead])


def _who_is_on(bridge: Bridge) -> list[Section]:
    battle = bridge.battle

    def line(fighter: Fighter) -> str:
        holds = fighter in bridge.holders(fighter.side)
        risk = not battle.result and falling(battle, fighter)
        return f"{fighter.name}: {dots(note(battle, fighter), not holds and 'does not hold it', risk)}"

    return [
        Section(
            f"{'AB'[side]}: {battle.crews[side].gang.name}",
            [line(fighter) for fighter in battle.crew(side) if bridge.carries(fighter)]
            or ["Nobody is on it."],
        )
        for side in SIDES
    ]


def _next_end_phase(bridge: Bridge) -> Iterator[str]:
    battle, site = bridge.battle, bridge.site
    if site.pivots_on == NEVER:
        yield "It never pivots."
        return
    # Once an End phase has begun, its bridge die is already rolled.
    if max(1, battle.round + battle.in_end_phase) < site.first_pivot:
        yield f"It cannot pivot before the End phase of round {site.first_pivot} (TB-5)."
        return
    if bridge.state.turning:
        yield "It is pivoting now, and swings as soon as the falls are settled (TB-5)."
        return
    faces = range(site.pivots_on, NEVER)
    ways = {"right": [str(f) for f in faces if f % 2], "left": [str(f) for f in faces if not f % 2]}
    how = " and ".join(f"{way} on a {' or '.join(rolls)}" for way, rolls in ways.items() if rolls)
    then = "cuts it off from both banks" if bridge.connected else "joins it to both banks again"
    yield f"It pivots {how} ({percent(site.pivot_chance)}), which {then} (TB-5)."
    fall = "land on the bank, Pinned (TB-6)" if bridge.connected else "go into the river (TB-7)"
    yield f'On a pivot, those within 1" of an end check Initiative or {fall}.'
    if not bridge.connected:
        yield "While it stays cut off, a bottled gang's fighters on it do not flee (TB-8)."
