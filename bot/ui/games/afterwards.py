"""A game's record as messages: its export and its replay."""

from collections.abc import Sequence

from bot.present.presenter import presenter_for
from bot.record.replay import replay
from bot.service import transfer
from bot.service.change import read_state
from bot.store.games import Snapshot
from bot.store.records import Game
from bot.ui.message import Message, Upload


def export(record: transfer.GameRecord, limit: int) -> Message:
    """Slow."""
    name, content = transfer.export(record, limit)
    lines = [f"Game {record.game.id}. Check its dice with the command “sumpmaster verify {name}”."]
    if record.game.is_open:
        lines.append("The live seed is not in it, so its rolls stay unverified until the game ends.")
    if record.snapshot:
        lines.append("To open it in another channel or server, use /game import there.")
    message = Message.plain(" ".join(lines))
    message.uploads.append(Upload(name, content))
    return message


def animation(game: Game, frames: Sequence[Snapshot], limit: int) -> Message:
    """Slow."""
    presenter, title = presenter_for(game.scenario), f"Replay of {game.rules.title}"
    gif = replay(frames, lambda frame: presenter.scene(read_state(game, frame), (), ""), limit)
    message = Message.plain(f"{title}, {'so far' if game.is_open else 'to the end'}.")
    message.uploads.append(Upload("replay.gif", gif, f"{title}: the board after each report."))
    return message
