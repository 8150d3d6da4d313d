"""Stage files: what they mean, what a faulty one is told, and the stages that ship."""

import re
import shutil

import pytest
from PIL import Image

from blockfit_site import paths
from game.adventure.stages.reader import COLOURS, GAMES, THINGS, read_stage
from game.adventure.stages.stage import Stage
from game.adventure.stages.text_file import FaultyFile
from game.adventure.stages.worlds import read_adventure
from game.rules.regions import regions_of
from scripts import stage_sheet
from tests.support.editions import EDITIONS, ROOT

SHIPPED = read_adventure(paths.ADVENTURE)
# Players' progress is stored under these.
LASTING_IDS = """
apple tulip mushroom tree strawberry carrot butterfly duck snail sunflower ice-lolly woolly-hat fir-tree
snowman candy-cane snowflake hot-drink ice-skate penguin mitten fish sailing-boat anchor jellyfish island
crab whale turtle submarine seahorse tower sword shield crown bow-and-arrow wizard horse volcano dragon
fortress rocket star moon sun flying-saucer comet alien telescope satellite robot padlock key house
teddy-bear present cat ghost umbrella owl trophy
"""
FLAG = (
    """name: Flag
game: burst
two stars: 30
three stars: 20
picture:
R R R R R R R .
N . . . . . . .
N . . . . . . .
N . . . . . . .
N . . . . . . .
N . . . . . . .
N . . . . . . .
. . . . . . . .
things:
G I J R F K L .
T . . . . . . .
"""
    + 6 * ". . . . . . . .\n"
)
NO_THINGS = FLAG.partition("things:")[0]


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "07-flag.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_stage(path)

    return read


@pytest.mark.parametrize(
    "content",
    [
        FLAG,
        "\ufeff" + FLAG.replace("\n", "\r\n"),
        FLAG.replace("\n", "\r"),
        FLAG.replace(" ", "\t"),
        FLAG.replace(" ", "\xa0"),
        FLAG.replace("\n", "  \n\n  "),
        FLAG.swapcase().replace("fLAG", "Flag"),
        FLAG.replace(". ", ".").replace("...", "…").rstrip(),
        "# To do: a taller pole\n" + FLAG.replace("two stars: 30", "Two_stars : 30 moves"),
    ],
)
def test_a_stage_means_the_same_however_it_was_saved(read, content):
    board = "ccccccc." + "t......." * 6 + "........"
    things = {"gems": (0, 2, 8), "ice": (1, 2), "rocks": (3,), "fireworks": (4,), "keys": (5,)}
    counts = {"gems_wanted": 3, "gem_percent": 0, "two_stars": 30, "three_stars": 20}
    assert read(content) == Stage("flag", "Flag", "burst", board, locks=(6, 8), **things, **counts)


def test_gems_may_all_arrive_on_pieces(read):
    stage = read(NO_THINGS + "gems: 12\npieces with a gem: 40 %")
    assert (stage.gems, stage.gems_wanted, stage.gem_percent) == ((), 12, 40)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", ': it needs a line that starts with "name:"'),
        (FLAG.replace("Flag", "Café").encode("cp1252"), ", line 1: this is not UTF-8"),
        (FLAG.replace("Flag", ""), ', line 1: "name" must have 1 to 30'),
        (FLAG.replace("Flag", "Flag # to do"), ', line 1: a "#" starts a comment'),
        (FLAG.replace("R R .", "R R . # to do: taller"), ', line 6: a "#" starts a comment'),
        (FLAG.replace("R R .", "R R . # taller"), ', line 6: "#" in column 9 is not a dot'),
        (FLAG.replace("burst", "chess"), ', line 2: "game" is "chess", but must be one of: burst, boxes'),
        (FLAG.replace("game:", "game"), ', line 2: write "key: value"'),
        (FLAG.replace("game:", "gaem:"), ', line 2: "gaem" is not one of'),
        (FLAG + "name: Pole", ', line 23: "name" is already on line 1'),
        (FLAG.replace("30", "2.5"), ', line 3: "two stars" is "2.5", but must be a whole number'),
        (FLAG.replace("20", "30"), ", line 4: three stars must take fewer moves"),
        (FLAG.replace("picture:\n", "picture: "), ", line 5: the rows start on the line after"),
        (FLAG.replace("burst", "boxes"), ", line 6: this row needs 9 squares, but has 8"),
        (FLAG.replace("N . . . . . . .\n", "", 1), ', line 5: "picture" needs 8 rows, but has 7'),
        (FLAG + "........", ', line 23: "things" needs 8 rows, but has 9'),
        (FLAG.replace("R R .", "R X ."), ', line 6: "X" in column 7 is not a dot or one of'),
        (FLAG.replace("R R .", "R R R"), ", line 6: row 1 is full at the start"),
        (FLAG.replace(". . . . . . . .", "N.......", 1), ", line 6: column 1 is full at the start"),
        (
            NO_THINGS.replace("burst", "boxes").partition("R")[0] + ".........\n" * 6 + "RRR......\n" * 3,
            ", line 12: box 7 is full at the start",
        ),
        (FLAG.replace("T .", "T G"), ", line 16: the gem in column 2 is on an empty square"),
        (FLAG.replace("K", "."), ", line 16: the gem in column 1 can never be collected"),
        (FLAG.replace("K", ".").replace("T", "."), ", line 15: the lock in column 7 has no key"),
        (FLAG.replace("L", ".").replace("T", "."), ", line 15: the key in column 6 has no lock"),
        (FLAG + "gems: 4", ", line 23: 4 gems can never be collected: the board has 3"),
        (NO_THINGS, ", line 5: there is no gem to collect"),
        (NO_THINGS + "pieces with a gem: 40", ', line 14: gems arrive on the pieces, so add a "gems:"'),
    ],
    ids=lambda value: value if value[:1] in (",", ":") else "",
)
def test_a_faulty_stage_is_told_its_file_line_and_cause(read, content, message):
    with pytest.raises(FaultyFile, match=re.escape(f"07-flag.txt{message}")):
        read(content)


def test_faulty_files_are_left_out_and_the_rest_is_in_order(tmp_path):
    for folder in ("1-first", "2-pictureless", "3-empty"):
        (tmp_path / folder).mkdir()
    for folder in ("1-first", "3-empty"):
        shutil.copy(next(paths.ADVENTURE.glob("*/world.txt")), tmp_path / folder)
    for name in ("10-last.txt", "9-Early.TXT", "11-last.txt", "unnumbered.txt", "._9-early.txt"):
        (tmp_path / "1-first" / name).write_text(FLAG)
    (tmp_path / "1-first/2-broken.txt").write_bytes(b"\xff")
    found = read_adventure(tmp_path)
    assert [stage.id for stage in found.stages] == ["early", "last"]
    causes = ["name it with a number", "not UTF-8", 'has the id "last"', "cannot be read", "has no stage"]
    assert all(cause in fault for cause, fault in zip(causes, found.faults, strict=True))
    sheet = tmp_path / "sheet.png"
    assert stage_sheet.main(["--folder", str(tmp_path), "--output", str(sheet)]) == 1
    with Image.open(sheet) as picture:
        assert (0xEE, 0x6C, 0x4D) in {colour for _, colour in picture.getcolors(10**6)}


def test_every_shipped_stage_is_sound_and_keeps_its_id():
    assert SHIPPED.faults == []
    assert set(LASTING_IDS.split()) <= set(SHIPPED.by_id)
    assert len({stage.board for stage in SHIPPED.stages}) == len(SHIPPED.stages)
    for game, grid in GAMES.items():
        assert grid == (EDITIONS[game].size, EDITIONS[game].rules.boxes)


def test_every_shipped_stage_leaves_room_to_play():
    for stage in SHIPPED.stages:
        assert 0.45 <= stage.board.count(".") / len(stage.board) <= 0.78, stage.id


@pytest.mark.parametrize(
    ("world", "thing"),
    [("garden", "gems"), ("winter", "ice"), ("castle", "rocks"), ("space", "fireworks"), ("attic", "keys")],
)
def test_a_world_starts_with_a_nearly_full_line_through_its_new_thing(world, thing):
    stage = next(each for each in SHIPPED.worlds if each.id == world).stages[0]
    squares = set(getattr(stage, thing))
    lines = [each.squares for each in regions_of(*GAMES[stage.edition]) if squares & set(each.squares)]
    assert min(sum(stage.board[square] == "." for square in line) for line in lines) <= 2


def test_the_manual_has_a_sound_example_and_every_letter(read):
    page = (ROOT / "docs/contributing/stages.md").read_text("utf-8")
    assert read(page.split("```")[1].removeprefix("text")).gems_wanted == 3
    assert all(f"`{letter}` {colour.name}" in page for letter, colour in COLOURS.items())
    assert all(f"| `{letter}` |" in page for letter in THINGS)
