"""Sewer Fight as the engine sees it: which orders each decision takes, and who carries them out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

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
    other,
)
from bot.refusal import Refusal
from bot.scenarios.sewer_fight import doors, floods, stations
from bot.scenarios.sewer_fight.attack import charges, melee, shooting, wounding
from bot.scenarios.sewer_fight.board.map_file import read_map
from bot.scenarios.sewer_fight.board.maps import stars_in
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.invariants import broken_invariants
from bot.scenarios.sewer_fight.model import orders
from bot.scenarios.sewer_fight.model.options import game_options
from bot.scenarios.sewer_fight.model.standing_orders import STANDING_ORDERS
from bot.scenarios.sewer_fight.model.state import Battle, Consolidation, Fight, Headcount, Phase, Wounding
from bot.scenarios.sewer_fight.round import (
    army_orders,
    casualties,
    characters,
    deployment,
    facts,
    instincts,
    movement,
    outcomes,
    plans,
    sequence,
    table,
    victory,
    war_cry,
)
from bot.scenarios.sewer_fight.round.setup import check_army, lay_out
from bot.systems.wh40k.cards.armoury import armies
from bot.systems.wh40k.model.next_roll import UnitRolls
from bot.systems.wh40k.model.recognition import recognised
from bot.systems.wh40k.model.roster import Army
from bot.systems.wh40k.model.units import Unit
from bot.wording import counted

Handlers: TypeAlias = Mapping[type[Order], Callable[[Battle, Any, Play], None]]

_DEPLOYING: Handlers = {
    orders.Deploy: deployment.deploy,
    orders.DeployAll: lambda battle, _, play: deployment.deploy_all(battle, play),
    orders.Reserve: deployment.reserve,
    orders.Join: deployment.join_before_deploying,
}
_ENDING: Handlers = {orders.NextPhase: lambda battle, _, play: sequence.end_phase(battle, play)}
_WHOLE_ARMY: Handlers = {orders.PressOn: army_orders.give, orders.ManStations: army_orders.give}
_STATION_AND_CHARACTERS: Handlers = {
    orders.Flood: stations.declare_flood,
    orders.SealAndFlood: stations.declare_flood,
    orders.SetDoor: stations.set_door,
    orders.Join: characters.join,
    orders.Leave: characters.leave,
}

# By the kind of decision.
_HANDLERS: Mapping[str, Handlers] = {
    Phase.FIRST_TURN: {orders.FirstTurn: sequence.choose_first},
    Phase.DEPLOY: _DEPLOYING,
    Phase.INFILTRATE: _DEPLOYING,
    Phase.MOVE: {
        **_ENDING,
        **_WHOLE_ARMY,
        **_STATION_AND_CHARACTERS,
        orders.Move: movement.move,
        orders.Deploy: deployment.deploy,
    },
    Phase.SHOOT: {
        **_ENDING,
        **_WHOLE_ARMY,
        orders.Shoot: shooting.shoot,
        orders.Run: movement.run,
        orders.WarCry: war_cry.call,
        orders.AttackDoor: doors.attack_door,
        orders.SetDoor: stations.set_door,
    },
    Phase.ASSAULT: {
        **_ENDING,
        **_WHOLE_ARMY,
        orders.Charge: charges.charge,
        orders.AttackDoor: doors.attack_door,
    },
    "ground": {orders.GoToGround: wounding.go_to_ground},
    "allocation": {orders.Allocate: wounding.allocate},
    "charged": {orders.MeetCharge: melee.meet_charge},
    "consolidation": {orders.Consolidate: movement.consolidate},
    Phase.TABLE: {
        **_STATION_AND_CHARACTERS,
        EndPhase: lambda battle, _, play: sequence.begin_end_phase(battle, play),
        orders.FirstTurn: sequence.choose_first,
        orders.Put: table.put,
        orders.Casualties: casualties.record,
        orders.SetStatus: casualties.set_status,
        orders.ApplyRoll: outcomes.apply_roll,
        orders.OldOutcome: outcomes.apply_outcome,
        orders.OldOutcomes: outcomes.apply_outcomes,
        orders.CallShot: table.call_shot,
        orders.Engage: table.engage,
        orders.MeetCharge: table.meet_charge,
        orders.CheckMorale: table.check_morale,
        orders.CheckInstinct: instincts.check,
        orders.WarCry: war_cry.call,
        orders.AttackDoor: doors.attack_door,
    },
    "headcount": {orders.CountHeads: floods.count_heads},
    Phase.VERDICT: {},
}
_AT_ANY_TIME: Handlers = {orders.CallResult: victory.call_result}
_AWAITED = {
    Phase.FIRST_TURN: "the choice of who goes first",
    Phase.TABLE: "what happens on your own table",
    Phase.VERDICT: "the referee to call the result",
    "ground": "the choice to go to ground",
    "allocation": "wounds to be dealt out",
    "charged": "a charged unit to choose between shooting and fighting",
    "consolidation": "a unit to consolidate",
    "headcount": "the number of models in the flooded pipe",
}
_VERDICTS = (orders.CallResult(winner=None), orders.CallResult(winner=0), orders.CallResult(winner=1))


class SewerFight(Rules[Battle]):
    id = "sewer-fight"
    title = "Sewer Fight"
    credit = "Codex Sewer Fight, a fan supplement for Warhammer 40,000 by Voodoo Jim"
    system = "wh40k"
    round_word = "turn"
    state_type = Battle
    roster_type = Army
    order_types = orders.ORDER_TYPES
    standing_orders = STANDING_ORDERS

    def options(self, mode: Mode) -> Sequence[Option]:
        return game_options(mode)

    def starters(self) -> Mapping[str, Roster]:
        return armies()

    def check_roster(self, roster: Roster, options: Mapping[str, str]) -> list[str]:
        army = check_army(roster, options)
        if any(Unit.muster("", 0, recognised(card)).is_scoring for card in army.units):
            return []
        return [f"{army.name} have no Troops, so can neither hold a station nor break through (SF-2, SF-16)."]

    def check_options(self, mode: Mode, options: Mapping[str, str]) -> None:
        stars, count = stars_in(options.get("pipes", "")), options.get("stations", "d3")
        if stars and count not in ("d3", str(stars)):
            raise Refusal(
                f"Your stars mark {counted(stars, 'station')}, but the stations option says {count}. "
                "Change one.",
                "SF-8",
            )
        if options.get("victory") == "stations" and options.get("stations") == "0":
            raise Refusal(
                "A game for the stations needs at least one. Change the victory or the stations.", "SF-16"
            )

    def read_map(self, text: str) -> str:
        return read_map(text).name

    def start(self, setup: Setup, play: Play) -> Battle:
        battle = lay_out(setup, play)
        sequence.open_game(battle, play)
        return battle

    def decision(self, state: Battle) -> Decision:
        match state.steps[-1] if state.steps else None:
            case Wounding() as step:
                return Decision(
                    state.units[step.unit].side, "ground" if step.may_go_to_ground else "allocation"
                )
            case Fight():
                return Decision(other(state.active), "charged")
            case Consolidation() as step:
                return Decision(state.units[step.unit].side, "consolidation")
            case Headcount():
                return Decision(None, "headcount")
        return Decision(None if state.phase in (Phase.TABLE, Phase.VERDICT) else state.active, state.phase)

    def legal(self, state: Battle) -> Sequence[Order]:
        match state.steps[-1] if state.steps else None:
            case Wounding() as step:
                return wounding.offers(state, step)
            case Fight() as step:
                return melee.offers(state, step)
            case Consolidation() as step:
                return movement.consolidation_offers(state, step)
            case Headcount():
                return [orders.CountHeads()]
        match state.phase:
            case Phase.FIRST_TURN:
                return [orders.FirstTurn(side=state.active), orders.FirstTurn(side=other(state.active))]
            case Phase.DEPLOY | Phase.INFILTRATE:
                return list(deployment.offers(Board(state)))
            case Phase.TABLE:
                return [*table.offers(state), *(_VERDICTS if state.terms.victory == "referee" else ())]
            case Phase.VERDICT:
                return _VERDICTS
        return [orders.NextPhase(), *sequence.phase_offers(Board(state))]

    def legal_in_brief(self, state: Battle) -> Sequence[Order]:
        """One move or run for each squad that has any, which is enough to list it."""
        if state.steps or state.phase not in sequence.ACTION_PHASES:
            return self.legal(state)
        return [orders.NextPhase(), *sequence.phase_offers(Board(state), most_moves=1)]

    def apply(self, state: Battle, order: Order, play: Play) -> None:
        kind = self.decision(state).kind
        handler = _HANDLERS[kind].get(type(order)) or _AT_ANY_TIME.get(type(order))
        mistimed = isinstance(order, orders.AttackDoor) and kind == (
            Phase.SHOOT if order.melee else Phase.ASSAULT
        )
        if handler is None or mistimed:
            awaited = _AWAITED.get(kind, f"{kind} orders on the bot's board")
            raise Refusal(
                f"That cannot be done now: the game is waiting for {awaited}. Open /board for the controls."
            )
        handler(state, order, play)
        sequence.play_on(state, play)

    def idle_order(self, state: Battle) -> Order:
        """Each list of offers begins with the one that does least."""
        return self.legal(state)[0]

    def end_phase(self, state: Battle) -> Order:
        if state.mode is Mode.TABLE:
            return EndPhase()
        return orders.DeployAll() if state.phase in (Phase.DEPLOY, Phase.INFILTRATE) else orders.NextPhase()

    def concede(self, state: Battle, side: Side, play: Play) -> None:
        victory.finish(state, play, other(side), f"{state.armies[side]} concede", None)

    def draw(self, state: Battle, play: Play) -> None:
        victory.finish(state, play, None, "the players agree to it", None)

    def award(self, state: Battle, winner: Side | None, cause: str, play: Play) -> None:
        victory.finish(state, play, winner, cause[0].lower() + cause[1:], None)

    def facts(self, state: Battle) -> Sequence[Fact]:
        return list(facts.facts(state))

    def corrected(self, state: Battle, play: Play) -> None:
        facts.mend(state, play)
        sequence.play_on(state, play)

    def declarations(self, state: Battle) -> UnitRolls:
        return UnitRolls(state, state.units.values())

    def tally(self, state: Battle, side: Side) -> Tally:
        units = [unit for unit in state.units.values() if unit.side == side]
        losses = [(unit, unit.card.size - len(unit.figures)) for unit in units]
        return Tally(
            name=state.armies[side],
            started=sum(unit.card.size for unit in units),
            lost=sum(lost for _, lost in losses),
            score=stations.score(state, side),
            casualties=tuple(f"{unit.label}: {lost} of {unit.card.size}" for unit, lost in losses if lost),
        )

    def broken_invariants(self, state: Battle) -> list[str]:
        return broken_invariants(state)

    def intents(self, state: Battle, piece: str) -> Sequence[Intent]:
        return plans.intents(state, piece)

    def plan_is_due(self, state: Battle, plan: Plan) -> bool:
        return plans.is_due(state, plan)

    def follow(self, state: Battle, plan: Plan) -> Iterator[Order]:
        return plans.follow(state, plan)


RULES = SewerFight()
