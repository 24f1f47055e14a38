"""Short pieces of play with scripted dice. Each takes the name of an ability, and returns what came of it.

Everyone has WS 4, BS 4, S 4, T 4, I 4, A 1, Ld 8 and no armour, unless `us` or `them` says otherwise.
We have the ability, unless it is `theirs`.
"""

from functools import partial, wraps

from bot.engine import Mode, game
from bot.scenarios.sewer_fight import RULES
from bot.scenarios.sewer_fight.attack import retreat, wounding
from bot.scenarios.sewer_fight.board.positions import Board
from bot.scenarios.sewer_fight.doors import Battering
from bot.scenarios.sewer_fight.model import orders
from bot.scenarios.sewer_fight.model.state import Phase, Wounding
from bot.scenarios.sewer_fight.round import instincts
from bot.scenarios.sewer_fight.round.clean_up import tidy_up
from bot.scenarios.sewer_fight.round.deployment import DeploymentArea
from bot.systems.wh40k.attack import melee, morale
from bot.systems.wh40k.attack.blows import blows_of
from bot.systems.wh40k.attack.hits import Wound
from bot.systems.wh40k.attack.melee_dice import Round, fight, strikes_of
from bot.systems.wh40k.attack.opening import open_round
from bot.systems.wh40k.attack.shooting import Volley, shots_open_to
from bot.systems.wh40k.attack.wounds import take_wounds
from bot.systems.wh40k.cards.armoury import weapon_named
from bot.systems.wh40k.model.moments import CATALOGUE
from bot.systems.wh40k.model.roster import Weapon
from bot.systems.wh40k.round import mission, upkeep
from bot.systems.wh40k.round.movement import dangerous_terrain
from tests.scenarios.sewer_fight.games import new_game, offered, on_board, rank, stand, where
from tests.systems.wh40k.pieces import Scripted, card, hero, squad

BLADE = Weapon(name="Blade", kind="melee")
PISTOL = Weapon(name="Pistol", kind="pistol", range=12, strength=4)


def scene(function):
    """`function(*faces, **particulars)` becomes the scene, which must use exactly those dice."""

    def run(faces, particulars, name):
        play = Scripted(*faces)
        result = function(name, play, **particulars)
        return result if play.spent else f"dice were left over: {play.text()}"

    return wraps(function)(lambda *faces, **particulars: partial(run, faces, particulars))


def holder(name, count=1, weapon=BLADE, *, more=(), rules=(), **stats):
    """A card with the ability: on its first weapon if it is a trait. With no name, a plain one."""
    weapon = weapon_named(weapon)[0] if isinstance(weapon, str) else weapon
    if name and CATALOGUE.shipped.find(name).kind == "trait":
        weapon = weapon.model_copy(update={"traits": (*weapon.traits, name.lower())})
    elif name:
        rules = (*rules, name.lower())
    return card(count, [weapon, *more], rules=rules, **stats)


def gun(**fields):
    return Weapon(**{"name": "Gun", "kind": "assault", "range": 24, "strength": 4} | fields)


def _sides(name, theirs, us, them):
    ours, other = (None, name) if theirs else (name, None)
    return squad(holder(ours, **us)), squad(holder(other, **{"count": 4} | dict(them)), "B1")


def _wounds(party):
    return sum(figure.wounds for unit in party.units for figure in unit.figures)


def lost(us, them):
    return sum(model.count * model.w for model in them.lead.card.models) - _wounds(them)


@scene
def shot(name, play, theirs=False, us=(), them=(), cover=None, gap=6, moved=False, see=lost, **weapon):
    us, them = _sides(name, theirs, {"weapon": gun(**weapon), **dict(us)}, them)
    them.note(moved=moved)
    if shots := shots_open_to(us.members[0], gap, 4, still=not moved):
        Volley(us, them, shots, cover).resolve(play)
    return see(us, them)


@scene
def blow(name, play, theirs=False, us=(), them=(), charge=False, met=False, see=lost):
    """Only we strike."""
    us, them = _sides(name, theirs, dict(us), them)
    for chargers, charged in [(us, them)] * charge + [(them, us)] * met:
        melee.charge_home(chargers, [charged], rough=False)
    strikes = strikes_of(us.members, them.lead)
    open_round(play, [us.lead, them.lead])
    fight(play, [us.lead, them.lead], strikes)
    return see(us, them)


def leader_lives(us, them):
    return any(member.card.name == "Leader" for member in them.members)


@scene
def shackled(name, play):
    """Both sides strike, they at Initiative 3. How many of their three are left, and whether we live."""
    us, them = _sides(name, False, {}, {"count": 3, "i": 3})
    fight(play, [us.lead, them.lead], strikes_of(us.members, them.lead) + strikes_of(them.members, us.lead))
    return them.size, bool(us.size)


@scene
def splits_fire(name, play):
    """Two of us, between two enemies of three. How many each has left."""
    foes = [(card(3), "Main 20"), (card(3), "Main 5")]
    battle = on_board([(holder(name, 2, gun()), "Main 12")], foes, Phase.SHOOT)
    order = orders.Shoot(unit="A1", target="B1", aside="B2")
    if order not in RULES.legal(battle):
        return None
    game.give(RULES, battle, order, play)
    return battle.squad("B1").size, battle.squad("B2").size


@scene
def initiative(name, play, charge=None, **us):
    return blows_of(squad(holder(name, **us)).members[0], charge).initiative


@scene
def saved(name, play, us=(), **wound):
    """Whether one wound leaves us whole."""
    return not take_wounds(
        play, squad(holder(name, 2, **dict(us))), [Wound(**{"strength": 4} | wound)]
    ).wounds


@scene
def door(name, play, strength=4, gap=None, weapon=BLADE, **fields):
    """Whether AV 12 gives way to a shot from `gap`, or else to two blows or a grenade."""
    if gap is None:
        return Battering(strikers=squad(holder(name, weapon=weapon, s=strength)).members).roll(play)
    firer = squad(holder(name, weapon=gun(strength=strength, **fields))).members[0]
    return Battering(shots_open_to(firer, gap, 4, still=True)).roll(play)


@scene
def holds(name, play, size=5, penalty=0, synapse=False, gives_way=False):
    """A morale check."""
    us, nerve = squad(holder(name, size)), morale.MoraleFactors(synapse, gives_way)
    if morale.is_fearless(us, synapse=synapse):
        return True
    return morale.holds(play, us, "tests", nerve, [("lost combat", penalty)])


@scene
def stays_up(name, play):
    morale.pinning_test(play, us := squad(holder(name, 5)), morale.MoraleFactors())
    return not us.lead.pinned


@scene
def after_losing(name, play, theirs=False, us=()):
    """They have lost a combat by 1. How many of their four are left, and whether they get away."""
    us, them = _sides(name, theirs, dict(us), ())
    round = Round(strikes=[])
    round.efforts[0].inflicted.wounds = 1
    fled = morale.combat_result(play, round, [us, them])
    return them.size, bool(fled)


@scene
def unit_is(name, play, what, **us):
    return getattr(squad(holder(name, **us)).lead, what)


@scene
def conferred(name, play):
    """To the squad that a character has joined, while he lives and after."""
    battle = on_board(
        [(card(2), "Main 10"), (hero().model_copy(update={"rules": ("ic", name)}), "Main 9")], []
    )
    game.give(RULES, battle, orders.Join(unit="A2", host="A1"), play)
    with_him = bool(battle.units["A1"].abilities.find(name))
    battle.units["A2"].figures = []
    tidy_up(battle, play)
    return with_him, bool(battle.units["A1"].abilities.find(name))


@scene
def would_drop(name, play):
    """With a standing order to go to ground whenever it helps."""
    step = Wounding(unit="A1", wounds=[Wound(strength=4, cover=True)], by=1)
    return wounding.drops(squad(holder(name)), step, Scripted(standing=({"ground": "helps"}, {})))


@scene
def crash(name, play):
    dangerous_terrain(play, (us := squad(holder(name, type="bikes"))).members)
    return not us.size


@scene
def arrives(name, play):
    return mission.arrives(play, squad(holder(name)), 2)


@scene
def healed(name, play):
    """From one wound of three."""
    us = squad(holder(name, w=3))
    us.lead.figures[0].wounds = 1
    upkeep.end_turn(play, [us], 0)
    return _wounds(us)


# On the test sewer's board. We are A1, and Main runs from our entry at 0 to theirs at 40.


def _front(battle, id="A1"):
    return max(int(place.split()[1]) for place in where(battle, id))


@scene
def moves_to(name, play, obstacles=(), boost=False, run=False):
    """From Main 8. None if there is no such order on offer."""
    battle = on_board([(holder(name), "Main 8")], [], Phase.SHOOT if run else Phase.MOVE, obstacles)
    goal = rank(battle, "Main 39")
    if run and not offered(battle, orders.Run, "A1"):
        return None
    if boost and not any(order.boost for order in offered(battle, orders.Move, "A1")):
        return None
    order = orders.Run(unit="A1", to=goal) if run else orders.Move(unit="A1", to=goal, boost=boost)
    game.give(RULES, battle, order, play)
    return _front(battle)


@scene
def may_charge(name, play, gap=3, first=()):
    """After these orders in turn 2's Shooting phase: "cry", "run" or "shoot". And how many of two live."""
    us = holder(name, 2, gun(kind="heavy"))
    battle = on_board([(us, "Main 14")], [(card(9), f"Main {15 + gap}")], Phase.SHOOT)
    battle.round = 2
    known = {
        "cry": orders.WarCry(),
        "run": orders.Run(unit="A1", to=rank(battle, "Main 39")),
        "shoot": orders.Shoot(unit="A1", target="B1"),
    }
    battle.squad("A1").note(moved=True)
    for order in first:
        game.give(RULES, battle, known[order], play)
    battle.phase = Phase.ASSAULT
    return bool(offered(battle, orders.Charge, "A1")), battle.squad("A1").size


@scene
def fires_twice(name, play):
    """Five boltguns at 13". How many die, and whether there is a shot in the next turn."""
    us = holder(name, 5, gun(name="Boltgun", kind="rapid fire", ap=5))
    battle = on_board([(us, "Main 8")], [(card(12), "Main 22")], Phase.SHOOT)
    game.give(RULES, battle, orders.Shoot(unit="A1", target="B1", twice=True), play)
    while (battle.round, battle.phase) != (2, Phase.SHOOT):
        game.give(RULES, battle, orders.NextPhase(), play)
    return 12 - battle.squad("B1").size, bool(offered(battle, orders.Shoot, "A1"))


@scene
def turn_begins(name, play, synapse=False, armed=False):
    """An enemy is in sight at Main 30. Where we are, and the kinds of order that we are offered."""
    us = holder(name, weapon=gun() if armed else BLADE)
    friends = [(card(1, rules=["synapse"]), "Main 2")] * synapse
    battle = on_board([(us, "Main 8"), *friends], [(card(1), "Main 30")])
    instincts.take_over(battle, play)
    kinds = set()
    for battle.phase in (Phase.MOVE, Phase.SHOOT):
        kinds |= {order.kind for order in RULES.legal(battle) if getattr(order, "unit", None) == "A1"}
    return _front(battle), " ".join(sorted(kinds))


@scene
def steadies(name, play):
    """Whether a Hive Creature 10" away counts as within Synapse."""
    battle = on_board([(holder(name), "Main 4"), (card(1, rules=["hive creature"]), "Main 15")], [])
    return retreat.nerve_of(battle, battle.squad("A2"), play).synapse


@scene
def rallies(name, play):
    """With one model left of five."""
    battle = on_board([(holder(name, 5), "Main 30")], [])
    del battle.units["A1"].figures[1:]
    battle.squad("A1").set_state(falling_back=True)
    retreat.rally_or_flee(battle, play)
    return not battle.units["A1"].falling_back


@scene
def pinned_by_losses(name, play):
    battle = on_board([(holder(name, 4), "Main 10")], [])
    del battle.units["A1"].figures[2:]
    retreat.check_losses(battle, play, shooting=True)
    return battle.units["A1"].pinned


@scene
def breaks_off(name, play):
    """From Main 16, after a round in the enemy's turn. Where we are, and whether we are locked."""
    battle = on_board([(holder(name), "Main 16")], [(card(1), "Main 17")], Phase.ASSAULT)
    battle.active = 1
    for id in ("A1", "B1"):
        battle.squad(id).set_combat(1)
    game.give(RULES, battle, orders.NextPhase(), play)
    return _front(battle), battle.squad("A1").locked


@scene
def deploys_to(name, play):
    """The furthest that we may be set down along Main, with the enemy at Main 38."""
    battle = new_game(Mode.BOARD, [holder(name)], [card(1)])
    stand(battle, "B1", "Main 38")
    battle.phase = Phase.INFILTRATE
    heads = DeploymentArea(Board(battle), battle.squad("A1")).heads
    return max(inch for inch in range(41) if rank(battle, f"Main {inch}") in heads)


@scene
def may_deep_strike(name, play):
    battle = new_game(Mode.BOARD, [holder(name)], [card(1)])
    game.give(RULES, battle, orders.FirstTurn(side=0), play)
    return orders.Reserve(unit="A1", deep_strike=True) in RULES.legal(battle)
