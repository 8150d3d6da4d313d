"""The file that holds one player's runs and settings. docs/your-data.md describes its format."""

import json
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from game.errors import Declined
from game.limits import sizes
from game.play.messages import UNREADABLE, CommandId, Count, RunId, Seed
from game.rules.run import Mode, Op

FORMAT = "blockfit-export"
VERSION = 1

Time = Annotated[int, Meta(ge=0, le=2**53 - 1)]
Square = Annotated[int, Meta(ge=0, le=99)]


class Settings(msgspec.Struct):
    sound: bool = False
    vibration: bool = True
    shortcuts: bool = True
    theme: Literal["system", "light", "dark", "contrast"] = "system"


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


class SavedRun(msgspec.Struct):
    run: RunId
    revision: str
    mode: Mode
    seed: Seed
    commands: Annotated[list[SavedCommand], Meta(max_length=sizes.COMMANDS_PER_RUN)]
    practice: bool = False
    forked_at: Count = 0
    created: Time = 0
    touched: Time = 0
    ms: Count = 0


class SavedAttempt(msgspec.Struct):
    day: str
    run: str
    score: int | None
    posted: bool


class SavedRace(msgspec.Struct):
    started: int
    run: str | None
    score: int


class SavedLink(msgspec.Struct):
    kind: str
    run: str


class Together(msgspec.Struct):
    """An import takes only the name: imported runs never rank, and links belong to their own server."""

    name: str = ""
    dailies: list[SavedAttempt] = []
    races: list[SavedRace] = []
    links: list[SavedLink] = []


class Export(msgspec.Struct, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    settings: Settings | None = None
    together: Together = msgspec.field(default_factory=Together)
    editions: Annotated[dict[str, msgspec.Raw], Meta(max_length=sizes.IMPORT_EDITIONS)]
    runs: Annotated[list[SavedRun], Meta(max_length=sizes.IMPORT_RUNS)]


class _Label(msgspec.Struct):
    format: str = ""
    version: int = 0


def parse_export(content: bytes) -> Export:
    """Raises Declined with the cause. Editors add BOMs and re-save as UTF-16, so any Unicode will do."""
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeError as error:
        cause = (
            "it is cut short"
            if "truncated" in str(error) or "end of data" in str(error)
            else "it is not Unicode text"
        )
        raise Declined(f"That file cannot be read: {cause}. Export it again.") from None
    if not text.strip():
        raise Declined("That file is empty.")
    # Decoded, a list or a field takes many times its bytes.
    if text.count("[") + text.count(":") > sizes.IMPORT_ITEMS:
        raise Declined(f"That file is over the limit of {sizes.IMPORT_ITEMS:,} commands and fields.")
    try:
        _check_label(msgspec.json.decode(text, type=_Label))
        return msgspec.json.decode(text, type=Export)
    except msgspec.ValidationError as error:
        raise Declined(f"That file is not a valid Block Fit export: {str(error)[:200]}.") from None
    except RecursionError:
        raise Declined("That file is not a Block Fit export: it is nested too deeply.") from None
    except UNREADABLE as error:
        if "truncated" in str(error):
            raise Declined("That file is cut short (truncated). Export it again.") from None
        raise Declined(f"That file is not a Block Fit export: {str(error)[:200]}.") from None


def _check_label(label: _Label) -> None:
    if label.format != FORMAT or label.version < 1:
        raise Declined("That file is not a Block Fit export.")
    if label.version > VERSION:
        raise Declined(
            f"That file has a newer format than this server's version {VERSION}. Update the server."
        )
