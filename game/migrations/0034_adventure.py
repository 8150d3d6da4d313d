from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0022_groups_and_matches")]

    operations = []
