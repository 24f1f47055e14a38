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


def test_what_is_not_text_is_refused():
    with pytest.raises(Refusal, match="not text"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))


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


def test_a_line_may_hold_many_decimals_and_sentences():
    assert read_toml(f"at = {[1.5] * 500}\nsays = '{'It is. ' * 50}'", "map")["at"] == [1.5] * 500
