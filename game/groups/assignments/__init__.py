"""Puzzles that a leader sets for a group, for a week or as a room's rounds."""
