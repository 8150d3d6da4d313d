"""The id of a daily run says which day's it is.

So the run can be stored when it is first opened, however late: showing its page makes no player, and neither
pruning nor a restore can turn it into an ordinary game.
"""

import hashlib
from datetime import date
from uuid import UUID

_DAY_DIGITS, _HEAD_DIGITS, _CHECK_DIGITS = 6, 20, 6


def run_id_for(token_hash: str, slug: str, day: date) -> str:
    """The day, a part that differs between browsers, a check of those two, and a tag for the edition."""
    own = _digest(f"{token_hash} {slug} {day}")
    head = f"{day.toordinal():06x}{own[:6]}4{own[6:9]}8{own[9:12]}"
    return str(UUID(head + _digest(head)[:_CHECK_DIGITS] + _tag(head, slug)))


def day_in(run_id: str) -> date | None:
    digits = run_id.replace("-", "")
    head, ordinal = digits[:_HEAD_DIGITS], int(digits[:_DAY_DIGITS], 16)
    is_ours = digits[_HEAD_DIGITS:].startswith(_digest(head)[:_CHECK_DIGITS])
    return date.fromordinal(ordinal) if is_ours and 0 < ordinal <= date.max.toordinal() else None


def is_of_edition(run_id: str, slug: str) -> bool:
    digits = run_id.replace("-", "")
    return digits.endswith(_tag(digits[:_HEAD_DIGITS], slug))


def _tag(head: str, slug: str) -> str:
    return _digest(f"{head} {slug}")[: 32 - _HEAD_DIGITS - _CHECK_DIGITS]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
