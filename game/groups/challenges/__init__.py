"""Challenges between two members. In the code each is a duel, to tell it from a challenge link."""
