import sys
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import runserver

from blockfit_site import cli, paths
from blockfit_site.daphne import supervisor
from game.store.site.preparing import prepare_to_serve


class Command(runserver.Command):
    help = "Serves the game for a developer: with debug pages, and reloading after each edit."
    addr: str
    port: str

    def run(self, **options: Any) -> None:
        if options["use_reloader"]:
            self._restart_after_edits()
            return
        listener = supervisor.listen(self.addr, int(self.port))
        prepare_to_serve()
        self.stdout.write(
            f"Block Fit is at {supervisor.address_of(listener)} with debug on. Do not host this."
        )
        self.stdout.flush()
        supervisor.serve(listener, workers=1)

    def _restart_after_edits(self) -> None:
        """Static files, catalogues and editions are all read at start, so any edit needs a new process."""
        try:
            from watchfiles import run_process
        except ImportError:
            raise CommandError("Reloading needs watchfiles. Use `make dev`, or add --noreload.") from None
        run_process(
            *paths.PACKAGES,
            paths.STATIC,
            *(folder for engine in settings.TEMPLATES for folder in engine["DIRS"]),
            *settings.EDITION_FOLDERS,
            target=cli.main,
            args=([*sys.argv, "--noreload"],),
        )
