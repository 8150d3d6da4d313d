"""`blockfit verify`, on data that was changed behind the server's back."""

import pytest

from tests.server.forms import new_cookie
from tests.server.helpers import LONG_SEED, long_game, row_id
from tests.support.bot import Bot

pytestmark = pytest.mark.storage

_RUN, _LOG = "WHERE id={run}", "WHERE run_id={run}"
_OWN = "WHERE player_id={player}"
TAMPERING = [
    (f"UPDATE game_run SET score=score+1 {_RUN}", "score is"),
    (f"UPDATE game_run SET last='x' {_RUN}", "last is 'x'"),
    (f"UPDATE game_run SET clears='99' {_RUN}", "clears is '99'"),
    (f"UPDATE game_run SET seed=1 {_RUN}", "piece is"),
    (f"DELETE FROM game_command {_LOG} AND seq=5", "command 5 is missing"),
    (f"DELETE FROM game_command {_LOG} AND seq>100", "seq is 105, but the log gives 100"),
    (f"UPDATE game_command SET points=999 {_LOG} AND seq=2", "command 2: points is 999"),
    (f"UPDATE game_command SET col=50 {_LOG} AND seq=2", "command 2 (place) breaks the rules"),
    (f"UPDATE game_command SET op='dance' {_LOG} AND seq=2", "unknown op 'dance'"),
    (f"UPDATE game_checkpoint SET state='[]' {_LOG}", "checkpoint at command 100 differs"),
    (f"UPDATE game_checkpoint SET seq=200 {_LOG}", "past the end of the log"),
    (f"UPDATE game_record SET best=99999 {_OWN}", "best is 99999"),
    (f"UPDATE game_record SET stars='' {_OWN}", "stars is []"),
    (f"UPDATE game_record SET finished=7 {_OWN}", "counts of finished seeds"),
    (f"UPDATE game_record SET mode_bests='oops' {_OWN}", "cannot be read"),
    (f"DELETE FROM game_record {_OWN}", "best is 0"),
    (f"DELETE FROM game_ending {_OWN}", "finished is []"),
]


@pytest.fixture
def changeable_log(server):
    """Takes away the trigger that keeps the log append-only, for this test alone."""
    if server.backend == "postgres":
        query, table = "SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE tgname=%s", " ON game_command"
    else:
        query, table = "SELECT sql FROM sqlite_master WHERE name=%s", ""
    ((trigger,),) = server.sql(query, ["log_is_append_only"])
    server.sql(f"DROP TRIGGER log_is_append_only{table}")
    yield
    server.sql(trigger)


def test_verify_names_each_kind_of_tampering_and_nothing_else(server, connect, changeable_log):
    ending, players = Bot().careless(), []
    for _ in range(len(TAMPERING) + 1):
        client = connect(server, cookie=new_cookie())
        client.open()
        client.play(ending)
        client.open(seed=LONG_SEED)
        client.play(long_game()[:105])
        ((player, run),) = server.sql(
            f"SELECT player_id,id FROM game_run WHERE id={row_id(server, client.run)}"
        )
        players.append({"player": player, "run": run})
    client.open(fork={"run": client.run, "seq": 102})
    client.play(["undo", "restart"])
    for ids, (statement, _) in zip(players, TAMPERING, strict=False):
        server.sql(statement.format(**ids))

    result = server.manage("verify", check=False)

    assert (result.returncode, "Traceback" in result.stderr) == (1, False), result.stderr
    lines = result.stdout.splitlines()
    *reports, untouched = (
        [line for line in lines if line.startswith(f"player {ids['player']},")] for ids in players
    )
    for report, (_, expected) in zip(reports, TAMPERING, strict=True):
        assert expected in "\n".join(report)
    assert untouched == []
