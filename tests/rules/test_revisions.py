"""Stored runs and the coach's tables are tied to these hashes."""

from msgspec.structs import asdict, replace

from game.rules.edition import EditionSpec, PieceSpec, revision_of
from game.rules.edition_file import parse_edition
from tests.support.editions import EDITIONS, ROOT

REVISIONS = {
    "classic": "68525e41489d9852",
    "streak": "f7b3bfa5bc118c30",
    "grand": "0a06db6966bdec4d",
    "burst": "fed1777fad372eb5",
    "boxes": "2611d711a595bc64",
}
CLASSIC = EDITIONS["classic"].rules


def test_the_seeded_editions_keep_their_released_revisions_and_each_has_its_table():
    assert {name: edition.revision for name, edition in EDITIONS.items()} == REVISIONS
    tables = (ROOT / "frontend/engine/coach/tables").glob("*.bin")
    assert {table.stem for table in tables} == set(REVISIONS.values())


def test_an_optional_key_at_its_default_changes_no_revision():
    defaults = b"streak_grace = 0\nsweep_bonus = 0\nfair_deal = false\n"
    content = defaults + (ROOT / "seeds/editions/classic.toml").read_bytes()
    assert parse_edition(content).revision == REVISIONS["classic"]


def test_a_new_field_of_an_edition_changes_the_revision_only_when_it_is_used():
    class Grown(EditionSpec, frozen=True):
        gravity: bool = False

    assert revision_of(Grown(**asdict(CLASSIC))) == REVISIONS["classic"]
    assert revision_of(Grown(**asdict(CLASSIC), gravity=True)) != REVISIONS["classic"]


def test_a_new_field_of_a_piece_changes_the_revision_only_when_it_is_used():
    class Grown(PieceSpec, frozen=True):
        turns: int = 0

    def revision(**fields):
        pieces = tuple(Grown(**asdict(piece), **fields) for piece in CLASSIC.pieces)
        return revision_of(replace(CLASSIC, pieces=pieces))

    assert revision() == revision(turns=0) == REVISIONS["classic"] != revision(turns=1)
