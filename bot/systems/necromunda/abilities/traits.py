"""Weapon traits that leave a condition on their target, and skills that follow from a wound."""

from bot.engine import Play
from bot.systems.necromunda.attack.checks import check
from bot.systems.necromunda.attack.wounds import dazzle
from bot.systems.necromunda.model import gains
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.moments import AFTER_A_HIT, AFTER_WOUNDING, CATALOGUE, HIT
from bot.systems.necromunda.model.round_moments import ACTING


@CATALOGUE.coded(
    AFTER_A_HIT,
    name="Concussion",
    kind="trait",
    summary="A fighter who is hit has -2 Initiative, to no worse than 6+, until the round ends.",
)
def concussion(target: Fighter, play: Play) -> None:
    if not target.concussed:
        target.concussed = True
        text = f"{target.name} is concussed: Initiative {target.initiative}+ until the round ends."
        play.tell("N-traits", text, side=target.side)


@CATALOGUE.coded(
    AFTER_A_HIT,
    when=["close combat", "6 to hit"],
    name="Disarm",
    kind="trait",
    summary="On a natural 6 to hit, the target's reaction attacks are unarmed until the round ends.",
)
def disarm(target: Fighter, play: Play) -> None:
    if grip := target.abilities.at(HIT.defending).grants("cannot be disarmed"):
        play.tell("N-traits", f"{target.name} keeps hold of its weapons ({grip}).", side=target.side)
        return
    target.disarmed = True
    text = f"{target.name} is disarmed: its reaction attacks are unarmed until the round ends."
    play.tell("N-traits", text, side=target.side)


@CATALOGUE.coded(
    AFTER_A_HIT,
    when=["close combat", "6 to hit"],
    name="Entangle",
    kind="trait",
    summary="Cannot be parried. On a natural 6 to hit, the target's reaction attacks are at -2.",
    effects=[{"on": "weapon", "grant": ["cannot be parried"]}],
)
def entangle(target: Fighter, play: Play) -> None:
    target.entangled = True
    play.tell("N-traits", f"{target.name} is entangled: -2 to its reaction attacks.", side=target.side)


@CATALOGUE.coded(
    AFTER_A_HIT,
    name="Cursed",
    kind="trait",
    summary="A fighter who is hit must pass a Willpower check or become Insane.",
)
def cursed(target: Fighter, play: Play) -> None:
    if not (target.insane or target.abilities.at(ACTING).grants("ignores Insanity")):
        target.insane = not check(
            target, "willpower", play, "N-traits", "is cursed", ("resists", "is Insane")
        )


@CATALOGUE.coded(
    AFTER_A_HIT,
    name="Gunk",
    kind="trait",
    summary="A fighter who is hit is Gunked until the End phase: slower, clumsier and easier to set alight.",
    gives=["Gunked"],
)
def gunk(target: Fighter, play: Play) -> None:
    gains.gain(target, "Gunked")
    play.tell("N-traits", f"{target.name} is Gunked until the End phase.", side=target.side)


@CATALOGUE.coded(
    AFTER_A_HIT,
    name="Haemophagic",
    kind="trait",
    summary="Once it has hit a fighter, later attacks with any such weapon have +1 to their Toxin rolls "
    "against that fighter.",
    gives=["Blood Sampled"],
)
def sample_blood(target: Fighter, play: Play) -> None:
    if not gains.holds(target, "Blood Sampled"):
        gains.gain(target, "Blood Sampled")
        text = f"Haemophagic weapons now have +1 to their Toxin rolls against {target.name}."
        play.tell("N-traits", text, side=target.side)


CATALOGUE.coded(
    AFTER_A_HIT,
    name="Flash",
    kind="trait",
    summary="No wound roll. A fighter who is hit must pass an Initiative check or be Blind: it loses its "
    "next activation, and until then its reaction attacks hit only on 6s.",
    effects=[{"on": "to wound", "grant": ["harmless"]}],
)(dazzle)


@CATALOGUE.coded(
    AFTER_WOUNDING,
    when=["Melee weapon"],
    name="Avatar of Blood",
    kind="skill",
    summary="Sheds a Flesh Wound for each unsaved wound that it deals with a Melee weapon.",
)
def avatar_of_blood(attacker: Fighter, wounds: int, play: Play) -> None:
    if shed := min(wounds, attacker.flesh_wounds):
        attacker.flesh_wounds -= shed
        text = f"{attacker.name} sheds {shed} of its Flesh Wounds (Avatar of Blood)."
        play.tell("N-abilities", text, side=attacker.side)
