"""Puzzles that a leader has set for a group, and its members' tries at them."""

from django.db import models

from game import clock
from game.models.groups import Group, Member
from game.models.play import Edition, Run
from game.models.rooms import Race


class PuzzleSet(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="puzzle_sets", db_index=False)
    number = models.IntegerField()
    """It stands for the set in addresses."""
    chapter = models.CharField(max_length=32, default="")
    """The chapter that all its puzzles come from, if there is one."""
    size = models.IntegerField()
    created = models.BigIntegerField(default=clock.now)
    ends = models.BigIntegerField(default=0)
    """When its week is over. It is 0 for a room's rounds."""
    race = models.OneToOneField(Race, models.CASCADE, null=True, related_name="puzzle_set")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "number"], name="one_set_a_number")]

    def __str__(self) -> str:
        return f"set {self.number} of group {self.group_id}"


class SetPuzzle(models.Model):
    puzzle_set = models.ForeignKey(PuzzleSet, models.CASCADE, related_name="puzzles", db_index=False)
    number = models.IntegerField()
    """From 1. In a room it is the round."""
    edition = models.ForeignKey(Edition, models.PROTECT, db_index=False)
    code = models.TextField()
    setup_id = models.CharField(max_length=32)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["puzzle_set", "number"], name="one_puzzle_a_number")]

    def __str__(self) -> str:
        return f"puzzle {self.number} of set {self.puzzle_set_id}"


class SetTry(models.Model):
    """What a stretch of one run's log shows of a member's work on a set puzzle."""

    puzzle = models.ForeignKey(SetPuzzle, models.CASCADE, related_name="tries", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="set_tries")
    run = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="set_tries")
    first_seq = models.IntegerField()
    last_seq = models.IntegerField()
    assisted = models.BooleanField(default=False)
    solved = models.BigIntegerField(default=0)
    """When the solving move was made, or 0."""
    dead_ends = models.TextField(default="[]")
    """As JSON, the first few sequences of placements that did not lead to the goal."""

    class Meta:
        indexes = [models.Index(fields=["puzzle", "member"], name="try_by_puzzle")]

    def __str__(self) -> str:
        return f"try {self.pk}"
