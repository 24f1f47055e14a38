"""The private pages of Plan my round. They draw a picture, so they belong off the event loop."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import discord

from bot.engine import Plan, Side
from bot.opponent.planner import planner_for
from bot.present.panels import Section, Summary, Tone
from bot.render import picture
from bot.render.scene import Line, Scene, Stroke, Token
from bot.service import planning
from bot.service.games import GameView
from bot.ui.ids import control
from bot.ui.message import MOST_OPTIONS, Message, Row, Upload, button, embed, option, select

IN_FULL = "in full"  # in the menu of pieces


def open_button(view: GameView, side: Side, text: str = "") -> discord.ui.Item[Any]:
    return button(text or f"Plan my {view.rules.round_word}", control("plan-page", view.game.id, side))


def _name(view: GameView, plan: Plan) -> str:
    return next((p.label for p in view.presenter.pieces(view.state) if p.id == plan.piece), plan.piece)


def _steps(plan: Plan) -> str:
    return ", then ".join(step.words for step in plan.steps) or "stay put"


def worded(view: GameView, plan: Plan) -> str:
    return f"{_name(view, plan)}: {_steps(plan)}"


def _in_brief(plan: Plan) -> str:
    """One line on a phone, unless it has a risk."""
    steps = [step.brief or step.words for step in plan.steps]
    return f"{plan.piece}: {', '.join(steps) or 'stay put'}"


def scene_of(view: GameView, side: Side, plans: Sequence[Plan]) -> Scene:
    """The board, with each piece's way, where it would stand, and its line of attack."""
    lines, ghosts = [], []
    for plan in plans:
        drawn = [step for step in plan.steps if len(step.path) > 1]
        for step in drawn:
            stroke = Stroke.PLANNED_SHOT if step.attack else Stroke.PLANNED_MOVE
            lines.append(Line(step.path, dashed=step.attack, arrow=True, stroke=stroke, side=side))
        ends = [step.path[-1] for step in drawn if not step.attack]
        ghosts += [Token(end, side, plan.piece, ghost=True) for end in ends[-1:]]
    board = view.presenter.scene(view.state, (), "")
    past = (Stroke.MOVE, Stroke.HIT, Stroke.MISS)
    shapes = [shape for shape in board.shapes if not (isinstance(shape, Line) and shape.stroke in past)]
    planned = {plan.piece for plan in plans}
    focus = [token.at for token in board.tokens if planned & {token.label, token.unit}]
    return replace(
        board,
        shapes=(*shapes, *lines),
        tokens=(*board.tokens, *ghosts),
        focus=(*focus, *(point for line in lines for point in line.points)),
        title="Your plan",
        alt=f"Your plan, drawn on the board. {board.alt}",
    )


def _page(
    view: GameView, side: Side, summary: Summary, plans: Sequence[Plan], rows: Iterable[Row]
) -> Message:
    scene = scene_of(view, side, plans)
    drawn = Upload("plan.png", picture.draw(scene), scene.alt)
    return Message(embeds=[embed(summary).set_image(url=drawn.url)], rows=list(rows), uploads=[drawn])


def _standing(view: GameView, side: Side) -> str:
    seat = view.game.seats[side]
    if not planning.is_settled(seat):
        return "If you accept it, it takes the place of your queue." * bool(seat.queue)
    if view.game.waiting == side:
        return "Accepted. If it does not answer the question in hand, use the game's own controls."
    return "Accepted. I will carry it out when play comes to you."


def plan_page(view: GameView, side: Side, news: str = "", *, in_full: bool = False) -> Message:
    """It fits a phone, unless it is `in_full`: with every word, and what the bot may adjust."""
    game, seat, word = view.game, view.game.seats[side], view.rules.round_word
    if not game.is_open:
        return Message.plain("Your plan was carried out, and the game is over.")
    buttons = [
        button("Propose again", control("plan-afresh", game.id, side)),
        button("Queue", control("queue-page", game.id, side)),
    ]
    told = [line for line in (news, *seat.dropped) if line]
    if not seat.draft:
        empty = (
            "Nothing is planned, so you will be asked whatever your queue does not answer."
            if game.round
            else "There is nothing to plan until both sides are set up."
        )
        return Message.plain("\n".join([*told, empty]), [buttons])
    key, settled = planning.key_of(*seat.draft), planning.is_settled(seat)
    if not settled or game.waiting == side:
        accept = "Play it now" if settled else "Accept all"
        buttons.insert(0, button(accept, control("plan-accept", game.id, side, key), Tone.GOOD))
    options = [option(plan.piece, _name(view, plan), _steps(plan)) for plan in seat.draft][:MOST_OPTIONS]
    if in_full or len(options) == MOST_OPTIONS:
        lines = [f"{number}) {worded(view, plan)}." for number, plan in enumerate(seat.draft, 1)]
        terms = planner_for(game.scenario, view.rules).terms
        sections = [
            Section("What I may adjust", [f"{terms} Anything else stops the plan, and you are asked."])
        ]
    else:
        lines, sections = [f"{number}) {_in_brief(plan)}" for number, plan in enumerate(seat.draft, 1)], []
        options.insert(0, option(IN_FULL, "Read it in full", "Every order, and what I may adjust by myself"))
    news_and_standing = filter(None, (*told, _standing(view, side)))
    summary = Summary(f"Your plan for {word} {seat.draft[0].round}", [*news_and_standing, *lines], sections)
    menu = select("Read in full, or change one…", control("plan-piece", game.id, side, key), options)
    return _page(view, side, summary, seat.draft, [menu, buttons])


def piece_page(view: GameView, side: Side, piece: str, others: Mapping[str, Plan]) -> Message:
    game, draft = view.game, view.game.seats[side].draft
    place = [plan.piece for plan in draft].index(piece)
    plan, fields = draft[place], (game.id, side, planning.key_of(*draft), piece)
    options = {}
    for words, other in others.items():
        if _steps(other) != _steps(plan):
            first, _, then = words.partition(", then ")
            if then and plan.steps[:1] == other.steps[:1]:
                first, then = f"the same, then {then}", ""
            key = planning.key_of(other)
            options[key] = option(key, first[0].upper() + first[1:], then and f"then {then}")
    ends = {"first": 0, "earlier": 0, "later": len(draft) - 1, "last": len(draft) - 1}
    rows = [
        select("Do this instead…", control("plan-instead", *fields), list(options.values())[-MOST_OPTIONS:]),
        [
            button(f"Act {way}", control("plan-move", *fields, way), disabled=place == end)
            for way, end in ends.items()
        ],
        [
            button("Drop: ask me", control("plan-move", *fields, "drop"), Tone.DANGER),
            open_button(view, side, "Back"),
        ],
    ]
    summary = Summary(f"{_name(view, plan)} acts {place + 1} of {len(draft)}", [f"Now: {_steps(plan)}."])
    return _page(view, side, summary, [plan], rows)
