"""Why a file was refused, in the player's language. The parser's and the rules' own words are English."""

import re

import msgspec
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.errors import Declined
from game.formats import figure, isolated
from game.rules.edition_file import EditionError
from game.rules.match import FaultyMatch
from game.rules.run import Refused
from game.rules.setup import FaultySetup
from game.store.log import LoggedCommand
from game.store.replay import BrokenLog


class InvalidExport(Declined):
    def __init__(self, path: str, cause: msgspec.ValidationError | None = None, *, missing: str = "") -> None:
        """Names the field at fault. Of the library's words, which are for programmers, only that is kept."""
        inner, absent = _field_in(cause)
        if missing := absent or missing:
            problem = _("That file is damaged, or was edited: a part of it is missing, at %(path)s.")
        else:
            problem = _(
                "That file is damaged, or was edited: it has something that does not belong at %(path)s."
            )
        super().__init__(problem % {"path": isolated(f"{path}{inner}.{missing}".rstrip(".")[:200])})


def faulty_edition(run: str, error: EditionError) -> Declined:
    path = error.field
    if isinstance(error.__cause__, msgspec.ValidationError):
        path = ".".join(_field_in(error.__cause__)).strip(".")
    # Translators: %(run)s is an id, and %(path)s a field in the file, such as pieces[3].shape.
    problem = _("The edition of game %(run)s is faulty: its value at %(path)s is missing or not allowed.")
    return _with_detail(problem % {"run": isolated(run), "path": isolated(path or "editions")}, error)


def faulty_setup(run: str, error: FaultySetup) -> Declined:
    # Translators: %(run)s is an id, and %(path)s a field in the file, such as setup.board[3].
    problem = _("The puzzle in game %(run)s is faulty: its value at %(path)s is not allowed.")
    path = f"setup.{error.field}".rstrip(".")
    return _with_detail(problem % {"run": isolated(run), "path": isolated(path)}, error)


def faulty_match(run: str, error: FaultyMatch) -> Declined:
    # Translators: %(run)s is an id.
    problem = _("Game %(run)s does not replay: its rival’s side breaks the rules.")
    return _with_detail(problem % {"run": isolated(run)}, error)


def broken_log(run: str, command: LoggedCommand, error: BrokenLog) -> Declined:
    match error.__context__:
        case Refused(code="does_not_fit"):
            # Translators: %(run)s is an id. A command is one action, and %(op)s its code, such as undo.
            problem = _(
                "Game %(run)s does not replay: command %(number)s (%(op)s) breaks the rules, "
                "as the piece does not fit there."
            )
        case Refused(code="run_over"):
            problem = _(
                "Game %(run)s does not replay: command %(number)s (%(op)s) breaks the rules, "
                "as the game has already ended."
            )
        case Refused(code="nothing_to_undo" | "nothing_to_redo"):
            problem = _(
                "Game %(run)s does not replay: command %(number)s (%(op)s) breaks the rules, "
                "as there is no move to undo or redo."
            )
        case _:
            problem = _(
                "Game %(run)s does not replay: command %(number)s (%(op)s) breaks the rules, "
                "as this game does not allow it there."
            )
    values = {"run": isolated(run), "number": figure(command.seq), "op": isolated(command.op)}
    return Declined(problem % values)


def _field_in(cause: msgspec.ValidationError | None) -> tuple[str, str]:
    """The path to the value at fault, and the field that it lacks, if that is the fault."""
    text, _at, inner = str(cause or "").rpartition(" - at `$")
    absent = re.match(r"Object missing required field `(\w+)`", str(cause))
    return inner.removesuffix("`") if text else "", absent[1] if absent else ""


def _with_detail(problem: str, error: ValueError) -> Declined:
    """The rules have dozens of checks, whose exact words help only those who read English."""
    return Declined(f"{problem} ({str(error)[:300].rstrip('.')})" if get_language() == "en" else problem)
