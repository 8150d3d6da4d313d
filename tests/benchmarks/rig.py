"""What the benchmarks share: servers to measure, runs to play, and arithmetic."""

import functools
import random
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support.bot import Bot, careless_placement
from tests.support.postgres_server import PostgresServer
from tests.support.redis_server import RedisServer
from tests.support.server import Server

BACKENDS = {"sqlite": "SQLite", "postgres": "PostgreSQL and Redis"}


@contextmanager
def serving(backend="sqlite", rate_limits="off", **options):
    """All of a load comes from one address, so rate limits are off unless they are what is measured."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if backend == "postgres":
            options["postgres"] = stack.enter_context(PostgresServer(is_durable=True))
            options["redis"] = stack.enter_context(RedisServer(folder / "redis"))
        yield stack.enter_context(Server(folder, env={"BLOCKFIT_RATE_LIMITS": rate_limits}, **options))


def percentile(samples, share):
    return sorted(samples)[min(len(samples) - 1, int(len(samples) * share))]


@functools.cache
def long_run(edition: str, length: int) -> list[tuple[int, int, int]]:
    """The placements of an ended run of at least this length.

    The bot crowds its board as people do, which is the slow case. Endings that come too soon are cut out.
    """
    bot, rng = Bot(edition), random.Random(1)
    runs = [bot.run]
    while len(bot.commands) < length:
        if bot.run.over:
            kept = max(0, len(bot.commands) - rng.randint(3, 30))
            del bot.commands[kept:], runs[kept + 1 :]
            bot.run = runs[-1]
            bot.play(careless_placement(bot.edition, bot.run.position, rng))
        else:
            bot.careful(1)
        runs.append(bot.run)
    bot.careless()
    return bot.commands
