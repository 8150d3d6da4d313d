"""What the core asks of matches. Each is whole in its run, so it is exported and merged with that."""

from django.utils.translation import pgettext_lazy

from game import clock, models
from game.pages.game import ENDING_STAYS_MS
from game.store.kinds import RunKind
from game.store.matches import MATCH_KIND


class Matches(RunKind):
    urls = "game.matches.urls"
    name = MATCH_KIND
    title = pgettext_lazy("a game against a rival", "Match")
    may_restart = False
    has_free_help = False

    def is_resumed(self, run: models.Run) -> bool:
        return not run.over or clock.now() - run.touched <= ENDING_STAYS_MS
