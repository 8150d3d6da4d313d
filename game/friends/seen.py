"""When a player last looked at their news. It is the player's, so all their devices share it."""

from contextlib import suppress

from django.db import IntegrityError, transaction

from game import models
from game.store.database import sql


def last_seen(player_id: int) -> int:
    return sql.value('SELECT "at" FROM game_newsseen WHERE player_id=%s', [player_id]) or 0


def note_seen(player_id: int, at: int) -> None:
    """It only moves forward, so a slow tab cannot bring a badge back."""
    with suppress(IntegrityError), transaction.atomic():  # The player was deleted a moment ago.
        row = models.NewsSeen(player_id=player_id, at=at)
        models.NewsSeen.objects.bulk_create([row], ignore_conflicts=True)
        models.NewsSeen.objects.filter(player_id=player_id, at__lt=at).update(at=at)
