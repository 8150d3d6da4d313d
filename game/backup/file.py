"""The backup file: gzipped lines of JSON, read and written a few rows at a time."""

import gzip
import hashlib
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Any

import msgspec

FORMAT = "blockfit-backup"
VERSION = 1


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


class BadBackup(ValueError):
    """The message names the cause."""


def write_backup(target: IO[bytes], parts: Iterable[Rows]) -> None:
    digest = hashlib.sha256()
    with gzip.GzipFile(filename="", fileobj=target, mode="wb", compresslevel=4) as packed:

        def write(value: object) -> None:
            line = msgspec.json.encode(value) + b"\n"
            digest.update(line)
            packed.write(line)

        write(_Label(FORMAT, VERSION))
        for part in parts:
            write(part)
        write(_End(digest.hexdigest()))


def read_backup(source: IO[bytes]) -> Iterator[Rows]:
    """Damage may show only at the end, so read it through once before relying on it."""
    decoder = msgspec.json.Decoder(Rows | _End)
    first = b""
    try:
        with gzip.GzipFile(fileobj=source, mode="rb") as packed:
            first = packed.readline(1024)
            _check_label(first)
            digest = hashlib.sha256(first)
            for line in packed:
                part = decoder.decode(line)
                if isinstance(part, _End):
                    if part.sha256 != digest.hexdigest() or packed.read(1):
                        raise BadBackup("it is damaged: its checksum does not match")
                    return
                digest.update(line)
                yield part
    except EOFError:
        pass
    except gzip.BadGzipFile as error:
        raise BadBackup(f"it is damaged: {error}" if first else "it is not a Block Fit backup") from None
    except (zlib.error, msgspec.DecodeError, UnicodeError) as error:
        raise BadBackup(f"it is damaged: {error}") from None
    raise BadBackup("it is cut short (truncated)")


def _check_label(line: bytes) -> None:
    try:
        label = msgspec.json.decode(line, type=_Label)
    except (msgspec.DecodeError, UnicodeError):
        label = None
    if label is None or label.format != FORMAT:
        raise BadBackup("it is not a Block Fit backup")
    if label.version > VERSION:
        raise BadBackup(f"it has the newer format {label.version}; upgrade Block Fit first")
