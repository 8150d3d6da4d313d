import django.db.models.deletion
from django.db import migrations, models

import game.clock
import game.models.together


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0021_scheduled_backups"),
    ]

    operations = [
        migrations.CreateModel(
            name="GameReport",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="report",
                        serialize=False,
                        to="game.run",
                    ),
                ),
                ("seq", models.IntegerField()),
                ("accuracy", models.SmallIntegerField(null=True)),
                ("hands", models.IntegerField()),
                ("habits", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(default=game.models.together.unguessable, max_length=22, unique=True),
                ),
                (
                    "invitation",
                    models.CharField(default=game.models.together.unguessable, max_length=22, unique=True),
                ),
                ("title", models.TextField()),
                ("slug", models.CharField(max_length=32)),
                ("is_class", models.BooleanField(default=False)),
                ("hides_table", models.BooleanField(default=False)),
                ("last_number", models.IntegerField(default=0)),
                ("created", models.BigIntegerField(default=game.clock.now)),
            ],
        ),
        migrations.CreateModel(
            name="NewsSeen",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="news_seen",
                        serialize=False,
                        to="game.player",
                    ),
                ),
                ("at", models.BigIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="race",
            name="paused_for",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="race",
            name="puzzles",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="race",
            name="resumes",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="race",
            name="teams",
            field=models.IntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="race",
            name="title",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="racer",
            name="team",
            field=models.IntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="racer",
            name="tries",
            field=models.IntegerField(db_default=1, default=1),
        ),
        migrations.AddField(
            model_name="racer",
            name="try_score",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="racer",
            name="was_moved",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="run",
            name="match",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="takenchallenge",
            name="hands",
            field=models.SmallIntegerField(db_default=0, default=0),
        ),
        migrations.CreateModel(
            name="ComputerSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("opponent", models.CharField(max_length=16)),
                ("last_round", models.IntegerField(default=0)),
                (
                    "race",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="computers",
                        to="game.race",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ComputerGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.IntegerField()),
                ("seed", models.BigIntegerField()),
                ("moves", models.TextField()),
                ("score", models.BigIntegerField(null=True)),
                (
                    "seat",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="game.computerseat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="EarlierTry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.IntegerField()),
                ("number", models.IntegerField()),
                ("score", models.BigIntegerField()),
                ("placements", models.IntegerField()),
                (
                    "racer",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="earlier_tries",
                        to="game.racer",
                    ),
                ),
                (
                    "run",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="earlier_try",
                        to="game.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Duel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(default=game.models.together.unguessable, max_length=22, unique=True),
                ),
                ("created", models.BigIntegerField()),
                ("declined", models.BigIntegerField(default=0)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="duels", to="game.group"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="race",
            name="group",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="rooms", to="game.group"
            ),
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField()),
                ("name", models.CharField(default="", max_length=24)),
                ("namesakes", models.IntegerField(default=0)),
                ("is_leader", models.BooleanField(default=False)),
                ("plays", models.BooleanField(default=True)),
                ("joined", models.BigIntegerField(default=game.clock.now)),
                ("left", models.BigIntegerField(default=0)),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="game.group",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="memberships",
                        to="game.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DuelSide",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seed", models.BigIntegerField(db_index=True)),
                ("hands", models.SmallIntegerField(db_default=0, default=0)),
                ("score", models.BigIntegerField(default=0)),
                ("practice", models.BooleanField(default=False)),
                ("assisted", models.BooleanField(default=False)),
                ("ended", models.BigIntegerField(default=0)),
                ("heard", models.BigIntegerField(default=0)),
                ("is_challenger", models.BooleanField()),
                ("was_seen", models.BooleanField(default=False)),
                (
                    "duel",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="game.duel",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.PROTECT, to="game.edition"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="duel_sides",
                        to="game.player",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="game.run",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="duel_sides",
                        to="game.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DailyResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("ended", models.BigIntegerField()),
                ("heard", models.BigIntegerField(db_default=0, default=0)),
                ("score", models.BigIntegerField()),
                ("is_clean", models.BooleanField()),
                ("is_above_usual", models.BooleanField(default=False)),
                (
                    "run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="daily_results",
                        to="game.run",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="daily_results",
                        to="game.group",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="daily_results",
                        to="game.member",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="racer",
            name="member",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="racers",
                to="game.member",
            ),
        ),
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
            name="PuzzleSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField()),
                ("chapter", models.CharField(default="", max_length=32)),
                ("size", models.IntegerField()),
                ("created", models.BigIntegerField(default=game.clock.now)),
                ("ends", models.BigIntegerField(default=0)),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="puzzle_sets",
                        to="game.group",
                    ),
                ),
                (
                    "race",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="puzzle_set",
                        to="game.race",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(default="", max_length=24)),
                ("is_by_bar", models.BooleanField(default=False)),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to="game.group",
                    ),
                ),
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="removal", to="game.member"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="game.player"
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
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("month", models.DateField()),
                ("through", models.DateField()),
                ("tallies", models.TextField()),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seasons",
                        to="game.group",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SetPuzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField()),
                ("code", models.TextField()),
                ("setup_id", models.CharField(max_length=32)),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.PROTECT, to="game.edition"
                    ),
                ),
                (
                    "puzzle_set",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="puzzles",
                        to="game.puzzleset",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SetTry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_seq", models.IntegerField()),
                ("last_seq", models.IntegerField()),
                ("assisted", models.BooleanField(default=False)),
                ("solved", models.BigIntegerField(default=0)),
                ("dead_ends", models.TextField(default="[]")),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="set_tries",
                        to="game.member",
                    ),
                ),
                (
                    "puzzle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tries",
                        to="game.setpuzzle",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="set_tries",
                        to="game.run",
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
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seed", models.BigIntegerField(db_index=True)),
                ("hands", models.SmallIntegerField(db_default=0, default=0)),
                ("score", models.BigIntegerField(default=0)),
                ("practice", models.BooleanField(default=False)),
                ("assisted", models.BooleanField(default=False)),
                ("ended", models.BigIntegerField(default=0)),
                ("heard", models.BigIntegerField(default=0)),
                ("name", models.CharField(default="", max_length=24)),
                ("target", models.BigIntegerField()),
                ("is_withdrawn", models.BooleanField(default=False)),
                ("created", models.BigIntegerField()),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.PROTECT, to="game.edition"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="answers", to="game.player"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="game.run",
                    ),
                ),
                (
                    "share",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="game.share",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("share", "player"), name="one_answer_to_a_link")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="computerseat",
            constraint=models.UniqueConstraint(fields=("race", "opponent"), name="one_seat_an_opponent"),
        ),
        migrations.AddConstraint(
            model_name="computergame",
            constraint=models.UniqueConstraint(fields=("seat", "round"), name="one_computer_game_a_round"),
        ),
        migrations.AddConstraint(
            model_name="earliertry",
            constraint=models.UniqueConstraint(fields=("racer", "round", "number"), name="one_result_a_try"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("group", "number"), name="one_member_a_number"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("group", "player"), name="one_place_in_a_group"),
        ),
        migrations.AddConstraint(
            model_name="duelside",
            constraint=models.UniqueConstraint(fields=("duel", "is_challenger"), name="two_sides_to_a_duel"),
        ),
        migrations.AddIndex(
            model_name="dailyresult",
            index=models.Index(fields=["group", "day"], name="result_by_day"),
        ),
        migrations.AddConstraint(
            model_name="dailyresult",
            constraint=models.UniqueConstraint(fields=("member", "day"), name="one_result_a_day"),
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
            model_name="puzzleset",
            constraint=models.UniqueConstraint(fields=("group", "number"), name="one_set_a_number"),
        ),
        migrations.AddConstraint(
            model_name="removal",
            constraint=models.UniqueConstraint(fields=("group", "player"), name="removed_once"),
        ),
        migrations.AddConstraint(
            model_name="roomresult",
            constraint=models.UniqueConstraint(fields=("room", "member"), name="one_result_a_room"),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(fields=("group", "month"), name="one_season_a_month"),
        ),
        migrations.AddConstraint(
            model_name="setpuzzle",
            constraint=models.UniqueConstraint(fields=("puzzle_set", "number"), name="one_puzzle_a_number"),
        ),
        migrations.AddIndex(
            model_name="settry",
            index=models.Index(fields=["puzzle", "member"], name="try_by_puzzle"),
        ),
        migrations.AddConstraint(
            model_name="term",
            constraint=models.UniqueConstraint(fields=("group", "number"), name="one_term_a_number"),
        ),
    ]
