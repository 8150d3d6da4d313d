"""What the pages and docs say about the game is true of the rules."""

import html
import re
from itertools import permutations

import pytest
from django.utils.html import strip_tags
from msgspec.structs import replace

from game.limits.sizes import NAME_LENGTH
from game.rules.board import EMPTY
from game.rules.deal import draw_hand
from game.rules.edition import Edition, StarScores
from game.rules.position import CALM_PERCENT_EMPTY, Placement, place, starting_position
from game.rules.record import CLEAN_RUNS_FOR_STAR, STARS
from game.rules.run import UNDO_WINDOW
from game.skill.you.stars import stars_of
from tests.support.editions import EDITIONS, ROOT

NUMBERS = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
TEMPLATES = [*ROOT.glob("game/templates/**/*.html"), *ROOT.glob("game/**/templates/**/*.html")]
SOURCES = [
    *TEMPLATES,
    *(path for path in ROOT.glob("frontend/**/*.js") if "built" not in path.parts),
    ROOT / "README.md",
    *ROOT.glob("docs/**/*.md"),
]
EACH_EDITION = pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)


def words_on(client, path):
    return " ".join(html.unescape(strip_tags(client.http.get(path).raise_for_status().text)).split())


def said(pattern, sources=TEMPLATES):
    """Every different match in the sources, in lower case."""
    return {found for path in sources for found in re.findall(pattern, path.read_text("utf-8").lower())}


def clear_rows(edition, counts):
    """The points for clearing so many rows with each of some upright bars, from a standing start."""
    edition = Edition(replace(edition.rules, boxes=None))  # Three rows would take three boxes with them.
    position, size = starting_position(edition, 0), edition.size
    for count in counts:
        board = ((EMPTY + "a" * (size - 1)) * count).ljust(size * size, EMPTY)
        position = replace(position, board=board, hand=("bar3-v", "dot", "dot"))
        outcome = place(edition, 0, position, Placement(0, 0, 0))
        assert outcome.lines == count
        position = outcome.position
    return position.score


@EACH_EDITION
def test_help_says_how_long_two_runs_of_a_deal_get_the_same_pieces(client, edition):
    def hands(score):
        return [draw_hand(edition, seed, 30, score) for seed in range(50)]

    words = words_on(client, f"/help/?edition={edition.id}")
    if claim := re.search(r"same ones until either reaches ([\d,]+) points", words):
        score = int(claim[1].replace(",", ""))
        assert hands(0) == hands(score - 1) != hands(score)
    else:
        assert "the same pieces keep getting the same ones." in words
        assert hands(0) == hands(10**6)


def test_only_help_promises_more_than_the_same_start():
    elsewhere = [path for path in SOURCES if path.name != "help.html"]
    assert said(r"(\w+ \w+) the same pieces", elsewhere) <= {"start with", "starts with"}


@pytest.mark.parametrize("name", [name for name, each in EDITIONS.items() if each.rules.streak_cap > 1])
def test_the_streak_tip_gives_the_order_that_scores_most(client, name):
    assert "small clears first and your biggest last" in words_on(client, f"/help/?edition={name}")
    assert max(permutations((3, 2, 1)), key=lambda counts: clear_rows(EDITIONS[name], counts)) == (1, 2, 3)


def test_the_big_square_in_its_tip_fits_in_one_place_only():
    (picture,) = said(r'diagram "([^"]+)" \S*"a big square taking the only space')
    rows = picture.replace("*", ".").split()
    spots = [(row, col) for row in range(3) for col in range(3)]
    assert sum(all(rows[row + down][col + right] == "." for down, right in spots) for row, col in spots) == 1


def test_the_numbers_in_the_text_are_those_of_the_rules(client):
    assert said(r"(\d+)%+ empty", SOURCES) == {str(CALM_PERCENT_EMPTY)}
    assert said(r"up to (\d+) characters") == {str(NAME_LENGTH)}
    assert f"up to {UNDO_WINDOW} moves" in words_on(client, "/help/")
    assert f"0 / {len(STARS)} stars" in words_on(client, "/stars/")
    assert f"{NUMBERS[CLEAN_RUNS_FOR_STAR]} games with {StarScores().clean} points" in words_on(
        client, "/stars/"
    )
    assert sorted(star for star, *_ in stars_of(EDITIONS["classic"])) == sorted(STARS)


@EACH_EDITION
def test_an_editions_summary_and_its_row_in_the_docs_give_its_own_numbers(edition):
    def numbers(text):
        return [int(number.replace(",", "")) for number in re.findall(r"\d+(?:,\d{3})*", text)]

    rules = edition.rules
    assert numbers(rules.summary) in ([], [rules.size] * 2, [rules.boxes] * 2, list(rules.tiers[1:]))
    manual = (ROOT / "docs/programming/rules.md").read_text("utf-8")
    row = re.search(rf"^\| `{edition.id}` \|(.*)\|$", manual, re.M)[1]
    board, pieces, bonuses, multiplier = map(numbers, row.split("|"))
    assert (board, pieces) == ([rules.size] * 2, [len(rules.pieces), *rules.tiers[1:]])
    assert (bonuses, multiplier or [1]) == (list(rules.line_bonus[: len(bonuses)]), [rules.streak_cap])
