"""The pages of `/help` and `/rule`."""

from collections.abc import Collection, Mapping
from functools import cache

import data
from bot.engine import Model
from bot.engine.names import find
from bot.present import rule_texts
from bot.present.panels import Section, Summary, Tone
from bot.refusal import Refusal
from bot.registry import SCENARIOS, ScenarioChoice, rules_for
from bot.ui.ids import control
from bot.ui.message import MOST_OPTIONS, ROW_WIDTH, Message, button, option, select


class Topic(Model):
    title: str
    want: str = ""  # its line in the menu, after “I want to”
    intro: str
    sections: dict[str, list[str]] = {}


@cache
def topics() -> dict[str, Topic]:
    return {key: Topic.model_validate(topic) for key, topic in data.load("help").items()}


def topic_page(key: str) -> Message:
    known = topics()
    topic = find(key, {**known, **{topic.title: topic for topic in known.values()}}, "help topic")
    sections = [Section(title, lines) for title, lines in topic.sections.items()]
    solo = []
    if topic is known["start"]:
        solo = [
            button(f"Play the bot at {rules_for(each).title}", control("quick-game", each), Tone.GOOD)
            for each, parts in SCENARIOS.items()
            if not parts.file
        ]
    if topic is known["credits"]:
        credited: dict[str, list[str]] = {}
        for rules in map(rules_for, SCENARIOS):
            credited.setdefault(rules.credit, []).append(rules.title)
        sections = [Section(", ".join(titles), [credit]) for credit, titles in credited.items()]
    others = [
        option(key, f"…{other.want or other.title}", other.title)
        for key, other in known.items()
        if other is not topic
    ]
    return Message.of(
        Summary(topic.title, [topic.intro], sections),
        [solo[:ROW_WIDTH], select("I want to…", control("help", ""), others)],
    )


def scenario_page(scenario: ScenarioChoice, *lead: str) -> Summary:
    rules = scenario.rules
    return Summary(rules.title, [*lead, rules.credit], [Section(h, [text]) for h, text in rules.explained()])


def rule_page(
    query: str,
    in_play: Collection[str] = (),
    house_rules: Mapping[str, tuple[str, ...]] | None = None,
    scenarios: Mapping[str, ScenarioChoice] | None = None,
) -> Message:
    found = rule_texts.search(query, in_play, house_rules, scenarios)
    if not found:
        raise Refusal(
            "No rule matches that. Give an id such as TB-5 or SF-12, or a word such as pivot or flood."
        )
    (book, rule), others = found[0], found[1 : MOST_OPTIONS + 1]
    options = [option(other.id, other.heading, source.title) for source, other in others]
    rows = [select("Other matches", control("rule"), options)]
    if isinstance(rule, rule_texts.ScenarioText):
        return Message.of(scenario_page(rule.scenario), rows)
    as_played = book.ours or isinstance(rule, rule_texts.AbilityText)
    label = "As the bot plays it" if as_played else "The source's rule"
    sections = [Section(label, [rule.says] if rule.says else [])]
    sections.append(Section("Our ruling, where the source is silent", [rule.ruling] if rule.ruling else []))
    message = Message.of(Summary(rule.heading, [book.title], sections), rows)
    message.embeds[0].set_footer(text=book.credit)
    return message
