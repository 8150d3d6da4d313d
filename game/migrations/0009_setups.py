from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0008_daily_marks")]

    operations = [
        migrations.AddField(
            model_name="run", name="setup", field=models.TextField(db_default="", default="")
        ),
        migrations.AddField(
            model_name="run",
            name="setup_id",
            field=models.CharField(db_default="", default="", max_length=32),
        ),
        migrations.AddField(
            model_name="run", name="solved", field=models.SmallIntegerField(db_default=0, default=0)
        ),
        migrations.AddIndex(
            model_name="run", index=models.Index(fields=["player", "setup_id"], name="run_by_setup")
        ),
    ]
