"""How much each level cares about what. Worths are in army points, and claims on a job in inches."""

from dataclasses import dataclass

from bot.opponent import Level


@dataclass(frozen=True)
class Weights:
    caution: float = 0.25  # the share of the enemy's best reply that counts against an order
    wariness: float = 0.7  # the same, for a flood that the enemy may try
    runs: bool = True  # or else only to a station
    bars_doors: bool = True  # or else only to flood
    hesitation: float = 0  # the points that a charge must promise
    stations_from: int = 0  # the turn in which it first thinks of holding one
    whim: float = 0.0  # the points by which it may misjudge an order
    troops: float = 90  # what a scoring squad is worth beyond its models, if a station needs it
    holding: float = 120  # what an enemy squad is worth more for being in a station
    pull: float = 5  # points for each inch nearer to its goal
    urgent_pull: float = 9  # the same, with no time to lose
    urgency: float = 0.25  # how much each turn after the second adds to those, unless it is ahead
    queue: float = 0.4  # and how much each friend adds that is stuck behind it
    clearing: float = 1  # the inches that charging a squad in its way should gain
    station_claim: float = 72
    thrift: float = 0.075  # inches off that claim for each point that the garrison is worth
    choosiness: float = 12  # the inches that it will go for a fight that it wins outright
    storming: float = 4  # and for a foe in a station
    racing: float = 70  # the claim of a breakthrough with nobody to stop it
    alarm: int = 10  # an enemy this many inches from a breakthrough must be met
    synapse: float = 10  # what a squad with Synapse is worth more for each friend that needs it
    minds_morale: bool = True  # or else it takes a lost combat to cost a few more wounds, and a volley none
    endgame: float = 250  # what a station is worth more in the last turns, if the result hangs on it
    sprint: int = 6  # the inches that are added to `alarm` for an enemy that is Fleet
    early_alarm: int = 8  # the same, when it has no squad free in the pipes
    earned: float = 1  # the share of `clearing` that a charge gains only as far as it kills
    lurking: float = 110  # what a brood's lost move costs
    reprisal: float = 1  # the share of the danger from other foes, where a charge would end, that it heeds
    crowded: float = 12  # off the claim on a foe whose combat has no room for one more squad
    sally: float = 80  # added to the claim on a sure win, when sitting in a station would not win the game
    door_caution: float = 0.7  # `caution`, for a garrison that has only to keep its door locked
    foresight: float = 1  # the share of a station's second flood that counts towards its first
    cooperates: bool = True  # its squads trade stations, and take a chance to squeeze past one another
    minds_fire: float = 0.4  # how much the enemy's shooting counts in its reply, beside a charge
    minds_long_charges: float = 0.3  # the same, for a charge from more than 12" away
    enemy_troops: float = 70  # added to `troops` for the enemy's, since only they can score against it
    second_wave: float | None = 14  # the claim on following another squad to a station that is in dispute


WEIGHTS = {
    Level.EASY: Weights(
        caution=0,
        wariness=0,
        runs=False,
        bars_doors=False,
        whim=30,
        hesitation=120,
        stations_from=4,
        troops=0,
        holding=0,
        synapse=0,
        pull=3,
        urgent_pull=7,
        urgency=0,
        queue=0,
        station_claim=45,
        racing=60,
        thrift=0,
        choosiness=0,
        storming=0,
        alarm=0,
        minds_morale=False,
        endgame=0,
        sprint=0,
        early_alarm=0,
        earned=0,
        lurking=0,
        reprisal=0,
        crowded=0,
        sally=0,
        door_caution=0,
        foresight=0,
        cooperates=False,
        clearing=2,
        enemy_troops=0,
        second_wave=None,
    ),
    Level.NORMAL: Weights(),
}
