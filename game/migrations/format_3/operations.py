"""Changes the schema in one pass.

After each of its own operations Django builds every related model again, and on SQLite it copies a whole
table for each new column.
"""

from collections.abc import Sequence
from typing import Any

from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState


class InOnePass(Operation):
    """Each operation sees the models as the last leaves them, so give tables, then columns, then the rest."""

    reversible = False

    def __init__(self, operations: Sequence[Operation]) -> None:
        self.operations = operations

    def describe(self) -> str:
        return f"Make {len(self.operations)} changes to the schema"

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        vars(state).pop("apps", None)  # The models are built again when next asked for.
        for operation in self.operations:
            operation.state_forwards(app_label, state)

    def database_forwards(
        self, app_label: str, schema_editor: Any, from_state: ProjectState, to_state: ProjectState
    ) -> None:
        for operation in self.operations:
            operation.database_forwards(app_label, schema_editor, from_state, to_state)
        # Left until the end, these would fail on PostgreSQL once rows have changed, and Django would record
        # the migration only after its transaction.
        while schema_editor.deferred_sql:
            schema_editor.execute(schema_editor.deferred_sql.pop(0), None)


class _AddColumn(migrations.AddField):
    """SQLite too adds a column in place, if it may be null or has a constant `db_default`."""

    def database_forwards(
        self, app_label: str, schema_editor: Any, from_state: ProjectState, to_state: ProjectState
    ) -> None:
        model = to_state.apps.get_model(app_label, self.model_name)
        BaseDatabaseSchemaEditor.add_field(schema_editor, model, model._meta.get_field(self.name))


def columns(model: str, /, **fields: Any) -> list[Operation]:
    return [_AddColumn(model, name, field) for name, field in fields.items()]


def table(name: str, /, *keys: models.UniqueConstraint | models.Index, **fields: Any) -> Operation:
    """It gets an `id`, unless one of its fields is the primary key."""
    if not any(field.primary_key for field in fields.values()):
        number: Any = models.BigAutoField(
            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
        )
        fields = {"id": number, **fields}
    options = {
        "constraints": [key for key in keys if isinstance(key, models.UniqueConstraint)],
        "indexes": [key for key in keys if isinstance(key, models.Index)],
    }
    return migrations.CreateModel(name, list(fields.items()), options)
