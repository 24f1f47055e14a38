"""A player at their /gang page, through the real bot. It counts their presses."""

from bot.demo.screen import controls_of, plain, text_of
from tests.harness import answers, control


class Player:
    def __init__(self, club, member):
        self.club, self.member, self.presses, self.message = club, member, 0, None
        club.bot.limiter.admit = lambda user: True

    def _show(self, result):
        assert result.acknowledged
        self.result = result
        self.message = next((m for m in answers(result) if controls_of(m)), self.message)
        return self

    async def open(self, **options):
        return self._show(await self.club.slash(self.member, "gang", **options))

    async def press(self, *labels, on=None):
        for label in labels:
            self.presses += 1
            self._show(await control(on or self.message, label).use(self.member))
        return self

    async def fill(self, label, on=None, **given):
        await self.press(label, on=on)
        self.presses += 1
        return self._show(await self.member.submit_modal(self.result, given))

    @property
    def text(self):
        return plain(text_of(self.message))

    @property
    def labels(self):
        return [each.label for each in controls_of(self.message)]

    def offers(self, words):
        return any(words in label for label in self.labels)
