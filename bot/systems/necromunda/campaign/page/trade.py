"""Trade: the rarity roll, the goods for one fighter, and the stash."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from bot.present.panels import Button, Choice, Menu, Section, Tone
from bot.refusal import Refusal
from bot.systems.necromunda.campaign import captives, doc
from bot.systems.necromunda.campaign.gangs import FighterRecord
from bot.systems.necromunda.campaign.lists import gear
from bot.systems.necromunda.campaign.lists.goods import Good, Shelf, good_named, trading
from bot.systems.necromunda.campaign.page.parts import (
    Content,
    carrying,
    legal_button,
    legal_menu,
    page,
    role,
    what_it_does,
)
from bot.systems.necromunda.campaign.steps.journal import digest
from bot.systems.necromunda.campaign.steps.step import Books
from bot.systems.necromunda.campaign.steps.trading import (
    LEAST_SALE,
    Buy,
    Equip,
    MasterCraft,
    Seek,
    Sell,
    crafting_price,
    places_used,
    price_of,
    worth_in_stash,
)
from bot.systems.necromunda.cards.armoury import armour_named
from bot.systems.necromunda.model.fighter_types import Kind
from bot.systems.necromunda.model.handling import handling_of
from bot.systems.necromunda.model.moments import CATALOGUE
from bot.systems.necromunda.model.recognition import find_accessory
from bot.systems.necromunda.model.roster import Profile

_STASH = 0  # in place of a fighter's number
_SHELVES = list(Shelf)
_SAMPLE = 4  # goods named under a shelf that is not open


def _profile(profile: Profile) -> str:
    """In the 50 characters that a phone shows, what matters most comes first."""
    handling = handling_of(CATALOGUE.shipped, profile.traits)
    by_strength = "S×" * (handling.thrown or handling.ranges_by_strength)
    reach = f'{by_strength}{profile.long:g}"' if profile.long and profile.ranged else ""
    strength = (
        f"S{profile.strength:+}".replace("+0", "") if profile.adds_strength else f"S{profile.strength or '-'}"
    )
    figures = (reach, strength, f"AP{profile.ap}" * bool(profile.ap), f"D{profile.damage or '-'}")
    traits = [trait for trait in profile.printed_traits() if trait != "Melee"]
    return ", ".join([" ".join(filter(None, figures)), *traits])


def described(good: Good) -> str:
    if good.weapon:
        return "Two places. " * (gear.places(good.weapon) > 1) + " / ".join(
            map(_profile, good.weapon.profiles)
        )
    if good.ammunition:
        return _profile(good.ammunition.profile)
    if armour := armour_named(good.name):
        against_blasts = f", {armour.blast_save}+ against blasts" if armour.blast_save else ""
        return (
            "+1 to the save of other armour"
            if "undersuit" in armour.name
            else f"{armour.save}+ save{against_blasts}"
        )
    if good.bionic:
        return f"Mends {good.bionic.mends}: better {' and '.join(good.bionic.restores)}"
    accessory = find_accessory(good.name)
    return accessory.summary if accessory else what_it_does(good.name)


def _hosts(fighter: FighterRecord | None, good: Good | None) -> dict[int | None, str]:
    """The weapons to try an accessory on, each with the words that say so. Anything else needs none."""
    return dict(_weapons_of(fighter).items()) if fighter and good and good.accessory else {None: ""}


def _weapons_of(fighter: FighterRecord) -> dict[int, str]:
    names = [weapon.name for weapon in fighter.card.weapons]
    return {n: f" on {'the other ' * (name in names[:n])}{name}" for n, name in enumerate(names)}


def _offers(books: Books, number: int, shelf: Shelf) -> Iterator[Choice]:
    fighter = books.gang.fighter(number) if number else None
    for good in books.goods.values():
        if good.shelf is shelf and (price := price_of(books, good, number or None)) is not None:
            for weapon, where in _hosts(fighter, good).items():
                step = Buy(item=good.name, price=price, fighter=number or None, weapon=weapon)
                if step.is_legal(books):
                    yield Choice(f"{good.name}{where} · {price}", step, described(good))
    if fighter and shelf is Shelf.FITTINGS:
        yield from _master_crafting(books, fighter)


def _master_crafting(books: Books, fighter: FighterRecord) -> Iterator[Choice]:
    for position, where in _weapons_of(fighter).items():
        with suppress(Refusal):
            price = crafting_price(books, fighter.number, position)
            if (step := MasterCraft(fighter=fighter.number, weapon=position, price=price)).is_legal(books):
                detail = "Rerolls one miss a battle. It can then never be stowed"
                yield Choice(f"Master-crafting{where} · {price}", step, detail)


def _on_sale(books: Books) -> str:
    sequence = books.gang.post_battle
    if books.founding:
        return "A new gang buys from its house list. Whatever is put back is refunded in full."
    if sequence.availability is None:
        return (
            f"On sale: your house list, and Common goods. {Seek().refusal(books) if sequence.battle else ''}"
        )
    saving = f" {sequence.discounts[0]} credits come off your next purchase." if sequence.discounts else ""
    return f"On sale: your house list, and goods up to Rare ({sequence.availability}).{saving}"


def _buyers(books: Books, prompt: str, but: int = -1) -> Menu:
    fighters = [f for f in books.gang.members if f.at_hand and f.card.kind is Kind.FIGHTER]
    choices = [Choice(f"{f.name} · {role(f)}", page("buy", f.number), carrying(f)) for f in fighters]
    choices += [Choice("The stash", page("buy", _STASH), "To hand out later")] * (not books.founding)
    return Menu(prompt, [choice for choice in choices if choice.action != page("buy", but)])


def trade_page(books: Books) -> Content:
    seeking = legal_button(books, f"Seek rare goods (2D6 + {Seek().bonus(books)})", Seek(), Tone.MAIN)
    if seeking and captives.held_by(books.view, books.entrant) and len(doc.escorts(books.gang)) > 1:
        seller = doc.escort(books.gang)
        seeking += legal_button(
            books, f"Seek, but keep {seller.name} to sell a captive", Seek(keep=seller.number)
        )
    stash = Counter(books.gang.stash)
    kept = [Choice(item + f" × {n}" * (n > 1), page("stash", digest(item))) for item, n in stash.items()]
    return Content(
        "Trade",
        [_on_sale(books).strip()],
        [Section("Stash", [", ".join(choice.label for choice in kept)] * bool(kept))],
        [seeking, _buyers(books, "Buy for…"), Menu("Stash: hand out or sell", kept)],
    )


def buy_page(books: Books, number: int, wanted: int | None = None) -> Content:
    """It opens at the first shelf that has anything, unless another is wanted."""
    fighter = books.at_hand(number) if number else None
    if fighter and fighter.card.kind is not Kind.FIGHTER:
        raise Refusal(f"{fighter.name} keeps the gear that it came with.")
    samples = (list(islice(_offers(books, number, shelf), _SAMPLE)) for shelf in _SHELVES)
    shelves = {n: offers for n, offers in enumerate(samples) if offers}
    lines = [_on_sale(books).strip()]
    if fighter:
        places = f"{places_used(books, fighter.card)} of {trading().weapon_places} weapon places used"
        lines.insert(0, f"{role(fighter)}: {carrying(fighter)}. {places.capitalize()}.")
    content = Content(f"Buy for {fighter.name if fighter else 'the stash'}", lines)
    if not shelves:
        lines.append("Nothing more that can be carried is on sale for what you have.")
        content.rows = [_buyers(books, "Buy for someone else", but=number)]
        return content
    shown = wanted if wanted in shelves else next(iter(shelves))
    others = [
        Choice(
            _SHELVES[n],
            page("buy", number, n),
            ", ".join(c.label.rpartition(" · ")[0] for c in offers) + "…" * (len(offers) == _SAMPLE),
        )
        for n, offers in shelves.items()
        if n != shown
    ]
    content.rows = [
        Menu(f"Buy: {_SHELVES[shown].lower()}", list(_offers(books, number, _SHELVES[shown]))),
        Menu("Other goods", others),
    ]
    content.rows.append(_buyers(books, "Buy for someone else", but=number))
    return content


def stash_page(books: Books, key: str) -> Content:
    item = next((item for item in books.gang.stash if digest(item) == key), None)
    if item is None:
        raise Refusal("That is no longer in the stash.")
    good, worth = good_named(item), worth_in_stash(books, item)
    takers = legal_menu(
        books,
        "Give it to…",
        (
            Choice(f"{f.name}{where}", Equip(item=item, fighter=f.number, weapon=weapon), carrying(f))
            for f in books.gang.members
            for weapon, where in _hosts(f, good).items()
        ),
    )
    fetches = f"{worth} − D6 × 10" if worth - 10 > LEAST_SALE else str(min(worth, LEAST_SALE))
    lines = [described(good) if good else "I do not know this item, so it has no price."]
    lines += ["Nobody may carry it, or has room for it."] * bool(good and not takers.choices)
    sell = Button(f"Sell for {fetches} credits" if worth else "Throw it away", Sell(item=item), Tone.DANGER)
    return Content(item, lines, rows=[takers, [sell]])
