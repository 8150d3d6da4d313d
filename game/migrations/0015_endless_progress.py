from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F
from django.db.models.functions import Least

FIRST_PACKED_SEED = 2**32 - 2**21


def unpack_seeds(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The seeds stay, as checkpoints and export files hold them too."""
    runs = apps.get_model("game", "Run").objects.using(schema_editor.connection.alias)
    packed = F("seed") - FIRST_PACKED_SEED
    runs.filter(setup_id__gt="", seed__gte=FIRST_PACKED_SEED, level=0).update(
        level=Least(packed - packed / 32 * 32 + 1, 20), first_tries=packed / 32
    )


class Migration(migrations.Migration):
    dependencies = [("game", "0014_stored_rounds")]

    operations = [
        migrations.AddField(
            model_name="run", name="level", field=models.SmallIntegerField(db_default=0, default=0)
        ),
        migrations.AddField(
            model_name="run", name="first_tries", field=models.IntegerField(db_default=0, default=0)
        ),
        migrations.RunPython(unpack_seeds, migrations.RunPython.noop),
    ]
