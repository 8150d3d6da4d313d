"""Tests that need no server process. `--backend=postgres` runs them on PostgreSQL and Redis."""
