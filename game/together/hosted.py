"""Runs that only the server can create, and that alone can rank."""

import uuid

from game import clock, limits, models
from game.players.errors import Declined
from game.rules.run import Mode
from game.store.seats import Seat


def create_hosted_run(seat: Seat, kind: str, revision: str, mode: Mode, seed: int) -> models.Run:
    """Call it in a transaction that holds the player's lock."""
    if not limits.new_runs.take(seat.player_key):
        raise Declined(limits.new_runs.message)
    return models.Run.objects.create(
        player_id=seat.player_id,
        uuid=str(uuid.uuid4()),
        kind=kind,
        edition_id=revision,
        mode=mode,
        seed=seed,
        touched=clock.now(),
    )
