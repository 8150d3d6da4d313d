from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0025_challenge_results")]

    operations = []
