"""A setup's goal in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import models
from game.rules.setup import Collect, Fit, Gems, Lines, Setup, Sweep
from game.store.setups import read_setup


def goal_of(run: models.Run) -> str:
    """Nothing for a run with no setup."""
    setup = read_setup(run.setup)
    return goal_words(setup) if setup else ""


def is_stage(run: models.Run) -> bool:
    setup = read_setup(run.setup)
    return bool(setup and setup.stage)


def is_puzzle(run: models.Run) -> bool:
    return run.has_goal and not is_stage(run)


def setup_name(run: models.Run) -> str:
    """What stands where a game has its edition's name. Nothing for a run with no setup."""
    if not run.has_goal:
        return ""
    return _("Adventure") if is_stage(run) else _("Puzzle")


def stars_won(run: models.Run) -> int | None:
    """None for a run that is not on a stage."""
    return run.solved if is_stage(run) else None


def goal_words(setup: Setup) -> str:
    match setup.goal:
        case Fit() if len(setup.pieces or ()) == 2:
            return _("Fit both pieces")
        case Fit():
            count = len(setup.pieces or ())
            words = ngettext("Fit %(count)s piece", "Fit all %(count)s pieces", count)
        case Lines(count):
            words = ngettext("Clear %(count)s line", "Clear %(count)s lines", count)
        case Collect():
            count = len(setup.targets)
            words = ngettext("Collect %(count)s gem", "Collect %(count)s gems", count)
        case Gems(count):
            words = ngettext("Collect %(count)s gem", "Collect %(count)s gems", count)
        case Sweep():
            return _("Empty the board")
    return words % {"count": count}
