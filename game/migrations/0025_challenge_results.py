from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0024_group_news")]

    operations = []
