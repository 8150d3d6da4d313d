"""Runs inside `blockfit shell`, and fills a site with run summaries, which are all that its pages read."""

import json
import random
import uuid
from datetime import timedelta
from unittest.mock import patch

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from game import models
from game.store.database import sql
from game.store.editions import find_edition
from game.together.daily.deals import today

RUNS_PER_PLAYER = 100
DAYS = 20


def fill(runs, cookie, paths):
    """Everyone, the one real player too, gets a hundred runs, of which twenty are posted daily attempts."""
    rng, revision = random.Random(1), find_edition("classic").revision
    with transaction.atomic():
        models.Player.objects.bulk_create(models.Player() for _ in range(runs // RUNS_PER_PLAYER - 1))
        dailies = [
            models.Daily.objects.create(
                slug="classic", day=today() - timedelta(days=ago), edition_id=revision, seed=ago
            )
            for ago in range(DAYS)
        ]
        players = list(models.Player.objects.all())
        # Round by round, so that one player's rows lie scattered among the others', as on a real site.
        for number in range(RUNS_PER_PLAYER):
            played = models.Run.objects.bulk_create(
                models.Run(
                    player=player,
                    uuid=str(uuid.uuid4()),
                    edition_id=revision,
                    mode="standard",
                    seed=rng.getrandbits(32),
                    seq=60,
                    started=True,
                    score=rng.randrange(2_000),
                    clears=f"{rng.randrange(40)} {rng.randrange(8)}",
                )
                for player in players
            )
            models.Attempt.objects.bulk_create(
                models.Attempt(
                    daily=daily,
                    player=run.player,
                    run=run,
                    score=run.score,
                    ended=1,
                    is_clean=True,
                    posted=True,
                )
                for daily in dailies[number : number + 1]
                for run in played
            )
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # As autovacuum soon would.
    print(json.dumps({path: count_queries(cookie, path) for path in paths}))


def count_queries(cookie, path):
    # Statements that go straight to the driver are ones that Django does not see.
    with (
        CaptureQueriesContext(connection) as queries,
        patch.object(sql, "with_rows", wraps=sql.with_rows) as raw,
    ):
        assert Client(HTTP_COOKIE=cookie).get(path).status_code == 200
    return len(queries) + raw.call_count
