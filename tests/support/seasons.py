"""Daily games of a chosen strength, and what a group's page shows of them."""

import functools
import random
import re

from tests.support.bot import Bot, careless_placement
from tests.support.friend import DAILY, words

LEVELS = 6


@functools.cache
def games_on(seed):
    """Whole games of Classic, each with its score, the weakest first. No two scores are equal."""
    games, rng = {}, random.Random(seed)
    while len(games) < LEVELS:
        bot = Bot(seed=seed)
        while not bot.run.over:
            bot.play(careless_placement(bot.edition, bot.run.position, rng))
        games[bot.state["score"]] = bot.commands
    return sorted(games.items())


def open_daily(player):
    """Returns the seed."""
    session = player.boot(DAILY)["session"]
    player.open(session["run"], **{key: session[key] for key in ("edition", "revision", "mode", "seed")})
    return session["seed"]


def play_daily(player, level, *, first=(), seed=None):
    """Finishes today's game, or the open one on that seed, and returns the score."""
    score, commands = games_on(open_daily(player) if seed is None else seed)[level]
    player.play([*first, *commands])
    return score


def scores_in(markup):
    """Today's, by member's number."""
    return {
        int(n): int(score) for n, score in re.findall(r'data-member="(\d+)"[^>]* data-today="(\d+)"', markup)
    }


def table_in(markup):
    """A month's rows, as they read."""
    return [words(row) for row in re.findall(r'data-points="\d+">(.*?</b>)', markup, re.DOTALL)]


def page_of(player, path):
    return player.http.get(path).raise_for_status().text
