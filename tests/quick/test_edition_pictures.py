"""The picture of an edition, which the chooser and You show."""

import pytest
from msgspec.structs import replace

from game.pages.edition_picture import arrange, edition_picture, lit_squares
from game.rules.edition import Edition, PieceSpec
from tests.support.editions import EDITIONS

CLASSIC = EDITIONS["classic"].rules
OWN = {
    "one-piece": Edition(replace(CLASSIC, size=6, boxes=2, pieces=(PieceSpec("dot", ("#",), (1, 1, 1)),))),
    "crowded": Edition(replace(CLASSIC, size=5)),
}


@pytest.mark.parametrize("edition", [*EDITIONS.values(), *OWN.values()], ids=[*EDITIONS, *OWN])
def test_a_picture_has_every_square_once_and_whole_pieces_of_the_edition(edition):
    picture, placed = edition_picture(edition), arrange(edition)
    assert picture.count("h6v6") == edition.size**2
    assert ('class="walls"' in picture) == bool(edition.rules.boxes)
    assert len(lit_squares(edition)) in {len(region.squares) for region in edition.regions}
    assert placed
    for piece, squares in placed:
        top, left = (min(along) for along in zip(*squares, strict=True))
        assert {(row - top) * edition.size + col - left for row, col in squares} == set(piece.offsets)


def test_no_two_editions_look_alike():
    assert len({edition_picture(edition) for edition in EDITIONS.values()}) == len(EDITIONS)
