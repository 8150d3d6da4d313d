from django.db import migrations, models

from game.models.backups import new_mark


class Migration(migrations.Migration):
    dependencies = [("game", "0020_invitations")]

    operations = [
        migrations.CreateModel(
            name="BackupPlan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("marks", models.TextField(default=new_mark)),
                ("is_on", models.BooleanField(default=True)),
                ("folder", models.TextField(default="")),
                ("is_chosen", models.BooleanField(default=False)),
                ("is_asked_for", models.BooleanField(default=False)),
                ("holder", models.CharField(default="", max_length=8)),
                ("held_at", models.DateTimeField(null=True)),
                ("failure", models.CharField(default="", max_length=16)),
                ("failure_detail", models.TextField(default="")),
                ("failed_at", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="BackupFile",
            fields=[
                ("name", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("folder", models.TextField()),
                ("host", models.CharField(max_length=16)),
                ("at", models.BigIntegerField()),
                ("size", models.BigIntegerField()),
                ("is_damaged", models.BooleanField(default=False)),
                ("is_replaced", models.BooleanField(default=False)),
            ],
        ),
    ]
