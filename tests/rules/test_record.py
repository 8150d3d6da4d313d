"""What the vectors leave out: play across runs, and the modes' own bests. Mirrors record.test.js."""

import pytest

from game.rules.edition_file import edition_from
from game.rules.record import Record, merge_records
from tests.rules.player import Player


def edition_of(shape, size):
    """One piece only, so that every seed plays alike and each score can be worked out by eye."""
    pieces = [{"id": "only", "shape": shape, "weights": [1]}]
    scoring = {"line_bonus": [10] * 16, "streak_cap": 2, "tiers": [0]}
    return edition_from(
        {"id": "test", "title": "Test", "summary": "", "size": size, "pieces": pieces} | scoring
    )


SLABS = edition_of(["#####"] * 5, 11)
BARS = edition_of(["#####"], 10)
# Four slabs end the run on exactly 100 points. One in the middle ends it on 25.
GOOD_ENDING = [(0, 0, 0), (1, 0, 5), (2, 5, 0), (0, 5, 5)]
POOR_ENDING = [(0, 3, 3)]


def bars_at(*spots):
    return [(index % 3, row, col) for index, (row, col) in enumerate(spots)]


@pytest.fixture
def player():
    """One good ending short of the three-runs star."""
    return Player(SLABS).start(1).play(*GOOD_ENDING).start(2).play(*GOOD_ENDING)


def test_the_third_seed_ended_unaided_on_100_points_earns_three_runs(player):
    assert "three-runs" not in player.record.stars
    player.start(3, "zen").play(*GOOD_ENDING)
    assert player.state["score"] == 100
    assert "three-runs" in player.record.stars


@pytest.mark.parametrize(
    "commands",
    [["hint", *GOOD_ENDING], [(0, 0, 0), "undo", *GOOD_ENDING], ["restart", *GOOD_ENDING], POOR_ENDING],
    ids=["hint", "undo", "restart", "low score"],
)
def test_an_assisted_restarted_or_low_ending_is_finished_but_not_clean(player, commands):
    record = player.start(3).play(*commands).record
    assert (record.finished, record.clean) == ({1, 2, 3}, {1, 2})
    assert "three-runs" not in record.stars


def test_an_ending_in_practice_is_not_clean(player):
    assert player.start(3, practice=True).play(*GOOD_ENDING).record.clean == {1, 2}


def test_only_the_first_ending_of_a_seed_can_be_clean(player):
    assert player.start(3).play(*POOR_ENDING).start(3).play(*GOOD_ENDING).record.clean == {1, 2}


def test_an_undo_after_the_ending_does_not_spoil_it(player):
    assert player.play("undo", "redo", "restart").record.clean == {1, 2}


def test_ending_a_seed_again_adds_nothing(player):
    before = player.record
    assert player.start(1).play(*GOOD_ENDING).record == before


@pytest.mark.parametrize("aid", ["hint", "undo", "restart"])
def test_the_fresh_best_stops_at_the_first_aid_and_the_best_goes_on(aid):
    player = Player(BARS).start(1).play((0, 0, 0), aid, (1, 1, 0), (2, 2, 0))
    assert player.record.best == player.state["score"] >= 10
    assert player.record.best_fresh == 5


def test_zen_keeps_the_longest_stretch_at_least_70_percent_empty_and_undo_restores_the_count():
    player = Player(BARS).start(1, "zen").play(*bars_at(*[(row, 0) for row in range(7)]))
    assert player.state["calm"] == 0
    assert player.record.mode_bests == {"zen": 6}
    assert player.play("undo", (0, 0, 5)).record.mode_bests == {"zen": 7}


def test_hunt_keeps_the_longest_streak_even_above_the_cap():
    halves = [(row, col) for col in (0, 5) for row in range(3)]
    player = Player(BARS).start(1, "hunt").play(*bars_at(*halves, (9, 0)))
    assert (player.state["streak"], player.state["score"]) == (0, 7 * 5 + 10 + 20 + 20)
    assert player.record.mode_bests == {"hunt": 3}


def test_standard_and_pure_each_keep_their_own_score_and_share_the_best():
    player = Player(SLABS).start(1, "pure").play(*GOOD_ENDING).start(2).play(*POOR_ENDING)
    assert (player.record.best, player.record.mode_bests) == (100, {"pure": 100, "standard": 25})


def test_clearing_the_same_line_again_after_undo_never_earns_ten_lines():
    player = Player(BARS).start(1).play((0, 0, 0), (1, 0, 5), *["undo", "redo"] * 10)
    assert player.record.stars == {"first-piece", "first-line"}


def test_a_merge_takes_each_maximum_and_union_and_can_complete_three_runs(player):
    other = Player(SLABS).start(3, "pure").play(*GOOD_ENDING).start(1).play(*POOR_ENDING)
    stars = {"first-piece", "three-runs"}
    expected = Record(100, 100, {"standard": 100, "pure": 100}, stars, {1, 2, 3}, {1, 2, 3})
    assert merge_records(player.record, other.record) == expected


def test_a_race_refuses_restart_but_allows_undo():
    player = Player(SLABS).start(1, may_restart=False).play(*POOR_ENDING)
    assert player.attempt("restart") == "not_allowed"
    assert player.attempt("undo") is None
    assert player.attempt("restart") == "not_allowed"


def test_pure_mode_refuses_aids_ahead_of_any_other_reason_and_allows_restart():
    player = Player(SLABS).start(1, "pure").play(*POOR_ENDING)
    assert [player.attempt(op) for op in ("undo", "redo", "hint", "restart")] == [*["not_allowed"] * 3, None]
