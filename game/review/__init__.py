"""The review of a run, which the browser works out."""
