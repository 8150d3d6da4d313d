from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0028_set_puzzles")]

    operations = [
        migrations.AddField("run", "match", models.TextField(db_default="", default="")),
        migrations.AddField("answer", "hands", models.SmallIntegerField(db_default=0, default=0)),
        migrations.AddField("duelside", "hands", models.SmallIntegerField(db_default=0, default=0)),
        migrations.AddField("takenchallenge", "hands", models.SmallIntegerField(db_default=0, default=0)),
    ]
