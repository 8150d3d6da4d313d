"""Reads the host's settings. Each fault is reported with its fix, and no message repeats a password."""

import os
import re
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo

import environ
import redis
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

_SWITCH_VALUES = {
    **dict.fromkeys(("on", "true", "yes", "1"), True),
    **dict.fromkeys(("off", "false", "no", "0"), False),
}
_DEFAULT_PORTS = {"http": 80, "https": 443}


def text(name: str) -> str:
    """An empty variable counts as unset, as compose files pass them."""
    return os.environ.get(name, "").strip()


def switch(name: str, *, default: bool) -> bool:
    value = text(name)
    if value and value.lower() not in _SWITCH_VALUES:
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to on or off.")
    return _SWITCH_VALUES.get(value.lower(), default)


def storage_multiple() -> int:
    value = text("BLOCKFIT_STORAGE_MULTIPLE") or "1"
    if not re.fullmatch(r"[1-9][0-9]?", value):
        raise ImproperlyConfigured(
            f"BLOCKFIT_STORAGE_MULTIPLE is {value!r}. Set it to a number from 1 to 99."
        )
    return int(value)


def data_folder() -> Path:
    folder = Path(text("BLOCKFIT_DATA_DIR") or user_data_path("blockfit", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"the data folder {folder} cannot be written ({error.strerror}). "
            "Give this user write access to it, or set BLOCKFIT_DATA_DIR to another folder."
        ) from error
    return folder


def editions_folders() -> list[Path]:
    if not text("BLOCKFIT_EDITIONS_DIR"):
        return []
    folder = Path(text("BLOCKFIT_EDITIONS_DIR")).expanduser().resolve()
    # Carrying on would quietly retire all of the host's editions.
    if not folder.is_dir() or not os.access(folder, os.R_OK | os.X_OK):
        raise ImproperlyConfigured(
            f"BLOCKFIT_EDITIONS_DIR is {folder}, which is not a folder that this user can read. "
            "Create it, or unset it."
        )
    return [folder]


def time_zone() -> ZoneInfo:
    name = text("BLOCKFIT_TIME_ZONE") or "UTC"
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"BLOCKFIT_TIME_ZONE is {name!r}. Set it to a zone such as Europe/Berlin."
        ) from None


def secret_key(folder: Path) -> str:
    """Generated on the first start and kept. It signs nothing lasting, so losing it is harmless."""
    path = folder / "secret-key"
    try:
        if not path.exists() or not path.stat().st_size:
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(secrets.token_urlsafe(48))
            Path(draft.name).replace(path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"the key file {path} cannot be used ({error.strerror}). "
            "Give this user the data folder and all in it, and check that its disk has room."
        ) from error


def public_url() -> SplitResult | None:
    url = _url("BLOCKFIT_PUBLIC_URL", ("http", "https"), "https://example.org/games/blockfit/")
    if url is None:
        return None
    if not url.hostname or url.username or url.query or url.fragment or not url.geturl().isascii():
        raise ImproperlyConfigured(
            "BLOCKFIT_PUBLIC_URL must be a plain ASCII address with a host and no user, query or fragment, "
            "such as https://example.org/games/blockfit/."
        )
    # Anything else would be percent-encoded in some places and not in others, and match no request.
    if not re.fullmatch(r"(/[\w.~-]+)*/*", url.path):
        raise ImproperlyConfigured(
            f"BLOCKFIT_PUBLIC_URL has the path {url.path!r}. "
            "Use only letters, digits and - _ . ~ between single slashes, as in /games/blockfit/."
        )
    host = url.netloc.lower().removesuffix(f":{_DEFAULT_PORTS[url.scheme]}")
    return url._replace(netloc=host, path=url.path.rstrip("/"))


def redis_url() -> str:
    url = _url("REDIS_URL", ("redis", "rediss", "unix"), "redis://localhost:6379/0")
    if url is None:
        return ""
    try:
        redis.ConnectionPool.from_url(text("REDIS_URL")).make_connection()  # It does not connect yet.
    except (ValueError, TypeError) as error:
        raise ImproperlyConfigured(
            f"REDIS_URL cannot be used ({error}). Write it like redis://localhost:6379/0."
        ) from None
    return text("REDIS_URL")


def database(folder: Path) -> dict[str, Any]:
    if not _url("DATABASE_URL", ("postgres", "postgresql"), "postgres://user:password@host:5432/blockfit"):
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "blockfit.sqlite3",
            "OPTIONS": {
                # Writers queue at BEGIN instead of failing halfway, and a commit survives a power cut.
                "transaction_mode": "IMMEDIATE",
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
                "timeout": 5,
            },
        }
    config: dict[str, Any] = environ.Env.db_url_config(text("DATABASE_URL"))
    if not config.get("NAME"):
        raise ImproperlyConfigured("DATABASE_URL names no database. End it with one, such as /blockfit.")
    if password_file := text("BLOCKFIT_DATABASE_PASSWORD_FILE"):
        try:
            config["PASSWORD"] = Path(password_file).read_text().strip()
        except OSError as error:
            raise ImproperlyConfigured(
                f"BLOCKFIT_DATABASE_PASSWORD_FILE is {password_file}, which cannot be read: {error.strerror}."
            ) from None
    config["CONN_HEALTH_CHECKS"] = True
    config["OPTIONS"] = {
        "connect_timeout": 3,
        "prepare_threshold": 2,
        "tcp_user_timeout": 10_000,
        **config.get("OPTIONS", {}),
        # The pool's back-off grows without limit, so it gives up early and the next request starts afresh.
        "pool": {"min_size": 2, "max_size": 12, "timeout": 3, "reconnect_timeout": 2},
    }
    return config


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        url = urlsplit(text(name))
        url.port  # noqa: B018 - reading it checks it
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} has a bad host or port. Write it like {example}, and percent-encode any password."
        ) from None
    if url.scheme not in schemes:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must start with {starts}, as in {example}.")
    return url
