"""Abilities that do something: when each can be used, and using it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Literal, NamedTuple

from bot.abilities import Ability, Effect, Moment
from bot.engine import Play, Story
from bot.refusal import Refusal
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import TOLERANCE
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.orders import UseAbility
from bot.systems.necromunda.model.round_moments import ACTIVATION_STARTS, BY_A_MARKER, RULE
from bot.systems.necromunda.model.steps import Stepping


class Attempt(NamedTuple):
    """One use of an ability."""

    ground: Ground
    fighter: Fighter
    ability: Ability
    effect: Effect
    action: "Action"
    target: Fighter  # the fighter itself, if the action has no other

    @property
    def chance(self) -> float:
        return self.action.chance(self)

    @property
    def cost(self) -> str:
        return next((cost for cost in ("Simple", "Basic", "Double") if cost in self.effect.grant), "Free")

    @property
    def order(self) -> UseAbility:
        target = None if self.target is self.fighter else self.target.id
        return UseAbility(
            fighter=self.fighter.id,
            ability=self.ability.name,
            target=target,
            opening=self.effect.on == ACTIVATION_STARTS.name,
        )

    def gap(self, other: Fighter) -> float:
        return self.ground.gap(self.fighter, other)

    def tell(self, play: Play, text: str, briefly: str = "") -> None:
        """A text with dice in it is told `briefly` in the short form."""
        who = f"{self.fighter.name} ({self.ability.name})"
        story = Story(did=f"{who} {briefly}.") if briefly else None
        play.tell(RULE, f"{who} {text}.", side=self.fighter.side, story=story)


class Action(NamedTuple):
    """What an effect's `call` names."""

    perform: Callable[[Attempt, Play], None]
    outcome: str  # what success brings, for the menu
    statuses: Collection[Status] = (Status.ACTIVE,)
    target: Literal["friend", "enemy"] | None = None
    inches: float = 99
    usable: Callable[[Attempt], object] = lambda attempt: True
    chance: Callable[[Attempt], float] = lambda attempt: 1
    # The share of its target's worth that success gives a friend, or takes from an enemy. Under 0 is unwise.
    worth: Callable[[Attempt], float] = lambda attempt: 0
    at_a_table: bool = True  # or else it needs the board, and a table gets a reminder
    # The move that it grants, which is then worth as much as where it can end.
    free_move: Callable[[Attempt], Stepping] | None = None


def declared(fighter: Fighter, moment: Moment[Action], **now: object) -> list[tuple[Ability, Effect]]:
    """Its own effects, and those that come of being Insane or a pet."""
    found = list(fighter.abilities.at(moment, **now).applied)
    if fighter.insane or fighter.owner:
        states = ("Insanity",) * fighter.insane + ("Exotic Beast",) * bool(fighter.owner)
        found += [pair for pair in CATALOGUE.shipped.held(states).at(moment).applied if pair not in found]
    return found


def attempts(
    ground: Ground,
    fighter: Fighter,
    moment: Moment[Action],
    other: Fighter | None = None,
    *,
    charge: bool = False,
) -> Iterator[Attempt]:
    """All that it could do now. `other` is whoever set the moment off."""
    battle = ground.battle
    if moment is BY_A_MARKER:
        found = battle.abilities.held(tuple(marker.name for marker in battle.markers)).at(moment).applied
    elif fighter.has(moment) or fighter.insane or fighter.owner:
        # Where there is no Ready marker to look at, the players or the caller have seen to it.
        ready = fighter.ready or battle.on_table or not fighter.on_board
        found = tuple(declared(fighter, moment, Ready=ready, round_1=battle.round == 1, a_charge=charge))
    else:
        return
    for ability, effect in found:
        if not effect.call or fighter.status not in (action := moment.function(effect.call)).statuses:
            continue
        if action.target is None:
            targets = [fighter]
        elif other:
            targets = [other] if other.on_board else []
        else:
            targets = battle.friends(fighter) if action.target == "friend" else battle.enemies(fighter)
        for target in targets:
            attempt = Attempt(ground, fighter, ability, effect, action, target)
            if attempt.gap(target) <= action.inches + TOLERANCE and action.usable(attempt):
                yield attempt


def attempt_for(order: UseAbility, possible: Iterable[Attempt]) -> Attempt:
    for attempt in possible:
        if attempt.order == order:
            return attempt
    raise Refusal("That ability cannot be used now, or not on that fighter. /card says what it needs.", RULE)


def perform(attempt: Attempt, play: Play) -> None:
    if attempt.ground.battle.on_table and not attempt.action.at_a_table:
        attempt.tell(play, f"has this to play at the table: {attempt.ability.summary.rstrip('.')}")
        return
    if attempt.effect.once:
        attempt.fighter.use(attempt.ability.name)
    attempt.action.perform(attempt, play)
    if attempt.action.free_move:
        attempt.ground.battle.push(attempt.action.free_move(attempt))
