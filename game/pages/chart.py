"""The geometry of the chart of scores over time."""

from dataclasses import dataclass
from itertools import count

from game import models
from game.players.earlier_tries import EarlierTry

WIDTH, HEIGHT = 400, 130
LEFT, RIGHT, TOP, BOTTOM = 46, 390, 10, 120
_GRID_LINES = 4


@dataclass(frozen=True)
class Chart:
    points: list[tuple[int, int, models.Run | EarlierTry]]
    line: list[tuple[int, int]]
    """Through every point but a last game that is still being played, which would look like a fall."""
    grid: list[tuple[int, int]]
    """Each line's height and score."""
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT


def score_chart(runs: list[models.Run | EarlierTry]) -> Chart:
    highest = max((run.score for run in runs), default=0)
    round_steps = (lead * 10**power for power in count() for lead in (1, 2, 5))
    step: int = next(step for step in round_steps if step * _GRID_LINES >= highest)
    lines = max(1, -(-highest // step))

    def height_of(score: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * score / (step * lines))

    spacing = (RIGHT - LEFT) / max(1, len(runs))
    points = [
        (round(LEFT + spacing * (index + 0.5)), height_of(run.score), run) for index, run in enumerate(runs)
    ]
    is_unfinished = any(isinstance(run, models.Run) and not run.over for run in runs[-1:])
    joined = [(x, y) for x, y, _run in (points[:-1] if is_unfinished else points)]
    return Chart(points, joined, [(height_of(step * line), step * line) for line in range(lines + 1)])
