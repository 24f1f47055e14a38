"""The same attack with the same dice leaves the same fighters, on a board and at a table."""

import random

import pytest

from bot.dice.sources import RandomDice
from bot.engine import Mode, Play
from bot.engine import game as engine
from bot.scenarios.toll_bridge import RULES
from bot.systems.necromunda.attack.targeting import reach
from bot.systems.necromunda.cards import armoury
from bot.systems.necromunda.model.fighter import Status
from bot.systems.necromunda.model.orders import Activate, Charge, Fight, Pass, Shoot
from bot.systems.necromunda.referee.fight import fight
from bot.systems.necromunda.referee.fighters import Fighters
from bot.systems.necromunda.referee.shot import shot
from tests.scenarios.toll_bridge.arena import FAR_NORTH, FAR_SOUTH, Arena, at, rolled

WEAPONS = list({weapon.name: weapon for weapon in armoury.weapons().values()}.values())
GUNS = [weapon for weapon in WEAPONS if all(profile.ranged for profile in weapon.profiles)]
FOR_FIGHTS = [weapon for weapon in WEAPONS if {"Melee", "Sidearm"} & {*weapon.profiles[0].traits}]
WHERE = {"at", "facing", "place", "ready", "sits_out", "moved"}


def someone(rng, y, weapons, **fields):
    stats = {"WS": rng.randint(2, 4), "BS": rng.randint(2, 4), "S": rng.randint(2, 4), "T": rng.randint(3, 4)}
    stats |= {"W": rng.randint(1, 3), "A": rng.randint(1, 3), "flesh_wounds": rng.randint(0, 1)}
    marks = {
        "berserker": rng.random() < 0.2,
        "enmities": rng.choice([(), ("Blues",)]),
        "modifier": rng.choice([0, 0, 1]),
    }
    armour, rank = rng.choice([None, "Flak armour", "Mesh armour"]), rng.choice(["ganger", "leader"])
    return at(6, y, *weapons, armour=armour, rank=rank, **stats, **marks, **fields)


def compare(seed, attacker, target, order, request):
    """Returns the board's events."""
    board, table = (
        Arena(
            [attacker.model_copy(deep=True), at(*FAR_NORTH)],
            [target.model_copy(deep=True), at(*FAR_SOUTH)],
            mode=mode,
        )
        for mode in (Mode.BOARD, Mode.TABLE)
    )
    play = Play(RandomDice(random.Random(seed)))
    engine.give(RULES, board.battle, Activate(fighter="A1"), play)
    engine.give(RULES, board.battle, order, play)
    while board.asking.side == 0:
        engine.give(RULES, board.battle, Pass(), play)
    text = "\n".join(event.text for event in play.events)
    if "the blast goes" in text and ("catches A1" in text or "catches B1" in text):
        return ""  # only the players can see who is under a scattered blast

    # A table makes its own charge and its own run for cover. It rolls lasting injuries on Apply, the target's
    # first.
    elsewhere = ("N-charge", "N-broken", "N-lasting")
    faces = [face for event in play.events if event.rule not in elsewhere for face in event.dice]
    lasting = sorted(
        (event for event in play.events if event.rule == "N-lasting"), key=lambda event: -event.side
    )
    outcomes = []
    rolled(lambda play: outcomes.append(request(Fighters(table.battle)).roll(play)), *faces)
    if outcomes[0]:
        table.give(outcomes[0], *(face for event in lasting for face in event.dice))
    for on_board, at_table in zip(board.battle.fighters, table.battle.fighters, strict=True):
        assert at_table.model_dump(exclude=WHERE) == on_board.model_dump(exclude=WHERE), f"{seed}\n{text}"
    return text


def a_shot(seed):
    rng, gun = random.Random(seed), GUNS[seed % len(GUNS)]
    shooter = someone(rng, 2, [gun], status=rng.choice([Status.ACTIVE] * 4 + [Status.PINNED]))
    arm = 0, rng.randrange(len(gun.profiles))
    gap = rng.randint(3, min(10, int(reach(shooter.profile(arm), shooter))))
    target = someone(
        rng, 3 + gap, [], status=rng.choice([Status.ACTIVE] * 3 + [Status.PINNED, Status.INJURED])
    )
    order = Shoot(arm=arm, target="B1")
    return compare(
        seed, shooter, target, order, lambda who: shot(who, "A1", "B1", shooter.title(arm), str(gap))
    )


def a_fight(seed):
    rng = random.Random(seed)
    charging, behind = rng.random() < 0.5, rng.random() < 0.3
    pinned = charging and not behind and rng.random() < 0.4
    own = [FOR_FIGHTS[seed % len(FOR_FIGHTS)], *rng.sample(FOR_FIGHTS, rng.randint(0, 1))]
    attacker = someone(rng, 5 if charging else 7, own)
    state = {"facing": 180 * behind, "broken": rng.random() < 0.2, "burning": rng.random() < 0.1}
    target = someone(
        rng,
        8,
        rng.sample(FOR_FIGHTS, rng.randint(0, 2)),
        status=Status.PINNED if pinned else Status.ACTIVE,
        **state,
    )
    order = Charge(target="B1") if charging else Fight(targets=("B1",))
    return compare(seed, attacker, target, order, lambda who: fight(who, "A1", "B1", None, charging, behind))


@pytest.mark.parametrize(
    ("attack", "seen"),
    [
        (
            a_shot,
            ["Out of Ammo", "catches fire", "is Webbed", "knocked back", "lasting injury", "the blast goes"],
        ),
        (
            a_fight,
            [
                "is disarmed",
                "is entangled",
                "parries",
                "turned -1",
                "Broken -2",
                "lasting injury",
                "Berserker",
            ],
        ),
    ],
)
def test_they_agree(attack, seen):
    told = "\n".join(map(attack, range(160)))
    assert [words for words in seen if words not in told] == []
