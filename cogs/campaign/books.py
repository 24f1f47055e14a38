"""The organiser's bookkeeping: uploads, reward cards, results and corrections."""

from typing import Literal

from bot.campaign import corrections, results, rewards, uploads
from bot.campaign.change import CampaignChange, CampaignView
from bot.campaign.records import CampaignBattle, Entrant
from bot.engine import Fact
from bot.present.panels import Question
from bot.refusal import Refusal
from bot.ui import forms
from bot.ui.ask import Ask
from bot.ui.campaigns import requests, rosters
from bot.ui.campaigns.requests import CAMPAIGN, FIGHTER, GANG, Suggestions, entrant_named, suggesting
from bot.ui.cog import Cog, pressed, slash
from bot.ui.ids import control

_WINNERS = {"won": 0, "lost": 1, "drew": None}


def _subject(
    ask: Ask, view: CampaignView, gang: str | None, fighter: str | None, battle: str | None
) -> tuple[Entrant | None, object | None, CampaignBattle | None]:
    if fighter is not None and gang is None:
        raise Refusal("Say which gang that fighter is in, with the gang option.")
    entrant = None if gang is None else entrant_named(ask, view, gang)
    return (
        entrant,
        requests.fighter_named(view, entrant, fighter) if entrant else None,
        None if battle is None else view.campaign.find_battle(battle),
    )


def _facts(ask: Ask, view: CampaignView) -> list[Fact]:
    typed = (ask.typed(name) or None for name in ("gang", "fighter", "battle"))
    return corrections.facts(view, *_subject(ask, view, *typed))


@suggesting
def _fact_names(ask: Ask, view: CampaignView) -> Suggestions:
    return {fact.name: f"{fact.name} (now {fact.value})" for fact in _facts(ask, view)}


@suggesting
def _values(ask: Ask, view: CampaignView) -> Suggestions:
    return corrections.find_fact(_facts(ask, view), ask.typed("fact")).choices


@suggesting
def _past_battles(ask: Ask, view: CampaignView) -> Suggestions:
    past = [battle for battle in reversed(view.campaign.battles) if not battle.is_open]
    return {str(battle.number): results.summed_up(view.campaign, battle) for battle in past}


class CampaignBooks(Cog):
    @slash(
        "campaign review",
        gang=("Whose upload; the first that waits if left out", requests.entrants),
        campaign=CAMPAIGN,
    )
    async def review(self, ask: Ask, gang: str | None = None, campaign: str | None = None) -> None:
        """Organiser: see what an uploaded roster would change, and approve it or not."""
        view = await requests.look(ask, campaign)
        waiting = [entrant for entrant in view.campaign.entrants if entrant.upload_waits]
        if gang is None and not waiting:
            raise Refusal("No upload is waiting. Players send one with /campaign upload.")
        await ask.show(
            rosters.review_page(view, waiting[0] if gang is None else entrant_named(ask, view, gang))
        )

    @pressed("camp-review")
    async def press_review(self, ask: Ask, campaign: int, entrant: int) -> None:
        view = await requests.look(ask, campaign)
        await ask.show(rosters.review_page(view, requests.entrant_pressed(ask, view.campaign, entrant)))

    @pressed("camp-decide")
    async def decide(self, ask: Ask, campaign: int, entrant: int, shown: str, approve: int) -> None:
        def decide(change: CampaignChange) -> None:
            owner = requests.entrant_pressed(ask, change.campaign, entrant)
            uploads.decide(change, owner, shown, approve=bool(approve))

        await requests.change(ask, campaign, decide)
        await ask.strip_controls()

    @slash("campaign cards", campaign=CAMPAIGN)
    async def cards(self, ask: Ask, campaign: str | None = None) -> None:
        """Organiser: write the reward cards that are dealt after each Toll Bridge battle."""
        await self._ask_cards(ask, campaign)

    @pressed("camp-cards", defer=False)
    async def press_cards(self, ask: Ask, campaign: int) -> None:
        await self._ask_cards(ask, campaign)

    async def _ask_cards(self, ask: Ask, campaign: str | int | None) -> None:
        view = await requests.look(ask, campaign)
        rewards.require_dealer(requests.courier_of(ask.bot).service.draft(view, ask.caller))
        question = Question(
            forms.ANSWER,
            "One card to a line",
            "Name: what it does. End with Ability: Dodge, or another, and I will play it. Empty for none.",
            required=False,
            default="\n".join(map(str, view.campaign.deck)),
            long=True,
        )
        await ask.form(control("camp-deck", view.campaign.id), "Reward cards", [question])

    @pressed("camp-deck", defer=False)
    async def set_deck(self, ask: Ask, campaign: int) -> None:
        text = "\n".join(ask.answers.get(forms.ANSWER, ()))
        await requests.change(ask, campaign, lambda change: rewards.set_deck(change, text))

    @slash(
        "campaign record",
        gang=GANG,
        result="How it did",
        opponent=("Against whom", requests.entrants),
        score="Its station points or other score",
        opponent_score="The opponent's",
        rewards="Whether it earns Toll Bridge's free doc visit and cards (yes, unless you say not)",
        another="These two have a result this round already, and this is a second game",
        campaign=CAMPAIGN,
    )
    async def record(
        self,
        ask: Ask,
        gang: str,
        result: Literal["won", "lost", "drew"],
        opponent: str,
        score: int = 0,
        opponent_score: int = 0,
        rewards: bool = True,
        another: bool = False,
        campaign: str | None = None,
    ) -> None:
        """Organiser: enter a game played elsewhere, or a forfeit. It settles the two's open battle."""

        def record(change: CampaignChange) -> None:
            sides = entrant_named(ask, change, gang), entrant_named(ask, change, opponent)
            scores = score, opponent_score
            results.record(change, sides, _WINNERS[result], scores, rewarded=rewards, another=another)

        await requests.change(ask, campaign, record)

    @slash(
        "campaign correct",
        fact=("What to set. Fill in gang, fighter or battle first to see theirs", _fact_names),
        value=("Its new value. +20 or -20 changes a number; +Axe or -Axe changes a list", _values),
        gang=GANG,
        fighter=FIGHTER,
        battle=("Which finished battle", _past_battles),
        reason="Why, for the log",
        campaign=CAMPAIGN,
    )
    async def correct(
        self,
        ask: Ask,
        fact: str,
        value: str,
        gang: str | None = None,
        fighter: str | None = None,
        battle: str | None = None,
        reason: str = "",
        campaign: str | None = None,
    ) -> None:
        """Organiser: set anything about the campaign, a gang, a fighter or a result. It is logged."""

        def correct(change: CampaignChange) -> None:
            corrections.correct(change, fact, value, *_subject(ask, change, gang, fighter, battle), reason)

        await requests.change(ask, campaign, correct)
