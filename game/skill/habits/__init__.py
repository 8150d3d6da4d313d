"""Accuracy over time and the costliest habit. Browsers judge the games, and their reports are kept here."""
