"""Codes that let someone in and must be shown again, yet cannot be read from the database or a backup.

A code is made from a stored seed and this host's secret key, and its hash is stored as it is shown. A host
with another key therefore shows another code, and all that were ever shown work on every host.
"""

import hashlib
import hmac

from django.conf import settings

from game import clock
from game.models import ShownCode
from game.store.database.steps import in_order


def code_from(seed: str, alphabet: str, length: int, expires: int = 0) -> str:
    """Call it outside any transaction. If the hash cannot be stored it raises, as the code would not work."""
    digest = hmac.digest(settings.SECRET_KEY.encode(), f"shown code {seed}".encode(), "sha256")
    number, base = int.from_bytes(digest, "big"), len(alphabet)
    code = "".join(alphabet[number // base**place % base] for place in range(length))
    if seed_of(code) != seed:
        with in_order():
            ShownCode.objects.filter(expires__range=(1, clock.now())).delete()
            ShownCode.objects.bulk_create([ShownCode(_hash(code), seed, expires)], ignore_conflicts=True)
    return code


def seed_of(code: str) -> str | None:
    return ShownCode.objects.filter(pk=_hash(code)).values_list("seed", flat=True).first()


def _hash(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()
