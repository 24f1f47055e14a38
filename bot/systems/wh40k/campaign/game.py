"""Warhammer 40,000's part of a campaign. No battle changes an army, so it only lists the units."""

from typing import cast

from bot.campaign.change import CampaignChange, CampaignView
from bot.campaign.game import GameCampaign
from bot.campaign.pages import RosterDetails
from bot.campaign.records import Entrant
from bot.present.panels import Section
from bot.systems.wh40k.model.roster import Army

_LIMIT_STEP = 50  # points


class _ArmyCampaign(GameCampaign):
    def rating(self, view: CampaignView, entrant: Entrant) -> int:
        return cast(Army, view.roster(entrant)).points

    def check_entrants(self, view: CampaignView) -> None:
        for entrant in view.campaign.active:
            self.check_upload(view.campaign, view.roster(entrant))

    def keep_even(self, change: CampaignChange) -> None:
        """A points limit that the starters, and all who have joined, are within."""
        campaign = change.campaign
        if campaign.options.get("points") == "auto":
            armies = [*campaign.rules.starters().values(), *map(change.roster, campaign.entrants)]
            largest = max(cast(Army, army).points for army in armies)
            campaign.options["points"] = str(-(-largest // _LIMIT_STEP) * _LIMIT_STEP)

    def details(self, view: CampaignView, entrant: Entrant) -> RosterDetails:
        return RosterDetails(
            [
                Section(f"{unit.name}: {unit.points} points", [f"{m.count} × {m.name}" for m in unit.models])
                for unit in cast(Army, view.roster(entrant)).units
            ]
        )


CAMPAIGN = _ArmyCampaign()
