"""Who may do what to a game."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.engine import Mode, Side
from bot.refusal import Refusal
from bot.store.records import SIDE_LETTERS, Game, GameStatus


class NotStarted(Refusal):
    def __init__(self) -> None:
        super().__init__("This game has not started. Take a side with /game join, then /game start.")


def require_running(game: Game) -> None:
    if game.status is GameStatus.LOBBY:
        raise NotStarted
    require_open(game)


def require_open(game: Game) -> None:
    if not game.is_open:
        raise Refusal("This game is over. Start another with /game new.")


def require_lobby(game: Game) -> None:
    require_open(game)
    if game.status is not GameStatus.LOBBY:
        raise Refusal("This game has started, so its sides and options are fixed. See it with /board.")


def require_participant(game: Game, user: int) -> None:
    if user not in game.participants and user != game.visiting_referee:
        advice = (
            "Take a side with /game join" if game.status is GameStatus.LOBBY else "You can watch with /board"
        )
        raise Refusal(f"This is not your game. {advice}, or start your own in another channel.")


def require_referee(game: Game, user: int) -> None:
    if user != game.referee.id and not game.is_neutral_referee(user):
        raise Refusal(f"Only the referee can do that. Ask {game.referee.name}.")


def require_turn(game: Game, user: int) -> None:
    """At a real table, anyone in the game may answer."""
    require_running(game)
    require_participant(game, user)
    side = game.waiting
    if game.mode is Mode.BOARD and side is not None and side not in game.sides_of(user):
        advice = (
            "You can set orders in advance with /plan or /queue."
            if user in game.players
            else "Wait for them."
        )
        raise Refusal(f"It is {game.seats[side].name}'s decision. {advice}")


def own_side(game: Game, user: int, chosen: Side | None = None) -> Side:
    """The caller's side. Someone with both seats means the one they name, or else the one to act."""
    sides = game.sides_of(user)
    if not sides:
        raise Refusal("Only the two players can do that. You can watch with /board.")
    if chosen is not None and chosen not in sides:
        raise Refusal(f"Side {SIDE_LETTERS[chosen]} is not yours. Leave the side out.")
    if chosen is not None:
        return chosen
    return game.waiting if game.waiting is not None and game.waiting in sides else sides[0]


def opponents(game: Game, user: int) -> list[int]:
    """The other people playing: nobody in a solo game, or when one person holds both seats.

    Whoever has taken over the user's side is no opponent of theirs, while someone else is.
    """
    others = [player for player in game.players if player != user]
    own = set(game.sides_played_by(user))
    return [player for player in others if not own.issuperset(game.sides_of(player))] or others


def witnesses(game: Game, user: int) -> list[int]:
    """Who can consent for the user: the opponent, or a neutral referee. Empty if no consent is needed."""
    if game.is_neutral_referee(user) or not opponents(game, user):
        return []
    referee = game.referee.id
    return opponents(game, user) + ([referee] if game.is_neutral_referee(referee) else [])


@contextmanager
def keeping_rulings_neutral(game: Game, user: int) -> Iterator[None]:
    """A referee who has ruled without anybody's consent cannot go on to play against a person."""
    neutral = game.status is not GameStatus.LOBBY and game.is_neutral_referee(user)
    version, players = game.version, game.players
    yield
    if neutral and game.version != version and user not in game.ruled_by:
        game.ruled_by.append(user)
    for newcomer in (seat.player for seat in game.seats if seat.player and seat.player.id not in players):
        if newcomer.id in game.ruled_by and opponents(game, newcomer.id):
            raise Refusal(
                f"{newcomer.name} has made rulings in this game, so cannot take a side in it. "
                "Give the side to someone else, or to the bot with /game bot."
            )
