from collections.abc import Iterator

from game.backup.scheduled.files import is_well_named
from game.models.backups import BackupFile


def faults_in_list() -> Iterator[str]:
    """For `verify`. The files themselves may be on other hosts."""
    for file in BackupFile.objects.all():
        if not is_well_named(file):
            yield f"the list of backups has {file.name!r}, which is not the name of one"
