"""Drawing a crew."""

from bot.engine import UNTOLD, Play, Side, other
from bot.systems.necromunda.attack.checks import check
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.pets import crew_pool, hired_guns, pets_of, with_rules_of_its_type
from bot.systems.necromunda.model.roster import Absence, Card, Gang, Rank
from bot.systems.necromunda.model.round_moments import CREW, RULE

MOST_PETS = 6  # in one crew, so that the menus and the picture hold everyone


def with_special_rules(gang: Gang) -> Gang:
    """Its pets and brutes, with the rules of their types."""
    return gang.model_copy(update={"fighters": tuple(map(with_rules_of_its_type, gang.fighters))})


def granted(battle: Battle, card: Card, switch: str) -> str | None:
    return battle.abilities.held(card.ability_names()).at(CREW).grants(switch) if battle.has(CREW) else None


def fit_to_play(battle: Battle, side: Side) -> list[int]:
    """Positions in its roster."""
    gang = battle.crews[side].gang
    restless = [
        number
        for number, card in enumerate(gang.fighters)
        if card.absent is Absence.RECOVERY and not card.owner and granted(battle, card, "plays from Recovery")
    ]
    return sorted(crew_pool(gang) + restless)


def draw_crew(battle: Battle, side: Side, size: int, play: Play, picked: tuple[int, ...] = ()) -> None:
    """Those `picked` count towards its size."""
    gang, rule, fit = battle.crews[side].gang, battle.scenario.rules.crews, fit_to_play(battle, side)
    size += len(fit) > size and _slips_one_in(battle, side, [gang.fighters[number] for number in fit], play)
    rest, drawn = [number for number in fit if number not in picked], fit
    if len(fit) > size:
        drawn = [*picked, *(rest.pop(rest.index(play.draw(rest))) for _ in range(size - len(picked)))]
    crew = [_field(battle, side, number) for number in sorted(drawn)]
    how = (
        "field everyone fit to play" if drawn is fit else "field their crew" if picked else "draw their crew"
    )
    play.tell(
        rule,
        f"{battle.name(side)} {how}: {', '.join(fighter.name for fighter in crew)}.",
        side=side,
        story=UNTOLD,
    )
    for fighter in crew:
        if fighter.card.absent:
            fighter.flesh_wounds = min(1, fighter.toughness - 1)
            ability = granted(battle, fighter.card, "plays from Recovery")
            play.tell(RULE, f"{fighter.name} ({ability}) leaves Recovery, with a Flesh Wound.", side=side)
    if hired := [_field(battle, side, number).name for number in hired_guns(gang)]:
        play.tell("N-underdog", f"Hired guns join {battle.name(side)}: {', '.join(hired)}.", side=side)
    pets = [(owner, number) for owner in crew for number in pets_of(gang, owner.number)]
    for owner, number in pets[:MOST_PETS]:
        pet = _field(battle, side, number)
        pet.owner = owner.id
        play.tell("N-pets", f"{pet.name} comes with {owner.name}.", side=side)
    if left := [gang.fighters[number].name for _, number in pets[MOST_PETS:]]:
        play.tell(
            "N-pets", f"A crew brings {MOST_PETS} pets at most. Left at home: {', '.join(left)}.", side=side
        )


def _field(battle: Battle, side: Side, number: int) -> Fighter:
    fighter = battle.new_fighter(f"{'AB'[side]}{len(battle.crew(side)) + 1}", side, number)
    battle.fighters.append(fighter)
    return fighter


def _slips_one_in(battle: Battle, side: Side, cards: list[Card], play: Play) -> bool:
    ability = next(filter(None, (granted(battle, card, "may bring one more") for card in cards)), None)
    if not ability:
        return False
    enemies = battle.crews[other(side)].gang.fighters
    card = next((card for card in enemies if card.rank is Rank.LEADER), enemies[0])
    leader = Fighter.of(card, side=other(side)).model_copy(update={"known": battle.abilities})
    outcomes = ("is not fooled", f"is fooled: {battle.name(side)} bring one more fighter")
    return not check(leader, "intelligence", play, RULE, f"faces a {ability}", outcomes)
