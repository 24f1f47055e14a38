"""The import hook behind the old paths."""

import importlib
import subprocess
import sys

import pytest

from bot import compat
from tests.released import interface


def test_an_old_path_gives_the_very_same_thing():
    from bot.rules.necromunda import gunfire
    from bot.rules.registry import SCENARIOS

    from bot import registry
    from bot.systems.necromunda.attack import shooting_dice

    assert SCENARIOS is registry.SCENARIOS
    assert gunfire.Shot is shooting_dice.Shot


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        from bot.rules.registry import nothing  # noqa: F401
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("bot.rules.nothing")


def test_a_renamed_parameter_takes_its_old_name():
    from bot.referee.fighters import Fighters
    from bot.referee.shot import shot

    assert "BS 3+" in shot(cast=Fighters(), shooter="BS3+", target="T4").reading


def test_a_constant_set_through_an_old_path_takes_effect(monkeypatch):
    from bot import registry

    monkeypatch.setattr("bot.rules.registry.SCENARIOS", {})
    assert registry.SCENARIOS == {}


def test_a_constant_with_a_line_of_its_own_is_set_where_it_went(monkeypatch):
    from bot.systems.necromunda.model import injuries

    with monkeypatch.context() as patch:
        patch.setattr("bot.rules.necromunda.injuries.Row", int)
        assert injuries.InjuryResult is int
    assert injuries.InjuryResult is not int


def test_a_class_with_renamed_parameters_is_the_very_same_class():
    from bot.present.toll_bridge.moves import Offer

    from bot.systems.necromunda.present.moves import NumberedMove

    assert Offer is NumberedMove
    assert Offer(None, 1, prospect="ahead", again=False).forecast == "ahead"


def test_a_name_that_moves_and_is_renamed_twice_answers_to_every_release(tmp_path, monkeypatch):
    (tmp_path / "third_home.py").write_text("def third(latest):\n    return latest\n")
    monkeypatch.syspath_prepend(tmp_path)
    renamed = {"to": "third_home:third", "keywords": {"oldest": "latest", "older": "latest"}}
    monkeypatch.setitem(compat.MOVED, "first_home", {"first": "second_home:second"})
    monkeypatch.setitem(compat.MOVED, "second_home", {"": "third_home", "second": renamed})
    from first_home import first

    assert (first(oldest=1), first(older=2), first(latest=3)) == (1, 2, 3)
    assert interface.describe(first) == interface.as_now_named(first, "(older)") == "(latest)"


def test_a_release_records_its_own_names_and_not_the_old_ones():
    from bot.campaign.entrants import join

    assert interface.describe(join).startswith("(change, ")


def test_a_renamed_member_is_read_and_set_by_its_old_name():
    class Alarm:
        due, next_ring = 1, compat._OldMember("due")

    alarm = Alarm()
    alarm.next_ring += 1
    assert alarm.due == 2


def test_an_old_cog_imports_before_anything_else_has():
    code = "from cogs.bridge import *; import cogs.game; print(Bridge.groups, cogs.game.__path__)"
    assert "'bridge'" in subprocess.check_output([sys.executable, "-c", code], text=True)
