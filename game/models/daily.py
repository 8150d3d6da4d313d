"""Daily deals, and the tries at them."""

from django.db import models

from game.models.play import Edition, Run
from game.models.players import Player


class Daily(models.Model):
    slug = models.CharField(max_length=32)
    day = models.DateField()
    edition = models.ForeignKey(Edition, models.PROTECT, db_index=False)
    seed = models.BigIntegerField()
    # The scores that earn each medal. All three are 0 until they have been worked out.
    bronze = models.BigIntegerField(default=0, db_default=0)
    silver = models.BigIntegerField(default=0, db_default=0)
    gold = models.BigIntegerField(default=0, db_default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["slug", "day"], name="one_deal_a_day")]
        indexes = [models.Index(fields=["seed"], name="daily_by_seed")]

    def __str__(self) -> str:
        return f"{self.slug} {self.day}"


class Attempt(models.Model):
    """A player's first run on a daily deal, and where it stood at its first ending."""

    daily = models.ForeignKey(Daily, models.CASCADE, related_name="attempts", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    run = models.OneToOneField(Run, models.CASCADE, related_name="attempt")
    ended = models.BigIntegerField(default=0)
    score = models.BigIntegerField(default=0)
    placements = models.IntegerField(default=0)
    lines = models.IntegerField(default=0)
    is_clean = models.BooleanField(default=False)
    """Whether it was fresh and unassisted at that ending, and so may be posted."""
    posted = models.BooleanField(default=False)
    name = models.CharField(max_length=24, default="", db_default="")
    """The name that it was posted under."""
    removed = models.BooleanField(default=False)
    """Taken off the board by the host, for good."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["daily", "player"], name="one_first_attempt")]
        indexes = [
            models.Index(
                fields=["daily", "-score", "ended"], condition=models.Q(posted=True), name="daily_board"
            )
        ]

    def __str__(self) -> str:
        return f"attempt {self.pk}"


class ImportedDay(models.Model):
    """A day whose deal the player played on another server. It counts for days in a row, and never ranks."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="imported_days", db_index=False)
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="day_imported_once")]

    def __str__(self) -> str:
        return str(self.day)
