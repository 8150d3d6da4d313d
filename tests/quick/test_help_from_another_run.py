"""A hint or a review in one run is help for any other run that has come as far on the same deal."""

import pytest

from tests.support.bot import Bot


@pytest.mark.parametrize("mode", ["standard", "pure"])
@pytest.mark.parametrize("made", [1, 4])
@pytest.mark.parametrize("asked", [[], ["hint"]])
def test_a_hint_in_a_copy_makes_the_original_practice_from_its_next_move(site, friend, mode, made, asked):
    player, moves = friend(), Bot().careless()[: made + 1]
    original = player.open(mode=mode)["run"]
    player.play(moves[:made])
    player.open()
    player.play([*moves[:made], *asked])
    assert player.open(original)["rehearsed"] == bool(asked)
    assert player.command(moves[made])["state"]["practice"] == bool(asked)
    site.manage("verify")
