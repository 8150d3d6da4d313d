"""Opening a run, reading its log and forking it."""

import msgspec
import pytest

from game.play.authority import COMMANDS_PER_PAGE
from game.rules.run import MODES
from tests.server.helpers import new_id, page_session, state_after, verdicts
from tests.support.bot import Bot
from tests.support.editions import EDITIONS


def test_open_creates_a_run_and_describes_it(player):
    run = new_id()
    session = player.open(run, edition="classic", mode="standard", seed=7)
    expected = {
        "type": "session",
        "run": run,
        "edition": "classic",
        "revision": EDITIONS["classic"].revision,
        "mode": "standard",
        "seed": 7,
        "seq": 0,
        "last": "",
        "ms": 0,
        "state": Bot().state,
    }
    assert session.items() >= expected.items()
    assert session["record"].items() >= {"best": 0, "finished": 0, "stars": []}.items()
    assert session["rules"] == msgspec.json.decode(msgspec.json.encode(EDITIONS["classic"].rules))


@pytest.mark.parametrize("edition", EDITIONS)
def test_any_edition_plays_in_any_mode(client, edition):
    for seed, mode in enumerate(MODES):
        bot = Bot(edition, seed, mode)
        assert client.open(edition=edition, mode=mode, seed=seed)["mode"] == mode
        client.play(bot.careful(7))
        assert client.state == bot.state


def test_the_smallest_and_largest_seeds_are_kept_exactly(client):
    for seed in (0, 2**32 - 1):
        client.open(seed=seed)
        session = client.open(client.run)
        assert (session["seed"], session["state"]) == (seed, Bot(seed=seed).state)


def test_a_run_with_no_seed_or_mode_is_a_random_standard_one(client):
    sessions = [client.open(new_id(), edition="classic") for _ in range(3)]
    assert len({session["seed"] for session in sessions}) > 1
    assert {session["mode"] for session in sessions} == {"standard"}


def test_an_existing_run_opens_by_its_id_whatever_else_is_asked(player):
    player.open()
    bot = Bot()
    last = player.play(bot.careful(4))[-1]["id"]
    session = player.open(player.run)
    assert (session["seq"], session["last"], session["state"]) == (4, last, bot.state)
    assert player.open(player.run, edition="grand", mode="zen", seed=8) == session
    assert player.open(player.run.upper()) == session


def test_the_session_holds_what_undo_and_redo_need(client):
    client.open()
    placements = Bot().careful(5)
    client.play([*placements, "undo", "undo"])
    live = client.open(client.run)["live"]
    assert (live["line"], live["cursor"]) == ([list(placement) for placement in placements], 3)
    assert live["base"]["hand"] == Bot().state["hand"]


def test_unknown_fields_are_ignored_and_no_score_or_piece_is_believed(player):
    player.open(state={"score": 900}, colour="red")
    reply = player.command((0, 0, 0), score=900, piece="dot", board=["#"], record={"best": 900})
    assert reply["state"] == state_after([(0, 0, 0)])
    assert reply["record"]["best"] == reply["state"]["score"]


def test_since_returns_the_commands_after_it(player):
    player.open()
    sent = player.messages([(0, 0, 0), "undo", (1, 2, 3)])
    player.exchange(sent)
    session = player.open(player.run, since=1)
    assert session["commands"] == [
        {"seq": 2, "id": sent[1]["id"], "op": "undo", "ms": 0},
        {"seq": 3, "id": sent[2]["id"], "op": "place", "ms": 0, "slot": 1, "row": 2, "col": 3},
    ]
    assert session["more"] is False
    assert [player.open(player.run, since=since)["commands"] for since in (3, 99)] == [[], []]
    assert "commands" not in player.open(player.run)


def test_a_long_log_comes_in_pages(client):
    client.open()
    ids = [reply["id"] for reply in client.play(["hint"] * (COMMANDS_PER_PAGE + 5))]
    first = client.open(client.run, since=0)
    second = client.open(client.run, since=first["commands"][-1]["seq"])
    assert (len(first["commands"]), first["more"], second["more"]) == (COMMANDS_PER_PAGE, True, False)
    assert [command["id"] for command in first["commands"] + second["commands"]] == ids


def test_a_fork_copies_the_deal_and_the_first_commands_with_their_ids(player):
    source = player.open(edition="streak", mode="zen", seed=3)["run"]
    commands = Bot("streak", 3, "zen").careful(6)
    replies = player.play(commands)
    original = player.open(source, since=0)
    fork = player.open(fork={"run": source, "seq": 4}, since=0)
    for name in ("edition", "revision", "mode", "seed"):
        assert fork[name] == original[name]
    assert (fork["seq"], fork["last"]) == (4, replies[3]["id"])
    assert fork["commands"] == original["commands"][:4]
    assert fork["state"] == replies[3]["state"] | {"practice": True}
    assert player.command("undo")["seq"] == 5
    assert player.open(source, since=0) == original


def test_a_fork_at_zero_is_an_empty_practice_run(client):
    source = client.open()["run"]
    client.play([(0, 0, 0)])
    fork = client.open(fork={"run": source, "seq": 0})
    assert (fork["seq"], fork["last"], fork["state"]) == (0, "", Bot().state | {"practice": True})


def test_a_fork_sent_twice_is_made_once(client):
    origin = {"run": client.open()["run"], "seq": 1}
    client.play([(0, 0, 0)])
    client.open(fork=origin)
    client.play(["hint"])
    assert client.open(client.run, fork=origin)["seq"] == 2


def test_a_fork_can_follow_its_source_s_commands_without_waiting(player):
    source, fork = player.open()["run"], new_id()
    commands = Bot().careful(3)
    forking = {"type": "open", "run": fork, "fork": {"run": source, "seq": 3}}
    replies = player.exchange([*player.messages(commands), forking])
    assert verdicts(replies) == ["accepted"] * 3 + ["session"]
    assert replies[-1]["state"] == state_after(commands) | {"practice": True}


def test_a_revision_names_its_edition(client):
    revision = EDITIONS["grand"].revision
    assert client.open(edition="grand", revision=revision)["revision"] == revision
    assert client.open(edition="classic", revision=revision)["code"] == "bad_message"
    assert page_session(client)["revision"] == revision
