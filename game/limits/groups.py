"""How large groups may be, and how often they may be made, joined and changed."""

from game.formats import plural_lazy
from game.limits.allowances import Allowance

MEMBERS = 200
PLACES = 2_000
"""A group's members, with all those who ever left it."""
GROUPS_PER_PLAYER = 20
TITLE_LENGTH = 40

FULL = plural_lazy(
    "This group is full: it can have up to %(count)s member.",
    "This group is full: it can have up to %(count)s members.",
)
NO_MORE_PLACES = plural_lazy(
    "This group has had %(count)s member in all, and can take no more. Start a new group.",
    "This group has had %(count)s members in all, and can take no more. Start a new group.",
)
TOO_MANY_GROUPS = plural_lazy(
    "A player can be in up to %(count)s group. Leave one first.",
    "A player can be in up to %(count)s groups. Leave one first.",
)
LONG_TITLE = plural_lazy(
    "A group’s name can have up to %(count)s character.",
    "A group’s name can have up to %(count)s characters.",
)
_TOO_OFTEN = plural_lazy(
    "The limit of %(count)s change an hour to your groups has been reached. Try again later.",
    "The limit of %(count)s changes an hour to your groups has been reached. Try again later.",
)

_HOUR = 3600
entries = Allowance(40, _HOUR, _TOO_OFTEN)
"""Groups that one player makes or joins."""
changes = Allowance(1_000, _HOUR, _TOO_OFTEN)
"""Whatever else one player changes in their groups."""
