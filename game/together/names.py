"""Optional names, in any script. They are only ever shown as text."""

import unicodedata

from django.db import transaction

from game import models
from game.errors import Declined
from game.limits import sizes
from game.players.devices import locked_player

# Controls, format marks (which include those that turn text around) and halves of surrogate pairs.
_STRIPPED = ("Cc", "Cf", "Cs")
# Format marks that spelling needs: joiners, Mongolian's vowel separator and the tags in some flags.
_NEEDED = {"\u200c", "\u200d", "\u180e", *map(chr, range(0xE0020, 0xE0080))}
# Letters and symbols that draw nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def clean_name(typed: str) -> str:
    """Raises Declined if it is too long."""
    spaced = " ".join(typed[: 100 * sizes.NAME_LENGTH].split())
    kept = (mark for mark in spaced if mark in _NEEDED or unicodedata.category(mark) not in _STRIPPED)
    name = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    if len(name) > sizes.NAME_LENGTH:
        raise Declined(f"A name can have up to {sizes.NAME_LENGTH} characters.")
    is_visible = any(unicodedata.category(mark)[0] in "LNPS" and mark not in _BLANKS for mark in name)
    return name if is_visible else ""


def set_name(typed: str, token_hash: str, label: str, address: str) -> None:
    name = clean_name(typed)
    with transaction.atomic():
        models.Player.objects.filter(pk=locked_player(token_hash, label, address).id).update(name=name)
