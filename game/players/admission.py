"""Who is let in under BLOCKFIT_ACCESS=invite: a browser that holds any stored player, and the owner's.

So a stranger is admitted by being given a player, whether by an invitation, a key or a device link.
"""

from collections.abc import Mapping
from enum import Enum, auto

from game import models
from game.players.held import held_in
from game.players.identity import hash_token, token_in
from game.store.site import owner_access


class Standing(Enum):
    PLAYER = auto()
    OWNER = auto()
    REVOKED = auto()
    """A stranger whose browser has yet to erase its copy."""
    STRANGER = auto()

    @property
    def is_let_in(self) -> bool:
        return self in (Standing.PLAYER, Standing.OWNER)


def token_hashes_in(cookies: Mapping[str, str]) -> frozenset[str]:
    return frozenset(map(hash_token, held_in(cookies).tokens.values()))


def standing_of(cookies: Mapping[str, str]) -> Standing:
    """It makes no query for a browser with no cookies."""
    devices = models.Device.objects.filter(pk__in=token_hashes_in(cookies))
    players = dict(devices.values_list("pk", "player_id"))
    if any(players.values()):
        return Standing.PLAYER
    if owner_access.has_access(cookies):
        return Standing.OWNER
    return Standing.REVOKED if hash_token(token_in(cookies)) in players else Standing.STRANGER


def admit(player_id: int) -> bool:
    """Call it within `holding_own_player`, once the invitation has proved good. Says whether they are new."""
    return models.Admission.objects.get_or_create(player_id=player_id)[1]
