"""The file that holds one player's runs and settings. docs/programming/formats.md describes its format."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from game.play.messages import CommandId, Count, RunId, Seed
from game.rules.run import Mode, Op
from game.store.endless_start import Level

FORMAT = "blockfit-export"
VERSION = 3

Time = Annotated[int, Meta(ge=0, le=2**53 - 1)]
Square = Annotated[int, Meta(ge=0, le=99)]


class Settings(msgspec.Struct):
    sound: bool = False
    vibration: bool = True
    shortcuts: bool = True
    theme: Literal["system", "light", "dark", "contrast"] = "system"
    language: Annotated[str, Meta(max_length=35)] | msgspec.UnsetType = msgspec.UNSET
    """Only if one was chosen."""


class SavedCommand(msgspec.Struct, array_like=True, gc=False):
    id: CommandId
    op: Op
    ms: Count
    at: Time
    slot: Square | None = None
    row: Square | None = None
    col: Square | None = None
    made_practice: bool = False
    first_ending: bool = False


class SavedRun(msgspec.Struct, gc=False):
    """A run, less its `commands`, `setup` and `match`, which wait on disk."""

    run: RunId
    revision: Annotated[str, Meta(max_length=100)]
    mode: Mode
    seed: Seed
    level: Level = 0
    first_tries: Count = 0
    practice: bool = False
    forked_at: Count = 0
    rewound: bool = False
    created: Time = 0
    touched: Time = 0
    ms: Count = 0
