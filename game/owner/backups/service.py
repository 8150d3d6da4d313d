"""What the owner does to backups. Each change is recorded once, however often its button is pressed."""

from pathlib import Path
from typing import IO

from django.db import transaction
from django.utils.translation import gettext as _

from game.backup.scheduled import files, folders
from game.backup.scheduled.plan import read_plan, stored_plan
from game.errors import Declined
from game.models.backups import BackupPlan
from game.owner.backups.failures import in_words
from game.store.site.owner_record import record

ASKED, DOWNLOADED, MOVED = "backup asked for", "backup downloaded", "backups moved"
TURNED_OFF, TURNED_ON = "backups off", "backups on"

_NO_FAILURE = {"failure": "", "failure_detail": "", "failed_at": 0}


def look_at_folders() -> None:
    files.look_at_folders(read_plan())


@transaction.atomic
def ask_for_backup() -> None:
    stored_plan()
    if BackupPlan.objects.filter(is_asked_for=False).update(is_asked_for=True):
        record(ASKED)


@transaction.atomic
def turn(*, is_on: bool) -> None:
    stored_plan()
    others = BackupPlan.objects.exclude(is_on=is_on)
    if others.update(is_on=is_on, is_chosen=True, is_asked_for=False, **_NO_FAILURE):
        record(TURNED_ON if is_on else TURNED_OFF)


def choose_folder(typed: str) -> None:
    """Nothing typed means the data folder's own. A backup is made there at once, to show that it works."""
    folder = _checked(typed.strip())
    with transaction.atomic():
        is_on = stored_plan().is_on
        others = BackupPlan.objects.exclude(folder=folder)
        if others.update(folder=folder, is_chosen=True, is_asked_for=is_on, **_NO_FAILURE):
            record(MOVED, str(folders.path_of(folder)))


def _checked(typed: str) -> str:
    is_path = len(typed) <= folders.LONGEST_PATH and typed.isprintable() and Path(typed).is_absolute()
    if typed and not is_path:
        raise Declined(_("Write the folder’s whole path on the server, such as /mnt/backups."))
    try:
        path = folders.usable_folder(typed, may_create=True).resolve()
    except folders.BackupFailed as failure:
        raise Declined(in_words(failure.cause, failure.detail)) from None
    return "" if path == folders.path_of("").resolve() else str(path)


def find(name: str) -> Path | None:
    """Only a listed backup of this database, and only where this host can reach it."""
    paths = (files.location(file) for file in files.kept_files(read_plan()) if file.name == name)
    return next((path for path in paths if files.is_here(path)), None)


def open_for_download(path: Path) -> IO[bytes]:
    record(DOWNLOADED, path.name)
    return path.open("rb")
