"""Which scenario a battle plays, and with which options."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from bot.campaign.change import CampaignChange
from bot.campaign.records import Campaign, CampaignBattle, Entrant
from bot.campaign.setup.model import HOUR, Choosing
from bot.engine import Option, Rules
from bot.engine import game as engine
from bot.refusal import Refusal

CHOOSING_HOURS = 24


def in_play(campaign: Campaign) -> tuple[str, ...]:
    """Their keys, in the order of the rounds."""
    return campaign.setup.scenarios or (campaign.scenario,)


def titles(campaign: Campaign) -> dict[str, str]:
    return {key: campaign.choice(key).title for key in in_play(campaign)}


def _fits(campaign: Campaign, rules: Rules[Any], options: Mapping[str, str]) -> bool:
    with suppress(Refusal):
        rules.check_options(campaign.mode, engine.full_options(rules, campaign.mode, options))
        return all(
            o.read(options[o.key]) == options[o.key] for o in rules.options(campaign.mode) if o.key in options
        )
    return False


def options_of(campaign: Campaign, battle: CampaignBattle) -> dict[str, str]:
    """What the organiser has set for the campaign's own scenario holds in the others where it can."""
    rules, kept = campaign.rules_of(battle), dict(battle.options)
    defaults = engine.full_options(campaign.rules, campaign.mode, {})
    for key, value in campaign.options.items():
        if key not in kept and value != defaults.get(key) and _fits(campaign, rules, kept | {key: value}):
            kept[key] = value
    return engine.full_options(rules, campaign.mode, kept)


def variable(campaign: Campaign) -> list[Option]:
    """The options that could change from battle to battle."""
    return [option for option in campaign.rules.options(campaign.mode) if option.varies]


def varied(campaign: Campaign) -> list[tuple[Option, list[str]]]:
    """Those that do, each with the values that the campaign's other options allow."""
    found = [
        (
            o,
            [
                value
                for value in o.varies
                if _fits(campaign, campaign.rules, campaign.options | {o.key: value})
            ],
        )
        for o in variable(campaign)
        if o.key in campaign.setup.varied
    ]
    return [(option, values) for option, values in found if values]


def assign(change: CampaignChange, battle: CampaignBattle, challenger: Entrant) -> None:
    """Give a new battle its scenario, or its challenger the choice of one."""
    campaign = change.campaign
    has_choice = len(titles(campaign)) > 1 or varied(campaign)
    if campaign.setup.choosing is Choosing.BY_CHALLENGER and has_choice:
        wait = CHOOSING_HOURS * HOUR
        if campaign.deadline:
            wait = min(wait, int(campaign.deadline - change.now) // 2)
        battle.chooser, battle.choose_by = challenger.number, int(change.now) + wait
    else:
        _draw(change, battle)


def _draw(change: CampaignChange, battle: CampaignBattle) -> None:
    campaign = change.campaign

    def pick(values: Sequence[str]) -> str:
        if campaign.setup.choosing is Choosing.BY_ROUND:
            return values[max(battle.round - 1, 0) % len(values)]
        return change.play.draw(values)

    _give(campaign, battle, pick(in_play(campaign)), {o.key: pick(values) for o, values in varied(campaign)})


def _give(campaign: Campaign, battle: CampaignBattle, key: str, options: dict[str, str]) -> None:
    battle.scenario, battle.chooser, battle.choose_by = None if key == campaign.scenario else key, None, None
    battle.options = {} if battle.scenario else options


def choose(
    change: CampaignChange, battle: CampaignBattle, key: str | None, options: Mapping[str, str]
) -> None:
    """`key` is None if the campaign has one scenario."""
    campaign = change.campaign
    require_chooser(change, battle)
    key = key or in_play(campaign)[0]
    allowed = {option.key: values for option, values in varied(campaign)}
    if key not in in_play(campaign) or any(options.get(o) not in values for o, values in allowed.items()):
        raise Refusal("The organiser has changed the choices since you saw them. Choose again.")
    _give(campaign, battle, key, {option: options[option] for option in allowed})
    change.did(f"chooses for battle {battle.number}: {described(campaign, battle)}.", *campaign.sides(battle))


def require_chooser(change: CampaignChange, battle: CampaignBattle) -> None:
    if battle.chooser is None or not battle.is_open:
        raise Refusal("That battle needs no choice now. See it with /campaign standings.")
    change.require_player_of(change.campaign.entrant(battle.chooser))


def choose_by_dice(change: CampaignChange, battle: CampaignBattle) -> None:
    _draw(change, battle)
    text = f"Nobody chose for battle {battle.number} in time, so it is {described(change.campaign, battle)}."
    change.tell(text, *change.campaign.sides(battle))


def described(campaign: Campaign, battle: CampaignBattle) -> str:
    """Such as "Sewer Fight (map: Crossflow)"."""
    rules = campaign.rules_of(battle)
    drawn = ", ".join(
        f"{option.label.lower()}: {option.show(battle.options[option.key])}"
        for option in rules.options(campaign.mode)
        if option.key in battle.options
    )
    return f"{rules.title} ({drawn})" if drawn else rules.title
