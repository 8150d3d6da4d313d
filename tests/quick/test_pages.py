"""A page's navigation, the session in its first response, and which run it opens."""

import re

import pytest

from tests.server.helpers import OFF_THE_BOARD, fingerprint, heartbeat, opening, page_session
from tests.support.bot import Bot
from tests.support.friend import words
from tests.together.helpers import finished, playing

A_MINUTE = 60_000


def current(client, path="/"):
    return page_session(client, path)["run"]


def test_a_first_visit_offers_classic_and_the_same_run_until_it_is_opened(server, connect, client):
    before = fingerprint(server)
    offered = page_session(client)
    assert (offered["edition"], offered["mode"], offered["seq"]) == ("classic", "standard", 0)
    assert offered["state"] == Bot(seed=offered["seed"]).state
    assert page_session(client) == offered
    assert current(connect(server)) != offered["run"]
    assert fingerprint(server) == before


def test_the_first_response_carries_the_whole_session(client):
    client.open(edition="grand")
    client.play([*Bot("grand").careful(5), "undo"])
    assert page_session(client) == client.open(client.run)


def test_each_edition_has_its_own_current_run(client):
    streak, classic = client.open(edition="streak")["run"], client.open()["run"]
    assert [current(client, path) for path in ("/play/streak/", "/play/classic/")] == [streak, classic]
    assert page_session(client, "/play/grand/")["edition"] == "grand"


def test_an_address_with_a_seed_starts_that_deal_and_a_reload_resumes_it(client):
    path = "/play/streak/?seed=0&mode=zen"
    offered = page_session(client, path)
    assert (offered["edition"], offered["seed"], offered["mode"]) == ("streak", 0, "zen")
    client.open(offered["run"], edition="streak", seed=0, mode="zen")
    client.play([(0, 0, 0)])
    client.open(edition="streak", seed=1, mode="zen")
    assert page_session(client, path).items() >= {"run": offered["run"], "seq": 1}.items()
    assert current(client, "/play/streak/?seed=0") != offered["run"]


def test_a_bad_address_gets_an_error_page(client):
    queries = ("seed=-1", "seed=4294967296", "seed=x", "mode=turbo")
    assert [client.http.get(f"/play/classic/?{query}").status_code for query in queries] == [400] * 4
    assert [client.http.get(path).status_code for path in ("/play/nonesuch/", "/nowhere")] == [404] * 2


def test_the_current_run_is_the_one_last_chosen_or_moved_in(client):
    first, second = client.open()["run"], client.open()["run"]
    assert current(client) == second
    client.open(first)
    client.play(["hint"])
    assert current(client) == first
    client.open(second, age=0)
    assert current(client) == second


def test_the_last_choice_wins_within_one_commit_too(server, connect):
    client, first, second = connect(server, "http"), opening(), opening()
    client.exchange([first, second, client.message("hint", run=first["run"])])
    assert current(client) == first["run"]


def test_reviewing_a_run_does_not_make_it_current(client):
    old, latest = client.open()["run"], client.open()["run"]
    client.open(old, since=0)
    heartbeat(client, ms=500)
    client.command(OFF_THE_BOARD)
    assert current(client, f"/runs/{old}/") == old
    assert current(client) == latest


def test_catching_up_an_outbox_does_not_change_the_current_run(client):
    old, latest = client.open()["run"], client.open()["run"]
    client.open(old, age=A_MINUTE)
    assert client.command("hint", age=A_MINUTE)["type"] == "accepted"
    client.open(age=A_MINUTE)
    assert client.command("hint", age=A_MINUTE)["type"] == "accepted"
    assert current(client) == latest


def test_among_runs_caught_up_the_one_played_last_is_current(client):
    newer = client.open(age=A_MINUTE)["run"]
    client.open(age=2 * A_MINUTE)
    assert current(client) == newer


def test_your_runs_marks_a_copy_and_gives_a_zen_run_no_score_or_time(client):
    bot = Bot(mode="zen")
    client.open(mode="zen")
    client.play(bot.careful(2))
    listed = words(client.http.get("/runs/").text)
    assert "Classic · Zen 2 moves" in listed
    assert not any(part in listed for part in ("points", "00:00", "Copy"))
    client.open(fork={"run": client.run, "seq": 2})
    assert words(client.http.get("/runs/").text).count("Practice Copy") == 1


def test_a_heartbeat_carries_the_record_only_when_asked(client):
    playing(client, 2)
    assert "record" not in heartbeat(client)
    assert heartbeat(client, record=True)["record"] == client.open(client.run)["record"]


def links_on(client, path):
    """The navigation's links: the label, the address and whether it is the current one."""
    navigation = re.search(r'<nav class="sections".*?</nav>', client.http.get(path).text, re.DOTALL)[0]
    links = re.findall(r'href="([^"]+)"([^>]*)><svg.*?</svg><span class="label">(\w+)</span></a>', navigation)
    return [(label, address, "aria-current" in rest) for address, rest, label in links]


@pytest.mark.parametrize(
    ("path", "current"),
    [
        ("/", "Play"),
        ("/play/", "Play"),
        ("/offline/game/", "Play"),
        ("/puzzles/", "Puzzles"),
        ("/puzzles/endless/", "Puzzles"),
        ("/daily/", "Daily"),
        ("/daily/classic/", "Daily"),
        ("/daily/grand/board/", "Daily"),
        ("/together/", "Friends"),
        ("/stars/", "You"),
        ("/no-such-page/", None),
    ],
)
def test_every_page_has_the_same_navigation_and_marks_its_own_section(server, connect, path, current):
    sections = {
        "Play": "/play/",
        "Puzzles": "/puzzles/",
        "Daily": "/daily/",
        "Friends": "/together/",
        "You": "/you/",
    }
    expected = [(label, address, label == current) for label, address in sections.items()]
    assert links_on(connect(server), path) == expected


@pytest.mark.parametrize("path", ["/play/", "/play/grand/", "/play/grand/?mode=zen"])
def test_play_offers_one_new_game_of_the_same_edition_and_mode_after_an_ending(client, path):
    finished(client, edition="grand", mode="zen", seed=3)
    ended = client.run
    offered = page_session(client, path)
    assert (offered["edition"], offered["mode"], offered["seq"]) == ("grand", "zen", 0)
    assert page_session(client, path)["run"] == offered["run"] != ended


def test_each_ending_is_followed_by_another_game(client):
    offered = []
    for _ in range(3):
        session = page_session(client, "/play/classic/")
        offered.append((session["run"], session["seed"]))
        client.open(session["run"], edition="classic", seed=session["seed"])
        client.play(Bot(seed=session["seed"]).careless())
    assert [len(set(column)) for column in zip(*offered, strict=True)] == [3, 3]


def test_an_ending_stays_at_its_own_addresses_and_for_an_hour_at_the_front_page(server, client):
    finished(client, seed=3)
    ended = client.run
    assert page_session(client)["run"] == ended
    server.skip(minutes=61)
    assert page_session(client)["seq"] == 0
    for path in (f"/runs/{ended}/", "/play/classic/?seed=3"):
        assert page_session(client, path)["run"] == ended


def test_the_day_after_a_daily_the_front_page_shows_neither_its_ending_nor_an_earlier_one(server, friend):
    player = friend()
    finished(player, seed=3)
    player.finish_daily()
    assert page_session(player)["kind"] == "daily"
    server.next_day()
    session = page_session(player)
    assert (session.get("kind", ""), session["seq"]) == ("", 0)
