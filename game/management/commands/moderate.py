from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game import models
from game.players.names import remove_name, remove_names_of
from game.store.preparing import require_tables
from game.together.daily.service import remove_entry

_LISTED = 200


class Command(BaseCommand):
    help = "Lists names and daily entries, or removes one. Open pages follow within seconds."

    def add_arguments(self, parser: ArgumentParser) -> None:
        action = parser.add_mutually_exclusive_group()
        action.add_argument(
            "--remove-name", metavar="NAME", help="take this name from everyone who has it, in any spelling"
        )
        action.add_argument("--remove-name-of", metavar="PLAYER", type=int, help="take this player's names")
        action.add_argument(
            "--remove-entry", metavar="ENTRY", type=int, help="take this entry off its daily board"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        require_tables()
        if (name := options["remove_name"]) is not None:
            self._report(remove_name(name), "name")
        elif (player := options["remove_name_of"]) is not None:
            self._report(remove_names_of(player), "name")
        elif (entry := options["remove_entry"]) is not None:
            self._report(remove_entry(entry), "entry")
        else:
            self._list()

    def _report(self, count: int, kind: str) -> None:
        if not count:
            raise CommandError(f"There is no such {kind}. Run `blockfit moderate` alone to list them.")
        self.stdout.write(f"Removed the {kind}.")

    def _list(self) -> None:
        self.stdout.write("Names that fill in players' forms, newest player first:")
        for player in models.Player.objects.exclude(name="").order_by("-id")[:_LISTED]:
            self.stdout.write(f"  player {player.pk}: {player.name!r}")
        self.stdout.write("Names in rooms, newest first:")
        for racer in models.Racer.objects.exclude(name="").order_by("-id")[:_LISTED]:
            self.stdout.write(f"  player {racer.player_id} in room {racer.race_id}: {racer.name!r}")
        self.stdout.write("Names on links, newest first:")
        for share in models.Share.objects.exclude(name="").select_related("run").order_by("-id")[:_LISTED]:
            self.stdout.write(f"  player {share.run.player_id} on a {share.kind} link: {share.name!r}")
        self.stdout.write("Daily entries, newest first:")
        entries = models.Attempt.objects.filter(posted=True).select_related("daily")
        for entry in entries.order_by("-id")[:_LISTED]:
            self.stdout.write(
                f"  entry {entry.pk}: {entry.daily}, {entry.score:,} points, {entry.name!r}"
                f" (player {entry.player_id})"
            )
