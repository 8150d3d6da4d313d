"""What a scheduled backup of a large site costs someone who is playing."""

import time

from tests.benchmarks.rig import BACKENDS, serving
from tests.benchmarks.transfers import another_player
from tests.support.bot import Bot
from tests.support.client import Client

COPIES = 25_000
MOVES = 20
_PATIENCE_SECONDS = 60
_ASK = "from game.owner.backups.service import ask_for_backup; ask_for_backup()"


def fill(server):
    """Lengthens one run's log with copies of its moves. A backup copies rows, and replays none."""
    with Client(server.url) as player:
        player.open()
        player.play(Bot().careful(MOVES))
    call = "from game.models import Command; print(*(f.column for f in Command._meta.concrete_fields))"
    columns = server.manage("shell", "--no-imports", "-c", call).stdout.splitlines()[-1].split()
    changed = {"seq": f"seq + n * {MOVES}", "command_id": "command_id || n"}
    names = ", ".join(f'"{name}"' for name in columns)
    values = ", ".join(changed.get(name, f'"{name}"') for name in columns)
    server.sql(
        f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {COPIES - 1}) "
        f"INSERT INTO game_command ({names}) SELECT {values} FROM game_command, copies"
    )
    server.sql("CHECKPOINT" if server.postgres else "PRAGMA wal_checkpoint(TRUNCATE)")


def measure():
    for backend, name in BACKENDS.items():
        with serving(backend) as server:
            fill(server)
            with another_player(server) as report:
                server.manage("shell", "--no-imports", "-c", _ASK)
                deadline = time.monotonic() + _PATIENCE_SECONDS
                while "Made the backup" not in server.log:
                    assert time.monotonic() < deadline and "No backup" not in server.log, server.log
                    time.sleep(0.2)
                time.sleep(1)  # SQLite now catches up on its journal.
            (file,) = (server.data_dir / "backups").iterdir()
            megabytes = file.stat().st_size / 2**20
            yield f"A backup of {COPIES * MOVES:,} moves, {name}", f"{megabytes:.0f} MB in {report[0]}"
