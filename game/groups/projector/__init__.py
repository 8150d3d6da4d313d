"""A computer that only shows the rooms and puzzles of a group, and holds nobody's player."""
