"""Links to a run: one to beat its score on the same deal, and one to watch it."""

from contextlib import suppress

from django.db import IntegrityError, transaction

from game import clock, models
from game.errors import Declined
from game.live import hub
from game.store.players import PlayerRef
from game.store.records import has_finished
from game.together.daily import daily_on_deal, today

CHALLENGE, WATCH = "challenge", "watch"
# A watcher renews its row well within this, so only those on a worker that died linger.
WATCHER_MS = 25_000


def find_share(kind: str, token: str) -> models.Share | None:
    return (
        models.Share.objects.filter(kind=kind, token=token)
        .select_related("run__player", "run__edition")
        .first()
    )


def can_challenge(run: models.Run) -> bool:
    """Not on today's daily deal: a challenge would be a way to practise it."""
    daily = daily_on_deal(run)
    return daily is None or daily.day < today()


def share_run(run: models.Run, kind: str) -> None:
    """Makes the link if there is none. A challenge takes the run's score as it is now."""
    if kind == CHALLENGE and not can_challenge(run):
        raise Declined("Today’s daily deal has no challenge link. Share its board instead.")
    with transaction.atomic():
        models.Share.objects.update_or_create(run=run, kind=kind, defaults={"score": run.score})


def revoke(run: models.Run, kind: str) -> None:
    for share in run.shares.filter(kind=kind):
        topic = share_topic(share)
        share.delete()
        hub.announce(topic, "")


def share_topic(share: models.Share) -> str:
    return f"share:{share.pk}"


def watchers_topic(run_id: int) -> str:
    return f"watchers:{run_id}"


def spoiled_daily(run: models.Run, viewer: PlayerRef | None) -> models.Daily | None:
    """The daily deal that this viewer must finish before seeing the run, if any."""
    if viewer and viewer.id == run.player_id:
        return None
    daily = daily_on_deal(run)
    return None if daily is None or (viewer and has_finished((viewer.id, daily.slug), daily.seed)) else daily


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
        hub.announce(watchers_topic(share.run_id), "")


def note_watcher_gone(token: str, key: str) -> None:
    share = find_share(WATCH, token)
    if share and share.watchers.filter(key=key).delete()[0]:
        hub.announce(watchers_topic(share.run_id), "")


def count_watchers(run_id: int) -> int:
    return models.Watcher.objects.filter(share__run_id=run_id, expires__gt=clock.now()).count()
