"""Paying what a battle earns, and the organiser's reward cards."""

import re
from collections.abc import Callable

from bot.campaign.change import CampaignChange
from bot.campaign.facts import MOST_ITEMS
from bot.campaign.records import BattleStage, CampaignBattle, Deal, Entrant, RewardCard
from bot.engine.names import read_name, tidy
from bot.refusal import Refusal

MOST_CARDS = 100
LONGEST_TEXT = 300
LONGEST_DECK = 4000  # a form holds no more

_ABILITY = re.compile(r"\bability *:", re.IGNORECASE)


def read_deck(text: str, ability_named: Callable[[str], str] = str) -> list[RewardCard]:
    """A card to a line: its name, then perhaps a colon, what it does, and "Ability:" with the name of one."""
    deck = []
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip():
            continue
        name, _, effect = line.partition(":")
        effect, *ability = _ABILITY.split(effect, 1)
        card = RewardCard(name=read_name(name, f"The card on line {number}"), text=tidy(effect))
        if ability:
            card.ability = ability_named(read_name(ability[0].rstrip(". "), f"The ability of {card.name}"))
        if len(card.text) > LONGEST_TEXT:
            raise Refusal(f"The text of {card.name} is over {LONGEST_TEXT} characters. Shorten it.")
        deck.append(card)
    if len(deck) > MOST_CARDS or len("\n".join(map(str, deck))) > LONGEST_DECK:
        raise Refusal(f"A deck holds {MOST_CARDS} cards and {LONGEST_DECK} characters. Take some out.")
    return deck


def require_dealer(change: CampaignChange) -> None:
    change.require_organiser()
    change.require_open()
    if not change.campaign.card_reward:
        raise Refusal(f"A {change.campaign.rules.title} battle earns no reward cards.")


def _card_rule(change: CampaignChange) -> str | None:
    cards = change.campaign.card_reward
    return cards.rule if cards else None


def set_deck(change: CampaignChange, text: str) -> None:
    require_dealer(change)
    campaign = change.campaign
    deck = campaign.deck = read_deck(text, lambda typed: campaign.core_game.ability_named(campaign, typed))
    names = ", ".join(card.name for card in deck)
    change.did(f"sets the reward cards: {names or 'none'}.", rule=_card_rule(change))
    change.announce("Reward cards")


def award(change: CampaignChange, battle: CampaignBattle) -> None:
    rewards = change.campaign.rewards_of(battle)
    battle.rewarded = True
    rewards.pay(change, battle)
    if rewards.cards and change.campaign.deck:
        _deal(change, battle, rewards.cards.count)


def _deal(change: CampaignChange, battle: CampaignBattle, count: int) -> None:
    sides, deck = change.campaign.sides(battle), list(change.campaign.deck)
    first = _roll_off(change, sides) if battle.winner is None else battle.winner
    cards = [deck.pop(change.play.draw(range(len(deck)))) for _ in range(min(count, len(deck)))]
    pickers = [battle.entrants[first], battle.entrants[1 - first]]
    battle.deal = Deal(cards=list(cards), pickers=pickers[: len(cards)])
    names = ", ".join(card.name for card in cards)
    change.tell(
        f"Reward cards dealt: {names}. {sides[first].name} picks first.", *sides, rule=_card_rule(change)
    )


def _roll_off(change: CampaignChange, sides: tuple[Entrant, Entrant]) -> int:
    while True:
        one, two = change.play.roll(2)
        text = f"Roll-off for the first pick: {sides[0].name} {one}, {sides[1].name} {two}."
        change.tell(text, *sides, rule=_card_rule(change))
        if one != two:
            return int(two > one)


def offered_card(battle: CampaignBattle, picker: Entrant, position: int) -> RewardCard:
    deal = battle.deal
    if deal is None or deal.pickers[0] != picker.number:
        raise Refusal("That pick has been made already. Nothing was changed.")
    card = deal.cards[position] if position < len(deal.cards) else None
    if card is None:
        raise Refusal("That card has been taken. Pick another.")
    if len(picker.cards) >= MOST_ITEMS:
        raise Refusal(f"A roster holds {MOST_ITEMS} reward cards. Spend one first, from /campaign gang.")
    return card


def pick(change: CampaignChange, battle: CampaignBattle, picker: Entrant, position: int) -> None:
    card, deal = offered_card(battle, picker, position), battle.deal
    assert deal
    change.require_player_of(picker)
    picker.cards.append(card)
    deal.cards[position] = None
    del deal.pickers[0]
    change.did(f"takes a reward card for {picker.name}. {card}", picker, rule=_card_rule(change))
    if not deal.pickers:
        battle.deal = None
    change.announce("Reward cards", battle=battle.number, pings=deal.pickers)


def give_up_picks(change: CampaignChange, entrant: Entrant) -> None:
    for battle in change.campaign.battles:
        if (deal := battle.deal) and entrant.number in deal.pickers:
            was_next = deal.pickers[0] == entrant.number
            deal.pickers.remove(entrant.number)
            if not deal.pickers:
                battle.deal = None
            elif was_next:
                change.tell(f"{entrant.name} gives up its pick of battle {battle.number}'s cards.", entrant)
                change.announce("Reward cards", battle=battle.number, channel=None, pings=deal.pickers)


def spend(change: CampaignChange, entrant: Entrant, card: RewardCard) -> None:
    """Its ability plays in the roster's next battle. Anything else that it does is left to the players."""
    change.require_player_of(entrant)
    if card.ability:
        battle = change.campaign.open_battle_of(entrant)
        if battle and battle.stage is BattleStage.FIGHTING:
            raise Refusal(f"{card.name} must be spent before a battle starts. Keep it for the next.")
        if any(played.ability == card.ability for played in entrant.played):
            raise Refusal(f"{entrant.name} has {card.ability} for its next battle already. Keep the card.")
        entrant.played.append(card)
    entrant.cards.remove(card)
    change.did(f"spends a reward card of {entrant.name}. {card}", entrant)
    if card.ability:
        change.tell(f"Every fighter of {entrant.name} has {card.ability} in its next battle.", entrant)
    change.announce("Reward cards", entrant)
