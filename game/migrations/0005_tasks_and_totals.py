import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0004_together"),
    ]

    operations = [
        migrations.CreateModel(
            name="ImportedDay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
            ],
        ),
        migrations.CreateModel(
            name="Task",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="task",
                        serialize=False,
                        to="game.player",
                    ),
                ),
                ("state", models.CharField(max_length=8)),
                ("target_id", models.BigIntegerField(null=True)),
                ("token_hash", models.CharField(default="", max_length=64)),
                ("holder", models.CharField(max_length=24)),
                ("held_until", models.BigIntegerField()),
                ("percent", models.SmallIntegerField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name="player",
            name="commands",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="is_busy",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="touched",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["edition", "player"], name="run_by_edition"),
        ),
        migrations.AddField(
            model_name="importedday",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="imported_days",
                to="game.player",
            ),
        ),
        migrations.AddConstraint(
            model_name="importedday",
            constraint=models.UniqueConstraint(fields=("player", "day"), name="day_imported_once"),
        ),
    ]
