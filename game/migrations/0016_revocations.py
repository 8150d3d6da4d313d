from django.apps.registry import Apps
from django.db import migrations, models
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


class Migration(migrations.Migration):
    dependencies = [("game", "0015_endless_progress")]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(null=True)),
                ("ballast", models.BinaryField(default=b"")),
            ],
        ),
        migrations.CreateModel(
            name="Revocation",
            fields=[
                ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("kind", models.CharField(max_length=16)),
                ("devices", models.TextField()),
                ("marks", models.TextField()),
                ("at", models.BigIntegerField()),
            ],
        ),
        migrations.RunPython(note_revoked_devices, migrations.RunPython.noop),
    ]
