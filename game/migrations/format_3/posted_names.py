"""An entry on a daily board keeps the name that it was posted under."""

from django.apps.registry import Apps
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery


def keep_posted_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    names = apps.get_model("game", "Player").objects.using(alias).filter(pk=OuterRef("player_id"))
    posted = apps.get_model("game", "Attempt").objects.using(alias).filter(posted=True)
    posted.update(name=Subquery(names.values("name")))
