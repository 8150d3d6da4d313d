"""What the adventure's map shows, and what other pages show of it."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from game.adventure.pages import Context, world_data
from game.adventure.progress import Progress, progress_of
from game.adventure.stages.stage import Stage, World
from game.adventure.stages.worlds import adventure


class Stop(NamedTuple):
    stage: Stage
    number: int
    stars: int


class WorldStanding(NamedTuple):
    world: World
    won: int
    stars: int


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
    first = adventure().stages.index(world.stages[0]) + 1
    stops = [
        Stop(stage, number, progress.stars.get(stage.id, 0))
        for number, stage in enumerate(world.stages, first)
    ]
    return {"standing": _standing(world, progress), "stops": stops}
