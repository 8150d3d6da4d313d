"""What the core asks of groups."""

from game.store.kinds import Feature


class Roster(Feature):
    urls = "game.groups.roster.urls"
    open_routes = ("join-group",)
    needs_together = True
