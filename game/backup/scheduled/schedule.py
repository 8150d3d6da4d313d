"""Decides when a backup is due."""

from game import clock
from game.backup.scheduled import files
from game.backup.scheduled.making import make_backup
from game.backup.scheduled.plan import claim, read_plan, release, stored_plan
from game.models import Command
from game.models.backups import BackupFile, BackupPlan

TICK_SECONDS = 3
_RETRY_AFTER = clock.HOUR
# Not at every tick, so that a disk with only backups on it can rest.
_LOOK_EVERY = clock.HOUR
# A new site's first backup should hold more than its first move.
_FIRST_AFTER = 10 * clock.MINUTE


class Schedule:
    """Each worker has one, and calls `tick` every few seconds."""

    def __init__(self) -> None:
        self._started_at = clock.now()
        self._looked_at: int | None = None
        self._unplayed_at: int | None = None
        self._replaced: set[str] = set()

    def tick(self) -> None:
        plan = read_plan()
        replaced = set(BackupFile.objects.filter(is_replaced=True).values_list("name", flat=True))
        if not _is_within(self._looked_at, _LOOK_EVERY) or replaced - self._replaced:
            self._looked_at, self._replaced = clock.now(), replaced
            files.look_at_folders(plan)
        if not self._is_due(plan):
            return
        stored_plan()
        if holder := claim():
            try:
                files.look_at_folders(plan := read_plan())
                if self._is_due(plan):  # Another worker may just have made it.
                    make_backup(plan, holder)
            finally:
                release(holder)

    def _is_due(self, plan: BackupPlan) -> bool:
        if plan.is_asked_for:
            return True
        # A restart tries again at once, as the cause may have been mended.
        has_just_failed = plan.failed_at >= self._started_at and _is_within(plan.failed_at, _RETRY_AFTER)
        if not plan.is_on or has_just_failed:
            return False
        # Even if all players have gone since, so that the backups which hold them go too.
        if kept := files.kept_files(plan):
            return files.is_ahead(kept[0]) or clock.now() - kept[0].at >= clock.DAY
        if not Command.objects.exists():
            self._unplayed_at = clock.now()
        return not _is_within(self._unplayed_at, _FIRST_AFTER)


def _is_within(moment: int | None, span: int) -> bool:
    return moment is not None and 0 <= clock.now() - moment < span
