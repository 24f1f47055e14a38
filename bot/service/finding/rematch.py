"""The same game again, in the same channel: its scenario, sides, rosters and options."""

from bot.engine import SIDES, Weight
from bot.refusal import Refusal
from bot.service import access, limits
from bot.service.agreement import consent
from bot.service.belongings import maps
from bot.service.change import Caller, Change
from bot.service.games import Games
from bot.service.seating import lobby
from bot.service.server import admission, settings
from bot.store import games as stored
from bot.store.finding import setups
from bot.store.records import FORGOTTEN, SIDE_LETTERS, Game, Person, Seat


def is_possible(game: Game) -> bool:
    """Whether both sides still have someone to play them. A campaign arranges its own battles."""
    seated = all(seat.taken for seat in game.seats) and FORGOTTEN.id not in game.players
    return seated and bool(game.players) and game.battle is None


async def ask(
    games: Games, caller: Caller, game_id: int, *, may_pin: bool, only_agreeing: bool = False
) -> list[Change]:
    """Ask the opponent, or agree if they have asked. Gives the old game's change, then any new game's."""
    async with games.changing(caller, game_id) as old:
        game, request = old.game, old.game.request
        await _require_possible(old)
        agreeing = request if request and request.kind == "rematch" and caller.id in request.asked else None
        if agreeing:
            game.request = None
            old.note("agrees to a rematch.", caller.person)
        elif only_agreeing:
            raise Refusal("No offer of a rematch is waiting for your answer, so nothing was changed.")
        elif opponents := [player for player in game.players if player != caller.id]:
            await admission.admit(games.db, caller, "games")
            await limits.require_room(games.db, caller)
            consent.ask_rematch(old, opponents)
            return [old]
        else:
            old.quiet = True
        again = _same_again(game, agreeing.by if agreeing else caller.person, may_pin=may_pin)
        return [old, await games.create(caller, again, lambda change: _begin(change, game))]


async def _require_possible(old: Change) -> None:
    game, caller = old.game, old.caller
    access.own_side(game, caller.id)
    if game.is_open:
        raise Refusal("This game is not over yet. Finish it first.")
    if game.battle is not None:
        raise Refusal("This was a campaign battle. Ask for another with /campaign challenge.")
    if not is_possible(game) or old.snapshot is None:
        raise Refusal("There is nobody to play this game again with. Find someone with /challenge.")
    if game.channel != caller.channel:
        raise Refusal("A rematch is played where the game was. Ask for it there, or use /game new.")
    if game.grown.spare_lines >= limits.MOST_SPARE_LINES:
        raise Refusal("This game's log is full. Start another with /game new.")
    if await stored.open_in_channel(old.db, caller.guild, caller.channel):
        raise Refusal("This channel has another game now. Wait for it to end, or use /game new elsewhere.")


def _same_again(game: Game, referee: Person, *, may_pin: bool) -> Game:
    # A player for whom the bot stood in has their side back.
    one, two = (Seat(player=seat.player, bot=None if seat.player else seat.bot) for seat in game.seats)
    return Game(
        guild=game.guild,
        channel=game.channel,
        scenario=game.scenario,
        scenario_file=game.scenario_file,
        mode=game.mode,
        referee=referee,
        seats=(one, two),
        options=dict(game.options),
        may_pin=may_pin,
    )


async def _begin(change: Change, old: Game) -> None:
    game = change.game
    change.note(f"A rematch of game {old.id}.", weight=Weight.HEADLINE)
    lobby.prepare(change, settings.Defaults())
    if setup := await setups.load(change.db, old.id):
        game.own_map, game.own_map_name = setup.own_map, old.own_map_name
        for seat, roster in zip(game.seats, setup.rosters, strict=True):
            seat.roster = roster
        # With no lobby before it, the pinned board would land below the first controls.
        game.may_pin = False
        await lobby.set_out(change)
        if game.referee.id != change.caller.id and not (post := change.posts[-1]).pings:
            post.pings, post.call = (game.referee.id,), "Your rematch has begun."
    else:
        await _find_by_name(change, old)
        change.report(game.players, "Your rematch is ready. Check its rosters, and press Start.")


async def _find_by_name(change: Change, old: Game) -> None:
    """An import, or a game of release 1.0, has only names to go by. So its players check the lobby."""
    game = change.game
    for side in SIDES:
        name, owner = old.seats[side].roster_name, game.seats[side].player or game.referee
        own = await lobby.rosters_for(change.db, Caller(game.guild, 0, owner), change.rules)
        if name in own:
            lobby.seat_roster(change, side, own[name])
        else:
            change.note(f"Side {SIDE_LETTERS[side]}'s roster, {name}, is not saved here. Pick another.")
    if name := old.own_map_name:
        if own_map := (await maps.of_scenario(change.db, game.guild, game.scenario)).get(name):
            game.own_map, game.own_map_name = own_map.text, name
        else:
            change.note(f"The map {name} is not on this server. Pick another.")
