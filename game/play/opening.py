"""The session that a game page carries in its first response. Showing a page stores nothing."""

import hashlib
import uuid

from django.db.models import QuerySet

from game import clock, models
from game.live.hub import sessions
from game.play import replies
from game.play.replies import Reply
from game.rules.edition import Edition
from game.rules.run import Mode
from game.rules.setup import Setup
from game.store.kinds import kind_named
from game.store.players import PlayerRef
from game.store.records import has_finished, read_briefs
from game.store.setups import IS_GAME, IS_PUZZLE, stored_setup
from game.store.summaries import Summary


def runs_of(player: PlayerRef | None) -> QuerySet[models.Run]:
    """The player's runs, the one last chosen or moved in first."""
    runs = models.Run.objects.filter(player_id=player.id) if player else models.Run.objects.none()
    return runs.order_by("-touched", "-id")


def dealt_runs_of(player: PlayerRef | None) -> QuerySet[models.Run]:
    """Those with no setup. A run on a setup opens only by an address that names it."""
    return runs_of(player).filter(IS_GAME)


def setup_runs_of(player: PlayerRef | None) -> QuerySet[models.Run]:
    return runs_of(player).filter(IS_PUZZLE)


def run_to_resume(runs: QuerySet[models.Run]) -> models.Run | None:
    """The first of these, unless its kind does not resume it. Then that whole kind is passed over."""
    latest = runs.first()
    if latest is None or kind_named(latest.kind).is_resumed(latest):
        return latest
    return run_to_resume(runs.exclude(kind=latest.kind))


def find_run(player: PlayerRef | None, run_id: object) -> models.Run | None:
    return runs_of(player).filter(uuid=str(run_id)).first()


def stored_session(player: PlayerRef, row: models.Run) -> Reply:
    summary = Summary.of(row)
    return _session(player, summary) | {"age": max(0, clock.now() - summary.touched)}


def proposed_session(
    token_hash: str,
    player: PlayerRef | None,
    edition: Edition,
    mode: Mode,
    seed: int | None,
    setup: Setup | None = None,
    *,
    after: models.Run | None = None,
    kind: str = "",
    match: str = "",
) -> Reply:
    """A run that will exist once the browser opens it.

    Its id and seed follow from the cookie, so reloads and other tabs are offered the very same run.
    `after` is the finished run whose place it takes.
    """
    stored, setup_id = stored_setup(edition.id, setup)
    source = f"{token_hash} {edition.revision} {mode} {seed}{setup_id}{match}"
    if after:
        source += f" {after.uuid} {after.seq} {after.touched}"
    digest = hashlib.sha256(source.encode()).digest()
    run_id = str(uuid.UUID(bytes=digest[:16], version=4))
    is_chosen = seed is not None and not setup
    seed = int.from_bytes(digest[16:20]) if seed is None else seed
    summary = Summary(id=0, player_id=0, uuid=run_id, revision=edition.revision, mode=mode, seed=seed)
    summary.setup, summary.setup_id, summary.kind, summary.match = stored, setup_id, kind, match
    if is_chosen:
        met = dealt_runs_of(player).filter(seed=seed, edition__slug=edition.id, started=True)
        summary.born_practice = summary.practice = met.exists()
    return _session(player or PlayerRef(0, ""), summary)


def _session(player: PlayerRef, summary: Summary) -> Reply:
    key = (player.id, summary.edition.id)
    return replies.session(
        summary,
        sessions.load(player.key, summary),
        read_briefs([key])[key],
        player_key=player.key,
        seed_finished=has_finished(key, summary.seed),
    )
