from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0027_class_rooms")]

    operations = []
