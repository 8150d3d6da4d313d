"""Optional names, in any script. They are only ever shown as text."""

import unicodedata

from django.db import transaction

from game import limits, models
from game.players.devices import locked_seat
from game.players.errors import Declined

# Marks that turn the text around them. Joiners stay, as some scripts and emoji need them.
_DIRECTION_CONTROLS = set("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff")


def clean_name(typed: str) -> str:
    """Raises Declined if it is too long."""
    spaced = " ".join(typed[: 100 * limits.NAME_LENGTH].split())
    kept = (mark for mark in spaced if unicodedata.category(mark) not in ("Cc", "Cs"))
    name = unicodedata.normalize("NFC", "".join(mark for mark in kept if mark not in _DIRECTION_CONTROLS))
    name = " ".join(name.split())
    if len(name) > limits.NAME_LENGTH:
        raise Declined(f"A name can have up to {limits.NAME_LENGTH} characters.")
    return name if any(unicodedata.category(mark)[0] in "LNPS" for mark in name) else ""


def set_name(typed: str, token_hash: str, label: str, address: str) -> None:
    name = clean_name(typed)
    with transaction.atomic():
        models.Player.objects.filter(pk=locked_seat(token_hash, label, address).player_id).update(name=name)
