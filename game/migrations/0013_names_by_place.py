from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0012_times_and_tries")]

    operations = []
