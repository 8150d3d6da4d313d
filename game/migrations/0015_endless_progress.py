from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0014_stored_rounds")]

    operations = []
