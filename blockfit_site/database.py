"""Turns DATABASE_URL, or the lack of it, into Django's database settings."""

import sqlite3
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from blockfit_site.environment import checked_url, text

_OLDEST_SQLITE = (3, 33)  # The first with UPDATE ... FROM.
_DJANGO_OPTIONS = {"assume_role", "isolation_level", "pool", "prepare_threshold", "server_side_binding"}


def from_environment(folder: Path) -> dict[str, Any]:
    example = "postgres://user:password@host:5432/blockfit"
    is_postgres = checked_url("DATABASE_URL", ("postgres", "postgresql"), example)
    return _postgres() if is_postgres else _sqlite(folder)


def _sqlite(folder: Path) -> dict[str, Any]:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise ImproperlyConfigured(
            f"this Python has SQLite {sqlite3.sqlite_version}, and 3.33 or later is needed. "
            "Use a newer Python or system, or set DATABASE_URL to use PostgreSQL."
        )
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "blockfit.sqlite3",
        "OPTIONS": {
            # Writers queue at BEGIN instead of failing halfway, and a commit survives a power cut.
            "transaction_mode": "IMMEDIATE",
            # Any write may move a name, so each connection overwrites the space that it frees.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
            "timeout": 5,
            "cached_statements": 256,  # Each size of batch has its own.
        },
    }


def _postgres() -> dict[str, Any]:
    config: dict[str, Any] = environ.Env.db_url_config(text("DATABASE_URL"))
    if not config.get("NAME"):
        raise ImproperlyConfigured("DATABASE_URL names no database. End it with one, such as /blockfit.")
    if password_file := text("BLOCKFIT_DATABASE_PASSWORD_FILE"):
        try:
            config["PASSWORD"] = Path(password_file).read_text().strip()
        except (OSError, UnicodeError) as error:
            raise ImproperlyConfigured(
                f"BLOCKFIT_DATABASE_PASSWORD_FILE is {password_file}, which cannot be read ({error}). "
                "Name a text file that this user can read."
            ) from None
    # A URL copied from another Django site may set these, and the game works only one way.
    config |= {"CONN_MAX_AGE": 0, "ATOMIC_REQUESTS": False, "AUTOCOMMIT": True}
    config |= {"ENGINE": "blockfit_site.postgresql", "CONN_HEALTH_CHECKS": False}  # It makes its own.
    config["OPTIONS"] = {
        "connect_timeout": 3,
        "tcp_user_timeout": 10_000,
        **_checked_options(config.get("OPTIONS", {})),
        # The pool's back-off grows without limit, so it gives up early and the next request starts afresh.
        "pool": {"min_size": 2, "max_size": 12, "timeout": 3, "reconnect_timeout": 2},
    }
    return config


def _checked_options(given: dict[str, Any]) -> dict[str, Any]:
    from psycopg.pq import Conninfo  # Some systems have no libpq, which SQLite does without.

    # Hosted databases add this one to their addresses. A pooler is noticed without it.
    options = {name: value for name, value in given.items() if name != "pgbouncer"}
    known = _DJANGO_OPTIONS | {option.keyword.decode() for option in Conninfo.get_defaults()}
    if unknown := sorted(options.keys() - known):
        raise ImproperlyConfigured(
            f"DATABASE_URL has the option {unknown[0]!r}, which PostgreSQL does not know. Remove it."
        )
    threshold = options.get("prepare_threshold", 2)
    is_off = str(threshold).lower() in ("none", "null", "off", "false", "no", "-1")
    if not is_off and not isinstance(threshold, int):
        raise ImproperlyConfigured(
            f"DATABASE_URL has prepare_threshold={threshold!r}. Set it to a whole number or none."
        )
    return options | {"prepare_threshold": None if is_off else threshold}
