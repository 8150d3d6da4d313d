"""The session that a game page carries in its first response. Showing a page stores nothing."""

import hashlib
import uuid

from django.db.models import QuerySet

from game import clock, models
from game.play import replies
from game.play.replies import Reply
from game.rules.edition import Edition
from game.rules.run import Mode
from game.store.head import Head
from game.store.live import sessions
from game.store.records import has_finished, read_standings
from game.store.seats import Seat


def runs_of(seat: Seat | None) -> QuerySet[models.Run]:
    """The player's runs, the current one first."""
    runs = models.Run.objects.filter(player_id=seat.player_id) if seat else models.Run.objects.none()
    return runs.order_by("-touched", "-id")


def stored_session(seat: Seat, row: models.Run) -> Reply:
    head = Head.of(row)
    return _session(seat, head) | {"age": max(0, clock.now() - head.touched)}


def proposed_session(
    token_hash: str, seat: Seat | None, edition: Edition, mode: Mode, seed: int | None
) -> Reply:
    """A run that will exist once the browser opens it.

    Its id and seed follow from the cookie, so reloads and other tabs are offered the very same run.
    """
    digest = hashlib.sha256(f"{token_hash} {edition.revision} {mode} {seed}".encode()).digest()
    run_id = str(uuid.UUID(bytes=digest[:16], version=4))
    seed = int.from_bytes(digest[16:20]) if seed is None else seed
    head = Head(id=0, player_id=0, uuid=run_id, edition_id=edition.revision, mode=mode, seed=seed)
    return _session(seat or Seat(0, ""), head)


def _session(seat: Seat, head: Head) -> Reply:
    key = (seat.player_id, head.edition.id)
    return replies.session(
        head,
        sessions.load(seat.player_key, head),
        read_standings([key])[key],
        player_key=seat.player_key,
        seed_finished=has_finished(key, head.seed),
    )
