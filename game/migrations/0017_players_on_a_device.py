from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0016_revocations")]

    operations = [
        migrations.AddField("device", "name", models.CharField(db_default="", default="", max_length=24)),
        migrations.AddField("player", "picture", models.SmallIntegerField(null=True)),
    ]
