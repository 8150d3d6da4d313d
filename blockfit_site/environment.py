"""Reads the host's settings. Each fault is reported with its fix, and no message repeats a password."""

import os
import re
import secrets
import tempfile
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo

import redis
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

_SWITCH_VALUES = {
    **dict.fromkeys(("on", "true", "yes", "1"), True),
    **dict.fromkeys(("off", "false", "no", "0"), False),
}
_DEFAULT_PORTS = {"http": 80, "https": 443}
_NAMED_NETWORKS = {
    "none": (),
    "private": ("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1", "fc00::/7"),
}


def text(name: str) -> str:
    """An empty variable counts as unset, as compose files pass them."""
    return os.environ.get(name, "").strip()


def switch(name: str, *, default: bool) -> bool:
    value = text(name)
    if value and value.lower() not in _SWITCH_VALUES:
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to on or off.")
    return _SWITCH_VALUES.get(value.lower(), default)


def is_by_invitation() -> bool:
    value = text("BLOCKFIT_ACCESS")
    if value.lower() not in ("", "open", "invite"):
        raise ImproperlyConfigured(f"BLOCKFIT_ACCESS is {value!r}. Set it to open or invite.")
    return value.lower() == "invite"


def storage_multiple() -> int:
    value = text("BLOCKFIT_STORAGE_MULTIPLE") or "1"
    if not re.fullmatch(r"[1-9][0-9]?", value):
        raise ImproperlyConfigured(
            f"BLOCKFIT_STORAGE_MULTIPLE is {value!r}. Set it to a number from 1 to 99."
        )
    return int(value)


def data_folder() -> Path:
    folder = _path("BLOCKFIT_DATA_DIR") or user_data_path("blockfit", appauthor=False).resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"the data folder {folder} cannot be written ({error.strerror}). "
            "Give this user write access and room there, or set BLOCKFIT_DATA_DIR to another folder."
        ) from error
    return folder


def editions_folders() -> list[Path]:
    folder = _path("BLOCKFIT_EDITIONS_DIR")
    if folder is None:
        return []
    # Carrying on would quietly retire all of the host's editions.
    if not os.access(folder, os.R_OK | os.X_OK) or not folder.is_dir():
        raise ImproperlyConfigured(
            f"BLOCKFIT_EDITIONS_DIR is {folder}, which is not a folder that this user can read. "
            "Create it, or unset it."
        )
    return [folder]


def time_zone() -> ZoneInfo | None:
    """None leaves each player their own."""
    name = text("BLOCKFIT_TIME_ZONE")
    try:
        return ZoneInfo(name) if name else None
    except (KeyError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"BLOCKFIT_TIME_ZONE is {name!r}. Set it to a zone such as Europe/Berlin."
        ) from None


def secret_key(folder: Path) -> str:
    """Generated on the first start and kept. Nothing lasting is checked by it, so losing it is harmless."""
    path = folder / "secret-key"
    try:
        if not path.exists() or not path.read_bytes().strip():
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(secrets.token_urlsafe(48))
            Path(draft.name).replace(path)
        return path.read_text("latin-1").strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"the key file {path} cannot be used ({error.strerror}). "
            "Give this user the data folder and all in it, and check that its disk has room."
        ) from error


def public_url() -> SplitResult | None:
    url = checked_url("BLOCKFIT_PUBLIC_URL", ("http", "https"), "https://example.org/games/blockfit/")
    if url is None:
        return None
    has_host = re.fullmatch(r"[\w.:-]+", url.hostname or "")
    if not has_host or url.username or url.query or url.fragment or not url.geturl().isascii():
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


def trusted_proxies() -> list[IPv4Network | IPv6Network] | None:
    """None stands for the default: one proxy, on this machine."""
    entries = text("BLOCKFIT_TRUSTED_PROXIES").lower().replace(",", " ").split()
    networks = []
    for entry in entries:
        try:
            networks += [ip_network(each, strict=False) for each in _NAMED_NETWORKS.get(entry, [entry])]
        except ValueError:
            raise ImproperlyConfigured(
                f"BLOCKFIT_TRUSTED_PROXIES holds {entry!r}. "
                "List addresses or networks, as in private,100.64.0.0/10,203.0.113.7."
            ) from None
    return networks if entries else None


def is_port_local() -> bool:
    """Whether this is a container whose port is published to its host alone, as in 127.0.0.1:8000."""
    try:
        is_loopback = ip_address(text("BLOCKFIT_PORT").rpartition(":")[0].strip("[]")).is_loopback
    except ValueError:
        return False
    return is_loopback and "container" in os.environ


def redis_url() -> str:
    url = checked_url("REDIS_URL", ("redis", "rediss", "unix"), "redis://localhost:6379/0")
    if url is None:
        return ""
    try:
        redis.ConnectionPool.from_url(text("REDIS_URL")).make_connection()  # It does not connect yet.
    except (ValueError, TypeError) as error:
        raise ImproperlyConfigured(
            f"REDIS_URL cannot be used ({error}). Write it like redis://localhost:6379/0."
        ) from None
    return text("REDIS_URL")


def _path(name: str) -> Path | None:
    try:
        return Path(text(name)).expanduser().resolve() if text(name) else None
    except RuntimeError:
        raise ImproperlyConfigured(
            f"{name} is {text(name)!r}, which leads nowhere. Give a whole path."
        ) from None


def checked_url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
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
