"""A browser keeps the mark of the cookie that it last played under, beside its copy of the games.

So a revocation reaches that copy even when the cookie has since been cleared or replaced.
"""

import re

from game import models

MARK_LENGTH = 32
_MARK = re.compile(f"[0-9a-f]{{{MARK_LENGTH}}}")


def mark_of(token_hash: str) -> str:
    """No secret: nothing accepts it in place of the cookie."""
    return token_hash[:MARK_LENGTH]


def is_revoked_mark(mark: str) -> bool:
    if not _MARK.fullmatch(mark):
        return False
    # A range can use the index on both databases, as `startswith` cannot.
    return models.Device.objects.filter(pk__gt=mark, pk__lt=f"{mark}g", player=None).exists()
