"""What History, You and the chooser say of a player's past."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.skill.you import page as you
from game.store.editions import find_edition
from game.store.players import PlayerRef
from tests.support.bot import Bot
from tests.support.friend import words


def store(client, bot):
    client.open(edition=bot.edition.id, mode=bot.run.mode, seed=bot.run.seed)
    client.play(bot.commands)


def charted(client):
    """Each dot's score, and whether it is hollow."""
    dots = re.findall(r"<circle([^>]*)><title>([\d,]+)", client.http.get("/statistics/").text)
    return [(int(score.replace(",", "")), "hollow" in dot) for dot, score in dots]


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
    assert charted(client) == []
    for bot, count in ((pure, 9), (standard, 1)):
        bot.careful(count)
        store(client, bot)
    best = standard.state["score"]
    for path in ("/statistics/", "/games/"):
        page = client.http.get(path).text
        assert f"data-best>{best}<" in page
        assert f'data-known-best="{best}"' in page
    assert charted(client) == [(pure.state["score"], False), (best, False)]


def finish(client, careful_moves, **deal):
    bot = Bot(**deal)
    bot.careful(careful_moves)
    bot.careless()
    store(client, bot)
    return bot.state["score"]


def test_you_compares_the_latest_finished_games_with_as_many_before(client):
    scores = [finish(client, 0, seed=seed) for seed in range(3)]
    assert "Finish 1 more game to see" in words(client.http.get("/you/").text)
    scores.append(finish(client, 30, seed=3))
    begun = Bot(seed=4)
    begun.careful(1)
    store(client, begun)
    before, now = (round(sum(pair) / 2) for pair in (scores[:2], scores[2:]))
    assert f"average is {now}, up from {before}." in words(client.http.get("/you/").text)
    for seed in range(5, 7):
        scores.append(finish(client, 0, seed=seed))
    before, now = (round(sum(three) / 3) for three in (scores[:3], scores[3:]))
    assert re.search(f"average is {now}, (up|down) from {before}", words(client.http.get("/you/").text))


def test_you_offers_the_editions_that_were_played_and_opens_on_one_of_them(client):
    def offered(path):
        return re.findall(r'href="/\w+/\?edition=(\w+)"( aria-current)?[^>]*>\w', client.http.get(path).text)

    assert offered("/you/") == []
    for edition in ("grand", "boxes"):
        finish(client, 0, edition=edition)
    client.open(edition="streak")
    for path in ("/you/", "/you/?edition=streak"):
        assert offered(path) == [("boxes", " aria-current"), ("grand", "")]
    assert "0 / 8 stars in Streak" in words(client.http.get("/stars/?edition=streak").text)


def test_you_takes_as_many_queries_for_many_games_as_for_few(server, client):
    def count_queries():
        player = PlayerRef(*server.sql("SELECT id,key FROM game_player ORDER BY id DESC LIMIT 1")[0])
        you.page(player, edition := find_edition("classic"))
        with CaptureQueriesContext(connection) as queries:
            you.page(player, edition)
        return len(queries)

    finish(client, 0)
    few = count_queries()
    for seed, edition in enumerate(("classic", "classic", "burst", "boxes", "streak", "grand")):
        finish(client, 0, edition=edition, seed=seed)
    assert count_queries() == few
