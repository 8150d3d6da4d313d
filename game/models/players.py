"""Players and their devices."""

import secrets

from django.db import models

from game import clock


def random_key() -> str:
    return secrets.token_hex(12)


class Player(models.Model):
    key = models.CharField(max_length=24, unique=True, default=random_key)
    """Names the player in Redis and to their browser, where a row number could be reused. No secret."""
    name = models.CharField(max_length=24, default="")
    removed_names = models.TextField(default="", db_default="")
    """A hash of each name that the host took from them, separated by spaces."""
    picture = models.SmallIntegerField(null=True)
    """A place in `game.players.pictures.PICTURES`, once they have chosen."""
    created = models.BigIntegerField(default=clock.now)
    merged = models.BigIntegerField(default=0, db_default=0)
    """When a link or an import last brought them runs."""
    is_busy = models.BooleanField(default=False, db_default=False)
    """While it is set, only a `Task` may change or show this player's data."""
    # Totals of the player's runs, so that a move need not add them up. Null until the writer next does.
    commands = models.BigIntegerField(null=True)
    touched = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return f"player {self.pk}"


class Task(models.Model):
    """Long work on a player whom no device points to. Whoever finds it abandoned finishes it."""

    class State(models.TextChoices):
        STAGING = "staging"
        """Being filled, by an import or a long fork. Abandoned, it is deleted."""
        MERGING = "merging"
        DELETING = "deleting"

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="task")
    state = models.CharField(max_length=8)
    target_id = models.BigIntegerField(null=True)
    """The player that it is merging into."""
    token_hash = models.CharField(max_length=64, default="")
    """The device that asked for it."""
    holder = models.CharField(max_length=24)
    held_until = models.BigIntegerField()
    percent = models.SmallIntegerField(null=True)
    """How far an import has come."""

    def __str__(self) -> str:
        return f"{self.state} player {self.player_id}"


class Device(models.Model):
    """A browser's cookie. One that has lost its player is revoked."""

    token_hash = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="devices")
    label = models.CharField(max_length=60, default="")
    name = models.CharField(max_length=24, default="", db_default="")
    """What its player is called among the others who share the browser."""
    created = models.BigIntegerField(default=clock.now)
    key_used = models.BigIntegerField(default=0, db_default=0)
    """When a recovery key was last used on it."""
    knows_key = models.BooleanField(default=False, db_default=False)
    """Whether a key that still works was shown or used on it."""
    seen = models.BigIntegerField(default=0, db_default=0)
    """When it last opened a page, to the hour. It is kept only for one that a key brought."""

    def __str__(self) -> str:
        return self.label


class DeviceLink(models.Model):
    """An invitation for one more device to become this player's."""

    code_hash = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="links")
    expires = models.BigIntegerField()
    used_by = models.CharField(max_length=64, default="", db_default="")
    """The device that spent it. The row stays for a day, so that both devices can be told that it worked."""
    is_from_owner = models.BooleanField(default=False, db_default=False)
    """The site's owner made it, for someone who lost their device."""

    def __str__(self) -> str:
        return f"link to player {self.player_id}"
