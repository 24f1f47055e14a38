"""Who may use each command and control. Everyone else must be refused, with nothing changed.

Each line is a request that is good in itself, in a stage of `access_stages`, whose facts it may quote.
A control with no fields given is pressed as the bot offered it in that stage.
"""

from dataclasses import dataclass, field

from bot.ui.ids import digest
from tests.campaign.league import gang_file
from tests.faults.access_stages import SCENARIO_FILE, TUG, map_file
from tests.house_rules.files import example

PLAYER, OPPONENT, REFEREE, SPECTATOR, MODERATOR, OWNER = (
    frozenset([name]) for name in ("player", "opponent", "referee", "spectator", "moderator", "owner")
)
ORGANISER = REFEREE
PLAYERS = PLAYER | OPPONENT
IN_GAME = PLAYERS | REFEREE
ANYONE = IN_GAME | SPECTATOR | MODERATOR | OWNER
OUTSIDERS = ANYONE - PLAYERS


@dataclass
class Command:
    who: frozenset
    stage: str
    options: dict = field(default_factory=dict)


@dataclass
class Control:
    who: frozenset
    stage: str
    fields: str | None = None
    value: str | None = None
    answers: dict | None = None
    local: bool = True  # it names something of one server's, so from any other it must be refused


def command(who, stage, /, **options):
    return Command(who, stage, options)


RATS = {"gang": "Rats"}
JUVE = "Kid, juve: 6 5 5 3 3 1 3 1 7 8 8 8 stub gun"

COMMANDS = {
    "help": command(ANYONE, "lobby"),
    "rule": command(ANYONE, "lobby", query="TB-5"),
    "privacy": command(PLAYER | OWNER, "lobby", user_id="{player}"),
    "status": command(OWNER, "lobby"),
    "settings": command(MODERATOR, "lobby"),
    # Dice
    "roll": command(ANYONE, "board", dice="d6"),
    "odds": command(ANYONE, "lobby", dice="d6"),
    "dice save": command(ANYONE, "belongings", name="mine", dice="d6"),
    "dice list": command(ANYONE, "belongings"),
    "dice delete": command(PLAYER, "belongings", name="secret charge"),
    "dice reveal": command(PLAYER, "board", number="{secret}"),
    # The referee's rolls
    "shoot": command(ANYONE, "toll_bridge", shooter="4+", target="{first}"),
    "fight": command(ANYONE, "toll_bridge", attacker="4+", target="{first}"),
    "check": command(ANYONE, "toll_bridge", stat="Cool", fighter="{first}"),
    "bottle": command(ANYONE, "toll_bridge", crew=7, down=2),
    "injury": command(ANYONE, "toll_bridge", fighter="{first}"),
    "fall": command(ANYONE, "toll_bridge", fighter="{first}", height=4.0),
    "volley": command(ANYONE, "sewer_fight", firers="5 BS4", target="{enemy}"),
    "assault": command(ANYONE, "sewer_fight", attackers="{unit}", defenders="{enemy}"),
    "morale": command(ANYONE, "sewer_fight", unit="{unit}"),
    "floodhit": command(ANYONE, "sewer_fight", unit="{enemy}"),
    "doorhit": command(ANYONE, "sewer_fight", attackers="BS4", weapon="meltagun"),
    # Games
    "game new": command(ANYONE, "belongings", scenario=TUG),
    "game import": command(ANYONE, "belongings", file="{export}"),
    "challenge": command(ANYONE, "belongings", scenario=TUG),
    "watch": command(ANYONE, "board"),
    "record": command(ANYONE, "finished", user="{player_member}"),
    "game join": command(ANYONE, "lobby"),
    "game leave": command(PLAYER, "lobby"),
    "game bot": command(PLAYER | REFEREE, "board", side="A"),
    "game option": command(IN_GAME, "full_lobby", name="goal", value="1"),
    "game start": command(IN_GAME, "full_lobby"),
    "game concede": command(PLAYERS, "table"),
    "game draw": command(PLAYERS, "table"),
    "game abandon": command(IN_GAME | MODERATOR, "table"),
    "game clock": command(PLAYERS, "table", hours=24),
    "game back": command(OPPONENT, "standing_in"),
    "game release": command(MODERATOR, "damaged"),
    **{f"game {word}": command(ANYONE, "board") for word in ("log", "export", "report")},
    "game replay": command(ANYONE, "finished"),
    **{word: command(ANYONE, "board") for word in ("board", "games", "luck")},
    "messages": command(ANYONE, "board", form="long"),
    "card": command(ANYONE, "board", piece="A1"),
    "place": command(PLAYER, "board", piece="A1", where="the mud"),
    "undo": command(IN_GAME, "board"),
    "queue": command(PLAYER, "board", side="A"),
    "plan": command(PLAYER, "board", side="A"),
    "standing": command(PLAYER, "board", side="A"),
    "endphase": command(IN_GAME, "table"),
    "done": command(PLAYERS, "table"),
    "referee correct": command(REFEREE, "table", subject="Rope", fact="position", value="1"),
    "referee appoint": command(REFEREE | MODERATOR, "table", user="{newcomer}"),
    "referee replace": command(REFEREE, "board", user="{newcomer}"),
    "referee pass": command(REFEREE, "board"),
    "referee forfeit": command(REFEREE, "board"),
    # The scenarios at a real table
    "bridge status": command(IN_GAME, "toll_bridge", fighter="{first}", status="pinned"),
    "bridge wound": command(IN_GAME, "toll_bridge", fighter="{first}", flesh_wounds=1),
    "bridge ammo": command(IN_GAME, "toll_bridge", fighter="{first}", weapon="{weapon}"),
    "bridge fall": command(IN_GAME, "toll_bridge", fighter="{first}", height=4.0),
    "bridge show": command(ANYONE, "toll_bridge"),
    "river leap": command(IN_GAME, "toll_bridge", fighter="{second}", where="north bank"),
    "river row": command(IN_GAME, "toll_bridge", fighter="{second}"),
    "river fall": command(IN_GAME, "toll_bridge", fighter="{first}"),
    "flood": command(IN_GAME, "sewer_fight", unit="{keeper}"),
    "station door": command(IN_GAME, "sewer_fight", station="1", door="broken"),
    "station show": command(ANYONE, "sewer_fight"),
    "unit losses": command(IN_GAME, "sewer_fight", unit="{keeper}", models=1),
    "unit status": command(IN_GAME, "sewer_fight", unit="{keeper}", status="pinned"),
    "unit shot": command(IN_GAME, "sewer_fight", unit="{unit}", target="{enemy}"),
    "unit charge": command(IN_GAME, "sewer_fight", unit="{unit}", target="{enemy}", stood_still=False),
    # House rules
    "declare": command(PLAYER, "declared", piece="A2", reason="Old song", roll="save", effect="+1"),
    "house-rules upload": command(
        MODERATOR, "declared", game="necromunda", file=("sump.toml", example().encode())
    ),
    "house-rules list": command(MODERATOR, "declared"),
    **{f"house-rules {word}": command(MODERATOR, "declared", name="sump") for word in ("download", "delete")},
    # A person's own things
    "map upload": command(PLAYER | MODERATOR, "belongings", file=map_file("Delta Prime")),
    "map delete": command(PLAYER | MODERATOR, "belongings", name="Delta Prime"),
    "cleanup": command(PLAYER | MODERATOR, "belongings", user="{player_member}"),
    "map list": command(ANYONE, "belongings"),
    "scenario upload": command(PLAYER | MODERATOR, "belongings", file=SCENARIO_FILE),
    "scenario delete": command(PLAYER | MODERATOR, "belongings", name="Dock Brawl"),
    "scenario download": command(ANYONE, "belongings", name="Dock Brawl"),
    "scenario list": command(ANYONE, "belongings"),
    **{f"reminders {word}": command(ANYONE, "lobby") for word in ("show", "anytime", "off", "on")},
    "reminders after": command(ANYONE, "lobby", hours=5),
    "reminders quiet": command(ANYONE, "lobby", start="22:00", end="08:00", timezone="UTC"),
    "reminders holiday": command(ANYONE, "lobby", days=5),
    "reminders dm": command(ANYONE, "lobby", on=True),
    "roster upload": command(ANYONE, "belongings", file=gang_file()),
    **{f"roster {word}": command(ANYONE, "belongings") for word in ("paste", "list")},
    "roster new": command(ANYONE, "belongings", game="necromunda"),
    "roster template": command(ANYONE, "belongings", game="necromunda", format="csv"),
    "roster resume": command(PLAYER, "belongings"),
    **{
        f"roster {word}": command(PLAYER, "belongings", name="Hidden Hand")
        for word in ("view", "edit", "download", "delete")
    },
    # Campaigns
    "campaign create": command(ANYONE, "belongings", name="Another", scenario=TUG),
    **{
        f"campaign {word}": command(ANYONE, "campaign")
        for word in ("list", "standings", "history", "download")
    },
    "campaign gang": command(ANYONE, "campaign", **RATS),
    "gang": command(PLAYER | ORGANISER, "campaign", **RATS),
    "campaign doc": command(ANYONE, "campaign", **RATS),
    "campaign join": command(OUTSIDERS, "challenged", roster="Blues"),
    "campaign upload": command(PLAYER | ORGANISER, "campaign", file=gang_file(credits=7), **RATS),
    "campaign leave": command(PLAYER | ORGANISER, "campaign", **RATS),
    "campaign challenge": command(PLAYER | ORGANISER, "campaign", opponent="Vipers", **RATS),
    "campaign review": command(ANYONE, "campaign"),
    "campaign pair": command(ORGANISER, "challenged"),
    "campaign end": command(ORGANISER | MODERATOR, "challenged"),
    "campaign move": command(ORGANISER, "held_elsewhere"),
    "campaign cards": command(ORGANISER, "campaign"),
    "campaign record": command(ORGANISER, "challenged", result="won", opponent="Vipers", **RATS),
    "campaign advance": command(ORGANISER, "campaign", fighter="Bob", gain="Toughness", xp=5, **RATS),
    "campaign purchase": command(ORGANISER, "campaign", item="Lasgun", price=15, **RATS),
    "campaign injure": command(ORGANISER, "campaign", fighter="Bob", injury="Eye Injury", **RATS),
    "campaign correct": command(ORGANISER, "challenged", fact="extra points", value="2", **RATS),
    "campaign cancel": command(ORGANISER, "paired", battle="1"),
    "campaign transfer": command(ORGANISER | MODERATOR, "challenged", to="{newcomer}"),
    "campaign delete": command(ORGANISER | MODERATOR, "ended", campaign="Sump War"),
}

CONTROLS = {
    "help": Control(ANYONE, "lobby", "start", local=False),
    "rule": Control(ANYONE, "lobby", "", "TB-5", local=False),
    "quick-game": Control(ANYONE, "belongings", TUG, local=False),
    "games": Control(ANYONE, "board", "0", local=False),
    **{verb: Control(PLAYER | OWNER, "lobby", "{player}", local=False) for verb in ("my-data", "forget")},
    "forget-now": Control(PLAYER | OWNER, "lobby", "{player}|1", local=False),
    "cleanup": Control(PLAYER | MODERATOR, "belongings", "{player}", "maps", local=False),
    "cleanup-now": Control(PLAYER | MODERATOR, "belongings", "{player}|maps|1", local=False),
    "settings": Control(MODERATOR, "lobby", "", local=False),
    "settings-pick": Control(MODERATOR, "lobby", "channels", local=False),
    "settings-scenario": Control(MODERATOR, "lobby", "", digest(TUG), local=False),
    "settings-option": Control(MODERATOR, "lobby", digest(TUG), "goal", local=False),
    "settings-default": Control(
        MODERATOR, "lobby", f"{digest(TUG)}|goal", answers={"answer": ["1"]}, local=False
    ),
    "settings-clear": Control(MODERATOR, "lobby", digest(TUG), local=False),
    # Games
    "watch": Control(ANYONE, "board", "0", local=False),
    "watch-game": Control(ANYONE, "board", "", "{game}"),
    "rematch": Control(PLAYER, "rematch_offered", "{game}"),
    "rematch-agreed": Control(PLAYER, "rematch_offered"),
    "join": Control(ANYONE, "lobby", "{game}|1"),
    "leave": Control(PLAYER, "lobby"),
    "solo": Control(PLAYER | REFEREE, "lobby"),
    "bring": Control(PLAYER, "lobby"),
    "brought": Control(PLAYER, "lobby", "{game}", answers={"0": ["Reds"]}),
    "option": Control(IN_GAME, "full_lobby"),
    "set-option": Control(IN_GAME, "full_lobby", "{game}|goal", answers={"answer": ["1"]}),
    "start": Control(IN_GAME, "full_lobby", "{game}"),
    "play": Control(PLAYER, "board", "{rest}"),
    "form": Control(PLAYER, "board", "{game}|{version}||shout", answers={"words": "Heave!"}),
    "offer": Control(PLAYER, "board"),
    "undo": Control(IN_GAME, "board", "{game}|{version}"),
    "answer": Control(PLAYER, "board"),
    "concede": Control(PLAYER, "table", "{game}|0"),
    "done": Control(PLAYERS, "table"),
    "log": Control(ANYONE, "board", "{game}|0|99|0|"),
    "whole-board": Control(ANYONE, "board", "{game}"),
    "long-form": Control(ANYONE, "board", "1", local=False),
    "cards": Control(ANYONE, "board", "{game}|A1"),
    "card": Control(ANYONE, "board", "{game}|0", "A1"),
    **{verb: Control(ANYONE, "finished", "{game}") for verb in ("battle-report", "export", "replay")},
    "ending": Control(IN_GAME, "finished", "", "{game}"),
    "resume": Control(IN_GAME, "stranded", "", "{game}"),
    "seat": Control(ANYONE, "imported", "{game}|1"),
    "seat-bot": Control(PLAYER, "imported", "{game}"),
    **{
        f"clock-{word}": Control(REFEREE, "overdue", "{game}|{version}|{deadline}")
        for word in ("pass", "replace")
    },
    "clock-bot": Control(IN_GAME, "overdue", "{game}|{version}|{deadline}"),
    "clock-forfeit": Control(REFEREE, "overdue", "{game}|{version}|{deadline}|1"),
    "clock-successor": Control(REFEREE, "overdue", "{game}|{version}|{deadline}", "{newcomer_id}"),
    "declare": Control(PLAYER, "declared", "{game}|A2"),
    "declared": Control(
        PLAYER,
        "declared",
        "{game}|A2",
        answers={"reason": [digest("Old song")], "roll": ["save"], "effect": ["+1"]},
    ),
    "object": Control(PLAYERS, "declared"),
    "let-stand": Control(OPPONENT, "declared"),
    # Orders in advance
    "queue": Control(PLAYERS, "board", "{game}"),
    **{verb: Control(PLAYER, "board", "{game}|0") for verb in ("queue-page", "clear-queue", "standing")},
    "plan": Control(PLAYERS, "board", "{game}"),
    **{verb: Control(PLAYER, "board", "{game}|0") for verb in ("plan-page", "plan-afresh")},
    "plan-accept": Control(PLAYER, "board", "{game}|0|key"),
    "plan-piece": Control(PLAYER, "board", "{game}|0|key", "A1"),
    "plan-instead": Control(PLAYER, "board", "{game}|0|key|A1", "key"),
    "plan-move": Control(PLAYER, "board", "{game}|0|key|A1|first"),
    "queue-piece": Control(PLAYER, "board", "{game}|0|0", "A2"),
    "queue-first": Control(PLAYER, "board", "{game}|0|A2|0", "heave"),
    "queue-else": Control(PLAYER, "board", "{game}|0|A2|heave|0", "rest"),
    "queue-only": Control(PLAYER, "board", "{game}|0|A2|pull"),
    "unqueue": Control(PLAYER, "board"),
    "run-queue": Control(PLAYER, "board", "{game}|{version}"),
    "standing-order": Control(PLAYER, "board", "{game}|0", "cheer"),
    "set-standing": Control(PLAYER, "board", "{game}|0|cheer", answers={"answer": ["yes"]}),
    # Rosters
    "roster-paste": Control(ANYONE, "belongings", "", answers={"text0": JUVE}, local=False),
    "roster-view": Control(PLAYER, "belongings", "{roster}|0"),
    "roster-edit": Control(PLAYER, "belongings", "{roster}"),
    "roster-page": Control(PLAYER, "belongings", "{draft_id}|0"),
    "roster-drop": Control(PLAYER, "belongings", "{draft_id}"),
    "roster-pick": Control(PLAYER, "belongings", "{draft}", "0"),
    "roster-arm": Control(PLAYER, "belongings", "{draft}", "new"),
    "roster-open": Control(PLAYER, "belongings", "{draft}|name"),
    "roster-entry": Control(PLAYER, "belongings", "{draft}|3", answers={"name": ""}),
    "roster-weapon": Control(
        PLAYER, "belongings", "{draft}", answers={"weapon": "Autogun", "profile": 'E 2" - - S+2 -1 1 - Melee'}
    ),
    "roster-more": Control(PLAYER, "belongings", "{draft}", answers={"text0": JUVE}),
    "roster-name": Control(PLAYER, "belongings", "{draft}", answers={"name": "Renamed"}),
    "roster-save": Control(PLAYER, "belongings", "{draft}|0"),
    # Campaigns
    **{f"camp-{word}": Control(ANYONE, "campaign") for word in ("table", "log", "roster", "review", "doc")},
    "camp-open": Control(ANYONE, "campaign", "", "{campaign}"),
    "camp-look": Control(ANYONE, "campaign", "{campaign}", "1"),
    "camp-download": Control(ANYONE, "campaign", "{campaign}"),
    "camp-join": Control(OUTSIDERS, "challenged", "{campaign}"),
    "camp-joined": Control(OUTSIDERS, "challenged", "{campaign}", answers={"answer": ["Blues"]}),
    "camp-answer": Control(OPPONENT | ORGANISER, "challenged"),
    "camp-pick": Control(PLAYER | ORGANISER, "campaign", "{pick}"),
    **{f"camp-{word}": Control(PLAYER | ORGANISER, "campaign") for word in ("spend", "release", "treat")},
    "gang": Control(PLAYER | ORGANISER, "campaign"),
    "gang-own": Control(ANYONE, "campaign", "{campaign}"),
    "gang-after": Control(ANYONE, "in_battle", "{game}"),
    "gang-file": Control(ANYONE, "campaign", "{campaign}|1"),
    "gang-found": Control(OUTSIDERS, "campaign", "{campaign}", answers={"house": ["orlock"], "name": "Eels"}),
    "camp-decide": Control(ORGANISER, "campaign"),
    "camp-deck": Control(ORGANISER, "campaign", "{campaign}", answers={"answer": ""}),
    "camp-pair": Control(ORGANISER, "challenged", "{campaign}|0"),
    "camp-end": Control(ORGANISER | MODERATOR, "challenged", "{campaign}"),
    "camp-thread": Control(IN_GAME, "paired", "{campaign}|1"),
    "camp-here": Control(IN_GAME, "paired", "{campaign}|1"),
    "camp-dice": Control(ANYONE, "campaign", "{campaign}"),
    "camp-publish": Control(IN_GAME, "campaign", "{campaign}"),
    "camp-replay": Control(ORGANISER, "called_off", "{campaign}|1"),
    "camp-delete": Control(ORGANISER | MODERATOR, "ended", "{campaign}"),
    "camp-setup": Control(ANYONE, "choosing", "{campaign}"),
    **{f"camp-{word}": Control(ORGANISER, "choosing", "{campaign}") for word in ("auto", "cards")},
    "camp-switch": Control(ORGANISER, "choosing", "{campaign}|underdog|1"),
    "camp-extend": Control(ORGANISER, "choosing", "{campaign}|{deadline}"),
    "camp-ask": Control(ORGANISER, "choosing", "{campaign}|rounds"),
    "camp-set": Control(
        ORGANISER, "choosing", "{campaign}|territories", answers={"list": "Pit", "territory": "1"}
    ),
    "camp-option": Control(ORGANISER, "choosing", "{campaign}", "round_limit"),
    "camp-optioned": Control(ORGANISER, "choosing", "{campaign}|round_limit", answers={"answer": "6"}),
    "camp-choose": Control(OPPONENT | ORGANISER, "choosing", "{campaign}|1"),
    "camp-chosen": Control(
        OPPONENT | ORGANISER, "choosing", "{campaign}|1", answers={"scenario": ["bad-blood"]}
    ),
}
