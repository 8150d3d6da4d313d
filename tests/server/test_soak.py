import pytest

from tests.support.soak import soak


@pytest.mark.early
@pytest.mark.wide
def test_a_short_soak_loses_nothing_and_leaves_nothing_behind(tmp_path):
    faults, done = soak(tmp_path, seed=1, households=3, restarts=1, seconds_between=6)
    assert faults == []
    assert all(done[name] for name in ("moves", "links", "imports", "exports", "deletions", "hang-ups")), done
