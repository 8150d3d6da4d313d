from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0023_seasons")]

    operations = []
