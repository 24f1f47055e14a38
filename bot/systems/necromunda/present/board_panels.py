"""The controls of a game on the bot's own board."""

from collections.abc import Mapping, Sequence

from bot.engine import Order
from bot.present.panels import Button, Choice, Control, Form, Menu, Page, Panel, Question, Tone
from bot.systems.necromunda.attack import melee_dice
from bot.systems.necromunda.attack.checks import at_least
from bot.systems.necromunda.attack.melee import retreat_chance
from bot.systems.necromunda.board.ground import Ground
from bot.systems.necromunda.board.paths import Walker
from bot.systems.necromunda.board.typed import read_point
from bot.systems.necromunda.model.battle import Battle
from bot.systems.necromunda.model.fighter import Fighter
from bot.systems.necromunda.model.geometry import coordinates
from bot.systems.necromunda.model.orders import (
    Activate,
    ActivateGroup,
    Aim,
    Assist,
    BottleOut,
    Parry,
    Pass,
    Retreat,
    StandUp,
    Withdraw,
)
from bot.systems.necromunda.model.scenario import cite
from bot.systems.necromunda.model.steps import (
    Acting,
    Assisting,
    Choosing,
    Deploying,
    Offering,
    Parrying,
    Picking,
    Reacting,
    Stepping,
)
from bot.systems.necromunda.model.steps import Question as Asking
from bot.systems.necromunda.present import abilities, attacks, move_pages, moves, picking
from bot.systems.necromunda.present.features import looks
from bot.systems.necromunda.present.words import WARNING, arsenal, dots, note
from bot.systems.necromunda.round import pets
from bot.systems.necromunda.round.actions import added_actions
from bot.systems.necromunda.round.costs import may
from bot.systems.necromunda.round.end_phase import chance_to_bottle
from bot.systems.necromunda.skirmish.deployment import home
from bot.systems.necromunda.skirmish.orders import Arrange, Deploy, SetUp, SwapHalves
from bot.wording import counted, percent

_MENU = 25
_FORMATIONS = {"bridgehead": "In the centre", "cover": "In cover", "flanks": "On the flanks"}


def panel(ground: Ground, step: Asking, orders: Sequence[Order], page: str) -> Panel:
    battle = ground.battle
    if page and isinstance(step, Acting | Stepping) and (moving := move_pages.page(ground, step, page)):
        return moving
    match step:
        case Picking():
            return picking.panel(battle, step)
        case Offering():
            return abilities.offering(ground, step)
        case Deploying() if step.infiltrator:
            return _infiltrating(ground, battle.fighter(step.infiltrator), orders)
        case Deploying():
            return _posting(ground, posts(orders, page)) or _deploying(battle, step, orders)
        case Choosing():
            return _choosing(battle, step, orders, page)
        case Acting():
            return _acting(ground, step, orders, page)
        case Stepping():
            return _stepping(ground, step, orders)
        case Reacting():
            fighter, target = battle.fighter(step.fighter), battle.fighter(step.target)
            fights = attacks.close_combat(ground, fighter, orders, reaction=True)
            controls: list[Control] = [Menu("Strike back", fights), Button("Do not strike", Pass())]
            return Panel(
                [f"{fighter.name} may make reaction attacks on {target.name}."], controls, fighter.id
            )
        case Parrying():
            return _parrying(battle, step, orders)
        case Assisting():
            helpers = [Choice(battle.fighter(o.helper).name, o) for o in orders if isinstance(o, Assist)]
            prompt = f"Who helps {battle.fighter(step.fighter).name} to recover? Help gives a second die."
            return Panel([prompt], [Menu("Helper", helpers), Button("Nobody", Pass())], step.fighter)
    chance = percent(chance_to_bottle(battle, step.side))
    return Panel(
        [f"{battle.name(step.side)} must make a Bottle check, with a {chance} chance of bottling out."],
        [Button("Roll", Pass(), Tone.MAIN), Button("Bottle out", BottleOut(side=step.side), Tone.DANGER)],
    )


def posts(orders: Sequence[Order], page: str) -> list[SetUp]:
    """The deployment spots that this page offers."""
    infiltrating = not any(isinstance(order, Arrange) for order in orders)
    return [o for o in orders if isinstance(o, SetUp) and (infiltrating or page == f"post:{o.fighter}")]


def _infiltrating(ground: Ground, fighter: Fighter, orders: Sequence[Order]) -> Panel:
    prompt = f'{fighter.name} may infiltrate: anywhere unseen, and over 6" from every enemy.'
    controls = _spots(ground, fighter, posts(orders, ""), "Unseen")
    return Panel([prompt], [*controls, Button("Stay with the crew", Deploy())], fighter.id)


def _deploying(battle: Battle, step: Deploying, orders: Sequence[Order]) -> Panel:
    half = home(battle, step.side)
    controls: list[Control] = [Button("Deploy", Deploy(), Tone.GOOD)]
    controls += [Button(_FORMATIONS[o.formation], o) for o in orders if isinstance(o, Arrange)]
    controls += [Button("Swap sides", order) for order in orders if isinstance(order, SwapHalves)]
    crew = [Choice(f.name, Page(f"post:{f.id}"), arsenal(f)) for f in battle.on_board(step.side)]
    prompt = f"{battle.name(step.side)} stand on the {half}. Press Deploy to start so, or adjust them first."
    return Panel([prompt], [*controls, Menu("Move one fighter", crew)])


def _posting(ground: Ground, spots: Sequence[SetUp]) -> Panel | None:
    if not spots:
        return None
    fighter = ground.battle.fighter(spots[0].fighter)
    prompt = f"Where does {fighter.name} start? The numbers are on the picture."
    return Panel([prompt], _spots(ground, fighter, spots), fighter.id)


def _spots(
    ground: Ground, fighter: Fighter, spots: Sequence[SetUp], bare: str = "In the open"
) -> list[Control]:
    choices = []
    sheltered = {spot.at: spot.piece.name for spot in Walker(ground, fighter).area.cover_spots}
    for number, order in enumerate(spots, 1):
        where = f"Behind the {sheltered[order.to]}" if order.to in sheltered else bare
        place = ground.battle.place_at(order.to, fighter.radius)
        choices.append(Choice(f"{number}. {where}", order, f"{place} {coordinates(order.to)}"))

    def build(answers: Mapping[str, Sequence[str]]) -> Order:
        return SetUp(fighter=fighter.id, to=read_point("".join(answers.get("at", ()))))

    exact = Form(
        "post", f"Deploy {fighter.name}", [Question("at", "Spot", "Across, then down: 18, 10.5")], build
    )
    return [Menu("Deploy at", choices), Button("Exact spot", exact)]


def withdrawal(battle: Battle, order: Withdraw) -> Panel:
    prompt = f"If {battle.name(order.side)} withdraw they lose the battle, but most get away unhurt"
    prompt += f"{cite(battle.scenario.rules.victory)}."
    return Panel([prompt], [Button("Withdraw, and lose", order, Tone.DANGER)])


def _choosing(battle: Battle, step: Choosing, orders: Sequence[Order], page: str) -> Panel:
    groups = [
        Choice(f"{battle.fighter(o.leader).name} with {' and '.join(o.others)}", o, _names(battle, o.others))
        for o in orders
        if isinstance(o, ActivateGroup)
    ]
    leaving = next((order for order in orders if isinstance(order, Withdraw)), None)
    if page == "group" and groups:
        return Panel(
            ["A group acts one after another, before the enemy's next turn."],
            [Menu("Group", groups[: 4 * _MENU])],
        )
    if page == "withdraw" and leaving:
        return withdrawal(battle, leaving)
    fighters = [(order, battle.fighter(order.fighter)) for order in orders if isinstance(order, Activate)]
    choices = [Choice(dots(f.name, note(battle, f)), order, _what_it_can_do(f)) for order, f in fighters]
    controls: list[Control] = [Menu("Activate a fighter", choices)]
    controls += [Button("Group activation", Page("group"))] if groups else []
    controls += [Button("Withdraw", Page("withdraw"), Tone.DANGER)] if leaving else []
    return Panel([f"Pick {'the next of the group' if step.among else 'a fighter'}."], controls)


def _names(battle: Battle, ids: Sequence[str]) -> str:
    return ", ".join(battle.fighter(id).card.name for id in ids)


def _what_it_can_do(fighter: Fighter) -> str:
    if fighter.burning:
        return f"{WARNING} will burn and run blindly"
    if fighter.broken:
        return "will run to its owner" if fighter.owner else "will run for cover"
    return dots(not fighter.owner and fighter.card.rank.title(), arsenal(fighter))


def _move_button(battle: Battle, step: Acting | Stepping) -> list[Button]:
    if not moves.ways(battle, step):
        return []
    prone = battle.fighter(step.fighter).prone
    return [Button("Crawl" if prone else "Move", Page(move_pages.MOVE), Tone.PLAIN if prone else Tone.MAIN)]


def _acting(ground: Ground, step: Acting, orders: Sequence[Order], page: str) -> Panel:
    battle = ground.battle
    fighter = battle.fighter(step.fighter)
    every, reloads = attacks.shots(ground, fighter, orders), attacks.reloads(fighter, orders)[:5]
    shots = [shot for shot in every if not attacks.is_variant(shot.action)][: _MENU - len(reloads) - 1]
    rest = [shot for shot in every if shot not in shots]
    if page == "shots" and rest:
        return Panel([attacks.VARIANTS], [Menu("Shoot", rest[: 4 * _MENU])], fighter.id)
    more = [Choice("More shots…", Page("shots"), "share the hits, or roll fewer dice")] if rest else []
    shooting = "Reload" if not shots else "Blind Fire (both actions)" if fighter.prone else "Shoot"
    buttons = _move_button(battle, step)
    buttons += [Button("Aim (+1 to hit)", order) for order in orders if isinstance(order, Aim)]
    buttons += [Button("Stand up", order, Tone.MAIN) for order in orders if isinstance(order, StandUp)]
    retreat = f"Retreat ({percent(retreat_chance(fighter))})"
    buttons += [Button(retreat, order) for order in orders if isinstance(order, Retreat)]
    can_shoot = may(step, fighter, "shoot") or may(step, fighter, "fire blind")
    if can_shoot and (form := attacks.at_a_spot(ground, fighter, both_actions=step.actions == 2)):
        buttons.append(Button("Aim at a spot", form))
    if form := attacks.at_two_targets(ground, fighter, orders):
        buttons.append(Button("Two targets", form))
    fights, added = (
        attacks.close_combat(ground, fighter, orders),
        abilities.choices(added_actions(ground, step))[: _MENU - 10],
    )
    title = "Charge, fight or use an ability" if added else "Charge or fight"
    controls: list[Control] = [
        Menu(shooting, [*shots, *more, *reloads]),
        Menu(title if fights else "Use an ability", [*fights[: _MENU - len(added)], *added]),
        *buttons,
        Button("End activation", Pass()),
    ]
    prompt = [f"{fighter.name} ({note(battle, fighter)}) has {counted(step.actions, 'action')} left."]
    if can_shoot and not shots and any(profile.ranged for _, profile in fighter.arms()):
        prompt.append("It has no shot from here.")
    if fighter.owner:
        leash = pets.leash(battle, fighter)
        prompt.append(f'It checks its Nerve if it ends over {leash}" from its owner.')
    if fighter.challenger:
        prompt.append(f"To attack anyone but {fighter.challenger} takes a Willpower check.")
    prompt += [line for each in looks(battle) for line in each.reminders(fighter)]
    return Panel(prompt, controls, fighter.id)


def _stepping(ground: Ground, step: Stepping, orders: Sequence[Order]) -> Panel:
    fighter = ground.battle.fighter(step.fighter)
    finishing = attacks.close_combat(ground, fighter, orders)
    controls: list[Control] = [Button(choice.label, choice.action, Tone.MAIN) for choice in finishing[:3]]
    controls += _move_button(ground.battle, step)
    may_do = ["give the Coup de Grace"] * bool(finishing) + [f'move up to {step.inches}"'] * bool(step.inches)
    return Panel(
        [f"{fighter.name} may {' or '.join(may_do)}."], [*controls, Button("Stay", Pass())], fighter.id
    )


def _parrying(battle: Battle, step: Parrying, orders: Sequence[Order]) -> Panel:
    landing = battle.landing
    attacker = battle.fighter(landing.fighter)
    choices = [
        Choice(
            f"{melee_dice.title_of(attacker, blow.arm)}, rolled {blow.face}",
            order,
            f"rolled again, it misses {percent(1 - at_least(blow.needed))} of the time",
        )
        for order in orders
        if isinstance(order, Parry) and (blow := landing.blows[order.blow])
    ]
    prompt = f"{battle.fighter(step.fighter).name} may parry a hit from {attacker.name}."
    return Panel([prompt], [Menu("Parry", choices), Button("Do not parry", Pass())], step.fighter)
