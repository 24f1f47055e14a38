"""What can never be true of a battle."""

from collections.abc import Iterator
from itertools import combinations
from math import dist

from bot.engine import SIDES
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.sight import opponents
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import ABLE, BASE, BIG_BASE, BRUTE_BASE, Fighter, Status
from bot.systems.necromunda.model.gains import own_card, refit
from bot.systems.necromunda.model.geometry import TOLERANCE
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.round_moments import MARKER, OCCASIONS
from bot.systems.necromunda.model.steps import (
    Acting,
    Assisting,
    Bottling,
    Declared,
    Deploying,
    FighterTask,
    Fleeing,
    Intended,
    Landing,
    Offering,
    Parrying,
    Picking,
    Question,
    Recording,
    Stage,
    Trigger,
)
from bot.systems.necromunda.round.sequence import queries
from bot.systems.necromunda.skirmish.crews import MOST_PETS, fit_to_play, granted
from bot.systems.necromunda.skirmish.table import has_footing


def broken(battle: Battle) -> Iterator[str]:
    faults = [
        f"{fighter.name} {fault}" for fighter in battle.fighters for fault in _condition(battle, fighter)
    ]
    if faults := [*_crews(battle), *faults] or list(_steps(battle)):
        yield from faults  # nothing can safely be measured on such a state
        return
    if not all(battle.abilities.held((marker.name,)).at(MARKER) for marker in battle.markers):
        yield "a marker stands for no known wargear"
    for feature in battle.features:
        yield from feature.broken_invariants()
    if battle.on_table:
        yield from (f"{f.name} has no footing" for f in battle.on_board() if not has_footing(battle, f))
    else:
        yield from _positions(Ground(battle))


def _crews(battle: Battle) -> Iterator[str]:
    picking = [step for step in battle.steps if isinstance(step, Picking)]
    for step in picking:
        sizes = [chosen + drawn for chosen, drawn in zip(step.chosen, step.drawn, strict=True)]
        fit = all(set(step.picked[side]) <= set(fit_to_play(battle, side)) for side in SIDES)
        if battle.fighters or not fit or not 0 < min(sizes) <= max(sizes) <= battle.scenario.largest_crew:
            yield "the crews being chosen do not fit the scenario"
    if picking or (battle.result and not battle.fighters and not battle.round):
        return
    for side in SIDES:
        crew, cards = battle.crew(side), battle.crews[side].gang.fighters
        tokens = [f"{'AB'[side]}{n + 1}" for n in range(len(crew))]
        most = battle.scenario.largest_crew + any(
            granted(battle, card, "may bring one more") for card in cards
        )
        if not 0 < battle.starting_crew(side) <= most or [f.id for f in crew] != tokens:
            yield f"the crew of {battle.name(side)} is not all accounted for"
        numbers = {f.number for f in crew if 0 <= f.number < len(cards) and cards[f.number] == own_card(f)}
        if len(numbers) != len(crew):
            yield f"the crew of {battle.name(side)} does not match its roster"
        owners = {fighter.id: fighter for fighter in crew if not fighter.owner}
        pets = [fighter for fighter in crew if fighter.owner]
        if len(pets) > MOST_PETS or any(pet.owner not in owners for pet in pets):
            yield f"the pets of {battle.name(side)} do not match their owners"
        elif not battle.result and any(pet.on_board and not owners[pet.owner].on_board for pet in pets):
            yield f"a pet of {battle.name(side)} has stayed without its owner"
        enemies = {"", *(enemy.id for enemy in battle.crew(1 - side))}
        if any(fighter.challenger not in enemies for fighter in crew):
            yield f"a fighter of {battle.name(side)} is challenged by no enemy"


def _steps(battle: Battle) -> Iterator[str]:
    if battle.result:
        return
    if not battle.steps or not isinstance(battle.steps[0], Stage | Recording):
        yield "the battle has nothing left to do"
    ids, named = {fighter.id for fighter in battle.fighters}, set[str]()
    for step in battle.steps:
        named |= {getattr(step, field) for field in ("fighter", "target") if hasattr(step, field)}
        named = named.union(*(getattr(step, f, ()) for f in ("targets", "others", "victims", "among")))
        named |= {step.infiltrator} - {""} if isinstance(step, Deploying) else set()
    if not named <= ids:
        yield "a step names a fighter who is not in the battle"
        return
    at_a_table = Recording | Fleeing | Stage | FighterTask | Assisting | Bottling | Trigger | Picking
    for beneath, step in zip([None, *battle.steps], battle.steps, strict=False):
        if not isinstance(step, at_a_table) if battle.on_table else isinstance(step, Recording | Fleeing):
            yield "a step belongs to the other mode"
        if isinstance(step, Parrying) and not isinstance(beneath, Landing):
            yield "a parry has no blow to meet"
        if isinstance(step, Trigger | Offering) and CATALOGUE.moments.get(step.moment) not in OCCASIONS:
            yield "an ability waits for a moment that never comes"
        if isinstance(step, Declared | Intended) and not (
            isinstance(beneath, Acting) and beneath.fighter == step.fighter
        ):
            yield "an action was declared outside its activation"
        if isinstance(step, Landing):
            arms = [blow.arm for blow in step.blows if blow.arm]
            if not all(map(battle.fighter(step.fighter).carries, arms)):
                yield "a blow was struck with a weapon that nobody carries"
    if (
        battle.steps
        and not isinstance(battle.steps[-1], Question | Recording | Fleeing)
        and not queries(Ground(battle))
    ):
        yield "the battle is waiting for nobody"


def _condition(battle: Battle, fighter: Fighter) -> Iterator[str]:
    if not 0 <= fighter.wounds <= fighter.card.stats.wounds or fighter.flesh_wounds < 0:
        yield "has impossible wounds"
    if fighter.on_board and fighter.toughness <= 0:
        yield "is on the board with no Toughness"
    if fighter.ready and not fighter.on_board:
        yield "is Ready but gone"
    # After the battle one may be passed on to a fighter who never fell.
    if (fighter.status is Status.OUT) != bool(fighter.injuries) and not (battle.result and fighter.injuries):
        yield "has lasting injuries that do not fit its status"
    if fighter.gains or fighter.own_stats:
        if not all(map(fighter.known.find, fighter.gains)):
            yield "has gained an ability that the battle does not know"
        refit(twin := fighter.model_copy())
        if twin.card != fighter.card:
            yield "has a profile that does not fit what it has gained"
    if fighter.radius not in (BASE, BIG_BASE, BRUTE_BASE):
        yield "has a base of no known size"
    if not all(map(fighter.carries, [*fighter.spent, *((w, 0) for w in fighter.empty + fighter.ruined)])):
        yield "has emptied a weapon that it does not carry"


def _positions(ground: Ground) -> Iterator[str]:
    battle, footholds = ground.battle, {foothold.at for foothold in ground.footholds()}
    for fighter in battle.on_board():
        area = ground.field.area_for(fighter.radius, fighter.card.boat)
        if fighter.levels != area.levels:
            yield f"{fighter.name} does not know the floors of this battle"
        if area.levels.drop_near(fighter.at, fighter.radius - 2 * TOLERANCE):
            yield f"{fighter.name} stands on air, over an edge at {fighter.at}"
        elif not area.can_stand(fighter.at) and (fighter.card.boat or fighter.at not in footholds):
            yield f"{fighter.name} is in the water, in terrain or off the board at {fighter.at}"
        engaged = fighter.status is Status.ENGAGED
        if not battle.result and fighter.status in ABLE and engaged != bool(opponents(ground, fighter)):
            yield f"{fighter.name} is wrongly {fighter.status}"
    for first, second in combinations(battle.on_board(), 2):
        if dist(first.at, second.at) < first.radius + second.radius - 2 * TOLERANCE:
            yield f"the bases of {first.name} and {second.name} overlap"
