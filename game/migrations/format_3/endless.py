"""An endless puzzle stores its level and first tries, which were packed into its seed."""

from django.apps.registry import Apps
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
