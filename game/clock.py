"""Stored times are whole milliseconds since 1970, which both databases and JSON keep exactly."""

import time

MINUTE = 60_000
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def now() -> int:
    return time.time_ns() // 1_000_000
