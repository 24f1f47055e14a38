"""The referee's roll for a fall, and for the check that may prevent it."""

from dataclasses import replace

from bot.engine import Order, Play
from bot.referee.roll import RefereeRoll
from bot.referee.wording import chance_line
from bot.refusal import Refusal
from bot.systems.necromunda.attack import falls
from bot.systems.necromunda.attack.odds import hazard_odds
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import inches
from bot.systems.necromunda.model.orders import MOST_FALL, FallCause
from bot.systems.necromunda.referee.fighters import TARGET, Fighters, body_words
from bot.systems.necromunda.referee.table import AtTable, in_game

_FALLER = replace(TARGET, what="fighter", example="T3 W1 I4+ 5+ save", limits={**TARGET.limits, "I": (2, 6)})


def fall(
    fighters: Fighters, fighter: str, height: float, cause: FallCause = "falls", onto: str | None = None
) -> RefereeRoll:
    if not 0 < height <= MOST_FALL:
        raise Refusal(f'Give a height of more than 0" and at most {MOST_FALL}".', "N-fall")
    who = fighters.fighter(fighter, _FALLER, "Fighter")
    beneath = [] if onto is None else [fighters.fighter(onto, TARGET, "The one beneath")]
    falls.require_possible(who, cause, beneath)
    table, hit = AtTable(fighters.battle), falls.fall_hit(who, height)

    def dice(play: Play) -> Order | None:
        def then(victim: Fighter, was: Status, outs: int) -> None:
            table.follow_up(victim, was, play, outs=outs)

        if not falls.keeps_its_footing(who, cause, height, play):
            falls.resolve_fall(who, height, beneath, play, then)
        return table.outcome(who, *beneath)

    def chances() -> list[str]:
        drops = 1 - falls.footing_chance(who, cause, height)
        lines = [chance_line(f"{who.name} falls", drops)]
        if hit is None:
            return lines
        for victim in (who, *beneath):
            odds = hazard_odds(victim, hit)
            lines += [
                chance_line(f"{victim.name} is Seriously Injured or worse", drops * odds.down),
                chance_line(f"{victim.name} goes Out of Action", drops * odds.out),
            ]
        return lines

    parts = [
        f"{who.name} ({body_words(who)}) {cause}",
        f"a drop of {inches(height)}: {falls.hit_words(hit)}",
        *(f"onto {other.name} ({body_words(other)})" for other in beneath),
    ]
    return RefereeRoll("a fall", [*parts], dice, chances, in_game(who, *beneath))
