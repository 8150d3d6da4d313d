"""Reads one stage or world file, or says what is wrong with it."""

import re
from pathlib import Path
from typing import NamedTuple

from game.adventure.stages.stage import Squares, Stage, World
from game.adventure.stages.text_file import FaultyFile, Line, TextFile
from game.rules.board import EMPTY, filled_mask
from game.rules.regions import clear_full, regions_of


class Colour(NamedTuple):
    name: str
    hue: str


class Grid(NamedTuple):
    size: int
    boxes: int | None


COLOURS = {
    "R": Colour("red", "c"),
    "O": Colour("orange", "b"),
    "Y": Colour("yellow", "a"),
    "L": Colour("lime", "f"),
    "G": Colour("green", "n"),
    "T": Colour("teal", "h"),
    "C": Colour("cyan", "l"),
    "B": Colour("blue", "g"),
    "I": Colour("indigo", "i"),
    "V": Colour("violet", "e"),
    "P": Colour("pink", "d"),
    "A": Colour("apricot", "o"),
    "N": Colour("brown", "t"),
    "W": Colour("cream", "s"),
    "S": Colour("stone", "z"),
}
THINGS = {
    "G": ("gem",),
    "I": ("ice",),
    "J": ("gem", "ice"),
    "R": ("rock",),
    "F": ("firework",),
    "K": ("key",),
    "L": ("lock",),
    "T": ("gem", "lock"),
}
GAMES = {"burst": Grid(8, None), "boxes": Grid(9, 3)}
WORLD_FILE = "world.txt"
WORLD_PICTURE_SIZE = 16
LONGEST_NAME, LONGEST_ID, MOST_GEMS, MOST_MOVES = 30, 32, 99, 999

_STAGE_KEYS = ("name", "game", "gems", "pieces with a gem", "big pieces", "two stars", "three stars")
_NUMBERED = re.compile(rf"(\d+)-([a-z][a-z0-9-]{{0,{LONGEST_ID - 1}}})(?:\.txt)?")


def place_and_id(path: Path) -> tuple[int, str]:
    """Of a stage's file or a world's folder."""
    if not (found := _NUMBERED.fullmatch(path.name.lower())):
        cause = f"name it with a number, a hyphen and up to {LONGEST_ID} letters, digits or hyphens"
        raise FaultyFile(path, None, f'{cause}, as in "03-teddy-bear".')
    return int(found[1]), found[2]


def read_world(path: Path) -> World:
    """Without its stages."""
    file = TextFile(path, ("name", "colour"), ("picture",))
    hues = dict(COLOURS.values())
    return World(
        id=place_and_id(path.parent)[1],
        name=file.text("name", LONGEST_NAME),
        hue=hues[file.choice("colour", hues)],
        picture=tuple(_hues(row.text) for row in file.grid("picture", WORLD_PICTURE_SIZE, COLOURS)),
    )


def read_stage(path: Path) -> Stage:
    file = TextFile(path, _STAGE_KEYS, ("picture", "things"))
    name, game = file.text("name", LONGEST_NAME), file.choice("game", GAMES)
    two_stars, three_stars = _stars(file)
    board = _board(file, GAMES[game])
    things = _things(file, board, GAMES[game].size)
    percent = file.number("pieces with a gem", 0, 100, "%") if "pieces with a gem" in file.entries else 0
    return Stage(
        id=place_and_id(path)[1],
        name=name,
        edition=game,
        board=board,
        gems=things["gem"],
        ice=things["ice"],
        rocks=things["rock"],
        fireworks=things["firework"],
        keys=things["key"],
        locks=things["lock"],
        gems_wanted=_gems_wanted(file, len(things["gem"]), percent),
        gem_percent=percent,
        two_stars=two_stars,
        three_stars=three_stars,
        big_percent=file.number("big pieces", 1, 100, "%") if "big pieces" in file.entries else 0,
    )


def _hues(letters: str) -> str:
    return "".join(EMPTY if letter == EMPTY else COLOURS[letter].hue for letter in letters)


def _stars(file: TextFile) -> tuple[int, int]:
    two, three = (file.number(key, 1, MOST_MOVES, "moves?") for key in ("two stars", "three stars"))
    if three >= two:
        cause = f"three stars must take fewer moves than two stars, which take {two}."
        raise file.fault(file.entry("three stars").number, cause)
    return two, three


def _board(file: TextFile, grid: Grid) -> str:
    rows = file.grid("picture", grid.size, COLOURS)
    board = "".join(_hues(row.text) for row in rows)
    for region in clear_full(regions_of(*grid), filled_mask(board))[1]:
        cause = f"{region.kind} {region.number + 1} is full at the start. Leave a square of it empty."
        raise file.fault(rows[region.squares[0] // grid.size].number, cause)
    return board


def _things(file: TextFile, board: str, size: int) -> dict[str, Squares]:
    rows: list[Line] = file.grid("things", size, THINGS) if "things" in file.entries else []
    things: dict[str, Squares] = {thing: () for each in THINGS.values() for thing in each}

    def fault_at(square: int, thing: str, cause: str) -> FaultyFile:
        return file.fault(rows[square // size].number, f"the {thing} in column {square % size + 1} {cause}.")

    for square, letter in enumerate("".join(row.text for row in rows)):
        for thing in THINGS.get(letter, ()):
            if board[square] == EMPTY:
                raise fault_at(square, thing, "is on an empty square of the picture")
            things[thing] += (square,)
    if things["lock"] and not things["key"]:
        if locked := [square for square in things["lock"] if square in things["gem"]]:
            raise fault_at(locked[0], "gem", "can never be collected, as its lock has no key (K)")
        raise fault_at(things["lock"][0], "lock", "has no key (K)")
    if things["key"] and not things["lock"]:
        raise fault_at(things["key"][0], "key", "has no lock (L or T) to open")
    return things


def _gems_wanted(file: TextFile, on_board: int, percent: int) -> int:
    if "gems" not in file.entries:
        if percent:
            cause = 'gems arrive on the pieces, so add a "gems:" line with the number to collect.'
            raise file.fault(file.entry("pieces with a gem").number, cause)
        if not on_board:
            line = file.entry("things" if "things" in file.entries else "picture").number
            raise file.fault(line, 'there is no gem to collect. Put a G under "things:".')
        return on_board
    wanted = file.number("gems", 1, MOST_GEMS, "gems?")
    if wanted > on_board and not percent:
        cause = f"{wanted} gems can never be collected: the board has {on_board}, and no piece brings one."
        raise file.fault(file.entry("gems").number, cause)
    return wanted
