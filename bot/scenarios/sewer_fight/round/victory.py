"""SF-2, SF-16: how a Sewer Fight is won."""

from collections.abc import Sequence

from bot.engine import SIDES, UNTOLD, Play, Result, Side, Weight, other
from bot.refusal import Refusal
from bot.scenarios.sewer_fight import stations
from bot.scenarios.sewer_fight.board.places import at_enemy_entry
from bot.scenarios.sewer_fight.model.orders import CallResult
from bot.scenarios.sewer_fight.model.state import Battle, Phase
from bot.systems.wh40k.model.units import Presence, Unit
from bot.wording import counted


def finish(battle: Battle, play: Play, winner: Side | None, why: str, rule: str | None = "SF-2") -> None:
    verdict = "The game is a draw" if winner is None else f"{battle.armies[winner]} win"
    battle.result = Result(winner=winner, text=f"{verdict}: {why}.", rule=rule)
    battle.steps = []
    play.tell(rule, battle.result.text, side=winner, weight=Weight.HEADLINE)
    play.end_report()


def check_wipe_out(battle: Battle, play: Play) -> None:
    alive = {unit.side for unit in battle.units.values() if unit.figures}
    if not alive:
        finish(battle, play, None, "both armies are wiped out")
    elif len(alive) == 1:
        finish(battle, play, alive.pop(), "the enemy is wiped out")


def tell_score(battle: Battle, play: Play) -> None:
    if not battle.stations:
        return
    holders = [stations.holder(battle, station) for station in battle.stations]
    holdings: dict[Side | None, list[str]] = {}
    for station, side in zip(battle.stations, holders, strict=True):
        holdings.setdefault(side, []).append(station.name)
    held = ", ".join(
        f"{'nobody holds' if side is None else f'{battle.armies[side]} hold'} {' and '.join(names)}"
        for side, names in holdings.items()
    )
    scores = " to ".join(str(stations.score(battle, side)) for side in SIDES)
    weight = Weight.DETAIL if set(holders) == {None} else Weight.NORMAL
    each = f", at {stations.worth(battle)} points each" * (len(holders) > 1)
    play.tell("SF-16", f"Score {scores}{each}: {held}.", weight=weight, story=UNTOLD)


def is_through(battle: Battle, unit: Unit) -> bool:
    free = unit.presence is Presence.FIELD and unit.combat is None and not unit.falling_back
    return free and unit.is_scoring and at_enemy_entry(battle, unit)


def check_breakthrough(battle: Battle, play: Play) -> None:
    """A unit at the enemy's entry at the end of its own turn must last out the enemy's next."""
    if battle.terms.victory != "breakthrough":
        return
    claims = [battle.units[id] for id in battle.breaking_through]
    for unit in claims:
        if unit.side != battle.active and is_through(battle, unit):
            finish(battle, play, unit.side, f"{unit.label} has broken through")
            return
    for unit in claims:
        play.tell("SF-2", f"{unit.label} has been stopped short of breaking through.", side=unit.side)
    battle.breaking_through = []
    for unit in battle.units.values():
        if unit.side == battle.active and is_through(battle, unit):
            _claim(battle, unit, play)


def _why_no_claim(battle: Battle, unit: Unit) -> tuple[str, str] | None:
    """The rule and the reason, if this unit cannot begin a breakthrough in this turn."""
    if battle.extra_turn:
        return "SF-2", "this turn is only to answer the enemy's breakthrough"
    return ("SF-5", "it arrived by deep strike this turn") if unit.doings.landed else None


def _claim(battle: Battle, unit: Unit, play: Play) -> None:
    there = f"{unit.label} is at the enemy's entry"
    if barred := _why_no_claim(battle, unit):
        rule, reason = barred
        play.tell(rule, f"{there}, but cannot begin a breakthrough: {reason}.", side=unit.side)
        return
    battle.breaking_through.append(unit.id)
    text = f"{there}. It wins if it is still there, and free, after the enemy's next turn."
    play.tell("SF-2", text, side=unit.side, weight=Weight.HEADLINE)


def grant_extra_turn(battle: Battle, play: Play) -> None:
    """A breakthrough begun in the game's last player turn must still be answered."""
    battle.extra_turn = True
    text = (
        f"That was the last turn, but {battle.armies[battle.first]} get one more, to stop the breakthrough."
    )
    play.tell("SF-2", text, side=battle.first, weight=Weight.HEADLINE)


def _stands(unit: Unit) -> bool:
    """When the game ends, units falling back or still in reserve count as destroyed."""
    return unit.in_play and not unit.falling_back


def kill_points(battle: Battle, side: Side, *, final: bool = False) -> int:
    enemies = (unit for unit in battle.units.values() if unit.side == other(side))
    return sum(not (_stands(unit) if final else unit.figures) for unit in enemies)


def _leader(scores: Sequence[int]) -> Side | None:
    return None if scores[0] == scores[1] else scores.index(max(scores))


def end_of_game(battle: Battle, play: Play) -> None:
    standing = {unit.side for unit in battle.units.values() if _stands(unit)}
    if len(standing) == 1:
        finish(battle, play, standing.pop(), "all that is left of the enemy is falling back or in reserve")
    elif battle.terms.victory == "referee":
        battle.phase = Phase.VERDICT
        play.tell("SF-2", "The last turn is over. The referee calls the result.", weight=Weight.HEADLINE)
    elif battle.terms.victory == "annihilation":
        kills = [kill_points(battle, side, final=True) for side in SIDES]
        finish(battle, play, _leader(kills), f"{counted(max(kills), 'enemy unit')} destroyed to {min(kills)}")
    else:
        scores = [stations.score(battle, side) for side in SIDES]
        finish(battle, play, _leader(scores), f"{max(scores)} station points to {min(scores)}", "SF-16")


def call_result(battle: Battle, order: CallResult, play: Play) -> None:
    if battle.terms.victory != "referee":
        raise Refusal("The referee calls the result only when the victory option is “referee”.", "SF-2")
    objective = battle.terms.objective and f" on “{battle.terms.objective}”"
    finish(battle, play, order.winner, f"the referee's verdict{objective}")
