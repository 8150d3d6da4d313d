from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0021_scheduled_backups")]
