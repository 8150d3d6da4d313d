import django.db.models.deletion
from django.db import migrations, models

import game.clock


class Migration(migrations.Migration):
    dependencies = [("game", "0009_setups")]

    operations = [
        migrations.CreateModel(
            name="OwnPuzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.TextField()),
                ("created", models.BigIntegerField(default=game.clock.now)),
                ("dismissed", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="own_puzzles",
                        to="game.player",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("player", "code"), name="own_puzzle_once")]
            },
        ),
    ]
