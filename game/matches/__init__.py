"""Matches: a fixed number of hands against a computer, a friend's recorded game or one's own."""
