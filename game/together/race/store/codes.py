"""The short codes that rooms are joined by."""

from django.utils.crypto import get_random_string, salted_hmac
from django.utils.translation import gettext as _

from game import models
from game.caller import Caller
from game.codes import code_in
from game.errors import Declined, OverLimit
from game.limits import allowances
from game.together.race.store.progress import up_to_date

# No two that are read for each other from across a room, and no vowels, so that no code is a word.
ALPHABET = "3479CFHJKMNPRTWX"
LENGTH = 6
_NETWORKS_KEPT = 200
# Thousands of addresses share each mark, so a mark does not say where a player was.
_MARK_DIGITS = 5


def unused_code() -> str:
    while True:
        code = get_random_string(LENGTH, ALPHABET)
        if not _holding(code):
            return code


def code_typed(typed: str) -> str:
    return code_in(typed, ALPHABET, LENGTH, "join")


def race_for_code(typed: str, caller: Caller) -> models.Race:
    """Takes a code as people type or paste it. Raises Declined.

    Beyond an allowance a right code is refused like a wrong one, or guessing could go on. A browser's
    allowance comes first, so that one pupil cannot spend the class's. One who drops their cookie can,
    so the rooms that an address is already in stay open to it.
    """
    if not allowances.codes_per_browser.take(caller.token_hash):
        raise OverLimit(_("That was too many wrong codes. Wait a minute, or scan the room’s QR code."))
    may_guess = allowances.codes_per_address.take(caller.address)
    race = _holding(code_typed(typed))
    if race and (may_guess or _mark(race, caller.address) in race.networks.split()) and up_to_date(race).code:
        allowances.codes_per_browser.refund(caller.token_hash)
        if may_guess:
            allowances.codes_per_address.refund(caller.address)
        return race
    if may_guess:
        raise Declined(
            _("No open room has that code. Check it and try again. A code stops working when its race ends.")
        )
    raise OverLimit(
        _("Too many wrong codes have come from your network. Check the code, or scan the room’s QR code.")
    )


def note_network(race: models.Race, address: str) -> None:
    """Call it with the race locked."""
    marks, mark = race.networks.split(), _mark(race, address)
    if race.code and mark not in marks and len(marks) < _NETWORKS_KEPT:
        race.networks = " ".join([*marks, mark])
        race.save(update_fields=["networks"])


def _mark(race: models.Race, address: str) -> str:
    return salted_hmac(race.token, address, algorithm="sha256").hexdigest()[:_MARK_DIGITS]


def _holding(code: str) -> models.Race | None:
    # The index holds only rooms with a code, and SQLite uses it only if the query says so too.
    return models.Race.objects.exclude(code="").filter(code=code).first()
