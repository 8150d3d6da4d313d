"""Recovery keys."""

from django.db import models

from game import clock
from game.models.players import Player


class RecoveryKey(models.Model):
    """Brings any device to its player. They have several only after a merge."""

    key_hash = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="recovery_keys")
    created = models.BigIntegerField(default=clock.now)

    def __str__(self) -> str:
        return f"key of player {self.player_id}"
