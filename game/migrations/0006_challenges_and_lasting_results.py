import django.db.models.deletion
from django.db import migrations, models

import game.clock


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0005_tasks_and_totals"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="removed_names",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AlterField(
            model_name="racer",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="racers",
                to="game.player",
            ),
        ),
        migrations.CreateModel(
            name="TakenChallenge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.CharField(max_length=32)),
                ("seed", models.BigIntegerField()),
                ("score", models.BigIntegerField()),
                ("created", models.BigIntegerField(default=game.clock.now)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="challenges",
                        to="game.player",
                    ),
                ),
                (
                    "share",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="game.share",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "seed", "slug"), name="one_challenge_a_deal")
                ],
            },
        ),
    ]
