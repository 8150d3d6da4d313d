"""One line for each event, with no secret in it."""

import logging
import re
import time

_SLASH = "(?:/|%2F|%2f|%252F)"
_SECRET = re.compile(
    # A link or a feed, also inside another address's query.
    rf"({_SLASH}(?:link|watch|race|challenge|join|join-group|invitation|feed{_SLASH}[\w-]+?"
    rf"|projector{_SLASH}rooms){_SLASH}(?!\w+\.(?:py|html)\b)"
    rf"|{_SLASH}groups{_SLASH}(?![a-z_/]+\.(?:py|html|css|js)\b)"
    r"|(?:[?&]|%3F|%26)code(?:=|%3D)"
    r"|blockfit_(?:player|csrf|owner|projector)\w*="
    r"|\bKey \([\w, ]+\)=|Failing row contains "  # PostgreSQL quotes the values that it refuses.
    r"|://[^\s:/@]*:(?=[^\s/]*@))"  # A password in a URL.
    r"(?:\(.*\)|[^\s/;@'\"]+)"
    # A token or a cookie wherever else it stands, as in an exception's message.
    r"|(?<=['\"])(?=[\w-]*[A-Z])(?=[\w-]*[0-9-])(?:[\w-]{22}|[\w-]{43})(?=['\"])"
)
_LINE_BREAKING = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


class OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = _SECRET.sub(r"\1[hidden]", super().format(record))
        return _LINE_BREAKING.sub(lambda found: ascii(found[0])[1:-1], text)


_last_warned: dict[str, float] = {}


def warn_now_and_then(logger: logging.Logger, message: str, *args: object) -> None:
    """For a fault that every request may meet: one line a minute."""
    now = time.monotonic()
    if message not in _last_warned or now - _last_warned[message] > 60:
        _last_warned[message] = now
        logger.warning(message, *args)
