"""A name keeps its own direction in a link's title, which is plain text."""

import pytest

from tests.together.helpers import playing


@pytest.mark.parametrize(("name", "written"), [("Gap Fox", "Gap Fox"), ("مكعب!", "\u2068مكعب!\u2069")])
def test_a_name_that_runs_the_other_way_is_marked_off(friend, name, written):
    owner = friend(name)
    score = playing(owner).state["score"]
    page = friend().http.get(owner.share("challenge")).text
    assert f'"og:title" content="Beat {written}’s {score} in this game"' in page
