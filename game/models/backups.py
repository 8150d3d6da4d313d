"""The backups that the site makes by itself. Neither table holds anything about a player."""

import secrets

from django.db import models


def new_mark() -> str:
    return secrets.token_hex(4)


class BackupPlan(models.Model):
    """One row: what the owner has chosen, who is making a backup, and how the last try went."""

    marks = models.TextField(default=new_mark)
    """Separated by spaces. The first goes into each file's name, and files with none of them are never
    dropped, so a site that has lost its database leaves that one's backups alone."""
    is_on = models.BooleanField(default=True)
    folder = models.TextField(default="")
    """Empty for `backups/` in each host's data folder."""
    is_chosen = models.BooleanField(default=False)
    """Whether the owner has set either of the two above."""
    is_asked_for = models.BooleanField(default=False)
    holder = models.CharField(max_length=8, default="")
    held_at = models.DateTimeField(null=True)
    """By the database's clock, which all hosts share."""
    failure = models.CharField(max_length=16, default="")
    failure_detail = models.TextField(default="")
    failed_at = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return "backups are on" if self.is_on else "backups are off"


class BackupFile(models.Model):
    """Listed here, since hosts may not see each other's folders."""

    name = models.CharField(max_length=64, primary_key=True)
    folder = models.TextField()
    host = models.CharField(max_length=16)
    at = models.BigIntegerField()
    size = models.BigIntegerField()
    is_damaged = models.BooleanField(default=False)
    is_replaced = models.BooleanField(default=False)
    """Enough newer ones have been read back, so whichever host can reach it drops it."""

    def __str__(self) -> str:
        return self.name
