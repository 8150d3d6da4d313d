from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# SQLite drops a table's triggers when a migration rebuilds it; such a migration must add this one again.
STATEMENTS = {
    "sqlite": [
        "CREATE TRIGGER log_is_append_only BEFORE UPDATE ON game_command "
        "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
    ],
    "postgresql": [
        "CREATE FUNCTION refuse_log_update() RETURNS trigger LANGUAGE plpgsql "
        "AS $$ BEGIN RAISE EXCEPTION 'the log is append-only'; END $$",
        "CREATE TRIGGER log_is_append_only BEFORE UPDATE ON game_command "
        "FOR EACH ROW EXECUTE FUNCTION refuse_log_update()",
    ],
}


def add_trigger(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for statement in STATEMENTS[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("game", "0001_initial")]
    operations = [migrations.RunPython(add_trigger)]
