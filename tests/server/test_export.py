"""An export file on its way from one server to another."""

from tests.server.forms import export, upload
from tests.server.helpers import LONG_SEED, long_game
from tests.support.bot import Bot


def test_a_file_from_sqlite_gives_the_same_runs_and_records_on_postgres(
    sqlite_server, postgres_server, connect
):
    leaver, arriver = connect(sqlite_server), connect(postgres_server)
    runs = [leaver.open()["run"]]
    leaver.play(Bot().careless())
    runs.append(leaver.open(seed=LONG_SEED)["run"])
    leaver.play(long_game())
    runs.append(leaver.open(fork={"run": leaver.run, "seq": 120})["run"])
    leaver.command("undo", ms=90_000)
    file = export(leaver).content
    upload(arriver, file).raise_for_status()
    assert export(arriver).content == file
    for run in runs:
        assert arriver.open(run) | {"player": ""} == leaver.open(run) | {"player": ""}
