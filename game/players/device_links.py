"""Linking a second device to a player."""

import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from game import clock, models
from game.caller import Caller
from game.errors import Declined, Gone
from game.limits import allowances, sizes
from game.players.deletion import forget_sessions_on_commit
from game.players.devices import locked_player
from game.players.identity import hash_token
from game.players.transfer.merging import merge_players
from game.store.players import lock_players

LINK_MINUTES = 10
# No letters that look like others, since people type these.
_CODE_MARKS = "abcdefghjkmnpqrstuvwxyz23456789"
_CODE_LENGTH = 10


def create_link(caller: Caller) -> str:
    """Returns a code that replaces any earlier one. Only its hash is stored."""
    allowances.new_links.spend(caller.token_hash)
    code = "".join(secrets.choice(_CODE_MARKS) for _place in range(_CODE_LENGTH))
    with transaction.atomic():
        player_id = locked_player(caller).id
        models.DeviceLink.objects.filter(player_id=player_id).delete()
        expires = clock.now() + LINK_MINUTES * clock.MINUTE
        models.DeviceLink.objects.create(code_hash=hash_token(code), player_id=player_id, expires=expires)
    return code


def find_link(code: str, address: str) -> models.DeviceLink:
    allowances.link_attempts.spend(address)
    unexpired = models.DeviceLink.objects.filter(expires__gt=clock.now())
    link = unexpired.filter(code_hash=hash_token(code.lower())).first()
    if link is None:
        raise _spent()
    allowances.link_attempts.refund(address)  # A whole class may be linking from one address.
    return link


def use_link(link: models.DeviceLink, caller: Caller) -> str | None:
    """Points this device at the link's player, and returns the id of the run that they were playing.

    What the device has played, and its other devices, come along.
    """
    theirs = models.Run.objects.filter(player_id=link.player_id).order_by("-touched")
    current = theirs.values_list("uuid", flat=True).first()
    token_hash = caller.token_hash
    with transaction.atomic():
        own_id = models.Device.objects.filter(pk=token_hash).values_list("player_id", flat=True).first()
        if own_id == link.player_id:
            raise Declined(_("This device is already linked. Open the link on the other one."))
        lock_players([link.player_id, own_id or link.player_id])
        if not models.DeviceLink.objects.filter(pk=link.pk).delete()[0]:
            raise _spent()
        devices = models.Device.objects.filter(player_id__in=[link.player_id, own_id or link.player_id])
        if devices.exclude(pk=token_hash).count() >= sizes.DEVICES_PER_PLAYER:
            raise Declined(
                _("The limit is %(most)s devices. Unlink one first.") % {"most": sizes.DEVICES_PER_PLAYER}
            )
        models.Device.objects.update_or_create(
            pk=token_hash, defaults={"player_id": link.player_id, "label": caller.device_label}
        )
        if own_id:
            own = models.Player.objects.get(pk=own_id)
            forget_sessions_on_commit(own)
            merge_players(own_id, link.player_id)
            own.devices.update(player_id=link.player_id)
            own.delete()
    return current


def _spent() -> Declined:
    advice = _("This link has been used, or is more than %(minutes)s minutes old. Make a new one.")
    return Gone(advice % {"minutes": LINK_MINUTES})
