"""The defender's part in an attack: going to ground, dealing out the wounds and saving them."""

from bot.engine import Order, Play
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.attack.retreat import nerve_of
from bot.scenarios.sewer_fight.model.orders import Allocate, GoToGround
from bot.scenarios.sewer_fight.model.standing_orders import ALLOCATION, ASK, GROUND
from bot.scenarios.sewer_fight.model.state import Battle, Fight, Wounding
from bot.systems.wh40k.attack.morale import may_choose_the_ground
from bot.systems.wh40k.attack.odds import failed_save_chance
from bot.systems.wh40k.attack.shooting import Wounded
from bot.systems.wh40k.attack.wounds import cover_save, deal, groups_of, room_for_wounds, shared_out, to_deal
from bot.systems.wh40k.model import stories
from bot.systems.wh40k.model.units import Squad


def struck(battle: Battle, step: Wounding) -> Squad:
    """In a combat a character is a unit of its own."""
    return battle.squad(step.unit) if step.story else Squad(battle.units[step.unit])


def expected_unsaved(battle: Battle, step: Wounding, *, grounded: bool = False) -> float:
    return _unsaved(struck(battle, step), step, grounded=grounded)


def _unsaved(squad: Squad, step: Wounding, *, grounded: bool = False) -> float:
    groups, cover = groups_of(squad), cover_save(squad, step.cover, grounded=grounded)
    pairs = shared_out(groups, step.wounds, step.dealt)
    return sum(failed_save_chance(groups[group][0], wound, cover) for wound, group in pairs)


def drops(squad: Squad, step: Wounding, play: Play) -> bool | None:
    """Whether it goes to ground by its standing order. None if its player would be asked."""
    choice, standing = play.standing(squad.side, GROUND), _unsaved(squad, step)
    if not (may_choose_the_ground(squad) and _unsaved(squad, step, grounded=True) < standing):
        return False
    desperate = 2 * standing >= sum(member.figure.wounds for member in squad.members)
    return None if choice == ASK else choice == "helps" or (choice == "desperate" and desperate)


def drop(squad: Squad, cover: int | None, play: Play) -> None:
    squad.set_state(pinned=True)
    text = f"{squad.label} goes to ground, for a {cover_save(squad, cover)}+ cover save."
    play.tell("40K-GROUND", text, side=squad.side, story=stories.effect(squad, "goes to ground"))


def carry_on(battle: Battle, step: Wounding, play: Play) -> bool:
    """Resolve the step as far as standing orders allow. False if it waits for the defender."""
    if not battle.units[step.unit].figures:
        battle.steps.pop()
        return True
    squad = struck(battle, step)
    if step.may_go_to_ground:
        if (down := drops(squad, step, play)) is None:
            return False
        go_to_ground(battle, GoToGround(down=down), play)
    if play.standing(squad.side, ALLOCATION) == ASK and _has_a_choice(battle, step):
        return False
    battle.steps.pop()
    if step.story is None:
        fight = next(below for below in reversed(battle.steps) if isinstance(below, Fight))
        assert fight.round
        fight.round.save(play, squad.lead, step.wounds, step.dealt)
    else:
        wounded = Wounded(squad, step.wounds, step.story)
        wounded.save(play, step.by, step.cover, lambda left: nerve_of(battle, left, play), step.dealt)
    return True


def _room(battle: Battle, step: Wounding) -> list[int]:
    sizes = [len(group) for group in groups_of(struck(battle, step))]
    taken = [step.dealt.count(group) for group in range(len(sizes))]
    return room_for_wounds(sizes, taken, len(to_deal(step.wounds)))


def _has_a_choice(battle: Battle, step: Wounding) -> bool:
    room, left = _room(battle, step), to_deal(step.wounds)[len(step.dealt) :]
    return sum(map(bool, room)) > 1 and (sum(room) > len(left) or len(set(left)) > 1)


def offers(battle: Battle, step: Wounding) -> list[Order]:
    if step.may_go_to_ground:
        return [GoToGround(down=False), GoToGround(down=True)]
    left = to_deal(step.wounds)[len(step.dealt) :]
    orders: list[Order] = [Allocate()]
    for group, room in enumerate(_room(battle, step)):
        if room:
            counts = dict.fromkeys((1, min(room, left.count(left[0]))))
            orders += [Allocate(group=group, count=count) for count in counts]
    return orders


def _step(battle: Battle) -> Wounding:
    step = battle.steps[-1]
    assert isinstance(step, Wounding)
    return step


def go_to_ground(battle: Battle, order: GoToGround, play: Play) -> None:
    step = _step(battle)
    step.may_go_to_ground = False
    if order.down:
        drop(struck(battle, step), step.cover, play)


def allocate(battle: Battle, order: Allocate, play: Play) -> None:
    step = _step(battle)
    room = _room(battle, step)
    if order.group is None:
        sizes = [len(group) for group in groups_of(struck(battle, step))]
        step.dealt = deal(sizes, len(to_deal(step.wounds)), step.dealt)
    elif 0 <= order.group < len(room) and 1 <= order.count <= room[order.group]:
        step.dealt += [order.group] * order.count
    else:
        raise Refusal("Every model must be given a wound before any is given another.", "40K-SAVE")
