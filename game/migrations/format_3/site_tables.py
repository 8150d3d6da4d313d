from django.db import models

from game.clock import now
from game.migrations.format_3.operations import table
from game.models.backups import new_mark
from game.models.players import random_key

SITE_TABLES = [
    table("DealSecret", value=models.CharField(max_length=64)),
    table(
        "Heartbeat",
        at=models.DateTimeField(null=True),
        ballast=models.BinaryField(default=b""),
    ),
    table(
        "Revocation",
        key=models.CharField(max_length=32, primary_key=True, serialize=False),
        kind=models.CharField(max_length=16),
        devices=models.TextField(),
        marks=models.TextField(),
        at=models.BigIntegerField(),
    ),
    table(
        "OwnerPass",
        token_hash=models.CharField(max_length=64, primary_key=True, serialize=False),
        is_link=models.BooleanField(),
        label=models.CharField(default="", max_length=60),
        expires=models.BigIntegerField(),
    ),
    table(
        "OwnerAction",
        at=models.BigIntegerField(default=now),
        kind=models.CharField(max_length=32),
        detail=models.CharField(default="", max_length=120),
        player=models.ForeignKey("game.player", models.SET_NULL, null=True, related_name="+"),
        is_by_command=models.BooleanField(default=False),
    ),
    table("RefusedWord", word=models.CharField(max_length=24, primary_key=True, serialize=False)),
    table(
        "Bar",
        mark=models.CharField(default=random_key, max_length=24),
        held_entries=models.TextField(default=""),
        player=models.OneToOneField("game.player", models.CASCADE, null=True, related_name="bar"),
        at=models.BigIntegerField(default=now),
    ),
    table(
        "SetupProblem",
        kind=models.CharField(max_length=32, primary_key=True, serialize=False),
        detail=models.CharField(default="", max_length=400),
        at=models.BigIntegerField(),
    ),
    table(
        "Invitation",
        code=models.CharField(max_length=12, unique=True),
        label=models.CharField(max_length=60),
        created=models.BigIntegerField(default=now),
        uses=models.IntegerField(default=0),
    ),
    table(
        "Admission",
        player=models.OneToOneField(
            "game.player", models.CASCADE, primary_key=True, related_name="admission", serialize=False
        ),
        created=models.BigIntegerField(default=now),
    ),
    table(
        "ShownCode",
        code_hash=models.CharField(max_length=64, primary_key=True, serialize=False),
        seed=models.TextField(),
        expires=models.BigIntegerField(default=0),
    ),
    table(
        "BackupPlan",
        marks=models.TextField(default=new_mark),
        is_on=models.BooleanField(default=True),
        folder=models.TextField(default=""),
        is_chosen=models.BooleanField(default=False),
        is_asked_for=models.BooleanField(default=False),
        holder=models.CharField(default="", max_length=8),
        held_at=models.DateTimeField(null=True),
        failure=models.CharField(default="", max_length=16),
        failure_detail=models.TextField(default=""),
        failed_at=models.BigIntegerField(default=0),
    ),
    table(
        "BackupFile",
        name=models.CharField(max_length=64, primary_key=True, serialize=False),
        folder=models.TextField(),
        host=models.CharField(max_length=16),
        at=models.BigIntegerField(),
        size=models.BigIntegerField(),
        is_damaged=models.BooleanField(default=False),
        is_replaced=models.BooleanField(default=False),
    ),
]
