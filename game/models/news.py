"""How far each player has read their news. The news itself is worked out from other tables."""

from django.db import models

from game.models.players import Player


class NewsSeen(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="news_seen")
    at = models.BigIntegerField()
    """When they last looked at Friends and found something new, on any device."""

    def __str__(self) -> str:
        return f"news seen by player {self.player_id}"
