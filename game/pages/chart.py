"""The geometry of a chart of figures over time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

WIDTH, HEIGHT = 400, 130
LEFT, RIGHT, TOP, BOTTOM = 46, 390, 10, 120
_GRID_LINES = 4


class Dot(NamedTuple):
    x: int
    y: int
    value: int
    is_hollow: bool


@dataclass(frozen=True)
class Chart:
    dots: list[Dot]
    line: list[Dot]
    grid: list[tuple[int, int]]
    """Each line's height and value."""
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT


def line_chart(
    values: Sequence[int],
    lowest: int | None = None,
    highest: int | None = None,
    *,
    hollow: Collection[int] = (),
    is_last_apart: bool = False,
) -> Chart:
    """Its grid has round numbers, and spans the values and any bounds. `hollow` holds indexes of values."""
    spanned = [*values, *(bound for bound in (lowest, highest) if bound is not None)] or [0]
    low, high = min(spanned), max(spanned)
    round_steps = (lead * 10**power for power in count() for lead in (1, 2, 5))
    step: int = next(step for step in round_steps if step * (low // step + _GRID_LINES) >= high)
    floor = low - low % step
    lines = max(1, -((floor - high) // step))

    def height_of(value: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (value - floor) / (step * lines))

    spacing = (RIGHT - LEFT) / max(1, len(values))
    dots = [
        Dot(round(LEFT + spacing * (index + 0.5)), height_of(value), value, index in hollow)
        for index, value in enumerate(values)
    ]
    grid = [(height_of(value), value) for value in range(floor, floor + step * lines + 1, step)]
    return Chart(dots, dots[:-1] if is_last_apart else dots, grid)
