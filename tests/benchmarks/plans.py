"""Plan my round, through the service: handovers and presses between two planners, and how well plans play.

Each player accepts whatever is proposed. One who is pinged presses Plan my round, then Accept. While the page
then offers a plan that they have not accepted, they accept that too, and otherwise they leave. A question
that no plan answers (deployment, say) is answered by hand, as the normal opponent would.

A handover is a post that pings the other player. A press is an opening of the page or an Accept.
"""

import argparse
import asyncio
import random
import re
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import median

from bot import opponent
from bot.engine import Mode
from bot.opponent import Level
from bot.registry import rules_for
from bot.service import orders, planning
from bot.service.change import Caller
from bot.service.games import Games
from bot.service.seating import lobby
from bot.store.database import Database
from bot.store.records import Game, Person

LAST_ROUND = 30
PEOPLE = (Person(id=1, name="One"), Person(id=2, name="Two"))


@dataclass
class Match:
    service: Games
    scenario: str
    seed: int
    bot_side: int | None = None
    handovers: int = 0
    presses: list[int] = field(default_factory=lambda: [0, 0])
    by_hand: Counter = field(default_factory=Counter)
    stops: Counter = field(default_factory=Counter)

    def caller(self, side):
        return Caller(self.seed + 1, self.seed + 1, PEOPLE[side])

    async def change(self, side, action):
        change = await self.service.change(self.caller(side), self.game.id, action)
        self.game, self.state = change.game, change.state
        self.handovers += sum(bool(post.pings) and post.call.startswith("Your turn") for post in change.posts)
        return change

    async def begin(self):
        rng, rules = random.Random(self.seed), rules_for(self.scenario)
        self.service.chance = rng
        maps = next(list(option.choices) for option in rules.options(Mode.BOARD) if option.key == "map")
        game = Game(
            guild=self.seed + 1,
            channel=self.seed + 1,
            scenario=self.scenario,
            mode=Mode.BOARD,
            referee=PEOPLE[self.bot_side == 0],
            options={"map": maps[self.seed // 2 % len(maps)]},
        )

        async def seat(change):
            await lobby.open_game(change)
            for side, roster in enumerate(
                random.Random(self.seed // 2).sample(list(rules.starters().values()), 2)
            ):
                lobby.seat_roster(change, side, roster)
                if side == self.bot_side:
                    game.seats[side].bot = Level.NORMAL
                else:
                    game.seats[side].player = PEOPLE[side]

        self.game = (await self.service.create(self.caller(self.bot_side == 0), game, seat)).game
        await self.change(int(self.bot_side == 0), lobby.start)

    async def answer_by_hand(self, side):
        rules = self.game.rules
        self.by_hand[rules.decision(self.state).kind] += 1
        order = opponent.choose(
            self.scenario, Level.NORMAL, self.state, rules.legal(self.state), self.service.chance
        )
        await self.change(side, partial(orders.give, order=order))

    async def visit(self, side):
        self.presses[side] += 1
        await self.change(side, partial(planning.propose, side=side))
        while self.game.is_open and self.game.round <= LAST_ROUND:
            seat = self.game.seats[side]
            if planning.is_settled(seat):
                if self.game.waiting == side:
                    await self.answer_by_hand(side)
                return
            for reason in seat.dropped:
                self.stops[re.sub(r"[AB]\d+( [A-Z][\w'’-]*)*|[\d.]+\"", "…", reason.partition(". ")[2])] += 1
            self.presses[side] += 1
            logged = self.game.logged
            await self.change(side, partial(planning.accept, side=side, key=planning.key_of(*seat.draft)))
            if (reasons := self.game.seats[side].dropped) and self.game.logged == logged:
                raise AssertionError(
                    f"seed {self.seed}: a new plan stopped at once: {reasons} {seat.draft[0]}"
                )

    async def play(self):
        await self.begin()
        while self.game.is_open and self.game.round <= LAST_ROUND:
            await (self.visit if self.game.round else self.answer_by_hand)(self.game.waiting)
        return self


async def series(scenario, seeds, *, against_bot):
    with tempfile.TemporaryDirectory() as folder:
        db = Database(Path(folder) / "plans.db")
        await db.open()
        service = Games(db, lambda: 0.0)
        try:
            return [await Match(service, scenario, s, s % 2 if against_bot else None).play() for s in seeds]
        finally:
            service.workers.close()
            await db.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="toll-bridge")
    parser.add_argument("--games", type=int, default=50, help="between two planners")
    parser.add_argument("--against", type=int, default=200, help="games against the normal opponent")
    parser.add_argument("--seed", type=int, default=0, help="the first")
    args = parser.parse_args()
    if args.games:
        seeds = range(args.seed, args.seed + args.games)
        matches = asyncio.run(series(args.scenario, seeds, against_bot=False))
        rounds = median(match.game.round for match in matches)
        print(f"{args.games} games between planners. Medians, over {rounds:g} rounds:")
        print(f"  handovers: {median(m.handovers for m in matches):g} (target 10 or fewer)")
        print(
            f"  a player's presses of planning: {median(n for m in matches for n in m.presses):g} (target 15)"
        )
        print(f"  both players' together: {median(sum(m.presses) for m in matches):g}")
        for title, name in (("stops", "stops"), ("orders by hand", "by_hand")):
            counts = sum((getattr(match, name) for match in matches), Counter())
            print(f"{title}, {counts.total() / args.games:.1f} a game:")
            print(*(f"  {count} {what}" for what, count in counts.most_common(12)), sep="\n")
    if args.against:
        matches = asyncio.run(
            series(args.scenario, range(args.seed, args.seed + args.against), against_bot=True)
        )
        decided = [m for m in matches if m.state.result and m.state.result.winner is not None]
        won = sum(match.state.result.winner != match.bot_side for match in decided)
        print(
            f"plans won {won} of {len(decided)} decided games: {won / max(1, len(decided)):.0%} (target 40%)"
        )


if __name__ == "__main__":
    main()
