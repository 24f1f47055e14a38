"""Count the Sewer Fight opponent's plain mistakes over seeded games between two normal opponents."""

import argparse
from collections import Counter
from itertools import chain, combinations, cycle, product

from bot.opponent import Level
from bot.scenarios.sewer_fight import RULES, floods
from bot.scenarios.sewer_fight.board.maps import shipped
from bot.scenarios.sewer_fight.flood_dice import death_chance
from bot.scenarios.sewer_fight.model.state import Phase
from bot.scenarios.sewer_fight.stations import feeds
from bot.simulate.playout import play_out


def points_at_risk(battle, station):
    """For each side, the cost of the models that the station's next flood should kill."""
    points, pipes = [0, 0], feeds(battle, station)
    for pipe in pipes:
        for member in chain.from_iterable(floods.caught(battle, pipe)):
            card, dies = member.unit.card, death_chance(member, floods.surge_in(battle, pipe))
            points[member.unit.side] += dies * card.points / card.size / len(pipes)
    return points


def count(seed, rosters, sewer):
    seen, tolls = Counter(), {}

    def watch(battle, orders):
        """The last look at each declared try is the nearest to the moment that it is rolled."""
        for declared in battle.tries if battle.phase is not Phase.END else ():
            toll = points_at_risk(battle, battle.station(declared.station))
            tolls[battle.round, battle.active, declared.station] = (
                toll[battle.active],
                toll[1 - battle.active],
            )

    players = (Level.NORMAL, Level.NORMAL)
    events = play_out(RULES.id, seed, players, rosters=rosters, options={"map": sewer}, watch=watch).events
    active = worker = None
    for event in events:
        if event.rule == "40K-TURN":
            active = event.side
        elif event.rule in ("SF-10", "SF-12"):
            worker = event.side
            seen["flood tries"] += 1
        elif event.rule in ("SF-11", "SF-13") and event.toll:
            seen["own models drowned" if event.side == worker else "enemy models drowned"] += event.toll
        seen["volleys"] += " fires at " in event.text
        seen["volleys that caught its own models"] += f"{'AB'[active or 0]}" == event.text[0] and (
            "is caught in the fire" in event.text
        )
        seen["moves and runs that the dice brought to nothing"] += "but stays where it is" in event.text
    seen["tries likely to kill its own models and no enemy"] = sum(o > 0 and not e for o, e in tolls.values())
    seen["tries likely to cost it more points than the enemy"] = sum(
        own > enemy for own, enemy in tolls.values()
    )
    return seen


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60)
    games, total = parser.parse_args().games, Counter()
    cells = cycle(product(combinations(RULES.starters().values(), 2), shipped()))
    for seed in range(games):
        total.update(count(seed, *next(cells)))
    for name, times in sorted(total.items()):
        print(f"{name}: {times}")
