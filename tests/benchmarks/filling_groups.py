"""Runs inside `blockfit shell`, and gives a group members and results, which are all that its page reads."""

import json
import random
import time
import timeit
from datetime import timedelta
from statistics import median

from django.db import connection, transaction
from django.test import Client

from game import clock, models
from game.store.database import sql
from game.together.daily.deals import today
from tests.benchmarks.filling import count_queries


def fill(size, days, cookie):
    """Everyone has played on every day, today too, which is the most that a page can have to show."""
    rng, group = random.Random(1), models.Group.objects.get()
    with transaction.atomic():
        players = models.Player.objects.bulk_create(models.Player() for _ in range(size - 1))
        models.Member.objects.bulk_create(
            models.Member(group=group, player=player, number=number, name=f"Member {number}")
            for number, player in enumerate(players, start=2)
        )
        members = list(group.members.values_list("pk", flat=True))
        for ago in reversed(range(days)):
            day, ended = today() - timedelta(days=ago), clock.now() - ago * clock.DAY
            rows = [
                (group.pk, pk, day, ended, rng.randrange(3_000), True, rng.random() < 0.5) for pk in members
            ]
            sql.execute(
                "INSERT INTO game_dailyresult"
                " (group_id, member_id, day, ended, score, is_clean, is_above_usual)"
                " VALUES " + ", ".join(["(%s, %s, %s, %s, %s, %s, %s)"] * len(rows)),
                [value for row in rows for value in row],
            )
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # As autovacuum soon would.
    path = f"/groups/{group.token}/"
    client = Client(HTTP_COOKIE=cookie)
    client.get(path)  # The first visit of a day stores the day that has closed.
    seconds = timeit.repeat(lambda: client.get(path), timer=time.process_time, repeat=50, number=1)
    print(json.dumps([count_queries(cookie, path), median(seconds) * 1000]))
