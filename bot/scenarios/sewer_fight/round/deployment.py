"""Coming onto the board: deployment, infiltrators, reserves and deep strikes (SF-1, SF-5)."""

from collections.abc import Iterator

from bot.engine import Order, Play, Side, other
from bot.refusal import Refusal
from bot.scenarios.sewer_fight.board.formation import PlannedMove, pack
from bot.scenarios.sewer_fight.board.place_names import rank_name
from bot.scenarios.sewer_fight.board.positions import RANK_WIDTH, Board, base_width
from bot.scenarios.sewer_fight.model.orders import Deploy, DeployAll, Join, Reserve
from bot.scenarios.sewer_fight.model.state import Battle, Phase
from bot.systems.wh40k.model import stories
from bot.systems.wh40k.model.units import Presence, Squad
from bot.systems.wh40k.round.movement import dangerous_terrain, move_distance
from bot.systems.wh40k.round.readiness import may_lead

ZONE = 12
_NO_MANS_LAND = 4  # inches between the two halves of the sewer
_INFILTRATE_UNSEEN, _INFILTRATE_SEEN = 12, 18  # inches from the enemy
_SCOUT_CLEARANCE = 12


def waiting(battle: Battle) -> list[Squad]:
    """The active side's squads that are to be set down now."""
    if battle.phase is Phase.MOVE:
        return battle.squads(battle.active, Presence.ARRIVING)
    late = battle.phase is Phase.INFILTRATE
    squads = battle.squads(battle.active, Presence.UNDEPLOYED)
    return [squad for squad in squads if late or not (squad.infiltrates or squad.scouts)]


def zone(battle: Battle, side: Side) -> set[int]:
    """Within 12" of its entry, and further only as far as the army needs, in its own half."""
    tunnels = battle.tunnels
    home, away = (tunnels.distances(tunnels.entries[entry]) for entry in (side, other(side)))
    half = [r for r in range(len(home)) if r not in tunnels.site_of and away[r] - home[r] >= _NO_MANS_LAND]
    coming = (
        u
        for u in battle.units.values()
        if u.side == side and u.presence in (Presence.UNDEPLOYED, Presence.FIELD)
    )
    needed = sum(-(-len(unit.figures) // (RANK_WIDTH // base_width(unit))) for unit in coming)
    depths = sorted(home[rank] for rank in half)
    depth = max(ZONE, depths[min(needed, len(depths) - 1)])
    return {rank for rank in half if home[rank] <= depth}


def landing_spots(battle: Battle) -> list[int]:
    """SF-5: a deep strike lands at any manhole or entry, the enemy's too."""
    return list(dict.fromkeys((*battle.tunnels.manholes, *battle.tunnels.entries)))


class DeploymentArea:
    """Where one squad may be set down."""

    def __init__(self, board: Board, squad: Squad) -> None:
        self.board, self.squad = board, squad
        battle, tunnels = board.battle, board.tunnels
        self.home = tunnels.distances(tunnels.entries[squad.side])
        self.away = tunnels.distances(tunnels.entries[other(squad.side)])
        walls = board.walls(squad)
        if battle.phase is not Phase.MOVE:
            own, late = zone(battle, squad.side), battle.phase is Phase.INFILTRATE
            own |= self._hidden() if late and squad.infiltrates else set()
            own |= self._scouted(own) if late and squad.scouts else set()
            self.allowed = self.heads = own - walls
        elif squad.lead.deep_striking:
            self.allowed = set(range(len(tunnels.points))) - walls - tunnels.site_of.keys()
            self.heads = self.allowed.intersection(landing_spots(battle))
        else:
            entry = tunnels.entries[squad.side]
            inches = tunnels.spread([entry] * (entry not in walls), walls | tunnels.site_of.keys())
            self.allowed = set(inches)
            self.heads = {rank for rank in inches if inches[rank] < move_distance(squad)}

    def _hidden(self) -> set[int]:
        tunnels, enemy = self.board.tunnels, self.board.held[other(self.squad.side)]
        inches, watched = tunnels.spread(enemy, limit=_INFILTRATE_SEEN + 1), tunnels.lines_through(enemy)
        return {
            rank
            for rank, away in enumerate(self.away)
            if away > ZONE
            and (
                rank not in inches
                or (inches[rank] > _INFILTRATE_UNSEEN + 1 and not watched & tunnels.lines_through([rank]))
            )
        }

    def _scouted(self, start: set[int]) -> set[int]:
        """Where one move before the game would take it."""
        tunnels, walls = self.board.tunnels, self.board.walls(self.squad)
        too_near = tunnels.spread(self.board.held[other(self.squad.side)], limit=_SCOUT_CLEARANCE + 1)
        return tunnels.spread(start - walls, walls, move_distance(self.squad)).keys() - too_near

    def form_up(self, head: int) -> PlannedMove | None:
        if head not in self.heads:
            return None
        site_of = self.board.tunnels.site_of
        return pack(
            self.board,
            self.squad,
            head,
            self.allowed,
            last=lambda rank: self.home[rank] > self.home[head] or (rank in site_of and head not in site_of),
        )

    def is_behind(self, rank: int) -> bool:
        """Whether its way to the enemy's entry leads back through its own."""
        entry = self.board.tunnels.entries[self.squad.side]
        return rank != entry and self.away[rank] == self.away[entry] + self.home[rank]

    def _depth(self, rank: int) -> int:
        return -self.home[rank] if self.is_behind(rank) else self.home[rank]

    def spots(self) -> list[int]:
        """In each pipe and station, the foremost rank where it fits; and its own entry. Foremost first."""
        tunnels = self.board.tunnels
        if self.squad.lead.deep_striking:
            stretches = [[rank] for rank in sorted(self.heads)]
        else:
            pipes = (
                sorted(self.heads.intersection(pipe), key=lambda r: (-self._depth(r), r))
                for pipe in tunnels.pipes
            )
            stretches = [*pipes, *([room[-1]] for room in tunnels.rooms), [tunnels.entries[self.squad.side]]]
        found = {next((rank for rank in stretch if self.form_up(rank)), -1) for stretch in stretches} - {-1}
        return sorted(found, key=lambda rank: (self.away[rank], rank))


def offers(board: Board) -> Iterator[Order]:
    battle = board.battle
    squads = waiting(battle)
    if battle.phase is not Phase.MOVE:
        yield DeployAll()
    for squad in squads:
        yield from (Deploy(unit=squad.id, at=rank) for rank in DeploymentArea(board, squad).spots())
        if battle.phase is not Phase.MOVE:
            yield Reserve(unit=squad.id)
            if squad.deep_strikes:
                yield Reserve(unit=squad.id, deep_strike=True)
            yield from (Join(unit=squad.id, host=host.id) for host in squads if may_lead(squad, host))


def _waiting_squad(battle: Battle, id: str) -> Squad:
    squad = battle.squad(id)
    if all(squad.id != due.id for due in waiting(battle)):
        raise Refusal(f"{squad.label} is not one of the units to be set down now.")
    return squad


def deploy(battle: Battle, order: Deploy, play: Play) -> None:
    squad, board = _waiting_squad(battle, order.unit), Board(battle)
    if (march := DeploymentArea(board, squad).form_up(order.at)) is None:
        rule = "SF-5" if squad.lead.deep_striking else "SF-1"
        raise Refusal(
            f"{squad.label} may not be set down there, or does not fit. Pick a spot on offer.", rule
        )
    march.make()
    for unit in squad.units:
        unit.presence = Presence.FIELD
    where = rank_name(battle, order.at)
    if battle.phase is not Phase.MOVE:
        late = "infiltrates" if squad.infiltrates else "scouts ahead"
        verb = late if battle.phase is Phase.INFILTRATE else "deploys"
        story = stories.act(squad, verb if verb == "deploys" else f"{verb} to {where}")
        play.tell("SF-1", f"{squad.label} {verb}: {where}.", side=squad.side, story=story)
        return
    squad.note(moved=True, move_spent=True, landed=squad.lead.deep_striking)
    if squad.lead.deep_striking:
        text = f"{squad.label} deep strikes into {where}, with no scatter."
        play.tell("SF-5", text, side=squad.side, story=stories.act(squad, f"drops into {where}"))
        dangerous_terrain(play, [member for member in squad.members if member.figure.at in board.obstacles])
    else:
        text = f"{squad.label} marches in from its entry: {where}."
        play.tell("40K-RESERVES", text, side=squad.side, story=stories.act(squad, "marches in"))


def reserve(battle: Battle, order: Reserve, play: Play) -> None:
    squad = _waiting_squad(battle, order.unit)
    if order.deep_strike and not squad.deep_strikes:
        raise Refusal(f"{squad.label} cannot deep strike. It can wait in reserve and walk in.", "SF-5")
    for unit in squad.units:
        unit.presence, unit.deep_striking = Presence.RESERVE, order.deep_strike
    play.tell(
        "40K-RESERVES",
        f"{squad.label} waits in reserve{', to deep strike' * order.deep_strike}.",
        side=squad.side,
    )


def join_before_deploying(battle: Battle, order: Join, play: Play) -> None:
    character, host = _waiting_squad(battle, order.unit), _waiting_squad(battle, order.host)
    if not may_lead(character, host):
        raise Refusal(f"{character.label} cannot join {host.label}.", "40K-CHARACTERS")
    character.lead.joined = host.id
    play.tell("40K-CHARACTERS", f"{character.label} joins {host.label}.", side=host.side)


def deploy_all(battle: Battle, play: Play) -> None:
    """Characters join the largest troops, and the squads spread over the foremost spots."""
    for id in [squad.id for squad in waiting(battle)]:
        character = battle.squad(id)  # read afresh, since another character may just have joined it
        hosts = [host for host in waiting(battle) if may_lead(character, host) and host.lead.is_scoring]
        if hosts := [host for host in hosts if host.lead.card.type is character.lead.card.type]:
            host = min(hosts, key=lambda host: (len(host.units), -host.size))
            join_before_deploying(battle, Join(unit=character.id, host=host.id), play)
    for squad in sorted(waiting(battle), key=lambda squad: -squad.size):
        _set_down(battle, squad, play)


def _set_down(battle: Battle, squad: Squad, play: Play) -> None:
    board = Board(battle)
    area, tunnels = DeploymentArea(board, squad), board.tunnels
    if spots := area.spots():
        manned = {tunnels.pipe_of(rank) for rank in board.held[squad.side] - tunnels.junctions}
        at = min(
            spots, key=lambda r: (area.is_behind(r), area.away[r] + ZONE * (tunnels.pipe_of(r) in manned))
        )
        if area.is_behind(at):
            at = next(rank for rank in sorted(area.heads, key=area.away.__getitem__) if area.form_up(rank))
        deploy(battle, Deploy(unit=squad.id, at=at), play)
        return
    for unit in squad.units:
        unit.presence = Presence.RESERVE
    rule = "SF-5" if squad.lead.deep_striking else "SF-1"
    play.tell(rule, f"{squad.label} has nowhere to stand, and waits in reserve.", side=squad.side)


def bring_on_the_rest(battle: Battle, play: Play) -> None:
    """Reserves that have been rolled for must arrive, if there is room."""
    for squad in waiting(battle):
        _set_down(battle, squad, play)
