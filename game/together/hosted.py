"""Runs that only the server can create, and that alone can rank."""

import uuid

from game import clock, models
from game.errors import Declined
from game.limits import allowances
from game.rules.run import Mode
from game.store.players import PlayerRef


def create_hosted_run(player: PlayerRef, kind: str, revision: str, mode: Mode, seed: int) -> models.Run:
    """Call it in a transaction that holds the player's lock."""
    if not allowances.new_runs.take(player.key):
        raise Declined(allowances.new_runs.message)
    return models.Run.objects.create(
        player_id=player.id,
        uuid=str(uuid.uuid4()),
        kind=kind,
        edition_id=revision,
        mode=mode,
        seed=seed,
        touched=clock.now(),
    )
