"""Everything that the organiser may correct, as facts with a value and a way to set it."""

from collections.abc import Callable, Iterator

from bot.campaign import entrants, results
from bot.campaign.change import CampaignChange, CampaignView
from bot.campaign.facts import SpeltFact, choice_fact, field_fact, flag_fact, list_fact, number_fact
from bot.campaign.records import NOBODY, BattleStage, Bye, CampaignBattle, Entrant, Points, RewardCard
from bot.campaign.setup import territories
from bot.engine import SIDES, Fact, Mode, Side
from bot.engine import game as engine
from bot.engine.names import find, fold, has_words, read_name, read_reason
from bot.refusal import Refusal


def campaign_facts(view: CampaignView) -> Iterator[Fact]:
    campaign, it = view.campaign, "Campaign"
    rules = campaign.rules

    def set_mode(mode: Mode) -> None:
        campaign.mode, campaign.options = mode, engine.full_options(rules, mode, campaign.options)
        rules.check_options(mode, campaign.options)

    yield Fact(it, "name", campaign.name, lambda t: setattr(campaign, "name", read_name(t, "A campaign")))
    yield choice_fact(it, "mode", campaign.mode, {mode.value: mode for mode in Mode}, set_mode)
    yield flag_fact(
        it, "challenges", campaign.allows_challenges, lambda on: setattr(campaign, "allows_challenges", on)
    )
    yield field_fact(it, "challenge limit", campaign, "challenge_limit", 1, 100)
    yield flag_fact(it, "threads", campaign.uses_threads, lambda on: setattr(campaign, "uses_threads", on))
    for result in Points.model_fields:
        yield field_fact(it, f"points for a {result}", campaign.points, result, -100, 100)
    for option in rules.options(campaign.mode):

        def set_option(typed: str, key: str = option.key, read: Callable[[str], str] = option.read) -> None:
            campaign.options[key] = read(typed)
            rules.check_options(campaign.mode, campaign.options)
            campaign.core_game.check_entrants(view)
            varied = tuple(each for each in campaign.setup.varied if each != key)
            campaign.setup = campaign.setup.model_copy(update={"varied": varied})

        shown = option.show(campaign.options.get(option.key, option.default))
        shown = "varied" if option.key in campaign.setup.varied else shown
        yield Fact(it, f"battles: {option.label}", shown, set_option, tuple(option.choices))
    if not campaign.is_open:
        yield flag_fact(it, "ended", True, lambda ended: setattr(campaign, "is_open", not ended))


def entrant_facts(view: CampaignView, entrant: Entrant) -> Iterator[Fact]:
    campaign, it = view.campaign, entrant.name

    def rename(typed: str) -> None:
        entrant.name = entrants.free_name(campaign, typed, but=entrant)
        campaign.core_game.renamed(view, it, entrant.name)

    own = [bye for bye in campaign.byes if bye.entrant == entrant.number]

    def set_byes(count: int) -> None:
        more = [Bye(round=campaign.round, entrant=entrant.number)] * count
        campaign.byes = [bye for bye in campaign.byes if bye not in own] + (own + more)[:count]

    def set_cards(names: list[str]) -> None:
        known = {fold(card.name): card for card in (*campaign.deck, *entrant.cards)}
        entrant.cards = [known.get(fold(name), RewardCard(name=name)) for name in names]

    def set_territories(typed: list[str]) -> None:
        listed = {territory.name: territory.name for territory in campaign.setup.territories}
        others = {name: holder for name, holder in campaign.holders.items() if holder != entrant.number}
        campaign.holders = others | {find(name, listed, "territory"): entrant.number for name in typed}

    yield Fact(it, "name", it, rename)
    yield field_fact(it, "extra points", entrant, "extra_points", -1000, 1000)
    yield number_fact(it, "byes", len(own), set_byes, 0, 100)
    if not entrant.active and entrant.user != NOBODY:
        yield flag_fact(it, "dropped out", True, lambda out: setattr(entrant, "active", not out))
    yield from campaign.core_game.entrant_facts(view, entrant)
    if campaign.setup.territories:
        held = [territory.name for territory in campaign.territories_of(entrant)]
        yield list_fact(it, "territories held", held, set_territories, commas=False)
    if campaign.card_reward:
        yield list_fact(it, "reward cards", [card.name for card in entrant.cards], set_cards, commas=False)


def battle_facts(view: CampaignView, battle: CampaignBattle) -> Iterator[Fact]:
    campaign, it = view.campaign, f"Battle {battle.number}"
    if battle.is_open:
        raise Refusal(
            "That battle is not over. Use /campaign record or /campaign cancel, or correct its game."
        )
    sides = campaign.sides(battle)
    outcomes: dict[str, tuple[BattleStage, Side | None]] = {
        **{f"{sides[side].name} won": (BattleStage.DECIDED, side) for side in SIDES},
        "a draw": (BattleStage.DECIDED, None),
        "no result": (BattleStage.CANCELLED, None),
    }

    def set_result(outcome: tuple[BattleStage, Side | None]) -> None:
        battle.stage, battle.winner = outcome
        battle.replaced = True

    yield choice_fact(it, "result", (battle.stage, battle.winner), outcomes, set_result)
    for name, field in ((campaign.rewards_of(battle).score, "scores"), ("casualties", "losses")):
        for side in SIDES:

            def put(value: int, field: str = field, side: Side = side) -> None:
                one, two = getattr(battle, field)
                setattr(battle, field, (one, value) if side else (value, two))

            value = getattr(battle, field)[side]
            yield number_fact(it, f"{name} of {sides[side].name}", value, put, 0, results.HIGHEST_SCORE)


def facts(
    view: CampaignView, entrant: Entrant | None, fighter: object | None, battle: CampaignBattle | None
) -> list[Fact]:
    """Those of the narrowest thing named, or with nothing named the campaign's own."""
    if battle and entrant:
        raise Refusal("Name either a battle or a roster, not both.")
    if battle:
        return list(battle_facts(view, battle))
    if entrant and fighter:
        return list(view.campaign.core_game.piece_facts(view, entrant, fighter))
    if entrant:
        return list(entrant_facts(view, entrant))
    return list(campaign_facts(view))


def find_fact(offered: list[Fact], typed: str) -> Fact:
    """Names such as "T" are too short to guess at, so a refusal lists them all."""
    known, what = {fact.name: fact for fact in offered}, f"fact about {offered[0].subject}"
    if spelt_out := [fact for fact in offered if isinstance(fact, SpeltFact) and fact.is_called(typed)]:
        return spelt_out[0]
    if not any(has_words(name, typed) for name in known):
        raise Refusal(f"That is no {what}. Choose one of: {', '.join(known)}.")
    return find(typed, known, what)


def correct(
    change: CampaignChange,
    name: str,
    value: str,
    entrant: Entrant | None = None,
    fighter: object | None = None,
    battle: CampaignBattle | None = None,
    reason: str = "",
) -> None:
    change.require_organiser()
    reason = read_reason(reason)
    about = change.campaign.sides(battle) if battle else (entrant,) if entrant else ()
    winner = battle.winner if battle else None
    before = find_fact(facts(change, entrant, fighter, battle), name)
    before.set(value)
    # A fact such as "dropped out" is offered only while it holds.
    after = next((f.value for f in facts(change, entrant, fighter, battle) if f.name == before.name), "no")
    if after == before.value:
        raise Refusal(f"{before.subject}, {before.name}: that is {after} already. Nothing was changed.")
    why = f" Reason: {reason}" if reason else ""
    change.did(f"corrects {before.subject}, {before.name}: {before.value} → {after}.{why}", *about)
    if battle and battle.rewarded:
        change.campaign.rewards_of(battle).winner_corrected(change, battle, winner)
    if battle and battle.winner != winner:
        territories.award(change, battle, winner)
    change.announce("A correction", *about)
