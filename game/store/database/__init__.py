"""Ways to use SQLite and PostgreSQL that know nothing of the game."""
