"""History, Statistics and help agree with each other, and speak only of what a game has."""

import re

import msgspec
import pytest

from game.rules.edition import Edition
from game.store.editions import store_edition
from tests.support.bot import Bot
from tests.support.editions import EDITIONS
from tests.support.friend import words


def store(client, count, *then, **deal):
    bot = Bot(**deal)
    bot.careful(count)
    bot.play(*then)
    client.open(edition=bot.edition.id, mode=bot.run.mode, seed=bot.run.seed)
    client.play(bot.commands)
    return bot


def read(client, path):
    return words(client.http.get(path).raise_for_status().text)


def figures(client, edition="classic"):
    page = client.http.get(f"/statistics/?edition={edition}").text
    return dict(re.findall(r"<dt>([^<]+)</dt><dd[^>]*>([^<]+)</dd>", page))


@pytest.mark.parametrize("zen_help", [(), ("undo",) * 19], ids=["clean", "undone"])
def test_the_best_first_try_is_never_a_zen_score(client, zen_help):
    def best():
        return int(figures(client)["Best first try, no undo or hints"])

    store(client, 20, *zen_help, mode="zen", seed=1)
    assert best() == 0
    assert store(client, 2, mode="pure", seed=2).state["score"] == best()
    bot = store(client, 5, seed=3)
    clean = bot.state["score"]
    client.play([*bot.play("hint"), *bot.careful(4)])
    store(client, 12, seed=3)
    assert best() == clean


def test_statistics_count_the_games_and_moves_that_history_lists(client):
    store(client, 5, "undo", "undo", "redo", seed=1)
    store(client, 3, "undo", seed=1)
    store(client, 2, mode="zen", seed=2)
    listed = [int(count) for count in re.findall(r"(\d+) moves ·", read(client, "/runs/"))]
    shown = figures(client)
    assert (sorted(listed), shown["Games"], shown["Moves"]) == ([2, 2, 4], "3", "8")
    assert "Your last 2 scores" in read(client, "/statistics/")


def test_a_copy_and_a_restart_count_the_moves_that_were_made_in_them(client):
    bot = store(client, 4)
    client.open(fork={"run": client.run, "seq": 4})
    assert "Copy Not played yet" in read(client, "/runs/")
    assert (figures(client)["Games"], figures(client)["Moves"]) == ("1", "4")
    client.play([*bot.careful(3), *bot.play("undo", "restart"), *bot.careful(1)])
    assert (figures(client)["Games"], figures(client)["Moves"]) == ("2", "7")


def test_a_finished_game_is_not_being_played(client):
    client.open(seed=7)
    client.play(Bot(seed=7).careless())
    listed = read(client, "/runs/")
    assert "Game over" in listed and "Playing now" not in listed


@pytest.mark.parametrize(
    ("panel", "phrase"),
    [
        ("statistics", "Longest combo"),
        ("statistics", "Combo hunt"),
        ("help", "Combo hunt"),
        ("help", "build a combo"),
    ],
)
def test_only_a_game_with_combos_has_their_figures_mode_and_scoring(client, panel, phrase):
    for edition in ("classic", "streak"):
        store(client, 12, edition=edition)
    assert phrase not in read(client, f"/{panel}/?edition=classic")
    assert phrase in read(client, f"/{panel}/?edition=streak")


def test_rules_from_a_file_are_named_apart_from_the_site_s_own(client):
    rules = msgspec.structs.replace(EDITIONS["classic"].rules, line_bonus=(1_000_000,) * 6)
    store_edition(edition := Edition(rules), imported=True)
    slug = client.open(revision=edition.revision, seed=7)["edition"]
    client.play(Bot(seed=7).careful(1))
    for path in ("/", "/runs/", f"/statistics/?edition={slug}", f"/stars/?edition={slug}"):
        assert "Classic (other rules)" in read(client, path), path
    assert f'data-record="{slug}"' in client.http.get("/statistics/").text
    own = client.http.get("/statistics/?edition=classic").text
    assert 'data-record="classic"' in own and "came in a file" not in own
