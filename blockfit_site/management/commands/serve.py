import socket
import sys
from argparse import ArgumentParser
from importlib import import_module
from typing import Any, NoReturn

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from blockfit_site import greeting
from blockfit_site.daphne import supervisor
from game import metrics
from game.live.hub import redis_connection
from game.owner.address import note_addresses
from game.store.site.preparing import prepare_to_serve
from game.store.site.setup_problems import forget_problems


def _refuse_option(message: str) -> NoReturn:
    print(f"Block Fit cannot start: {message}. `blockfit serve --help` lists the options.", file=sys.stderr)
    sys.exit(2)


class Command(BaseCommand):
    help = "Migrates, seeds the editions and serves the game."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.error = _refuse_option  # type: ignore[method-assign]
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on; 0.0.0.0 for all")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="processes; more than one needs REDIS_URL")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if settings.DEBUG:
            raise CommandError("serve never runs with debug on. Use runserver to develop.")
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError(
                "Several workers need Redis to hear each other. Set REDIS_URL, or use --workers 1."
            )
        listener = supervisor.listen(host, port)
        # What would stop every worker, such as a full disk, is met here first and reported once.
        import_module("blockfit_site.asgi")
        prepare_to_serve()
        forget_problems()
        connection.close()
        if redis_connection:
            redis_connection.attempt(lambda client: client.ping())  # Says so in the log if it is away.
        if settings.METRICS_TOKEN:
            metrics.prepare(
                settings.DATA_DIR / "metrics" / f"{socket.gethostname()}-{listener.getsockname()[1]}"
            )
        lines = [
            f"Block Fit is at {supervisor.address_of(listener)}",
            greeting.advice_for_phones(*listener.getsockname()[:2]),
            "To see who plays and to manage the site, run `blockfit owner`.",
        ]
        own = supervisor.address_of(listener).partition(" ")[0]
        note_addresses([own, *greeting.addresses_for_phones(*listener.getsockname()[:2])[:1]])
        answered = greeting.once_answering(listener, lambda: self._say(lines))
        supervisor.serve(listener, workers, answered)

    def _say(self, lines: list[str]) -> None:
        self.stdout.write("\n".join(filter(None, lines)))
        self.stdout.flush()
