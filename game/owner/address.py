"""Where the site is, for a command that prints a link. It has no request to tell it."""

import os
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.urls import get_script_prefix, reverse

from game.views.addresses import is_in_container

_USUAL = "http://127.0.0.1:8000/"


def note_addresses(addresses: list[str]) -> None:
    """A server calls it as it starts. Each ends in a slash."""
    with suppress(OSError):  # A full disk must not stop it.
        _file().write_text("\n".join(addresses))


def address_of(route: str, *args: str) -> str:
    """The one that other devices are likeliest to reach."""
    return addresses_of(route, *args)[-1]


def addresses_of(route: str, *args: str) -> list[str]:
    """The one that works on this machine, and then any other that a phone needs."""
    path = reverse(route, args=args).removeprefix(get_script_prefix())
    return [site + path for site in _sites()]


def _sites() -> list[str]:
    if settings.PUBLIC_ORIGIN:
        return [f"{settings.PUBLIC_ORIGIN}{settings.PATH_PREFIX}/"]
    host, _colon, port = os.environ.get("BLOCKFIT_PORT", "").rpartition(":")
    if is_in_container() and port.isdecimal():
        return [f"http://{'127.0.0.1' if host in ('', '0.0.0.0', '[::]') else host}:{port}/"]
    try:
        return _file().read_text().split() or [_USUAL]
    except (OSError, ValueError):
        return [_USUAL]


def _file() -> Path:
    return Path(settings.DATA_DIR, "address.txt")
