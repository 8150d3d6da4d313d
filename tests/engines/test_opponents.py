"""An opponent's moves are the same in every browser."""

import json

import pytest

from game.matches.opponents.roster import OPPONENTS
from tests.support.editions import EDITIONS
from tests.support.opponents import ASK_IN_PAGE, games_in_node


@pytest.mark.wide
def test_every_opponent_plays_every_edition_as_it_does_in_node(tab, server):
    questions, games = games_in_node(list(EDITIONS), list(OPPONENTS))
    tab.visit(f"{server.url}/opponents/")
    assert tab.evaluate(f"({ASK_IN_PAGE})({json.dumps(questions)})") == games
