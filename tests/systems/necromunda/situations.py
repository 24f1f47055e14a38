"""Situations in which to try an ability, built from the words that its effects use.

Both fighters carry the ability's name throughout. Whether it acts depends only on their `known`.
"""

import random
from collections import ChainMap
from itertools import chain, combinations, repeat

from bot.abilities.declared import AGAINST, HAS
from bot.dice.sources import Dice, RandomDice
from bot.engine import Play
from bot.engine import game as engine
from bot.refusal import Refusal
from bot.scenarios.toll_bridge import RULES
from bot.systems.necromunda.attack import ammunition, melee_dice, odds
from bot.systems.necromunda.attack.checks import check, check_chance
from bot.systems.necromunda.attack.fight import describe, resolve_blows, roll_attacks
from bot.systems.necromunda.attack.hits import NO_ABILITIES
from bot.systems.necromunda.attack.shooting_dice import Shot, granted
from bot.systems.necromunda.attack.shot import resolve_shot
from bot.systems.necromunda.model import moments
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.orders import Activate, Charge, Fight, Reload, Shoot
from bot.systems.necromunda.model.recognition import find_trait
from bot.systems.necromunda.model.roster import STAT_NAMES, Profile, Weapon
from bot.systems.necromunda.model.steps import Strike
from bot.systems.necromunda.referee.table import AtTable
from tests.scenarios.toll_bridge.arena import Arena, at, card, fighter

ARM = (0, 0)
PLAIN = {
    "roll": "shot",
    "range": 10,
    "cover": 0,
    "status": Status.ACTIVE,
    "charging": False,
    "behind": False,
    "accuracy": 0,
    "ap": 0,
    "damage": 1,
    "ammo": None,
    "traits": (),
    "modifiers": (),
    "W": 9,
    "armour": None,
    "parries": (),
    "name": "Gun",
    "skills": (),
    "strength": 3,
    "short": 8,
    "T": 3,
    "A": None,
    "flesh_wounds": 0,
    "tested": "cool",
    "occasion": None,
    **dict.fromkeys(("aimed", "blind", "twin", "at_spot", "reaction", "unarmed", "ready", "helped"), False),
}
# What brings about each circumstance, and what makes each number count. The rest need nothing.
CHANGES = {
    "Short range": {"range": 4, "accuracy": 1},
    "Long range": {"accuracy": -1},
    "accuracy": {"accuracy": 1},
    "aimed": {"aimed": True},
    "Blind Fire": {"blind": True},
    "two Sidearms": {"twin": True},
    "aimed at a spot": {"at_spot": True},
    "in cover": {"cover": 1},
    "partial cover": {"cover": 1},
    "full cover": {"cover": 2},
    "target Engaged": {"status": Status.ENGAGED},
    "target Prone": {"status": Status.PINNED},
    "close combat": {"roll": "fight"},
    "charging": {"roll": "fight", "charging": True},
    "from behind": {"roll": "fight", "behind": True},
    "Melee weapon": {"roll": "fight"},
    "single blow": {"roll": "fight", "W": 1},
    "unarmed": {"roll": "fight", "unarmed": True},
    "reaction": {"roll": "fight", "reaction": True},
    **{name: {"name": name} for name in ("las", "plasma", "melta", "shotgun")},
    "blade": {"name": "Chainsword"},
    "AP past -1": {"ap": -2, "armour": "Light carapace"},
    "worst save": {"ap": -3, "armour": "Mesh armour"},
    "against Initiative": {"strength": 1},
    "against Strength": {"strength": 1},
    "no Strength": {"strength": 0, "traits": ("Toxin",)},
    "no Short range": {"short": 0},
    "target Ready": {"ready": True},
    "against Melta": {"range": 4, "W": 1},
    "has Industrial Respirator": {"T": 2},
    "worse of two field saves": {"skills": ("Nimble",)},
    "friend's Ammo check": {"ammo": 4, "helped": True},
    "Attacks": {"A": 1},
    "dice fewer": {"W": 1},
    "no loss of Toughness": {"flesh_wounds": 1},
    "Short range accuracy": {"accuracy": (1, 0)},
    "Firepower die": {"ammo": 4},
    "has Rapid Fire": {"traits": ("Rapid Fire (1)",), "ammo": 4},
    "area": {"traits": ("Template",)},
    "cover": {"traits": ("Template",), "cover": 1},
    "AP": {"ap": -1},
    "Nerve": {"occasion": "Nerve"},
    **{name: {"occasion": name} for name in ("Rally", "Flash", "ledge", "Retreat", "fall")},
    "Engaged": {"status": Status.ENGAGED},
    **{name: {"modifiers": ((name, -1),)} for name in moments.BLOW.attacking.numbers - {"accuracy"}},
    **{name.replace("_", " "): {"tested": name} for name in STAT_NAMES.values()},
}
# Tried singly and then in pairs, those that take fewest dice first.
EXTRAS = (
    {"armour": "Mesh armour"},
    {"W": 2},
    {"W": 1},
    {"ammo": 4},
    {"roll": "fight"},
    {"parries": ("Chainsword",)},
    {"damage": 2},
    {"blind": True},
    {"T": 5},
)
ROLLS = {"check": "check", "reload": "reload", "attacks": "fight", "blow": "fight", "struck at": "fight"}
ROLLS["warding off blows"] = "fight"


def companions(effect):
    """The abilities that it needs its holder or its opponent to have."""
    return [word.split(" ", 1)[1] for word in effect.when if word.startswith((HAS, AGAINST))]


def situations(effect):
    """From the plainest in which its circumstances hold."""
    numbers = [*effect.cancel, *dict(effect.amounts())]
    needs = [CHANGES.get(word, {}) for word in (*effect.when, *numbers[:1], *effect.grant, effect.on)]
    traits = tuple(filter(find_trait, companions(effect)))
    skills = tuple(name for name in companions(effect) if name not in traits)
    needs += [{key: names} for key, names in (("traits", traits), ("skills", skills)) if names]
    roll = [{"roll": ROLLS[effect.on]}] if effect.on in ROLLS else []
    for count in range(3):
        for extras in combinations(EXTRAS, count):
            yield dict(ChainMap(*roll, *needs, *extras, PLAIN))


def _holder(ability, *weapons, skills=(), **fields):
    skills += () if ability.kind == "trait" else (ability.name,)
    return fighter(*weapons, skills=skills, **fields)


def _weapon(ability, *traits, name="Gun", **fields):
    traits += (ability.name,) * (ability.kind == "trait")
    return Weapon(name=name, profiles=(Profile(traits=traits, **fields),))


class _Watching(AtTable):
    landed = on_target = False

    def follow_up(self, fighter, was, play, by=None, outs=1):
        self.landed |= by is not None

    def show(self, trace):
        self.on_target = trace.kind == "hit"


def _harm(before, after, irradiates=False):
    out = after.status is Status.OUT
    down = out or after.status is Status.INJURED
    scarred = after.flesh_wounds > before.flesh_wounds and not irradiates
    return down, out, down or after.wounds < before.wounds or scarred


def trial(ability, known, now):
    """The odds shown, and a function that rolls the dice and says which of those things happened."""
    shared = {"ap": now["ap"], "damage": now["damage"], "strength": now["strength"]}
    short, long = now["accuracy"] if isinstance(now["accuracy"], tuple) else (now["accuracy"],) * 2
    shared |= {"accuracy_short": short, "accuracy_long": long, "name": now["name"]}
    if now["roll"] == "fight":
        weapon = _weapon(ability, "Melee", *now["traits"], **shared)
    else:
        ammo = 4 if now["roll"] == "reload" else now["ammo"]
        weapon = _weapon(ability, *now["traits"], short=now["short"], long=24, ammo=ammo, **shared)
    own = _holder(
        ability, weapon, known=known, A=now["A"] or 1 - now["charging"]
    )  # one die, to keep the count of rolls down
    defence = {key: now[key] for key in ("W", "armour", "status", "skills", "flesh_wounds", "T", "ready")}
    target = _holder(ability, weapon, *now["parries"], side=1, known=known, **defence)
    return _TRIALS[now["roll"]](own, target, now)


def _shot(own, target, now):
    fields = {key: now[key] for key in ("range", "cover", "aimed", "blind", "twin", "at_spot")}
    shots = [Shot(ARM, **fields, friends=own.abilities if now["helped"] else NO_ABILITIES).at(target)]
    irradiates = "Rad-phage" in odds.left_out(own, target, [ARM])

    def roll(play):
        table, after = _Watching(), target.model_copy()
        shooter = own.model_copy(update={"empty": [], "ruined": [], "spent": []})
        if not granted(own, shots[0], "cannot be targeted"):
            resolve_shot(table, shooter, shots, after, play)
        blown_up = shooter.status is Status.OUT and shooter.wounds > 0
        return (
            table.on_target,
            *_harm(target, after, irradiates),
            bool(shooter.empty or shooter.ruined),
            blown_up,
        )

    return [*odds.shot_odds(own, target, shots), *odds.ammo_odds(own, shots)], roll


def _fight(own, target, now):
    fields = {key: now[key] for key in ("charging", "modifiers", "reaction")}
    strike = Strike(fighter="A", targets=("B",), weapons=() if now["unarmed"] else (ARM,), **fields)
    behind, fresh = now["behind"] and own, dict(own)

    def roll(play):
        table, after = _Watching(behind=behind), target.model_copy()
        own.used, own.blind = fresh["used"], fresh["blind"]
        for _, blows in roll_attacks(table, strike, own, [after], play):
            melee_dice.parry_all(own, after, blows, play)
            resolve_blows(table, own, after, blows, play)
        return table.landed, *_harm(target, after)

    (attack,) = describe(AtTable(behind=behind), strike, own, [target])
    return list(odds.fight_odds(own, target, attack)), roll


def _check(own, target, now):
    tested, occasion = now["tested"], now["occasion"]
    own = own.model_copy(update={"status": now["status"], "card": card(skills=own.card.skills, Int=6)})
    chance = check_chance(own, tested, occasion=occasion)
    return [chance], lambda play: [check(own.model_copy(), tested, play, occasion=occasion)]


def _reload(own, target, now):
    def roll(play):
        own.empty = [0]
        ammunition.reload(own, ARM, play)
        return [not own.empty]

    return [ammunition.reload_chance(own, ARM)], roll


_TRIALS = {"shot": _shot, "fight": _fight, "check": _check, "reload": _reload}


class _Loaded(Dice):
    """One face for the first roll, and another for all the rest."""

    def __init__(self, first, rest):
        self.faces = chain([first], repeat(rest))

    def roll(self, count, sides):
        return [min(next(self.faces), sides)] * count


# The gap between A1 and B1, B1's Wounds, and A1's order. With none, the orders on offer are compared.
SCENES = (
    (6, 9, Shoot(arm=ARM, target="B1")),
    (0, 9, Fight(targets=("B1",))),
    (3, 9, Charge(target="B1")),
    (6, 1, Shoot(arm=ARM, target="B1")),
    (6, 9, Reload(weapon=1)),
    (1.5, 9, None),
    (0, 9, None),
)


def plays(ability, known):
    """How each scene ends on a board, with high dice, low dice and mixed ones."""
    gun = _weapon(ability, short=8, long=24, strength=3, ammo=4)
    blade = _weapon(ability, "Melee", adds_strength=True, long=2)
    for number, faces in enumerate(((6, 6), (6, 1), (1, 1), (4, 4), *(None,) * 8)):
        for gap, wounds, order in SCENES:
            if order is None and number:
                continue
            empty = [1] * isinstance(order, Reload)
            own = _holder(ability, gun, gun, blade, blade, at=(8, 4), W=9, empty=empty)
            enemy = _holder(ability, blade, at=(8, 5 + gap), W=wounds)
            game = Arena([own], [enemy, at(10.5, 6.5 + gap, Cl=12)], abilities=known)
            play = Play(_Loaded(*faces) if faces else RandomDice(random.Random(number)))
            engine.give(RULES, game.battle, Activate(fighter="A1"), play)
            if order is None:
                yield game.legal
                continue
            try:
                engine.give(RULES, game.battle, order, play)
            except Refusal:
                yield None
            else:
                yield game.battle.model_dump(include={"fighters", "smoke", "steps"})
