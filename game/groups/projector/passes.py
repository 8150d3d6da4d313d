"""The leader's short code lets a browser have a pass. Both are signatures, so nothing is stored.

They stop working when the group has another leader or another invitation.
"""

import re
from typing import NamedTuple

from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from game import clock, models
from game.caller import Caller
from game.codes import code_in
from game.errors import Declined, OverLimit
from game.limits import allowances
from game.limits import classes as limits
from game.together.race.store.codes import ALPHABET

_HEX = "0123456789abcdef"
_TO_CODE, _TO_HEX = str.maketrans(_HEX, ALPHABET), str.maketrans(ALPHABET, _HEX)
# A code is this much of a signature, and then the group's id.
_SIGNED = 8
_LENGTHS = range(_SIGNED + 8, _SIGNED + 1, -1)
_PASS = re.compile(r"([0-9]{1,10})_([0-9]{1,15})_([0-9a-f]{32})")


class Pass(NamedTuple):
    text: str
    group: models.Group
    ends: int


def code_for(leader: models.Member) -> str:
    return _code(leader, _period())


def pass_for_code(typed: str, caller: Caller) -> str:
    """Wrong codes spend the same allowances as a room's. Raises Declined."""
    spent = (
        (allowances.codes_per_browser, caller.token_hash),
        (allowances.codes_per_address, caller.address),
    )
    if not all(allowance.take(key) for allowance, key in spent):
        raise OverLimit(_("That was too many wrong codes. Wait a minute."))
    code = next(filter(None, (code_in(typed, ALPHABET, length, "projector") for length in _LENGTHS)), "")
    leader = _leader_of(int(code[_SIGNED:].translate(_TO_HEX), 16)) if code else None
    if not leader or not any(constant_time_compare(code, _code(leader, _period() - age)) for age in (0, 1)):
        raise Declined(_("That code is wrong or too old. Ask the leader for a new one."))
    for allowance, key in spent:
        allowance.refund(key)
    return _pass_text(leader, clock.now() + limits.PROJECTOR_PASS_MS)


def valid_pass(text: str) -> Pass | None:
    parts = _PASS.fullmatch(text)
    if not parts or (ends := int(parts[2])) <= clock.now():
        return None
    leader = _leader_of(int(parts[1]))
    is_signed = leader and constant_time_compare(text, _pass_text(leader, ends))
    return Pass(text, leader.group, ends) if leader and is_signed else None


def _period() -> int:
    return clock.now() // limits.PROJECTOR_CODE_MS


def _leader_of(group_id: int) -> models.Member | None:
    leaders = models.Member.objects.filter(group_id=group_id, is_leader=True, player__isnull=False)
    return leaders.select_related("group").first()


def _code(leader: models.Member, period: int) -> str:
    return f"{_signature(leader, f'code {period}')[:_SIGNED]}{leader.group_id:02x}".translate(_TO_CODE)


def _pass_text(leader: models.Member, ends: int) -> str:
    return f"{leader.group_id}_{ends}_{_signature(leader, f'pass {ends}')[:32]}"


def _signature(leader: models.Member, purpose: str) -> str:
    signed = f"{purpose} {leader.group.invitation} {leader.pk}"
    # Hosts that share a database share this secret, but each has its own SECRET_KEY.
    secret = models.DealSecret.of_site()
    return salted_hmac("projector", signed, secret, algorithm="sha256").hexdigest()
