from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, OuterRef, Q, Subquery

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


def keep_posted_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    names = apps.get_model("game", "Player").objects.using(alias).filter(pk=OuterRef("player_id"))
    posted = apps.get_model("game", "Attempt").objects.using(alias).filter(posted=True)
    posted.update(name=Subquery(names.values("name")))


def _flag(model: str, name: str) -> migrations.AddField:
    return migrations.AddField(model, name, models.BooleanField(db_default=False, default=False))


class Migration(migrations.Migration):
    dependencies = [("game", "0011_rooms")]

    operations = [
        migrations.AddField("player", "merged", models.BigIntegerField(db_default=0, default=0)),
        _flag("run", "rewound"),
        migrations.AddField("run", "heard", models.BigIntegerField(db_default=0, default=0)),
        migrations.AddField("run", "reach", models.IntegerField(db_default=0, default=0)),
        migrations.CreateModel(
            "DealSecret",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.CharField(max_length=64)),
            ],
        ),
        _flag("daily", "imported"),
        migrations.RemoveConstraint("daily", "one_deal_a_day"),
        migrations.AddConstraint(
            "daily",
            models.UniqueConstraint(
                condition=Q(imported=False), fields=("slug", "day"), name="one_own_deal_a_day"
            ),
        ),
        migrations.AddIndex("daily", models.Index(fields=["slug", "day"], name="daily_by_date")),
        _flag("attempt", "imported"),
        migrations.AddField("attempt", "utc_offset", models.SmallIntegerField(null=True)),
        migrations.AddField("attempt", "name", models.CharField(db_default="", default="", max_length=24)),
        migrations.RemoveConstraint("attempt", "one_first_attempt"),
        migrations.AddIndex("attempt", models.Index(fields=["daily", "player"], name="attempt_by_deal")),
        migrations.RunPython(work_out_reach),
        migrations.RunPython(keep_posted_names),
    ]
