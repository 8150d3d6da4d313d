"""What the server gives the study board."""

import pytest

from tests.support.friend import DAILY
from tests.support.groups import make_group
from tests.support.matches import match_opening

UNDER_WAY = "/study/under-way/"


def under_way(player):
    return {session["kind"] for session in player.http.get(UNDER_WAY).json()["sessions"]}


@pytest.mark.parametrize(
    "query", ["", "?edition=nope&board=%00&pieces=%ff", "?revision=%00", "?revision=" + "0" * 16]
)
def test_any_address_gets_the_page_with_every_edition(friend, query):
    boot = friend().boot(f"/study/{query}")
    assert {"classic", "burst", "boxes"} <= {edition["rules"]["id"] for edition in boot["editions"]}


def test_only_games_in_which_help_costs_something_are_under_way(friend):
    player = friend()
    assert under_way(player) == set()
    player.open(edition="classic", seed=3)
    player.send(match_opening(4))
    player.play(player.sit(DAILY).careful(1))
    assert under_way(player) == {"daily", "match"}
    assert under_way(friend()) == set()
    player.play(["hint"])
    assert under_way(player) == {"match"}


def test_only_a_leader_is_offered_their_group(server, friend):
    group = make_group(server, friend, size=2)
    assert [f"{group.path}sets/new/" in each.http.get("/study/").text for each in group.members] == [
        True,
        False,
    ]
