"""The players that one browser holds.

Each has a token of their own, and so is a device like any other to the rest of the server. Each token has
its own cookie, so that a slow page's renewal cannot drop a player who was added meanwhile.
"""

import re
import secrets
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from game.players.identity import hash_token, is_token, token_in

FIRST = "first"
"""The handle of whoever had the browser to themselves. Scripts keep games under their player's handle."""
HANDLE = "first|[0-9a-f]{8}"
HELD_COOKIES = "blockfit_held_"
PLAYING_COOKIE = "blockfit_playing"
"""A handle. Scripts may write it, which is how a browser switches with no network."""
PLAYER_HEADER = b"blockfit-player"
PLAYER_PROTOCOL = "player."

_HELD_COOKIE = re.compile(f"{HELD_COOKIES}([0-9a-f]{{8}})_({HANDLE})")


class Held(NamedTuple):
    tokens: Mapping[str, str]
    """By handle."""
    playing: str = FIRST
    site: str = ""
    """Keeps these cookies apart from another site's under the same host name. Empty until there are two."""

    @property
    def token(self) -> str:
        return self.tokens.get(self.playing, "")

    @property
    def cookies(self) -> dict[str, str]:
        named = {f"{HELD_COOKIES}{self.site}_{handle}": token for handle, token in self.tokens.items()}
        return named if self.site else {}

    def with_token(self, token: str) -> "Held":
        """For the one who is playing."""
        return self._replace(tokens={**self.tokens, self.playing: token})

    def with_another(self, token: str, handle: str = "") -> "Held":
        """The newcomer is then the one who is playing."""
        handle = handle or secrets.token_hex(4)
        return Held({**self.tokens, handle: token}, handle, self.site or hash_token(self.token)[-8:])

    def without(self, handle: str) -> "Held":
        """Somebody must be left."""
        tokens = {each: token for each, token in self.tokens.items() if each != handle}
        return Held(tokens, self.playing if self.playing in tokens else next(iter(tokens)), self.site)


def held_in(cookies: Mapping[str, str]) -> Held:
    """The player cookie says which site's cookies count, and who is playing."""
    sites: dict[str, dict[str, str]] = defaultdict(dict)
    for name, value in cookies.items():
        if (match := _HELD_COOKIE.fullmatch(name)) and is_token(value):
            sites[match[1]][match[2]] = value
    token = token_in(cookies)
    for site, tokens in sites.items():
        for handle, each in tokens.items():
            if token in (each, ""):
                return Held(tokens, handle, site)
    return Held({FIRST: token} if token else {})


def token_to_use(cookies: Mapping[str, str], named: str) -> str:
    """A tab names its player, and is nobody if the browser no longer holds them. It is never someone else."""
    held = held_in(cookies)
    if named:
        return held.tokens.get(named, "")
    return held.tokens.get(cookies.get(PLAYING_COOKIE, ""), held.token)
