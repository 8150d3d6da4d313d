from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game import models
from game.errors import Declined
from game.invitations import service
from game.owner.address import address_of
from game.store.site.owner_record import by_command
from game.store.site.preparing import require_tables


class Command(BaseCommand):
    help = "Lists the invitations that let people in under BLOCKFIT_ACCESS=invite, or makes or withdraws one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        action = parser.add_mutually_exclusive_group()
        action.add_argument("--new", metavar="LABEL", help="make one, and print its link")
        action.add_argument(
            "--withdraw", metavar="NUMBER", type=int, help="turn one off; those who have used it stay"
        )

    def handle(self, *args: Any, new: str | None, withdraw: int | None, **options: Any) -> None:
        require_tables()
        with by_command():
            if new is not None:
                self._create(new)
            elif withdraw is not None:
                self._withdraw(withdraw)
            else:
                self._list()

    def _create(self, label: str) -> None:
        try:
            self.stdout.write(_link_of(service.create(label)))
        except Declined as declined:
            raise CommandError(str(declined)) from None

    def _withdraw(self, number: int) -> None:
        if not service.withdraw(number):
            raise CommandError("There is no such invitation. Run `blockfit invite` alone to list them.")
        self.stdout.write("Withdrew the invitation. Those who have used it stay.")

    def _list(self) -> None:
        invitations = service.all_invitations()
        for each in invitations:
            self.stdout.write(f"{each.pk}: {each.label!r}, used by {each.uses}, {_link_of(each)}")
        if not invitations:
            self.stdout.write("There are no invitations. Make one with `blockfit invite --new LABEL`.")


def _link_of(invitation: models.Invitation) -> str:
    return address_of("invitation", service.code_of(invitation))
