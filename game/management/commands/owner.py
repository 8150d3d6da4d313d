from argparse import ArgumentParser
from typing import Any

import segno
from django.core.management.base import BaseCommand

from game import clock
from game.limits import owner as limits
from game.owner import service
from game.owner.address import addresses_of
from game.store.site import owner_access
from game.store.site.owner_record import by_command
from game.store.site.preparing import require_tables
from game.views.addresses import is_loopback


class Command(BaseCommand):
    help = "Prints a one-time link to the owner's page."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--end", action="store_true", help="end every browser's access, and unused links")

    def handle(self, *args: Any, end: bool, **options: Any) -> None:
        require_tables()
        if end:
            with by_command():
                self.stdout.write(f"All access has ended. Browsers that had it: {service.end_all_access()}.")
            return
        addresses = addresses_of("owner-link", owner_access.new_link())
        self.stdout.write(addresses[0])
        self._advise(f"Open it within {limits.LINK_LIFE // clock.MINUTE} minutes. It works once.")
        if is_loopback(addresses[-1]):
            self._advise("If you reach the site at another host or port, put those in the link.")
        elif self.stdout.isatty():
            self._advise("On a phone, scan this:")
            segno.make_qr(addresses[-1]).terminal(compact=True, border=2)

    def _advise(self, text: str) -> None:
        """On standard error, so that a script reads the link alone."""
        self.stderr.write(text, style_func=str)
