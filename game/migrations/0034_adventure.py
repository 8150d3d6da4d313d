from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0033_computers_in_races")]

    operations = []
