"""The results of a group's rooms, and a class's terms."""

from django.db import models

from game.models.groups import Group, Member
from game.models.rooms import Race


class Term(models.Model):
    """It lasts until the next begins. A class's first has a row only once it has a title or a successor."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="terms", db_index=False)
    number = models.IntegerField()
    title = models.TextField(default="")
    began = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "number"], name="one_term_a_number")]

    def __str__(self) -> str:
        return f"term {self.number} of group {self.group_id}"


class PlayedRoom(models.Model):
    """A group's room in which at least two members have played a round to its end."""

    race = models.OneToOneField(Race, models.CASCADE, primary_key=True, related_name="played")
    group = models.ForeignKey(Group, models.CASCADE, related_name="played_rooms", db_index=False)
    term = models.IntegerField()
    """The number of the term in which its first round ended, or 0 outside a class."""
    is_counted = models.BooleanField(default=True)
    """False once the leader has left it out."""
    rounds = models.IntegerField()
    """How many have ended."""
    ended = models.BigIntegerField()
    """When the last of those did."""

    class Meta:
        indexes = [
            models.Index(fields=["group", "term"], name="rooms_of_a_term"),
            models.Index(fields=["group", "ended"], name="latest_rooms_of_a_group"),
        ]

    def __str__(self) -> str:
        return f"results of race {self.race_id}"


class RoomResult(models.Model):
    """It follows from the room's racers, and is stored so that the database can add up a term."""

    room = models.ForeignKey(PlayedRoom, models.CASCADE, related_name="results", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="room_results")
    score = models.BigIntegerField()
    place = models.IntegerField()
    points = models.IntegerField()
    """What the place is worth in the term."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "member"], name="one_result_a_room")]

    def __str__(self) -> str:
        return f"result of member {self.member_id} in race {self.room_id}"
