"""How many rooms and terms a class may have."""

from game.clock import MINUTE
from game.formats import plural_lazy

OPEN_ROOMS = 5
TERMS = 100
"""After this many, a leader begins no more."""
ROOMS_IN_A_TERM = 200
"""The next term then begins by itself."""
PROJECTOR_CODE_MS = 5 * MINUTE
"""A new code comes this often, and the one before it still works."""
PROJECTOR_PASS_MS = 120 * MINUTE

TOO_MANY_ROOMS = plural_lazy(
    "A class can have up to %(count)s room open. End one first.",
    "A class can have up to %(count)s rooms open. End one first.",
)
TOO_MANY_TERMS = plural_lazy(
    "A class can have up to %(count)s term. Start a new class.",
    "A class can have up to %(count)s terms. Start a new class.",
)
