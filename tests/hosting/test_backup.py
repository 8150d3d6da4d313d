import gzip
import io
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.core.management import CommandError, call_command

from game.backup.file import Rows, read_backup, write_backup
from game.backup.schema import latest_migration
from tests.support.bot import Bot
from tests.support.process import wait_until
from tests.support.width import sampled


def rows_in(content):
    """Whatever their order, and that of the keys in their JSON."""

    def plain(value):
        if isinstance(value, dict):
            return sorted((key, plain(inner)) for key, inner in value.items())
        return [plain(inner) for inner in value] if isinstance(value, list) else value

    parts = read_backup(io.BytesIO(content))
    return sorted(f"{part.table} {plain(row)}" for part in parts for row in part.rows)


def piped(server, *args, content=b""):
    return subprocess.run(
        [server.program, *args], env=server.env, input=content, capture_output=True, check=True
    )


@contextmanager
def playing(players):
    """Keeps each player moving, and gives their bots."""
    bots, stop = [Bot() for _ in players], threading.Event()

    def play(player, bot):
        player.open()
        while not stop.is_set():
            player.play(bot.careful(1))

    with ThreadPoolExecutor() as pool:
        games = [pool.submit(play, *pair) for pair in zip(players, bots, strict=True)]
        try:
            wait_until(lambda: all(player.seq > 20 for player in players), "play to begin")
            yield bots
        finally:
            stop.set()
    for game in games:
        game.result()


@sampled(("old", "new"), [("sqlite", "postgres"), ("postgres", "sqlite")])
def test_a_backup_made_under_load_moves_a_site_to_the_other_database(
    old, new, start_server, connect, tmp_path
):
    source, target = start_server(old), start_server(new, start=False, migrates=False)
    target.sql("DELETE FROM game_backupplan")  # A new site has none. One that has keeps a mark of its own.
    file = tmp_path / "site.backup"
    finisher = connect(source)
    finisher.open(seed=3)
    record = finisher.play(Bot(seed=3).careless())[-1]["record"]
    players = [connect(source, transport) for transport in ("websocket", "websocket", "http")]
    with playing(players) as bots:
        before = [player.seq for player in players]
        assert "Saved" in source.manage("backup", file).stderr
    assert file.stat().st_mode & 0o077 == 0

    assert b"Checked" in piped(target, "restore", "-", content=file.read_bytes()).stderr
    assert rows_in(piped(target, "backup", "-").stdout) == rows_in(file.read_bytes())
    target.start()
    assert connect(target, cookie=finisher.cookie).open(finisher.run)["record"] == record
    for player, bot, earliest in zip(players, bots, before, strict=True):
        returned, replayed = connect(target, cookie=player.cookie), Bot()
        returned.open(player.run)
        assert earliest <= returned.seq < player.seq
        replayed.play(*bot.commands[: returned.seq])
        assert returned.state == replayed.state
        returned.play(replayed.careful(2))
    newcomer = connect(target)
    newcomer.open()
    newcomer.play(Bot().careless())
    assert "5 runs of 5 players: everything matches" in target.manage("verify").stdout


def test_restore_replaces_a_played_site_only_when_forced_and_only_whole(
    backend, start_server, connect, tmp_path
):
    server, good, bad = start_server(backend), tmp_path / "good", tmp_path / "bad"
    player, bot = connect(server), Bot()
    player.open()
    player.play(bot.careful(2))
    server.manage("backup", good)
    player.play(bot.careful(3))
    server.stop()
    parts = read_backup(io.BytesIO(good.read_bytes()))
    bad.write_bytes(packed(*(part for part in parts if part.table != "game_player")))

    assert "Add --force" in server.manage("restore", good, check=False).stderr
    assert "Nothing was changed" in server.manage("restore", "--force", bad, check=False).stderr
    assert server.sql("SELECT seq FROM game_run") == [(5,)]
    server.manage("restore", "--force", good)
    assert server.sql("SELECT seq FROM game_run") == [(2,)]


def test_backup_will_not_take_the_place_of_the_database(sqlite_server):
    result = sqlite_server.manage("backup", sqlite_server.data_dir / "blockfit.sqlite3", check=False)
    assert "exists and is not a backup" in result.stderr
    assert sqlite_server.sql("PRAGMA quick_check") == [("ok",)]


def test_backup_of_the_wrong_folder_is_not_mistaken_for_an_empty_site(start_server, tmp_path):
    result = start_server(start=False).manage("backup", tmp_path / "file", check=False)
    assert "Check BLOCKFIT_DATA_DIR and DATABASE_URL" in result.stderr
    assert not (tmp_path / "file").exists()


def packed(*parts, migration=None):
    file = io.BytesIO()
    write_backup(file, parts, migration or latest_migration())
    return file.getvalue()


WHOLE = packed(Rows("game_player", ["id", "key", "created"], [[n, f"key{n}", n] for n in range(1, 200)]))
TEXT = gzip.decompress(WHOLE)
FAULTY = {
    "cut in the middle": (WHOLE[:-100], "cut short"),
    "cut in its last bytes": (WHOLE[:-3], "cut short"),
    "without its last line": (gzip.compress(b"".join(TEXT.splitlines(True)[:-1])), "cut short"),
    "with a flipped byte": (WHOLE[:300] + bytes([WHOLE[300] ^ 255]) + WHOLE[301:], "damaged"),
    "with an edited row": (gzip.compress(TEXT.replace(b"key7", b"key8")), "checksum"),
    "joined to another": (WHOLE + WHOLE, "damaged"),
    "with rubbish after it": (WHOLE + b"Saved 199 rows\n", "damaged"),
    "empty": (b"", "not a Block Fit backup"),
    "a database": (b"SQLite format 3\0", "not a Block Fit backup"),
    "another gzip": (gzip.compress(b"-- PostgreSQL database dump\n"), "not a Block Fit backup"),
    "in a newer format": (gzip.compress(TEXT.replace(b'"version":1', b'"version":2')), "upgrade"),
    "from a newer migration": (packed(migration="9999_future"), "upgrade"),
    "with a newer table": (packed(Rows("game_future", ["id"], [[1]])), "upgrade"),
    "with a newer column": (packed(Rows("game_player", ["id", "future"], [[1, 2]])), "upgrade"),
}


@pytest.mark.parametrize("fault", FAULTY)
def test_a_faulty_file_is_refused_before_the_database_is_touched(fault, tmp_path):
    content, cause = FAULTY[fault]
    (tmp_path / "file").write_bytes(content)
    # Any query would fail the test, as it has not asked for a database.
    with pytest.raises(CommandError, match=f"{cause}.*Nothing was changed"):
        call_command("restore", "--force", tmp_path / "file")
