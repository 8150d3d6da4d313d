"""Editions, runs, their logs, and records."""

from django.db import models

from game import clock
from game.models.players import Player


class Edition(models.Model):
    """One revision of an edition. `spec` never changes, so editing a file cannot alter old runs."""

    revision = models.CharField(max_length=16, primary_key=True)
    slug = models.CharField(max_length=32, db_index=True)
    """The id that its runs and records go under. `store/editions.py` says when that is not the file's."""
    spec = models.JSONField()
    offered = models.BooleanField(default=False)
    """Whether new runs start on this revision."""
    imported = models.BigIntegerField(default=0)
    """When it last came in a player's file; 0 for the host's own, which are kept for good."""

    def __str__(self) -> str:
        return f"{self.slug} {self.revision}"


class Run(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="runs", db_index=False)
    uuid = models.CharField(max_length=36)
    edition = models.ForeignKey(Edition, models.PROTECT, db_index=False)
    mode = models.CharField(max_length=16)
    seed = models.BigIntegerField()
    kind = models.CharField(max_length=8, default="")
    """The name of a registered kind, for a match or a run that the server made. Only the latter can rank."""
    match = models.TextField(default="", db_default="")
    """As JSON, for a match: its length, the rival's moves and the score that they make. It never changes."""
    setup = models.TextField(default="", db_default="")
    """As JSON, if one replaces the empty board and the deal."""
    setup_id = models.CharField(max_length=32, default="", db_default="")
    """The hash of the edition's id and the setup, or "" with none."""
    level = models.SmallIntegerField(default=0, db_default=0)
    """An endless puzzle's, from 1. It is 0 for any other run."""
    first_tries = models.IntegerField(default=0, db_default=0)
    """How many in a row the player had when an endless puzzle was made."""
    born_practice = models.BooleanField(default=False)
    forked_at = models.IntegerField(default=0)
    """How many commands were copied from another run. Statistics skip them."""
    forked_ms = models.IntegerField(default=0)
    rewound = models.BooleanField(default=False, db_default=False)
    """A fork that took back moves of a No hints run, and so cannot raise that mode's best."""
    created = models.BigIntegerField(default=clock.now)
    """When its first command was made, however late that arrived. Until then, when it was opened."""
    heard = models.BigIntegerField(default=0, db_default=0)
    """When the server heard of its first command, or of a further `reach` on a deal."""
    touched = models.BigIntegerField(default=0)
    """When the player last chose this run or moved in it. Not indexed, as every move rewrites it."""
    ms = models.IntegerField(default=0)

    # The summary of the log.
    seq = models.IntegerField(default=0)
    last = models.CharField(max_length=32, default="")
    score = models.BigIntegerField(default=0)
    placements = models.IntegerField(default=0)
    reach = models.IntegerField(default=0, db_default=0)
    """The most that `placements` has been."""
    started = models.BooleanField(default=False)
    over = models.BooleanField(default=False)
    practice = models.BooleanField(default=False)
    assisted = models.BooleanField(default=False)
    placed = models.IntegerField(default=0)
    clears = models.TextField(default="")
    """How many times 1, 2, 3... lines were cleared at once, separated by spaces."""
    longest_streak = models.IntegerField(default=0)
    solved = models.SmallIntegerField(default=0, db_default=0)
    """Its best `Solved` mark, or on a stage its most stars. No undo or restart lowers it."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "uuid"], name="run_id_per_player")]
        indexes = [
            models.Index(fields=["player", "seed"], name="run_by_seed"),
            models.Index(fields=["player", "setup_id"], name="run_by_setup"),
            models.Index(fields=["player", "created"], name="run_by_age"),
            models.Index(fields=["edition", "player"], name="run_by_edition"),
        ]

    def __str__(self) -> str:
        return self.uuid

    @property
    def revision(self) -> str:
        return self.edition_id

    @property
    def has_goal(self) -> bool:
        return bool(self.setup)


class Command(models.Model):
    """One accepted command. A trigger refuses updates; rows go only when their run does."""

    pk = models.CompositePrimaryKey("run", "seq")
    run = models.ForeignKey(Run, models.CASCADE, related_name="commands", db_index=False)
    seq = models.IntegerField()
    command_id = models.CharField(max_length=32)
    op = models.CharField(max_length=8)
    slot = models.SmallIntegerField(null=True)
    row = models.SmallIntegerField(null=True)
    col = models.SmallIntegerField(null=True)
    ms = models.IntegerField()
    at = models.BigIntegerField()
    """When it was made. In a run against the clock, when it arrived."""

    # What a placement did, so that a replay can be checked.
    piece = models.CharField(max_length=32, default="")
    points = models.IntegerField(default=0)
    lines = models.SmallIntegerField(default=0)
    dealt = models.CharField(max_length=100, default="")

    # Decisions that depended on the player's other runs. They are made once, here.
    made_practice = models.BooleanField(default=False)
    first_ending = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.seq} {self.op}"


class Checkpoint(models.Model):
    """A run's state after `seq` commands. Only a shortcut: one that cannot be read is passed over."""

    pk = models.CompositePrimaryKey("run", "seq")
    run = models.ForeignKey(Run, models.CASCADE, related_name="checkpoints", db_index=False)
    seq = models.IntegerField()
    format = models.SmallIntegerField()
    state = models.TextField()

    def __str__(self) -> str:
        return f"checkpoint {self.seq}"


class Record(models.Model):
    """A player's record in one edition id. Its finished seeds are the `Ending` rows."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="records", db_index=False)
    slug = models.CharField(max_length=32)
    best = models.BigIntegerField(default=0)
    best_fresh = models.BigIntegerField(default=0)
    mode_bests = models.TextField(default="{}")
    stars = models.TextField(default="")
    # Copied from the endings, so that a move need not count them.
    finished = models.IntegerField(default=0)
    clean_seeds = models.TextField(default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "slug"], name="record_per_edition")]

    def __str__(self) -> str:
        return f"{self.slug} {self.best}"


class Ending(models.Model):
    """A seed that a player has taken to an ending."""

    pk = models.CompositePrimaryKey("player", "slug", "seed")
    player = models.ForeignKey(Player, models.CASCADE, related_name="endings", db_index=False)
    slug = models.CharField(max_length=32)
    seed = models.BigIntegerField()
    is_clean = models.BooleanField()
    """Whether it counts toward the three-runs star."""

    def __str__(self) -> str:
        return f"{self.slug} {self.seed}"
