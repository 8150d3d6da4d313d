from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0011_rooms")]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="name",
            field=models.CharField(db_default="", default="", max_length=24),
        ),
    ]
