"""A program written against a release keeps working, wherever the code has moved."""

import importlib
import inspect
import json
from math import inf

import pytest

from tests.released import interface

RECORDS = sorted(interface.FOLDER.glob("*.interface.json"))


@pytest.fixture(params=RECORDS, ids=lambda path: path.name.removesuffix(".interface.json"))
def released(request):
    return json.loads(request.param.read_text("utf-8"))


def takes(now, before):
    """Whether every call that `before` accepted is accepted by `now`."""
    if now.startswith("async") != before.startswith("async") or not now:
        return False
    new, old = (
        [name for name in text.removeprefix("async ").strip("()").split(", ") if name]
        for text in (now, before)
    )

    def positional(names):
        stop = next((n for n, name in enumerate(names) if name.startswith("*")), len(names))
        return [name.rstrip("=") for name in names[:stop]]

    kept = all(name in new or f"{name}=" in new or name == "*" for name in old)
    optional = all(name in old or name.endswith("=") or name.startswith("*") for name in new)
    return kept and optional and positional(new)[: len(positional(old))] == positional(old)


@pytest.mark.parametrize(
    ("now", "before", "fits"),
    [
        ("(a, b=)", "(a)", True),
        ("(a=, *, b=)", "(a, *, b)", True),
        ("(a, b)", "(a, *, b)", True),
        ("(a, b)", "(a)", False),
        ("(a)", "(a=)", False),
        ("(b, a)", "(a, b)", False),
        ("(a, *, b)", "(a, b)", False),
        ("(other)", "(a)", False),
        ("async (a)", "(a)", False),
        ("", "()", False),
    ],
)
def test_what_counts_as_the_same_parameters(now, before, fits):
    assert takes(now, before) is fits


def fault(path, before):
    module, _, dotted = path.partition(":")
    try:
        thing = importlib.import_module(module)
        for name in filter(None, dotted.split(".")):
            if inspect.isclass(thing) and name in interface.fields(thing) and not before:
                return None
            thing = getattr(thing, name)
    except (ImportError, AttributeError) as error:
        return f"{path} is gone: {error}"
    now, before = interface.describe(thing), before and interface.as_now_named(thing, before)
    return f"{path} took {before} and takes {now}" if before and not takes(now, before) else None


def test_every_public_name_imports_and_takes_what_it_took(released):
    faults = [fault(path, before) for path, before in released["python"].items()]
    assert not any(faults), "\n".join(filter(None, faults))


async def test_every_slash_command_takes_what_it_took(released, club):
    commands = interface.slash_commands(club.bot.tree)
    for name, options in released["slash"].items():
        now = commands[name]
        assert all(key in options for key, option in now.items() if option["required"]), name
        for key, old in options.items():
            new, where = now[key], f"/{name} {key}"
            assert new["type"] == old["type"] and new["required"] <= old["required"], where
            assert not new["choices"] or (old["choices"] and {*old["choices"]} <= {*new["choices"]}), where
            for limit in ("value", "length"):
                assert new.get(f"min_{limit}", -inf) <= old.get(f"min_{limit}", -inf), where
                assert new.get(f"max_{limit}", inf) >= old.get(f"max_{limit}", inf), where


async def test_every_control_keeps_its_verb_and_fields(released, club):
    assert released["controls"].items() <= interface.controls(club.bot).items()


def test_every_command_line_keeps_its_flags(released):
    commands = interface.command_line()
    for name, flags in released["command line"].items():
        assert flags.keys() <= commands[name].keys(), name
        assert all(flags.get(flag) for flag, required in commands[name].items() if required), name
