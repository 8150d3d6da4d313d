"""Keeps the list of backups true to the folders, and drops those that newer ones have replaced."""

import logging
import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from game import clock
from game.backup.scheduled.folders import path_of, this_host
from game.backup.scheduled.plan import KEPT, live_holder
from game.models.backups import BackupFile, BackupPlan

logger = logging.getLogger(__name__)

_TIME = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"blockfit-([0-9]{4}-[0-9]{2}-[0-9]{2}-[0-9]{6})-([0-9a-f]{8})\.backup")
_DRAFT = re.compile(r"\.blockfit-([0-9a-f]{8})-([0-9a-f]{8})\.part")
_CLOCKS_DIFFER_BY = 10 * clock.MINUTE
# A host that has not dropped its file by then has been taken out of the site.
_GIVEN_UP_AFTER = 30 * clock.DAY


def name_at(at: int, plan: BackupPlan) -> str:
    return f"blockfit-{datetime.fromtimestamp(at // 1000, UTC):{_TIME}}-{plan.marks.split()[0]}.backup"


def draft_name(plan: BackupPlan, holder: str) -> str:
    return f".blockfit-{plan.marks.split()[0]}-{holder}.part"


def is_well_named(file: BackupFile) -> bool:
    return bool(_NAME.fullmatch(file.name))


def is_own(file: BackupFile, plan: BackupPlan) -> bool:
    """Whether it was made of this database."""
    found = _NAME.fullmatch(file.name)
    return bool(found and found[2] in plan.marks.split())


def location(file: BackupFile) -> Path:
    return path_of(file.folder) / file.name


def is_ahead(file: BackupFile) -> bool:
    """The clock has been set back since, so its age is unknown."""
    return file.at > clock.now() + _CLOCKS_DIFFER_BY


def kept_files(plan: BackupPlan) -> list[BackupFile]:
    """The whole ones of this database, on all hosts, the newest first."""
    files = BackupFile.objects.filter(is_damaged=False, is_replaced=False)
    own = [file for file in files if is_own(file, plan)]
    return sorted(own, key=lambda file: (not is_ahead(file), file.at), reverse=True)


def replace_older(plan: BackupPlan, newest: BackupFile) -> None:
    """Call it once `newest` has been read back. Several of one day go first, so they cost no earlier day."""
    older = [file for file in kept_files(plan) if file.name != newest.name]
    days, repeats = {newest.at // clock.DAY}, []
    for file in older:
        if file.at // clock.DAY in days:
            repeats.append(file)
        days.add(file.at // clock.DAY)
    dearest_first = [file for file in older if file not in repeats] + repeats
    damaged = [file for file in BackupFile.objects.filter(is_damaged=True) if is_own(file, plan)]
    replaced = [file.name for file in dearest_first[KEPT - 1 :] + damaged]
    BackupFile.objects.filter(pk__in=replaced).update(is_replaced=True)


def look_at_folders(plan: BackupPlan) -> None:
    """Any worker may do this at any time."""
    listed = list(BackupFile.objects.all())
    for file in listed:
        try:
            _look_at_file(file, plan)
        except OSError as error:
            logger.warning("The backup %s cannot be reached or dropped: %s.", location(file), error.strerror)
    names = {file.name for file in listed}
    for folder in {"", plan.folder, *(file.folder for file in listed)}:
        with suppress(OSError):  # The next backup reports it, if it matters.
            for path in list(path_of(folder).iterdir()):
                if path.name not in names and is_here(path):
                    _list_if_backup(path, folder)
                    _drop_if_abandoned(path, plan)


def _look_at_file(file: BackupFile, plan: BackupPlan) -> None:
    row = BackupFile.objects.filter(pk=file.name)
    try:
        facts = location(file).lstat()
    except (FileNotFoundError, NotADirectoryError):
        if file.host == this_host() or (file.is_replaced and clock.now() - file.at > _GIVEN_UP_AFTER):
            row.delete()
        return
    if file.is_replaced and is_own(file, plan):
        location(file).unlink(missing_ok=True)
        row.delete()
    elif (seen := (min(file.at, _written_at(facts)), facts.st_size != file.size)) != (
        file.at,
        file.is_damaged,
    ):
        row.update(at=seen[0], is_damaged=seen[1])


def _list_if_backup(path: Path, folder: str) -> None:
    """A restored database knows nothing of the backups that came after it."""
    if found := _NAME.fullmatch(path.name):
        with suppress(ValueError):
            named_at = int(datetime.strptime(found[1], _TIME).replace(tzinfo=UTC).timestamp()) * 1000
            facts = path.stat()
            file = BackupFile(
                path.name, folder, this_host(), min(named_at, _written_at(facts)), facts.st_size
            )
            BackupFile.objects.bulk_create([file], ignore_conflicts=True)


def _drop_if_abandoned(path: Path, plan: BackupPlan) -> None:
    if found := _DRAFT.fullmatch(path.name):
        is_ours = found[1] in plan.marks.split()
        if found[2] != live_holder() if is_ours else clock.now() - _written_at(path.stat()) > clock.DAY:
            path.unlink(missing_ok=True)


def _written_at(facts: os.stat_result) -> int:
    return facts.st_mtime_ns // 1_000_000


def is_here(path: Path) -> bool:
    """Whether this host has it as a plain file. A link could lead to any other."""
    return os.path.isfile(path) and not os.path.islink(path)  # noqa: PTH113, PTH114 - these never raise
