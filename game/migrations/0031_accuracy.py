from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0030_ratings")]

    operations = []
