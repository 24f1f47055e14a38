import json

from tests.scenarios.files.files import OURS, example


def test_the_list(sumpmaster):
    listed = [
        each for each in json.loads(sumpmaster("scenarios", "--json").out) if each["id"] != "tug-of-war"
    ]
    assert listed[:2] == [
        {"id": "toll-bridge", "title": "Toll Bridge", "system": "necromunda"},
        {"id": "sewer-fight", "title": "Sewer Fight", "system": "wh40k"},
    ]
    assert [each["id"] for each in listed[2:]] == OURS


def test_the_file_in_the_docs_is_checked_played_and_verified(sumpmaster, home):
    (home / "sumps.toml").write_text(example(), "utf-8-sig")
    assert sumpmaster("scenarios", "sumps.toml").out.startswith("Two Sumps can be played.")
    series = ("--games=1", "--jobs=1", "--players=bot,random", "--export=out", "--json")
    found = json.loads(sumpmaster("simulate", "sumps.toml", *series).out)
    assert found["scenario"] == "two-sumps" and found["wins"] == [1, 0]
    assert {"TB-5", "S-zone", "S-rewards"} <= found["events"].keys()
    assert sumpmaster("verify", "out/two-sumps-0001.json").code == 0


def test_a_broken_file_gets_one_line(sumpmaster, home):
    (home / "bad.toml").write_text(example().replace("size = [6, 6]", "sise = [6, 6]"), "utf-8")
    told = (
        "bad.toml: That scenario cannot be played. features 5 (still), sise: there is no such setting here."
    )
    assert sumpmaster("scenarios", "bad.toml").refusal == sumpmaster("simulate", "bad.toml").refusal == told
