import django.db.models.deletion
from django.db import migrations, models

import game.clock
import game.models.together


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0021_scheduled_backups"),
    ]

    operations = [
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(default=game.models.together.unguessable, max_length=22, unique=True),
                ),
                (
                    "invitation",
                    models.CharField(default=game.models.together.unguessable, max_length=22, unique=True),
                ),
                ("title", models.TextField()),
                ("slug", models.CharField(max_length=32)),
                ("is_class", models.BooleanField(default=False)),
                ("hides_table", models.BooleanField(default=False)),
                ("last_number", models.IntegerField(default=0)),
                ("created", models.BigIntegerField(default=game.clock.now)),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField()),
                ("name", models.CharField(default="", max_length=24)),
                ("namesakes", models.IntegerField(default=0)),
                ("is_leader", models.BooleanField(default=False)),
                ("plays", models.BooleanField(default=True)),
                ("joined", models.BigIntegerField(default=game.clock.now)),
                ("left", models.BigIntegerField(default=0)),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="game.group",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="memberships",
                        to="game.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("group", "number"), name="one_member_a_number"),
                    models.UniqueConstraint(fields=("group", "player"), name="one_place_in_a_group"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(default="", max_length=24)),
                ("is_by_bar", models.BooleanField(default=False)),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to="game.group",
                    ),
                ),
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="removal", to="game.member"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="game.player"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("group", "player"), name="removed_once")]
            },
        ),
    ]
