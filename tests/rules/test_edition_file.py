import re

import pytest

from game.rules.edition_file import EditionError, edition_from, parse_edition
from tests.support.editions import EDITIONS, ROOT

CLASSIC = (ROOT / "seeds/editions/classic.toml").read_bytes()
PIECE = {"id": "bar-h", "shape": ["##"], "weights": [1, 1]}
VALID = {
    "id": "tiny",
    "title": "Tiny",
    "summary": "One bar.",
    "size": 6,
    "line_bonus": [10, 20, 30],
    "streak_cap": 1,
    "tiers": [0, 50],
    "pieces": [PIECE],
}


def test_the_seeded_editions_have_their_boards_pieces_and_multipliers():
    facts = {each.id: (each.size, len(each.pieces), each.rules.streak_cap) for each in EDITIONS.values()}
    assert facts == {
        "classic": (10, 19, 1),
        "burst": (8, 39, 20),
        "boxes": (9, 47, 3),
        "streak": (10, 33, 5),
        "grand": (12, 44, 5),
    }


def test_pieces_share_a_hue_when_their_ids_match_up_to_the_first_hyphen():
    pieces = [PIECE | {"id": name} for name in ("bar-h", "bar2", "bar-v-long")]
    assert [piece.hue for piece in edition_from(VALID | {"pieces": pieces}).pieces.values()] == [
        "a",
        "b",
        "a",
    ]


def test_the_revision_follows_the_content_and_not_the_way_it_is_written():
    revision = EDITIONS["classic"].revision
    assert parse_edition(b"\xef\xbb\xbf# A comment\r\n" + CLASSIC).revision == revision
    assert parse_edition(CLASSIC.replace(b"streak_cap = 1", b"streak_cap = 2")).revision != revision


def test_a_piece_may_span_the_board_if_line_bonus_covers_its_clear():
    edition = edition_from(VALID | {"line_bonus": [1] * 7, "pieces": [PIECE | {"shape": ["######"]}]})
    assert edition.pieces["bar-h"].width == edition.size


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"\xff\xfe", "not UTF-8"), (b"id = ", "not valid TOML"), (b"", "missing required field `id`")],
)
def test_an_unreadable_file_is_refused_with_the_cause(content, cause):
    with pytest.raises(EditionError, match=cause):
        parse_edition(content)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"id": "Not/An Id"}, "will not do"),
        ({"title": " "}, "title must not be empty"),
        ({"title": "x" * 41}, "title must be one line"),
        ({"summary": "two\nlines"}, "summary must be one line"),
        ({"size": 5}, "size must be from 6 to 16"),
        ({"size": 17}, "size must be from 6 to 16"),
        ({"size": "ten"}, "$.size"),
        ({"streak_cap": 0}, "streak_cap must be"),
        ({"line_bonus": [10, -1, 30]}, "each line_bonus"),
        ({"line_bonus": [10, 20]}, "can clear 3 lines at once, but line_bonus stops at 2"),
        ({"boxes": 2}, "can clear 5 lines at once, but line_bonus stops at 3"),
        *[
            ({"boxes": side}, "boxes must be 2 or more, and divide the size of 6")
            for side in (-2, 0, 1, 4, 12)
        ],
        *[({"streak_grace": moves}, "streak_grace must be from 0 to 100") for moves in (-1, 101)],
        *[({"sweep_bonus": points}, "sweep_bonus must be from 0") for points in (-1, 1_000_001)],
        *[({"star_scores": scores}, "star_scores must be") for scores in ([], [1, 2], [0, 1, 2], [1, 3, 2])],
        *[({key: True}, f"$.{key}") for key in ("boxes", "streak_grace", "sweep_bonus", "star_scores")],
        ({"fair_deal": 1}, "$.fair_deal"),
        ({"tiers": []}, "start at 0 and rise"),
        ({"tiers": [1, 50]}, "start at 0 and rise"),
        ({"tiers": [0, 0]}, "start at 0 and rise"),
        ({"tiers": list(range(21))}, "up to 20 tiers"),
        ({"pieces": []}, "1 to 200 pieces"),
        ({"pieces": [PIECE, PIECE]}, "two pieces have this id"),
        ({"pieces": [PIECE, 5]}, "piece number 2"),
        ({"pieces": [PIECE | {"id": "Bar"}]}, "piece 'Bar': the id will not do"),
        ({"pieces": [PIECE | {"weights": [1, 0]}]}, "the tier from 50 points has no piece"),
    ],
)
def test_a_faulty_edition_is_refused_with_the_cause(change, cause):
    with pytest.raises(EditionError, match=re.escape(cause)):
        edition_from(VALID | change)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"shape": ["#x"]}, "may only hold"),
        ({"shape": []}, "no squares"),
        ({"shape": [".."]}, "no squares"),
        ({"shape": ["##", "#"]}, "equally long"),
        ({"shape": ["#."]}, "empty row or column"),
        ({"shape": ["#"] * 7}, "does not fit a board of 6"),
        ({"shape": "##"}, "Expected `array`"),
        ({"weights": [1]}, "needs 2 weights"),
        ({"weights": [1, -1]}, "each weight"),
        ({"weights": [1, 1_000_001]}, "each weight"),
        ({"weights": [1, 0.5]}, "Expected `int`"),
    ],
)
def test_a_faulty_piece_is_refused_by_name(change, cause):
    with pytest.raises(EditionError, match=f"^piece 'bar-h': .*{re.escape(cause)}"):
        edition_from(VALID | {"pieces": [PIECE | change]})
