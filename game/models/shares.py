"""Links to runs, and those who follow them."""

from django.db import models

from game import clock
from game.models.play import Run
from game.models.players import Player
from game.models.together import unguessable


class SharedScore(models.Model):
    """A score to beat, and how it was made."""

    score = models.BigIntegerField()
    practice = models.BooleanField(default=False, db_default=False)
    assisted = models.BooleanField(default=False, db_default=False)
    first_score = models.BigIntegerField(null=True)
    """Where its player's first try at the deal ended, if the score came after that."""
    first_assisted = models.BooleanField(default=False, db_default=False)

    class Meta:
        abstract = True


class Share(SharedScore):
    """A link to a run, with its score when the link was made. Revoking it deletes the row."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="shares", db_index=False)
    kind = models.CharField(max_length=16)
    token = models.CharField(max_length=22, unique=True, default=unguessable)
    name = models.CharField(max_length=24, default="", db_default="")
    """The name that it was shared under."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "kind"], name="one_link_of_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind} link {self.pk}"


class TakenChallenge(SharedScore):
    """A score that a player set out to beat. It belongs to the deal, so each try at that shows it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="challenges", db_index=False)
    slug = models.CharField(max_length=32)
    seed = models.BigIntegerField()
    hands = models.SmallIntegerField(default=0, db_default=0)
    """The length of its match, or 0 for a challenge that was taken as a whole game."""
    share = models.ForeignKey(Share, models.SET_NULL, null=True, related_name="+")
    """Names the challenger, for as long as they share it."""
    created = models.BigIntegerField(default=clock.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "seed", "slug"], name="one_challenge_a_deal")
        ]

    def __str__(self) -> str:
        return f"challenge {self.pk}"


class Watcher(models.Model):
    share = models.ForeignKey(Share, models.CASCADE, related_name="watchers", db_index=False)
    key = models.CharField(max_length=24)
    expires = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["share", "key"], name="watcher_counted_once")]

    def __str__(self) -> str:
        return f"watcher {self.pk}"
