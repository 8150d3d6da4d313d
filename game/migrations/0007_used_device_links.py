from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0006_challenges_and_lasting_results")]

    operations = [
        migrations.AddField(
            model_name="devicelink",
            name="used_by",
            field=models.CharField(db_default="", default="", max_length=64),
        ),
    ]
