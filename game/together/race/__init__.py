"""Races: several players on one deal, against one clock.

A `Race` row is a room and its latest round, and a `Racer` row is a place in it. The writer updates a racer
under that player's lock, so a change to the room locks all its players and then the race.

To add a rule, give `rules.race.Race` a field and the table a column of the same name. Write the transition
in `rules/`, and call it from `store/hosting.py` as `write(room, transition(room))`. Joining, names, rematches
and merging write their rows directly.
"""
