"""A player's label where it has one line, and may be cut short."""

import re

from django.utils.html import format_html
from django.utils.safestring import SafeString

_ENDS_IN_NUMBER = re.compile(r"(.+) (\d{1,3}|\(\d{1,3}\))")


def one_line(label: str) -> SafeString:
    """For inside a `.cut-short`, which spares the number that tells "Sam (2)" or "Player 12" from others."""
    if numbered := _ENDS_IN_NUMBER.fullmatch(label):
        return format_html("<span>{}</span> <span>{}</span>", *numbered.groups())
    return format_html("<span>{}</span>", label)
