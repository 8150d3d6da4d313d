"""Races: several players on one deal, against one clock."""
