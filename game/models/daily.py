"""Daily deals, and the tries at them."""

import secrets
from datetime import timedelta, timezone

from django.conf import settings
from django.db import models

from game import clock
from game.models.play import Edition, Run
from game.models.players import Player

_LAST_ZONE = timezone(timedelta(hours=-12))


class DealSecret(models.Model):
    """The one row that every date's seed follows from. It is here so that each backup has it."""

    value = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "the secret of the daily deals"

    @classmethod
    def of_site(cls) -> str:
        return cls.objects.get_or_create(pk=1, defaults={"value": secrets.token_hex(32)})[0].value


class Daily(models.Model):
    slug = models.CharField(max_length=32)
    day = models.DateField()
    edition = models.ForeignKey(Edition, models.PROTECT, db_index=False)
    seed = models.BigIntegerField()
    imported = models.BooleanField(default=False, db_default=False)
    """Another site's deal for that date, kept for the results that files have brought."""
    # The scores that earn each medal. All three are 0 until they have been worked out.
    bronze = models.BigIntegerField(default=0, db_default=0)
    silver = models.BigIntegerField(default=0, db_default=0)
    gold = models.BigIntegerField(default=0, db_default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["slug", "day"], condition=models.Q(imported=False), name="one_own_deal_a_day"
            )
        ]
        indexes = [
            models.Index(fields=["seed"], name="daily_by_seed"),
            models.Index(fields=["slug", "day"], name="daily_by_date"),
        ]

    def __str__(self) -> str:
        return f"{self.slug} {self.day}"

    @property
    def is_under_way(self) -> bool:
        """Whether its date has yet to end for someone."""
        return self.day >= clock.date_at(clock.now(), settings.DAILY_ZONE or _LAST_ZONE)


class Attempt(models.Model):
    """A try at a daily deal, and where it stood at its first ending.

    A player has several only if their devices did not know of each other's. The first to end stands.
    """

    daily = models.ForeignKey(Daily, models.CASCADE, related_name="attempts", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    run = models.OneToOneField(Run, models.CASCADE, related_name="attempt")
    utc_offset = models.SmallIntegerField(null=True)
    """In minutes, where it was opened."""
    imported = models.BooleanField(default=False, db_default=False)
    """It came in a file, so it earns its medal and never ranks."""
    ended = models.BigIntegerField(default=0)
    score = models.BigIntegerField(default=0)
    placements = models.IntegerField(default=0)
    lines = models.IntegerField(default=0)
    is_clean = models.BooleanField(default=False)
    """Whether it was fresh and unassisted at that ending."""
    posted = models.BooleanField(default=False)
    name = models.CharField(max_length=24, default="", db_default="")
    """The name that it is posted under."""
    removed = models.BooleanField(default=False)
    """Taken off the board by the host, for good."""

    class Meta:
        indexes = [
            models.Index(fields=["daily", "player"], name="attempt_by_deal"),
            models.Index(
                fields=["daily", "-score", "ended"], condition=models.Q(posted=True), name="daily_board"
            ),
        ]

    def __str__(self) -> str:
        return f"attempt {self.pk}"

    @property
    def may_rank(self) -> bool:
        return self.is_clean and not self.imported and not self.removed


class ImportedDay(models.Model):
    """A day that a file says was played. It counts for days in a row."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="imported_days", db_index=False)
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="day_imported_once")]

    def __str__(self) -> str:
        return str(self.day)
