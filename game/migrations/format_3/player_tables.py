from django.db import models

from game.clock import now
from game.migrations.format_3.operations import table

PLAYER_TABLES = [
    table(
        "RecoveryKey",
        key_hash=models.CharField(max_length=64, primary_key=True, serialize=False),
        created=models.BigIntegerField(default=now),
        player=models.ForeignKey("game.player", models.CASCADE, related_name="recovery_keys"),
    ),
    table(
        "GameReport",
        run=models.OneToOneField(
            "game.run", models.CASCADE, primary_key=True, related_name="report", serialize=False
        ),
        seq=models.IntegerField(),
        accuracy=models.SmallIntegerField(null=True),
        hands=models.IntegerField(),
        habits=models.TextField(),
    ),
    table(
        "NewsSeen",
        player=models.OneToOneField(
            "game.player", models.CASCADE, primary_key=True, related_name="news_seen", serialize=False
        ),
        at=models.BigIntegerField(),
    ),
    table(
        "Answer",
        models.UniqueConstraint(fields=("share", "player"), name="one_answer_to_a_link"),
        seed=models.BigIntegerField(db_index=True),
        hands=models.SmallIntegerField(db_default=0, default=0),
        score=models.BigIntegerField(default=0),
        practice=models.BooleanField(default=False),
        assisted=models.BooleanField(default=False),
        ended=models.BigIntegerField(default=0),
        heard=models.BigIntegerField(default=0),
        name=models.CharField(default="", max_length=24),
        target=models.BigIntegerField(),
        is_withdrawn=models.BooleanField(default=False),
        created=models.BigIntegerField(),
        edition=models.ForeignKey("game.edition", models.PROTECT, db_index=False),
        player=models.ForeignKey("game.player", models.CASCADE, related_name="answers"),
        run=models.ForeignKey("game.run", models.SET_NULL, null=True, related_name="+"),
        share=models.ForeignKey("game.share", models.CASCADE, db_index=False, related_name="answers"),
    ),
    table(
        "ComputerSeat",
        models.UniqueConstraint(fields=("race", "opponent"), name="one_seat_an_opponent"),
        opponent=models.CharField(max_length=16),
        last_round=models.IntegerField(default=0),
        race=models.ForeignKey("game.race", models.CASCADE, db_index=False, related_name="computers"),
    ),
    table(
        "ComputerGame",
        models.UniqueConstraint(fields=("seat", "round"), name="one_computer_game_a_round"),
        round=models.IntegerField(),
        seed=models.BigIntegerField(),
        moves=models.TextField(),
        score=models.BigIntegerField(null=True),
        seat=models.ForeignKey("game.computerseat", models.CASCADE, db_index=False, related_name="games"),
    ),
    table(
        "EarlierTry",
        models.UniqueConstraint(fields=("racer", "round", "number"), name="one_result_a_try"),
        round=models.IntegerField(),
        number=models.IntegerField(),
        score=models.BigIntegerField(),
        placements=models.IntegerField(),
        racer=models.ForeignKey("game.racer", models.CASCADE, db_index=False, related_name="earlier_tries"),
        run=models.OneToOneField("game.run", models.SET_NULL, null=True, related_name="earlier_try"),
    ),
]
