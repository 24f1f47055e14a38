"""What a core game and a scenario add to a campaign. The registry names each one's part."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from bot.campaign.pages import PageButton, PlayerPage, RosterDetails
from bot.campaign.rosters import RosterRecord
from bot.engine import Fact, Order, Roster, Side, State
from bot.refusal import Refusal

if TYPE_CHECKING:
    from bot.campaign.change import CampaignChange, CampaignView
    from bot.campaign.records import Campaign, CampaignBattle, Entrant

Row: TypeAlias = dict[str, str | int]  # of a table to download, by heading


class KeepsOnlyResults(Refusal):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__(
            f"That is for gangs, and a {campaign.rules.title} campaign keeps only results. "
            "To change a roster, use /campaign upload."
        )


class GameCampaign:
    """A core game's part. This default keeps only standings: no battle changes a roster."""

    record_type: type[RosterRecord] = RosterRecord
    keeps_gangs = False  # with credits and XP
    underdog_rule = ""

    def joined(self, change: CampaignChange, entrant: Entrant) -> None:
        """Give a new roster what the house rules start it with."""

    def keep_even(self, change: CampaignChange) -> None:
        """Set the options that a campaign left to itself needs for fair battles."""

    def check_upload(self, campaign: Campaign, roster: Roster) -> list[str]:
        """Refuse a later roster that cannot play; return what its owner should know about one that can."""
        return campaign.rules.check_roster(roster, campaign.options)

    def check_entrants(self, view: CampaignView) -> None:
        """Refuse options, such as a lower points limit, under which a roster that has joined cannot play."""

    def require_ready(self, view: CampaignView, entrant: Entrant) -> None:
        """Refuse if the roster cannot start a battle now."""

    def busy_until(self, view: CampaignView, entrant: Entrant) -> int | None:
        """When its opponent may start a battle, if its player is still spending what the last one earned."""
        return None

    def waiting(self, view: CampaignView, entrant: Entrant) -> Sequence[str]:
        """What the roster's player has still to do after the last battle."""
        return ()

    def item_names(self, view: CampaignView) -> Iterable[str]:
        """All that has a price."""
        return ()

    def ability_named(self, campaign: Campaign, typed: str) -> str:
        """One that a reward card can carry, by its proper name."""
        raise KeepsOnlyResults(campaign)

    def settle(self, change: CampaignChange, entrant: Entrant) -> None:
        """Take, for an absent player, every step that must come before the roster's next battle."""

    def rating(self, view: CampaignView, entrant: Entrant) -> int:
        """How strong the roster is, in its game's credits or points."""
        return 0

    def advantages(self, view: CampaignView, battle: CampaignBattle) -> list[str]:
        """In words, what `fielded` would add to either roster now."""
        return []

    def fielded(self, view: CampaignView, battle: CampaignBattle, side: Side) -> Roster:
        """A side's roster, with all that it has for this battle only."""
        return view.roster(view.campaign.sides(battle)[side])

    def before_battle(self, change: CampaignChange, battle: CampaignBattle) -> None:
        """Note who takes part."""

    def after_battle(self, change: CampaignChange, battle: CampaignBattle, state: State | None) -> None:
        """Enter a decided battle on both rosters. One that no game of the bot's decided has no state."""

    def dropped_out(self, change: CampaignChange, entrant: Entrant) -> None:
        """Give back whatever the roster holds of the others'."""

    def renamed(self, view: CampaignView, old: str, new: str) -> None:
        """Mend whatever names a roster."""

    def entrant_facts(self, view: CampaignView, entrant: Entrant) -> Iterable[Fact]:
        return ()

    def piece_names(self, view: CampaignView, entrant: Entrant) -> Mapping[str, str]:
        """The pieces that have a record of their own: a label for each name."""
        return {}

    def find_piece(self, view: CampaignView, entrant: Entrant, typed: str) -> Any:
        raise KeepsOnlyResults(view.campaign)

    def piece_facts(self, view: CampaignView, entrant: Entrant, piece: Any) -> Iterable[Fact]:
        return ()

    def details(self, view: CampaignView, entrant: Entrant) -> RosterDetails:
        return RosterDetails()

    def player_page(self, view: CampaignView, entrant: Entrant, name: str, user: int) -> PlayerPage | None:
        """One of the pages behind /gang, if the game has any. An unknown name gives the first."""
        return None

    def take_step(self, change: CampaignChange, entrant: Entrant, step: Order, page: str) -> str:
        """One that this page has offered. Returns the name of the page to show next."""
        raise KeepsOnlyResults(change.campaign)

    def founding_lists(self, campaign: Campaign) -> Mapping[str, str]:
        """What a newcomer can build a roster from: a name for each key."""
        return {}

    def found(self, change: CampaignChange, key: str, name: str) -> None:
        """Join with a new roster, to be built on its page."""
        raise KeepsOnlyResults(change.campaign)

    def roster_file(self, view: CampaignView, entrant: Entrant) -> bytes | None:
        """The roster as a CSV file that uploads again unchanged."""
        return None

    def to_do(self, view: CampaignView, entrant: Entrant) -> Sequence[PageButton]:
        """At most one button, for what the roster's player must see to."""
        return ()

    def standings_columns(self, view: CampaignView, entrant: Entrant) -> Row:
        return {}

    def tables(self, view: CampaignView) -> Mapping[str, Iterable[Row]]:
        """Further tables to download, by name."""
        return {}


@dataclass(frozen=True)
class Reward:
    count: int
    rule: str


@dataclass(frozen=True)
class Rewards:
    """A scenario's part: what its battles earn. A core game's subclass adds what only that game has."""

    score: str = "score"  # its name for a side's `Tally.score`
    cards: Reward | None = None  # how many of the organiser's reward cards are dealt

    def pay(self, change: CampaignChange, battle: CampaignBattle) -> None:
        """Hand out all but the cards."""

    def winner_corrected(self, change: CampaignChange, battle: CampaignBattle, before: Side | None) -> None:
        """Move what was paid for winning, as far as it is unspent."""
