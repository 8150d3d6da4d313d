"""The daily games that count in a group, and its seasons: one for each calendar month.

A result stores no points, which depend on the other members. A reader adds the open days that its viewer may
see to the stored closed ones, so a covered day leaves no trace in a table.
"""
