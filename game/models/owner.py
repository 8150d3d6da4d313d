"""What the site's owner has opened, decided and should know."""

from django.db import models

from game import clock
from game.models.players import Player, random_key


class OwnerPass(models.Model):
    """A one-time link to the owner's page, or a browser that spent one. No backup holds it."""

    token_hash = models.CharField(max_length=64, primary_key=True)
    is_link = models.BooleanField()
    label = models.CharField(max_length=60, default="")
    expires = models.BigIntegerField()

    def __str__(self) -> str:
        return "owner's link" if self.is_link else f"owner's browser {self.label}"


class OwnerAction(models.Model):
    """One line of the record. It holds no name: a player's is looked up while they exist."""

    at = models.BigIntegerField(default=clock.now)
    kind = models.CharField(max_length=32)
    detail = models.CharField(max_length=120, default="")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    is_by_command = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.kind} at {self.at}"


class RefusedWord(models.Model):
    """A word that names may not hold."""

    word = models.CharField(max_length=24, primary_key=True)
    """In small letters. A `*` at either end also matches it there inside a longer word."""

    def __str__(self) -> str:
        return self.word


class Bar(models.Model):
    """Its player may only play alone."""

    player = models.OneToOneField(Player, models.CASCADE, null=True, related_name="bar")
    """None once they are deleted."""
    mark = models.CharField(max_length=24, default=random_key)
    """Their export files carry it."""
    held_entries = models.TextField(default="")
    """The dailies whose rankings they go back into when it is lifted, by row id, separated by spaces."""
    at = models.BigIntegerField(default=clock.now)

    def __str__(self) -> str:
        return f"bar on player {self.player_id}"


class SetupProblem(models.Model):
    """The last time that any worker met one kind of problem. No backup holds it."""

    kind = models.CharField(max_length=32, primary_key=True)
    detail = models.CharField(max_length=400, default="")
    at = models.BigIntegerField()

    def __str__(self) -> str:
        return self.kind
