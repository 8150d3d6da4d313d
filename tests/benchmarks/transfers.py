"""What the largest legal import, merge, fork, export and deletion cost everyone else."""

import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.rig import BACKENDS, long_run, serving
from tests.server.forms import link, said, submit, upload
from tests.support.client import Client
from tests.support.export_files import export_file, ordinary_run, saved_run
from tests.support.flood import memory_of

# The limits of game/limits/sizes.py.
RUNS, COMMANDS, COMMANDS_PER_RUN = 50_000, 2_500_000, 250_000
ORDINARY_RUNS = 10_000


def deep_run(length, **options):
    """A full undo window, and then undo and redo."""
    commands = [*long_run("classic", 210)[:210], *["undo", "redo"] * (length // 2)]
    return saved_run(commands[:length], **options)


def write_files(folder):
    """The largest file, one of ordinary runs, and two of one long run that parts at its last command."""
    runs = [ordinary_run(seed) for seed in range(100, 100 + RUNS - 7)]
    (folder / "ordinary").write_bytes(export_file(runs[:ORDINARY_RUNS]))
    left = COMMANDS - sum(len(run["commands"]) for run in runs)
    while left:
        runs.append(deep_run(min(left, COMMANDS_PER_RUN)))
        left -= len(runs[-1]["commands"])
    (folder / "largest").write_bytes(export_file(runs))
    longest = deep_run(COMMANDS_PER_RUN)
    (folder / "one").write_bytes(export_file([longest]))
    longest["commands"][-1][0] = "parted"
    (folder / "other").write_bytes(export_file([longest]))
    return longest["run"]


@contextmanager
def another_player(server):
    """Moves every 20 ms for the `with` block. Yields a list that then holds how it went."""
    waits, refusals, report, done = [], [], [], threading.Event()

    def play():
        while not done.wait(0.02):
            began = time.perf_counter()
            reply = player.command("undo" if player.state["undoable"] else (0, 0, 0))
            waits.append(time.perf_counter() - began)
            refusals.extend([reply["code"]] if "code" in reply else [])

    with Client(server.url) as player:
        player.open()
        thread, began = threading.Thread(target=play), time.perf_counter()
        thread.start()
        try:
            yield report
        finally:
            done.set()
            thread.join()
    took = time.perf_counter() - began
    report.append(f"{took:.1f} s; another's longest wait {max(waits) * 1000:.0f} ms, {len(refusals)} refused")


def peak_memory(server):
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024


def import_file(client, path):
    with path.open("rb") as file:
        news = said(upload(client, file))
    assert news.startswith("Imported") and "had the rest" not in news, news


def fork(client, run):
    assert client.open(fork={"run": run, "seq": COMMANDS_PER_RUN})["seq"] == COMMANDS_PER_RUN


def download(client):
    with client.http.stream("GET", "/data/export/") as response:
        assert sum(map(len, response.raise_for_status().iter_bytes())) > 40 * COMMANDS


def delete(client):
    assert submit(client, "/data/delete/").status_code == 302


def measure_on(server, folder, longest_run):
    def timed(row, action, *args):
        with another_player(server) as report:
            action(*args)
        return row, report[0]

    veteran, newcomer, one, other = clients = [Client(server.url) for _ in range(4)]
    for client in clients:
        client.http.timeout = 900
    at_first = memory_of(server)
    yield timed("The largest import", import_file, veteran, folder / "largest")
    megabytes = [round(size / 2**20) for size in (at_first, peak_memory(server), memory_of(server))]
    yield "Memory before it, at its peak and after it", "{}, {} and {} MB".format(*megabytes)
    yield timed("The largest export", download, veteran)
    yield timed("Linking that player", link, newcomer, veteran)
    yield timed("Deleting that player", delete, veteran)
    one.open()  # Someone who has played here is the slower case.
    one.play([(0, 0, 0)])
    yield timed(f"Importing {ORDINARY_RUNS:,} ordinary runs", import_file, one, folder / "ordinary")
    for client, name in ((other, "ordinary"), (one, "one"), (other, "other")):
        import_file(client, folder / name)
    yield timed("Linking two who hold those, and a longest run that parts", link, one, other)
    yield timed("The longest fork", fork, one, longest_run)
    for client in clients:
        client.close()


def measure():
    with tempfile.TemporaryDirectory() as folder:
        longest_run = write_files(Path(folder))
        for backend, name in BACKENDS.items():
            with serving(backend) as server:
                for row, result in measure_on(server, Path(folder), longest_run):
                    yield f"{row}, {name}", result
