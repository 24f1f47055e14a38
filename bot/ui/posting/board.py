"""A game's messages: the live one, with the board and the controls, and the reports that it leaves behind."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.campaign.records import core_game_of
from bot.engine import Mode, Order
from bot.present.hints import hints
from bot.present.panels import Summary, Tone
from bot.render import picture, replay
from bot.service.finding import rematch
from bot.service.games import GameView
from bot.store.records import SIDE_LETTERS, Game, LogEntry, Post, Seat
from bot.ui.games import controls, lobby
from bot.ui.ids import control
from bot.ui.message import ALL_BLOCKS, ROW_WIDTH, Message, Row, Upload, button, embed, markdown
from bot.ui.posting import reports
from bot.ui.posting.reports import Form
from bot.ui.text import clip, escape, fit, mentions, size

_SUMMARY, _GLANCE, _PROMPT, _SO_FAR, _DIGEST = 1500, 600, 600, 700, 600
_LEAST_REPORT = 1000  # the standing gives way before the news does
_LARGEST_ID = 2**31 - 1


@dataclass(frozen=True)
class News:
    """A post, with the stretches of the log that it tells of."""

    post: Post
    earlier: Sequence[LogEntry]  # since the player who is now pinged last acted
    told: Sequence[LogEntry]
    so_far: Sequence[LogEntry] = ()  # not yet in any report


def marker(game: Game, post: Post) -> str:
    """An aside's footer. It identifies a message that was sent, but not recorded, before a crash."""
    return f"Game {game.id} · dice {game.seeds[-1].hash[:8]} · message {post.number + 1}"


def mark(game: Game, post: Post) -> int:
    """The same for any other post, as a component's id, so that nobody has to read it."""
    return (zlib.crc32(f"{game.id}:{game.seeds[-1].hash}".encode()) + post.number) % _LARGEST_ID + 1


def call(post: Post) -> str:
    return f"{mentions(post.pings)} {post.call}" if post.pings else ""


def _form(game: Game, readers: Sequence[Seat]) -> Form:
    """Long if it is meant for someone who wants that. A message for nobody in particular is for both."""
    if any(seat.reading and seat.reading.long_form for seat in readers or game.seats):
        return Form.LONG
    return Form.STORY if game.mode is Mode.BOARD else Form.PLAIN


def _left_out(game: Game, form: Form) -> tuple[str, ...]:
    """The rules that a casual game's ending is spared, unless it is read in the long form."""
    return () if game.is_open or game.battle is not None or form is Form.LONG else game.rules.campaign_rules


def _without(rules: tuple[str, ...], entries: Sequence[LogEntry]) -> Sequence[LogEntry]:
    return [entry for entry in entries if entry.event.rule not in rules] if rules else entries


def _joined(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def report(game: Game, news: News) -> Message | None:
    """A post that does not carry the board, or no longer does. None if it has nothing to say."""
    post = news.post
    if post.aside:
        return _aside(game, news)
    form = _form(game, [seat for seat in game.seats if seat.player and seat.player.id in post.pings])
    told = _without(_left_out(game, form), news.told)
    text = reports.report(told, ALL_BLOCKS - size(call(post)) - 1, form=form)
    if not (text or post.pings):
        return None
    blocks: list[str | Upload] = [_joined(call(post), text or "The controls are below.")]
    message = Message(blocks=blocks, pings=post.pings, mark=mark(game, post))
    if text.endswith(reports.READ_ON) or (text and any(entry.event.dice for entry in news.told)):
        message.rows.append([dice_button(game, post.first, post.last)])
    return message


def _aside(game: Game, news: News) -> Message:
    post, rolls = news.post, reports.rolls([entry.public() for entry in news.told])
    message = Message(embeds=[rolls.set_footer(text=marker(game, post))])
    if post.offer is not None:
        message.rows.append([button("Apply this outcome", control("offer", game.id, post.offer), Tone.GOOD)])
    if post.declaration is not None:
        message.rows.append(_objection_buttons(game, post.declaration))
    return message


def live(view: GameView, news: News, page: str = "", sheet: int = 0) -> Message:
    """What has happened, how things stand, the picture and what to do. It belongs off the event loop."""
    game, post = view.game, news.post
    form = _form(game, [] if game.waiting is None else [game.seats[game.waiting]])
    if view.position is None:
        standing, message = markdown(lobby.summary(view), 2 * _SUMMARY), Message()
        message.rows = [*lobby.rows(view), _consent_buttons(game)] if game.is_open else []
        news = replace(news, told=[*news.told, *news.so_far])
    elif game.is_open:
        so_far = reports.report(news.so_far, _SO_FAR, headlines_first=False, form=form)
        hint = f"💡 *{escape(hints()[game.hint].text)}*" if game.hint in hints() else ""
        standing, message = _joined(so_far, hint, _standing(view, form)), _in_play(view, news, page, sheet)
    else:
        # The result goes under the picture, which is all of a long message that a phone shows at first.
        summary, result = _summary(view), view.state.result.text if view.state.result else ""
        left_out = _left_out(game, form)
        spared = (result, view.presenter.rewards(view.state) if left_out else "")
        summary = replace(summary, lines=[line for line in summary.lines if line not in spared])
        news = replace(news, told=_without(left_out, news.told))
        standing, drawn = markdown(summary, _SUMMARY), _picture(view, (), "", news)
        verdict = [f"**{clip(escape(result), _PROMPT)}**"] if result else []
        looking = [dice_button(game, post.first, game.logged), cards_button(game)]
        rows = [_consent_buttons(game), afterwards(game), looking]
        message = Message(blocks=[drawn, *verdict], uploads=[drawn], rows=rows)
    room = ALL_BLOCKS - sum(size(block) for block in message.blocks if isinstance(block, str))
    happened = _happened(news, form, max(room - size(f"{call(post)}\n\n{standing}"), _LEAST_REPORT))
    message.blocks.insert(0, clip(_joined(call(post), happened, standing), room))
    message.pings, message.mark = post.pings, mark(game, post)
    return message


def _happened(news: News, form: Form, room: int) -> str:
    digest = reports.digest(news.earlier, room // 2 if form is Form.STORY else min(_DIGEST, room // 3), form)
    heading = f"__Since you last acted__\n{digest}\n\n" if digest else ""
    return heading + reports.report(news.told, room - size(heading), form=form)


def _standing(view: GameView, form: Form) -> str:
    """At a table, whoever is asked to agree to an order must see all that has been recorded."""
    game = view.game
    if form is Form.LONG or (form is Form.PLAIN and game.request and game.request.kind == "order"):
        return markdown(_summary(view), _SUMMARY)
    glance = view.presenter.glance(view.state)
    small = [f"-# **{escape(glance.title)}**", *(f"-# {escape(line)}" for line in glance.lines)]
    stakes = [escape(line) for part in glance.sections for line in (part.title, *part.lines) if line]
    return fit([*small, *stakes], _GLANCE)


def overview(view: GameView, drawn: Upload | None = None) -> Message:
    """The summary and the picture, with no controls."""
    if view.position is None:
        return Message.of(lobby.summary(view))
    drawn = drawn or _picture(view, (), "")
    return Message(embeds=[embed(_summary(view), 2 * _SUMMARY).set_image(url=drawn.url)], uploads=[drawn])


def whole_board(view: GameView, *, long_form: bool) -> Message:
    """The private page behind the live message. `long_form` is its reader's setting."""
    game, drawn = view.game, _picture(view, (), "")
    switch = button(
        f"Use the {'short' if long_form else 'long'} form", control("long-form", int(not long_form))
    )
    row = [cards_button(game), button("Help", control("help", game.mode)), switch]
    text = f"{markdown(_summary(view), ALL_BLOCKS - 100)}\n-# Game {game.id}"
    return Message(blocks=[text, drawn], uploads=[drawn], rows=[row])


def _in_play(view: GameView, news: News, page: str, sheet: int) -> Message:
    game, post, panel = view.game, news.post, view.panel(page)
    drawn = _picture(view, view.started.orders, page, news)
    # At a table, the next step is to agree. The usual prompt would say to go on recording.
    agreeing = game.mode is Mode.TABLE and not page and game.request and game.request.kind == "order"
    next_step = _joined(
        _request(game, news),
        _declarations(game),
        "" if agreeing else f"**{_whose_move(game)}**",
        "" if agreeing else fit([escape(line) for line in panel.prompt], _PROMPT),
    )
    rows, ways = controls.sheet_of(game, panel, page, sheet)
    if game.vacant:
        rows, ways = [lobby.vacancies(game)], []
    first = post.first if post.since is None else min(post.since, post.first)
    standard = [
        *ways,
        *_standard_buttons(game, page, panel.focus, dice_button(game, first, game.logged, post.first)),
    ]
    rows = [_consent_buttons(game), *rows] if agreeing else [*rows, _consent_buttons(game)]
    rows += [standard[:ROW_WIDTH], standard[ROW_WIDTH:]]
    return Message(blocks=[drawn, next_step], rows=rows, uploads=[drawn])


def _request(game: Game, news: News) -> str:
    """Its first sentence is enough if the report above the picture gives it all."""
    if game.request is None:
        return ""
    people = (game.referee, *(seat.player for seat in game.seats))
    names = {person.id: person.name for person in people if person}
    asked = " or ".join(names.get(user, "a former player") for user in game.request.asked)
    text = game.request.text
    if any(text in entry.event.text for entry in (*news.told, *news.so_far)):
        text = "".join(text.partition(". ")[:2]).rstrip()
    request = clip(escape(f"{game.request.by.name} asks for {text}"), 300)
    return f"**{request}**\n{escape(f'Waiting for {asked} to agree or refuse.')}"


def _declarations(game: Game) -> str:
    if not game.declarations:
        return ""
    names = clip(escape(", ".join(f"{made.piece}'s {made.reason}" for made in game.declarations)), 150)
    return f"Declared above: {names}. The opponent can object until their own next order."


def _objection_buttons(game: Game, number: int) -> Row:
    return [
        button("Let it stand", control("let-stand", game.id, number), Tone.GOOD),
        button("Object", control("object", game.id, number), Tone.DANGER),
    ]


def _consent_buttons(game: Game) -> Row:
    if game.request is None:
        return []
    agree = control("answer", game.id, game.request.number, 1)
    if game.request.kind == "rematch":
        agree = control("rematch-agreed", game.id)
    return [
        button("Agree", agree, Tone.GOOD),
        button("Refuse", control("answer", game.id, game.request.number, 0), Tone.DANGER),
    ]


def _whose_move(game: Game) -> str:
    if game.vacant:
        return "Take a free side to play on"
    if game.waiting is None:
        return "What next"
    return clip(escape(f"{game.seats[game.waiting].name} to play (side {SIDE_LETTERS[game.waiting]})"), 200)


def _summary(view: GameView) -> Summary:
    summary, game = view.presenter.summary(view.state), view.game
    seats = " · ".join(
        f"{letter}: {seat.name}" for letter, seat in zip(SIDE_LETTERS, game.seats, strict=True)
    )
    if game.referee.id not in game.players:
        seats += f" · Referee: {game.referee.name}"
    if game.clock_hours and game.is_open:
        seats += f" · Turn clock: {game.clock_hours} h"
    if game.is_open or view.state.result:
        return replace(summary, lines=[seats, *summary.lines])
    return replace(summary, title=game.rules.title, lines=[seats, "This game was abandoned.", *summary.lines])


def _picture(view: GameView, orders: Sequence[Order], page: str, news: News | None = None) -> Upload:
    """It is animated while a great moment is the latest news."""
    presenter, state = view.presenter, view.state
    scene = (
        presenter.scene_for(state, orders, page, view.panel(page))
        if orders
        else presenter.scene(state, (), "")
    )
    told = news.told if news and not (page or news.so_far) else ()
    if frames := presenter.animation(state, scene, {entry.event.rule for entry in told}):
        return Upload("board.gif", replay.clip(frames, scene), scene.alt)
    return Upload("board.png", picture.draw(scene), scene.alt)


def _standard_buttons(game: Game, page: str, focus: str | None, dice: discord.ui.Item[Any]) -> Row:
    """The same in every scenario. A further page has Back in place of the first and the last."""
    row = []
    if len(game.players) > 1 and not page:
        if game.mode is Mode.TABLE:
            row.append(button("Hand over", control("done", game.id)))
        elif game.round:
            row.append(button(f"Plan my {game.rules.round_word}", control("plan", game.id), Tone.MAIN))
        else:
            row.append(button("Queue", control("queue", game.id)))
    row += [button("Whole board", control("whole-board", game.id)), cards_button(game, focus), dice]
    return [*row, button("Undo", control("undo", game.id, game.version))] if game.undo and not page else row


def afterwards(game: Game) -> Row:
    """The last message's own row: what there is to do now that the game is over. It has room for five."""
    return [
        button("Battle report", control("battle-report", game.id), Tone.MAIN),
        button("Replay", control("replay", game.id), Tone.MAIN),
        button("Export", control("export", game.id)),
        *([button("Your gang", control("gang-after", game.id), Tone.GOOD)] if _keeps_gangs(game) else ()),
        *([button("Rematch", control("rematch", game.id), Tone.GOOD)] if rematch.is_possible(game) else ()),
    ]


def _keeps_gangs(game: Game) -> bool:
    return game.battle is not None and core_game_of(game.rules).keeps_gangs


def spectators_row(game: Game) -> Row:
    return [cards_button(game), dice_button(game)]


def cards_button(game: Game, focus: str | None = None) -> discord.ui.Item[Any]:
    return button("Cards", control("cards", game.id, focus or ""))


def dice_button(game: Game, first: int = 0, last: int = 0, newest: int | None = None) -> discord.ui.Item[Any]:
    """For a stretch of the log; with no `last`, for all of it.

    With `newest`, where the latest report begins, it opens on that report's last page.
    """
    if first >= last:
        first = max(last - reports.LOG_PAGE, 0)
    start = first if newest is None or newest >= last else newest
    if newest is not None:
        start = max(start, last - reports.LOG_PAGE)
    return button("Dice", reports.log_id(game.id, first, last, start))
