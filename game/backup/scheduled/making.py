"""Makes one backup, for the worker that holds the claim."""

import logging
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import transaction

from game import clock
from game.backup.scheduled import files, folders
from game.backup.scheduled.folders import BackupFailed
from game.backup.scheduled.plan import RENEW_SECONDS, change_plan, read_plan, renew
from game.models.backups import BackupFile, BackupPlan

logger = logging.getLogger(__name__)

_LONGEST_DETAIL = 300
_OWN_GROUP = None if os.name == "nt" else 0


class _GivenUp(Exception):
    """Another worker has the claim, or the owner has chosen otherwise."""


def make_backup(plan: BackupPlan, holder: str) -> None:
    try:
        made = _written(plan, holder)
    except _GivenUp:
        return
    except BackupFailed as failure:
        logger.error("No backup could be made in %s (%s).", folders.path_of(plan.folder), failure)
        detail = failure.detail[:_LONGEST_DETAIL]
        change_plan(is_asked_for=False, failure=failure.cause, failure_detail=detail, failed_at=clock.now())
        return
    with transaction.atomic():
        BackupFile.objects.bulk_create([made], ignore_conflicts=True)
        files.replace_older(plan, made)
        change_plan(is_asked_for=False, failure="", failure_detail="", failed_at=0)
    files.look_at_folders(plan)
    logger.info("Made the backup %s (%s bytes).", files.location(made), f"{made.size:,}")


def _written(plan: BackupPlan, holder: str) -> BackupFile:
    folder = folders.usable_folder(plan.folder)
    draft, at = folder / files.draft_name(plan, holder), clock.now() // 1000 * 1000
    try:
        folders.require_room(folder, next((file.size for file in files.kept_files(plan)), 0))
        _run_child(draft, plan, holder)
        listed = set(BackupFile.objects.values_list("name", flat=True))  # Some are in other folders.
        while (target := folder / files.name_at(at, plan)).exists() or target.name in listed:
            at += 1000
        with suppress(OSError):  # Some network disks refuse.
            os.utime(draft, (at / 1000, at / 1000))
        draft.rename(target)
        _sync(folder)
        return BackupFile(target.name, plan.folder, folders.this_host(), at, target.stat().st_size)
    except OSError as error:
        raise BackupFailed(folders.UNWRITABLE, error.strerror or "") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _run_child(draft: Path, plan: BackupPlan, holder: str) -> None:
    command = [sys.executable, "-P", "-m", "game.backup.scheduled.child", str(draft)]
    env = os.environ | {"DJANGO_SETTINGS_MODULE": settings.SETTINGS_MODULE}
    with (
        tempfile.TemporaryFile(dir=draft.parent) as said,
        # In a group of its own, Ctrl+C reaches only the server, and the child tidies up after it.
        subprocess.Popen(
            command, env=env, stdin=subprocess.PIPE, stdout=said, stderr=said, process_group=_OWN_GROUP
        ) as child,
    ):
        try:
            while child.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    child.wait(RENEW_SECONDS)
                if not renew(holder) or not _is_still_wanted(plan):
                    raise _GivenUp
        finally:
            child.kill()
        if child.returncode:
            said.seek(0)
            last_line = said.read().decode(errors="replace").rstrip("\r\n").rpartition("\n")[2]
            cause, tab, detail = last_line.partition("\t")
            if tab and cause in folders.CAUSES:
                raise BackupFailed(cause, detail)
            raise BackupFailed(folders.BROKEN, last_line or f"status {child.returncode}")


def _is_still_wanted(plan: BackupPlan) -> bool:
    latest = read_plan()
    return latest.folder == plan.folder and (latest.is_on or latest.is_asked_for)


def _sync(folder: Path) -> None:
    """So that a power cut cannot lose the new name once an older file has gone."""
    with suppress(OSError):  # Windows opens no folder.
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
