"""Taps, keys, panels, reloads and outages at random.

For a longer search: WALKS=20 WALK_STEPS=400 pytest tests/browser/test_walk.py
"""

import os

import pytest

from tests.browser.audits import resize
from tests.browser.game_page import DESKTOP, PHONE
from tests.browser.walk import Walk
from tests.support.width import by_width

WALKS, STEPS = int(os.environ.get("WALKS", "1")), int(os.environ.get("WALK_STEPS", by_width(12, 60)))


@pytest.mark.parametrize("seed", range(WALKS))
def test_a_random_walk_ends_with_no_error_and_the_page_equal_to_the_server(installable, seed):
    game, proxy = installable
    resize(game.page, (PHONE, DESKTOP)[seed % 2])
    game.visit(f"{proxy.url}/play/classic/?seed={seed}")
    walk = Walk(game, proxy, seed)
    walk.look()
    for _ in range(STEPS):
        walk.step()
    # Its path depends on timing too, and may have undone all that it placed.
    for _ in range(100):
        if not walk.played:
            walk.step()
    walk.check()
