"""Rooms, the places in them and their rounds."""

from django.db import models

from game import clock
from game.models.groups import Group, Member
from game.models.play import Edition, Run
from game.models.players import Player
from game.models.together import unguessable


class Race(models.Model):
    """A room with its options. It plays one round at a time."""

    token = models.CharField(max_length=22, unique=True, default=unguessable)
    edition = models.ForeignKey(Edition, models.PROTECT, db_index=False)
    created = models.BigIntegerField(default=clock.now)
    # Those of the latest round. All three are 0 until someone starts the first countdown.
    seed = models.BigIntegerField(default=0)
    starts = models.BigIntegerField(default=0)
    ends = models.BigIntegerField(default=0)
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    phase = models.CharField(max_length=9, default="lobby", db_default="lobby")
    """lobby, countdown, racing, between or finished. The clock moves it on, and never back."""
    set_back = models.BigIntegerField(default=0, db_default=0)
    """How far the clock has gone back in the latest round. `ends` went with it, and `starts` stayed."""
    code = models.CharField(max_length=8, default="", db_default="")
    """For joining. It is emptied when the room ends or lapses, and is then free for another."""
    reopened = models.BigIntegerField(default=0, db_default=0)
    """When its host last came back to it after it had waited so long that its code had lapsed."""
    networks = models.TextField(default="", db_default="")
    """A short mark for each address that made or joined the room. They go when the code does."""
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="hosted_races")
    """With none, any racer can start a round."""
    seats = models.IntegerField(default=8, db_default=8)
    minutes = models.IntegerField(default=3, db_default=3)
    rounds = models.IntegerField(default=1, db_default=1)
    """Ending early lowers it to `round`."""
    rounds_dropped = models.IntegerField(default=0, db_default=0)
    """By ending early. A rematch has them again."""
    round = models.IntegerField(default=1, db_default=1)
    gives_names = models.BooleanField(default=False, db_default=False)
    replaced_names = models.TextField(default="", db_default="")
    """The keys of the names that the host has replaced."""
    locked = models.BooleanField(default=False, db_default=False)
    admits_earlier_racers = models.BooleanField(default=False, db_default=False)
    """The lock came from the room that this is the rematch of, and does not keep that room's racers out."""
    is_rematch = models.BooleanField(default=False, db_default=False)
    last_number = models.IntegerField(default=0, db_default=0)
    """The highest that a racer has had, here or in the rooms before a rematch. None is given out twice."""
    cancelled = models.BooleanField(default=False, db_default=False)
    """Ended before its first round."""
    title = models.TextField(default="", db_default="")
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="rooms")
    """A group's room is closed to everyone else."""
    puzzles = models.TextField(default="", db_default="")
    """As JSON, one for each round, if its rounds are puzzles."""
    teams = models.IntegerField(default=0, db_default=0)
    """How many it is split into, or 0."""
    resumes = models.BigIntegerField(default=0, db_default=0)
    """While the round is paused, when it goes on. `ends` already allows for the pause."""
    paused_for = models.BigIntegerField(default=0, db_default=0)
    """How far pauses have put off the latest round's end."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["code"], condition=~models.Q(code=""), name="one_room_a_code")
        ]

    def __str__(self) -> str:
        return f"race {self.pk}"


class Racer(models.Model):
    """A place in a race, with the latest round's position as of its last placement before the end."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="racers")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="racers")
    """None once they have deleted their data: the result stays as it ended."""
    run = models.OneToOneField(Run, models.SET_NULL, null=True, related_name="racer")
    """Their latest try."""
    score = models.BigIntegerField(default=0)
    """Of their best try."""
    try_score = models.BigIntegerField(default=0, db_default=0)
    """Of their latest try. During a pause it may run ahead of `score`, with moves that were on their way."""
    tries = models.IntegerField(default=1, db_default=1)
    board = models.CharField(max_length=256, default="")
    over = models.BooleanField(default=False)
    placements = models.IntegerField(default=0, db_default=0)
    """How many of the run's count. Once the round has ended, no more do."""
    moved = models.BigIntegerField(default=0, db_default=0)
    """When the last of those arrived."""
    is_ready = models.BooleanField(default=False, db_default=False)
    """Their game loaded during the countdown, so their run is made as it ends."""

    name = models.TextField(default="", db_default="")
    """Given to this room, and shown nowhere but here and in its rematch."""
    has_fixed_name = models.BooleanField(default=False, db_default=False)
    """The room or its host chose it, so the racer cannot change it."""
    number = models.IntegerField(default=0, db_default=0)
    """With no name, they are shown as "Player 3"."""
    namesakes = models.IntegerField(default=0, db_default=0)
    """Tells a name from equal ones: with 1 it is shown as "Sam (2)"."""
    first_round = models.IntegerField(default=1, db_default=1)
    removed = models.BooleanField(default=False, db_default=False)
    """By the host. The row stays so that they cannot join again, and so that the host can let them back."""
    is_spare = models.BooleanField(default=False, db_default=False)
    """Its player was linked to another in this room. It keeps its result, and plays no further round."""
    team = models.IntegerField(default=0, db_default=0)
    """From 1, or 0 in a room without teams."""
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="racers")
    """Whose result it is, in a group's room."""
    was_moved = models.BooleanField(default=False, db_default=False)
    """To its member's new player. The runs so far stayed with the former one, and go when they do."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["race", "player"], condition=models.Q(is_spare=False), name="one_seat_in_a_race"
            )
        ]

    def __str__(self) -> str:
        return f"racer {self.pk}"


class PastRound(models.Model):
    """A racer's result in a round that another has followed."""

    racer = models.ForeignKey(Racer, models.CASCADE, related_name="past_rounds", db_index=False)
    round = models.IntegerField()
    starts = models.BigIntegerField()
    ends = models.BigIntegerField()
    run = models.OneToOneField(Run, models.SET_NULL, null=True, related_name="past_round")
    """Their last try."""
    score = models.BigIntegerField()
    """Of their best try."""
    placements = models.IntegerField(default=0, db_default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["racer", "round"], name="one_result_a_round")]

    def __str__(self) -> str:
        return f"round {self.round} of racer {self.racer_id}"


class ComputerSeat(models.Model):
    """A computer opponent in a race. It is no `Racer`, so whatever counts or ranks those leaves it out."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="computers", db_index=False)
    opponent = models.CharField(max_length=16)
    last_round = models.IntegerField(default=0)
    """After which a person has its seat, or 0."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "opponent"], name="one_seat_an_opponent")]

    def __str__(self) -> str:
        return f"{self.opponent} in race {self.race_id}"


class ComputerGame(models.Model):
    """A computer's moves in one round."""

    seat = models.ForeignKey(ComputerSeat, models.CASCADE, related_name="games", db_index=False)
    round = models.IntegerField()
    seed = models.BigIntegerField()
    moves = models.TextField()
    """As JSON, a list for each try. When the round ends, those that it had no time for are dropped."""
    score = models.BigIntegerField(null=True)
    """Of its best try, once the round has ended."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "round"], name="one_computer_game_a_round")]

    def __str__(self) -> str:
        return f"round {self.round} of computer {self.seat_id}"


class EarlierTry(models.Model):
    """A try after which its racer started again, in any round."""

    racer = models.ForeignKey(Racer, models.CASCADE, related_name="earlier_tries", db_index=False)
    round = models.IntegerField()
    number = models.IntegerField()
    run = models.OneToOneField(Run, models.SET_NULL, null=True, related_name="earlier_try")
    score = models.BigIntegerField()
    placements = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["racer", "round", "number"], name="one_result_a_try")]

    def __str__(self) -> str:
        return f"try {self.number} in round {self.round} of racer {self.racer_id}"
