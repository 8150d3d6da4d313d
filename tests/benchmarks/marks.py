"""The daily marks over many deals: their range, how often a simple player reaches them, and their cost."""

import time
from statistics import median

from game.together.daily.marks import work_out_marks
from tests.support.bot import Bot, careful_placement
from tests.support.editions import EDITIONS

SEEDS = range(1_000, 1_040)


def tidy_score(edition, seed, enough):
    """Of a player who sees every spot, and never thinks a move ahead."""
    bot = Bot(edition, seed)
    while not bot.run.over and bot.run.position.score < enough:
        bot.play(careful_placement(edition, bot.run.position))
    return bot.run.position.score


def measure():
    for name, edition in EDITIONS.items():
        deals, seconds = {}, []
        for seed in SEEDS:
            began = time.process_time()
            deals[seed] = work_out_marks(edition, seed)
            seconds.append(time.process_time() - began)
        assert all(0 < bronze < silver < gold for bronze, silver, gold in deals.values())
        scores = [tidy_score(edition, seed, marks.gold) for seed, marks in deals.items()]
        for medal, marks in zip(("bronze", "silver", "gold"), zip(*deals.values(), strict=True), strict=True):
            reached = sum(score >= mark for score, mark in zip(scores, marks, strict=True))
            spread = f"median {median(marks):,.0f}, {min(marks):,} to {max(marks):,}"
            yield f"{name}, {medal}", f"{spread}; reached on {reached} of {len(SEEDS)} deals"
        yield f"{name}, processor time", f"median {median(seconds):.2f} s, slowest {max(seconds):.2f} s"
