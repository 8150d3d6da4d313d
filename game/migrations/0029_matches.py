from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0028_set_puzzles")]

    operations = []
