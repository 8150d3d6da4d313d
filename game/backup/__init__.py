"""One backup format for SQLite and PostgreSQL. docs/backups.md describes it."""
