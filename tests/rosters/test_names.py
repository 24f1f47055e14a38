import pytest

from bot.rosters import interpret
from bot.rosters.sheet import Sheet, System


@pytest.mark.parametrize(
    ("name", "warned"), [("鉄の犬", True), ("كلاب", True), ("כלבים", True), ("Żółte Псы", False)]
)
def test_a_name_that_pictures_cannot_show_gets_a_warning(name, warned):
    sheet = Sheet(system=System.NECROMUNDA, name=name)
    assert any("Side A or B" in warning for warning in interpret(sheet).warnings) is warned
