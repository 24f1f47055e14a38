"""Board mode's controls. A unit acts in two presses: one to pick it, one to pick what it does."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine import Order, other
from bot.present.panels import Button, Choice, Control, Menu, Panel, Tone
from bot.render.scene import Spot
from bot.scenarios.sewer_fight.attack import melee, wounding
from bot.scenarios.sewer_fight.attack.charge_fire import terms_of
from bot.scenarios.sewer_fight.board.places import inside
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.model import orders
from bot.scenarios.sewer_fight.model.state import Battle, Consolidation, Fight, Phase, Wounding
from bot.scenarios.sewer_fight.present import choices
from bot.scenarios.sewer_fight.present.choices import MENU_LENGTH, UNIT_PAGE
from bot.scenarios.sewer_fight.present.move_pages import MovePages
from bot.scenarios.sewer_fight.present.words import army, fed_pipes, named, unit_line
from bot.scenarios.sewer_fight.round import best_orders, movement
from bot.scenarios.sewer_fight.stations import feeds
from bot.systems.wh40k.attack.wounds import best_save, cover_save, groups_of, to_deal
from bot.systems.wh40k.model.units import Presence
from bot.wording import counted

_PROMPTS = {
    Phase.DEPLOY: ('Deploy within 12" of your entry: all in one press, or unit by unit.', "Deploy a unit…"),
    Phase.INFILTRATE: ("Place your infiltrators and scouts, well away from the enemy.", "Infiltrate a unit…"),
    Phase.MOVE: ("Move your units, then end the phase.", "Move a unit…"),
    Phase.SHOOT: ('Each unit may shoot, or run D6".', "Run, or shoot, with a unit…"),
    Phase.ASSAULT: (
        "Declare your charges, then end the phase to fight.",
        "Charge with a unit…",
    ),
}
_WHO_COULD_HIT = "Threats are as enemies stand now."
_ENDS = {Phase.MOVE: "End Movement", Phase.SHOOT: "End Shooting", Phase.ASSAULT: "End Assault"}


@dataclass(frozen=True)
class PanelAndSpots:
    panel: Panel
    spots: Sequence[Spot] = ()


def _owner(battle: Battle, order: Order) -> str | None:
    """The squad on whose page an order is listed."""
    if isinstance(order, orders.SetDoor):
        return battle.squad(inside(battle, battle.station(order.station))[0].id).id
    return battle.squad(order.unit).id if isinstance(order, orders.UnitOrder) else None


def _menu_of(board: Board, own: Sequence[Order], going: Sequence[Choice]) -> list[Choice]:
    """Attacks and station work first, then the numbered spots, then the rest."""
    others = [choices.choice(board, order) for order in own if choices.goal_of(order) is None]
    minor = [line for line in others if isinstance(line.action, orders.Join | orders.Leave | orders.Reserve)]
    return [*(line for line in others if line not in minor), *going, *minor]


def _blocked_note(board: Board, id: str) -> list[str]:
    battle = board.battle
    if battle.phase is not Phase.MOVE or id not in board.ranks:
        return []
    squad, goal = battle.squad(id), board.tunnels.entries[other(battle.active)]
    stuck = (
        not movement.why_no_move(squad)
        and not board.locked_in(squad)
        and not best_orders.towards(board, squad, goal)
    )
    blockers = movement.in_the_way(board, squad, goal) if stuck else ""
    return [f"It cannot go forward past {blockers}. A friend in the way can move first."] * bool(blockers)


def _flood_note(battle: Battle, order: orders.Flood) -> str:
    """A list of many pipes would push the controls off a phone's screen."""
    station = battle.station(order.station)
    if len(feeds(battle, station)) > 1:
        return "/station show says who is in the pipes."
    return f"It would flood {fed_pipes(battle, station)}."


def _any_shot(legal: Sequence[Order]) -> bool:
    return any(isinstance(order, orders.Shoot | orders.AttackDoor) for order in legal)


def _whole_army(battle: Battle, legal: Sequence[Order]) -> list[Control]:
    buttons: list[Control] = []
    who = "All fire, or run" if _any_shot(legal) else "All run"
    press_on = {
        Phase.MOVE: "All advance into range",
        Phase.SHOOT: f"{who} on",
        Phase.ASSAULT: "All charge",
    }
    for order in legal:
        match order:
            case orders.DeployAll():
                buttons.append(Button("Deploy the rest for me", order, Tone.MAIN))
            case orders.NextPhase():
                buttons.append(Button(_ENDS[battle.phase], order, Tone.MAIN))
            case orders.PressOn():
                buttons.append(Button(press_on[battle.phase], order))
            case orders.ManStations():
                label = "Man the stations" if battle.phase is Phase.MOVE else f"{who} to stations"
                buttons.append(Button(label, order))
    return buttons


def _unit_page(
    board: Board, id: str, own: Sequence[Order], buttons: Sequence[Control], part: str = ""
) -> Panel:
    battle, moves = board.battle, MovePages(board, board.battle.squad(id), own)
    if part and (other_page := moves.page(part)):
        return other_page
    notes = [unit_line(battle, battle.units[id])]
    notes += (_blocked_note(board, id) or [_WHO_COULD_HIT] * bool(moves.lines)) + choices.left_out(own)
    notes += [_flood_note(battle, order) for order in own if isinstance(order, orders.Flood)]
    menu = Menu(f"What does {id} do?", _menu_of(board, own, moves.lines))
    return Panel(notes, [moves.shooting, menu, *moves.other_spots, *buttons], id, moves.drawing)


def _direct_title(battle: Battle, offered: Sequence[Order]) -> str:
    doors = sum(isinstance(order, orders.SetDoor) for order in offered)
    if battle.phase is Phase.MOVE or doors == len(offered):
        return "Work a station…"
    if isinstance(offered[0], orders.WarCry):
        return f"{choices.plain(battle, offered[0]).label}{' Or shoot' * _any_shot(offered)}…"
    return f"{'Shoot' if battle.phase is Phase.SHOOT else 'Charge'}{', or lock a door' * bool(doors)}…"


def _phase(battle: Battle, legal: Sequence[Order], page: str) -> Panel:
    board, by_squad = Board(battle), dict[str, list[Order]]()
    for order in legal:
        if owner := _owner(battle, order):
            by_squad.setdefault(owner, []).append(order)
    chosen, _, part = page.removeprefix(UNIT_PAGE).partition(":")
    if chosen in by_squad:
        return _unit_page(board, chosen, by_squad[chosen], (), part)
    # Spots are dear to work out, so even the last squad's wait until it is picked.
    cries: list[Order] = [order for order in legal if isinstance(order, orders.WarCry)]
    if len(by_squad) == 1 and all(choices.goal_of(order) is None for order in legal):
        [(only, own)] = by_squad.items()
        return _unit_page(board, only, cries + own, _whole_army(battle, legal))

    prompt, pick = _PROMPTS[battle.phase]
    if battle.phase is Phase.SHOOT and not _any_shot(legal):
        prompt, pick = 'No unit has a shot to take. Those yet to act may run D6".', "Run with a unit…"
    controls: list[Control] = []
    listed = list(by_squad)
    direct = (
        orders.Shoot | orders.Charge | orders.AttackDoor | orders.Flood | orders.SealAndFlood | orders.SetDoor
    )
    attacks: list[Order] = [order for order in legal if isinstance(order, direct)]
    if len(cries + attacks) > MENU_LENGTH or len(by_squad) > 2 * MENU_LENGTH:
        attacks = []
    caveats = choices.left_out(attacks)
    if lines := [*cries, *attacks]:
        controls.append(Menu(_direct_title(battle, lines), [choices.choice(board, order) for order in lines]))
    if attacks:
        listed = [id for id in by_squad if not all(isinstance(o, orders.SetDoor) for o in by_squad[id])]
    if listed and not (controls and battle.phase is Phase.ASSAULT):
        controls.append(Menu(pick, [choices.unit_page(battle, battle.units[id]) for id in listed]))
    arriving = [id for id in by_squad if battle.units[id].presence is Presence.ARRIVING]
    notes = [f"Arriving from reserve: {', '.join(arriving)}. Place them, or I will."] * bool(arriving)
    # Over a menu of shots, the screen has room for the caveat or the prompt, but not for both.
    prompts = [] if caveats and battle.phase is Phase.SHOOT else [prompt]
    return Panel([*prompts, *notes, *caveats], [*controls, *_whole_army(battle, legal)])


def _wounding(battle: Battle, step: Wounding, legal: Sequence[Order]) -> Panel:
    squad = wounding.struck(battle, step)
    story = (
        f"{step.story}." if step.story else f"{named(squad.lead)} takes {counted(len(step.wounds), 'wound')}."
    )
    if step.may_go_to_ground:
        up, down = (wounding.expected_unsaved(battle, step, grounded=grounded) for grounded in (False, True))
        buttons = [
            Button(f"Stay up (~{up:.1f} unsaved)", legal[0], Tone.MAIN),
            Button(f"Go to ground (~{down:.1f})", legal[1]),
        ]
        return Panel([story, "A unit that goes to ground does nothing in its next turn."], buttons, squad.id)
    groups, left = groups_of(squad), to_deal(step.wounds)[len(step.dealt) :]
    wound, lines = left[0], []
    for order in legal:
        if isinstance(order, orders.Allocate) and order.group is not None:
            group = groups[order.group]
            save = best_save(group[0], wound, cover_save(squad, step.cover))
            saved = f"{save[0]}+ {save[1]} save" if save else "No save"
            detail = f"{saved} · given {step.dealt.count(order.group)} so far"
            lines.append(
                Choice(
                    f"{counted(order.count, 'wound')} to {group[0].card.name} ×{len(group)}", order, detail
                )
            )
    kind = f"S {wound.strength}, " + (f"AP {wound.ap or '–'}" if wound.armour else "no armour save")
    prompt = [
        story,
        f"{counted(len(left), 'wound')} to deal out, the worst first: {left.count(wound)} at {kind}.",
    ]
    return Panel(
        prompt, [Menu("Who takes it?", lines), Button("Deal the rest for me", legal[0], Tone.MAIN)], squad.id
    )


def _charged(battle: Battle, step: Fight, legal: Sequence[Order]) -> Panel:
    board, squad = Board(battle), battle.squad(melee.undecided(battle, step) or "")
    by_shooting, by_fighting = melee.weigh_charge_fire(board, squad)
    terms = terms_of(melee.charge_shots(board, squad))
    prompt = [
        f"{named(squad.lead)} stood still and is charged. It may shoot in place of fighting, {terms} (SF-7).",
        "The figures suppose that every model lives to attack.",
    ]
    buttons = [
        Button(f"Shoot (~{by_shooting:.1f} wounds)", legal[0], Tone.MAIN),
        Button(f"Fight (~{by_fighting:.1f} wounds)", legal[1]),
    ]
    return Panel(prompt, buttons, squad.id)


def _consolidating(battle: Battle, step: Consolidation, legal: Sequence[Order], page: str) -> Panel:
    moves = MovePages(Board(battle), battle.squad(step.unit), legal[1:])
    if page and (other_page := moves.page(page.rpartition(":")[2])):
        return other_page
    prompt = [f'{named(battle.units[step.unit])} has no foe left, and may consolidate {step.inches}".']
    controls = [
        Menu("Consolidate…", moves.lines),
        *moves.other_spots,
        Button("Stay put", legal[0], Tone.MAIN),
    ]
    return Panel(prompt, controls, step.unit, moves.drawing)


def panel(battle: Battle, legal: Sequence[Order], page: str) -> Panel:
    match battle.steps[-1] if battle.steps else None:
        case Wounding() as step:
            return _wounding(battle, step, legal)
        case Fight() as step:
            return _charged(battle, step, legal)
        case Consolidation() as step:
            return _consolidating(battle, step, legal, page)
    if battle.phase is Phase.FIRST_TURN:
        prompt = [f"{army(battle, battle.active)} won the roll-off. Whoever goes first also deploys first."]
        return Panel(prompt, [Button("Go first", legal[0], Tone.MAIN), Button("Go second", legal[1])])
    return _phase(battle, legal, page)


def shown(battle: Battle, legal: Sequence[Order], page: str) -> PanelAndSpots:
    made = panel(battle, legal, page)
    return PanelAndSpots(made, made.drawing.spots if made.drawing else ())
