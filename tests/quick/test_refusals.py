"""Every refusal names its reason and changes nothing. test_outages.py has `unavailable`."""

import pytest

from game.players.identity import COOKIE_NAME, hash_token
from tests.server.helpers import OFF_THE_BOARD, fingerprint, heartbeat, new_id, opening, verdicts
from tests.support.bot import Bot

BAD_COMMAND_FIELDS = {
    "type": ["dance", 3, None],
    "run": ["not-a-uuid", f"{new_id()}\n", 7, None],
    "seq": ["1", 1.5, True, None],
    "prev": [0, None, "x" * 33],
    "id": ["", "x" * 33, "a b", "a/b", "é", "a\n", "a\0", 5],
    "op": ["rotate", 1, None],
    "slot": ["0", 0.5, False, None],
    "row": [[0], None],
    "col": [{}, None],
    "ms": [-1, 2**31, "5", 1.5],
    "age": [-1, "5"],
}
BAD_OPEN_FIELDS = {
    "edition": ["nonesuch", "", "a\0", 3],
    "revision": ["0" * 16, 3],
    "mode": ["turbo", 3],
    "seed": [-1, 2**32, "7", 7.5, True],
    "since": [-1, "0"],
    "fork": ["run", {}, {"run": new_id()}, {"run": new_id(), "seq": -1}],
}


@pytest.fixture
def refusals(server, player):
    """Sends messages that must change nothing, and returns their codes."""

    def send(*messages, sender=player):
        before = fingerprint(server)
        replies = sender.exchange(messages)
        assert fingerprint(server) == before
        assert all(reply["type"] == "refused" and reply["message"] for reply in replies), replies
        return verdicts(replies)

    return send


def varied(message, fields):
    return [message | {name: value} for name, values in fields.items() for value in values]


def revoke(server, client):
    token = client.cookie.partition(f"{COOKIE_NAME}=")[2].partition(";")[0]
    server.sql("UPDATE game_device SET player_id=NULL WHERE token_hash=%s", [hash_token(token)])


def test_a_refusal_names_the_command_and_where_the_log_stands(player):
    player.open()
    player.command("hint", id="one")
    reply = player.command(OFF_THE_BOARD, id="two")
    assert reply.pop("message")
    named = {"run": player.run, "id": "two", "code": "does_not_fit"}
    assert reply == {"type": "refused", "seq": 1, "last": "one", **named}
    assert player.command("rotate", id="two").items() >= {"seq": 1, "last": "one", "id": "two"}.items()


def test_a_wrong_or_missing_field_is_a_bad_message_and_play_goes_on(player, refusals):
    player.open()
    good = player.message((0, 0, 0))
    bad = varied(good, BAD_COMMAND_FIELDS) + varied(opening(), BAD_OPEN_FIELDS)
    bad += [{name: good[name] for name in good if name != missing} for missing in good]
    bad += [None, 5, [], {}, '"text"']
    assert refusals(*bad) == ["bad_message"] * len(bad)
    assert player.send(good)["type"] == "accepted"


def test_a_placement_that_does_not_fit_is_refused(player, refusals):
    player.open()
    player.play([(0, 0, 0)])
    taken_square, empty_slot, overhang = (1, 0, 0), (0, 5, 5), (1, 6, 0)
    out_of_range = [(3, 0, 5), (-1, 0, 5), (1, -1, 5), (1, 0, -1), (1, 10, 0), (1, 0, 10), (1, 2**40, 0)]
    spots = [taken_square, empty_slot, overhang, *out_of_range]
    assert refusals(*(player.message(spot, ms=999) for spot in spots)) == ["does_not_fit"] * len(spots)


def test_a_new_run_has_nothing_to_undo_or_redo(player, refusals):
    player.open()
    assert refusals(player.message("undo"), player.message("redo")) == ["nothing_to_undo", "nothing_to_redo"]


def test_an_ended_run_refuses_placements_and_hints_but_can_be_undone(player, refusals):
    player.open()
    player.play(Bot().careless())
    assert refusals(*map(player.message, [(0, 0, 0), OFF_THE_BOARD, "hint"])) == ["run_over"] * 3
    assert player.command("undo")["state"]["over"] is False


def test_no_hints_mode_refuses_help_ahead_of_other_reasons(player, refusals):
    player.open(mode="pure")
    assert refusals(*map(player.message, ["undo", "redo", "hint"])) == ["not_allowed"] * 3
    player.play(Bot().careless())
    assert refusals(*map(player.message, ["undo", "redo", "hint"])) == ["not_allowed"] * 3
    assert player.command("restart")["type"] == "accepted"


def test_both_seq_and_prev_must_continue_the_log(player, refusals):
    player.open()
    first, _ = player.play(["hint", "hint"])
    wrong = {"seq": [-1, 0, 1, 2, 4, 2**40], "prev": ["", "other", first["id"]]}
    messages = [*varied(player.message("hint"), wrong), player.message("hint", seq=2, id=first["id"])]
    assert refusals(*messages) == ["out_of_sync"] * len(messages)


def test_a_fork_beyond_the_log_is_out_of_sync(player, refusals):
    assert refusals(opening(fork={"run": player.open()["run"], "seq": 1})) == ["out_of_sync"]


@pytest.mark.parametrize("has_played", [False, True])
def test_a_run_that_the_player_lacks_is_unknown(player, refusals, has_played):
    if has_played:
        player.open()
    run = new_id()
    messages = [{"type": "open", "run": run}, {"type": "heartbeat", "run": run}]
    messages += [player.message("hint", run=run), opening(fork={"run": run, "seq": 0})]
    assert refusals(*messages) == ["unknown_run"] * 4


@pytest.mark.parametrize("cookie", ["", f"{COOKIE_NAME}=short"])
def test_without_a_cookie_there_is_no_player(server, connect, player, refusals, cookie):
    player.open()
    messages = [opening(), player.message("hint"), {"type": "heartbeat", "run": player.run}]
    assert refusals(*messages, sender=connect(server, player.transport, cookie=cookie)) == ["no_player"] * 3


def test_a_revoked_device_is_refused_even_on_a_socket_already_open(server, player, refusals):
    player.open()
    logged = player.message("hint")
    player.send(logged)
    revoke(server, player)
    assert refusals(opening(), opening(player.run), player.message("hint"), logged) == ["revoked"] * 4
    assert heartbeat(player).items() >= {"code": "revoked", "seq": 0, "last": ""}.items()


def test_checks_go_format_player_run_duplicate_sync_rules(server, connect, player):
    nobody = connect(server, player.transport, cookie="")
    player.open()
    player.command("hint", id="logged")
    wrong = player.message(OFF_THE_BOARD, op="rotate", run=new_id(), seq=1, id="logged", prev="wrong")
    replies = [nobody.send(wrong), nobody.send(wrong := wrong | {"op": "place"}), player.send(wrong)]
    for mend in ({"run": player.run}, {"seq": 2, "id": "new"}, {"prev": "logged"}):
        replies.append(player.send(wrong := wrong | mend))
    order = ["bad_message", "no_player", "unknown_run", "accepted", "out_of_sync", "does_not_fit"]
    assert verdicts(replies) == order
    assert nobody.open(edition="nonesuch")["code"] == "bad_message"
