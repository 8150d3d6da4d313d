from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game import models
from game.store.audit import audit_player
from game.store.database.snapshot import snapshot
from game.store.kinds import features
from game.store.site.preparing import require_tables


class Command(BaseCommand):
    help = "Replays every log and reports any summary, checkpoint or record that differs. Safe while serving."

    def handle(self, *args: Any, **options: Any) -> None:
        require_tables()
        problems = runs = 0
        # Players with no device belong to tasks, and those who are busy are in the middle of a merge.
        players = list(
            models.Player.objects.exclude(devices=None).order_by("id").values_list("id", flat=True)
        )
        for player_id in players:
            with snapshot():
                if not models.Player.objects.filter(pk=player_id, is_busy=False).exists():
                    self.stdout.write(f"Skipped player {player_id}, whose runs are being merged or deleted.")
                    continue
                runs += models.Run.objects.filter(player_id=player_id).count()
                for problem in audit_player(player_id):
                    problems += 1
                    self.stdout.write(f"player {player_id}, {problem}")
        for feature in features:
            for problem in feature.audit():
                problems += 1
                self.stdout.write(problem)
        checked = f"{runs:,} runs of {len(players):,} players"
        if problems:
            raise CommandError(f"Found {problems:,} differences in {checked}.")
        self.stdout.write(f"Replayed {checked}: everything matches.")
