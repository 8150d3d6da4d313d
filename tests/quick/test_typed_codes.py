"""Codes are found in what people really type and paste."""

import pytest

from game.codes import code_in, token_in_link
from game.together.race.store.codes import ALPHABET, LENGTH

DEVICE_MARKS = "abcdefghjkmnpqrstuvwxyz23456789"


@pytest.mark.parametrize(
    "typed",
    [
        "3H9KXC",
        " 3h9 kxc\n",
        "3 h 9 k x c",
        "3H9\u2013KXC",
        "3H9\u2212KXC",
        "3H9\u30fcKXC",
        "3H9\u00a0KXC",
        "3H9_KXC.",
        "\u0663H\u0669KXC",
        "\u06f3h\u06f9kxc",
        "\u0969H\u096fKXC",
        "\uff13\uff28\uff19\u3000\uff2b\uff38\uff23",
        "\u200f\u20663H\u200e9KXC\u2069",
        "3\u041d9\u041a\u0425\u0421",
        "“3H9 KXC”!",
        "Room 4, the code is 3H9 KXC, see you at 9!",
        "房间代码是3H9KXC。",
        "Код комнаты: 3H9 KXC",
        "https://games.example/join/3H9KXC/",
        "games.example/blocks/join/3h9kxc",
        "(https://777333.example/join/3H9KXC/?from=chat&n=449977),",
        "https://games.example/join/?code=3h9+kxc&n=449977",
        "https://mail.example/out?to=https%3A%2F%2Fgames.example%2Fjoin%2F3H9KXC%2F&n=449977",
        "Go to https://777333.example/join and type 3H9 KXC",
    ],
)
def test_a_rooms_code_is_found(typed):
    assert code_in(typed, ALPHABET, LENGTH, "join") == "3H9KXC"


@pytest.mark.parametrize(
    "typed",
    ["", "3H9KX", "3H9KXCC", "3H9 KXO", "3H9KXCé", "https://777333.example/", "\x00\ud800%ff", "7" * 9999],
)
def test_what_holds_no_code_gives_none(typed):
    assert code_in(typed, ALPHABET, LENGTH, "join") == ""


@pytest.mark.parametrize(
    "typed",
    [
        "QXKMW-ZBTRD",
        "Enter these: qxkmw zbtrd",
        "qxkmw zbtrd, understand?",
        "Enter these https://games.example/link/qxkmwzbtrd/?ref=a234567892.",
    ],
)
def test_words_that_could_spell_a_code_do_not_hide_the_real_one(typed):
    assert code_in(typed, DEVICE_MARKS, 10, "link") == "qxkmwzbtrd"


@pytest.mark.parametrize(
    "typed",
    [
        "https://games.example/race/aB-3_x/",
        "Come and race (games.example/blocks/race/aB-3_x)!",
        "\u200fhttps://games.example/race/aB-3_x/screen/?from=chat\u200e",
    ],
)
def test_a_pasted_link_gives_its_token(typed):
    assert token_in_link(typed, "race") == "aB-3_x"
    assert token_in_link(typed, "watch") == ""
