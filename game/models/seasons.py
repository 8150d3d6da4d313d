"""The daily games that count in groups, and the months that they add up to."""

from django.db import models

from game.models.groups import Group, Member
from game.models.play import Run


class DailyResult(models.Model):
    """Where a member's first try at a day's game stood at its first ending."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="daily_results", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="daily_results", db_index=False)
    day = models.DateField()
    run = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="daily_results")
    """None once it is deleted. The score stays, as the others' points rest on it."""
    ended = models.BigIntegerField()
    heard = models.BigIntegerField(db_default=0, default=0)
    """When it reached the group, which after offline play is later."""
    score = models.BigIntegerField()
    is_clean = models.BooleanField()
    """False after an undo, a hint or practice. It then earns the point for playing, and beats nobody."""
    is_above_usual = models.BooleanField(default=False)
    climb_before_merge = models.BooleanField(null=True)
    """For `verify`: what its place's own scores gave, if that place was merged after its month finished."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "day"], name="one_result_a_day")]
        indexes = [models.Index(fields=["group", "day"], name="result_by_day")]

    def __str__(self) -> str:
        return f"result of member {self.member_id} on {self.day}"


class Season(models.Model):
    """A month's closed days, added up. Only a shortcut: without it, the results are read instead."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="seasons", db_index=False)
    month = models.DateField()
    """Its first day."""
    through = models.DateField()
    tallies = models.TextField()
    """As JSON, by the row id of each member: see `groups/seasons/scoring.py`."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "month"], name="one_season_a_month")]

    def __str__(self) -> str:
        return f"season {self.month} of group {self.group_id}"
