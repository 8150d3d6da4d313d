import django.db.models.deletion
from django.db import migrations, models

import game.clock


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0027_class_rooms"),
    ]

    operations = [
        migrations.CreateModel(
            name="PuzzleSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField()),
                ("chapter", models.CharField(default="", max_length=32)),
                ("size", models.IntegerField()),
                ("created", models.BigIntegerField(default=game.clock.now)),
                ("ends", models.BigIntegerField(default=0)),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="puzzle_sets",
                        to="game.group",
                    ),
                ),
                (
                    "race",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="puzzle_set",
                        to="game.race",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SetPuzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField()),
                ("code", models.TextField()),
                ("setup_id", models.CharField(max_length=32)),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.PROTECT, to="game.edition"
                    ),
                ),
                (
                    "puzzle_set",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="puzzles",
                        to="game.puzzleset",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SetTry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_seq", models.IntegerField()),
                ("last_seq", models.IntegerField()),
                ("assisted", models.BooleanField(default=False)),
                ("solved", models.BigIntegerField(default=0)),
                ("dead_ends", models.TextField(default="[]")),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="set_tries",
                        to="game.member",
                    ),
                ),
                (
                    "puzzle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tries",
                        to="game.setpuzzle",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="set_tries",
                        to="game.run",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="puzzleset",
            constraint=models.UniqueConstraint(fields=("group", "number"), name="one_set_a_number"),
        ),
        migrations.AddConstraint(
            model_name="setpuzzle",
            constraint=models.UniqueConstraint(fields=("puzzle_set", "number"), name="one_puzzle_a_number"),
        ),
        migrations.AddIndex(
            model_name="settry",
            index=models.Index(fields=["puzzle", "member"], name="try_by_puzzle"),
        ),
    ]
