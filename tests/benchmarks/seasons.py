"""Ways to score a season, tried on seeded months of six model players.

A score is log-normal around the player's skill and the day's deal. Each player is 20% weaker than the last,
and plays on a day with a chance of 85%. These are guesses, not measurements of people.
"""

import math
import random

from game.groups.seasons.scoring import Tally, above_usual, add_day

MONTHS, DAYS, PLAYERS = 1_000, 30, 6
MARKS = (250, 450, 800)


def draw_month(rng):
    """Each day is the ease of its deal, and the scores by player. Player 0 is the strongest."""
    month = []
    for _ in range(DAYS):
        ease = rng.lognormvariate(0, 0.4)
        present = [player for player in range(PLAYERS) if rng.random() < 0.85]
        month.append(
            (ease, {p: round(ease * rng.lognormvariate(math.log(700 * 0.8**p), 0.7)) for p in present})
        )
    return month


def points_by_day(month):
    tallies = {player: Tally() for player in range(PLAYERS)}
    for _, scores in month:
        add_day(tallies, [(player, score, True, False) for player, score in scores.items()])
    return tallies.values()


def added(month, worth):
    return [sum(worth(p, *day) for day in month if p in day[1]) for p in range(PLAYERS)]


RULES = {
    "Scores added up": lambda month: added(month, lambda p, ease, scores: scores[p]),
    "Days won": lambda month: added(month, lambda p, ease, scores: scores[p] == max(scores.values())),
    "Medals": lambda month: added(
        month, lambda p, ease, scores: 1 + sum(scores[p] >= ease * m for m in MARKS)
    ),
    "Players beaten, every day": lambda month: [sum(tally.days) for tally in points_by_day(month)],
    "Players beaten, best 20 days": lambda month: [tally.points for tally in points_by_day(month)],
}


def winners(totals):
    return {player for player, total in enumerate(totals) if total == max(totals)}


def changed(month, days, player, factor):
    """That player's scores on those days are multiplied, or with a factor of 0 they stay away."""
    month = [(ease, dict(scores)) for ease, scores in month]
    for day in days:
        scores = month[day][1]
        scores[player] = scores.get(player, 0) * factor
        if not scores[player]:
            del scores[player]
    return month


def measure():
    rng = random.Random(1)
    months = [draw_month(rng) for _ in range(MONTHS)]
    for name, rule in RULES.items():
        strongest = huge = missed = away = 0
        for month in months:
            won = winners(rule(month))
            first = min(won)
            played = [day for day in range(DAYS) if first in month[day][1]]
            strongest += 0 in won
            huge += first not in winners(rule(changed(month, [15], 2 if first == 1 else 1, 30)))
            missed += first not in winners(rule(changed(month, played[:1], first, 0)))
            away += first not in winners(rule(changed(month, range(7), first, 0)))
        shares = [f"{count / MONTHS:.0%}" for count in (strongest, huge, missed, away)]
        yield (
            name,
            "the strongest wins {}; undone by a huge game {}, a missed day {}, a week away {}".format(
                *shares
            ),
        )
    prizes = [0] * PLAYERS
    for month in months:
        won = winners([tally.points for tally in points_by_day(month)])
        climbs = [
            -1 if p in won else sum(above_usual((scores[p], True) for _, scores in month if p in scores))
            for p in range(PLAYERS)
        ]
        for player in winners(climbs):
            prizes[player] += 1
    yield "Climber, strongest to weakest", ", ".join(f"{count / MONTHS:.0%}" for count in prizes)
