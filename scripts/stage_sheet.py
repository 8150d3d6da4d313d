"""`make stage-sheet`: checks the adventure's files, and draws every stage and world on one picture."""

import argparse
import re
import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from blockfit_site import paths
from game.adventure.stages.reader import GAMES
from game.adventure.stages.stage import Stage, World
from game.adventure.stages.worlds import read_adventure

_PAPER, _INK, _FRAME, _SOCKET = "#f7f0e3", "#33261b", "#73523a", "#4f3826"
_GEM, _ICE, _ROCK, _GOLD, _WALL = "#dff5ff", "#d8f1ffa0", "#8d8a86", "#ffe27a", "#f7e7c680"
# Drawn at twice the size and then reduced, which smooths the edges.
_SIDE, _RIM, _GAP, _LABEL, _SMOOTHING = 432, 10, 32, 44, 2
_STAGES_ACROSS = 5
_HUES = dict(
    re.findall(r'data-hue="(\w)"\] \{\s*--hue: (#\w+)', (paths.STATIC / "styles/hues.css").read_text("utf-8"))
)

Pen = ImageDraw.ImageDraw
Box = tuple[float, float, float, float]


def square_at(index: int, size: int) -> Box:
    unit = (_SIDE - 2 * _RIM) / size
    left, top = _RIM + unit * (index % size), _RIM + unit * (index // size)
    gap = unit / 24
    return left + gap, top + gap, left + unit - gap, top + unit - gap


def draw_board(board: str, size: int) -> Image.Image:
    picture = Image.new("RGB", (_SIDE, _SIDE), _PAPER)
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((0, 0, _SIDE - 1, _SIDE - 1), 18, _FRAME)
    for index, hue in enumerate(board):
        pen.rounded_rectangle(square_at(index, size), _SIDE / size / 6, _HUES.get(hue, _SOCKET))
    return picture


def draw_things(pen: Pen, stage: Stage, index: int, box: Box) -> None:
    x, y, unit = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2, (box[2] - box[0]) / 10

    def around(left: float, top: float, right: float, bottom: float) -> Box:
        return x + left * unit, y + top * unit, x + right * unit, y + bottom * unit

    if index in stage.rocks:
        pen.rectangle(box, _SOCKET)
        pen.regular_polygon((x, y, 5.4 * unit), 8, 0, _ROCK)
    if index in stage.ice:
        pen.rounded_rectangle(box, 2 * unit, _ICE, "white", 3)
    if index in stage.gems:
        pen.regular_polygon((x, y, 3.4 * unit), 4, 45, _GEM, _INK, 2)
    if index in stage.fireworks:
        for right, down in ((4, 0), (0, 4), (3, 3), (3, -3)):
            pen.line(around(-right, -down, right, down), _INK, 3)
        pen.ellipse(around(-1.5, -1.5, 1.5, 1.5), _GOLD, _INK, 2)
    if index in stage.keys:
        pen.line(around(-1, 0, 4, 0), _INK, 5)
        pen.line(around(3, 0, 3, 2.5), _INK, 5)
        pen.ellipse(around(-4, -2, 0, 2), _GOLD, _INK, 4)
    if index in stage.locks:
        pen.rounded_rectangle(box, 2 * unit, None, _INK, 3)
        pen.ellipse(around(1.2, -0.5, 3.8, 3), None, _INK, 3)
        pen.rectangle(around(0.5, 1.5, 4.5, 4.5), _INK)


def draw_stage(stage: Stage) -> Image.Image:
    size, boxes = GAMES[stage.edition]
    picture = draw_board(stage.board, size)
    pen = ImageDraw.Draw(picture, "RGBA")
    for wall in range(boxes, size, boxes) if boxes else ():
        at = _RIM + (_SIDE - 2 * _RIM) * wall / size
        pen.line((at, _RIM, at, _SIDE - _RIM), _WALL, 2)
        pen.line((_RIM, at, _SIDE - _RIM, at), _WALL, 2)
    for index in range(size * size):
        draw_things(pen, stage, index, square_at(index, size))
    return picture


def draw_sheet(worlds: list[World], has_names: bool) -> Image.Image:
    """A world's own picture starts its first row."""
    placed, top = [], 0
    for world in worlds:
        placed.append((0, top, world.name, draw_board("".join(world.picture), len(world.picture))))
        for number, stage in enumerate(world.stages):
            row, col = divmod(number, _STAGES_ACROSS)
            placed.append((col + 1, top + row, f"{number + 1}. {stage.name}", draw_stage(stage)))
        top = placed[-1][1] + 1
    across, down = _SIDE + _GAP, _SIDE + _GAP + _LABEL
    sheet = Image.new("RGB", (_GAP + across * (_STAGES_ACROSS + 1), _GAP + down * top), _PAPER)
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(32)
    for col, row, name, picture in placed:
        x, y = _GAP + col * across, _GAP + row * down
        sheet.paste(picture, (x, y))
        if has_names:
            pen.text((x + _RIM, y + _SIDE + _RIM), name, _INK, font)
    return sheet.reduce(_SMOOTHING)


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=Path(".dev-data/stages.png"), help="the PNG to write")
    parser.add_argument("--folder", type=Path, default=paths.ADVENTURE, help="the folder of worlds to read")
    parser.add_argument("--world", action="append", help="the id of a world to draw, instead of them all")
    parser.add_argument("--no-names", action="store_true", help="to see whether the drawings need them")
    options = parser.parse_args(arguments)
    found = read_adventure(options.folder)
    for fault in found.faults:
        print(fault, file=sys.stderr)
    ids = [world.id for world in found.worlds]
    if not ids:
        parser.error(f"{options.folder} holds no world to draw.")
    if unknown := [name for name in options.world or () if name not in ids]:
        parser.error(f"No world has the id {unknown[0]!r}. There are: {', '.join(ids)}.")
    worlds = [world for world in found.worlds if world.id in (options.world or ids)]
    try:
        options.output.parent.mkdir(parents=True, exist_ok=True)
        draw_sheet(worlds, not options.no_names).save(options.output, "PNG")
    except OSError as error:
        parser.error(f"{options.output} cannot be written: {error.strerror}.")
    print(f"Drew {sum(len(world.stages) for world in worlds)} stages in {options.output}")
    return 1 if found.faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
