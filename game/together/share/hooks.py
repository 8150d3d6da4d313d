"""What the core asks of shared links."""

from typing import Any

from django.db.models import QuerySet

from game import models
from game.live import hub
from game.store.kinds import Feature
from game.together.share.service import WATCH, share_topic


class SharedLinks(Feature):
    def export(self, player_id: int) -> dict[str, Any]:
        shares = models.Share.objects.filter(run__player_id=player_id).order_by("id")
        return {
            "links": [{"kind": kind, "run": run} for kind, run in shares.values_list("kind", "run__uuid")]
        }

    def note_run_replaced(self, dropped: models.Run, kept: models.Run) -> None:
        """The links already sent out go on working."""
        dropped.shares.exclude(kind__in=kept.shares.values("kind")).update(run=kept)

    def note_deletion(self, player_id: int) -> None:
        for share in models.Share.objects.filter(run__player_id=player_id, watchers__isnull=False).distinct():
            hub.announce_on_commit(share_topic(share))

    def leftovers(self, now: int, old: int) -> dict[str, QuerySet[Any]]:
        return {"watchers who have left": models.Watcher.objects.filter(expires__lte=now)}

    def page_extras(self, run: models.Run) -> dict[str, Any]:
        return {"isWatched": True} if run.shares.filter(kind=WATCH).exists() else {}
