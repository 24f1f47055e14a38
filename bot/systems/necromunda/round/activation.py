"""Who may be activated, alone or in a group, and how an activation begins."""

from bot.engine import Play
from bot.refusal import Refusal
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import COMMANDERS, Fighter
from bot.systems.necromunda.model.gains import take_drawbacks
from bot.systems.necromunda.model.geometry import TOLERANCE, inches
from bot.systems.necromunda.model.orders import ActivateGroup
from bot.systems.necromunda.model.roster import Rank
from bot.systems.necromunda.model.round_moments import ACTIVATION_STARTS, LEADING
from bot.systems.necromunda.model.steps import Acting, Choosing, FighterTask
from bot.systems.necromunda.round import burning
from bot.systems.necromunda.round.costs import allows
from bot.systems.necromunda.round.triggers import triggers

FOLLOWERS = {Rank.LEADER: 2, Rank.CHAMPION: 1}
_GROUP_RANGE = 3
_MOST_FOLLOWERS = 5


def choosable(battle: Battle, step: Choosing) -> list[Fighter]:
    """A pet waits for its owner, unless the owner has lost its Ready marker."""
    ready = battle.ready(step.side)
    if step.among:
        return [fighter for fighter in ready if fighter.id in step.among]
    return [fighter for fighter in ready if not fighter.owner or not battle.fighter(fighter.owner).ready]


def most_followers(leader: Fighter) -> int:
    most = FOLLOWERS.get(leader.card.rank, 0)
    if leader.has(LEADING):
        effects = leader.abilities.at(LEADING, commander=leader.card.rank in COMMANDERS)
        most = min(_MOST_FOLLOWERS, max(0, effects.number("followers", most)))
    return most * leader.steady


def _group_range(leader: Fighter) -> int:
    return leader.abilities.at(LEADING).number("group", _GROUP_RANGE) if leader.has(LEADING) else _GROUP_RANGE


def _can_follow(fighter: Fighter) -> bool:
    return fighter.is_of_the_crew and not (
        fighter.has(LEADING) and fighter.abilities.at(LEADING).grants("never follows")
    )


def followers(battle: Battle, leader: Fighter) -> list[Fighter]:
    if not most_followers(leader):
        return []
    reach = _group_range(leader) + TOLERANCE
    near = (f for f in battle.ready(leader.side) if leader.gap(f) <= reach)
    return [friend for friend in near if friend is not leader and _can_follow(friend)]


def _chosen(battle: Battle, step: Choosing, id: str) -> Fighter:
    fighter = battle.present(id)
    if fighter.side != step.side:
        raise Refusal(f"{fighter.name} is not one of yours.", "N-round")
    if not any(fighter is each for each in choosable(battle, step)):
        if fighter.ready and fighter.owner:
            raise Refusal(f"{fighter.name} acts straight after its owner, {fighter.owner}.", "N-pets")
        why = "is not in the group that is acting" if fighter.ready else "is not Ready until the next round"
        raise Refusal(f"{fighter.name} {why}.", "N-round")
    return fighter


def activate(ground: Ground, step: Choosing, id: str, play: Play) -> None:
    battle = ground.battle
    fighter = _chosen(battle, step, id)
    if pets := tuple(pet.id for pet in battle.pets(fighter)):
        step.among += pets
    if not step.among:
        battle.steps.pop()
    fighter.ready, battle.crews[step.side].activated = False, True
    if fighter.moved or fighter.blind:
        fighter.moved = fighter.blind = False
    battle.push(Acting(side=step.side, fighter=id))
    if first := triggers(ground, [fighter], ACTIVATION_STARTS):
        battle.push(*first, FighterTask(name="begin", fighter=id))
    else:
        begin(ground, fighter, play)


def begin(ground: Ground, fighter: Fighter, play: Play) -> None:
    """One who is on fire or Broken does not choose its actions."""
    if (
        not (fighter.burning or fighter.broken)
        or not fighter.on_board
        or not (acting := ground.battle.acting)
    ):
        return
    in_control = fighter.burning and bool(allows(fighter, "acts while on fire"))
    if fighter.broken or not in_control:
        acting.actions = 0
    ground.battle.begin_traces(fighter.side)
    if fighter.broken and (in_control or not fighter.burning):
        ground.battle.push(FighterTask(name="run", fighter=fighter.id))
    if fighter.burning:
        burning.burn(ground, fighter, play, in_control=in_control)


def activate_group(battle: Battle, step: Choosing, order: ActivateGroup, play: Play) -> None:
    leader = _chosen(battle, step, order.leader)
    most = 0 if step.among else most_followers(leader)
    group = [_chosen(battle, step, id) for id in dict.fromkeys(order.others) if id != leader.id]
    if not 0 < len(group) <= most:
        raise Refusal(f"{leader.name} can bring {most} along now, not {len(group)}.", "N-group")
    for friend in group:
        if not _can_follow(friend):
            raise Refusal(f"{friend.name} cannot be brought along in a group.", "N-group")
        if (excess := leader.gap(friend) - (reach := _group_range(leader))) > TOLERANCE:
            raise Refusal(
                f'{friend.name} must be within {reach}", and is {inches(excess)} too far away.', "N-group"
            )
    for member in (leader, *group):
        take_drawbacks(member, in_a_group=True)
    step.among = (leader.id, *(friend.id for friend in group))
    battle.crews[step.side].activated = True
    text = f"{leader.name} leads a group: {', '.join(friend.name for friend in group)}."
    play.tell("N-group", text, side=step.side)
