import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0030_ratings")]

    operations = [
        migrations.CreateModel(
            name="GameReport",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="report",
                        serialize=False,
                        to="game.run",
                    ),
                ),
                ("seq", models.IntegerField()),
                ("accuracy", models.SmallIntegerField(null=True)),
                ("hands", models.IntegerField()),
                ("habits", models.TextField()),
            ],
        ),
    ]
