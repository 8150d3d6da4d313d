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
    created = models.BigIntegerField(default=clock.now)

    def __str__(self) -> str:
        return f"player {self.pk}"


class Device(models.Model):
    """A browser's cookie. One that has lost its player is revoked."""

    token_hash = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="devices")
    label = models.CharField(max_length=60, default="")
    created = models.BigIntegerField(default=clock.now)

    def __str__(self) -> str:
        return self.label


class DeviceLink(models.Model):
    """An invitation for one more device to become this player's."""

    code_hash = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="links")
    expires = models.BigIntegerField()

    def __str__(self) -> str:
        return f"link to player {self.player_id}"
