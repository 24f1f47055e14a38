"""Small attacks and tests in which an ability may act, each with its odds and its dice."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod

from bot.abilities import Abilities
from bot.dice.sources import Dice
from bot.scenarios.sewer_fight.attack.retreat import breath_check
from bot.scenarios.sewer_fight.doors import Battering
from bot.systems.wh40k.attack.melee import charge_home
from bot.systems.wh40k.attack.melee_dice import fight, strikes_of
from bot.systems.wh40k.attack.morale import MoraleFactors
from bot.systems.wh40k.attack.odds import Victim, blows_spread, melee_harm, volley_harm, volley_spread
from bot.systems.wh40k.attack.opening import open_round
from bot.systems.wh40k.attack.shooting import Volley, shots_open_to
from bot.systems.wh40k.attack.wounds import cover_save
from bot.systems.wh40k.model.moments import CATALOGUE
from bot.systems.wh40k.model.roster import Weapon
from bot.systems.wh40k.model.units import ChargeKind, Squad, Unit
from bot.systems.wh40k.referee.morale import PINNING, LeadershipTest, failure_chance
from bot.systems.wh40k.round.movement import roll_run, run_chance, terrain_chance, terrain_dice
from tests.silent import Silent
from tests.systems.wh40k.pieces import card, model

_MOST_WAYS = 20_000
_IN_THE_SITUATIONS = ("template", "fear", "armourbane")


@cache
def _throws(count, sides):
    """Dice rolled together are alike, so their order is left out. No odds depend on a bearing."""
    if sides == 360:
        return [([90], 1.0)]
    return [
        (list(faces), factorial(count) / prod(map(factorial, Counter(faces).values())) / sides**count)
        for faces in combinations_with_replacement(range(1, sides + 1), count)
    ]


class _Replay(Dice):
    """Follows a path of throws, and takes the first throw wherever the path runs out."""

    def __init__(self, path):
        self.path, self.widths, self.chance = path, [], 1.0

    def roll(self, count, sides=6):
        throws, step = _throws(count, sides), len(self.widths)
        self.path += [0] * (step == len(self.path))
        self.widths.append(len(throws))
        faces, chance = throws[self.path[step]]
        self.chance *= chance
        return list(faces)


def mean_of_all_dice(trial):
    path, mean = [], 0.0
    for _ in range(_MOST_WAYS):
        dice = _Replay(path)
        mean += trial(Silent(dice)) * dice.chance
        while path and path[-1] + 1 == dice.widths[len(path) - 1]:
            path.pop()
        if not path:
            return mean
        path[-1] += 1
    raise AssertionError("too many dice to try them all: add a smaller situation")


@dataclass(frozen=True)
class Holder:
    """Who has the ability, as a rule or on a weapon: the attackers, or their target."""

    ability: object
    ours: bool

    @property
    def known(self):
        return CATALOGUE.shipped.held(_IN_THE_SITUATIONS) + Abilities.of([self.ability])

    def squad(self, ours, count, weapon=None, *, rules=(), more_weapons=(), **stats):
        names = (self.ability.name.lower(),) * (ours == self.ours)
        traits, more = (names, ()) if self.ability.kind == "trait" else ((), names)
        weapon = weapon or Weapon(name="Blade", kind="melee")
        weapons = [weapon.model_copy(update={"traits": weapon.traits + traits})]
        unit = card(count, [*weapons, *more_weapons], rules=(*rules, *more), **stats)
        return Squad(Unit.muster("A1" if ours else "B1", int(not ours), unit, self.known))


def _gun(traits, strength=4, ap=None):
    return Weapon(name="Gun", kind="heavy", range=24, strength=strength, ap=ap, traits=traits)


def _copy(squad):
    figures = [figure.model_copy() for figure in squad.lead.figures]
    return Squad(squad.lead.model_copy(update={"figures": figures, "doings": squad.lead.doings.model_copy()}))


def volley(holder, body, strength, cover, traits, gap, still):
    firer, target = holder.squad(True, 1, _gun(traits, strength), bs=3), holder.squad(False, 4, **body)
    target.note(moved=True)
    target.set_combat(0)  # so that no pinning test adds its dice

    def shots(squad):
        return shots_open_to(squad.members[0], gap, 3, still=still)

    def trial(play):
        squad = _copy(firer)
        return Volley(squad, _copy(target), shots(squad), cover).resolve(play).wounds

    return lambda: volley_harm(shots(firer), Victim(target, cover_save(target, cover))), trial


def _combat(holder, body, strength, opening, own):
    """`opening` is the kind of our charge, or "met" for theirs. The trial gives the wounds that they lose."""
    charge = None if opening == "met" else opening
    squad = holder.squad(True, 1, **{"s": strength, "a": int(not opening)} | own)
    target = holder.squad(False, 4, **body)
    if opening:
        charge_home(*((squad, [target]) if charge else (target, [squad])), rough=charge is ChargeKind.SLOWED)

    def trial(play):
        us, struck = _copy(squad), _copy(target).lead
        strikes = strikes_of(us.members, struck)
        open_round(play, [us.lead, struck])
        return fight(play, [us.lead, struck], strikes).efforts[0].inflicted.wounds

    return squad, Victim(target), trial


def blows(holder, *particulars):
    squad, victim, trial = _combat(holder, *particulars)
    return lambda: melee_harm(squad.members, victim, squad.lead.charge), trial


def shackles(holder, body):
    """One against one, and both have a place in the round. The wounds that they lose."""
    squad, target = holder.squad(True, 1, a=int(not holder.ours), t=8), holder.squad(False, 1, a=0, **body)

    def trial(play):
        us, them = _copy(squad), _copy(target)
        strikes = strikes_of(us.members, them.lead) + strikes_of(them.members, us.lead)
        return fight(play, [us.lead, them.lead], strikes).efforts[0].inflicted.wounds

    return lambda: melee_harm(squad.members, Victim(target)), trial


def count_of_blows(holder, opening):
    """The chance of exactly one unsaved wound, as /assault gives it."""
    squad, victim, trial = _combat(holder, {}, 4, opening, {})
    return lambda: [*blows_spread(squad.members, victim), 0][1], lambda play: trial(play) == 1


def count_of_shots(holder):
    """The same for two shots."""
    gun = _gun(()).model_copy(update={"shots": 2})
    firer, target = holder.squad(True, 1, gun), holder.squad(False, 9)
    target.set_combat(0)

    def trial(play):
        squad = _copy(firer)
        return (
            Volley(squad, _copy(target), shots_open_to(squad.members[0], 6, 3, still=True))
            .resolve(play)
            .wounds
            == 1
        )

    return lambda: volley_spread(shots_open_to(firer.members[0], 6, 3, still=True), Victim(target))[1], trial


def shot_at_a_door(holder, traits, gap, strength):
    firer = holder.squad(True, 1, _gun(traits, strength))

    def battering():
        return Battering(shots_open_to(_copy(firer).members[0], gap, 3, still=True))

    return lambda: battering().chance, lambda play: battering().roll(play)


def blows_at_a_door(holder, more_weapons):
    battering = Battering(strikers=holder.squad(True, 1, s=7, a=0, more_weapons=more_weapons).members)
    return lambda: battering.chance, battering.roll


def leadership(holder, size, synapse):
    squad, nerve = holder.squad(True, size, ld=6), MoraleFactors(synapse)
    squad.lead.terrified = True
    test = LeadershipTest("", "", lambda play, tested, nerve: breath_check(play, tested, "tests", nerve))

    def trial(play):
        test.roll(play, tested := _copy(squad), nerve)
        return tested.lead.pinned

    return lambda: failure_chance(squad, test, nerve), trial


def pinning(holder):
    squad = holder.squad(True, 1, ld=6)

    def trial(play):
        PINNING.roll(play, tested := _copy(squad), MoraleFactors())
        return tested.lead.pinned

    return lambda: failure_chance(squad, PINNING, MoraleFactors()), trial


def run(holder):
    squad = holder.squad(True, 1)
    return lambda: run_chance(squad, 4), lambda play: roll_run(play, squad)[0] >= 4


def terrain(holder):
    squad = holder.squad(True, 1)
    return lambda: terrain_chance(squad, 5), lambda play: max(play.roll(terrain_dice(squad))) >= 5


# Those with the fewest dice come first.
_BODIES = [
    ({}, 4),
    ({"w": 2}, 8),
    ({"w": 2}, 4),
    ({"t": 8}, 4),
    ({"save": 4}, 4),
    ({"type": "monstrous creature"}, 4),
    ({"others": [model(name="Leader", save=3, w=2)]}, 4),
]
_SHAPES = [(), ("template",)]
_ATTACK = {"weapon", "wound", "target", "save"}
_IN_COMBAT = {"charged", "opening", "fight", "blow"}
_ARMS = [{}, {"a": 0, "more_weapons": ["Slugga"]}]

# The moments that it asks, the situation, and its particulars.
SITUATIONS = [
    *(
        ({*_ATTACK, "firing", "shot", "cover", "struck"}, volley, (body, strength, cover, traits, gap, still))
        for (gap, still), cover, traits, (body, strength) in product(
            [(6, True), (6, False), (12, True), (25, True)], [None, 5], _SHAPES, _BODIES
        )
    ),
    *(
        (_ATTACK | _IN_COMBAT, blows, (body, strength, opening, own))
        for own, opening, (body, strength) in product(_ARMS, [None, ChargeKind.CLEAN, "met"], _BODIES)
    ),
    ({"shackle"}, shackles, ({"w": 3, "ld": 10},)),
    ({"morale"}, blows, ({}, 4, None, {"rules": ["fear"]})),
    *((_IN_COMBAT | {"wound"}, count_of_blows, (opening,)) for opening in (ChargeKind.CLEAN, "met")),
    ({"shot", "wound"}, count_of_shots, ()),
    *(({"armour"}, shot_at_a_door, particulars) for particulars in product(_SHAPES, [6, 24], [7, 5])),
    *(({"armour"}, blows_at_a_door, (more,)) for more in ([], ["Melta bombs"])),
    *(({"morale"}, leadership, particulars) for particulars in product([8, 11], [False, True])),
    ({"morale"}, pinning, ()),
    ({"move"}, terrain, ()),
    ({"move"}, run, ()),
]
