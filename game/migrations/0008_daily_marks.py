from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0007_used_device_links")]

    operations = [
        migrations.AddField(
            model_name="daily", name=medal, field=models.BigIntegerField(db_default=0, default=0)
        )
        for medal in ("bronze", "silver", "gold")
    ]
