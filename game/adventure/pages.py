"""What the game page is told about a stage, under `boot.puzzle`."""

from typing import Any

import msgspec
from django.urls import reverse
from django.utils.translation import gettext as _

from game import models
from game.adventure.progress import progress_of
from game.adventure.stages.setups import setup_of
from game.adventure.stages.stage import Stage, World
from game.adventure.stages.worlds import adventure
from game.pages.game import on_setup
from game.pages.offline import game_shell
from game.store.editions import puzzle_edition
from game.store.players import find_player
from game.store.setups import read_setup

Context = dict[str, Any]


def stage_id_of(run: models.Run) -> str:
    """Nothing for a run that is not on a stage."""
    setup = read_setup(run.setup)
    return setup.stage.id if setup and setup.stage else ""


def title_of(stage_id: str) -> str:
    """A stage may have left the adventure since it was played."""
    if stage := adventure().by_id.get(stage_id):
        return f"{adventure().world_of[stage_id].title}\u00a0·\u00a0{stage.title}"
    return _("Adventure")


def stage_game(token_hash: str, stage: Stage) -> Context | None:
    """None if this site lacks the stage's edition."""
    if not (edition := puzzle_edition(stage.edition)):
        return None
    context = on_setup(token_hash, edition, setup_of(stage)).context()
    if "puzzle" not in context["boot"]:
        player = find_player(token_hash)
        context["boot"]["puzzle"] = about(stage.id, player.id if player else None)
    # A retry keeps the pieces that the stage was graded on, whatever the host offers for new games.
    context["boot"].pop("offered", None)
    return context


def about(stage_id: str, player_id: int | None) -> Context:
    common = _about_any() | {"stars": progress_of(player_id).stars}
    if stage := adventure().by_id.get(stage_id):
        return common | _about_stage(stage) | {"world": world_data(adventure().world_of[stage_id])}
    return common | {"id": stage_id}


def offline_game() -> Context:
    """The game page with every stage, and nobody's runs. What stages share is there once."""
    editions = {stage.edition: puzzle_edition(stage.edition) for stage in adventure().stages}
    stages = {
        stage.id: {"edition": stage.edition, "setup": setup_of(stage), "about": _about_stage(stage)}
        for stage in adventure().stages
    }
    context = game_shell()
    context["boot"] |= msgspec.to_builtins(
        {
            "editions": [{"revision": e.revision, "rules": e.rules} for e in editions.values() if e],
            "puzzle": _about_any(),
            "stages": stages,
            "worlds": [world_data(world) for world in adventure().worlds],
        }
    )
    return context


def world_data(world: World) -> Context:
    ids = [stage.id for stage in world.stages]
    return {"id": world.id, "title": world.title, "hue": world.hue, "picture": world.picture, "stages": ids}


def _about_any() -> Context:
    order = list(adventure().by_id)
    return {"source": "stage", "title": _("Adventure"), "map": reverse("adventure"), "order": order}


def _about_stage(stage: Stage) -> Context:
    stages = adventure().stages
    number = stages.index(stage) + 1
    following = reverse("stage", args=[stages[number].id]) if number < len(stages) else None
    return {"id": stage.id, "title": stage.title, "number": number, "next": following}
