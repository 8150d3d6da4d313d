"""Counts who is watching a run."""

from contextlib import suppress

from django.db import IntegrityError

from game import clock, models
from game.live import hub
from game.together.share.service import WATCH, find_share

# A watcher renews its row well within this, so only those on a worker that died linger.
WATCHER_MS = 25_000


def watchers_topic(run_id: int) -> str:
    return f"watchers:{run_id}"


def note_watcher(share: models.Share, key: str) -> None:
    """Kept in the database, so that the count is right across workers and without Redis."""
    now = clock.now()
    expires = share.watchers.filter(key=key).values_list("expires", flat=True).first() or 0
    if expires < now + WATCHER_MS * 2 // 3:
        row = models.Watcher(share=share, key=key, expires=now + WATCHER_MS)
        with suppress(IntegrityError):  # The link was revoked a moment ago.
            models.Watcher.objects.bulk_create(
                [row], update_conflicts=True, unique_fields=["share", "key"], update_fields=["expires"]
            )
    if expires < now:
        hub.announce(watchers_topic(share.run_id))


def note_watcher_gone(token: str, key: str) -> None:
    share = find_share(WATCH, token)
    if share and share.watchers.filter(key=key).delete()[0]:
        hub.announce(watchers_topic(share.run_id))


def count_watchers(run_id: int) -> int:
    return models.Watcher.objects.filter(share__run_id=run_id, expires__gt=clock.now()).count()
