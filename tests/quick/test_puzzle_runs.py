"""Runs on a setup, through the protocol and on the pages."""

import re

import pytest

from game.pages.game import on_setup
from game.players.identity import hash_token
from game.players.solves import solved_setups
from game.rules.run import Solved
from game.rules.setup import setup_from, setup_id
from game.store.players import find_player
from tests.server.helpers import differences, fingerprint, new_id, page_session
from tests.support.bot import Bot
from tests.support.editions import EDITIONS
from tests.support.setups import FAILURE, SOLUTION, play_setup, two_gaps

CLASSIC = EDITIONS["classic"]
EMPTY_ROWS = ["." * 10] * 9
FAULTS = [
    ("a puzzle", "Expected `object`"),
    ({}, "missing required field `board`"),
    (two_gaps(board=EMPTY_ROWS), "has 10 rows, not 9"),
    (two_gaps(board=["...", *EMPTY_ROWS]), "Row 0 of the setup's board has 3 squares"),
    (two_gaps(board=["....\0.....", *EMPTY_ROWS]), "A square is"),
    (two_gaps(board=["#" * 10, *EMPTY_ROWS]), "Row 0 of the setup's board is full"),
    (two_gaps(board=["..#......."] * 10), "Column 2 of the setup's board is full"),
    (two_gaps(pieces=[]), "1 to 30 pieces, not 0"),
    (two_gaps(pieces=["dot"] * 31), "1 to 30 pieces, not 31"),
    (two_gaps(pieces=["blob"]), "no piece 'blob'"),
    (two_gaps(goal={"kind": "win"}), "'win'"),
    (two_gaps(goal={"kind": "lines"}), "missing required field `lines`"),
    (two_gaps(goal={"kind": "lines", "lines": 0}), "goal.lines"),
    (two_gaps(goal={"kind": "lines", "lines": True}), "goal.lines"),
    (two_gaps(goal={"kind": "collect", "squares": []}), "1 to 100 squares"),
    (two_gaps(goal={"kind": "collect", "squares": [[0, -1]]}), "[0, -1] is off the board"),
    (two_gaps(goal={"kind": "collect", "squares": [[5, 5]]}), "[5, 5] is empty"),
]


def token_hash_of(client):
    return hash_token(client.cookie.partition(";")[0].partition("=")[2])


def marks_of(client):
    return solved_setups(find_player(token_hash_of(client)))


def test_a_setup_is_played_undone_and_restarted_like_any_run(server, player):
    session = play_setup(player, FAILURE)
    assert (session["setup"], session["seed"]) == (two_gaps(), 0)
    start = session["state"]
    assert (start["board"], start["hand"], start["outcome"]) == (
        two_gaps()["board"],
        ["dot", "dot", None],
        "",
    )
    assert (player.state["outcome"], player.state["over"]) == ("failed", True)
    assert player.command("hint")["code"] == "run_over"
    replies = player.play(["undo", "hint", "redo", "restart", *SOLUTION])
    assert [reply["state"]["outcome"] for reply in replies] == ["", "", "failed", "", "", "solved"]
    server.forget_in_memory(session)
    again = player.open(player.run)
    assert (again["state"], again["setup"]) == (replies[-1]["state"], two_gaps())
    assert player.open()["setup"] is None
    assert differences(server, session) == []


def test_a_faulty_setup_is_refused_with_its_cause_and_stores_nothing(server, client):
    before = fingerprint(server)
    for setup, cause in FAULTS:
        reply = client.open(setup=setup)
        assert reply["code"] == "bad_message" and cause in reply["message"], (setup, reply)
    assert "needs an `edition`" in client.open(new_id(), setup=two_gaps())["message"]
    assert fingerprint(server) == before


def test_a_long_log_on_a_setup_opens_from_its_checkpoint_and_forks(server, client):
    session = play_setup(client, [SOLUTION[0], *["hint"] * 110])
    fork = client.open(fork={"run": client.run, "seq": 105})
    assert (fork["setup"], fork["state"]["hints"]) == (two_gaps(), 104)
    assert client.command(SOLUTION[1])["state"]["outcome"] == "solved"
    assert differences(server, session) == []


def test_a_setup_changes_no_record_or_statistic_and_spoils_no_deal(server, friend):
    player = friend()
    statistics = player.reads("/statistics/")
    session = play_setup(player, SOLUTION, seed=7)
    assert player.open(player.run)["record"] == session["record"]
    welcome = re.search("Your first game is waiting.*I have a key", statistics)[0]
    assert player.reads("/statistics/") == statistics.replace(welcome, "Puzzles 1 solved Go on Play Classic")
    assert player.open(seed=7)["seed_finished"] is False
    player.play(Bot().careless())
    assert player.state["practice"] is False
    assert play_setup(player, SOLUTION, two_gaps(goal={"kind": "fit"}), seed=7)["seed_finished"] is False
    assert player.state["practice"] is False
    assert differences(server, session) == []


@pytest.mark.parametrize(
    ("tries", "mark"),
    [
        ([SOLUTION], Solved.FIRST_TRY),
        ([[*SOLUTION, "undo", "restart", *FAILURE]], Solved.FIRST_TRY),
        ([SOLUTION, ["hint", *SOLUTION]], Solved.FIRST_TRY),
        ([[], SOLUTION], Solved.FIRST_TRY),
        ([["hint", *SOLUTION]], Solved.YES),
        ([[FAILURE[0], "undo", *SOLUTION]], Solved.YES),
        ([[*FAILURE, "restart", *SOLUTION, "restart"]], Solved.YES),
        ([FAILURE, SOLUTION], Solved.YES),
        ([["hint"], SOLUTION], Solved.YES),
        ([FAILURE], None),
    ],
)
def test_the_best_mark_on_a_setup_lasts(client, tries, mark):
    for number, commands in enumerate(tries):
        play_setup(client, commands, two_gaps(board=["#z"[number] * 8 + "..", *EMPTY_ROWS]))
    assert marks_of(client) == ({setup_id("classic", setup_from(CLASSIC, two_gaps())): mark} if mark else {})


def test_forks_from_before_at_and_after_a_solve_verify_and_are_no_first_try(server, client):
    session = play_setup(client, [*SOLUTION, "restart"])
    forks = [client.open(fork={"run": session["run"], "seq": seq})["run"] for seq in range(4)]
    marks = [server.sql("SELECT solved FROM game_run WHERE uuid=%s", [run])[0][0] for run in forks]
    assert marks == [Solved.NO, Solved.NO, Solved.YES, Solved.NO]
    assert differences(server, session) == []


def test_only_its_own_addresses_lead_to_a_setup(client):
    game = client.open(seed=0)["run"]
    client.play(["hint"])
    setup = setup_from(CLASSIC, two_gaps())
    proposed = on_setup(token_hash_of(client), CLASSIC, setup).session
    assert (proposed["setup"], proposed["seq"]) == (setup, 0)
    play_setup(client, SOLUTION[:1], run=proposed["run"])
    for path in ("/", "/play/", "/play/classic/", "/play/classic/?seed=0"):
        assert page_session(client, path)["run"] == game
    assert page_session(client, f"/runs/{client.run}/")["setup"] == two_gaps()
    assert two_gaps()["board"][0] in client.http.get(f"/runs/{client.run}/review/").text
    assert on_setup(token_hash_of(client), CLASSIC, setup).session["seq"] == 1


def test_history_lists_games_and_the_latest_puzzle_and_keeps_the_rest_apart(friend):
    player = friend()
    game = player.open()["run"]
    player.play(["hint"])
    for lines in range(12, 0, -1):
        play_setup(player, SOLUTION, two_gaps(goal={"kind": "lines", "lines": lines}))
    page = player.reads("/runs/")
    assert "Clear 1 line" in page and "Solved on the first try" in page and "See all 12" in page
    assert "Clear 2 lines" not in page and "Playing now" in page
    assert game in player.http.get("/runs/").text
    listed = player.http.get("/runs/?show=puzzles").text
    assert "Clear 10 lines" in listed and "page=2&amp;show=puzzles" in listed and game not in listed
    assert "Clear 12 lines" in player.reads("/runs/?show=puzzles&page=2")


def test_a_setup_can_be_watched_but_is_no_challenge(friend):
    owner, visitor = friend(), friend()
    play_setup(owner, SOLUTION[:1])
    link = owner.share("watch")
    assert visitor.http.get(f"{link}board.png").headers["content-type"] == "image/png"
    owner.play(SOLUTION[1:])
    assert "Clear 1 line · First try · Solved" in visitor.reads(link)
    assert visitor.http.get(f"{link}moves/").json()["setup"] == two_gaps()
    refusal = owner.post(f"/runs/{owner.run}/share/", action="make challenge")
    assert refusal.status_code == 400 and "no score to beat" in refusal.text
