from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0031_accuracy")]

    operations = []
