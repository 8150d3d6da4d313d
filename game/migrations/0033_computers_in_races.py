from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0032_study")]

    operations = [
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
                        db_index=False, on_delete=models.CASCADE, related_name="computers", to="game.race"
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
                        db_index=False, on_delete=models.CASCADE, related_name="games", to="game.computerseat"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="computerseat",
            constraint=models.UniqueConstraint(fields=("race", "opponent"), name="one_seat_an_opponent"),
        ),
        migrations.AddConstraint(
            model_name="computergame",
            constraint=models.UniqueConstraint(fields=("seat", "round"), name="one_computer_game_a_round"),
        ),
    ]
