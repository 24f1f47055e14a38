"""Each ability that acts inside an attack, with scripted dice. The values follow from the sources' rules."""

import pytest

import data
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.moments import AFTER_A_HIT, CATALOGUE
from bot.systems.necromunda.model.orders import Charge, Fight, Shoot
from bot.systems.necromunda.model.recognition import fitted
from tests.scenarios.toll_bridge.arena import blade
from tests.systems.necromunda.scripts import (
    ARM,
    BOTH,
    board,
    burnt,
    checking,
    fight,
    gun,
    has,
    on,
    reloading,
    shot,
)

ACTIVE, PINNED, INJURED, OUT = Status.ACTIVE, Status.PINNED, Status.INJURED, Status.OUT
GUN, BLADE, GAS, PISTOL = gun(), blade(), gun("Gas"), gun("Sidearm")
HEAVY, MAUL, LOADED = gun("Unwieldy"), blade("Unwieldy"), gun(ammo=4)
MESH, FRAIL = {"armour": "Mesh armour"}, {"W": 1}
FIRE, STRIKE = Shoot(arm=ARM, target="B1"), Fight(targets=("B1",), weapons=(ARM,))
MOLE, DARTS = gun("Burrowing", blast=3), gun("Chem Delivery", damage=0)
SAMPLER, VORTEX = blade("Haemophagic", "Toxin"), gun("Vortex", strength=0, damage=0)
CHARGE = Charge(target="B1")
TWIN = Shoot(arm=ARM, second=(1, 0), target="B1")
SHIELDED = {"weapons": (blade("Energy Shield"),)}
B1, SMOKE = on(8, 14), [(8, 9)]


def wearing(suit, *skills):
    return {"armour": suit, "skills": skills}


def one_action(weapon, **fields):
    """It is still acting after it has fired."""
    return board([on(8, 4, weapon, **fields)], [B1], FIRE, 1).then(says="with an action left")


def one_hand(weapon, **fields):
    order = Fight(targets=("B1",), weapons=BOTH)
    return board([on(8, 4, weapon, BLADE, WS=4, **fields)], [on(8, 5)], order, 1, 1).then(lost=0)


def at_two(other, *faces, second=PISTOL, **fields):
    order = TWIN.model_copy(update={"second_target": "B2"})
    return board([on(8, 4, PISTOL, second, **fields)], [B1, other], order, *faces, watch="B2")


TRAITS = {
    "Assault Shield": [
        shot(GUN, 4, 4, 6, foe=SHIELDED).then(lost=0),
        shot(GUN, 4, 4, foe=SHIELDED, behind=True).then(lost=1),
        shot(GUN, 5, 4, foe=SHIELDED | {"status": PINNED}).then(lost=1),
        fight(BLADE, 4, 4, 5, foe=SHIELDED).then(lost=0),
        fight(blade("Shield Breaker"), 4, 4, foe=SHIELDED).then(lost=1),
    ],
    "Backstab": [fight(blade("Backstab"), 4, 3, behind=True).then(lost=1)],
    "Blast": [board([on(8, 4, gun("Blast (3)"))], [B1, on(9.5, 14)], FIRE, 4, 1, 4, watch="B2").then(lost=1)],
    "Blaze": [shot(gun("Blaze"), 4, 1, 4).then(burning=True)],
    "Combi": [
        shot(gun("Combi", ammo=4), 1, 1, 6, 3).then(own_empty=[0]),
        board([on(8, 4, gun("Combi", "Sidearm"), gun("Combi", "Sidearm", strength=4))], [B1], TWIN).then(
            refused="two different"
        ),
    ],
    "Concussion": [shot(gun("Concussion"), 4, 1).then(initiative=6)],
    "Cursed": [
        shot(gun("Cursed"), 4, 1, 3, 3).then(insane=True),
        shot(gun("Cursed"), 4, 1, 3, 4).then(insane=False),
    ],
    "Digi": [fight((BLADE, blade("Digi")), 1, 4, 4).then(lost=1)],
    "Burrowing": [
        shot(MOLE, 5, 4, cover=3).then(lost=1),
        shot(MOLE, 4, 3, 4, 1, cover=3).then(says='2D6 rolls 3 4: the blast goes 7"'),
        board([on(8, 4, MOLE)], [B1], FIRE, 5, 4, smoke=SMOKE).then(lost=1),
    ],
    "Chem Delivery": [
        shot(DARTS, 4).then(lost=0, gains=()),
        shot(gun("Chem Delivery", "Toxin"), 4, 3, 1, own=has("Kalma")).then(flesh_wounds=1, gains=()),
    ],
    "Kalma": [
        shot(DARTS, 4, 3, own=has("Kalma", "Obscura")).then(gains=("Sedated",)),
        shot(DARTS, 4, 2, own=has("Kalma")).then(gains=()),
    ],
    "Obscura": [shot(DARTS, 4, 3, own=has("Obscura")).then(gains=("Addled", "Reckless"))],
    "Hexagrammatic": [
        shot(gun("Hexagrammatic"), 4, 4, foe=has("Unsanctioned Psyker")).then(lost=2),
        shot(gun("Hexagrammatic"), 4, 4).then(lost=1),
    ],
    "Disarm": [fight(blade("Disarm"), 6, 1).then(disarmed=True)],
    "Drag": [
        board([on(8, 4, gun("Drag"))], [B1], FIRE, 4, 1, 3, 2).then(at=(8, 12)),
        shot(gun("Drag"), 4, 1, 2).then(lost=0),
    ],
    "Entangle": [fight(blade("Entangle"), 6, 1, foe={"weapons": (blade("Parry"),)}).then(entangled=True)],
    "Fear": [
        shot(gun("Fear"), 4, 4, 4, 4, foe=FRAIL).then(broken=True, status=PINNED),
        shot(gun("Fear"), 4, 4, 4, 5, foe=FRAIL).then(broken=False),
    ],
    "Flash": [
        shot(gun("Flash"), 4, 3).then(blind=True, lost=0),
        fight(BLADE, 5, own={"blind": True}).then(lost=0),
    ],
    "Gas": [shot(GAS, 4, 3, 1, foe=has("Refractor Field", **MESH)).then(flesh_wounds=1, status=ACTIVE)],
    "Graviton Pulse": [
        shot(gun("Graviton Pulse", strength=0), 4, 4, foe=MESH).then(lost=1),
        shot(gun("Graviton Pulse", strength=0), 4, 4, foe={"S": 4}).then(lost=0),
    ],
    "Grenade": [shot(gun("Grenade", short=0, long=4, ammo=4), 1, 3).then(own_ruined=[0])],
    "Gunk": [shot(gun("Gunk"), 4, 1).then(gains=("Gunked",))],
    "Gunked": [
        shot(gun("Blaze"), 4, 1, 2, foe={"gains": ("Gunked",)}).then(burning=True),
        board([on(8, 4, **has("Gunked"))], [on(8, 12.5)], CHARGE, 3).then(refused='best charge is 5"'),
    ],
    "Haemophagic": [fight(SAMPLER, 4, 2).then(gains=("Blood Sampled",), flesh_wounds=0)],
    "Blood Sampled": [
        fight(SAMPLER, 4, 2, 1, foe={"gains": ("Blood Sampled",)}).then(flesh_wounds=1),
        fight(blade("Toxin"), 4, 2, foe={"gains": ("Blood Sampled",)}).then(flesh_wounds=0),
    ],
    "Vortex": [
        # Initiative 4+ fails half the time, and 2+ one time in six.
        shot(VORTEX, 4, 4, foe=has("Refractor Field", **MESH)).then(status=OUT),
        shot(VORTEX, 4, 3).then(lost=0),
        shot(VORTEX, 4, 5, foe={"I": 2}).then(lost=0),
    ],
    "Impale": [
        board([on(8, 4, gun("Impale"))], [on(8, 10), B1], FIRE, 4, 4, 3, 4, watch="B2").then(
            says="S2 against T3"
        ),
        board([on(8, 4, gun("Impale"))], [on(8, 10), B1], FIRE, 4, 4, 2, watch="B2").then(status=ACTIVE),
    ],
    "Knockback": [board([on(8, 4, gun("Knockback"))], [B1], FIRE, 4, 1).then(at=(8, 15))],
    "Limited": [shot(gun("Limited", ammo=4), 1, 1, 3).then(own_spent=[ARM])],
    "Master-crafted": [
        shot(gun("Master-crafted"), 1, 4, 4, 1, times=2).then(lost=1),
        fight(blade("Master-crafted"), 1, 2, 4, 4, own={"A": 2}).then(lost=1),
    ],
    "Melee": [fight(BLADE, 4, 4, 4, 4, own={"A": 2}).then(lost=2)],
    "Melta": [shot(gun("Melta"), 4, 4, range=4, foe=FRAIL).then(status=OUT)],
    "Paired": [
        fight(blade("Paired"), *[1] * 6, own={"A": 2}, charging=True).then(lost=0),
        one_hand(blade("Paired")).then(refused="up to two"),
    ],
    "Parry": [fight(BLADE, 4, 3, foe={"weapons": (blade("Parry"),)}).then(lost=0)],
    "Phase": [shot(gun("Phase"), 4, 4, foe=has("Refractor Field", **MESH)).then(lost=1)],
    "Plentiful": [reloading(gun("Plentiful", ammo=6)).then(empty=[])],
    "Power": [fight(blade("Power"), 6, 4, foe=MESH | {"weapons": (blade("Parry"),)}).then(lost=2)],
    "Power Pack": [fight((BLADE, blade("Power Pack")), 1, 4, 4).then(lost=1)],
    "Pulverise": [fight(blade("Pulverise"), 4, 4, 1, 3, foe=FRAIL).then(status=INJURED)],
    "Rad-phage": [
        shot(gun("Rad-phage"), 4, 1, 4).then(flesh_wounds=1),
        shot(gun("Rad-phage"), 4, 1, 4, foe={"T": 1}).then(status=OUT),
    ],
    "Rapid Fire": [shot(gun("Rapid Fire (1)"), 4, 6, 4, 4, 4).then(lost=3)],
    "Reckless": [
        board([on(8, 4, gun("Reckless")), on(11, 10)], [B1], FIRE, 1, 4, 4, watch="A2").then(lost=1)
    ],
    "Rending": [shot(gun("Rending"), 4, 6).then(lost=2)],
    "Scarce": [reloading(gun("Scarce", ammo=2)).then(empty=[0])],
    "Scattershot": [shot(gun("Scattershot"), 4, 2, 4, 4).then(lost=2)],
    "Seismic": [shot(gun("Seismic"), 4, 6, foe=has("Nerves of Steel", **MESH)).then(lost=1, status=PINNED)],
    "Sever": [fight(blade("Sever"), 4, 4, foe=FRAIL).then(status=OUT)],
    "Shield Breaker": [shot(gun("Shield Breaker"), 4, 4, 6, 4, foe=has("Conversion Field")).then(lost=1)],
    "Shock": [fight(blade("Shock"), 6).then(lost=1)],
    "Shred": [fight(blade("Shred", ap=-1), 4, 6, foe=MESH).then(lost=1)],
    "Sidearm": [shot((PISTOL, PISTOL), 4, 5, 4, twin=True).then(lost=1)],
    "Single Shot": [shot(gun("Single Shot", ammo=4), 1).then(own_ruined=[0])],
    "Smoke": [shot(gun("Smoke"), 4, at_spot=True).then(says="Smoke rises")],
    "Template": [shot(gun("Template"), 4, range=4).then(lost=1)],
    "Thrown": [shot(gun("Thrown", short=2, long=4, accuracy_short=1), 3, 4, range=6).then(lost=1)],
    "Toxin": [fight(blade("Toxin"), 4, 3, 3).then(status=INJURED, lost=0)],
    "Twin-linked": [
        shot(gun("Twin-linked", "Rapid Fire (1)", ammo=6), 4, 1, 4, 4, 4).then(lost=2, own_empty=[])
    ],
    "Unstable": [shot(gun("Unstable", ammo=2), 1, 1, 2, 3).then(own_status=OUT)],
    "Unwieldy": [
        one_action(HEAVY).then(says="with no action left"),
        one_hand(MAUL).then(refused="up to two"),
    ],
    "Versatile": [
        board([on(8, 4, blade("Versatile", long=2), WS=4)], [on(8, 6.5)], STRIKE, 4, 4).then(lost=1)
    ],
    "Web": [shot(gun("Web"), 4, 4, foe=MESH).then(webbed=True, lost=0)],
}
KNIFE = BLADE.model_copy(update={"name": "Stiletto knife"})
SHOTGUN = gun("Scattershot", name="Combat shotgun", accuracy_short=1)
SKILLS = {
    "Avatar of Blood": [
        fight(BLADE, 4, 4, own=has("Avatar of Blood", flesh_wounds=2)).then(own_flesh_wounds=1)
    ],
    "Backstab (skill)": [
        fight(blade("Backstab"), 4, 3, own=has("Backstab (skill)"), foe={"T": 4}, behind=True).then(lost=1)
    ],
    "Ballistics Expert": [
        shot(GUN, 3, 4, 2, 4, own=has("Ballistics Expert"), aimed=True).then(lost=1),
        shot(GUN, 3, 3, 2, own=has("Ballistics Expert"), aimed=True).then(lost=0),
    ],
    "Berserker": [fight(BLADE, 1, 1, 1, own=has("Berserker"), charging=True).then(lost=0)],
    "Bulging Biceps": [one_hand(MAUL, **has("Bulging Biceps"))],
    "Bull Charge": [
        fight(BLADE, 4, 1, 3, own=has("Bull Charge"), charging=True).then(lost=1, says="knocked")
    ],
    "Combat Master": [
        board([on(8, 4, BLADE, WS=4, **has("Combat Master"))], [on(8, 5), on(8, 3)], STRIKE, 4, 4).then(
            lost=1
        ),
        board(
            [on(8, 4, BLADE, WS=4), on(8, 6, **has("Combat Master"))], [on(8, 5), on(8, 7)], STRIKE, 3, 4
        ).then(lost=1),
    ],
    "Combat Virtuoso": [
        board([on(8, 4, KNIFE, WS=4, **has("Combat Virtuoso"))], [on(8, 7.9)], STRIKE, 4, 4).then(lost=1)
    ],
    "Counter-attack": [
        fight(BLADE, 1, 2, 4, 1, 1, 1, 1, own={"A": 3}, foe=has("Counter-attack"), answered=True).then(
            openings=0
        )
    ],
    "Crushing Blow": [fight(BLADE, 4, 4, 3, 3, own=has("Crushing Blow", A=2)).then(lost=2)],
    "Dependable Like Kin": [
        shot(gun("Unstable", ammo=4), 1, 1, 3, 4, own=has("Dependable Like Kin")).then(own_empty=[])
    ],
    "Disarm (skill)": [
        fight(BLADE, 6, 1, own=has("Disarm (skill)")).then(disarmed=True),
        fight(BLADE, 5, 1, own=has("Disarm (skill)")).then(disarmed=False),
        fight(blade("Disarm"), 5, 1, own=has("Disarm (skill)")).then(disarmed=True),
    ],
    "Dodge": [shot(GUN, 4, 4, 6, foe=has("Dodge")).then(lost=0), burnt(4, **has("Dodge")).then(lost=1)],
    "Evade": [
        shot(GUN, 5, foe=has("Evade")).then(says="needs 6+"),
        shot(GUN, 4, foe=has("Evade"), range=4).then(says="needs 5+"),
        shot(GUN, 4, foe=has("Evade"), cover=1).then(says="needs 5+"),
    ],
    "Ever Vigilant": [
        fight(BLADE, 4, 1, 4, own=has("Ever Vigilant"), reaction=True, modifiers=(("turned", -1),)).then(
            lost=1
        )
    ],
    "Faceless": [
        board([on(8, 4, GUN)], [on(8, 10, **has("Faceless")), on(14, 14)], FIRE, 3, 3, 4, 4, watch="B2").then(
            lost=1
        ),
        board([on(8, 4, GUN)], [on(8, 10, **has("Faceless"))], FIRE, 3, 4, 4, 4).then(lost=1),
    ],
    "Fearsome": [
        board([on(8, 4, BLADE)], [on(8, 8, **has("Fearsome"))], Charge(target="B1"), 3, 3).then(own_at=(8, 4))
    ],
    "Fists of Steel": [fight((), 4, 3, own=has("Fists of Steel"), foe={"T": 4}, using=()).then(lost=2)],
    "Frenzy": [fight(BLADE, 2, 4, 4, 4, 4, own=has("Frenzy"), charging=True).then(lost=0)],
    "Gadgeteer": [
        shot(gun("Plentiful"), 4, 6, own=has("Gadgeteer")).then(lost=2),
        shot(gun("Plentiful", "Rapid Fire (1)"), 1, 2, 2, own=has("Gadgeteer")).then(lost=0),
        reloading(gun("Plentiful", ammo=4), 3, **has("Gadgeteer")).then(empty=[0]),
    ],
    "Gunfighter": [
        shot((PISTOL, PISTOL), 4, 4, 4, 4, own=has("Gunfighter"), twin=True).then(lost=2),
        # Whichever is named first, the nearer of the two takes no priority over the other.
        at_two(on(10, 15), 1, 4, 4, **has("Gunfighter")).then(lost=1),
        at_two(on(11, 11), 1, 4, 4, **has("Gunfighter")).then(lost=1),
        at_two(on(10, 15)).then(refused="both Sidearms at one enemy"),
        at_two(on(8, 1), **has("Gunfighter")).then(refused="one vision arc"),
        at_two(on(10, 15), second=GUN, **has("Gunfighter")).then(refused="two different Sidearms"),
    ],
    "Iron Jaw": [
        fight(BLADE, 4, 4, foe=has("Iron Jaw")).then(says="against T5"),
        fight(blade(ap=-1), 4, 4, foe=has("Iron Jaw")).then(lost=1),
    ],
    "Iron Man": [shot(GUN, 4, 3, foe=has("Iron Man", flesh_wounds=2)).then(lost=0)],
    "Killing Blow": [fight(BLADE, 4, 2, 1, own=has("Killing Blow", A=2), foe=MESH | {"W": 2}).then(lost=2)],
    "King Hit": [
        fight((), 6, 1, 3, own=has("King Hit"), foe=FRAIL, using=()).then(
            status=INJURED, concussed=True, says="knocked back"
        )
    ],
    "Lie Low": [
        board([on(8, 4, GUN)], [on(8, 14, **has("Lie Low", status=PINNED))], FIRE).then(refused="Lie Low"),
        board([on(8, 4, GUN)], [on(8, 10, **has("Lie Low", status=PINNED))], FIRE, 4, 4).then(lost=1),
    ],
    "Loyal": [
        board([on(8, 4, BLADE, WS=4), on(8, 6, **has("Loyal"))], [on(8, 5)], STRIKE, 2, 4).then(lost=1)
    ],
    "Slaughterborn": [fight(BLADE, 4, 4, own=has("Slaughterborn")).then(says='+1" Movement')],
    "Marksman": [
        shot(gun("Rapid Fire (1)"), 6, 4, 4, 4, own=has("Marksman")).then(lost=3),
        board([on(8, 4, GUN, **has("Marksman"))], [B1, on(9.5, 8), on(6.5, 8)], FIRE, 4, 4).then(lost=1),
    ],
    "Munitioneer": [
        shot(LOADED, 1, 1, 3, 4, own=has("Munitioneer")).then(own_empty=[]),
        board([on(8, 4, LOADED), on(14, 4, **has("Munitioneer"))], [B1], FIRE, 1, 1, 3, 4).then(own_empty=[]),
        board([on(8, 4, LOADED), on(16, 4, **has("Munitioneer"))], [B1], FIRE, 1, 1, 3).then(own_empty=[0]),
    ],
    "Nerves of Steel": [
        shot(GUN, 4, 3, 4, 1, foe=has("Nerves of Steel")).then(status=ACTIVE),
        shot(GUN, 4, 3, 3, 1, foe=has("Nerves of Steel")).then(status=PINNED),
    ],
    "Nimble": [shot(gun(ap=-3), 4, 4, 4, foe=has("Nimble")).then(lost=0)],
    "Nobody Pushes Kin Around": [
        board(
            [on(8, 4, gun("Knockback", "Drag"))], [on(8, 14, **has("Nobody Pushes Kin Around"))], FIRE, 4, 1
        ).then(at=(8, 14)),
        checking("initiative", occasion="ledge", **has("Nobody Pushes Kin Around")).then(says="passes"),
    ],
    "Parry (skill)": [
        fight(BLADE, 4, 4, 1, 1, own={"A": 2}, foe=has("Parry (skill)", weapons=(blade("Parry"),))).then(
            lost=0
        )
    ],
    "Photonic Engineer": [
        shot(gun(name="Lasgun", ammo=4), 1, 1, 3, 4, own=has("Photonic Engineer")).then(own_empty=[]),
        shot(LOADED, 1, 1, 3, own=has("Photonic Engineer")).then(own_empty=[0]),
    ],
    "Precision Shot": [shot(GUN, 6, 4, own=has("Precision Shot"), foe=MESH).then(lost=1)],
    "Rad-phaged": [
        shot(GAS, 4, 6, 2, foe=has("Rad-phaged")).then(flesh_wounds=0),
        shot(gun("Toxin"), 4, 2, 6, foe=has("Rad-phaged")).then(flesh_wounds=0),
        shot(gun("Rad-phage"), 4, 1, 4, foe=has("Rad-phaged", flesh_wounds=1)).then(flesh_wounds=0),
    ],
    "Shotgun Savant": [shot(SHOTGUN, 3, 1, 2, 4, 4, own=has("Shotgun Savant")).then(lost=2)],
    "Small Target": [
        shot(GUN, 4, foe=has("Small Target")).then(says="needs 5+"),
        board([on(8, 4, GUN), on(9.2, 9, **has("Small Target"))], [B1], FIRE, 1, watch="A2").then(
            status=ACTIVE
        ),
    ],
    "Step Aside": [fight(BLADE, 4, 4, 4, 4, own={"A": 2}, foe=has("Step Aside")).then(lost=1)],
    "Third Arm": [
        one_action(HEAVY, **has("Third Arm")),
        fight(BLADE, 4, 4, 6, 6, own=has("Third Arm")).then(lost=3),
        fight((BLADE, HEAVY), 1, own=has("Third Arm")).then(lost=0),
    ],
    "Trick Shot": [
        shot(GUN, 4, 4, own=has("Trick Shot"), foe={"status": Status.ENGAGED}, cover=1).then(lost=1),
        shot(GUN, 4, own=has("Trick Shot"), cover=2).then(says="needs 5+"),
    ],
    "True Grit": [
        shot(GUN, 4, 4, 6, 1, foe=has("True Grit", W=1)).then(flesh_wounds=1),
        shot(gun(damage=2), 4, 4, 3, foe=has("True Grit", W=1)).then(status=INJURED),
    ],
    "Weaponsmith": [
        reloading(gun("Scarce", ammo=4), 4, **has("Weaponsmith")).then(empty=[]),
        reloading(LOADED, **has("Weaponsmith")).then(empty=[]),
    ],
}
DISPLACED = [on(8, 4, GUN)], [on(8, 14, **has("Displacer Field"))], FIRE, 4, 4, 4
GEAR = {
    "Ablative Overlay": [
        shot(gun("Rapid Fire (1)"), 4, 6, 4, 3, 4, 3, 4, 4, foe=has("Ablative Overlay", **MESH)).then(lost=2)
    ],
    "Armoured Bodyglove": [
        shot(gun("Rad-phage"), 4, 1, foe=wearing("Armoured bodyglove")).then(flesh_wounds=0)
    ],
    "Armourweave": [shot(gun(ap=-4), 4, 4, 6, foe=wearing("Armourweave")).then(lost=0)],
    "Bio-booster": [
        shot(GUN, 4, 4, 6, 1, 5, 4, 3, foe=has("Bio-booster", W=1), times=2).then(status=INJURED),
        shot(GUN, 4, 4, 6, 6, 1, foe=has("Bio-booster", "True Grit", W=1)).then(flesh_wounds=1),
    ],
    "Blind Snake Pouch": [shot(GUN, 4, 4, 5, foe=has("Blind Snake Pouch", "Dodge")).then(lost=0)],
    "Cameleoline Cloak": [
        shot(GUN, 5, foe=has("Cameleoline Cloak")).then(says="needs 6+"),
        shot(GUN, 4, 4, foe=has("Cameleoline Cloak", moved=True)).then(lost=1),
    ],
    "Ceramite Shield": [
        shot(gun("Melta"), 4, 4, 4, 1, foe=has("Ceramite Shield", W=1), range=4).then(flesh_wounds=1)
    ],
    "Conversion Field": [
        board([on(8, 11, GUN)], [on(8, 14, **has("Conversion Field"))], FIRE, 4, 4, 5, 3).then(
            lost=0, own_blind=True
        )
    ],
    "Displacer Field": [
        board(*DISPLACED, 90).then(lost=0, at=(11, 14)),
        board([on(8, 4, GUN)], [on(8, 16, **has("Displacer Field"))], FIRE, 4, 4, 4, 180, 4).then(
            says="scrambles"
        ),
        board([on(8, 4, GUN)], [on(2, 4, **has("Displacer Field")), on(30, 40)], FIRE, 4, 4, 4, 270).then(
            status=OUT
        ),
        shot(gun("Toxin", strength=0), 4, 3, 1, foe=has("Displacer Field")).then(flesh_wounds=1),
    ],
    "Draconic Scales": [shot(gun(ap=-3), 4, 4, 5, foe=has("Draconic Scales", **MESH)).then(lost=0)],
    "Mirror Aegis": [
        shot(gun(ap=-4), 4, 4, 2, 5, 4, foe=has("Mirror Aegis"), times=2).then(lost=1),
        shot(GUN, 4, 4, 1, foe=has("Mirror Aegis")).then(lost=1, gear_lost=()),
    ],
    "Filter Plugs": [shot(GAS, 4, 3, foe=has("Filter Plugs")).then(says="needs 4+")],
    "Furnace Plates": [
        shot(GUN, 4, 4, 5, foe=wearing("Furnace plates")).then(lost=0),
        shot(GUN, 4, 4, 5, foe=wearing("Furnace plates"), behind=True).then(lost=1),
    ],
    "Gutterforged Cloak": [burnt(4, 5, **wearing("Gutterforged cloak")).then(lost=0)],
    "Hardened Flak Armour": [
        shot(gun(ap=-2), 4, 4, 6, foe=wearing("Hardened layered flak armour")).then(lost=0),
        shot(gun(ap=-1), 4, 4, foe=wearing("Hardened flak armour")).then(lost=1),
    ],
    "Hazard Suit": [
        shot(gun("Blaze", "Rad-phage"), 4, 1, foe=wearing("Hazard suit")).then(burning=False),
        shot(GAS, 4, 5, foe=wearing("Hazard suit", "Respirator")).then(says="against T6"),
        shot(GAS, 4, 5, foe=wearing("Hazard suit", "Industrial Respirator")).then(says="against T7"),
    ],
    "Heavy Carapace": [
        shot(GUN, 4, 4, 3, foe=wearing("Heavy carapace")).then(lost=0),
        board([on(8, 4, **wearing("Heavy carapace"))], [on(8, 10.5)], CHARGE, 1).then(says='makes 5"'),
        checking("initiative", 4, **wearing("Heavy carapace")).then(says="fails"),
    ],
    "Holochromatic Field": [
        shot(GUN, 5, 1, 4, 4, foe=has("Holochromatic Field"), times=2).then(lost=1),
        fight(BLADE, 4, 2, foe=has("Holochromatic Field")).then(lost=0, gear_lost=()),
    ],
    "Industrial Respirator": [shot(GAS, 4, 5, foe=has("Industrial Respirator")).then(says="against T6")],
    "Infra-sight": [
        shot(fitted(GUN, "Infra-sight"), 5, 4, cover=2).then(lost=1),
        board([on(8, 4, fitted(GUN, "Infra-sight"))], [B1], FIRE, 4, 4, smoke=SMOKE).then(lost=1),
    ],
    "Las-projector": [shot(fitted(GUN, "Las-projector"), 3, 4, range=4).then(lost=1)],
    "Mono-sight": [shot(fitted(GUN, "Mono-sight"), 2, 4, aimed=True).then(lost=1)],
    "Photo-goggles": [
        shot(gun("Flash"), 4, 3, foe=has("Photo-goggles")).then(blind=False),
        board([on(8, 4, GUN, **has("Photo-goggles"))], [B1], FIRE, 4, 4, smoke=SMOKE).then(lost=1),
        board([on(8, 4, GUN)], [B1], FIRE, smoke=SMOKE).then(refused="no line of sight"),
    ],
    "Plate Mail": [shot(GUN, 4, 4, 5, foe=wearing("Plate mail")).then(lost=0)],
    "Pyromantic Mantle": [fight(BLADE, 4, 1, 4, own=has("Pyromantic Mantle")).then(burning=True)],
    "Reflec Shroud": [
        *(
            shot(gun(name=name, ap=-2), 4, 4, 5, foe=wearing("Reflec shroud")).then(lost=0)
            for name in ("Long las", "Plasma gun", "Multi-melta")
        ),
        shot(gun(name="Blaster", ap=-2), 4, 4, foe=wearing("Reflec shroud")).then(lost=1),
    ],
    "Refractor Field": [
        shot(gun(ap=-3), 4, 4, 5, 1, 5, 4, foe=has("Refractor Field"), times=2).then(lost=1),
        shot(GUN, 4, 4, 4, foe=has("Refractor Field", armour="Light carapace")).then(lost=0),
        fight(blade("Power"), 6, 4, 5, 2, foe=has("Refractor Field")).then(lost=0),
    ],
    "Respirator": [shot(GAS, 4, 4, foe=has("Respirator")).then(says="needs 5+")],
    "Scrap Shield": [fight(BLADE, 4, 4, 6, foe=has("Scrap Shield"), reaction=True).then(lost=0)],
    "Servo Harness": [one_action(HEAVY, **has("Servo Harness")), one_hand(MAUL, **has("Servo Harness"))],
    "Suspensors": [one_action(fitted(HEAVY, "Suspensors")), one_hand(fitted(MAUL, "Suspensors"))],
    "Telescopic Sight": [
        shot(fitted(gun(accuracy_short=1), "Telescopic Sight"), 2, 4, aimed=True).then(lost=1)
    ],
}
SCRIPTS = TRAITS | SKILLS | GEAR
FILES = ("traits", "traits_rarer", "armour", "skills_attacking", "skills_attacking_houses")
FILES += ("rules_attacking", "wargear_attacking")


@pytest.mark.parametrize("name", SCRIPTS)
def test_it_does_what_its_rule_says(name):
    for script in SCRIPTS[name]:
        assert script.wanted
        assert script.outcome(CATALOGUE.shipped) == script.wanted


def _is_coded_for_a_hit(ability):
    return (ability.effects[-1].on, ability.effects[-1].call) == (AFTER_A_HIT.name, ability.name)


def test_each_has_a_script():
    filed = {each["name"] for file in FILES for each in data.load(f"necromunda/abilities/{file}")["ability"]}
    for ability in CATALOGUE.shipped:
        if ability.effects and (ability.name in filed or _is_coded_for_a_hit(ability)):
            assert ability.name in SCRIPTS
