import pytest

from game.errors import Declined
from game.together.names import clean_name
from tests.server.forms import export, said
from tests.together.helpers import MARKUP, playing


@pytest.mark.parametrize(
    "name", ["ブロック猫", "مكعب\u200cها", "टुकड़ा", "🧩" * 24, "👩\u200d🚀", "Кубик 7", MARKUP]
)
def test_a_name_in_any_script_is_kept(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("a\u202eb\u2066c\u200fd\u061ce\u206af", "abcdef"),
        ("a\0b\x1b[2J\x7f\x9b\ud800", "ab[2J"),
        ("  two\r\n\u2028lines\t", "two lines"),
        ("e\u0301" * 24, "é" * 24),
        ("\u200b\u200d\u3164\u2800", ""),
    ],
    ids=["direction", "controls", "line breaks", "accents", "invisible"],
)
def test_a_name_is_stripped_of_what_is_not_text(typed, kept):
    assert clean_name(typed) == kept


def test_a_name_of_25_characters_is_declined():
    with pytest.raises(Declined, match="up to 24"):
        clean_name("x" * 25)


def test_a_name_can_be_set_and_cleared_and_a_bad_one_changes_nothing(friend):
    player = friend("Tile\0 Owl\u202e")
    assert "up to 24" in said(player.post("/together/", name="x" * 5000))
    assert export(player).json()["together"]["name"] == "Tile Owl"
    player.post("/together/", name="")
    assert export(player).json()["together"]["name"] == ""


@pytest.mark.parametrize(("name", "written"), [("Gap Fox", "Gap Fox"), ("مكعب!", "\u2068مكعب!\u2069")])
def test_a_name_that_runs_the_other_way_is_marked_off(friend, name, written):
    owner = friend(name)
    score = playing(owner).state["score"]
    page = friend().http.get(owner.share("challenge")).text
    assert f'"og:title" content="Beat {written}’s {score} in this game"' in page
