import sys
import time
from collections.abc import Iterable, Iterator

from game.backup.file import Rows

_SECONDS_BETWEEN_LINES = 1


def with_progress(verb: str, parts: Iterable[Rows], total: int | None = None) -> Iterator[Rows]:
    """Passes rows along, reporting on standard error, as standard output may be the backup itself."""
    done, reported_at = 0, time.monotonic()

    def report() -> None:
        share = "" if total is None else f" of {total:,}"
        print(f"{verb} {done:,}{share} rows", file=sys.stderr, flush=True)

    for part in parts:
        yield part
        done += len(part.rows)
        if time.monotonic() - reported_at > _SECONDS_BETWEEN_LINES:
            report()
            reported_at = time.monotonic()
    report()
