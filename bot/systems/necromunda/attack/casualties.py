"""What follows when a fighter goes down: XP, lasting injuries, Nerve, and the ledge check."""

from collections.abc import Sequence

from bot.engine import Play, Weight
from bot.systems.necromunda.attack.wounds import lasting_injury
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.model.battle import Battle, Trace
from bot.systems.necromunda.model.fighter import ABLE, COMMANDERS, STANDING, Award, Fighter, Status
from bot.systems.necromunda.model.injuries import Injury
from bot.systems.necromunda.model.round_moments import FRIENDS_XP, TAKEN_OUT
from bot.systems.necromunda.model.steps import FighterTask


def follow_up(
    ground: Ground,
    fighter: Fighter,
    was: Status,
    play: Play,
    by: Fighter | None = None,
    outs: int = 1,
    rolled: Sequence[Injury] = (),
) -> None:
    """Follow up a change of status. Each of `outs` rolls a lasting injury, unless already `rolled`."""
    battle, status = ground.battle, fighter.status
    if status is was:
        return
    fighter.webbed &= status is Status.INJURED
    if status in ABLE:
        fighter.awards = []
    if status in (Status.INJURED, Status.OUT):
        nerve = FighterTask(name="nerve", fighter=fighter.id)
        if _credit(battle, fighter, by, play) and nerve not in battle.steps:
            battle.push(nerve)
    if status is Status.OUT:
        if by and by.side != fighter.side and was in ABLE and _dies_hard(battle, fighter):
            battle.push(FighterTask(name="taken out", fighter=fighter.id))
        rolls = (lasting_injury(fighter, play) for _ in range(max(1, outs)))
        _carry_off(battle, fighter, by, rolled or [injury for roll in rolls for injury in roll], play)
    elif fighter.prone and was in STANDING:
        ground.went_prone(fighter, play, by)
        if fighter.on_board and ground.by_ledge(fighter) is not False:
            battle.push(FighterTask(name="ledge", fighter=fighter.id, others=(by.id,) if by else ()))


def _dies_hard(battle: Battle, fighter: Fighter) -> bool:
    return battle.has(TAKEN_OUT) and bool(
        fighter.abilities.at(TAKEN_OUT, Ready=fighter.ready or battle.on_table)
    )


def take_out(ground: Ground, fighter: Fighter, play: Play, by: Fighter | None = None) -> None:
    was, fighter.status = fighter.status, Status.OUT
    follow_up(ground, fighter, was, play, by)


def leave(fighter: Fighter) -> None:
    fighter.fled_injured = fighter.status is Status.INJURED and not fighter.webbed
    fighter.status, fighter.ready, fighter.webbed = Status.FLED, False, False


def earn(fighter: Fighter, xp: int, why: str, play: Play) -> None:
    fighter.xp += xp
    play.tell("N-xp", f"{fighter.name} earns {xp} XP for {why}.", side=fighter.side, weight=Weight.DETAIL)


def call_mentors(battle: Battle, fighter: Fighter) -> None:
    """After it has earned XP."""
    if battle.has(FRIENDS_XP):
        battle.push(FighterTask(name="mentor", fighter=fighter.id))


def _credit(battle: Battle, victim: Fighter, by: Fighter | None, play: Play) -> bool:
    """Award the XP. Returns False if `by` has felled this victim already in this activation."""
    if by is None:
        return True
    key = f"{by.id}>{victim.id}"
    before = battle.felled.get(key, 0)
    out = victim.status is Status.OUT
    worth = 2 + (victim.card.rank in COMMANDERS) if out else 1
    battle.felled[key] = max(before, worth)
    if by.side != victim.side and worth > before:
        earn(
            by, worth - before, f"leaving {victim.name} {'Webbed' if victim.webbed else victim.status}", play
        )
        victim.awards.append(Award(to=by.id, xp=worth - before, cause=Status.OUT if out else Status.INJURED))
        call_mentors(battle, by)
    return not before


def _carry_off(
    battle: Battle, fighter: Fighter, by: Fighter | None, injuries: Sequence[Injury], play: Play
) -> None:
    fighter.ready = False
    battle.traces.append(Trace(kind="casualty", points=(fighter.at,), who=fighter.id, place=fighter.place))
    fighter.injuries += injuries
    if by and by.side != fighter.side and any(injury.row.outcome == "dead" for injury in injuries):
        earn(by, 1, f"the memorable death of {fighter.name}", play)
        fighter.awards.append(Award(to=by.id, xp=1, cause="death"))


def take_back_xp(battle: Battle, play: Play) -> None:
    """After a referee's correction: the XP for any fall that no longer stands."""
    for victim in battle.fighters:
        stands = {
            Status.INJURED: victim.status not in ABLE,
            Status.OUT: victim.status is Status.OUT,
            "death": any(injury.row.outcome == "dead" for injury in victim.injuries),
        }
        for award in [award for award in victim.awards if not stands[award.cause]]:
            victim.awards.remove(award)
            earner, key = battle.fighter(award.to), f"{award.to}>{victim.id}"
            earner.xp = max(0, earner.xp - award.xp)
            if key in battle.felled and award.cause != "death":
                battle.felled[key] = max(0, battle.felled[key] - award.xp)
            text = f"{earner.name} gives back the {award.xp} XP earned against {victim.name}."
            play.tell("N-xp", text, side=earner.side)
