"""The leader's short code lets a browser have a pass.

They stop working when the group has another leader or another invitation.
"""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from game import clock, models
from game.caller import Caller
from game.codes import code_in
from game.errors import Declined, OverLimit
from game.limits import allowances
from game.limits import classes as limits
from game.store.site.shown_codes import code_from, seed_of
from game.together.race.store.codes import ALPHABET

_HEX = "0123456789abcdef"
_TO_CODE, _TO_HEX = str.maketrans(_HEX, ALPHABET), str.maketrans(ALPHABET, _HEX)
# A code is this many secret letters, and then the group's id.
_SECRET = 8
_LENGTHS = range(_SECRET + 8, _SECRET + 1, -1)
_PASS = re.compile(r"([0-9]{1,10})_([0-9]{1,15})_([0-9a-f]{32})")


class Pass(NamedTuple):
    text: str
    group: models.Group
    ends: int


def code_for(leader: models.Member) -> str:
    period = _period()
    secret = code_from(
        _seed(leader, "code", period), ALPHABET, _SECRET, (period + 2) * limits.PROJECTOR_CODE_MS
    )
    return secret + f"{leader.group_id:02x}".translate(_TO_CODE)


def pass_for_code(typed: str, caller: Caller) -> str:
    """Wrong codes spend the same allowances as a room's. Raises Declined."""
    spent = (
        (allowances.codes_per_browser, caller.token_hash),
        (allowances.codes_per_address, caller.address),
    )
    if not all(allowance.take(key) for allowance, key in spent):
        raise OverLimit(_("That was too many wrong codes. Wait a minute."))
    code = next(filter(None, (code_in(typed, ALPHABET, length, "projector") for length in _LENGTHS)), "")
    leader = _leader_of(int(code[_SECRET:].translate(_TO_HEX), 16)) if code else None
    if not leader or seed_of(code[:_SECRET]) not in [
        _seed(leader, "code", _period() - age) for age in (0, 1)
    ]:
        raise Declined(_("That code is wrong or too old. Ask the leader for a new one."))
    for allowance, key in spent:
        allowance.refund(key)
    # By whole minutes, or each use of a code would store another hash.
    ends = clock.now() // clock.MINUTE * clock.MINUTE + limits.PROJECTOR_PASS_MS
    return f"{leader.group_id}_{ends}_{code_from(_seed(leader, 'pass', ends), _HEX, 32, ends)}"


def valid_pass(text: str) -> Pass | None:
    parts = _PASS.fullmatch(text)
    if not parts or (ends := int(parts[2])) <= clock.now():
        return None
    leader = _leader_of(int(parts[1]))
    if leader and seed_of(parts[3]) == _seed(leader, "pass", ends):
        return Pass(text, leader.group, ends)
    return None


def _period() -> int:
    return clock.now() // limits.PROJECTOR_CODE_MS


def _leader_of(group_id: int) -> models.Member | None:
    leaders = models.Member.objects.filter(group_id=group_id, is_leader=True, player__isnull=False)
    return leaders.select_related("group").first()


def _seed(leader: models.Member, purpose: str, moment: int) -> str:
    return f"projector {purpose} {moment} {leader.group.invitation} {leader.pk}"
