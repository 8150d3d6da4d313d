"""What the site keeps so that a restore is safe."""

from django.db import models


class Revocation(models.Model):
    """Something that was taken back, and that no restore may bring back. It holds hashes only."""

    key = models.CharField(max_length=32, primary_key=True)
    """The same each time that one player takes back one thing."""
    kind = models.CharField(max_length=16)
    devices = models.TextField()
    """Those that the player had then, separated by spaces. Unlike a row id, they outlast a merge."""
    marks = models.TextField()
    """What was taken back, separated by spaces."""
    at = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class Heartbeat(models.Model):
    """One row, which every running server renews. No backup holds it."""

    at = models.DateTimeField(null=True)
    ballast = models.BinaryField(default=b"")
    """Written to find out whether the database has room again."""

    def __str__(self) -> str:
        return f"heartbeat at {self.at}"
