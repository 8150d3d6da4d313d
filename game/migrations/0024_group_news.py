import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0023_seasons")]

    operations = [
        migrations.CreateModel(
            name="NewsSeen",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="news_seen",
                        serialize=False,
                        to="game.player",
                    ),
                ),
                ("at", models.BigIntegerField()),
            ],
        )
    ]
