from game.store.kinds import Feature


class Feeds(Feature):
    """Serves every feature's `feeds`."""

    urls = "game.together.feeds.urls"
    needs_together = True
