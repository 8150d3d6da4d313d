from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0025_tries_pauses_and_teams")]
