"""`make bench`. Each module's `measure()` gives rows of a name and a result. None of this runs in CI."""
