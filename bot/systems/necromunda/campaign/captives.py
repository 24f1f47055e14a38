"""Letting captured fighters go."""

from bot.campaign.change import CampaignChange, CampaignView
from bot.campaign.records import Entrant
from bot.refusal import Refusal
from bot.systems.necromunda.campaign.gangs import FighterRecord, FighterStatus, all_gangs


def held_by(view: CampaignView, captor: Entrant) -> list[tuple[Entrant, FighterRecord]]:
    """Each captive, with its own gang."""
    return [(owner, f) for owner, gang in all_gangs(view) for f in gang.fighters if f.captor == captor.number]


def release_all(change: CampaignChange, captor: Entrant) -> None:
    for owner, captive in held_by(change, captor):
        set_free(change, owner, captive)


def release(change: CampaignChange, owner: Entrant, captive: FighterRecord) -> None:
    if captive.status is not FighterStatus.CAPTURED:
        raise Refusal(f"{captive.name} is not a captive. Nothing was changed.")
    if captive.captor is None:
        change.require_organiser()
    else:
        change.require_player_of(change.campaign.entrant(captive.captor))
    change.did(f"releases a captive of {owner.name}.", owner)
    set_free(change, owner, captive)
    change.announce("A captive goes free", owner, pings=[owner.number])


def set_free(change: CampaignChange, owner: Entrant, captive: FighterRecord) -> None:
    captor = [change.campaign.entrant(captive.captor)] if captive.captor else []
    captive.become(FighterStatus.FIT)
    change.tell(f"{captive.name} goes back to {owner.name}.", owner, *captor)
