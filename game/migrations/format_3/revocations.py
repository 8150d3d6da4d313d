"""Devices that were revoked join the list that outlives a restore."""

from django.apps.registry import Apps
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_revoked_devices(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """They are all that earlier releases kept of an unlinking or a deletion."""
    alias, revocation = schema_editor.connection.alias, apps.get_model("game", "Revocation")
    revoked = apps.get_model("game", "Device").objects.using(alias).filter(player=None, created=0)
    rows = [
        revocation(key=token_hash[:32], kind="unlinked", devices="", marks=token_hash, at=0)
        for token_hash in revoked.values_list("pk", flat=True)
    ]
    revocation.objects.using(alias).bulk_create(rows, batch_size=200)
