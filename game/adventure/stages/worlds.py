"""The adventure's worlds, read from seeds/adventure/ once. A faulty file is left out, and logged."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from django.conf import settings

from game.adventure.stages.reader import WORLD_FILE, place_and_id, read_stage, read_world
from game.adventure.stages.stage import Stage, World
from game.adventure.stages.text_file import FaultyFile

logger = logging.getLogger(__name__)


class Adventure:
    def __init__(self, worlds: list[World], faults: list[str], paths: dict[str, Path]) -> None:
        self.worlds, self.faults = worlds, faults
        self.paths = paths
        """Each stage's file, by its id."""
        self.stages = [stage for world in worlds for stage in world.stages]
        self.by_id = {stage.id: stage for stage in self.stages}
        self.world_of = {stage.id: world for world in worlds for stage in world.stages}


@cache
def adventure() -> Adventure:
    found = read_adventure(settings.ADVENTURE)
    for fault in found.faults:
        logger.error("Left out of the adventure: %s", fault)
    return found


def read_adventure(root: Path) -> Adventure:
    worlds: list[World] = []
    faults: list[str] = []
    folders: dict[str, Path] = {}
    paths: dict[str, Path] = {}
    for folder in _in_order(root.glob("*/"), faults):
        files = {path.name.lower(): path for path in folder.glob("*.[tT][xX][tT]")}
        try:
            world = read_world(files.pop(WORLD_FILE, folder / WORLD_FILE))
            _take_id(folders, world.id, folder)
        except FaultyFile as fault:
            faults.append(str(fault))
            continue
        if stages := _read_stages(files.values(), paths, faults):
            worlds.append(replace(world, stages=stages))
        else:
            faults.append(f"{folder}: it has no stage to play.")
    return Adventure(worlds, faults, paths)


def _read_stages(files: Iterable[Path], paths: dict[str, Path], faults: list[str]) -> tuple[Stage, ...]:
    stages = []
    for path in _in_order(files, faults):
        try:
            stage = read_stage(path)
            _take_id(paths, stage.id, path)
        except FaultyFile as fault:
            faults.append(str(fault))
        else:
            stages.append(stage)
    return tuple(stages)


def _in_order(paths: Iterable[Path], faults: list[str]) -> list[Path]:
    places = {}
    for path in sorted(path for path in paths if not path.name.startswith(".")):
        try:
            places[path] = place_and_id(path)
        except FaultyFile as fault:
            faults.append(str(fault))
    return sorted(places, key=places.__getitem__)


def _take_id(taken: dict[str, Path], name: str, path: Path) -> None:
    if taken.setdefault(name, path) != path:
        raise FaultyFile(path, None, f'{taken[name]} already has the id "{name}". Rename this one.')
