"""What the owner is shown of backups."""

import shlex
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from game import clock
from game.backup.scheduled import files, folders
from game.backup.scheduled.plan import live_holder, read_plan
from game.formats import file_size, time_away
from game.models.backups import BackupFile
from game.owner.backups.failures import in_words


class Status(NamedTuple):
    is_on: bool
    is_making: bool
    age: str
    """Of the last backup, as "3 hours ago". Empty if there is none."""
    problem: str


class Listed(NamedTuple):
    file: BackupFile
    size: str
    is_here: bool
    earlier_folder: str


def status() -> Status:
    plan = read_plan()
    age = next((time_away(min(0, file.at - clock.now())) for file in files.kept_files(plan)), "")
    problem = plan.failure and f"{_('The last backup failed.')} {in_words(plan.failure, plan.failure_detail)}"
    return Status(plan.is_on, plan.is_asked_for or bool(live_holder()), age, problem)


def folder_page() -> dict[str, Any]:
    return {"typed": read_plan().folder, "usual": folders.path_of(""), "longest": folders.LONGEST_PATH}


def backups_page() -> dict[str, Any]:
    plan = read_plan()
    kept = files.kept_files(plan)
    listed = [
        Listed(
            file,
            file_size(file.size),
            files.is_here(files.location(file)),
            "" if file.folder == plan.folder else str(folders.path_of(file.folder)),
        )
        for file in kept
    ]
    latest = str(files.location(kept[0])) if kept else "site.backup"
    return {
        "shown": status(),
        "listed": listed,
        "others": [files.location(file) for file in BackupFile.objects.order_by("-at") if file not in kept],
        "folder": folders.path_of(plan.folder),
        "restore_command": f"blockfit restore --force {shlex.quote(latest)}",
    }
