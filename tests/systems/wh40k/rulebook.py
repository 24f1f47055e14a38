"""What each ability should do with given dice, worked out by hand from its source. See scenes.py.

Without an ability a shot hits on 3+, a blow on 4+, and either wounds on 4+. A charge adds an attack.
"""

from bot.systems.wh40k.attack.guns import gun_of
from bot.systems.wh40k.attack.melee_dice import strikes_of
from bot.systems.wh40k.attack.shooting import shots_open_to
from bot.systems.wh40k.model.roster import Weapon
from bot.systems.wh40k.model.units import ChargeKind
from tests.systems.wh40k import scenes as s
from tests.systems.wh40k.pieces import model

CLEAN, SLOWED = ChargeKind.CLEAN, ChargeKind.SLOWED
ARMOURED, TOUGH, BIG = {"save": 2}, {"t": 8}, {"w": 3}
LED = {"them": {"others": [model(name="Leader")]}, "see": s.leader_lives}
TWO_WEAPONS = {"more": [s.PISTOL]}
KRAK = Weapon(name="Krak", kind="grenade", strength=6)


def conditions(us, them):
    return them.lead.conditions


def radius(us, them):
    return gun_of(us.members[0], us.members[0].card.weapons[0]).blast


def armour(needed):
    return [(s.saved(needed), True), (s.saved(needed - 1), False)]


def invulnerable(needed):
    return [(s.saved(needed, ap=1), True), (s.saved(needed - 1, ap=1), False)]


LARGE = (s.unit_is(what="has_large_base"), True)
CONFERRED = (s.conferred(), (True, False))
RELENTLESS = (s.may_charge(1, 1, first=["shoot"]), (True, 2))
NO_SWEEP = (s.after_losing(6, 6), (4, True))
ONE_HAND = (s.blow(1, us=TWO_WEAPONS), 0)
STEALTH = (s.shot(3, 4, 3, theirs=True, cover=4), 0)
DOUBLED = (s.shot(4, theirs=True, traits=("template",)), 2)
THREE_DICE = (s.moves_to(1, 5, 2, obstacles=["Main 9"]), 13)
PAIN = [(s.saved(4), True), (s.saved(3), False), (s.saved(ap=2), False), (s.saved(strength=8), False)]
FURIOUS = [(s.blow(4, 1, 3, charge=True), 1), (s.initiative(charge=CLEAN), 5)]
COUNTER = [(s.blow(4, 4, 4, 4, 4, 4, met=True), 2), (s.blow(4, 5, 4, 4, met=True), 1)]
HATRED = [(s.blow(1, 4, 4, met=True), 1), (s.blow(1), 0)]
POISON = [(s.blow(4, 4, them=TOUGH), 1), (s.blow(4, 1, 4), 1), (s.blow(4, 3, them=TOUGH), 0)]
# They fail the test, and at WS 1 are hit on 3+.
FEAR = [(s.blow(4, 5, 3, 4), 1), (s.blow(4, 4, 3), 0), (s.blow(3, them={"rules": ["fearless"]}), 0)]
HIVE = [(s.holds(synapse=True), True), (s.unit_is(what="needs_synapse"), True)]
LURKS = (s.turn_begins(4, 5, armed=True), (8, "shoot"))
FEEDS = (s.turn_begins(4, 5), (14, "run"))
SECOND_TRY = (s.door(3, 1, 4, strength=8, gap=6), True)
PINS = (s.shot(3, 4, 4, 5, see=lambda us, them: them.lead.pinned), True)

ROWS = {
    # The 5th edition's rules.
    "And They Shall Know No Fear": [
        (s.rallies(), True),
        (s.after_losing(6, 6, 1, 6, theirs=True), (3, False)),
        (s.blow(3, us={"rules": ["fear"]}, theirs=True), 0),
    ],
    "Battering Ram": [(s.initiative(charge=CLEAN), 6), (s.initiative(), 4)],
    "Bulky": [LARGE],
    "Combat Tactics": [(s.holds(gives_way=True), False)],
    "Counter-attack": COUNTER,
    "Deep Strike": [(s.may_deep_strike(), True)],
    "Eternal Warrior": [(s.shot(3, 2, theirs=True, them=BIG, strength=8), 1)],
    "Fearless": [(s.holds(), True), (s.after_losing(theirs=True), (3, False))],
    "Feel No Pain": PAIN,
    "Fleet": [(s.may_charge(1, first=["run"]), (True, 2))],
    "Furious Charge": FURIOUS,
    # Both miss. It passes on a 4 and has 9", but needs only one. The enemy rolls to consolidate.
    "Hit & Run": [(s.breaks_off(1, 1, 4, 3, 3, 3, 1), (15, False)), (s.breaks_off(1, 1, 5), (16, True))],
    "Hive Creature": [*HIVE, (s.holds(4, 5), False)],
    "Independent Character": [
        (s.unit_is(what="is_character"), True),
        (s.unit_is(what="is_scoring"), False),
        THREE_DICE,
    ],
    "Infiltrate": [(s.deploys_to(), 18)],  # in sight, so over 18" of clear pipe from Main 38
    "Jump Unit": [(s.moves_to(), 20), (s.may_deep_strike(), True), (s.rallies(1, 1, 1), False)],
    "Mob Rule": [(s.holds(size=11), True), (s.holds(5, 5, size=10), True)],
    "Move Through Cover": [THREE_DICE],
    "Preferred Enemy": [(s.blow(3, 4, 4), 1)],
    "Rage": [(s.turn_begins(), (14, "run"))],
    "Relentless": [RELENTLESS],
    "Scouts": [(s.deploys_to(), 18)],  # a 12" zone and a 6" move
    "Skilled Rider": [(s.crash(1, 2), False), (s.crash(1, 1), True)],
    "Slow and Purposeful": [(s.moves_to(2, 3), 11), RELENTLESS],
    "Stealth": [STEALTH, (s.shot(3, 4, theirs=True), 1)],
    "Stubborn": [(s.holds(4, 4, penalty=-3), True)],
    "Swarms": [LARGE, (s.unit_is(what="is_scoring"), False), STEALTH, DOUBLED],
    "Synapse": [(s.steadies(), True), (s.holds(), True)],
    "Tank Hunters": [(s.door(3, 3, strength=8, gap=6), True), (s.door(5, weapon=KRAK), True)],
    "Turbo-boosters": [(s.moves_to(boost=True), 32)],
    "Vulnerable to Blasts": [DOUBLED, (s.shot(3, 4, theirs=True), 1)],
    # Its weapon traits.
    "Armourbane": [(s.door(4, 4), True)],
    "Assault Grenade": [(s.initiative(charge=SLOWED, weapon=KRAK), 4)],
    "Barrage": [PINS],
    "Blast": [(s.shot(5, 4), 1), (s.shot(5, 1, see=radius), 1)],
    "Concussive": [
        (
            s.blow(
                4, 4, them={"count": 1, "w": 2}, see=lambda a, b: strikes_of(b.members, a.lead)[0].initiative
            ),
            1,
        )
    ],
    "Defensive Grenade": [(s.blow(1, charge=True, theirs=True), 0)],
    "Double Strength": [(s.blow(4, 4, them=TOUGH), 1)],
    "Force": [(s.blow(4, 4, 4, 4, them=BIG), 3), (s.blow(4, 5, 4, 4, them=BIG), 1)],
    "Gets Hot": [(s.shot(1, see=lambda us, them: us.size), 0)],
    "Ignores Cover": [(s.shot(3, 4, cover=4), 1)],
    "Large Blast": [(s.shot(5, 1, see=radius), 2)],
    "Master-crafted": [
        (s.shot(1, 1, 3, 4, shots=2), 1),
        (s.blow(1, 1, 1, 1, 4, 4, 4, 4, us={"count": 2, "a": 2}), 2),
    ],
    "Melta": [(s.door(3, 2, 2, strength=8, gap=12), True), (s.door(3, 2, strength=8, gap=13), False)],
    "One Use": [(s.shot(1, see=lambda us, them: shots_open_to(us.members[0], 6, 4, still=True)), [])],
    "Ordnance": [SECOND_TRY],
    "Paired Only": [ONE_HAND],
    "Pinning": [PINS],
    "Poisoned": [*POISON, (s.shot(3, 4, them=TOUGH), 1), (s.shot(3, 1), 0)],
    "Power": [(s.blow(4, 4, them=ARMOURED), 1)],
    "Rending": [(s.shot(3, 6, them=ARMOURED | TOUGH), 1), (s.door(3, 6, 2, gap=6), True)],
    "Shred": [(s.blow(4, 3, 4), 1)],
    "Sniper": [(s.shot(3, 4, 1, 1, them=TOUGH), 1), (s.door(3, 6, 3, strength=1, gap=6), True)],
    "Talons": [(s.blow(1, 4, 4), 1), (s.blow(2), 0), (s.blow(1, 2, 4, 4, us={"more": ["Power weapon"]}), 1)],
    "Template": [(s.shot(4, cover=4), 1), (s.shot(gap=8), 0)],
    "Terrifying": [(s.shot(3, 4, see=lambda us, them: them.lead.terrified), True)],
    "Twin-linked": [
        (s.shot(2, 3, 4), 1),
        (s.shot(3, 4, traits=("template",)), 1),
        (s.door(1, 4, strength=8, gap=6, traits=("template",)), True),
    ],
    "Two-handed": [ONE_HAND],
    "Unwieldy": [(s.initiative(), 1)],
    "Witchblade": [(s.blow(4, 2, them=TOUGH), 1), (s.door(3), True)],
    # The later editions.
    "Crusader": [CONFERRED, (s.moves_to(2, 5, run=True), 13), (s.after_losing(6, 6, 3, 1), (0, False))],
    "Daemon": [*invulnerable(5), *FEAR],
    "Fear": FEAR,
    "Hammer of Wrath": [(s.blow(4, 1, 1, charge=True), 1)],
    "Hatred": HATRED,
    "Precision Shots": [(s.shot(6, 4, **LED), False), (s.shot(5, 4, **LED), True)],
    "Precision Strikes": [(s.blow(6, 4, **LED), False), (s.blow(5, 4, **LED), True)],
    # The model that turns aside fires first. We kill one there, and miss the main target.
    "Split Fire": [(s.splits_fire(3, 4, 1), (3, 2)), CONFERRED],
    "It Will Not Die": [(s.healed(5), 2), (s.healed(4), 1)],
    "Jink": [(s.shot(3, 4, 5, theirs=True, moved=True), 0), (s.shot(3, 4, theirs=True), 1)],
    "Monster Hunter": [
        CONFERRED,
        (s.blow(4, 1, 4, them={"type": "monstrous creature"}), 1),
        (s.blow(4, 1), 0),
    ],
    "Rampage": [(s.blow(4, 4, 4, 4, 4, 4), 3), (s.blow(4, 4, them={"count": 1}), 1)],
    "Shrouded": [(s.shot(3, 4, 2, theirs=True, cover=4), 0), (s.shot(3, 4, 5, theirs=True), 0)],
    "Smash": [(s.blow(4, 4, them=ARMOURED), 1)],
    "Zealot": [CONFERRED, (s.holds(), True), (s.would_drop(), False), *HATRED],
    "Blind": [(s.shot(3, 4, 5, see=conditions), ("blinded",)), (s.shot(3, 4, 4, see=conditions), ())],
    "Deflagrate": [(s.shot(3, 4, 4), 2), (s.shot(3, 4, 3), 1)],
    "Fleshbane": [(s.shot(3, 2, them=TOUGH), 1)],
    "Graviton": [(s.shot(3, 2, them=ARMOURED, ap=2), 1), (s.shot(3, 5), 0)],
    "Haywire": [(s.door(3, 2, gap=6), True), (s.door(3, 1, gap=6), False)],
    "Instant Death": [(s.blow(4, 4, them=BIG), 3)],
    "Murderous Strike": [(s.blow(4, 6, them=BIG), 3), (s.blow(4, 5, them=BIG), 1)],
    "Salvo": [
        (s.shot(1, 1, kind="heavy", shots=4, moved=True), 0),
        (s.shot(kind="heavy", moved=True, gap=13), 0),
    ],
    "Soul Blaze": [
        (s.shot(3, 4, see=conditions), ("ablaze",)),
        (s.shot(3, 4, 2, them=ARMOURED, see=conditions), ()),
    ],
    "Strikedown": [(s.shot(3, 4, 2, them=ARMOURED, see=lambda us, them: them.always_in_terrain), True)],
    "Sunder": [SECOND_TRY],
    "Torrent": [(s.shot(4, gap=19, traits=("template",)), 1), (s.shot(gap=20, traits=("template",)), 0)],
    "Wrecker": [SECOND_TRY],
    # Wargear.
    "Artificer Armour": armour(2),
    "Boarding Shield": [
        *invulnerable(6),
        (s.saved(5, close=True), True),
        (s.blow(1, charge=True, theirs=True), 0),
        ONE_HAND,
    ],
    "Cameleoline": [STEALTH],
    "Camo Cloak": [STEALTH, (s.shot(3, 4, 6, theirs=True), 0)],
    "Carapace Armour": [*armour(4), (s.saved(ap=4), False)],
    "Cataphractii Terminator Armour": [
        *(*armour(2), *invulnerable(4), LARGE, RELENTLESS, NO_SWEEP),
        (s.moves_to(run=True), None),
    ],
    "Combat Shield": invulnerable(6),
    "Digital Lasers": [(s.blow(1, 1), 0)],
    "Digital Weapons": [(s.blow(4, 1, 4), 1)],
    "Hardened Armour": [
        (s.saved(1, 3, us={"save": 3}, area=True), True),
        (s.saved(1, us={"invulnerable": 3}, area=True), False),
        (s.moves_to(4, run=True), 11),
        (s.may_charge(gap=6), (False, 2)),
        (s.after_losing(6, 6, 3, 3), (4, True)),
    ],
    "Iron Halo": [*invulnerable(4), (s.saved(3, us={"rules": ["storm shield"]}), True)],
    "Narthecium": [CONFERRED, *PAIN],
    "Power Armour": armour(3),
    "Recon Armour": [*armour(4), (s.deploys_to(), 18), THREE_DICE],
    "Refractor Field": invulnerable(5),
    "Rosarius": invulnerable(4),
    "Storm Shield": [*invulnerable(3), ONE_HAND],
    "Tartaros Terminator Armour": [
        *(*armour(2), *invulnerable(5), LARGE, RELENTLESS),
        (s.after_losing(6, 6, 3, 3, us={"rules": ["terminator armour"]}), (0, False)),
    ],
    "Terminator Armour": [*armour(2), *invulnerable(5), LARGE, RELENTLESS, NO_SWEEP],
    # The Legions.
    "Encarmine Fury": [(s.blow(4, 3), 1), (s.shot(3, 3), 0)],
    "Fury of the Legion": [(s.fires_twice(*[2, 2], *[1] * 8, 4, 4), (2, False))],
    "Objective Secured": [(s.unit_is(what="is_scoring", role="elites"), True)],
    "Implacable Advance": [(s.unit_is(what="is_scoring", role="elites"), True)],
    "Incarnate Violence": [(s.blow(4, 1, 1, 4, charge=True), 1)],
    "Inviolate Armour": [(s.shot(3, 4, theirs=True), 0), (s.blow(4, 4, theirs=True), 1)],
    "Legion Vexilla": [CONFERRED, (s.holds(6, 6, 4, 4), True), (s.stays_up(6, 6), False)],
    "Legiones Astartes": [(s.rallies(4, 4), True)],
    "Mastery of the Blade": [
        (s.blow(3, 4), 1),
        (s.blow(3, them={"ws": 5}), 0),
        (s.blow(3, us={"weapon": "Choppa"}), 0),
    ],
    "The Edge of the Spear": [(s.arrives(1, 4), True), (s.arrives(2), False)],
    "Without Remorse, Without Relent": [(s.would_drop(), False)],
    "Wrack and Ruin": [
        (s.pinned_by_losses(), False),
        (s.stays_up(6, 6, 4, 4), True),
        (s.door(1, 6, weapon=KRAK), True),
    ],
    # Single armies.
    "Waaagh!": [
        (s.may_charge(2, first=["cry", "run"]), (True, 2)),
        (s.may_charge(1, first=["cry", "run"]), (True, 1)),
        (s.may_charge(1, first=["run"]), (False, 2)),
    ],
    "'Eavy Armour": armour(4),
    "Cybork Body": invulnerable(5),
    "Instinctive Behaviour": [*HIVE, LURKS, FEEDS, (s.turn_begins(synapse=True), (8, "move run"))],
    "Instinctive Behaviour (Feed)": [*HIVE, (s.turn_begins(4, 5, armed=True), (14, "run"))],
    "Instinctive Behaviour (Lurk)": [*HIVE, LURKS, (s.turn_begins(4, 4), (8, "move run"))],
    "Adrenal Glands": FURIOUS,
    "Regeneration": [(s.healed(6, 6), 3), (s.healed(5, 6), 2)],
    "Toxin Sacs": POISON,
    "Dispersion Shield": [*invulnerable(3), ONE_HAND],
    "Ever-Living": [(s.saved(5, strength=10), True), (s.saved(4), False)],
    "Gauss": [(s.shot(3, 6, them=TOUGH), 1), (s.door(3, 6, gap=6), True), (s.door(3, 5, gap=6), False)],
    "Phase Shifter": invulnerable(4),
    "Reanimation Protocols": [(s.saved(5, strength=10, ap=1), True), (s.saved(4), False)],
    "Resurrection Orb": [CONFERRED, (s.saved(4, us={"rules": ["reanimation protocols"]}), True)],
    "Sempiternal Weave": armour(2),
    "Solar Thermasite": [(s.shot(3, 3), 1), (s.saved(1, 3, us={"save": 3}), True)],
    # The pick and the test; our miss; two blows of theirs miss, and the third scores D3 hits, or misses too.
    "Mindshackle Scarabs": [
        (s.shackled(3, 3, 3, 3, 1, 1, 1, 2, 4, 4), (1, True)),
        (s.shackled(3, 3, 3, 2, 1, 1, 1, 1), (3, True)),
    ],
    "Tesla": [(s.shot(6, 4, 4, 4), 3), (s.shot(5, 4), 1)],
    "Bladestorm": [(s.shot(3, 6, them=ARMOURED | TOUGH), 1)],
    "Mark of Khorne": [(s.blow(1, 1, 1, charge=True), 0), *COUNTER],
    "Shield Generator": invulnerable(4),
    "Sigil of Corruption": invulnerable(4),
    "Stimulant Injector": PAIN,
}
