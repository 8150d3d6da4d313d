"""How many games the coach judges in the background, and how much of that is kept."""

REPORTS_KEPT = 1_000
GAMES_CAUGHT_UP = 40
"""Only so many of a player's latest finished games are offered for judging."""
LONGEST_LOG = 10_000
"""In commands. A longer game would keep a phone busy for minutes."""
REQUESTS_AN_HOUR = 1_000
