"""What the coach found in finished games."""

from django.db import models

from game.models.play import Run


class GameReport(models.Model):
    """A browser worked it out, so it is shown to its player alone and ranks nowhere."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="report")
    seq = models.IntegerField()
    """The length of the log at the ending that was judged. The run may have gone on since."""
    accuracy = models.SmallIntegerField(null=True)
    hands = models.IntegerField()
    """How many were rated."""
    habits = models.TextField()
    """As JSON. `skill/habits/reports.py` gives its form."""

    def __str__(self) -> str:
        return f"{self.run_id} {self.accuracy}"
