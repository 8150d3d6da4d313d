import os
import shutil
import tempfile

IN_MEMORY = "/dev/shm"
_ROOM_NEEDED = 4 * 2**30
_SETTINGS = ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")


def is_setting(name):
    """Whether this variable could point a test at the developer's own data."""
    return name in _SETTINGS or name.startswith("BLOCKFIT_")


def keep_temporary_files_in_memory():
    """Where there is room and the developer has named no folder, as each commit would wait for the disk."""
    if "TMPDIR" in os.environ or not os.access(IN_MEMORY, os.W_OK):
        return
    can_run_programs = not os.statvfs(IN_MEMORY).f_flag & os.ST_NOEXEC
    if can_run_programs and shutil.disk_usage(IN_MEMORY).free > _ROOM_NEEDED:
        os.environ["TMPDIR"] = tempfile.tempdir = IN_MEMORY


def clean_environment():
    return {name: value for name, value in os.environ.items() if not is_setting(name)}
