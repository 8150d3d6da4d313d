import django.db.models.deletion
from django.db import migrations, models


def _row_id() -> "models.BigAutoField[int, int]":
    return models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


def _belongs_to(model: str, related_name: str) -> "models.ForeignKey[models.Model, models.Model]":
    cascade = django.db.models.deletion.CASCADE
    return models.ForeignKey(db_index=False, on_delete=cascade, related_name=related_name, to=model)


class Migration(migrations.Migration):
    dependencies = [("game", "0022_groups")]

    operations = [
        migrations.CreateModel(
            name="DailyResult",
            fields=[
                ("id", _row_id()),
                ("day", models.DateField()),
                ("ended", models.BigIntegerField()),
                ("heard", models.BigIntegerField(db_default=0, default=0)),
                ("score", models.BigIntegerField()),
                ("is_clean", models.BooleanField()),
                ("is_above_usual", models.BooleanField(default=False)),
                ("group", _belongs_to("game.group", "daily_results")),
                ("member", _belongs_to("game.member", "daily_results")),
                (
                    "run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="daily_results",
                        to="game.run",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["group", "day"], name="result_by_day")],
                "constraints": [models.UniqueConstraint(fields=("member", "day"), name="one_result_a_day")],
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                ("id", _row_id()),
                ("month", models.DateField()),
                ("through", models.DateField()),
                ("tallies", models.TextField()),
                ("group", _belongs_to("game.group", "seasons")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("group", "month"), name="one_season_a_month")
                ],
            },
        ),
    ]
