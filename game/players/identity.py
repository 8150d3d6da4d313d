"""A browser is known by a random token in a cookie. Only the token's hash is stored."""

import base64
import hashlib
import re
import secrets
from collections.abc import Mapping

from django.utils.translation import gettext as _

COOKIE_NAME = "blockfit_player"
# The longest life that browsers allow. Every page renews it.
COOKIE_SECONDS = 400 * 24 * 60 * 60

_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")
_SHORTEST_SECRET = 32
# The first match wins, as most browsers also claim to be the ones after them.
_BROWSERS = {
    "Edg": "Edge",
    "OPR": "Opera",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Samsung": "Samsung Internet",
}
_BROWSERS |= {"Chrome": "Chrome", "CriOS": "Chrome", "Safari": "Safari"}
_UNKNOWN_BROWSER = "A browser"
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
}
_SYSTEMS |= {"Mac": "Mac", "Linux": "Linux"}


def new_token() -> str:
    return secrets.token_urlsafe(32)


def token_after(revoked: str, secret: str) -> str:
    """Tabs that share a browser's secret get one new token. Another holder of the old one gets another."""
    if len(secret) < _SHORTEST_SECRET:
        return new_token()
    digest = hashlib.sha256(f"{revoked} {secret}".encode()).digest()
    return base64.urlsafe_b64encode(digest).decode().rstrip("=")


def is_token(text: str) -> bool:
    return _TOKEN.fullmatch(text) is not None


def token_in(cookies: Mapping[str, str]) -> str:
    token = cookies.get(COOKIE_NAME, "")
    return token if is_token(token) else ""


def hash_token(token: str) -> str:
    """Unsalted on purpose: the token is already random, and cookies must outlive the secret key."""
    return hashlib.sha256(token.encode()).hexdigest() if token else ""


def device_label(user_agent: str) -> str:
    """Such as "Firefox on Android". Made of our own words only."""
    browser = next((name for mark, name in _BROWSERS.items() if mark in user_agent), _UNKNOWN_BROWSER)
    system = next((name for mark, name in _SYSTEMS.items() if mark in user_agent), None)
    return f"{browser} on {system}" if system else browser


def label_in_words(label: str) -> str:
    """A stored label, which is always English, in the active language."""
    browser, _on, system = label.partition(" on ")
    if browser == _UNKNOWN_BROWSER:
        # Translators: a device in the list of linked ones. %(system)s is such as Android.
        return _("A browser on %(system)s") % {"system": system} if system else _("A browser")
    # Translators: a device in the list of linked ones, as "Firefox on Android".
    return _("%(browser)s on %(system)s") % {"browser": browser, "system": system} if system else browser
