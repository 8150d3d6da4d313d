from django.db import migrations, models

import game.clock


class Migration(migrations.Migration):
    dependencies = [("game", "0017_players_on_a_device")]

    operations = [
        migrations.CreateModel(
            name="RecoveryKey",
            fields=[
                ("key_hash", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("created", models.BigIntegerField(default=game.clock.now)),
                ("player", models.ForeignKey("game.player", models.CASCADE, related_name="recovery_keys")),
            ],
        ),
        migrations.AddField("device", "key_used", models.BigIntegerField(db_default=0, default=0)),
        migrations.AddField("device", "knows_key", models.BooleanField(db_default=False, default=False)),
        migrations.AddField("device", "seen", models.BigIntegerField(db_default=0, default=0)),
        migrations.AddField(
            "devicelink", "is_from_owner", models.BooleanField(db_default=False, default=False)
        ),
    ]
