import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.demo.screen import plain
from bot.present.panels import Section, Summary
from bot.ui.message import embed
from bot.ui.text import clip, escape, fit, mentions, shares, size

TRICKS = "*_~|`[]()<>#-+@:/\\ !&1.a😀"
lines = st.text(TRICKS, min_size=1, max_size=30).map(lambda text: " ".join(text.split())).filter(bool)


@given(lines)
def test_escaped_text_is_one_paragraph_of_text_to_a_markdown_parser(text):
    blocks = MarkdownIt("commonmark", {"html": False}).enable("strikethrough").parse(escape(text))
    assert [block.type for block in blocks] == ["paragraph_open", "inline", "paragraph_close"]
    assert {token.type for token in blocks[1].children} == {"text"}


@given(lines)
def test_escaping_loses_nothing(text):
    assert plain(escape(text)) == text


@given(st.lists(st.sampled_from([*TRICKS, "\n", "\t", "  ", "٣", "://", "here", "DISCORD.GG"]), max_size=5))
def test_text_that_is_passed_over_needed_no_escaping(pieces):
    text = "".join(pieces)
    # A star on a line of its own makes any text suspect, and changes nothing before it.
    assert escape(f"{text}.\n*") == escape(f"{text}.") + "\n\\*"


@pytest.mark.parametrize(
    "live", ["@everyone", "@here", "<@123>", "<@&123>", "https://x.example", "discord.gg/x"]
)
def test_mentions_and_links_are_broken(live):
    assert live not in escape(f"hello {live}")


def test_an_emoji_counts_twice_and_is_never_cut_in_half():
    assert size("a😀") == 3
    assert clip("a😀😀😀", 5) == "a😀…"


def test_fit_counts_what_it_leaves_out():
    assert fit(["aaaaaaaaaa"] * 5, 34) == "aaaaaaaaaa\naaaaaaaaaa\n…and 3 more"


def test_the_small_get_all_they_ask_and_the_large_share_the_rest():
    assert shares([10, 500, 900], 410) == [10, 200, 200]


blocks = st.lists(st.tuples(st.sampled_from("x*😀"), st.integers(0, 1500)), max_size=12).map(
    lambda runs: [letter * count for letter, count in runs]
)


@given(st.integers(0, 400), blocks, st.lists(blocks, max_size=30), st.sampled_from([1900, 5800]))
def test_any_summary_fits_an_embed(title, opening, sections, budget):
    made = embed(Summary("*" * title, opening, [Section("Side", each) for each in sections]), budget)
    texts = [made.title, made.description or "", *(t for f in made.fields for t in (f.name, f.value))]
    assert size(made.title) <= 256 and size(made.description or "") <= 4096 and len(made.fields) <= 25
    assert all(0 < size(field.value) <= 1024 for field in made.fields)
    assert sum(map(size, texts)) <= budget


def test_someone_who_was_forgotten_is_not_mentioned():
    assert mentions([7, 0]) == "<@7> a former player"
