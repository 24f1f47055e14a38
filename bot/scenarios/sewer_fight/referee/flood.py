"""The referee's roll for a flood, on one unit."""

from functools import reduce
from typing import Literal, TypeAlias

from bot.engine import Order, Play
from bot.referee.roll import RefereeRoll
from bot.referee.typed import within
from bot.referee.wording import chance_line, spread_lines
from bot.scenarios.sewer_fight import flood_dice
from bot.scenarios.sewer_fight.referee.squads import Squads
from bot.scenarios.sewer_fight.stations import FLOOD_ROLLS
from bot.systems.wh40k.attack.odds import combined
from bot.systems.wh40k.referee.units import SWIMMERS, body_words, check_synapse, models_words, synapse_words

Wave: TypeAlias = Literal["first", "second"]

_USUAL_MODELS = 10


def flood_hit(
    participants: Squads,
    unit: str,
    wave: Wave = "first",
    models: int | None = None,
    controls: bool = False,
    synapse: bool | None = None,
) -> RefereeRoll:
    squad = participants.squad(unit, SWIMMERS, models=models or _USUAL_MODELS)
    check_synapse(synapse, squad)
    room = participants.station(squad)
    earlier, began, nerve = int(wave == "second"), squad.size, participants.nerve(squad, synapse)
    surge = flood_dice.WEAK if earlier else flood_dice.FULL
    count = began if models is None else within(models, "The models in the pipe", 1, began)
    by_unit = flood_dice.first_caught(squad, count, room)
    caught = [member for members in by_unit for member in members]

    def dice(play: Play) -> Order | None:
        if controls and not flood_dice.try_controls(play, earlier, "The controls"):
            return None
        flood_dice.roll_water(play, surge, "The pipe floods", _read_arrow)
        if room:
            play.tell("SF-19", f"{squad.label} is in a station, so is struck but not moved.")
        flood_dice.engulf(play, surge, by_unit, swept=[] if room else [squad], recap=False)
        if squad.size:
            flood_dice.check_losses(play, squad.survivors, began, participants.table.terms, nerve)
        return participants.outcome(squad, cause="hazard")

    def chances() -> list[str]:
        deaths = [flood_dice.death_chance(member, surge) for member in caught]
        spread = reduce(combined, ([1 - chance, chance] for chance in deaths), [1.0])
        return [
            *[chance_line("The sluices open", flood_dice.try_chance(earlier))] * controls,
            *spread_lines("Dead, if they do" if controls else "Dead", spread),
            f"Not counted: {flood_dice.NOT_IN_THE_ODDS}.",
        ]

    parts = [
        f"a {wave} flood, Strength {surge.strength} with no armour save",
        f"the controls need {FLOOD_ROLLS[earlier]}+" if controls else "the sluices are open",
        f"{squad.label}, {body_words(squad)}",
        f"in the pipe: {models_words(caught)}",
        synapse_words(squad, nerve),
        "this is apart from any flood declared for /endphase"
        if participants.at_table and participants.is_piece(squad)
        else None,
    ]
    return RefereeRoll("a flood", parts, dice, chances, participants.in_game(squad))


def _read_arrow(bearing: int) -> str:
    return f"along it, the way nearer the scatter arrow ({bearing}° from north)"
