"""A name keeps its own direction in a link's title, which is plain text."""

from types import SimpleNamespace

import pytest

from game.together.share.pages import challenge_title


@pytest.mark.parametrize(("name", "written"), [("Gap Fox", "Gap Fox"), ("مكعب!", "\u2068مكعب!\u2069")])
def test_a_name_that_runs_the_other_way_is_marked_off(name, written):
    share = SimpleNamespace(score=134, run=SimpleNamespace(player=SimpleNamespace(name=name)))
    assert challenge_title(share) == f"Beat {written}’s 134 in this game"
