"""A Toll Bridge snapshot leaves its scenario out, so a change to the file would reach games under way.

If this fails, undo the change. For other rules, add a scenario under a new id, or a field of `BridgeOptions`
whose default is the old rule. A new setting needs only its line here, with the default that keeps the old
rule. Wording may change freely.
"""

from bot.scenarios.toll_bridge.state import toll_bridge

WORDING = {"title": True, "credit": True, "blurb": True, "rewards": {"notes", "in_brief"}}
RULES = {
    "crews": {"chosen": 0, "random": "5 + D3"},
    "attacker": None,
    "defender": None,
    "deployment": {"gap": 12, "north": None, "south": None},
    "features": [
        {"kind": "bridge", "name": "bridge", "river": None, "x": 18, "width": 6, "scatter": None}
        | {"pivots_on": 5, "from_round": 3, "decides_from": 3, "injured_hold": True},
        {"kind": "river", "name": "river", "y": 0, "width": 12, "debris": None, "debris_checks": True},
    ],
    "victory": {"points": None, "casualty": 0, "leader": 0},
    "ending": {"rounds": None, "winner": "most points"},
    "rewards": dict.fromkeys(("winner", "loser", "draw", "each_point", "bottled")),
    "words": {"half": "bank", "centre": "river"},  # a table's snapshot holds its places by name
    "rules": {"board": "TB-1", "crews": "TB-3", "deployment": "TB-4", "ending": "TB-14", "victory": "TB-15"},
}


def test_its_rules_are_those_that_saved_games_began_with():
    carried_by_a_snapshot = {"map": True, "maps": True}
    assert toll_bridge().model_dump(mode="json", exclude=WORDING | carried_by_a_snapshot) == RULES
