"""`/help` and `/rule`."""

from bot.present import rule_texts
from bot.refusal import Refusal
from bot.registry import OWN, ScenarioChoice, parts_of
from bot.service.belongings import scenarios
from bot.store.belongings import house_rules
from bot.store.records import Game
from bot.ui.ask import Ask
from bot.ui.cog import Cog, pressed, slash
from bot.ui.help import rule_page, topic_page, topics


async def _topic_titles(ask: Ask) -> dict[str, str]:
    return {key: topic.title for key, topic in topics().items()}


async def _rule_titles(ask: Ask) -> dict[str, str]:
    files = await house_rules.texts(ask.db, ask.guild)
    own = await ask.games.work(lambda: rule_texts.house_texts(files)) if files else {}
    abilities = {
        id: f"{text.heading}, {book.title}" for id, (book, text) in (own | rule_texts.ability_texts()).items()
    }
    texts = rule_texts.rule_texts() | rule_texts.scenario_texts(await _scenarios(ask, await _game_here(ask)))
    return {id: rule.heading for id, (_, rule) in texts.items()} | abilities


async def _game_here(ask: Ask) -> Game | None:
    try:
        game, _ = await ask.games.load(await ask.games.find(ask.caller), ask.caller.guild)
    except Refusal:
        return None
    return game


def _books_of(game: Game | None) -> tuple[str, ...]:
    if game is None:
        return ()
    declared = game.scenario == OWN or parts_of(game.scenario).file
    return rule_texts.SCENARIO_BOOK if declared else game.scenario, game.rules.system


async def _scenarios(ask: Ask, game: Game | None) -> dict[str, ScenarioChoice]:
    """By title. An open game's is as it was when the game began, whatever has been uploaded since."""
    found = scenarios.by_title(await scenarios.offered(ask.db, ask.guild))
    if game and game.is_open and game.scenario_file:
        found[game.rules.title] = ScenarioChoice(id=game.scenario, file=game.scenario_file)
    return found


class Help(Cog):
    @slash("help", anywhere=True, topic=("What you want to know about", _topic_titles))
    async def help(self, ask: Ask, topic: str = "start") -> None:
        """How to play your first game, and all else that the bot can do."""
        await ask.whisper(topic_page(topic))

    @pressed("help")
    async def press_help(self, ask: Ask, topic: str) -> None:
        await ask.show(topic_page(topic or ask.choice))

    @slash("rule", anywhere=True, query=("An id such as TB-5, or a few words", _rule_titles))
    async def rule(self, ask: Ask, query: str) -> None:
        """Look up a rule, with our ruling on it, or a skill, a trait or a scenario."""
        game, files = await _game_here(ask), await house_rules.texts(ask.db, ask.guild)
        known = await _scenarios(ask, game)
        await ask.say(await ask.games.work(lambda: rule_page(query[:200], _books_of(game), files, known)))

    @pressed("rule")
    async def pick_rule(self, ask: Ask) -> None:
        query, files = ask.choice, await house_rules.texts(ask.db, ask.guild)
        known = await _scenarios(ask, await _game_here(ask))
        await ask.show(await ask.games.work(lambda: rule_page(query, (), files, known)))
