"""Invitations to a site that keeps strangers out."""

from django.db import models

from game import clock
from game.models.players import Player


class Invitation(models.Model):
    code = models.CharField(max_length=12, unique=True)
    """Only the seed of the code in its link: see `ShownCode`."""
    label = models.CharField(max_length=60)
    created = models.BigIntegerField(default=clock.now)
    uses = models.IntegerField(default=0)

    def __str__(self) -> str:
        return f"invitation {self.pk}"


class ShownCode(models.Model):
    """The hash of a code that lets someone in: see `store/site/shown_codes.py`."""

    code_hash = models.CharField(max_length=64, primary_key=True)
    seed = models.TextField()
    expires = models.BigIntegerField(default=0)
    """0 for an invitation's, which works while the invitation has that seed."""

    def __str__(self) -> str:
        return "hash of a code"


class Admission(models.Model):
    """A player who came in by any invitation. Pruning spares them, as they could not come back."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="admission")
    created = models.BigIntegerField(default=clock.now)

    def __str__(self) -> str:
        return f"admission of player {self.player_id}"
