"""How many challenges and answers there may be, and how long they wait."""

from game import clock
from game.formats import plural_lazy

ANSWERS_PER_LINK = 500
SENT_PER_DAY = 50
"""By one member of one group."""
WAITS_MS = 14 * clock.DAY
"""After this, a member's challenge stops asking to be played, and the two may start another."""
UNFINISHED_KEPT_MS = 60 * clock.DAY
"""Until then, a game that is finished or arrives late still counts."""
REST_AFTER_DECLINING_MS = clock.DAY

TOO_MANY_SENT = plural_lazy(
    "You can send up to %(count)s challenge a day in a group. Try again tomorrow.",
    "You can send up to %(count)s challenges a day in a group. Try again tomorrow.",
)
