"""How near a model player's rating comes to its true strength in 15 matches, and what 10,000 matches cost."""

import uuid
from statistics import mean, median

from tests.benchmarks.large_site import seconds_for
from tests.benchmarks.rig import serving
from tests.support.client import Client
from tests.support.editions import EDITIONS, ROOT
from tests.support.model_matches import is_within_a_step, model_games, rating_reached, ratings_in
from tests.support.rated_matches import play_match

RUNS, DEALS = 100, 60
MANY_MATCHES = 10_000


def settling_in(edition):
    """Each opponent in turn is the player, and its true strength is its rating from the round robin."""
    ratings = ratings_in(edition)
    with model_games() as score_of:
        reached = {
            player: [rating_reached(score_of, edition, player, run, DEALS) for run in range(RUNS)]
            for player in ratings
        }
    shares = {
        player: mean(is_within_a_step(edition, player, rating) for rating in ends)
        for player, ends in reached.items()
    }
    error = median(abs(rating - ratings[player]) for player, ends in reached.items() for rating in ends)
    each = ", ".join(f"{player} {share:.0%}" for player, share in shares.items())
    return f"{mean(shares.values()):.0%} of {RUNS * len(ratings):,} runs ({each}); median error {error:.0f}"


def copy_latest_match(times):
    """Runs in the server's shell. The copies have summaries and no logs, and every other one is lost."""
    from game import models

    row = models.Run.objects.latest("pk")
    fields = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    models.Run.objects.bulk_create(
        models.Run(
            **fields
            | {"id": None, "uuid": str(uuid.uuid4()), "created": row.created - 60_000 * (index + 1)}
            | {"score": row.score * (index % 2)}
        )
        for index in range(times)
    )


def pages_after_many_matches():
    with serving("sqlite") as server, Client(server.url, "http") as player:
        play_match(player, 0, "won")
        pages = {"You": "/you/", "An ending's change": f"/runs/{player.run}/rating/"}
        few = {title: median(seconds_for(player, path) for _ in range(9)) for title, path in pages.items()}
        call = f"from tests.benchmarks.rating import copy_latest_match; copy_latest_match({MANY_MATCHES})"
        server.manage("shell", "--no-imports", "-c", call, env={"PYTHONPATH": str(ROOT)})
        for title, path in pages.items():
            first, *later = (1000 * seconds_for(player, path) for _ in range(9))
            many = f"{first:.0f} ms at first and then {median(later):.0f} ms"
            yield title, f"{1000 * few[title]:.0f} ms after one match; after {MANY_MATCHES:,}, {many}"


def measure():
    for edition in EDITIONS:
        yield f"{edition}, within one step", settling_in(edition)
    yield from pages_after_many_matches()
