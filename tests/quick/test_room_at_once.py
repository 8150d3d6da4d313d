"""Things that happen to one room at the same moment."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.store.players import PlayerRef
from game.together.race.store import hosting
from tests.server.forms import link
from tests.support.process import PATIENCE
from tests.support.room_actions import act, begin_round, labels, open_room, play_round, results, room_at

pytestmark = pytest.mark.storage


def at_once(*jobs):
    ready = threading.Barrier(len(jobs))

    def run(job):
        ready.wait(PATIENCE)
        return job()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))


def test_a_rush_fills_each_seat_once_and_starts_one_round(site, friend):
    host = friend()
    race = open_room(host, seats=3, rounds=3, friendly_names="on")
    answers = at_once(*(partial(friend().post, race, action="join") for _ in range(6)))
    assert sorted(answer.status_code for answer in answers) == [302] * 3 + [400] * 3
    assert len(set(labels(race))) == 3
    play_round(site, host, race, {})
    at_once(*[partial(act, host, race, "start")] * 4)
    assert (room_at(race).race.round, site.sql("SELECT count(*) FROM game_pastround")) == (2, [(3,)])


def test_moves_the_host_a_deletion_and_a_link_all_get_through(site, friend):
    host, leaver, twin, *movers = (friend("Sam") for _ in range(6))
    race = open_room(host, leaver, twin, *movers, rounds=2)
    begin_round(site, host, race)
    bots = {player: player.sit(race) for player in movers}
    moves = {player: bot.careful(12) for player, bot in bots.items()}
    chosen = room_at(race).entrants[-1].id

    def play(player):
        for move in moves[player]:
            assert player.command(move)["type"] == "accepted"

    def run_the_room():
        for number in range(6):
            act(host, race, "rename", racer=chosen, name=f"Name {number}")
        site.skip(minutes=3)
        act(host, race, "start")

    at_once(
        *(partial(play, player) for player in movers),
        run_the_room,
        partial(leaver.post, "/data/delete/"),
        partial(link, movers[0], twin),
    )
    assert {row[1] for row in results(host, race)} == {
        "A player who left",
        "Sam (3)",
        "Sam (4)",
        "Sam (2)",
        "Name 5",
    }
    site.manage("verify")
    assert "deadlock" not in site.log


def test_a_new_round_takes_the_players_then_the_race_and_only_then_writes(site, friend):
    """On PostgreSQL, any other order could deadlock with the writer, which holds players first."""
    host = friend()
    path = open_room(host, friend(), friend(), rounds=2)
    play_round(site, host, path, {})
    race = room_at(path).row
    with CaptureQueriesContext(connection) as queries:
        hosting.start(race, PlayerRef(race.host_id, ""))
    statements = [query["sql"] for query in queries]
    players, room, write = (
        next(index for index, statement in enumerate(statements) if statement.startswith(start))
        for start in ('SELECT "game_player"', 'SELECT "game_race".', ("INSERT", "UPDATE"))
    )
    assert players < room < write
    for lock in (players, room):
        assert statements[lock].endswith("FOR NO KEY UPDATE") == (site.backend == "postgres")
