"""The sewer's answers to the questions that the referee's rolls ask."""

from collections.abc import Mapping, Sequence
from functools import cache

from bot.dice.fair import FairDice
from bot.engine import Mode, Order, Play, game, other
from bot.scenarios.sewer_fight import RULES
from bot.scenarios.sewer_fight.attack import breaking_off, retreat, shooting, wounding
from bot.scenarios.sewer_fight.board.places import beside_synapse, near_synapse, station_of
from bot.scenarios.sewer_fight.board.sight import COVER
from bot.scenarios.sewer_fight.model.orders import ApplyRoll
from bot.scenarios.sewer_fight.model.state import Battle, Station, Wounding
from bot.scenarios.sewer_fight.round.readiness import (
    check_charge,
    check_doors,
    check_free,
    check_target,
    fielded,
    forbid,
)
from bot.systems.wh40k.attack.guns import Shot
from bot.systems.wh40k.attack.morale import MoraleFactors
from bot.systems.wh40k.attack.shooting import Wounded, why_no_guns
from bot.systems.wh40k.model.changes import Cause, change_of
from bot.systems.wh40k.model.units import Member, Squad, Unit
from bot.systems.wh40k.referee.units import Armies


@cache
def _no_game() -> Battle:
    return game.start(RULES, Mode.TABLE, Play(FairDice(bytes(32))))


class Squads(Armies):
    scenario = "sewer-fight"

    @property
    def battle(self) -> Battle | None:
        return self.state if isinstance(self.state, Battle) else None

    @property
    def table(self) -> Battle:
        """For rules that ask about the game's options and must move nothing. They only read it."""
        return self.battle.model_copy(update={"mode": Mode.TABLE}) if self.battle else _no_game()

    @property
    def units(self) -> Mapping[str, Unit]:
        return self.battle.units if self.battle else {}

    def in_play(self, id: str) -> Squad:
        return fielded(self.table, id) if self.at_table else self.table.squad(id)

    def station(self, squad: Squad) -> Station | None:
        """The one that it is inside."""
        return station_of(self.battle, self.units[squad.id]) if self.battle and self.is_piece(squad) else None

    def nerve(self, squad: Squad, synapse: bool | None) -> MoraleFactors:
        if synapse is not None or not self.battle or not self.is_piece(squad):
            return MoraleFactors(bool(synapse))
        if self.at_table:
            return MoraleFactors(squad.id in beside_synapse(self.battle))
        return MoraleFactors(near_synapse(self.battle, squad))

    def gives_way(self, play: Play, squad: Squad, *, in_combat: bool) -> bool:
        return self.is_piece(squad) and retreat.gives_way(play, squad, in_combat=in_combat)

    def cover_of(self, squad: Squad) -> int | None:
        return COVER if self.station(squad) else None

    def possible_shots(self, member: Member, gap: int, *, clear: bool, still: bool) -> list[Shot]:
        return shooting.possible_shots(member, gap, clear=clear, still=still)

    def sight_words(self, *, clear: bool) -> str:
        return "a clear shot, counted in that BS (SF-6)" if clear else "no clear shot"

    def check_shot(self, squad: Squad, target: Squad | None) -> None:
        check_free(squad, "shoot")
        forbid(squad, why_no_guns(squad) if self.at_table else None, "shoot", "40K-ABILITIES")
        if target:
            check_target(target)
        if self.battle:
            check_doors(self.battle, squad, *filter(None, [target]))

    def check_assault(self, squad: Squad, enemy: Squad, *, charging: bool) -> None:
        if self.battle:
            check_doors(self.battle, squad, enemy)
        # On the board a roll changes nothing, and may be about a turn still to come.
        if charging and self.at_table:
            check_charge(squad, enemy)

    def just_charged(self, squad: Squad) -> bool:
        return squad.id in self.table.charged

    def fall_back(self, play: Play, squad: Squad) -> None:
        retreat.fall_back(self.table, squad, play)

    def break_off(self, play: Play, squads: Sequence[Squad]) -> None:
        breaking_off.break_off(self.table, [squad.survivors for squad in squads], play)

    def take_cover(self, play: Play, wounded: Wounded, cover: int | None) -> None:
        squad = wounded.squad
        if not self.is_piece(squad):
            return
        step = Wounding(unit=squad.id, wounds=wounded.wounds, by=other(squad.side), cover=cover)
        if down := wounding.drops(squad, step, play):
            wounding.drop(squad, cover, play)
        elif down is None:
            text = (
                f"{squad.label} stays up: this roll cannot stop to ask. "
                "To go to ground in one, change that standing order."
            )
            play.tell("40K-GROUND", text, side=squad.side)

    def outcome(self, *squads: Squad, cause: Cause = "other", broken_door: int | None = None) -> Order | None:
        pieces = [unit for squad in squads for unit in squad.units if unit.id in self.units]
        changes = tuple(change_of(self.units[unit.id], unit) for unit in pieces)
        # A flood that harms nobody must still be recorded: those swept lose their shot into a charge.
        if broken_door is None and not any(change.fields or cause == "hazard" for change in changes):
            return None
        return ApplyRoll(changes=changes, cause=cause, broken_door=broken_door)
