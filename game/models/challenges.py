"""What came of challenges: those sent by link, and those between two members of a group."""

from django.db import models

from game.models.groups import Group, Member
from game.models.play import Edition, Run
from game.models.players import Player
from game.models.shares import Share
from game.models.together import unguessable


class FirstResult(models.Model):
    """Where a player's first game on a deal ended, in whichever run that was. Until then, `ended` is 0."""

    edition = models.ForeignKey(Edition, models.PROTECT, db_index=False)
    seed = models.BigIntegerField(db_index=True)
    hands = models.SmallIntegerField(default=0, db_default=0)
    """The length of its match, or 0 for a challenge that was taken as a whole game."""
    run = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="+")
    """Its log counts up to its first ending."""
    score = models.BigIntegerField(default=0)
    practice = models.BooleanField(default=False)
    assisted = models.BooleanField(default=False)
    ended = models.BigIntegerField(default=0)
    heard = models.BigIntegerField(default=0)
    """When the server learned of the ending, which is later for offline play."""

    class Meta:
        abstract = True


class Answer(FirstResult):
    """A result that goes back to a link's sender. Only a player who knew that it would has one."""

    share = models.ForeignKey(Share, models.CASCADE, related_name="answers", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="answers")
    name = models.CharField(max_length=24, default="")
    """Given for the sender alone."""
    target = models.BigIntegerField()
    """The sender's score that it is held against."""
    is_withdrawn = models.BooleanField(default=False)
    created = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["share", "player"], name="one_answer_to_a_link")]

    def __str__(self) -> str:
        return f"answer {self.pk}"


class Duel(models.Model):
    """A challenge from one member to another, on pieces that are new to both."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="duels")
    token = models.CharField(max_length=22, unique=True, default=unguessable)
    created = models.BigIntegerField()
    declined = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"duel {self.pk}"


class DuelSide(FirstResult):
    duel = models.ForeignKey(Duel, models.CASCADE, related_name="sides", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="duel_sides")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="duel_sides")
    """Whose games count. It follows the member's place until the side has ended."""
    is_challenger = models.BooleanField()
    was_seen = models.BooleanField(default=False)
    """The place's former player had begun on these pieces, so the result counts as practice."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["duel", "is_challenger"], name="two_sides_to_a_duel")]

    def __str__(self) -> str:
        return f"side {self.pk} of duel {self.duel_id}"
