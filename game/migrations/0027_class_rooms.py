import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0026_room_tries_and_teams")]

    operations = [
        migrations.CreateModel(
            name="PlayedRoom",
            fields=[
                (
                    "race",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="played",
                        serialize=False,
                        to="game.race",
                    ),
                ),
                ("term", models.IntegerField()),
                ("is_counted", models.BooleanField(default=True)),
                ("rounds", models.IntegerField()),
                ("ended", models.BigIntegerField()),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="played_rooms",
                        to="game.group",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RoomResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("score", models.BigIntegerField()),
                ("place", models.IntegerField()),
                ("points", models.IntegerField()),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="room_results",
                        to="game.member",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="game.playedroom",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Term",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField()),
                ("title", models.TextField(default="")),
                ("began", models.BigIntegerField()),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="terms",
                        to="game.group",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="playedroom",
            index=models.Index(fields=["group", "term"], name="rooms_of_a_term"),
        ),
        migrations.AddIndex(
            model_name="playedroom",
            index=models.Index(fields=["group", "ended"], name="latest_rooms_of_a_group"),
        ),
        migrations.AddConstraint(
            model_name="roomresult",
            constraint=models.UniqueConstraint(fields=("room", "member"), name="one_result_a_room"),
        ),
        migrations.AddConstraint(
            model_name="term",
            constraint=models.UniqueConstraint(fields=("group", "number"), name="one_term_a_number"),
        ),
    ]
