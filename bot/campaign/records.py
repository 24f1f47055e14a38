"""What is kept about a campaign. Entrants and battles are numbered from 1, and keep their numbers."""

from enum import StrEnum
from typing import Any

from pydantic import Field

from bot.campaign.game import GameCampaign, Reward, Rewards
from bot.campaign.setup.model import Setup, Territory
from bot.dice.sources import Roll
from bot.engine import Mode, Model, Rules, Side
from bot.engine.names import find
from bot.refusal import Refusal
from bot.registry import CORE_GAMES, ScenarioChoice, part, parts_of

NOBODY = 0  # in place of a user who has been forgotten


class NotInCampaign(Refusal):
    def __init__(self, what: str) -> None:
        super().__init__(f"That {what} is not in this campaign. See how it stands with /campaign standings.")


def core_game_of(rules: Rules[Any]) -> GameCampaign:
    listed = CORE_GAMES.get(rules.system)
    return part(listed.campaign) if listed else GameCampaign()


class RewardCard(Model):
    name: str
    text: str = ""
    ability: str = ""  # what the roster has in the battle after the card is spent

    def __str__(self) -> str:
        does = f"{self.text} Ability: {self.ability}".strip() if self.ability else self.text
        return f"{self.name}: {does}" if does else self.name


class Entrant(Model):
    """A gang or an army, and its player."""

    number: int
    name: str
    user: int
    active: bool = True
    extra_points: int = 0  # the organiser's bonus or penalty
    free_visits: int = 0  # to the doc, where the scenario pays them
    cards: list[RewardCard] = []
    played: list[RewardCard] = []  # spent, with abilities for its next battle
    upload_waits: bool = False
    since: int = 0  # the interaction that entered it: no older control can mean this one


class Deal(Model):
    """Reward cards on the table. One that is taken leaves a gap, so that the others keep their places."""

    cards: list[RewardCard | None]
    pickers: list[int]  # the entrants still to pick, in order


class BattleStage(StrEnum):
    ARRANGED = "arranged"
    FIGHTING = "fighting"
    DECIDED = "decided"
    CANCELLED = "cancelled"


class Lineup(Model):
    """Who a gang brought to a battle, by the fighters' numbers."""

    fighters: list[int] = []  # in the order of the roster that the game was given
    recovering: list[int] = []


class CampaignBattle(Model):
    number: int
    round: int
    entrants: tuple[int, int]  # sides A and B
    challenge: bool = False
    stage: BattleStage = BattleStage.ARRANGED
    channel: int | None = None  # its game's thread, until that is deleted
    lineups: tuple[Lineup, Lineup] | None = None
    winner: Side | None = None
    scores: tuple[int, int] = (0, 0)
    losses: tuple[int, int] = (0, 0)
    elsewhere: bool = False  # played without the bot, and entered by the organiser
    rewarded: bool = False
    replaced: bool = False  # it was cancelled, and another battle or a bye has taken its place
    deal: Deal | None = None
    since: int = 0  # the interaction that arranged it
    scenario: str | None = None  # its key; None for the campaign's own
    options: dict[str, str] = {}  # those that are its own
    chooser: int | None = None  # the entrant who has yet to choose the scenario
    choose_by: int | None = None
    stake: str | None = None  # a territory
    staked_by: int | None = None  # the entrant who held it
    extra_xp: tuple[int, int] = (0, 0)  # for each fighter who takes part
    rescue: bool = False  # side A fights to free its captives
    overdue: bool = False  # the deadline settled it

    @property
    def is_open(self) -> bool:
        return self.stage in (BattleStage.ARRANGED, BattleStage.FIGHTING)


class Bye(Model):
    round: int
    entrant: int


class Points(Model):
    win: int = 3
    draw: int = 1
    loss: int = 0
    bye: int = 3
    territory: int = 0


class CampaignSeed(Model):
    hash: str
    secret: str = Field(repr=False)
    # Once it is published: how many rolls the campaign had made by then, and their digest.
    rolls: int = 0
    digest: str | None = None


class Campaign(Model):
    id: int = 0
    guild: int = 0
    name: str
    channel: int  # where it is announced, and its threads are opened
    forum: int | None = None  # if `channel` is a post: the forum in which battles are posted
    uses_threads: bool = True  # if not, the players choose a channel for each battle
    scenario: str
    mode: Mode
    options: dict[str, str] = {}
    organiser: int
    people: dict[int, str] = {}  # the only place that holds anyone's name
    is_open: bool = True
    allows_challenges: bool = True
    challenge_limit: int = 2  # for any two rosters in one round
    challenges: list[tuple[int, int]] = []  # unanswered: who made each, and to whom
    points: Points = Points()
    deck: list[RewardCard] = []
    round: int = 0
    entrants: list[Entrant] = []
    battles: list[CampaignBattle] = []
    byes: list[Bye] = []
    revision: int = 0  # counts commits
    logged: int = 0  # the length of the log
    log_size: int = 0  # in characters
    seeds: list[CampaignSeed] = []  # the last is live, and the rest are published
    rolls: int = 0
    restored: bool = False  # from a backup, so its live seed may have been published since
    setup: Setup = Setup()
    holders: dict[str, int] = {}  # the entrant that holds each territory, by its name
    own_scenarios: dict[str, ScenarioChoice] = {}  # copies of the server's uploads, by key
    # Unix seconds.
    deadline: int | None = None  # of the open battles
    reminder: int | None = None
    next_round: int | None = None  # or the end, after the last
    # The texts of the server's house rules for its core game, as they are now.
    house_rules: tuple[str, ...] = Field(default=(), exclude=True)

    def choice(self, key: str | None) -> ScenarioChoice:
        """A scenario by its key. None is the campaign's own."""
        key = key or self.scenario
        return self.own_scenarios.get(key) or ScenarioChoice(id=key)

    @property
    def rules(self) -> Rules[Any]:
        return self.choice(None).rules

    @property
    def is_last_round(self) -> bool:
        return 0 < self.setup.schedule.rounds <= self.round

    @property
    def awaits_deadline(self) -> bool:
        """Whether open battles come before the next pairing. A challenge does not hold that up."""
        if not self.open_battles:
            return False
        if self.next_round is None or self.is_last_round or len(self.active) < 2:
            return True
        sooner = self.deadline is not None and self.deadline < self.next_round
        return sooner or not all(battle.challenge for battle in self.open_battles)

    @property
    def next_step(self) -> int | None:
        return self.deadline if self.awaits_deadline else self.next_round

    @property
    def due(self) -> int | None:
        """When it next has something to do by itself."""
        times = [self.next_step, *(t for b in self.open_battles for t in (b.choose_by, self.reminder))]
        return min(filter(None, times), default=None) if self.is_open else None

    @property
    def core_game(self) -> GameCampaign:
        return core_game_of(self.rules)

    @property
    def rewards(self) -> Rewards:
        """Of its own scenario."""
        return self._rewards(None)

    def _rewards(self, key: str | None) -> Rewards:
        named = parts_of(self.choice(key).id).rewards
        return part(named) if named else Rewards()

    @property
    def card_reward(self) -> Reward | None:
        """Of the first of its scenarios that deals reward cards."""
        return next(filter(None, (self._rewards(key).cards for key in (None, *self.setup.scenarios))), None)

    def rules_of(self, battle: CampaignBattle) -> Rules[Any]:
        return self.choice(battle.scenario).rules

    def rewards_of(self, battle: CampaignBattle) -> Rewards:
        return self._rewards(battle.scenario)

    def territories_of(self, entrant: Entrant) -> list[Territory]:
        return [held for held in self.setup.territories if self.holders.get(held.name) == entrant.number]

    @property
    def open_battles(self) -> list[CampaignBattle]:
        return [battle for battle in self.battles if battle.is_open]

    @property
    def active(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.active]

    @property
    def published_seeds(self) -> list[CampaignSeed]:
        return self.seeds[:-1]

    @property
    def sealed_rolls(self) -> int:
        """How many rolls cannot be checked yet, being made under the live seed."""
        return self.rolls - max((seed.rolls for seed in self.published_seeds), default=0)

    def name_of(self, user: int) -> str:
        return self.people.get(user, "Someone")

    def entrant(self, number: int) -> Entrant:
        if not 0 < number <= len(self.entrants):
            raise NotInCampaign("roster")
        return self.entrants[number - 1]

    def battle(self, number: int) -> CampaignBattle:
        if not 0 < number <= len(self.battles):
            raise NotInCampaign("battle")
        return self.battles[number - 1]

    def entrant_of(self, user: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.user == user), None)

    def find_entrant(self, typed: str | None, user: int) -> Entrant:
        """By its own name or its player's; with neither, the user's own."""
        if typed is not None:
            by_player = {self.people[e.user]: e for e in self.entrants if e.user in self.people}
            return find(typed, by_player | {e.name: e for e in self.entrants}, "roster in this campaign")
        if own := self.entrant_of(user):
            return own
        raise Refusal(f"You have no roster in {self.name}. Name one, or enter yours with /campaign join.")

    def find_battle(self, typed: str) -> CampaignBattle:
        numbered = {str(battle.number): battle for battle in self.battles}
        return find(typed.strip(), numbered | {self.title(b): b for b in self.battles}, "battle")

    def sides(self, battle: CampaignBattle) -> tuple[Entrant, Entrant]:
        return self.entrant(battle.entrants[0]), self.entrant(battle.entrants[1])

    def title(self, battle: CampaignBattle) -> str:
        return f"Battle {battle.number}: " + " v ".join(side.name for side in self.sides(battle))

    def is_vacant(self, entrant: Entrant) -> bool:
        """Its player has been forgotten and it has no result, so the next to join takes its number."""
        paired = any(entrant.number in battle.entrants for battle in self.battles)
        had_bye = any(bye.entrant == entrant.number for bye in self.byes)
        return entrant.user == NOBODY and not paired and not had_bye

    def open_battle_of(self, entrant: Entrant) -> CampaignBattle | None:
        """A roster is in at most one unfinished battle."""
        return next((battle for battle in self.open_battles if entrant.number in battle.entrants), None)


class LogLine(Model):
    """A line of the campaign's log."""

    number: int
    time: float
    round: int
    text: str
    by: int | None = None  # the text follows this person's name
    entrants: tuple[int, ...] = ()  # whose history it belongs to
    rule: str | None = None
    dice: tuple[int, ...] = ()
    roll: Roll | None = None  # what the dice are recomputed from

    def told(self, campaign: Campaign) -> str:
        text = self.text if self.by is None else f"{campaign.name_of(self.by)} {self.text}"
        return f"{text} ({self.rule})" if self.rule else text


class Notice(Model):
    """An announcement still to be sent: the lines of the log from `first` up to `last`, and its buttons."""

    first: int
    last: int
    title: str
    channel: int | None = None  # None for the campaign's own
    battle: int | None = None
    entrants: tuple[int, ...] = ()
    pings: tuple[int, ...] = ()  # entrants, whose players are pinged
    challenge: tuple[int, int] | None = None
    for_organiser: bool = False  # pings the organiser too
    lists_battles: bool = False
    shows_table: bool = False
    shows_time: bool = False  # the deadline or the next pairing, in each reader's own time
    tag: str = ""  # tells it from a notice that had the same lines' numbers before a restore
