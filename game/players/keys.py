"""Recovery keys: making one, finding it in what was typed, and using it. Only its hash is stored."""

import re
from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from game import clock, models
from game.caller import Caller
from game.codes import LONGEST_TYPED, code_in
from game.errors import Declined, Gone
from game.formats import counted, plural_lazy
from game.limits import allowances
from game.players import joining
from game.players.devices import holding_own_player, holding_player, make_room
from game.players.identity import hash_token
from game.store.players import PlayerBusy, PlayerRef
from game.store.site import revocations
from game.store.tasks import HeldTask

# None can be taken for another in handwriting. There are 26 ** 16 keys, which is 75 bits.
MARKS = "ACDEFHJKMNPQRTVWXY23456789"
LENGTH = 16
_GROUP = 4
_MISREAD, _MEANT = "BGSUZ", "865V2"
_AS_SHOWN = re.compile(r"(?<![0-9A-Za-z-])[0-9A-Za-z]{4}(?:-[0-9A-Za-z]{4}){3}(?![0-9A-Za-z-])")

KEY_MADE, KEY_ENDED = "key-made", "key-ended"
_LATEST = "latest"
"""The first mark of a KEY_MADE note, so that it replaces the one before."""


def keys_of(player_id: int) -> QuerySet[models.RecoveryKey]:
    return models.RecoveryKey.objects.filter(player_id=player_id).order_by("created", "pk")


def is_own(player: PlayerRef | None, key: str) -> bool:
    return player is not None and keys_of(player.id).filter(pk=hash_token(key)).exists()


def create_key(caller: Caller, *, may_replace: bool = True) -> str:
    """Returns it as it is shown. The player's earlier keys stop working."""
    allowances.new_keys.spend(caller.token_hash)
    key = _in_groups(get_random_string(LENGTH, MARKS))
    with holding_own_player(caller) as player:
        if not may_replace and keys_of(player.id).exists():
            raise Declined(_("You have a key already. If you have lost it, make a new one."))
        _end_keys(player.id)
        models.RecoveryKey.objects.create(pk=hash_token(key), player_id=player.id)
        models.Device.objects.filter(pk=caller.token_hash).update(knows_key=True)
        revocations.note(KEY_MADE, player.id, _LATEST, hash_token(key))
    return key


def turn_off(token_hash: str) -> None:
    with holding_player(token_hash) as player:
        if player:
            _end_keys(player.id)


def _end_keys(player_id: int) -> None:
    if ended := list(keys_of(player_id).values_list("pk", flat=True)):
        revocations.note(KEY_ENDED, player_id, *ended)
        keys_of(player_id).delete()
        models.Device.objects.filter(player_id=player_id).update(knows_key=False)


def key_in(typed: str) -> str:
    """As it is shown, or "" if the text holds nothing that could be a key."""
    # Words beside it, or its own link, would otherwise confuse the search.
    for part in (*_AS_SHOWN.findall(typed[:LONGEST_TYPED]), typed):
        if found := code_in(part, MARKS + _MISREAD, LENGTH, "recover"):
            return _in_groups(found.translate(str.maketrans(_MISREAD, _MEANT)))
    return ""


def _in_groups(key: str) -> str:
    return "-".join(key[start : start + _GROUP] for start in range(0, LENGTH, _GROUP))


def find_key(typed: str, address: str) -> models.RecoveryKey:
    if not (key := key_in(typed)):
        advice = plural_lazy(
            "A key has %(count)s letter or digit, and never 0, 1, I, L or O. Check it and try again.",
            "A key has %(count)s letters and digits, and never 0, 1, I, L or O. Check it and try again.",
        )
        raise Declined(counted(advice, LENGTH))
    allowances.key_attempts.spend(address)
    found = _stored(hash_token(key))
    allowances.key_attempts.refund(address)  # A whole class may be coming back from one address.
    return found


def _stored(key_hash: str) -> models.RecoveryKey:
    if found := models.RecoveryKey.objects.filter(pk=key_hash).first():
        return found
    raise Gone(_("That key does not work here. Check each letter. If you made a newer key, use that one."))


def use_key(key: models.RecoveryKey, caller: Caller) -> str | None:
    """Points this device at the key's player, and returns the id of the run that they were playing."""

    def join(own: PlayerRef | None, target_id: int) -> HeldTask | None:
        if _stored(key.pk).player_id != target_id:
            raise PlayerBusy  # A merge has just handed it on.
        used = {"key_used": clock.now(), "knows_key": True}
        if own and own.id == target_id:
            models.Device.objects.filter(pk=caller.token_hash).update(**used)
            return None
        if own is None:
            allowances.new_players.spend(caller.address)  # Each use leaves a row for good.
        task = joining.move_device(caller, own, target_id, seen=clock.now(), **used)
        make_room(target_id, keeping=caller.token_hash)
        return task

    return joining.join_device(caller, lambda: _stored(key.pk).player_id, join)


def make_again(player_ids: Sequence[int], marks: set[str]) -> None:
    """After a restore, for a key that is newer than the backup. Its card may be all that its player has."""
    for key_hash in marks - {_LATEST}:
        models.RecoveryKey.objects.get_or_create(pk=key_hash, defaults={"player_id": player_ids[0]})


def end_again(marks: Sequence[str]) -> None:
    """After a restore. A key is known by its own hash, whoever has it in the backup."""
    models.RecoveryKey.objects.filter(pk__in=marks).delete()
