"""The picture of a board that chat apps show beside a link."""

import io
import re
from collections.abc import Mapping
from enum import Enum
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from game.rules.board import EMPTY

WIDTH, HEIGHT = 1200, 630
_MARGIN, _RIM = 45, 12
_PAPER, _INK, _MUTED, _FRAME, _SOCKET = "#f7f0e3", "#33261b", "#6d5b48", "#73523a", "#4f3826"
_NO_HUE, _GEM, _WALL = "#b9a58c", "#dff5ff", "#f7e7c6"


class Emblem(Enum):
    """What the words say, in rows of tiles, for a language that the font cannot draw."""

    TROPHY = "####### #.###.# #.###.# .#####. ..###.. ...#... .#####."
    QUESTION = "..###.. .#...#. .....#. ....#.. ...#... ....... ...#..."
    TICK = "......# .....## #...##. ##.##.. .###... ..#.... ......."
    CALENDAR = ".#...#. ####### ####### #.....# #..#..# #.....# #######"
    FLAG = "####### #.#.#.# ##.#.## ####### #...... #...... #......"
    PLAY = "#...... ###.... #####.. ####### #####.. ###.... #......"


@lru_cache(maxsize=1)
def _hues(stylesheet: str) -> Mapping[str, str]:
    return dict(re.findall(r'data-hue="(\w)"\] \{\s*--hue: (#\w+)', stylesheet))


@lru_cache(maxsize=1024)
def _can_draw(character: str) -> bool:
    """For a character that it lacks, a font draws the same box as for one that no font has."""
    font = ImageFont.load_default(24)
    return character == " " or bytes(font.getmask(character)) != bytes(font.getmask("\uffff"))


def _drawable(text: str) -> str:
    plain = " ".join(text.split())  # The font lacks the narrow spaces between groups of digits.
    return plain if all(map(_can_draw, plain)) else ""


@lru_cache(maxsize=64)
def draw_preview(
    board: str,
    size: int,
    headline: str,
    caption: str,
    emblem: Emblem,
    hue_stylesheet: str,
    gems: tuple[int, ...] = (),
    boxes: int | None = None,
) -> bytes:
    """Takes only our own words. The emblem stands in for those that the built-in font cannot draw."""
    picture = Image.new("RGB", (WIDTH, HEIGHT), _PAPER)
    pen = ImageDraw.Draw(picture)
    side = HEIGHT - 2 * _MARGIN
    pen.rounded_rectangle((_MARGIN, _MARGIN, _MARGIN + side, _MARGIN + side), 22, _FRAME)
    unit = (side - 2 * _RIM) / size
    for index, mark in enumerate(board):
        left, top = (_MARGIN + _RIM + unit * along for along in (index % size, index // size))
        colour = _SOCKET if mark == EMPTY else _hues(hue_stylesheet).get(mark, _NO_HUE)
        pen.rounded_rectangle((left + 2, top + 2, left + unit - 3, top + unit - 3), unit / 6, colour)
        if index in gems:
            pen.regular_polygon((left + unit / 2, top + unit / 2, unit / 2.8), 4, 45, _GEM, _INK, 3)
    near, far = _MARGIN + _RIM, _MARGIN + side - _RIM
    for wall in range(boxes, size, boxes) if boxes else ():
        at = near + unit * wall
        pen.line((at, near, at, far), _WALL, 4)
        pen.line((near, at, far, at), _WALL, 4)
    words_at = side + 2 * _MARGIN + 15

    def write(text: str, middle: int, height: int, colour: str) -> None:
        width = ImageFont.load_default(height).getlength(text)
        font = ImageFont.load_default(height * min(1, (WIDTH - _MARGIN - words_at) / max(width, 1)))
        pen.text((words_at, middle), text, colour, font, anchor="lm")

    headline, caption = _drawable(headline), _drawable(caption)
    if headline and caption:
        write("Block Fit", 190, 52, _MUTED)
        write(headline, 315, 132, _INK)
        write(caption, 430, 40, _MUTED)
    elif headline:
        write("Block Fit", 140, 52, _MUTED)
        write(headline, 255, 132, _INK)
        _draw_emblem(pen, emblem, words_at, 350, 24)
    else:
        write("Block Fit", 140, 52, _MUTED)
        _draw_emblem(pen, emblem, words_at, 210, 44)
    output = io.BytesIO()
    picture.save(output, "PNG", compress_level=3)
    return output.getvalue()


def _draw_emblem(pen: ImageDraw.ImageDraw, emblem: Emblem, left: int, top: int, unit: int) -> None:
    for row, marks in enumerate(emblem.value.split()):
        for col, mark in enumerate(marks):
            if mark != EMPTY:
                x, y = left + col * unit, top + row * unit
                pen.rounded_rectangle((x, y, x + unit - 3, y + unit - 3), unit / 6, _FRAME)
