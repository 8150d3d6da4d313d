"""One backup format for SQLite and PostgreSQL. docs/hosting.md describes it."""
