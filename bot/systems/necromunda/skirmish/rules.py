"""A Necromunda scenario as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from bot.engine import (
    Decision,
    EndPhase,
    Fact,
    Intent,
    Mode,
    Option,
    Order,
    Plan,
    Play,
    Roster,
    Rules,
    Setup,
    Side,
    Tally,
)
from bot.refusal import Refusal
from bot.registry import FEATURES, OWN
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.maps import Map, read_map
from bot.systems.necromunda.cards.equipment import for_battle
from bot.systems.necromunda.cards.house_rules import MOST_PROFILES, READER, carried_for, gang_under
from bot.systems.necromunda.cards.starters import starter_gangs
from bot.systems.necromunda.model import orders as core
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.fighter_types import Kind
from bot.systems.necromunda.model.next_roll import FighterRolls
from bot.systems.necromunda.model.pets import crew_pool
from bot.systems.necromunda.model.recognition import recognised_gang
from bot.systems.necromunda.model.roster import Gang
from bot.systems.necromunda.model.scenario import cite, feature_type
from bot.systems.necromunda.model.standing_orders import STANDING_ORDERS
from bot.systems.necromunda.model.steps import (
    Acting,
    Choosing,
    Deploying,
    Fleeing,
    Picking,
    Question,
    Recording,
)
from bot.systems.necromunda.round import ending
from bot.systems.necromunda.round.activation import choosable
from bot.systems.necromunda.round.sequence import play_on
from bot.systems.necromunda.scenario_files.checks import check_on
from bot.systems.necromunda.scenario_files.explaining import explain
from bot.systems.necromunda.scenario_files.reading import ScenarioFile, read_scenario, slug
from bot.systems.necromunda.skirmish import board, corrections, deployment, invariants, options, plans, table
from bot.systems.necromunda.skirmish.crews import with_special_rules
from bot.systems.necromunda.skirmish.orders import ORDERS, Deploy

B = TypeVar("B", bound=Battle)


class Skirmish(Rules[B]):
    """The rules of one scenario's file. A battle under way carries all that it needs of the file."""

    system = "necromunda"
    roster_type = Gang
    map_type: type[Map] = Map
    order_types: tuple[type[Order], ...] = (*core.ORDERS, *ORDERS)
    standing_orders = STANDING_ORDERS
    state_type: type[B] = Battle  # type: ignore[assignment]
    lowest_round_limit = 1

    def __init__(self, id: str, file: ScenarioFile) -> None:
        self.id, self.file, self.title = id, file, file.title
        self.credit = file.credit or "A scenario of this server's own"
        self.order_types += tuple(order for kind in FEATURES for order in feature_type(kind).orders)

    @property
    def file_stem(self) -> str:
        return (slug(self.title) or self.id) if self.id == OWN else self.id

    def maps(self) -> Mapping[str, Map]:
        """By id. The first that fits the options is the default."""
        return self.file.boards()

    def options(self, mode: Mode) -> Sequence[Option]:
        return options.options(self.file, self.maps(), self.lowest_round_limit)

    def explained(self) -> Sequence[tuple[str, str]]:
        return list(explain(self.file))

    def starters(self) -> Mapping[str, Roster]:
        return starter_gangs()

    def check_roster(self, roster: Roster, options: Mapping[str, str]) -> list[str]:
        if not isinstance(roster, Gang):
            raise Refusal(f"{roster.name} is not a Necromunda gang, which {self.title} needs.")
        scenario, fit = self.file, len(crew_pool(recognised_gang(roster)))
        if not fit:
            raise Refusal(
                f"Nobody in {roster.name} is fit to play. Choose another gang.", scenario.rules.crews
            )
        for card in roster.fighters:
            if sum(len(weapon.profiles) for weapon in card.weapons) > MOST_PROFILES:
                raise Refusal(f"{card.name} has more than {MOST_PROFILES} weapon profiles. Remove some.")
        absent = [card.name for card in roster.fighters if card.absent]
        notes = [f"Not fit to play: {', '.join(absent)}."] if absent else []
        if at_home := [card.name for card in roster.fighters if card.kind is Kind.HANGER_ON]:
            notes.append(f"Hangers-on stay at home: {', '.join(at_home)}.")
        if fit < scenario.largest_crew:
            sizes = " to ".join(map(str, sorted({scenario.smallest_crew, scenario.largest_crew})))
            sizes, rule = f"Crews are {sizes}", scenario.rules.crews
            notes.append(f"{sizes} and {roster.name} can field {fit}, so may be outnumbered{cite(rule)}.")
        return notes

    def check_options(self, mode: Mode, chosen: Mapping[str, str]) -> None:
        options.chosen_map(self.maps(), chosen)

    def check_file(self) -> None:
        for map in self.maps().values():
            check_on(self.file, map)

    def read_map(self, text: str) -> str:
        check_on(self.file, map := read_map(text, self.map_type))
        return map.name

    def empty_battle(self, setup: Setup) -> B:
        own = read_map(setup.own_map, self.map_type) if setup.own_map else None
        house = READER.read(setup.house_rules)
        gangs = [
            gang_under(for_battle(with_special_rules(roster)), house)
            for roster in setup.rosters
            if isinstance(roster, Gang)
        ]
        map = options.chosen_map(self.maps(), setup.options, own)
        scenario = self.file.on(map)
        return self.state_type.model_validate(
            {
                "scenario": scenario,
                "feature_states": [{} for _ in scenario.features],
                "mode": setup.mode,
                "crews": [{"gang": gang} for gang in gangs],
                "abilities": carried_for((card for gang in gangs for card in gang.fighters), house),
                "fighters": [],
                "map": {name: getattr(map, name) for name in self.map_type.model_fields},
                "terms": options.kept(setup.options),
            }
        )

    def start(self, setup: Setup, play: Play) -> B:
        battle = self.empty_battle(setup)
        deployment.muster(battle, play, options.chosen_attacker(setup.options))
        play_on(Ground(battle), play)
        return battle

    def decision(self, state: B) -> Decision:
        step = state.steps[-1]
        if isinstance(step, Question):
            return Decision(None if state.on_table else step.side, step.kind)
        return Decision(None, step.kind if isinstance(step, Recording | Fleeing) else "measure")

    def legal(self, state: B) -> Sequence[Order]:
        ground, step = Ground(state), state.steps[-1]
        return list(board.on_offer(ground, step) if isinstance(step, Question) else table.offers(ground))

    def legal_in_brief(self, state: B) -> Sequence[Order]:
        step = state.steps[-1]
        return (
            list(board.on_offer(Ground(state), step, moves=False))
            if isinstance(step, Acting)
            else self.legal(state)
        )

    def apply(self, state: B, order: Order, play: Play) -> None:
        ground, step = Ground(state), state.steps[-1]
        if isinstance(step, Question):
            board.answer(ground, step, order, play)
        else:
            table.answer(ground, order, play)
        play_on(ground, play)

    def idle_order(self, state: B) -> Order:
        step = state.steps[-1]
        if isinstance(step, Choosing):
            return core.Activate(fighter=choosable(state, step)[0].id)
        if isinstance(step, Question) and not isinstance(step, Picking):
            return Deploy() if isinstance(step, Deploying) else core.Pass()
        return self.legal(state)[0]

    def end_phase(self, state: B) -> Order:
        if not state.on_table:
            raise Refusal("In board mode the End phase runs by itself when the last fighter has acted.")
        return EndPhase()

    def concede(self, state: B, side: Side, play: Play) -> None:
        ending.concede(state, side, play)

    def draw(self, state: B, play: Play) -> None:
        ending.finish(state, None, "The players agreed to it", play)

    def award(self, state: B, winner: Side | None, cause: str, play: Play) -> None:
        ending.finish(state, winner, cause, play)

    def facts(self, state: B) -> Sequence[Fact]:
        return list(corrections.facts(state))

    def corrected(self, state: B, play: Play) -> None:
        corrections.mend(state, play)

    def declarations(self, state: B) -> FighterRolls:
        return FighterRolls(state, state.fighters)

    def tally(self, state: B, side: Side) -> Tally:
        crew = state.crew(side)
        lost = tuple(
            f"{fighter.name}: {', '.join(injury.name for injury in fighter.injuries)}"
            for fighter in crew
            if fighter.status is Status.OUT
        )
        return Tally(state.name(side), len(crew), len(lost), state.points(side), lost)

    def role(self, state: B) -> tuple[str, Side]:
        return ("southern gang", state.southern) if state.attacker is None else ("attacker", state.attacker)

    def broken_invariants(self, state: B) -> list[str]:
        return list(invariants.broken(state))

    def intents(self, state: B, piece: str) -> Sequence[Intent]:
        return plans.intents(state, piece)

    def plan_is_due(self, state: B, plan: Plan) -> bool:
        return plans.is_due(state, plan)

    def follow(self, state: B, plan: Plan) -> Iterator[Order]:
        return plans.follow(state, plan)


@lru_cache(maxsize=64)
def rules_from(id: str, text: str | None) -> Skirmish[Battle]:
    """With no text, they can only play on a battle that is under way."""
    return Skirmish(id, read_scenario('title = "Necromunda"' if text is None else text))
