"""Notes what was taken back, so that a restore can take it back again.

Each note is a row, which all hosts share, and is copied to the data folder, which outlasts the database.
Make a note in the transaction that takes the thing back. It knows its player by their devices, since row ids
do not outlast a merge or a restore.
"""

import hashlib
import logging
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import transaction

from game import clock, problems
from game.models import Device, Revocation
from game.store.site.deal_secret import site_mark

logger = logging.getLogger(__name__)

UNLINKED, DELETED = ABOUT_DEVICES = ("unlinked", "deleted")
JOINED = "joined"
_SITE = " site:"

_FIELDS = ("key", "kind", "devices", "marks", "at")
_CREATE = "CREATE TABLE IF NOT EXISTS revocation (key TEXT PRIMARY KEY, kind, devices, marks, at)"
_KEEP_LATER = (
    "INSERT INTO revocation VALUES (?,?,?,?,?) ON CONFLICT (key) DO UPDATE "
    "SET devices=excluded.devices, marks=excluded.marks, at=excluded.at WHERE excluded.at > at"
)


def mark_of(*parts: object) -> str:
    """Recognises a thing without saying what it was."""
    return hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()[:32]


def note(kind: str, player_id: int, *marks: str) -> None:
    """For a feature, whose `revoke_again` gets it. It replaces the player's note with the same first mark."""
    if devices := _devices_of(player_id):
        _save(Revocation(mark_of(kind, devices[0], *marks[:1]), kind, " ".join(devices), " ".join(marks)))


def note_for_site(kind: str, *marks: str) -> None:
    """The same for something that belongs to no player."""
    _save(Revocation(mark_of(kind, marks[0]), kind, "", " ".join(marks)))


def note_for_this_site_only(kind: str, mark: str) -> None:
    """For a mark that would also mean something in another site's backup, as a word would."""
    note_for_site(kind, f"{mark}{_SITE}{site_mark()}")


def marks_in(note: Revocation) -> set[str]:
    return set(note.marks.partition(_SITE)[0].split())


def of_this_site(notes: Iterable[Revocation]) -> list[Revocation]:
    here = site_mark()
    return [each for each in notes if each.marks.partition(_SITE)[2] in ("", here)]


def note_unlinked(token_hash: str, player_id: int) -> None:
    others = [each for each in _devices_of(player_id) if each != token_hash]
    _save(Revocation(token_hash[:32], UNLINKED, " ".join(others), token_hash))


def note_joined(source_id: int, target_id: int) -> None:
    """Call it while each still has their own devices. The marks are those of the player who stays."""
    kept = _devices_of(target_id)
    devices = " ".join([*kept, *_devices_of(source_id)])
    _save(Revocation(mark_of(JOINED, devices), JOINED, devices, " ".join(kept)))


def note_deleted(player_id: int) -> None:
    """Call it while they still have their devices."""
    if devices := _devices_of(player_id):
        note_deleted_devices(devices)


def note_deleted_devices(devices: list[str]) -> None:
    """Also for one that this database never knew: the site may be running empty until it is restored."""
    forget_notes_of(devices)
    _save(Revocation(mark_of(DELETED, *devices), DELETED, " ".join(devices), ""))


def forget_notes_of(devices: Iterable[str]) -> None:
    """A deletion takes back all else too."""
    for token_hash in devices:
        Revocation.objects.exclude(kind__in=ABOUT_DEVICES).filter(devices__contains=token_hash).delete()


def _devices_of(player_id: int) -> list[str]:
    return list(
        Device.objects.filter(player_id=player_id).order_by("created", "pk").values_list("pk", flat=True)
    )


def _save(revocation: Revocation) -> None:
    earlier = Revocation.objects.filter(pk=revocation.pk).values_list("at", flat=True).first()
    revocation.at = max(clock.now(), (earlier or 0) + 1)  # The clock may have been set back.
    revocation.save()
    transaction.on_commit(lambda: copy_to_folder([revocation]))


def folder_copy() -> Path:
    return Path(settings.DATA_DIR, "revocations.db")


def copy_to_folder(revocations: Iterable[Revocation]) -> bool:
    """Says whether it could. What was taken back holds either way, and a running server tries again."""
    try:
        with _opened_copy() as copy:
            for each in revocations:
                is_new = copy.execute(_KEEP_LATER, [getattr(each, name) for name in _FIELDS]).rowcount
                for token_hash in each.devices.split() if is_new and each.kind == DELETED else ():
                    copy.execute(
                        "DELETE FROM revocation WHERE kind NOT IN (?,?) AND instr(devices,?)",
                        [*ABOUT_DEVICES, token_hash],
                    )
    except sqlite3.Error as error:
        problems.note(problems.Problem.REVOCATIONS, folder_copy())
        logger.warning("%s cannot be written: %s. If it is damaged, move it away.", folder_copy(), error)
        return False
    return True


def all_known() -> list[Revocation]:
    """From the database and the data folder, the earliest first. Raises sqlite3.Error for a damaged copy."""
    known = list(Revocation.objects.all())
    if folder_copy().exists():
        with _opened_copy() as copy:
            known += [Revocation(*row) for row in copy.execute("SELECT * FROM revocation")]
    latest = {each.key: each for each in sorted(known, key=lambda each: each.at)}
    return sorted(latest.values(), key=lambda each: each.at)


@contextmanager
def _opened_copy() -> Iterator[sqlite3.Connection]:
    """A SQLite file, as several workers write it and a crash must leave it whole."""
    with closing(sqlite3.connect(folder_copy())) as copy, copy:
        copy.execute("PRAGMA secure_delete=ON")
        copy.execute(_CREATE)
        yield copy
