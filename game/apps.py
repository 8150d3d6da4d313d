from django.apps import AppConfig


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        from game.store.kinds import register
        from game.together.daily.hooks import DailyRuns
        from game.together.names import Names
        from game.together.race.hooks import RaceRuns
        from game.together.share.hooks import SharedLinks

        # With BLOCKFIT_TOGETHER=off too: their data is kept, so it is still exported, merged and verified.
        for feature in (Names(), DailyRuns(), RaceRuns(), SharedLinks()):
            register(feature)
