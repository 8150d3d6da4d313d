"""Links to a run: one to beat its score on the same deal, and one to watch it."""
