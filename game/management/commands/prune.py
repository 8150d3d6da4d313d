from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game.players.pruning import prune
from game.store.site.preparing import require_tables


class Command(BaseCommand):
    help = "Removes what nobody played, as the server does every hour. Played runs go only if you ask."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="only say what would go")
        parser.add_argument(
            "--inactive-days",
            type=int,
            metavar="DAYS",
            help="also delete players who have not played for this long",
        )

    def handle(self, *args: Any, dry_run: bool, inactive_days: int | None, **options: Any) -> None:
        if inactive_days is not None and not 1 <= inactive_days <= 36_500:
            raise CommandError("--inactive-days must be from 1 to 36500.")
        require_tables()
        for kind, count in prune(inactive_days=inactive_days, dry_run=dry_run).items():
            self.stdout.write(f"{'Would remove' if dry_run else 'Removed'} {count:,} {kind}.")
