"""What the core asks of the adventure. Progress is in the runs, so it keeps no data of its own."""

from collections.abc import Mapping, Sequence
from typing import Any

from game import models
from game.adventure import pages
from game.adventure.news import worlds_finished
from game.store.kinds import Feature, StandIn


class Adventure(Feature):
    urls = "game.adventure.urls"
    stand_ins = (StandIn("adventure/", "offline-adventure"), StandIn(r"adventure/[\w-]+/", "offline-stage"))

    news = staticmethod(worlds_finished)

    def badges(self, runs: Sequence[models.Run]) -> Mapping[int, str]:
        return {run.pk: pages.title_of(stage) for run in runs if (stage := pages.stage_id_of(run))}

    def page_data(self, run: models.Run) -> dict[str, Any]:
        stage = pages.stage_id_of(run)
        return {"puzzle": pages.about(stage, run.player_id)} if stage else {}
