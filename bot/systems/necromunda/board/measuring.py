"""Who is near whom. The board measures; at a table the named places answer, or the players do."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from bot.abilities import Ability, Effect
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.levels import BY_THE_EDGE
from bot.systems.necromunda.board.sight import covers
from bot.systems.necromunda.board.terrain import Cover
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import COMMANDERS, Fighter, Status
from bot.systems.necromunda.model.geometry import TOLERANCE
from bot.systems.necromunda.model.moments import GOING_DOWN
from bot.systems.necromunda.model.roster import Rank
from bot.systems.necromunda.model.round_moments import BACKING, FRIENDS_XP, LEADING

Topic: TypeAlias = Literal["nerve", "steady", "example", "help", "ledge", "backing", "mentor", "trap"]
TRAP_BLAST = 2.5  # its radius
_EXAMPLE = {Rank.LEADER: 12, Rank.CHAMPION: 6}
_MOST_CANDIDATES = 24  # a menu's worth
_MOMENTS = {"backing": BACKING, "mentor": FRIENDS_XP}


class Query(NamedTuple):
    """Which of the candidates are this near the fighter? For a ledge the fighter is its own candidate."""

    topic: Topic
    fighter: Fighter
    inches: float
    candidates: tuple[Fighter, ...]

    @property
    def subject(self) -> str:
        """What the distance is measured from."""
        return {"ledge": "the edge", "trap": "the trap"}.get(self.topic, self.fighter.name)

    @property
    def key(self) -> str:
        return f"{self.topic}:{self.fighter.id}"


def example_range(fighter: Fighter) -> int:
    """How far off its friends stay if it does. 0 if it sets no example."""
    usual = _EXAMPLE.get(fighter.card.rank, 0)
    if not fighter.has(LEADING):
        return usual
    effects = fighter.abilities.at(LEADING)
    return 0 if effects.grants("no example") else max(usual, effects.number("example"))


def _heeds(ground: Ground, leader: Fighter, friend: Fighter) -> bool:
    """Whether it can follow an example that is in range."""
    if ground.cut_off(friend) or (friend.has(LEADING) and friend.abilities.at(LEADING).grants("no example")):
        return False
    if ground.battle.on_table or friend.gap(leader) <= _EXAMPLE.get(leader.card.rank, 0) + TOLERANCE:
        return True
    needs_sight = leader.abilities.at(LEADING).grants("example needs sight")
    return not needs_sight or covers(ground, friend, [leader])[0] is not Cover.BLOCKED


def reach_of(ability: Ability, effect: Effect) -> int:
    return ability.value(dict(effect.set).get("within", 0))


def for_a_friend(topic: Topic, helper: Fighter, friend: Fighter) -> tuple[tuple[Ability, Effect], ...]:
    """The helper's effects on the friend, if it is near enough."""
    if topic == "mentor":
        return helper.abilities.at(FRIENDS_XP).applied
    card = friend.card
    return helper.abilities.at(
        BACKING,
        Active=helper.status is Status.ACTIVE,
        juve=card.rank in (Rank.JUVE, Rank.PROSPECT),
        commander=card.rank in COMMANDERS,
        **{"Intelligence 8+": card.stats.intelligence >= 8},
    ).applied


def _helpers(ground: Ground, topic: Topic, fighter: Fighter) -> Query:
    """Friends whose abilities act at a distance, each at its own."""
    reaches = [
        (friend, reach)
        for friend in (ground.battle.friends(fighter) if ground.battle.has(_MOMENTS[topic]) else ())
        if (reach := max((reach_of(*each) for each in for_a_friend(topic, friend, fighter)), default=0))
        and ground.gap(fighter, friend) <= reach + TOLERANCE
    ]
    return Query(
        topic, fighter, max((reach for _, reach in reaches), default=0), tuple(f for f, _ in reaches)
    )


def _inches(topic: Topic, fighter: Fighter) -> float:
    if topic == "example":
        return example_range(fighter)
    return {"help": 1, "ledge": BY_THE_EDGE}.get(topic, 3)


def _worries_only_its_like(fighter: Fighter) -> bool:
    return bool(fighter.abilities.at(GOING_DOWN).grants("worries only its like"))


def _counts(battle: Battle, topic: Topic, fighter: Fighter, friend: Fighter) -> bool:
    match topic:
        case "nerve" if fighter.owner:
            return bool(friend.owner)
        case "nerve":
            return not _worries_only_its_like(fighter) or _worries_only_its_like(friend)
        case "steady":
            # The Rally is asked about early, when the Seriously Injured may yet get up for it.
            return friend.steady or (battle.in_end_phase and fighter.broken and not friend.broken)
        case "help":
            return friend.status is Status.ACTIVE and not friend.owner
    return True


def query(ground: Ground, topic: Topic, fighter: Fighter) -> Query:
    if topic in _MOMENTS:
        return _helpers(ground, topic, fighter)
    if topic == "trap":
        others = (each for each in ground.battle.on_board() if each is not fighter)
        close = [each for each in others if ground.gap(fighter, each) <= 2 * TRAP_BLAST]
        close.sort(key=lambda each: each.place != fighter.place)
        return Query(topic, fighter, TRAP_BLAST, tuple(close[:_MOST_CANDIDATES]))
    length = _inches(topic, fighter)
    if topic == "ledge":
        return Query(topic, fighter, length, () if ground.by_ledge(fighter) is False else (fighter,))
    candidates = tuple(
        friend
        for friend in ground.battle.friends(fighter)
        if _counts(ground.battle, topic, fighter, friend)
        and ground.gap(fighter, friend) <= length + TOLERANCE
        and (topic != "example" or _heeds(ground, fighter, friend))
    )
    return Query(topic, fighter, length, candidates)


def near(ground: Ground, topic: Topic, fighter: Fighter) -> list[Fighter]:
    asked = query(ground, topic, fighter)
    if not ground.battle.on_table:
        return list(asked.candidates)
    answer = ground.battle.measured.get(asked.key, ())
    return [friend for friend in asked.candidates if friend.id in answer]


def unanswered(ground: Ground, topic: Topic, fighters: Iterable[Fighter]) -> list[Query]:
    asked = (query(ground, topic, fighter) for fighter in fighters)
    return [each for each in asked if each.candidates and each.key not in ground.battle.measured]
