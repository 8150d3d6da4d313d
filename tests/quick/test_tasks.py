"""Imports, merges, long forks and deletions go in short steps, and are all or nothing wherever they stop."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import msgspec
import pytest
from django.db import OperationalError

from game.limits import sizes
from game.players.pruning import prune
from game.players.transfer import clashes, finishing, merging, staging
from game.players.transfer.finishing import finish_abandoned
from game.store import tasks
from game.store.database import steps
from game.store.database.steps import COMMANDS_PER_STEP
from tests.server.forms import hints, link, logs_of, make_link, said, submit, upload
from tests.server.helpers import differences, new_id
from tests.support.export_files import CLASSIC, export_file, ordinary_run, saved_run
from tests.support.friend import Friend
from tests.support.width import by_width, sampled

LONG = 2 * COMMANDS_PER_STEP + 50
STEPS_APART = by_width(3, 1)


@pytest.fixture
def player(server):
    with Friend(server) as one:
        yield one


@contextmanager
def crash_at_step(monkeypatch, number):
    """From that step on nothing is written, as when the process has died. Yields whether it got that far."""
    real, counted, crashed = steps.step, itertools.count(), []

    def step():
        if next(counted) >= number:
            crashed.append(True)
            raise OperationalError("gone")
        return real()

    with monkeypatch.context() as patch:
        patch.setattr(steps, "step", step)
        patch.setattr(tasks.HeldTask, "discard_if_staging", lambda task: False)
        yield crashed


def recover(server):
    server.sql("UPDATE game_task SET held_until=0")
    finish_abandoned(*tasks.State)
    server.forget_log()
    owned = "SELECT player_id FROM game_device WHERE player_id IS NOT NULL"
    assert server.sql(f"SELECT id FROM game_player WHERE id NOT IN ({owned}) OR is_busy") == []


def two_histories():
    """Runs that are new, longer, shorter and parted, for a player who holds the first list."""
    longer, shorter, parted = new_id(), new_id(), new_id()
    held = [saved_run(["hint"] * count, run=run) for run, count in ((longer, 1), (shorter, 3), (parted, 3))]
    incoming = [
        saved_run(["hint"] * count, run=run) for run, count in ((longer, 3), (shorter, 1), (parted, 3))
    ]
    incoming[2]["commands"][1][0] = "other"
    return [*held, ordinary_run(1)], [*incoming, ordinary_run(2)]


def by_import(owner, other, file):
    return lambda: upload(owner, file)


def by_link(owner, other, file):
    upload(other, file).raise_for_status()
    path = make_link(owner)
    return lambda: submit(other, path)


@pytest.mark.early
@pytest.mark.slow
@sampled("join", [by_import, by_link], 1)
def test_a_merge_that_dies_at_any_step_ends_whole_or_not_at_all(server, monkeypatch, join):
    held, incoming = two_histories()
    extras = {"together": {"name": "Tile Owl", "days": ["2020-01-01"]}}
    outcomes = []
    for number in itertools.count(0, STEPS_APART):
        with Friend(server) as owner, Friend(server) as other:
            upload(owner, export_file(held)).raise_for_status()
            before, begin = owner.everything(), join(owner, other, export_file(incoming, **extras))
            with crash_at_step(monkeypatch, number) as crashed:
                begin()
            recover(server)
            outcomes.append(owner.everything())
            if not crashed:
                break
    whole = outcomes[-1]
    assert sorted(map(len, whole["logs"].values()))[:4] == [3, 3, 3, 3]
    assert (whole["name"], whole["days"], whole["finished"]) == ("Tile Owl", ["2020-01-01"], 2)
    assert all(outcome in (before, whole) for outcome in outcomes)
    assert outcomes.count(whole) > 5
    assert server.manage("verify").returncode == 0


@pytest.mark.slow
def test_a_deletion_that_dies_at_any_step_hides_everything_at_once_and_is_finished(server, monkeypatch):
    file = export_file([saved_run(["hint"] * LONG), ordinary_run(3)])
    for number in itertools.count(0, STEPS_APART):
        with Friend(server, "Tile Owl") as owner, Friend(server) as stranger:
            upload(owner, file).raise_for_status()
            run = owner.open()["run"]
            watch = owner.share("watch")
            with crash_at_step(monkeypatch, number) as crashed:
                submit(owner, "/data/delete/")
            assert owner.open()["code"] == "revoked"
            assert stranger.http.get(watch).status_code == 404
            recover(server)
            assert server.sql("SELECT id FROM game_run WHERE uuid=%s OR seq=%s", [run, LONG]) == []
        if not crashed:
            break
    assert number > 3


@pytest.mark.storage
def test_deleting_removes_what_an_interrupted_import_had_staged(server, monkeypatch, player):
    staged = saved_run(["hint"] * LONG)
    with crash_at_step(monkeypatch, 2):
        upload(player, export_file([staged]))
    server.forget_log()
    assert server.sql("SELECT seq FROM game_run WHERE uuid=%s", [staged["run"]])
    submit(player, "/data/delete/")
    assert server.sql("SELECT seq FROM game_run WHERE uuid=%s", [staged["run"]]) == []


@contextmanager
def paused_in(monkeypatch, owner, name, action):
    """Runs the action in a thread, and holds it at that function for the `with` block."""
    real, reached, resumed = getattr(owner, name), threading.Event(), threading.Event()

    def pausing(*args):
        reached.set()
        assert resumed.wait(60)
        return real(*args)

    monkeypatch.setattr(owner, name, pausing)
    with ThreadPoolExecutor() as pool:
        result = pool.submit(action)
        try:
            assert reached.wait(60)
            yield result
        finally:
            resumed.set()


@pytest.mark.storage
def test_while_a_merge_replays_others_play_and_its_own_player_sees_no_half(server, monkeypatch, player):
    monkeypatch.setattr(sizes, "MERGE_WAIT_SECONDS", 0.2)
    held, incoming = two_histories()
    upload(player, export_file(held)).raise_for_status()
    player.open()
    with Friend(server) as other, Friend(server) as phone:
        linking = by_link(player, phone, export_file(incoming))
        with paused_in(monkeypatch, merging, "_recount", linking) as linked:
            hints(other, new_id(), "ab")
            assert player.command("hint")["code"] == "unavailable"
            assert [player.http.get(path).status_code for path in ("/runs/", "/data/export/")] == [503, 503]
        assert linked.result().status_code == 302
    assert player.command("hint")["type"] == "accepted"


@pytest.mark.storage
def test_a_move_made_during_a_short_merge_waits_for_it(server, monkeypatch, player):
    player.open()
    with ThreadPoolExecutor() as pool:
        with paused_in(
            monkeypatch, merging, "move_records", lambda: upload(player, export_file([ordinary_run(1)]))
        ):
            moving = pool.submit(player.command, "hint")
            with Friend(server) as other:
                hints(other, new_id(), "abc")
            assert not moving.done()
        assert moving.result()["type"] == "accepted"


@pytest.mark.storage
def test_an_import_shows_its_progress_to_its_own_device_and_a_deletion_stops_it(server, monkeypatch, player):
    def percent(client):
        return client.http.get("/data/import/progress/").json()["percent"]

    monkeypatch.setattr(tasks, "_RENEW_SECONDS", 0)
    run = ordinary_run(1)
    with Friend(server) as other:
        with paused_in(
            monkeypatch, staging.Stager, "finish", lambda: upload(player, export_file([run]))
        ) as importing:
            assert (percent(player), percent(other)) == (95, None)
            submit(player, "/data/delete/")
        assert "was stopped" in said(importing.result())
    assert percent(player) is None
    assert server.sql("SELECT id FROM game_run WHERE uuid=%s", [run["run"]]) == []


@pytest.mark.storage
def test_a_long_fork_is_the_same_as_a_short_one_and_becomes_the_current_run(server, player):
    source = saved_run([(0, 0, 0), *["undo", "redo"] * COMMANDS_PER_STEP, "hint"])
    upload(player, export_file([source])).raise_for_status()
    length = len(source["commands"]) - 1
    fork = player.open(fork={"run": source["run"], "seq": length})
    assert (fork["seq"], fork["state"]["undos"], fork["state"]["practice"]) == (
        length,
        COMMANDS_PER_STEP,
        True,
    )
    assert player.boot("/")["session"]["run"] == fork["run"]
    assert logs_of(player)[fork["run"]] == logs_of(player)[source["run"]][:length]
    assert player.command("undo")["type"] == "accepted"
    assert differences(server, fork) == []
    assert server.sql("SELECT player_id FROM game_task") == []


def test_a_long_fork_that_dies_leaves_nothing_and_can_be_asked_for_again(server, monkeypatch, player):
    source = saved_run(["hint"] * LONG)
    upload(player, export_file([source])).raise_for_status()
    run, fork = new_id(), {"run": source["run"], "seq": LONG}
    with crash_at_step(monkeypatch, 3):
        assert player.open(run, fork=fork)["code"] == "unavailable"
    assert run not in logs_of(player)
    recover(server)
    assert player.open(run, fork=fork)["seq"] == LONG


@pytest.mark.storage
def test_links_both_ways_at_once_and_a_deletion_leave_one_whole_player_or_none(server):
    for is_deleting in (False, True) * 3:
        with Friend(server) as one, Friend(server) as two, ThreadPoolExecutor() as pool:
            runs = {device: device.open()["run"] for device in (one, two)}
            for device in (one, two):
                device.play(["hint"])
            requests = [
                (one, make_link(two)),
                (one, "/data/delete/") if is_deleting else (two, make_link(one)),
            ]
            moves = [pool.submit(device.command, "hint") for device in (one, two)]
            statuses = [response.status_code for response in pool.map(lambda sent: submit(*sent), requests)]
            verdicts = {move.result().get("code", "accepted") for move in moves}
            assert max(statuses) < 500
            if is_deleting:
                assert verdicts <= {"accepted", "revoked"}
                assert server.sql("SELECT id FROM game_run WHERE uuid=%s", [runs[one]]) == []
            else:
                assert (verdicts, statuses.count(302)) == ({"accepted"}, 1)
                assert {run: len(log) for run, log in logs_of(one).items()} == dict.fromkeys(runs.values(), 2)


@pytest.mark.storage
def test_two_devices_that_hold_many_of_the_same_runs_keep_each_once(server, player):
    file = export_file([ordinary_run(seed) for seed in range(25)])
    with Friend(server) as other:
        for device in (player, other):
            upload(device, file).raise_for_status()
        before = player.everything()
        link(player, other)
        assert other.everything() == before
        assert differences(server, other.open()) == []


def test_a_run_that_was_only_opened_before_a_link_takes_its_first_move_after_it(server, player):
    hints(player, new_id(), "a")
    with Friend(server) as other:
        other.open()
        link(player, other)
        assert other.boot("/")["session"]["run"] == player.run
        assert other.command("hint")["type"] == "accepted"


def test_a_file_that_fills_a_long_row_of_derived_ids_costs_few_comparisons_a_run(monkeypatch, player):
    ids = [new_id()]
    first_command = saved_run(["hint"])["commands"][0][0]
    while len(ids) < 40:
        ids.append(clashes.derived_run_id(f"{ids[-1]} 1 {first_command}"))
    upload(player, export_file([saved_run(["hint"], 1, run=run) for run in ids])).raise_for_status()
    real, compared = clashes._common_length, []
    monkeypatch.setattr(clashes, "_common_length", lambda *runs: compared.append(runs) or real(*runs))
    assert said(upload(player, export_file([saved_run(["hint"], 2, run=ids[0])]))).startswith("Imported 1 of")
    assert (len(compared), len(logs_of(player))) == (10, 41)


@pytest.mark.storage
def test_an_import_whose_merge_is_taken_over_says_what_it_brought(server, monkeypatch, player):
    real = merging.merge

    def too_slow(task):
        monkeypatch.setattr(finishing, "merge", real)
        recover(server)
        return real(task)

    held = ordinary_run(1)
    upload(player, export_file([held])).raise_for_status()
    monkeypatch.setattr(finishing, "merge", too_slow)
    assert said(upload(player, export_file([held, ordinary_run(2)]))).startswith("Imported 1 of")
    assert len(logs_of(player)) == 2


@pytest.mark.storage
def test_a_task_that_keeps_failing_does_not_keep_the_others_waiting(server, monkeypatch):
    failing, waiting = (tasks.begin_staging("").player_id for _ in range(2))
    server.sql("UPDATE game_task SET held_until=0")
    real = finishing.erase

    def erase(task):
        if task.player_id == failing:
            raise ValueError("damaged")
        real(task)

    with monkeypatch.context() as patch:
        patch.setattr(finishing, "erase", erase)
        for _ in range(2):
            with pytest.raises(ValueError, match="damaged"):
                finish_abandoned(*tasks.State)
            server.sql("UPDATE game_task SET held_until=1 WHERE player_id=%s", [failing])
    assert server.sql("SELECT id FROM game_player WHERE id=%s", [waiting]) == []
    recover(server)


@pytest.mark.storage
def test_pruning_spares_an_unused_edition_that_an_import_is_about_to_use(server, monkeypatch, player):
    rules = msgspec.to_builtins(CLASSIC.rules) | {"id": "returning"}
    file = export_file([saved_run(["hint"], revision="r")], {"r": rules})
    with Friend(server) as earlier:
        upload(earlier, file).raise_for_status()
        submit(earlier, "/data/delete/")
    server.sql("UPDATE game_edition SET imported=1 WHERE slug='returning'")
    with paused_in(monkeypatch, staging.Stager, "finish", lambda: upload(player, file)) as importing:
        prune()
    assert said(importing.result()).startswith("Imported 1 of")
