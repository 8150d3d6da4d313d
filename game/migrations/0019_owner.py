from django.db import migrations, models

import game.clock
import game.models.players


class Migration(migrations.Migration):
    dependencies = [("game", "0018_recovery_keys")]

    operations = [
        migrations.CreateModel(
            name="OwnerPass",
            fields=[
                ("token_hash", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("is_link", models.BooleanField()),
                ("label", models.CharField(default="", max_length=60)),
                ("expires", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="OwnerAction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.BigIntegerField(default=game.clock.now)),
                ("kind", models.CharField(max_length=32)),
                ("detail", models.CharField(default="", max_length=120)),
                (
                    "player",
                    models.ForeignKey(
                        null=True, on_delete=models.SET_NULL, related_name="+", to="game.player"
                    ),
                ),
                ("is_by_command", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="RefusedWord",
            fields=[("word", models.CharField(max_length=24, primary_key=True, serialize=False))],
        ),
        migrations.CreateModel(
            name="Bar",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mark", models.CharField(default=game.models.players.random_key, max_length=24)),
                ("held_entries", models.TextField(default="")),
                (
                    "player",
                    models.OneToOneField(
                        null=True,
                        on_delete=models.CASCADE,
                        related_name="bar",
                        to="game.player",
                    ),
                ),
                ("at", models.BigIntegerField(default=game.clock.now)),
            ],
        ),
        migrations.CreateModel(
            name="SetupProblem",
            fields=[
                ("kind", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("detail", models.CharField(default="", max_length=400)),
                ("at", models.BigIntegerField()),
            ],
        ),
    ]
