"""From the words of a slash command to an order."""

from typing import Literal

from bot.engine import Mode, Order, State
from bot.engine.names import find
from bot.present.panels import Section, Summary
from bot.refusal import Refusal
from bot.scenarios.sewer_fight import floods, stations
from bot.scenarios.sewer_fight.board.places import station_of
from bot.scenarios.sewer_fight.flood_dice import NOT_IN_THE_ODDS
from bot.scenarios.sewer_fight.model import orders
from bot.scenarios.sewer_fight.model.state import Battle, DoorState, Station
from bot.scenarios.sewer_fight.present.presenter import PRESENTER
from bot.scenarios.sewer_fight.present.words import expected_dead, flood_odds, station_line, who_is_in
from bot.systems.wh40k.model.units import Unit


class Typed:
    def __init__(self, state: State) -> None:
        if not isinstance(state, Battle):
            raise Refusal(
                "That command is for Sewer Fight, and this game is not one. Open /board for its controls."
            )
        self.battle = state

    def _unit(self, typed: str) -> Unit:
        return self.battle.units[PRESENTER.find_piece(self.battle, typed).id]

    def _at_the_table(self) -> None:
        if self.battle.mode is not Mode.TABLE:
            raise Refusal("That command records a game on a real table. In board mode, use the controls.")

    def _station(self, typed: str) -> Station:
        return find(typed, {station.name: station for station in self.battle.stations}, "station")

    def stations(self) -> dict[str, str]:
        return {station.name: station_line(self.battle, station) for station in self.battle.stations}

    def models(self, unit: str) -> dict[str, int]:
        return self._unit(unit).card.profiles_by_name

    def flood(self, unit: str, *, lock: bool) -> Order:
        worker = self._unit(unit)
        if (station := station_of(self.battle, worker)) is None:
            raise Refusal(f"{worker.label} is not in a station. Get it inside one first.", "SF-9")
        kind = orders.SealAndFlood if lock and station.door is not DoorState.LOCKED else orders.Flood
        return kind(unit=worker.id, station=station.number)

    def door(self, station: str, door: str) -> Order:
        return orders.SetDoor(station=self._station(station).number, door=DoorState(door))

    def losses(self, unit: str, models: int, wounds: int, who: str | None) -> Order:
        self._at_the_table()
        profile = None if who is None else find(who, self.models(unit), "kind of model")
        return orders.Casualties(unit=self._unit(unit).id, models=models, wounds=wounds, profile=profile)

    def status(self, unit: str, status: orders.Status) -> Order:
        self._at_the_table()
        return orders.SetStatus(unit=self._unit(unit).id, status=status)

    def shot(self, unit: str, target: str, behind: Literal["obstacle", "unit"] | None) -> Order:
        self._at_the_table()
        return orders.CallShot(unit=self._unit(unit).id, target=self._unit(target).id, screen=behind)

    def charge(self, unit: str, target: str, *, stood_still: bool) -> Order:
        self._at_the_table()
        return orders.Engage(unit=self._unit(unit).id, target=self._unit(target).id, stood_still=stood_still)

    def station_report(self) -> Summary:
        """Every pipe that each station could flood, who is in it and what it should cost them."""
        battle, sections = self.battle, []
        for station in battle.stations:
            lines = [station_line(battle, station)]
            if pipes := stations.feeds(battle, station):
                lines.append(f"A try needs {flood_odds(battle, station)}.")
            for pipe in pipes:
                who, dead = who_is_in(battle, pipe), expected_dead(floods.expected_dead(battle, pipe))
                toll = f"{who}; kills {dead}" if who else "empty"
                lines.append(f"{battle.pipe_name(pipe)}, S {floods.surge_in(battle, pipe).strength}: {toll}")
            sections.append(Section(station.name.capitalize(), lines))
        caveat = f"The odds take units where they now stand, and leave out {NOT_IN_THE_ODDS}."
        return Summary("Water control stations", [caveat if sections else "This sewer has none."], sections)
