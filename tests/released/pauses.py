"""Games for a release's archive, each stopped at something that no other one shows."""

from dataclasses import dataclass, field
from typing import get_args

from bot import opponent
from bot.engine import Mode, Order
from bot.present.panels import Page
from bot.present.presenter import presenter_for
from bot.registry import SCENARIOS
from bot.scenarios.sewer_fight.model.state import Step as SewerStep
from bot.service.change import Caller
from bot.service.flow import play_orders
from bot.service.seating import lobby
from bot.store.records import Game, Person
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.board.sight import work_out_engagements
from bot.systems.necromunda.features.loot import LootState
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.orders import Move, Shoot
from bot.systems.necromunda.model.roster import Gang
from bot.systems.necromunda.model.steps import Acting, Choosing, Declared, Deploying, Intended, Step
from bot.ui.games import controls
from tests.scenarios.toll_bridge.arena import card

TRIES = 12  # games in a row that reach nothing wanted
LAST_ROUND = 6

# An `Intended` action follows its move with no question between. It is saved inside a `Declared` move.
STEPS = {kind.__name__ for union in (Step, SewerStep) for kind in get_args(get_args(union)[0])} - {
    Intended.__name__
}


def marks(rules, state):
    """What a position shows."""
    if state.result:
        return set()
    found = {type(step).__name__ for step in state.steps}
    found |= {rules.decision(state).kind, f"round {state.round}"}
    if isinstance(state, Battle):
        loot = [
            piece for each in state.feature_states if isinstance(each, LootState) for piece in each.pieces
        ]
        steps = state.steps
        shown = {
            "high ground": state.round and any(fighter.floor for fighter in state.on_board()),
            "markers": state.round and state.markers,
            "carried loot": any(piece.carrier for piece in loot),
            "points": any(feature.points(side) for feature in state.features for side in (0, 1)),
            "infiltrator": any(isinstance(step, Deploying) and step.infiltrator for step in steps),
            "move with its shot": any(
                isinstance(step, Declared) and isinstance(getattr(step.order, "then", None), Shoot)
                for step in steps
            ),
        }
        found |= {name for name, holds in shown.items() if holds}
    return found


def off_the_panel(rules, state, rng):
    """At a table, the controls offer more than the list of legal orders."""
    page, legal = "", rules.legal(state)
    for _ in range(5):
        action = rng.choice([*controls.actions(presenter_for(rules.id).panel(state, legal, page)), Page("")])
        if isinstance(action, Order):
            return action
        page = action.name if isinstance(action, Page) else ""
    return rules.idle_order(state)


def skilfully(rules, state, rng):
    return opponent.choose(rules.id, opponent.Level.NORMAL, state, rules.legal(state), rng)


def at_random(rules, state, rng):
    if state.mode is Mode.TABLE and rng.random() < 0.85:
        return off_the_panel(rules, state, rng)
    return opponent.choose(rules.id, opponent.Level.RANDOM, state, rules.legal(state), rng)


def preferring(*kinds, otherwise=at_random):
    def choose(rules, state, rng):
        liked = [order for order in rules.legal(state) if order.kind in kinds]
        return rng.choice(liked) if liked else otherwise(rules, state, rng)

    return choose


def face_to_face(rules, state, rng):
    """The crews start about 4" apart. They move and shoot in round 1, and charge later."""
    step = state.steps[-1]
    if state.round == 1 and isinstance(step, Choosing) and not any(c.activated for c in state.crews):
        for side in (0, 1):
            for number, fighter in enumerate(state.on_board(side)):
                walker = Walker(Ground(state), fighter)
                fighter.at = next(walker.free_spots((13 + 2 * number, 36 + 4 * side)))
        for fighter in state.on_board():
            fighter.face(state.threats(fighter)[0])
        work_out_engagements(Ground(state))
    if state.round == 1 and isinstance(step, Acting) and not step.used:
        legal = rules.legal(state)
        shots, moves = ([order for order in legal if type(order) is kind] for kind in (Shoot, Move))
        if shots and moves:
            return rng.choice(moves).model_copy(update={"then": shots[0]})
    return preferring("charge", "fight")(rules, state, rng)


def off_the_tower(rules, state, rng):
    """Each fighter in turn is put by the signal deck's open edge, and jumps."""
    step = state.steps[-1]
    if state.round == 1 and isinstance(step, Acting) and not step.used:
        fighter = state.fighter(step.fighter)
        if fighter.standing and all(each.gap_to((23, 25)) > 2 for each in state.on_board()):
            fighter.at = (21.3, 25)
            return Move(to=(24, 25))
    return rules.idle_order(state)


def gangs(*skills):
    """The first fighter of each also infiltrates."""
    return [
        Gang(
            name=name,
            fighters=[
                card("Lasgun", "Sword", name=f"{name} {n}", skills=[*skills, *["Infiltrate"] * (n == 1)], W=2)
                for n in range(1, 6)
            ],
        )
        for name in ("Reds", "Blues")
    ]


@dataclass
class Search:
    """Games are played until each of `wanted` has been stopped at: a mark, or the id of a rule just used."""

    scenario: str
    mode: Mode
    wanted: set[str]
    choose: object = at_random
    rosters: list = field(default_factory=list)  # or else two starters


def searches():
    board, table = Mode.BOARD, Mode.TABLE
    interrupted = {"infiltrator", "Offering", "Trigger", "Declared", "move with its shot", "parry"}
    particular = [
        *(Search("bad-blood", mode, {"Picking"}) for mode in Mode),
        Search("toll-bridge", board, interrupted, face_to_face, gangs("Overwatch")),
        Search("toll-bridge", board, {"Strike"}, face_to_face, gangs("Lightning Reflexes")),
        Search("toll-bridge", board, {"markers"}, skilfully, gangs("Frag trap", "Ammo cache")),
        Search("signal-tower", board, {"high ground", "points"}, skilfully),
        Search("signal-tower", board, {"N-fall"}, off_the_tower),
        Search("spilled-cargo", board, {"carried loot"}, skilfully),
        Search("spilled-cargo", table, {"carried loot"}, preferring("loot")),
        Search("sewer-fight", board, {"Wounding", "Fight"}, preferring("charge", otherwise=skilfully)),
    ]
    under_way = {(each.scenario, each.mode) for each in particular if each.wanted != {"Picking"}}
    others = [
        (scenario, mode) for scenario in SCENARIOS for mode in Mode if (scenario, mode) not in under_way
    ]
    return [*particular, *(Search(scenario, mode, {"round 2"}) for scenario, mode in others)]


async def _pause(club, search, wanted, rng):
    """Play one game, and keep it if it stops at anything `wanted`. Gives what it stopped at."""
    channel = club.new_channel()
    people = [Person(id=member.id, name=member.name) for member in (club.one, club.two)]
    caller, games = Caller(club.guild.id, channel.id, people[0]), club.bot.games

    async def begin(change):
        await lobby.open_game(change)
        rosters = search.rosters or rng.sample(list(change.rules.starters().values()), 2)
        for side, seat in enumerate(change.game.seats):
            seat.player = people[side]
            seat.standing = {o.key: "ask" for o in change.rules.standing_orders if "ask" in o.choices}
            lobby.seat_roster(change, side, rosters[side])
        await lobby.start(change)

    def reached(change):
        rules_used = set() if change.state.result else {entry.event.rule for entry in change.entries}
        return wanted & (marks(change.rules, change.state) | rules_used)

    def orders(change):
        while not change.state.result and change.state.round <= LAST_ROUND and not reached(change):
            yield search.choose(change.rules, change.state, rng)

    async def play(change):
        if not reached(change):
            await play_orders(change, orders(change))

    game = Game(
        guild=caller.guild, channel=channel.id, scenario=search.scenario, mode=search.mode, referee=people[0]
    )
    await games.create(caller, game, begin)
    played = await games.change(caller, game.id, play)
    assert played.rules.broken_invariants(played.state) == []
    if found := reached(played):
        await club.bot.courier.deliver(game.id)
    else:
        async with club.bot.db.transaction() as tx:
            await tx.run("DELETE FROM games WHERE id = ?", game.id)
    return found


async def pause_games(club, rng):
    """Gives what was wanted and never reached."""
    missed = []
    for search in searches():
        wanted, idle, name = set(search.wanted), 0, f"{search.scenario}, {search.mode} mode"
        while wanted and idle < TRIES:
            found = await _pause(club, search, wanted, rng)
            wanted, idle = wanted - found, 0 if found else idle + 1
            print(f"{name}: {', '.join(sorted(found)) or 'nothing'}", flush=True)
        missed += [f"{mark} in {name}" for mark in sorted(wanted)]
    return missed
