from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0017_players_on_a_device")]
