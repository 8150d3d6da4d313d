"""What the adventure's map shows, and what other pages show of it."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from game.adventure.pages import Context, world_data
from game.adventure.progress import Progress, progress_of
from game.adventure.stages.stage import Stage, World
from game.adventure.stages.worlds import adventure
from game.rules.stars import MOST_STARS

# How many stages stand in a row of the trail. map.css has the same.
_ACROSS_NARROW, _ACROSS_WIDE = 3, 5


class Stop(NamedTuple):
    stage: Stage
    number: int
    stars: int
    narrow: str
    wide: str
    """Its `grid-area` in each arrangement."""


class WorldStanding(NamedTuple):
    world: World
    won: int
    stars: int

    @property
    def most_stars(self) -> int:
        return MOST_STARS * len(self.world.stages)


def trail_map(player_id: int | None) -> Context:
    progress = progress_of(player_id)
    return {
        "title": _("Adventure"),
        "worlds": [_stretch(world, progress) for world in adventure().worlds],
        "upcoming": progress.upcoming,
        "trail": trail_data(),
        "progress": progress._asdict(),
    }


def trail_data() -> Context:
    """The same for every player."""
    stages = {stage.id: {"title": stage.title, "board": stage.board} for stage in adventure().stages}
    return {"worlds": [world_data(world) for world in adventure().worlds], "stages": stages}


def worlds_begun(player_id: int | None) -> list[WorldStanding]:
    progress = progress_of(player_id)
    standings = (_standing(world, progress) for world in adventure().worlds)
    return [standing for standing in standings if standing.won]


def _standing(world: World, progress: Progress) -> WorldStanding:
    return WorldStanding(world, progress.won_in(world), progress.stars_in(world))


def _stretch(world: World, progress: Progress) -> Context:
    first, count = adventure().stages.index(world.stages[0]) + 1, len(world.stages)
    stops = [
        Stop(
            stage,
            first + index,
            progress.stars.get(stage.id, 0),
            _area(index, _ACROSS_NARROW, after=0),
            _area(index, _ACROSS_WIDE, after=1),
        )
        for index, stage in enumerate(world.stages)
    ]
    return {"standing": _standing(world, progress), "stops": stops, "picture": _picture_area(count)}


def _place(index: int, across: int) -> tuple[int, int]:
    """The grid's row and column. The trail runs to and fro, under the heading in row 1."""
    row, along = divmod(index, across)
    return row + 2, across - along if row % 2 else along + 1


def _area(index: int, across: int, *, after: int) -> str:
    """`after` is how many columns the picture takes first."""
    row, column = _place(index, across)
    return f"{row} / {column + after}"


def _picture_area(count: int) -> str:
    """On a narrow screen it stands beside a last stage that has its row alone, and otherwise below."""
    row, column = _place(count - 1, _ACROSS_NARROW)
    if count % _ACROSS_NARROW == 1:
        return f"{row} / {2 if column == 1 else 1} / auto / span 2"
    return f"{row + 1} / 1 / auto / -1"
