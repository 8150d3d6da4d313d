"""The file that holds one player's runs and settings. docs/your-data.md describes its format."""

import json
from typing import Annotated, Any, Literal

import msgspec
from django.utils.translation import gettext as _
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


class Export(msgspec.Struct, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    settings: Settings | None = None
    together: dict[str, Any] = {}
    """Written and read by the registered features."""
    editions: Annotated[dict[str, msgspec.Raw], Meta(max_length=sizes.IMPORT_EDITIONS)]
    runs: Annotated[list[SavedRun], Meta(max_length=sizes.IMPORT_RUNS)]


class _Label(msgspec.Struct):
    format: str = ""
    version: int = 0


def parse_export(content: bytes) -> Export:
    """Raises Declined with the cause. Editors add BOMs and re-save as UTF-16, so any Unicode will do."""
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeError:
        raise Declined(_("That file is cut short, or is not Unicode text. Export it again.")) from None
    if not text.strip():
        raise Declined(_("That file is empty."))
    # Decoded, a list or a field takes many times its bytes.
    if text.count("[") + text.count(":") > sizes.IMPORT_ITEMS:
        raise Declined(f"That file is over the limit of {sizes.IMPORT_ITEMS:,} commands and fields.")
    try:
        _check_label(msgspec.json.decode(text, type=_Label))
        return msgspec.json.decode(text, type=Export)
    except msgspec.ValidationError as error:
        raise invalid_file(error) from None
    except RecursionError:
        raise Declined(_("That file is not a Block Fit export: it is nested too deeply.")) from None
    except UNREADABLE as error:
        problem = _("That file is cut short, or is not a Block Fit export: %(cause)s.")
        raise Declined(problem % {"cause": str(error)[:200]}) from None


def invalid_file(error: msgspec.ValidationError) -> Declined:
    return Declined(_("That file is not a valid Block Fit export: %(cause)s.") % {"cause": str(error)[:200]})


def _check_label(label: _Label) -> None:
    if label.format != FORMAT or label.version < 1:
        raise Declined(_("That file is not a Block Fit export."))
    if label.version > VERSION:
        problem = _("That file has a newer format than this server's version %(version)s. Update the server.")
        raise Declined(problem % {"version": VERSION})
