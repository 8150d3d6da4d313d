"""Matches: a fixed number of hands against a computer, a friend's recorded game or one's own.

A match is a run whose `match` column holds the rival's moves, which the browser works out before the player's
first. The server replays them, but cannot tell whether that opponent would have chosen them.
"""
