import pytest

from bot.decoding import decode, read_toml
from bot.refusal import Refusal
from bot.registry import ScenarioChoice, house_rule_reader, rules_for

WESTERN = ["Grub", "Zoë", "José Ñandú", "Ærø ÅÄÖ", "“Big” Al’s — 175¢", 'Müller €5 ½"']
OTHERS = ["Иван", "李小龙", "محمد", "💀🔥", "×2 → ·"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("line", ['{}, leader: 5" 3+ 3+ 3 3 2 4+ 2 5+ Boltgun\n', "Name,M,WS\n{},5”,3+\n"])
def test_a_sample_reads_the_same_in_each_encoding(encoding, line):
    for name in WESTERN + OTHERS * (encoding in UNICODE):
        text = line.format(name)
        assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize(
    "raw", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), b"Grub, leader: 5 3+ 3+ Mesh\0armour."]
)
def test_what_is_not_text_is_refused(raw):
    for length in (len(raw), len(raw) - 1):  # an even number of bytes could pass for UTF-16
        with pytest.raises(Refusal, match="not text"):
            decode(raw[:length])


def test_a_map_in_another_code_page_is_refused_rather_than_garbled():
    with pytest.raises(Refusal, match="Save it as UTF-8"):
        decode('name = "Старый мост"\nlength = 48\n'.encode("cp1251"))


@pytest.mark.parametrize(
    "text",
    [
        "```toml\na = 1\nb = 2\n```\n",
        "```a = 1\nb = 2```",
        " ```\na = 1\nb = 2```\n",
        "```` toml\na = 1\nb = 2\n````",
        '```toml title="mine"\na = 1\nb = 2\n```',
    ],
)
def test_no_line_is_lost_with_a_code_fence(text):
    assert read_toml(text, "map") == {"a": 1, "b": 2}


TOML_READERS = {
    "scenario": ScenarioChoice.checked,
    "board": lambda text: rules_for("toll-bridge").read_map(text),
    "sewer": lambda text: rules_for("sewer-fight").read_map(text),
    "house rules": lambda text: house_rule_reader("necromunda").check(text, ()),
}


@pytest.mark.parametrize("reader", TOML_READERS)
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((f"\n{part * 32}z = 1", "Line 2 .* dots") for part in ("a.", "1 .\t", '"a\\"b".', "'a.b'.", '"".')),
        (f"[{'a.' * 32}z]", "Line 1 .* dots"),
        ("name = " + "9" * 5000, "not valid TOML"),
        ("name = " + "[" * 5000, "nested too deeply"),
        ("name = “Mine”", "straight quotes"),
    ],
    ids=lambda value: value[:12],
)
def test_every_toml_file_is_refused_alike(reader, text, cause):
    with pytest.raises(Refusal, match=cause):
        TOML_READERS[reader](text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('nam = "Mine"', "nam: there is no such setting here, and “name” is missing"),
        ("length = 48", "name: this is missing"),
        ('name = ""', "name: it should not be empty"),
        (
            'name = "Mine"\nlength = 48\nterrain = [{ name = "hut", sise = [2, 2] }]',
            r"terrain 1 \(hut\), sise: there is no such setting",
        ),
    ],
)
def test_a_board_is_refused_in_plain_words(text, cause):
    with pytest.raises(Refusal, match=cause):
        TOML_READERS["board"](text)


def test_a_line_may_hold_many_decimals_and_sentences():
    assert read_toml(f"at = {[1.5] * 500}\nsays = '{'It is. ' * 50}'", "map")["at"] == [1.5] * 500
