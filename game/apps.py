from django.apps import AppConfig
from django.db.backends.signals import connection_created

from game.store.pooling import notice_pooler


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        from game.pages.navigation import added_sections
        from game.puzzles.hooks import Puzzles
        from game.puzzles.navigation import puzzle_sections
        from game.store.kinds import register
        from game.together.daily.hooks import DailyRuns
        from game.together.names import Names
        from game.together.navigation import together_sections
        from game.together.race.hooks import RaceRuns
        from game.together.share.hooks import SharedLinks

        connection_created.connect(notice_pooler)
        # With BLOCKFIT_TOGETHER=off too: their data is kept, so it is still exported, merged and verified.
        for feature in (Names(), DailyRuns(), RaceRuns(), SharedLinks(), Puzzles()):
            register(feature)
        added_sections.extend([puzzle_sections, together_sections])
