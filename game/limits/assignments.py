"""How many puzzles a leader may set, and how much is kept of the tries at them."""

from game.formats import plural_lazy

PUZZLES_IN_A_SET = 36
SETS_PER_GROUP = 500
TRIES_KEPT = 20
"""Runs of one member on one puzzle. After these, only the one that solves it is kept."""
DEAD_ENDS_KEPT = 5
"""Of each run."""

TOO_MANY_PUZZLES = plural_lazy(
    "You can set up to %(count)s puzzle at a time.", "You can set up to %(count)s puzzles at a time."
)
TOO_MANY_SETS = plural_lazy(
    "A group can keep up to %(count)s set of puzzles. Delete an old one first.",
    "A group can keep up to %(count)s sets of puzzles. Delete an old one first.",
)
