from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0013_names_by_place")]

    operations = []
