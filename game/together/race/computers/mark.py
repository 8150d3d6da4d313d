"""How a computer is told from a person: by its picture and a chip, which is read out as a word."""

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.matches.opponents.roster import OPPONENTS

_CHIP = "M4 4h8v8H4zM7 7h2v2H7zM6 1v3m4-3v3M6 12v3m4-3v3M1 6h3m-3 4h3m8-4h3m-3 4h3"


def computer_mark(opponent: str) -> SafeString:
    """With a space after it, like a team's."""
    return format_html(
        '<span class="computer-mark" data-computer="{}" role="img" aria-label="{}">{}'
        '<svg viewBox="0 0 16 16" aria-hidden="true"><path d="{}"/></svg></span> ',
        *(opponent, _("Computer"), OPPONENTS[opponent].picture, _CHIP),
    )
