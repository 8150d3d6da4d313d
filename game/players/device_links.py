"""Linking a second device to a player."""

import re
import secrets

from django.utils.translation import gettext as _

from game import clock, models
from game.caller import Caller
from game.codes import code_in
from game.errors import Declined, Gone
from game.formats import counted, plural_lazy
from game.limits import allowances, sizes
from game.players.devices import holding_own_player, real_devices, refuse_if_revoked
from game.players.identity import hash_token
from game.players.transfer.finishing import finish
from game.players.transfer.merging import begin_merge, check_room
from game.store.players import PlayerBusy, PlayerRef, find_player, lock_player_of, when_free
from game.store.setups import IS_GAME
from game.store.steps import in_order
from game.store.tasks import HeldTask, State, begin_task

LINK_MINUTES = 10
# No letters that look like others, since people type these.
_CODE_MARKS = "abcdefghjkmnpqrstuvwxyz23456789"
_CODE_LENGTH = 10
_HANDLE_LENGTH = 8


def create_link(caller: Caller) -> str:
    """Returns a code that replaces any earlier one. Only its hash is stored."""
    allowances.new_links.spend(caller.token_hash)
    code = "".join(secrets.choice(_CODE_MARKS) for _place in range(_CODE_LENGTH))
    with holding_own_player(caller) as (player_id, _key):
        models.DeviceLink.objects.filter(player_id=player_id, used_by="").delete()
        expires = clock.now() + LINK_MINUTES * clock.MINUTE
        models.DeviceLink.objects.create(code_hash=hash_token(code), player_id=player_id, expires=expires)
    return code


def code_typed(typed: str) -> str:
    """Raises Declined if it holds nothing that could be a code."""
    code = code_in(typed, _CODE_MARKS, _CODE_LENGTH, "link")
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


def use_link(link: models.DeviceLink, caller: Caller) -> str | None:
    """Points this device at the link's player, and returns the id of the run that they were playing.

    What the device has played, and its other devices, come along. Using it again changes nothing.
    """
    theirs = models.Run.objects.filter(IS_GAME, player_id=link.player_id).order_by("-touched")
    current = theirs.values_list("uuid", flat=True).first()
    if (own := find_player(caller.token_hash)) and own.id != link.player_id:
        check_room(own.id, link.player_id)

    def join() -> HeldTask | None:
        if not models.DeviceLink.objects.filter(pk=link.pk).exists():
            raise _spent()  # As when its player has gone.
        with in_order():
            return _join(link, caller, lock_player_of(caller.token_hash, [link.player_id]))

    if task := when_free(join):
        finish(task)
    return current


def _join(link: models.DeviceLink, caller: Caller, own: PlayerRef | None) -> HeldTask | None:
    links = models.DeviceLink.objects
    if links.filter(pk=link.pk, used_by=caller.token_hash).exists():
        return None
    if own and own.id == link.player_id:
        raise Declined(_("This device is already linked. Open the link on the other one."))
    spending = {"used_by": caller.token_hash, "expires": clock.now() + clock.DAY}
    if not links.filter(pk=link.pk, used_by="").update(**spending):
        raise _spent()
    devices = real_devices(link.player_id, own.id if own else link.player_id)
    if devices.exclude(pk=caller.token_hash).count() >= sizes.DEVICES_PER_PLAYER:
        advice = plural_lazy(
            "The limit is %(count)s device. Unlink one first.",
            "The limit is %(count)s devices. Unlink one first.",
        )
        raise Declined(counted(advice, sizes.DEVICES_PER_PLAYER))
    joined = {"player_id": link.player_id, "label": caller.device_label}
    if own is None:
        refuse_if_revoked(caller.token_hash)  # Its browser has yet to erase what was deleted.
        device = models.Device.objects.get_or_create(pk=caller.token_hash, defaults=joined)[0]
        if device.player_id not in (None, link.player_id):
            raise PlayerBusy  # Its first move has just made it a player, who would be left behind.
    models.Device.objects.filter(pk=caller.token_hash).update(**joined)
    if own is None:
        return None
    models.Device.objects.filter(player_id=own.id).update(player_id=link.player_id)
    task = begin_task(own.id, State.STAGING, caller.token_hash)
    begin_merge(task, link.player_id)
    allowances.note_players_merged(own.key, link.player.key)
    return task


def _spent() -> Declined:
    advice = plural_lazy(
        "This link is mistyped, has been used, or is more than %(count)s minute old. Make a new one.",
        "This link is mistyped, has been used, or is more than %(count)s minutes old. Make a new one.",
    )
    return Gone(counted(advice, LINK_MINUTES))
