"""The short codes that rooms are joined by."""

import secrets
import unicodedata

from game import models
from game.together.race.room import read_room

# No two that are read for each other from across a room, and no vowels, so that no code is a word.
ALPHABET = "3479CFHJKMNPRTWX"
LENGTH = 6


def unused_code() -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
        if not _holding(code):
            return code


def open_race(typed: str) -> models.Race | None:
    """Takes a code as people type it: in any case or width, with spaces or hyphens."""
    code = "".join(mark for mark in unicodedata.normalize("NFKC", typed[:100]).upper() if mark.isalnum())
    race = _holding(code) if code else None
    return race if race and read_room(race).is_open else None


def _holding(code: str) -> models.Race | None:
    # The index holds only rooms with a code, and SQLite uses it only if the query says so too.
    return models.Race.objects.exclude(code="").filter(code=code).first()
