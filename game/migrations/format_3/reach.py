"""A run stores the most placements that it has had."""

from django.apps.registry import Apps
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, Q

_STEPS = {"place": 1, "redo": 1, "undo": -1}


def work_out_reach(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    runs = apps.get_model("game", "Run").objects.using(alias)
    commands = apps.get_model("game", "Command").objects.using(alias)
    runs.update(reach=F("placements"))
    # Only an undo or a restart goes back.
    went_back = runs.filter(Q(assisted=True) | Q(practice=True))
    for run_id, forked_at, reach in list(went_back.values_list("pk", "forked_at", "reach")):
        placements, furthest = 0, reach
        for seq, op in commands.filter(run_id=run_id).order_by("seq").values_list("seq", "op").iterator():
            placements = 0 if op == "restart" else placements + _STEPS.get(op, 0)
            if seq >= forked_at:
                furthest = max(furthest, placements)
        if furthest > reach:
            runs.filter(pk=run_id).update(reach=furthest)
