from django.db import migrations, models

import game.clock


class Migration(migrations.Migration):
    dependencies = [("game", "0019_owner")]

    operations = [
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=12, unique=True)),
                ("label", models.CharField(max_length=60)),
                ("created", models.BigIntegerField(default=game.clock.now)),
                ("uses", models.IntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Admission",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=models.CASCADE,
                        primary_key=True,
                        related_name="admission",
                        serialize=False,
                        to="game.player",
                    ),
                ),
                ("created", models.BigIntegerField(default=game.clock.now)),
            ],
        ),
    ]
