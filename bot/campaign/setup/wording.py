"""A campaign's set-up in words, for its page and for announcing a change to it."""

from bot.campaign.records import Campaign
from bot.campaign.setup import scenarios, territories
from bot.campaign.setup.model import Choosing, Economy, Overrun
from bot.engine import Mode
from bot.present.panels import Section
from bot.wording import counted

CHALLENGES = (
    "If the next round is paired while this challenge is under way, it is your battle of that round. "
    "If it has not started by then, it is called off."
)
_ADJUDICATED = "is adjudicated: the higher score wins, or else the smaller share of losses"


def stalling_hours(campaign: Campaign) -> int:
    """How long a game must have waited for a player, for them to forfeit it at the deadline."""
    return campaign.setup.schedule.clock_hours or 24


def overrun(campaign: Campaign) -> str:
    """The rule for a battle that runs over."""
    rule = campaign.setup.schedule.overrun
    if rule is Overrun.BOT and campaign.mode is Mode.BOARD:
        return "At the deadline the bot plays any battle to its end, even a paired one that never began."
    unfinished = f"an unfinished battle {_ADJUDICATED}"
    if rule is Overrun.FORFEIT:
        unfinished = (
            f"a player who has kept a battle waiting for {stalling_hours(campaign)} h forfeits it. "
            f"Any other unfinished battle {_ADJUDICATED}"
        )
    return (
        f"At the deadline {unfinished}. One that never started has no result, "
        "unless just one side was not ready, which forfeits."
    )


def _scenarios(campaign: Campaign) -> list[str]:
    setup, titles = campaign.setup, scenarios.titles(campaign)
    named = ", ".join(titles[key] for key in scenarios.in_play(campaign))
    varied = ", ".join(option.label.lower() for option, _ in scenarios.varied(campaign))
    if len(titles) == 1 and not varied:
        return [f"Every battle is {named}."]
    lines = [f"{named}{f', varying {varied}' * bool(varied)}: {setup.choosing}."]
    if setup.choosing is Choosing.BY_CHALLENGER:
        lines.append(
            "In a paired battle the lower-placed side chooses. "
            f"After {scenarios.CHOOSING_HOURS} h, or halfway to the deadline, the dice do."
        )
    return lines


def _rounds(campaign: Campaign) -> list[str]:
    schedule = campaign.setup.schedule
    lines = [f"The campaign ends after round {schedule.rounds}."] if schedule.rounds else []
    if not schedule.pairs_itself:
        return [*lines, "The organiser pairs each round."]
    first = f"{counted(schedule.joining_days, 'day')} after" if schedule.joining_days else "as soon as"
    later = f"{schedule.break_hours} h after" if schedule.break_hours else "as soon as"
    joining = f"Round 1 is paired {first} two players have joined. " * (not campaign.round)
    return [*lines, f"{joining}Each new round is paired {later} the last is over."]


def _deadlines(campaign: Campaign) -> list[str]:
    schedule = campaign.setup.schedule
    clock = [f"Each game has a turn clock of {schedule.clock_hours} h."] * bool(schedule.clock_hours)
    if not schedule.round_days:
        return ["A round has no deadline.", *clock]
    reminder = f", with a reminder {schedule.reminder_hours} h before its end" * bool(schedule.reminder_hours)
    return [f"A round lasts {counted(schedule.round_days, 'day')}{reminder}.", *clock, overrun(campaign)]


def _territories(campaign: Campaign) -> list[str]:
    if not (listed := campaign.setup.territories):
        return ["No territory is at stake."]
    text = territories.written(listed, with_income=campaign.core_game.keeps_gangs)
    named = ", ".join(f"{line.replace(': ', ' (')})" if ": " in line else line for line in text.splitlines())
    worth = counted(campaign.points.territory, "point")
    return [
        f"A battle's winner takes the territory at stake, and each one held is worth {worth}.",
        f"{named}.",
    ]


def _house_rules(economy: Economy) -> list[str]:
    usual = Economy()
    lines = {
        "budget": f"A new gang is founded with {economy.budget} credits.",
        "starting_credits": f"A gang gets {economy.starting_credits} credits as it joins.",
        "starting_xp": f"Each fighter gets {economy.starting_xp} XP as the gang joins.",
        "battle_xp": f"Each fighter who takes part in a battle gets {economy.battle_xp} more XP.",
        "settlement_dice": f"A settlement has {counted(economy.settlement_dice, 'die', 'dice')} of income.",
        "price_percent": f"Prices are {economy.price_percent}% of the usual.",
        "xp_percent": f"Advancements cost {economy.xp_percent}% of the usual XP.",
        "prices": f"Own prices: {', '.join(f'{name} {price}' for name, price in economy.prices)}.",
    }
    changed = [line for field, line in lines.items() if getattr(economy, field) != getattr(usual, field)]
    return changed or ["Prices, credits and XP are the usual ones."]


def _play(campaign: Campaign) -> list[str]:
    setup = campaign.setup
    lines = [f"Rounds are paired by {'rating' if setup.close_ratings else 'place in the table'}."]
    if campaign.core_game.keeps_gangs:
        lines += [
            "Players advance, trade and recruit with /gang."
            if setup.post_battle
            else "The organiser records advancements and purchases.",
            campaign.core_game.underdog_rule if setup.underdog else "The underdog gets no help.",
        ]
        if setup.post_battle and (income := territories.income(setup.economy.settlement)):
            lines.append(
                f"Each gang's settlement pays {income} credits after every battle, and is never at stake."
            )
    return [*lines, f"The campaign has {'a' if setup.pinned else 'no'} pinned page."]


def sections(campaign: Campaign) -> list[Section]:
    return [
        Section("Scenarios", _scenarios(campaign)),
        Section("Rounds", _rounds(campaign)),
        Section("Deadlines", _deadlines(campaign)),
        Section("Territories", _territories(campaign)),
        Section(
            "House rules", _house_rules(campaign.setup.economy) if campaign.core_game.keeps_gangs else ()
        ),
        Section("Play", _play(campaign)),
    ]
