from bot.engine import Play


class Silent(Play):
    """Keeps no log, for tests that roll one attack thousands of times."""

    def tell(self, *args, **kwargs):
        pass

    def note_luck(self, *args):
        pass
