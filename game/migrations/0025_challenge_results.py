import django.db.models.deletion
from django.db import migrations, models

import game.models.together


class Migration(migrations.Migration):
    dependencies = [("game", "0024_group_news")]

    operations = [
        migrations.CreateModel(
            name="Duel",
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
                ("created", models.BigIntegerField()),
                ("declined", models.BigIntegerField(default=0)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="duels", to="game.group"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seed", models.BigIntegerField(db_index=True)),
                ("score", models.BigIntegerField(default=0)),
                ("practice", models.BooleanField(default=False)),
                ("assisted", models.BooleanField(default=False)),
                ("ended", models.BigIntegerField(default=0)),
                ("heard", models.BigIntegerField(default=0)),
                ("name", models.CharField(default="", max_length=24)),
                ("target", models.BigIntegerField()),
                ("is_withdrawn", models.BooleanField(default=False)),
                ("created", models.BigIntegerField()),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.PROTECT, to="game.edition"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="answers", to="game.player"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="game.run",
                    ),
                ),
                (
                    "share",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="game.share",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("share", "player"), name="one_answer_to_a_link")
                ],
            },
        ),
        migrations.CreateModel(
            name="DuelSide",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seed", models.BigIntegerField(db_index=True)),
                ("score", models.BigIntegerField(default=0)),
                ("practice", models.BooleanField(default=False)),
                ("assisted", models.BooleanField(default=False)),
                ("ended", models.BigIntegerField(default=0)),
                ("heard", models.BigIntegerField(default=0)),
                ("is_challenger", models.BooleanField()),
                ("was_seen", models.BooleanField(default=False)),
                (
                    "duel",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="game.duel",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.PROTECT, to="game.edition"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="duel_sides",
                        to="game.member",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="duel_sides",
                        to="game.player",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="game.run",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("duel", "is_challenger"), name="two_sides_to_a_duel")
                ],
            },
        ),
    ]
