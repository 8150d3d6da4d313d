"""One transaction, so an upgrade that stops midway leaves the database as the last release had it."""

from django.db import migrations, models

from game.migrations.format_3 import endless, links, posted_names, reach, revocations, rooms
from game.migrations.format_3.group_tables import GROUP_TABLES
from game.migrations.format_3.new_columns import NEW_COLUMNS
from game.migrations.format_3.operations import InOnePass
from game.migrations.format_3.player_tables import PLAYER_TABLES
from game.migrations.format_3.site_tables import SITE_TABLES

_DAILY_KEYS = [
    migrations.AddConstraint(
        "daily",
        models.UniqueConstraint(
            condition=models.Q(imported=False), fields=("slug", "day"), name="one_own_deal_a_day"
        ),
    ),
    migrations.AddIndex("daily", models.Index(fields=["slug", "day"], name="daily_by_date")),
    migrations.AddIndex("attempt", models.Index(fields=["daily", "player"], name="attempt_by_deal")),
]


class Migration(migrations.Migration):
    dependencies = [("game", "0011_rooms")]

    operations = [
        # Outside the pass, as SQLite drops a constraint by making its table again from the model.
        migrations.RemoveConstraint("daily", "one_deal_a_day"),
        migrations.RemoveConstraint("attempt", "one_first_attempt"),
        InOnePass([*SITE_TABLES, *PLAYER_TABLES, *GROUP_TABLES, *NEW_COLUMNS, *_DAILY_KEYS]),
        migrations.RunPython(reach.work_out_reach),
        migrations.RunPython(posted_names.keep_posted_names),
        migrations.RunPython(links.fill_in_links),
        migrations.RunPython(rooms.store_facts),
        migrations.RunPython(endless.unpack_seeds),
        migrations.RunPython(revocations.note_revoked_devices),
    ]
