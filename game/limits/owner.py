"""The limits of the owner's page."""

from game import clock

LINK_LIFE = 15 * clock.MINUTE
ACCESS_LIFE = 12 * clock.HOUR
PASSES = 10
"""Unspent links, and browsers with access: of each, the oldest ends when there would be more."""
RECORDED_ACTIONS = 1_000
REFUSED_WORDS = 500
DELETED_BAR_LIFE = 365 * clock.DAY
"""How long the bar on a player who was deleted still holds for their export file."""
