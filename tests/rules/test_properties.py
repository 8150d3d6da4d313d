"""What holds for any play at all."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game.rules.board import EMPTY
from game.rules.deal import LARGEST_SEED
from game.rules.position import is_over
from game.rules.record import STARS, Record, merge_records
from game.rules.run import MODES, Run
from tests.rules.player import Player
from tests.support.bot import careful_placement, legal_placements
from tests.support.editions import EDITIONS
from tests.support.width import by_width

pytestmark = pytest.mark.slow

# No deadline, since a slow machine is no fault in the rules.
examples = settings(max_examples=by_width(10, 60), deadline=None, derandomize=True)

editions = st.sampled_from(sorted(EDITIONS))
seeds = st.integers(0, LARGEST_SEED)
modes = st.sampled_from(MODES)
wild = st.tuples(st.integers(-1, 3), st.integers(-1, 12), st.integers(-1, 12))
ops = st.sampled_from([*["careful"] * 10, "undo", "undo", "redo", "redo", "hint", "restart"])
# A number picks one of the legal placements, and "careful" the one that tends to clear lines.
choices = st.lists(ops | st.just("careful") | st.integers(0, 400) | wild, min_size=30, max_size=90)

scores = st.integers(0, 50)
seed_sets = st.frozensets(st.integers(0, 5), max_size=2)
stars = st.frozensets(st.sampled_from(STARS))
records = st.builds(Record, scores, scores, st.dictionaries(modes, scores), stars, seed_sets, seed_sets)


def attempts(player, choices):
    """Tries each choice. Yields the command, the run and record before it, and its refusal."""
    for choice in choices:
        run, record, command = player.run, player.record, choice
        if choice == "careful" or isinstance(choice, int):
            if run.over:
                command = "undo"
            elif choice == "careful":
                command = careful_placement(player.edition, run.position)
            else:
                legal = legal_placements(player.edition, run.position)
                command = legal[choice % len(legal)]
        yield command, run, record, player.attempt(command)


@examples
@given(editions, seeds, choices, st.integers(1, 4))
def test_undo_then_redo_changes_nothing_but_the_count_of_undos(edition, seed, choices, depth):
    player = Player(EDITIONS[edition]).start(seed)
    for _ in attempts(player, choices):
        before, steps = player.run, min(depth, player.run.cursor)
        player.play(*["undo"] * steps, *["redo"] * steps)
        assert player.run == replace(before, undos=before.undos + steps)


@examples
@given(editions, seeds, choices)
def test_undo_restores_the_whole_position_before_a_placement(edition, seed, choices):
    player = Player(EDITIONS[edition]).start(seed)
    for _, before, _, _ in attempts(player, choices):
        if player.outcome:
            assert player.play("undo").run.position == before.position
            player.play("redo")


@examples
@given(editions, seeds, modes, choices, st.integers(0, 90))
def test_replaying_the_log_through_a_stored_copy_equals_the_live_run(edition, seed, mode, choices, cut):
    live, replay = (Player(EDITIONS[edition]).start(seed, mode) for _ in range(2))
    log = [command for command, _, _, refused in attempts(live, choices) if not refused]
    replay.play(*log[:cut])
    replay.run = msgspec.json.decode(msgspec.json.encode(replay.run), type=Run)
    replay.play(*log[cut:])
    assert (replay.run, replay.record) == (live.run, live.record)


@examples
@given(editions, seeds, choices)
def test_squares_are_conserved_across_clears(edition, seed, choices):
    player = Player(EDITIONS[edition]).start(seed)
    for _, before, _, _ in attempts(player, choices):
        if outcome := player.outcome:
            landed = "".join(player.edition.pieces[outcome.piece].shape).count("#")
            cleared = len({square for region in outcome.cleared for square in region.squares})
            assert (
                outcome.position.board.count(EMPTY) == before.position.board.count(EMPTY) - landed + cleared
            )
            rows = player.state["board"]
            assert all(EMPTY in line for line in (*rows, *zip(*rows, strict=True)))


@examples
@given(editions, seeds, modes, choices)
def test_a_run_is_over_exactly_when_no_placement_is_legal(edition, seed, mode, choices):
    player = Player(EDITIONS[edition]).start(seed, mode)
    for _ in attempts(player, [*choices, *range(0, 400, 13)]):
        stuck = not legal_placements(player.edition, player.run.position)
        assert player.run.over == is_over(player.edition, player.run.position) == stuck


@examples
@given(editions, seeds, modes, choices)
def test_no_command_takes_anything_back_from_the_record_or_the_counts(edition, seed, mode, choices):
    player = Player(EDITIONS[edition]).start(seed, mode)
    for _, run, record, _ in attempts(player, choices):
        assert merge_records(record, player.record) == player.record
        assert all(getattr(player.run, name) >= getattr(run, name) for name in ("undos", "hints", "restarts"))


@examples
@given(records, records, records)
def test_records_merge_alike_in_any_order_and_any_number_of_times(one, two, three):
    merged = merge_records(one, two)
    assert merged == merge_records(two, one) == merge_records(merged, one)
    assert merge_records(merged, three) == merge_records(one, merge_records(two, three))
    assert merge_records(one, Record()) == merge_records(one, one) == one
