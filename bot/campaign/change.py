"""A campaign to read, and one change to it, gathered in memory until it is committed whole."""

from collections.abc import Mapping
from typing import Any

from bot.campaign.records import NOBODY, Campaign, Entrant, LogLine, Notice
from bot.campaign.rosters import RosterRecord
from bot.dice.sources import Dice
from bot.engine import Play, Roster
from bot.refusal import Refusal


class CampaignView:
    """A campaign to read. Rosters are big, so each is parsed only if it is asked for."""

    def __init__(self, campaign: Campaign, stored: Mapping[int, str]) -> None:
        self.campaign = campaign
        self.stored = stored
        self.records: dict[int, RosterRecord] = {}

    def record(self, entrant: Entrant) -> RosterRecord:
        if entrant.number not in self.records:
            kind = self.campaign.core_game.record_type
            self.records[entrant.number] = kind.model_validate_json(self.stored[entrant.number])
        return self.records[entrant.number]

    def roster(self, entrant: Entrant) -> Roster:
        return self.record(entrant).roster(entrant.name, self.campaign.rules.roster_type)


class CampaignChange(CampaignView):
    """A campaign to change. After a Refusal the caller throws it away."""

    def __init__(
        self,
        campaign: Campaign,
        stored: Mapping[int, str],
        dice: Dice,
        now: float,
        user: int,
        channel: int | None = None,
        interaction: int = 0,
    ) -> None:
        super().__init__(campaign, stored)
        self.play = Play(dice)
        self.user = user
        self.interaction = interaction
        self.lines: list[LogLine] = []
        self.notices: list[Notice] = []
        self.whispers: list[str] = []  # for the user's eyes only
        self.publishes_seed = False  # once the action is done
        self.winds_down = False  # it ends something, so no limit may refuse it
        self.now = now
        self._announced = campaign.logged
        # What is done in a battle's thread is announced there, and all else in the campaign's channel.
        self._channel = channel if any(battle.channel == channel for battle in campaign.battles) else None

    def require_open(self) -> None:
        if not self.campaign.is_open:
            raise Refusal(f"{self.campaign.name} has ended. Start another with /campaign create.")

    def require_organiser(self) -> None:
        if self.campaign.organiser == NOBODY:
            raise Refusal("This campaign has no organiser. A moderator can name one with /campaign transfer.")
        if self.user != self.campaign.organiser:
            raise Refusal(
                f"Only the organiser can do that. Ask {self.campaign.name_of(self.campaign.organiser)}."
            )

    def require_player_of(self, entrant: Entrant) -> None:
        """The organiser may act for any player, and so may the bot, which is NOBODY."""
        if self.user not in (entrant.user, self.campaign.organiser, NOBODY):
            player = self.campaign.name_of(entrant.user)
            raise Refusal(f"That is for {player}, who plays {entrant.name}, or for the organiser.")

    def tell(self, text: str, *about: Entrant, rule: str | None = None, by: int | None = None) -> None:
        """Log a line, holding every die rolled since the last one."""
        self.play.tell(rule, text)
        self.log_events(*about)
        self.lines[-1].by = by

    def did(self, text: str, *about: Entrant, rule: str | None = None) -> None:
        """Log something that the user did. The text follows their name."""
        if self.user == NOBODY:
            self.tell(f"The bot {text}", *about, rule=rule)
        else:
            self.tell(text, *about, rule=rule, by=self.user)

    def log_events(self, *about: Entrant) -> None:
        """Log what the rules have told `play`."""
        campaign = self.campaign
        for event in self.play.events:
            line = LogLine(
                number=campaign.logged,
                time=self.now,
                round=campaign.round,
                text=event.text,
                entrants=tuple(entrant.number for entrant in about),
                rule=event.rule,
                dice=event.dice,
                roll=event.roll,
            )
            self.lines.append(line)
            campaign.logged += 1
            campaign.log_size += len(event.text)
            campaign.rolls += event.roll is not None
        self.play.events.clear()

    def announce(self, title: str, *about: Entrant, **fields: Any) -> None:
        """Queue an announcement of all that has been logged since the last one."""
        first, self._announced = self._announced, self.campaign.logged
        fields = {"channel": self._channel, "entrants": [entrant.number for entrant in about], **fields}
        if first < self._announced:
            tag = self.campaign.seeds[-1].hash[:6] if self.campaign.seeds else ""
            self.notices.append(Notice(first=first, last=self._announced, title=title, tag=tag, **fields))
