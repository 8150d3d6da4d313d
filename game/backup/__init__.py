"""One backup format for SQLite and PostgreSQL. docs/programming/formats.md describes it."""
