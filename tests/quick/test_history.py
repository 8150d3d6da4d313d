"""What History, Statistics and All games say of a player's past."""

import re

from tests.support.bot import Bot
from tests.support.friend import words


def store(client, bot):
    client.open(mode=bot.run.mode, seed=bot.run.seed)
    client.play(bot.commands)


def charted(client):
    """Each dot's score, and whether it is hollow."""
    dots = re.findall(r"<circle([^>]*)><title>(\d+)", client.http.get("/statistics/").text)
    return [(int(score), "hollow" in dot) for dot, score in dots]


def test_each_try_before_a_logged_restart_is_listed_and_charted_once(client):
    bot, tries = Bot(), []
    for count, *then in ((12,), (9, "undo", "undo", "redo")):
        bot.careful(count)
        bot.play(*then)
        tries.append((len(bot.commands) + 1, bot.state["score"]))
        bot.play("restart", "restart")
    store(client, bot)
    client.open(fork={"run": client.run, "seq": len(bot.commands)})
    client.play(bot.careful(1))
    links = re.findall(r'\?before=(\d+)">\s*Review before a restart: (\d+)', client.http.get("/runs/").text)
    assert [(int(seq), int(score)) for seq, score in reversed(links)] == tries
    assert charted(client) == [
        (tries[0][1], False),
        (tries[1][1], True),
        (0, True),
        (bot.state["score"], True),
    ]


def test_a_page_searches_a_limited_number_of_commands_for_restarts(client, monkeypatch):
    bot = Bot()
    for _ in range(3):
        bot.careful(2)
        bot.play("restart")
    store(client, bot)
    monkeypatch.setattr("game.players.earlier_tries.COMMANDS_SEARCHED", 8)
    assert re.findall(r"\?before=(\d+)", client.http.get("/runs/").text) == ["6", "3"]


def test_best_is_that_of_standard_and_the_chart_leaves_out_zen(client):
    zen, pure, standard = Bot(mode="zen", seed=1), Bot(mode="pure", seed=2), Bot(seed=3)
    zen.careful(12)
    store(client, zen)
    page = words(client.http.get("/statistics/").text)
    assert "Best in Standard 0" in page
    assert "Scores over time" not in page
    for bot, count in ((pure, 9), (standard, 1)):
        bot.careful(count)
        store(client, bot)
    best = standard.state["score"]
    for path in ("/statistics/", "/games/"):
        page = client.http.get(path).text
        assert f"data-best>{best}<" in page
        assert f'data-known-best="{best}"' in page
    assert charted(client) == [(pure.state["score"], False), (best, False)]
