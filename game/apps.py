from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.utils.module_loading import import_string

from game.store.database.pooling import notice_pooler

# Their sections stand in this order in the navigation.
FEATURES = (
    "game.data.hooks.YourData",
    "game.switching.hooks.Switching",
    "game.owner.backups.hooks.Backups",
    "game.invitations.hooks.Invitations",
    "game.review.hooks.Review",
    "game.puzzles.hooks.Puzzles",
    "game.adventure.hooks.Adventure",
    "game.study.hooks.Study",
    "game.matches.hooks.Matches",
    "game.players.names.Names",
    "game.together.daily.hooks.DailyRuns",
    "game.together.race.hooks.RaceRuns",
    "game.together.race.hooks.PuzzleRounds",
    "game.together.share.hooks.SharedLinks",
    "game.skill.rating.hooks.Rating",
    "game.skill.habits.hooks.Habits",
    "game.skill.opponents.hooks.Opponents",
    "game.skill.you.hooks.You",
    "game.groups.roster.hooks.Roster",
    "game.groups.challenges.hooks.Duels",
    "game.groups.classes.hooks.GroupRooms",
    "game.groups.assignments.hooks.SetPuzzles",
    "game.groups.projector.hooks.Projector",
    "game.groups.seasons.hooks.Seasons",
    "game.groups.page.hooks.GroupPage",
    "game.together.feeds.hooks.Feeds",
    "game.friends.hooks.Friends",
    "game.owner.hooks.Owner",  # It bars what the others have merged, so it comes after them.
)


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        from game.store.kinds import register

        connection_created.connect(notice_pooler)
        for feature in FEATURES:
            register(import_string(feature)())
