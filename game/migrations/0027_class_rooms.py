from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0026_room_tries_and_teams")]

    operations = []
