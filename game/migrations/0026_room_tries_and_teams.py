import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0025_challenge_results"),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="group",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="rooms", to="game.group"
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="paused_for",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="race",
            name="puzzles",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="race",
            name="resumes",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="race",
            name="teams",
            field=models.IntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="race",
            name="title",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="racer",
            name="member",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="racers",
                to="game.member",
            ),
        ),
        migrations.AddField(
            model_name="racer",
            name="team",
            field=models.IntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="racer",
            name="tries",
            field=models.IntegerField(db_default=1, default=1),
        ),
        migrations.AddField(
            model_name="racer",
            name="try_score",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="racer",
            name="was_moved",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.CreateModel(
            name="EarlierTry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.IntegerField()),
                ("number", models.IntegerField()),
                ("score", models.BigIntegerField()),
                ("placements", models.IntegerField()),
                (
                    "racer",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="earlier_tries",
                        to="game.racer",
                    ),
                ),
                (
                    "run",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="earlier_try",
                        to="game.run",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("racer", "round", "number"), name="one_result_a_try")
                ],
            },
        ),
    ]
