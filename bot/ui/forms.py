"""Pop-up forms, and reading what was entered in them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import discord

from bot.engine import Option
from bot.present.panels import Item, Question
from bot.refusal import Refusal
from bot.ui.message import MOST_OPTIONS, distinct, option
from bot.ui.text import clip, label

ANSWER = "answer"  # the key of a form's only question


def modal(custom_id: str, title: str, questions: Sequence[Question]) -> discord.ui.Modal:
    made = discord.ui.Modal(title=label(title, 45), custom_id=custom_id, timeout=None)
    for question in questions:
        hint = label(question.hint) if question.hint else None
        made.add_item(
            discord.ui.Label(text=label(question.label, 45), description=hint, component=_field(question))
        )
    # Answers are routed by the form's id, so discord.py need not keep it.
    made.stop()
    return made


def _field(question: Question) -> discord.ui.Item[Any]:
    if not question.items:
        return discord.ui.TextInput(
            custom_id=question.key,
            default=clip(question.default, 4000) or None,
            required=question.required,
            style=discord.TextStyle.paragraph if question.long else discord.TextStyle.short,
        )
    if len(question.items) > MOST_OPTIONS:
        raise ValueError(f"{len(question.items)} items do not fit the question {question.key!r}")
    return discord.ui.Select(
        custom_id=question.key,
        options=options(question.items, question.default),
        required=question.required,
        min_values=int(question.required),
        max_values=len(question.items) if question.many else 1,
    )


def options(items: Iterable[Item], default: str = "") -> list[discord.SelectOption]:
    return distinct(option(i.value, i.label, i.detail, ticked=i.ticked or i.value == default) for i in items)


def question_for(setting: Option, value: str, more: Sequence[str] = ()) -> Question:
    """Ask for a game option or a standing order. `more` adds choices, such as a server's own maps."""
    choices = {**setting.choices, **{name: name for name in more}}
    if setting.parse or not 0 < len(choices) <= MOST_OPTIONS:
        hint = setting.help or ", ".join(choices)
        return Question(ANSWER, setting.label, hint, default=value)
    items = [Item(choice, shown) for choice, shown in choices.items()]
    return Question(ANSWER, setting.label, setting.help, items, default=value)


def answers(data: Mapping[str, Any]) -> dict[str, list[str]]:
    """Each question's answers, by key. A text field left blank has none."""
    found = {}
    for field in _leaves(data.get("components", ())):
        typed = (field.get("value") or "").strip()
        found[field["custom_id"]] = list(field.get("values") or ([typed] if typed else []))
    return found


def checked(question: Question, given: Sequence[str]) -> Sequence[str]:
    """Discord takes spaces for a required answer, and a modified client can send anything."""
    if question.required and not given:
        raise Refusal(f"“{question.label}” needs an answer, so nothing was changed. Try again.")
    unoffered = question.items and not set(given) <= {item.value for item in question.items}
    if unoffered or len(set(given)) < len(given) or (len(given) > 1 and not question.many):
        raise Refusal(f"That is not a choice for “{question.label}”, so nothing was changed. Try again.")
    return given


def _leaves(components: Iterable[Mapping[str, Any]]) -> Iterator[Mapping[str, Any]]:
    for component in components:
        if "custom_id" in component:
            yield component
        inner = [component["component"]] if "component" in component else component.get("components", ())
        yield from _leaves(inner)
