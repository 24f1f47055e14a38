"""Who goes first, when reserves arrive and when the game ends."""

from collections.abc import Sequence

from bot.engine import UNTOLD, Play, Side, Story
from bot.systems.wh40k.attack.hits import rerolled_by
from bot.systems.wh40k.model import stories
from bot.systems.wh40k.model.moments import DEPLOYMENT
from bot.systems.wh40k.model.tables import TargetRoll
from bot.systems.wh40k.model.units import Squad
from bot.wording import bracketed

SHORTEST_GAME, LONGEST_GAME = 5, 7
_PLAY_ON = {5: 3, 6: 4}


def roll_off(play: Play, names: Sequence[str]) -> Side:
    rolls = play.roll_off()
    winner = int(rolls[-1][1] > rolls[-1][0])
    scores = ", then ".join(f"{first} to {second}" for first, second in rolls)
    text = f"Roll-off, {names[0]} against {names[1]}: {scores}. It goes to {names[winner]}."
    play.tell("40K-TURN", text, story=Story(did=f"The roll-off goes to {names[winner]}."))
    return winner


def seizes_initiative(play: Play, side: Side, name: str) -> bool:
    face = play.d6()
    play.note_luck(side, 1 / 6, face == 6)
    result = "They take it!" if face == 6 else "They fail."
    play.tell(
        "40K-TURN",
        f"{name} try to seize the first turn, needing a 6: {face}. {result}",
        side=side,
        needed=6,
        story=Story(did=f"The first turn is seized by {name}!", dice=True) if face == 6 else UNTOLD,
    )
    return face == 6


def arrives(play: Play, squad: Squad, turn: int) -> bool:
    """A reserve roll, from the second turn on."""
    needed = 6 - turn
    if needed <= 1:
        play.tell("40K-RESERVES", f"{squad.label} arrives from reserve without a roll.", side=squad.side)
        return True
    effects = squad.lead.abilities.at(DEPLOYMENT)
    _, (arrived,), rolled = TargetRoll(needed, (), effects.reroll).roll(play, squad.side, 1)
    names = bracketed(rerolled_by(effects))
    text = f"{squad.label}{names} arrives from reserve on {rolled}. {'It arrives' if arrived else 'Not yet'}."
    story = stories.act(squad, "arrives from reserve" if arrived else "stays in reserve")
    play.tell("40K-RESERVES", text, side=squad.side, needed=needed, story=story)
    return arrived


def plays_on(play: Play, turn: int) -> bool:
    """Whether another game turn follows this one."""
    if turn not in _PLAY_ON:
        return turn < SHORTEST_GAME
    face, needed = play.d6(), _PLAY_ON[turn]
    result = f"There is a turn {turn + 1}" if face >= needed else "The game ends"
    text = f"After turn {turn} play goes on with a {needed}+: {face}. {result}."
    play.tell("40K-LENGTH", text, needed=needed, story=Story(did=f"{result}.", dice=True))
    return face >= needed
