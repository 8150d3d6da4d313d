from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0028_set_puzzles")]

    operations = [
        migrations.AddField("run", "match", models.TextField(db_default="", default="")),
    ]
