"""A table's answers to what a shot or a fight asks, and the order that records what the roll did."""

from collections.abc import Sequence

from bot.engine import Play
from bot.systems.necromunda.attack.guardians import REACH, Guardian, able_pets
from bot.systems.necromunda.attack.shooting_dice import Shot
from bot.systems.necromunda.attack.surroundings import Surroundings
from bot.systems.necromunda.model.battle import Battle, Trace
from bot.systems.necromunda.model.fighter import Fighter, Status
from bot.systems.necromunda.model.geometry import Point, compass
from bot.systems.necromunda.model.orders import FighterChange, Record


class AtTable(Surroundings):
    """It knows only the fighters who were named, and what was typed. The players move the miniatures."""

    def __init__(self, battle: Battle | None = None, *, behind: Fighter | None = None) -> None:
        """`behind` is an attacker who is outside its target's arc."""
        self._battle, self._behind = battle, behind
        self._causes: dict[str, tuple[Fighter | None, int]] = {}
        self._reminded: set[str] = set()

    def bystanders(self, shooter: Fighter, target: Fighter) -> list[Fighter]:
        return []

    def scatter(
        self, mark: Point, heading: int, length: int, *, underground: bool = False
    ) -> tuple[Point | None, str]:
        return None, "from the target: see who is under it"

    def cover_area(
        self, shooter: Fighter, shot: Shot, centre: Point, on: Fighter | None, play: Play
    ) -> list[tuple[Fighter, int | None]]:
        return [(on, shot.shelter)] if on else []

    def raise_smoke(self, centre: Point) -> str:
        return "there"

    def gap(self, fighter: Fighter, enemy: Fighter) -> float:
        return 0

    def is_behind(self, fighter: Fighter, target: Fighter) -> bool:
        return fighter is self._behind

    def must_turn(self, fighter: Fighter, targets: Sequence[Fighter]) -> bool:
        return any(target is self._behind for target in targets)

    def turn(self, fighter: Fighter, targets: Sequence[Fighter]) -> None:
        pass

    def assists(self, fighter: Fighter, target: Fighter, assisting: bool = False) -> int:
        return 0

    def gang_of(self, fighter: Fighter) -> str | None:
        return self._battle.crews[fighter.side].gang.name if self._battle and fighter.id else None

    def knock_back(self, fighter: Fighter, origin: Point, play: Play, by: Fighter) -> bool:
        text = f'{fighter.name} is knocked back 1". '
        text += "If a model or solid terrain stops it, record 1 more Damage."
        play.tell("N-knockback", text, side=fighter.side)
        return False

    def drag(self, fighter: Fighter, length: int, play: Play, by: Fighter) -> None:
        play.tell("N-traits", f'Drag {fighter.name} {length}" towards {by.name}.', side=fighter.side)

    def displace(self, fighter: Fighter, heading: int, length: int, play: Play, by: Fighter) -> None:
        text = (
            f'{fighter.name} is displaced {length}" {compass(heading)} (bearing {heading}). Over an edge it '
        )
        text += "takes an Initiative check or falls, and off the table it is Out of Action."
        play.tell("N-armour", text, side=fighter.side)

    def send_for_cover(self, fighter: Fighter, play: Play) -> None:
        play.tell("N-broken", f'{fighter.name} runs 2D6" for cover.', side=fighter.side)

    def unnerve_enemies(self, fighter: Fighter, length: int, ability: str, play: Play) -> None:
        text = f'{ability}: each enemy within {length}" of {fighter.name} takes a Nerve /check.'
        play.tell("N-nerve", text, side=fighter.side)

    def within(self, fighter: Fighter, length: float, fighting: Fighter | None) -> list[Fighter]:
        return [fighting] if fighting else []

    def guardian(self, owner: Fighter, service: str, play: Play | None = None) -> Guardian | None:
        for pet, ability in able_pets(owner, self._battle.fighters, service) if self._battle else ():
            text = f'If {pet.name} is within {REACH[service]}" of {owner.name}, {ability} applies: '
            text += "its card says how. This roll leaves it out."
            if play and text not in self._reminded:
                self._reminded.add(text)
                play.tell("N-abilities", text, side=owner.side)
        return None

    def next_in_line(self, shooter: Fighter, victim: Fighter, longest: float, play: Play) -> Fighter | None:
        text = f'The shot goes through {victim.name}. The next fighter within 1" of its line and in range '
        play.tell("N-traits", f"{text}is hit on 3+, at 1 less Strength.", side=shooter.side)
        return None

    def follow_up(
        self, fighter: Fighter, was: Status, play: Play, by: Fighter | None = None, outs: int = 1
    ) -> None:
        """The game follows it up when the outcome is applied, and must then know who did it."""
        if by or fighter.status is not was:
            self._causes[fighter.id] = by, outs

    def show(self, trace: Trace) -> None:
        pass

    def outcome(self, *fighters: Fighter) -> Record | None:
        """The order that makes the game's fighters what these copies now are."""
        changes = (change_to(self._battle, each, *self._causes.get(each.id, (None, 1))) for each in fighters)
        return record(*changes)


def change_to(
    battle: Battle | None, after: Fighter, by: Fighter | None = None, outs: int = 0
) -> FighterChange | None:
    if battle is None or not after.id:
        return None
    before = battle.fighter(after.id)
    carried = len(before.card.weapons)
    # A weapon that was lent for the roll is not the game's to empty.
    after.empty = [weapon for weapon in after.empty if weapon < carried]
    after.ruined = [weapon for weapon in after.ruined if weapon < carried]
    after.spent = [arm for arm in after.spent if arm[0] < carried]
    change = FighterChange.between(before, after, by.id if by and by.id else None)
    return None if change.idle else change.model_copy(update={"outs": max(1, outs)})


def record(*changes: FighterChange | None) -> Record | None:
    made = tuple(change for change in changes if change)
    return Record(changes=made) if made else None


def in_game(*fighters: Fighter) -> tuple[str, ...]:
    return tuple(fighter.name for fighter in fighters if fighter.id)
