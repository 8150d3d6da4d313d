"""The picture of a board that chat apps show beside a link."""

import io
import re
from collections.abc import Mapping
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from game.rules.board import EMPTY

WIDTH, HEIGHT = 1200, 630
_MARGIN, _RIM = 45, 12
_PAPER, _INK, _MUTED, _FRAME, _SOCKET = "#f7f0e3", "#33261b", "#6d5b48", "#73523a", "#4f3826"
_NO_HUE = "#b9a58c"


@lru_cache(maxsize=1)
def _hues(stylesheet: str) -> Mapping[str, str]:
    return dict(re.findall(r'data-hue="(\w)"\] \{\s*--hue: (#\w+)', stylesheet))


@lru_cache(maxsize=1024)
def _can_draw(character: str) -> bool:
    """For a character that it lacks, a font draws the same box as for one that no font has."""
    font = ImageFont.load_default(24)
    return character == " " or bytes(font.getmask(character)) != bytes(font.getmask("\uffff"))


@lru_cache(maxsize=64)
def draw_preview(board: str, size: int, headline: str, caption: str, hue_stylesheet: str) -> bytes:
    """Takes only our own words. A line that the built-in font cannot draw is left out."""
    picture = Image.new("RGB", (WIDTH, HEIGHT), _PAPER)
    pen = ImageDraw.Draw(picture)
    side = HEIGHT - 2 * _MARGIN
    pen.rounded_rectangle((_MARGIN, _MARGIN, _MARGIN + side, _MARGIN + side), 22, _FRAME)
    unit = (side - 2 * _RIM) / size
    for index, mark in enumerate(board):
        left, top = (_MARGIN + _RIM + unit * along for along in (index % size, index // size))
        colour = _SOCKET if mark == EMPTY else _hues(hue_stylesheet).get(mark, _NO_HUE)
        pen.rounded_rectangle((left + 2, top + 2, left + unit - 3, top + unit - 3), unit / 6, colour)
    words_at = side + 2 * _MARGIN + 15
    lines = (
        ("Block Fit", 190, 52, _MUTED),
        (headline, 315, 132, _INK),
        (caption, 430, 40, _MUTED),
    )
    for text, middle, height, colour in lines:
        plain = " ".join(text.split())  # The font lacks the narrow spaces between groups of digits.
        if all(map(_can_draw, plain)):
            width = ImageFont.load_default(height).getlength(plain)
            font = ImageFont.load_default(height * min(1, (WIDTH - _MARGIN - words_at) / max(width, 1)))
            pen.text((words_at, middle), plain, colour, font, anchor="lm")
    output = io.BytesIO()
    picture.save(output, "PNG", compress_level=3)
    return output.getvalue()
