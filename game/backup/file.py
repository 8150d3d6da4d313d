"""The backup file: gzipped lines of JSON, read and written a few rows at a time."""

import gzip
import hashlib
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

import msgspec

FORMAT = "blockfit-backup"
VERSION = 1
# Until then a backup named no migration, and no migration changed a row, so all such backups fit this one.
_LAST_UNNAMED = "0011_rooms"
_LONGEST_LABEL = 1024
_GZIP_MARK = b"\x1f\x8b"
_FOREIGN = "it is not a Block Fit backup"


class Rows(msgspec.Struct, tag="rows"):
    table: str
    columns: list[str]
    rows: list[list[Any]]


class _End(msgspec.Struct, tag="end"):
    sha256: str
    """Of all the lines before it."""


class _Label(msgspec.Struct):
    format: str
    version: int
    migration: str = _LAST_UNNAMED
    """The last that the database had been given."""


class BadBackup(ValueError):
    """The message names the cause."""


def write_backup(target: IO[bytes], parts: Iterable[Rows], migration: str = _LAST_UNNAMED) -> None:
    digest = hashlib.sha256()
    with gzip.GzipFile(filename="", fileobj=target, mode="wb", compresslevel=4) as packed:

        def write(value: object) -> None:
            line = msgspec.json.encode(value) + b"\n"
            digest.update(line)
            packed.write(line)

        write(_Label(FORMAT, VERSION, migration))
        for part in parts:
            write(part)
        write(_End(digest.hexdigest()))


def is_backup(source: IO[bytes]) -> bool:
    """Whether it begins as one does, of any release."""
    try:
        with _unpacked(source) as packed:
            _label_in(packed.readline(_LONGEST_LABEL))
    except BadBackup:
        return False
    return True


def migration_of(source: IO[bytes]) -> str:
    with _unpacked(source) as packed:
        return _readable_label_in(packed.readline(_LONGEST_LABEL)).migration


def read_backup(source: IO[bytes]) -> Iterator[Rows]:
    """Damage may show only at the end, so read it through once before relying on it."""
    decoder = msgspec.json.Decoder(Rows | _End)
    with _unpacked(source) as packed:
        first = packed.readline(_LONGEST_LABEL)
        _readable_label_in(first)
        digest = hashlib.sha256(first)
        for line in packed:
            part = decoder.decode(line)
            if isinstance(part, _End):
                if part.sha256 != digest.hexdigest() or packed.read(1):
                    raise BadBackup("it is damaged: its checksum does not match")
                return
            digest.update(line)
            yield part
        raise EOFError


@contextmanager
def _unpacked(source: IO[bytes]) -> Iterator[gzip.GzipFile]:
    """From its start. Every fault in it is raised as BadBackup."""
    source.seek(0)
    if source.read(len(_GZIP_MARK)) != _GZIP_MARK:
        raise BadBackup(_FOREIGN)
    source.seek(0)
    try:
        with gzip.GzipFile(fileobj=source, mode="rb") as packed:
            yield packed
    except EOFError:
        raise BadBackup("it is cut short (truncated)") from None
    except (gzip.BadGzipFile, zlib.error, msgspec.DecodeError, UnicodeError) as error:
        raise BadBackup(f"it is damaged: {error}") from None


def _label_in(line: bytes) -> _Label:
    try:
        label = msgspec.json.decode(line, type=_Label)
    except (msgspec.DecodeError, UnicodeError):
        raise BadBackup(_FOREIGN) from None
    if label.format != FORMAT:
        raise BadBackup(_FOREIGN)
    return label


def _readable_label_in(line: bytes) -> _Label:
    label = _label_in(line)
    if label.version > VERSION:
        raise BadBackup(f"it has the newer format {label.version}; upgrade Block Fit first")
    return label
