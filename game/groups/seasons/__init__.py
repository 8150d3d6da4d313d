"""The daily games that count in a group, and its seasons: one for each calendar month."""
