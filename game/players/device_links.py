"""Linking a second device to a player."""

import re

from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from game import clock, models
from game.caller import Caller
from game.codes import code_in
from game.errors import Declined, Gone
from game.formats import counted, plural_lazy
from game.limits import allowances
from game.players import joining
from game.players.devices import holding_own_player, make_room
from game.players.identity import hash_token
from game.store.players import PlayerRef, holding, lock_players
from game.store.tasks import HeldTask

LINK_MINUTES = 10
OWNER_LINK_HOURS = 48
# No letters that look like others, since people type these.
CODE_MARKS = "abcdefghjkmnpqrstuvwxyz23456789"
_CODE_LENGTH = 10
_HANDLE_LENGTH = 8


def create_link(caller: Caller) -> str:
    """Returns a code that replaces any earlier one. Only its hash is stored."""
    allowances.new_links.spend(caller.token_hash)
    with holding_own_player(caller) as (player_id, _key):
        return _store_link(player_id, LINK_MINUTES * clock.MINUTE, is_from_owner=False)


def create_link_for(player_id: int) -> str:
    """The same from the site's owner, for someone who lost their device. It lasts long enough to be sent."""

    def lock() -> None:
        if not models.Device.objects.filter(player_id=player_id).exists():
            raise Gone(_("That player is no longer here."))
        lock_players([player_id])

    with holding(lock):
        return _store_link(player_id, OWNER_LINK_HOURS * clock.HOUR, is_from_owner=True)


def _store_link(player_id: int, lasts: int, *, is_from_owner: bool) -> str:
    code = get_random_string(_CODE_LENGTH, CODE_MARKS)
    models.DeviceLink.objects.filter(player_id=player_id, used_by="").delete()
    models.DeviceLink.objects.create(
        pk=hash_token(code), player_id=player_id, expires=clock.now() + lasts, is_from_owner=is_from_owner
    )
    return code


def code_typed(typed: str) -> str:
    """Raises Declined if it holds nothing that could be a code."""
    code = code_in(typed, CODE_MARKS, _CODE_LENGTH, "link")
    if not code:
        advice = plural_lazy(
            "A code has %(count)s letter or digit, and never 0, 1, i, l or o. Check it and try again.",
            "A code has %(count)s letters and digits, and never 0, 1, i, l or o. Check it and try again.",
        )
        raise Declined(counted(advice, _CODE_LENGTH))
    return code


def handle_of(code: str) -> str:
    """Names a link to its maker, and cannot be used as one."""
    return hash_token(code)[:_HANDLE_LENGTH]


def own_link(player: PlayerRef | None, handle: str) -> models.DeviceLink | None:
    if player is None or not re.fullmatch(f"[0-9a-f]{{{_HANDLE_LENGTH}}}", handle):
        return None
    unexpired = models.DeviceLink.objects.filter(player_id=player.id, expires__gt=clock.now())
    return unexpired.filter(code_hash__startswith=handle).first()


def find_link(code: str, address: str, token_hash: str = "") -> models.DeviceLink:
    """One that is unused, or that this device has used."""
    allowances.link_attempts.spend(address)
    unexpired = models.DeviceLink.objects.filter(expires__gt=clock.now())
    link = unexpired.filter(code_hash=hash_token(code.lower()), used_by__in=("", token_hash)).first()
    if link is None:
        raise _spent()
    allowances.link_attempts.refund(address)  # A whole class may be linking from one address.
    return link


def use_link(link: models.DeviceLink, caller: Caller, *, is_held: bool = False) -> str | None:
    """Points this device at the link's player, and returns the id of the run that they were playing.

    Using it again changes nothing. `is_held` says that the browser has switched to that player for it.
    """
    stored = models.DeviceLink.objects.filter(pk=link.pk)

    def find_target() -> int:
        if not stored.exists():
            raise _spent()  # As when its player has gone.
        return link.player_id

    def join(own: PlayerRef | None, target_id: int) -> HeldTask | None:
        if stored.filter(used_by=caller.token_hash).exists():
            return None
        is_theirs = own is not None and own.id == target_id
        if is_theirs and not is_held:
            raise Declined(_("This device is already linked. Open the link on the other one."))
        if not stored.filter(used_by="").update(used_by=caller.token_hash, expires=clock.now() + clock.DAY):
            raise _spent()
        if is_theirs:
            return None
        if not link.is_from_owner:  # Whoever needs the owner's link has no device to unlink another from.
            joining.refuse_past_device_limit(caller, own, target_id)
        task = joining.move_device(caller, own, target_id)
        make_room(target_id, keeping=caller.token_hash)
        return task

    return joining.join_device(caller, find_target, join)


def _spent() -> Declined:
    advice = plural_lazy(
        "This link is mistyped, has been used, or is more than %(count)s minute old. Make a new one.",
        "This link is mistyped, has been used, or is more than %(count)s minutes old. Make a new one.",
    )
    return Gone(counted(advice, LINK_MINUTES))
