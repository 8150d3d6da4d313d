"""Linking a second device to a player, unlinking one, and deleting everything."""

import secrets

from django.db import connection, transaction

from game import clock, models
from game.errors import Declined, Gone, OverLimit
from game.limits import allowances, sizes
from game.live import hub
from game.play.replies import REVOKED_PUSH, device_topic
from game.players.belongings import merge_belongings
from game.players.identity import hash_token
from game.players.transfer.merging import merge_progress
from game.store import sql
from game.store.players import PlayerRef, create_player, is_revoked, lock_players, lock_players_of

LINK_MINUTES = 10
# No letters that look like others, since people type these.
_CODE_MARKS = "abcdefghjkmnpqrstuvwxyz23456789"
_CODE_LENGTH = 10


def locked_player(token_hash: str, label: str, address: str) -> PlayerRef:
    """This device's player, made if need be. Call it in a transaction."""
    if player := lock_players_of([token_hash]).get(token_hash):
        return player
    if is_revoked(token_hash):
        raise Declined("This device was unlinked. Open the game to start afresh.")
    if not allowances.new_players.take(address):
        raise OverLimit(allowances.new_players.message)
    return create_player(token_hash, label)


def create_link(token_hash: str, label: str, address: str) -> str:
    """Returns a code that replaces any earlier one. Only its hash is stored."""
    if not allowances.new_links.take(token_hash):
        raise OverLimit(allowances.new_links.message)
    code = "".join(secrets.choice(_CODE_MARKS) for _ in range(_CODE_LENGTH))
    with transaction.atomic():
        player_id = locked_player(token_hash, label, address).id
        models.DeviceLink.objects.filter(player_id=player_id).delete()
        expires = clock.now() + LINK_MINUTES * clock.MINUTE
        models.DeviceLink.objects.create(code_hash=hash_token(code), player_id=player_id, expires=expires)
    return code


def find_link(code: str, address: str) -> models.DeviceLink:
    if not allowances.link_attempts.take(address):
        raise OverLimit(allowances.link_attempts.message)
    link = models.DeviceLink.objects.filter(
        code_hash=hash_token(code.lower()), expires__gt=clock.now()
    ).first()
    if link is None:
        raise _spent()
    allowances.link_attempts.refund(address)  # A whole class may be linking from one address.
    return link


def use_link(link: models.DeviceLink, token_hash: str, label: str) -> None:
    """Points this device at the link's player. What it has played, and its other devices, come along."""
    with transaction.atomic():
        own_id = models.Device.objects.filter(pk=token_hash).values_list("player_id", flat=True).first()
        if own_id == link.player_id:
            raise Declined("This device is already linked. Open the link on the other one.")
        lock_players([link.player_id, own_id or link.player_id])
        if not models.DeviceLink.objects.filter(pk=link.pk).delete()[0]:
            raise _spent()
        devices = models.Device.objects.filter(player_id__in=[link.player_id, own_id or link.player_id])
        if devices.exclude(pk=token_hash).count() >= sizes.DEVICES_PER_PLAYER:
            raise Declined(f"The limit is {sizes.DEVICES_PER_PLAYER} devices. Unlink one first.")
        models.Device.objects.update_or_create(
            pk=token_hash, defaults={"player_id": link.player_id, "label": label}
        )
        if own_id:
            own = models.Player.objects.get(pk=own_id)
            _forget_sessions_on_commit(own)
            merge_progress(own_id, link.player_id)
            merge_belongings(own_id, link.player_id)
            own.devices.update(player_id=link.player_id)
            own.delete()


def unlink(token_hash: str, other_handle: str) -> None:
    """Revokes another of the player's devices, and any link that it may have made."""
    with transaction.atomic():
        player = lock_players_of([token_hash]).get(token_hash)
        others = models.Device.objects.filter(player_id=player.id if player else 0).exclude(pk=token_hash)
        if player and (found := [device.pk for device in others if handle_of(device) == other_handle]):
            models.DeviceLink.objects.filter(player_id=player.id).delete()
            _revoke(found)


def handle_of(device: models.Device) -> str:
    """Names a device in a page without showing what its cookie is checked against."""
    return hash_token(device.token_hash)[:16]


def delete_everything(token_hash: str, address: str) -> None:
    """Each device stays as a bare, revoked hash, so that its browser wipes its copy and never uploads it."""
    is_sqlite = connection.vendor == "sqlite"
    if is_sqlite:
        sql.execute("PRAGMA secure_delete=ON")
    with transaction.atomic():
        player = lock_players_of([token_hash]).get(token_hash)
        if player is None:
            # The browser may hold moves that never got here. The row keeps its date, so it is pruned.
            if not allowances.new_players.take(address):
                raise OverLimit(allowances.new_players.message)
            models.Device.objects.get_or_create(pk=token_hash)
            _tell_sockets_on_commit([token_hash])
            return
        delete_player(models.Player.objects.get(pk=player.id))
    if is_sqlite:
        sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def delete_player(player: models.Player) -> None:
    """Call it in a transaction that holds the player's lock."""
    _forget_sessions_on_commit(player)
    _revoke(list(player.devices.values_list("pk", flat=True)))
    player.delete()


def start_afresh(token_hash: str) -> None:
    """For a revoked browser that has wiped its copy: its cookie now belongs to a newcomer."""
    models.Device.objects.filter(pk=token_hash, player=None).delete()


def _spent() -> Declined:
    return Gone(f"This link has been used, or is more than {LINK_MINUTES} minutes old. Make a new one.")


def _revoke(token_hashes: list[str]) -> None:
    models.Device.objects.filter(pk__in=token_hashes).update(player=None, label="", created=0)
    _tell_sockets_on_commit(token_hashes)


def _tell_sockets_on_commit(token_hashes: list[str]) -> None:
    def tell_sockets() -> None:
        for token_hash in token_hashes:
            hub.announce(device_topic(token_hash), REVOKED_PUSH)

    transaction.on_commit(tell_sockets)


def _forget_sessions_on_commit(player: models.Player) -> None:
    key, uuids = player.key, list(player.runs.values_list("uuid", flat=True))
    transaction.on_commit(lambda: hub.forget_sessions(key, uuids))
