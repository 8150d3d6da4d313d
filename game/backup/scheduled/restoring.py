"""A restore brings back no claim, and undoes neither the owner's choices nor the list of backups."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.backup.scheduled.folders import this_host
from game.models.backups import BackupFile, BackupPlan, new_mark
from game.store.site.deal_secret import site_mark

_MOST_MARKS = 20


@contextmanager
def keeping_backups() -> Iterator[None]:
    """Around the replacing of all rows."""
    present, files = BackupPlan.objects.first(), list(BackupFile.objects.all())
    site = site_mark()
    yield
    if present and site_mark() != site:  # Another site's files must not be dropped to make room for ours.
        present.marks, files = new_mark(), []
    if plans := [plan for plan in (BackupPlan.objects.first(), present) if plan]:
        marks = dict.fromkeys(mark for plan in plans for mark in plan.marks.split())
        chosen = present if present and present.is_chosen else plans[0]
        BackupPlan(
            pk=1,
            marks=" ".join(list(marks)[:_MOST_MARKS]),
            is_on=chosen.is_on,
            folder=chosen.folder,
            is_chosen=chosen.is_chosen,
        ).save()
    # The backup's hosts may be gone. Those that are not list their files again as they start.
    BackupFile.objects.exclude(host=this_host()).delete()
    BackupFile.objects.filter(pk__in=[file.name for file in files]).delete()
    BackupFile.objects.bulk_create(files)
