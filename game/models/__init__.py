"""What the database keeps. The log (`Command`) is the truth; run summaries and records derive from it."""

from game.models.assignments import PuzzleSet, SetPuzzle, SetTry
from game.models.backups import BackupFile, BackupPlan
from game.models.challenges import Answer, Duel, DuelSide
from game.models.daily import Attempt, Daily, DealSecret, ImportedDay
from game.models.groups import Group, Member, Removal
from game.models.invitations import Admission, Invitation, ShownCode
from game.models.keys import RecoveryKey
from game.models.news import NewsSeen
from game.models.owner import Bar, OwnerAction, OwnerPass, RefusedWord, SetupProblem
from game.models.play import Checkpoint, Command, Edition, Ending, Record, Run
from game.models.players import Device, DeviceLink, Player, Task, random_key
from game.models.puzzles import OwnPuzzle
from game.models.reports import GameReport
from game.models.rooms import ComputerGame, ComputerSeat, EarlierTry, PastRound, Race, Racer
from game.models.seasons import DailyResult, Season
from game.models.shares import Share, TakenChallenge, Watcher
from game.models.site import Heartbeat, Revocation
from game.models.terms import PlayedRoom, RoomResult, Term

__all__ = [
    "Admission",
    "Answer",
    "Attempt",
    "BackupFile",
    "BackupPlan",
    "Bar",
    "Checkpoint",
    "Command",
    "ComputerGame",
    "ComputerSeat",
    "Daily",
    "DailyResult",
    "DealSecret",
    "Device",
    "DeviceLink",
    "Duel",
    "DuelSide",
    "EarlierTry",
    "Edition",
    "Ending",
    "GameReport",
    "Group",
    "Heartbeat",
    "ImportedDay",
    "Invitation",
    "Member",
    "NewsSeen",
    "OwnPuzzle",
    "OwnerAction",
    "OwnerPass",
    "PastRound",
    "PlayedRoom",
    "Player",
    "PuzzleSet",
    "Race",
    "Racer",
    "Record",
    "RecoveryKey",
    "RefusedWord",
    "Removal",
    "Revocation",
    "RoomResult",
    "Run",
    "Season",
    "SetPuzzle",
    "SetTry",
    "SetupProblem",
    "Share",
    "ShownCode",
    "TakenChallenge",
    "Task",
    "Term",
    "Watcher",
    "random_key",
]
