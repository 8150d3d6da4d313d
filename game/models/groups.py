"""Groups, and the places in them."""

from django.db import models

from game import clock
from game.models.players import Player
from game.models.together import unguessable


class Group(models.Model):
    """A family, an office or a class."""

    token = models.CharField(max_length=22, unique=True, default=unguessable)
    """In its page's address, which opens only for members."""
    invitation = models.CharField(max_length=22, unique=True, default=unguessable)
    """Only the seed of the token in its link: see `ShownCode`."""
    title = models.TextField()
    slug = models.CharField(max_length=32)
    """The edition that it plays, at whatever revision the site offers."""
    is_class = models.BooleanField(default=False)
    hides_table = models.BooleanField(default=False)
    """Each member but the leader then sees only their own results."""
    last_number = models.IntegerField(default=0)
    """The highest number of a place that has been merged away."""
    created = models.BigIntegerField(default=clock.now)

    def __str__(self) -> str:
        return f"group {self.pk}"


class Member(models.Model):
    """A place in a group. Results belong to the place, so it stays when its player goes."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="memberships")
    """None once they have left, been removed or deleted their data."""
    number = models.IntegerField()
    """It stands for the member in addresses, and is never given out twice in a group."""
    name = models.CharField(max_length=24, default="")
    """Shown only within the group."""
    namesakes = models.IntegerField(default=0)
    """Tells equal names apart: 1 is shown as "Sam (2)"."""
    is_leader = models.BooleanField(default=False)
    plays = models.BooleanField(default=True)
    """False for a class's leader who stays out of its tables."""
    joined = models.BigIntegerField(default=clock.now)
    left = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "number"], name="one_member_a_number"),
            models.UniqueConstraint(fields=["group", "player"], name="one_place_in_a_group"),
        ]

    def __str__(self) -> str:
        return f"member {self.number} of group {self.group_id}"


class Removal(models.Model):
    """Keeps a player out of a group until its leader lets them back."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="removals", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    member = models.OneToOneField(Member, models.CASCADE, related_name="removal")
    """The place that they had."""
    name = models.CharField(max_length=24, default="")
    """Shown only to the leader."""
    is_by_bar = models.BooleanField(default=False)
    """The site's owner has barred them, and only lifting the bar lets them back."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="removed_once")]

    def __str__(self) -> str:
        return f"removal from group {self.group_id}"
