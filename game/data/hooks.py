from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Count, Exists, OuterRef

from game import models
from game.limits import sizes
from game.players import keys
from game.store.kinds import Feature
from game.store.tasks import HeldTask


class YourData(Feature):
    urls = "game.data.urls"
    online_panels = ("data",)
    open_routes = ("typed-code", "link", "recover")

    def export(self, player_id: int) -> dict[str, Any]:
        """A file can be passed around, so it holds no key or hash, and an import brings none."""
        made = [{"created": key.created} for key in keys.keys_of(player_id)]
        return {"keys": made} if made else {}

    def merge(self, task: HeldTask, target_id: int) -> None:
        if keys.keys_of(task.player_id).exists():
            with task.step():
                keys.keys_of(task.player_id).update(player_id=target_id)

    def note_deletion(self, player_id: int) -> None:
        keys.keys_of(player_id).delete()

    def revoke_again(self, kind: str, player_ids: Sequence[int], marks: set[str]) -> None:
        if kind == keys.KEY_MADE:
            keys.make_again(player_ids, marks)

    def active_players(self, since: int) -> list[Exists]:
        return [
            Exists(models.RecoveryKey.objects.filter(player=OuterRef("pk"), created__gte=since)),
            Exists(models.Device.objects.filter(player=OuterRef("pk"), key_used__gte=since)),
        ]

    def players_with_results(self) -> list[Exists]:
        """A key that was made before the first move must still work weeks later."""
        return [Exists(models.RecoveryKey.objects.filter(player=OuterRef("pk")))]

    def audit(self) -> Iterator[str]:
        for key in models.RecoveryKey.objects.exclude(key_hash__regex="^[0-9a-f]{64}$"):
            yield f"player {key.player_id} has a key that is not stored as a hash"
        counts = models.RecoveryKey.objects.values_list("player").annotate(count=Count("pk"))
        for player_id, count in counts.filter(count__gt=sizes.KEYS_PER_PLAYER):
            yield f"player {player_id} has {count} keys, and the limit is {sizes.KEYS_PER_PLAYER}"
