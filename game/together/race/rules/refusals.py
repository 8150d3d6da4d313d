"""Why a race's rules refuse a change. The words for players are in `store/changes.py`."""

from typing import Literal

Reason = Literal[
    "not the host",
    "not a racer",
    "over",
    "started",
    "locked",
    "full",
    "removed",
    "too few racers",
    "too few seats",
    "too few rounds",
    "removing oneself",
    "no such racer",
    "no round left",
    "no seat left",
    "still playing",
    "no try left",
    "no such teams",
    "no such team",
]


class Refused(Exception):
    def __init__(self, reason: Reason, count: int = 0) -> None:
        super().__init__(reason)
        self.reason, self.count = reason, count
