"""Warhammer 40,000's part of a campaign. No battle changes an army, so it only lists the units."""

from typing import cast

from bot.campaign.change import CampaignChange, CampaignView
from bot.campaign.game import GameCampaign
from bot.campaign.pages import RosterDetails
from bot.campaign.records import Entrant
from bot.present.panels import Section
from bot.systems.wh40k.cards.coverage import coverage_of
from bot.systems.wh40k.cards.house_rules import READER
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
        house, sections = READER.read(view.campaign.house_rules), []
        for unit in cast(Army, view.roster(entrant)).units:
            models = ", ".join(f"{model.count} × {model.name}" for model in unit.models)
            lines = [models, *coverage_of(unit, house=house).lines()]
            sections.append(Section(f"{unit.name}: {unit.points} points", lines))
        return RosterDetails(sections)


CAMPAIGN = _ArmyCampaign()
