"""How far players have come. A run's setup names its stage, so a win outlasts a change to its file."""

from typing import Any, NamedTuple

from django.db.models import JSONField, Max, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from game import models
from game.adventure.stages.stage import Stage, World
from game.adventure.stages.worlds import adventure
from game.store.setups import IS_STAGE


class Progress(NamedTuple):
    stars: dict[str, int]
    """The most that each stage has earned, by its id. It holds only those that are won."""
    latest: str
    """The stage that was last played."""

    @property
    def upcoming(self) -> Stage | None:
        """The first that is not won from the latest on, and then from the start."""
        stages, latest = adventure().stages, adventure().by_id.get(self.latest)
        start = stages.index(latest) if latest else 0
        return next((each for each in stages[start:] + stages[:start] if each.id not in self.stars), None)

    def won_in(self, world: World) -> int:
        return sum(stage.id in self.stars for stage in world.stages)

    def stars_in(self, world: World) -> int:
        return sum(self.stars.get(stage.id, 0) for stage in world.stages)


def stage_runs() -> QuerySet[Any]:
    """Each has its stage's id as `stage`, and its stars as `solved`."""
    runs = models.Run.objects.filter(IS_STAGE, seq__gt=0).alias(parsed=Cast("setup", JSONField()))
    return runs.annotate(stage=KT("parsed__stage__id"))


def progress_of(player_id: int | None) -> Progress:
    if player_id is None:
        return Progress({}, "")
    own = stage_runs().filter(player_id=player_id).values_list("stage")
    rows = [row for row in own.annotate(Max("solved"), Max("touched")) if row[0] in adventure().by_id]
    latest = max(rows, key=lambda row: row[2])[0] if rows else ""
    return Progress({stage: stars for stage, stars, _touched in rows if stars}, latest)
