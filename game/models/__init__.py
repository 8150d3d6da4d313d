"""What the database keeps. The log (`Command`) is the truth; run summaries and records derive from it."""

from game.models.daily import Attempt, Daily, DealSecret, ImportedDay
from game.models.play import Checkpoint, Command, Edition, Ending, Record, Run
from game.models.players import Device, DeviceLink, Player, Task, random_key
from game.models.puzzles import OwnPuzzle
from game.models.rooms import PastRound, Race, Racer
from game.models.shares import Share, TakenChallenge, Watcher
from game.models.site import Heartbeat, Revocation

__all__ = [
    "Attempt",
    "Checkpoint",
    "Command",
    "Daily",
    "DealSecret",
    "Device",
    "DeviceLink",
    "Edition",
    "Ending",
    "Heartbeat",
    "ImportedDay",
    "OwnPuzzle",
    "PastRound",
    "Player",
    "Race",
    "Racer",
    "Record",
    "Revocation",
    "Run",
    "Share",
    "TakenChallenge",
    "Task",
    "Watcher",
    "random_key",
]
