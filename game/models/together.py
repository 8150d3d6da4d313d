"""Daily deals, shared runs and races."""

import secrets

from django.db import models

from game import clock
from game.models.play import Edition, Run
from game.models.players import Player


def unguessable() -> str:
    return secrets.token_urlsafe(16)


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


class Share(models.Model):
    """A link to a run. Revoking it deletes the row."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="shares", db_index=False)
    kind = models.CharField(max_length=16)
    token = models.CharField(max_length=22, unique=True, default=unguessable)
    score = models.BigIntegerField()
    """The run's score when the link was made: what a challenge asks others to beat."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "kind"], name="one_link_of_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind} link {self.pk}"


class TakenChallenge(models.Model):
    """A score that a player set out to beat. It belongs to the deal, so each try at that shows it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="challenges", db_index=False)
    slug = models.CharField(max_length=32)
    seed = models.BigIntegerField()
    score = models.BigIntegerField()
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


class Race(models.Model):
    """A room with its options. It plays one round at a time."""

    token = models.CharField(max_length=22, unique=True, default=unguessable)
    edition = models.ForeignKey(Edition, models.PROTECT, db_index=False)
    created = models.BigIntegerField(default=clock.now)
    # Those of the latest round. All three are 0 until someone starts the first countdown.
    seed = models.BigIntegerField(default=0)
    starts = models.BigIntegerField(default=0)
    ends = models.BigIntegerField(default=0)
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    code = models.CharField(max_length=8, default="", db_default="")
    """For joining. It counts only while the room is open, and is then free for another."""
    reopened = models.BigIntegerField(default=0, db_default=0)
    """When its host last came back to it after it had waited so long that its code had lapsed."""
    networks = models.TextField(default="", db_default="")
    """A short mark for each address that made or joined the room. They go when the code does."""
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="hosted_races")
    """With none, any racer can start a round."""
    seats = models.IntegerField(default=8, db_default=8)
    minutes = models.IntegerField(default=3, db_default=3)
    rounds = models.IntegerField(default=1, db_default=1)
    """Ending early lowers it to `round`."""
    rounds_dropped = models.IntegerField(default=0, db_default=0)
    """By ending early. A rematch has them again."""
    round = models.IntegerField(default=1, db_default=1)
    gives_names = models.BooleanField(default=False, db_default=False)
    replaced_names = models.TextField(default="", db_default="")
    """The keys of the names that the host has replaced."""
    locked = models.BooleanField(default=False, db_default=False)
    cancelled = models.BooleanField(default=False, db_default=False)
    """Ended before its first round."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["code"], condition=~models.Q(code=""), name="one_room_a_code")
        ]

    def __str__(self) -> str:
        return f"race {self.pk}"


class Racer(models.Model):
    """A place in a race, with the latest round's position as of its last placement before the end."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="racers")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="racers")
    """None once they have deleted their data: the result stays as it ended."""
    run = models.OneToOneField(Run, models.SET_NULL, null=True, related_name="racer")
    score = models.BigIntegerField(default=0)
    board = models.CharField(max_length=256, default="")
    over = models.BooleanField(default=False)

    name = models.TextField(default="", db_default="")
    has_fixed_name = models.BooleanField(default=False, db_default=False)
    """Whether `name` is shown. Until it is given, replaced or played under, the player's own name is."""
    namesakes = models.IntegerField(default=0, db_default=0)
    """Tells a fixed name from equal ones: with 1 it is shown as "Sam (2)"."""
    first_round = models.IntegerField(default=1, db_default=1)
    removed = models.BooleanField(default=False, db_default=False)
    """By the host. The row stays so that they cannot join again."""
    is_spare = models.BooleanField(default=False, db_default=False)
    """Its player was linked to another in this room. It keeps its result, and plays no further round."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["race", "player"], condition=models.Q(is_spare=False), name="one_seat_in_a_race"
            )
        ]

    def __str__(self) -> str:
        return f"racer {self.pk}"


class PastRound(models.Model):
    """A racer's result in a round that another has followed."""

    racer = models.ForeignKey(Racer, models.CASCADE, related_name="past_rounds", db_index=False)
    round = models.IntegerField()
    starts = models.BigIntegerField()
    ends = models.BigIntegerField()
    run = models.OneToOneField(Run, models.SET_NULL, null=True, related_name="past_round")
    score = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["racer", "round"], name="one_result_a_round")]

    def __str__(self) -> str:
        return f"round {self.round} of racer {self.racer_id}"
