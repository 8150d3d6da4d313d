"""The set-up problems that this process has met. `store/site/setup_problems.py` shares them with the others.

Noting one touches no database, so it is safe on the event loop, in a transaction and on a full disk.
"""

from enum import StrEnum, auto
from typing import NamedTuple

from game import clock


class Problem(StrEnum):
    WEBSOCKETS = auto()
    ORIGIN = auto()
    PROXY = auto()
    REDIS = auto()
    NO_ROOM = auto()
    DATABASE = auto()
    CONNECTIONS = auto()
    WORKER = auto()
    REVOCATIONS = auto()


class Met(NamedTuple):
    at: int
    detail: str


unshared: dict[Problem, Met | None] = {}
"""None stands for one that has been mended."""


def note(problem: Problem, detail: object = "") -> None:
    """`detail` is shown to the owner, so it must hold nothing that a visitor wrote."""
    unshared[problem] = Met(clock.now(), str(detail))


def note_mended(problem: Problem) -> None:
    unshared[problem] = None
