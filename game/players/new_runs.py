"""Creates the runs that only the server can."""

import uuid

from game import clock, models
from game.limits import allowances
from game.rules.run import Mode
from game.rules.setup import Setup
from game.store.editions import slug_at
from game.store.players import PlayerRef
from game.store.setups import stored_setup
from game.store.storage import check_new_run


def create_run_of_kind(
    player: PlayerRef,
    kind: str,
    revision: str,
    mode: Mode,
    seed: int,
    run_id: str = "",
    setup: Setup | None = None,
    *,
    match: str = "",
) -> models.Run:
    """Call it in a transaction that holds the player's lock."""
    check_new_run(player.id, revision)
    allowances.new_runs.spend(player.key)
    stored, setup_id = stored_setup(slug_at(revision), setup)
    return models.Run.objects.create(
        player_id=player.id,
        uuid=run_id or str(uuid.uuid4()),
        kind=kind,
        edition_id=revision,
        mode=mode,
        seed=seed,
        setup=stored,
        setup_id=setup_id,
        match=match,
        touched=clock.now(),
    )
