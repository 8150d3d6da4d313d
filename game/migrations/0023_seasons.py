from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0022_groups")]

    operations = []
