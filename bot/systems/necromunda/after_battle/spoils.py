"""What abilities do once the battle is over: lasting injuries averted, captives taken and credits earned."""

from bot.engine import SIDES, Play, Side, Story, other
from bot.systems.necromunda.attack.checks import faces
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import ABLE, Fighter, Modifiers, Status
from bot.systems.necromunda.model.injuries import Injury, out_cold
from bot.systems.necromunda.model.round_moments import AFTER_THE_BATTLE, LASTING_INJURY, RULE

_MOST_DICE = 12


def avert_injuries(fighter: Fighter, play: Play) -> None:
    """One that is averted becomes Out Cold."""
    fighter.injuries = [
        out_cold() if _is_averted(fighter, injury, play) else injury for injury in fighter.injuries
    ]


def _is_averted(fighter: Fighter, injury: Injury, play: Play) -> bool:
    row = injury.row
    now = {"lowers a characteristic": bool(row.worsens)}
    now |= {row.name: True} if row.name in LASTING_INJURY.circumstances else {}
    if row.outcome == "none" and not row.worsens:
        return False
    effects, side = fighter.abilities.at(LASTING_INJURY, **now), fighter.side
    if ability := effects.grants("ignored"):
        play.tell(RULE, f"{fighter.name} ({ability}) ignores {row.name}.", side=side)
        return True
    if (bionic := effects.grants("ignored on 4+")) and bionic not in fighter.consumed:
        rolled = [play.d6()]
        rolled += [play.d6()] if rolled[0] >= 4 else []
        averted = rolled[0] >= 4 and rolled[1] > 1
        wrecked = rolled[0] >= 4 and not averted
        outcome = (
            "it is ignored" if averted else "the bionic is wrecked, and it stands" if wrecked else "it stands"
        )
        text = f"{fighter.name} ({bionic}) against {row.name}: needs 4+ and then 2+, rolls {faces(rolled)}"
        play.tell(
            RULE,
            f"{text}: {outcome}.",
            side=side,
            needed=4,
            story=Story(did=f"{fighter.name} ({bionic}) against {row.name}: {outcome}."),
        )
        fighter.consumed += (bionic,) * wrecked
        if averted:
            return True
    if (cure := effects.grants("ignored once")) and cure not in fighter.consumed:
        fighter.consumed += (cure,)
        play.tell(RULE, f"{fighter.name} uses its {cure}: {row.name} becomes Out Cold.", side=side)
        return True
    return False


def _scapegoat(battle: Battle, fighter: Fighter) -> Fighter | None:
    """The cheapest of its crew who is alive and free, if that one costs less than it does."""
    others = (
        each
        for each in battle.crew(fighter.side)
        if each.is_of_the_crew
        and each.card.cost < fighter.card.cost
        and not each.captured
        and all(injury.row.outcome != "dead" for injury in each.injuries)
    )
    return min(others, key=lambda each: each.card.cost, default=None)


def pass_on_injuries(battle: Battle, fighter: Fighter, play: Play) -> None:
    """Each that does harm. The fighter is Out Cold instead."""
    if not (ability := fighter.abilities.at(LASTING_INJURY).grants("passed on")):
        return
    for position, injury in enumerate(fighter.injuries):
        if (injury.row.outcome != "none" or injury.row.worsens) and (friend := _scapegoat(battle, fighter)):
            fighter.injuries[position] = out_cold()
            friend.injuries.append(injury)
            text = f"{fighter.name} ({ability}) is Out Cold, and {friend.name} suffers its {injury.name}."
            play.tell(RULE, text, side=fighter.side)


def swap_captives(battle: Battle, play: Play) -> None:
    for captive in [each for each in battle.fighters if each.captured]:
        ability = captive.abilities.at(AFTER_THE_BATTLE).grants("another is held")
        if ability and (friend := _scapegoat(battle, captive)):
            captive.captured, friend.captured = False, True
            text = f"{captive.name} ({ability}) slips away, and {friend.name} is held in its place."
            play.tell(RULE, text, side=captive.side)


def _felled_by(battle: Battle, victim: Fighter) -> list[Fighter]:
    return [battle.fighter(award.to) for award in victim.awards if award.cause is Status.OUT]


def escape_modifiers(battle: Battle, captive: Fighter) -> Modifiers:
    pairs = [(captive, "escape"), *((enemy, "its victims' escape") for enemy in _felled_by(battle, captive))]
    found = ((fighter.abilities.at(AFTER_THE_BATTLE), number) for fighter, number in pairs)
    return tuple((", ".join(each.changing(n)), each.number(n)) for each, n in found if each.number(n))


def escaped(fighter: Fighter) -> None:
    if gear := fighter.abilities.at(AFTER_THE_BATTLE).grants("gone once it escapes"):
        fighter.consumed += (gear,)


def take_a_captive(battle: Battle, winner: Side, play: Play) -> None:
    """At most one, and only if the winners hold none."""
    losers = battle.crew(other(winner))
    for victim in losers:
        takers = (
            each.abilities.at(AFTER_THE_BATTLE).grants("takes a captive")
            for each in _felled_by(battle, victim)
        )
        dead = any(injury.row.outcome == "dead" for injury in victim.injuries)
        unwanted = victim.abilities.at(LASTING_INJURY, Captured=True).grants("ignored")
        if (ability := next(filter(None, takers), None)) and not (
            dead or unwanted or any(f.captured for f in losers)
        ):
            die = play.d6()
            victim.captured = die >= 4
            outcome = "is held by the enemy" if victim.captured else "is not found"
            play.tell(
                RULE,
                f"{ability} needs 4+, rolls {die}: {victim.name} {outcome}.",
                side=winner,
                needed=4,
                story=Story(did=f"{ability}: {victim.name} {outcome}."),
            )


def collect_credits(battle: Battle, play: Play) -> None:
    """Those who stayed at home earn too."""
    for side in SIDES:
        crew, fielded = battle.crews[side], {fighter.number: fighter for fighter in battle.crew(side)}
        sniffed = False  # a gang gets the D6s of only one fighter
        for number, card in enumerate(crew.gang.fighters):
            fighter = fielded.get(number)
            fit = _is_free_and_fit(fighter) if fighter else card.absent is None
            on_its_feet = fighter and fighter.status in ABLE and not sniffed
            effects = battle.abilities.held(card.ability_names()).at(
                AFTER_THE_BATTLE,
                free_and_fit=fit,
                on_its_feet=on_its_feet,
                on_the_board=fighter and fighter.on_board,
            )
            if ability := effects.grants("2D6x5 credits"):
                _gamble(battle, side, f"{card.name} ({ability})", play)
            tens, ones = (
                min(_MOST_DICE, max(0, effects.number(name))) for name in ("D3x10 credits", "D6 credits")
            )
            if rolled := [10 * play.d3() for _ in range(tens)] + [play.d6() for _ in range(ones)]:
                crew.earned, sniffed = crew.earned + sum(rolled), sniffed or bool(ones)
                names = ", ".join(effects.changing("D3x10 credits", "D6 credits"))
                text = f"{card.name} ({names}) rolls {faces(rolled)}: {sum(rolled)} credits for the gang."
                story = Story.act(card.name, f"earns the gang {sum(rolled)} credits ({names})")
                play.tell(RULE, text, side=side, story=story)


def _gamble(battle: Battle, side: Side, who: str, play: Play) -> None:
    """A double pays the enemy."""
    rolled = play.roll(2)
    paid, credits = other(side) if rolled[0] == rolled[1] else side, 5 * sum(rolled)
    battle.crews[paid].earned += credits
    story = Story.act(who, f"earns {battle.name(paid)} {credits} credits")
    play.tell(
        RULE,
        f"{who} rolls {faces(rolled)}: {credits} credits for {battle.name(paid)}.",
        side=side,
        story=story,
    )


def _is_free_and_fit(fighter: Fighter) -> bool:
    laid_up = any(injury.row.outcome in ("recovery", "critical", "dead") for injury in fighter.injuries)
    return not (laid_up or fighter.captured or fighter.overdosed)
