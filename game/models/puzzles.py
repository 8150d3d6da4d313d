"""What puzzles keep beside their runs."""

from django.db import models

from game import clock
from game.models.players import Player


class OwnPuzzle(models.Model):
    """An ending that could have been saved. It waits until it is solved or dismissed."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="own_puzzles", db_index=False)
    code = models.TextField()
    created = models.BigIntegerField(default=clock.now)
    dismissed = models.BooleanField(default=False)
    """The row stays, so that seeing the ending again does not bring the puzzle back."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "code"], name="own_puzzle_once")]

    def __str__(self) -> str:
        return self.code
