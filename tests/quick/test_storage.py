"""What one player may keep, and that all of it comes back from an export."""

import json
from datetime import timedelta

import msgspec
import pytest

from game.limits import allowances, sizes
from game.rules import run as rules
from game.rules.edition_file import edition_from
from game.store.editions import store_edition
from tests.server.forms import export, hints, link, logs_of, make_link, said, submit, upload
from tests.server.helpers import LONG_SEED, differences, long_game, new_id
from tests.support.bot import Bot
from tests.support.export_files import CLASSIC, export_file, saved_run
from tests.support.friend import BOARD, Friend
from tests.support.width import sampled

RULES = msgspec.to_builtins(CLASSIC.rules)


@pytest.fixture
def player(server):
    with Friend(server) as one:
        yield one


@pytest.fixture
def other(server):
    with Friend(server) as one:
        yield one


def is_full(reply, what):
    return reply.get("code") == "limit" and what in reply["message"]


@pytest.mark.storage
def test_moves_forks_imports_and_links_all_stop_at_the_most_commands(server, monkeypatch, player, other):
    monkeypatch.setattr(sizes, "COMMANDS_PER_PLAYER", 5)
    hints(player, new_id(), "abc")
    assert is_full(player.open(fork={"run": player.run, "seq": 3}), "5 saved moves")
    assert "5 saved moves" in said(upload(player, export_file([saved_run(["hint"] * 3)])))
    hints(other, new_id(), "abc")
    path = make_link(player)
    assert "5 saved moves" in submit(other, path).text
    assert other.http.get(path).status_code == 200
    upload(player, export_file([saved_run(["hint"])])).raise_for_status()
    assert player.command("hint")["type"] == "accepted"
    assert is_full(player.command("hint"), "5 saved moves")
    assert differences(server, player.open(player.run)) == []


def test_a_full_player_s_export_imports_here_and_elsewhere_and_the_two_can_link(monkeypatch, player, other):
    monkeypatch.setattr(sizes, "COMMANDS_PER_PLAYER", 4)
    monkeypatch.setattr(sizes, "RUNS_PER_PLAYER", 2)
    for _ in range(2):
        hints(player, new_id(), "ab")
    assert is_full(player.open(), "2 games")
    assert "2 games" in player.reads("/daily/classic/")
    file = export(player).content
    assert [said(upload(each, file))[:10] for each in (player, other)] == ["All of the", "Imported 2"]
    link(player, other)
    assert len(logs_of(other)) == 2


def test_a_player_who_is_already_over_a_limit_can_still_open_export_and_delete(monkeypatch, player):
    hints(player, new_id(), "abc")
    monkeypatch.setattr(sizes, "COMMANDS_PER_PLAYER", 1)
    monkeypatch.setattr(sizes, "RUNS_PER_PLAYER", 0)
    assert player.open(player.run)["seq"] == 3
    assert logs_of(player) == {player.run: list("abc")}
    assert submit(player, "/data/delete/").status_code == 302


def test_linking_to_a_new_player_does_not_bring_a_new_allowance_of_forks(monkeypatch, player, other):
    monkeypatch.setattr(allowances, "forked_commands", allowances.Allowance(4, 10**6, "forked commands"))
    hints(player, source := new_id(), "abc")
    assert player.open(fork={"run": source, "seq": 3})["seq"] == 3
    link(other, player)
    for device in (player, other):
        assert is_full(device.open(fork={"run": source, "seq": 2}), "forked commands")
    assert other.open(fork={"run": source, "seq": 1})["seq"] == 1


def test_new_players_at_one_address_share_an_allowance_of_imported_commands(monkeypatch, player, other):
    monkeypatch.setattr(allowances, "imported_commands", allowances.Allowance(5, 10**6, "imported moves"))
    file = export_file([saved_run(["hint"] * 3)])
    assert [upload(each, file).status_code for each in (player, other)] == [200, 429]


@pytest.mark.storage
def test_verify_notices_a_wrong_count_of_commands(server, player):
    hints(player, new_id(), "ab")
    session = player.open(player.run)
    server.sql("UPDATE game_player SET commands=7 WHERE key=%s", [session["player"]])
    (line,) = differences(server, session)
    assert "7 commands are counted, but the logs hold 2" in line
    submit(player, "/data/delete/")


def file_of_editions(numbers):
    editions = {f"r{number}": RULES | {"title": f"Mine {number}"} for number in numbers}
    return export_file([saved_run(["hint"], revision=name) for name in editions], editions)


def test_runs_on_many_revisions_come_back_up_to_the_limit(monkeypatch, player, other):
    monkeypatch.setattr(sizes, "REVISIONS_PER_PLAYER", 60)
    upload(player, file_of_editions(range(60))).raise_for_status()
    upload(other, export(player).content).raise_for_status()
    assert logs_of(other) == logs_of(player)
    assert "60 editions" in said(upload(player, file_of_editions([60])))
    assert is_full(player.open(), "60 editions")


def test_bonuses_that_no_board_can_reach_are_not_kept(server, player):
    huge = RULES | {"line_bonus": [*RULES["line_bonus"], *[1] * 255_000]}
    run = saved_run(Bot().careless(), revision="huge")
    upload(player, export_file([run], {"huge": huge})).raise_for_status()
    assert len(player.open(run["run"])["rules"]["line_bonus"]) == 32
    assert all(len(str(spec)) < 10_000 for (spec,) in server.sql("SELECT spec FROM game_edition"))


def test_such_an_edition_stored_earlier_keeps_its_revision_and_its_export_changes_nothing(player):
    stored = edition_from(RULES | {"id": "huge", "line_bonus": [*RULES["line_bonus"], *[1] * 100]})
    store_edition(stored, imported=True)
    assert player.open(edition="huge", revision=stored.revision)["revision"] == stored.revision
    player.play(["hint"])
    assert said(upload(player, export(player).content)).endswith("here already.")


@sampled("is_from_format_1", [False, True], 1)
def test_days_in_a_row_come_along_and_rank_nowhere(server, today, player, other, friend, is_from_format_1):
    for _ in range(3):
        server.next_day()
        player.finish_daily()
    file = export(player).json()
    if is_from_format_1:
        del file["together"]["days"]
    file["together"]["dailies"].append({"day": "2999-01-01"})
    for _ in range(2):
        upload(other, json.dumps(file).encode()).raise_for_status()
    assert "3 days in a row" in other.reads(BOARD)
    assert other.post(BOARD).status_code == 400
    assert other.everything()["days"] == player.everything()["days"]
    assert server.sql("SELECT count(*) FROM game_attempt WHERE imported")[0][0] == 3
    submit(other, "/data/delete/")
    assert server.sql("SELECT count(*) FROM game_attempt WHERE imported")[0][0] == 0
    upload(third := friend(), json.dumps(file | {"runs": []}).encode()).raise_for_status()
    assert "3 days in a row" in third.reads(BOARD)
    submit(third, "/data/delete/")
    assert server.sql("SELECT count(*) FROM game_importedday")[0][0] == 0


@pytest.mark.storage
@pytest.mark.parametrize("age", [0, 3_000])
def test_a_run_played_while_the_clock_was_ahead_does_not_stay_current(server, today, player, age):
    hints(player, chosen := new_id(), "a")
    server.set_time(server.now + timedelta(days=2))
    hints(player, new_id(), "a")
    server.set_time(server.now - timedelta(days=2) + timedelta(minutes=1))
    player.open(chosen, age=age)
    assert player.boot("/")["session"]["run"] == chosen


def test_an_undo_replays_a_few_placements_however_deep_the_run_is(monkeypatch):
    bot, real, replayed = Bot(seed=LONG_SEED), rules.place, []
    bot.play(*long_game(), "undo")
    assert bot.state["undoable"] > 150
    monkeypatch.setattr(rules, "place", lambda *args: replayed.append(1) or real(*args))
    while bot.state["undoable"]:
        replayed.clear()
        bot.play("undo")
        assert len(replayed) < 16
