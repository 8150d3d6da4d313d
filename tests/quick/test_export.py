"""Export and import."""

import html
import json
import re

import pytest

from game.players.transfer import importer
from game.players.transfer.clashes import derived_run_id
from tests.server.forms import export, hints, logs_of, said, upload
from tests.server.helpers import LONG_SEED, differences, fingerprint, long_game, new_id
from tests.support.bot import Bot
from tests.support.client import Client
from tests.support.export_files import export_file, ordinary_run
from tests.support.setups import SOLUTION, play_setup, two_gaps
from tests.support.width import sampled
from tests.together.helpers import finished, playing

SETTINGS = {"sound": True, "vibration": False, "shortcuts": True, "theme": "dark"}


@pytest.fixture(scope="module")
def veteran(server):
    """Has an ending, a repeat of its deal, a long run, a fork, and another edition and mode."""
    with Client(server.url) as client:
        for _ in range(2):
            finished(client)
        client.open(seed=LONG_SEED)
        client.play(long_game())
        client.open(fork={"run": client.run, "seq": 120})
        client.command("undo", ms=90_000)
        client.open(edition="streak", mode="hunt")
        client.play(Bot("streak", mode="hunt").careful(12))
        yield client


@pytest.fixture(scope="module")
def file(veteran):
    return export(veteran, settings=json.dumps(SETTINGS)).content


def edited(file, change):
    content = json.loads(file)
    change(content)
    return json.dumps(content).encode()


def test_an_import_rebuilds_every_run_and_record_and_twice_is_harmless(server, client, veteran, file):
    response = upload(client, file)
    assert said(response) == "Imported 5 of the file’s 5 games."
    assert "&quot;theme&quot;:&quot;dark&quot;" in response.text
    assert export(client, settings=json.dumps(SETTINGS)).content == file
    for run in logs_of(veteran):
        session = client.open(run)
        assert session | {"player": ""} == veteran.open(run) | {"player": ""}
    before = fingerprint(server)
    assert said(upload(client, file)).endswith("here already.")
    assert fingerprint(server) == before
    assert differences(server, session) == []


def test_importing_one_s_own_file_changes_nothing(server, veteran, file):
    before = fingerprint(server)
    assert said(upload(veteran, file)) == "All of the file’s 5 games are here already."
    assert fingerprint(server) == before


def test_a_files_runs_are_looked_up_together(client, monkeypatch):
    lookups, read = [], importer.read_summaries
    monkeypatch.setattr(
        importer, "read_summaries", lambda wanted: lookups.append(len(wanted)) or read(wanted)
    )
    client.open()
    upload(client, export_file([ordinary_run(seed) for seed in range(5)]))
    assert lookups == [5]


def test_the_longer_log_wins_if_the_other_is_its_prefix_and_otherwise_both_stay(server, client, connect):
    elsewhere, (longer, shorter, parted) = connect(server), (new_id() for _ in range(3))
    for run, here, there in [(longer, "a", "abc"), (shorter, "abc", "a"), (parted, "abc", "axy")]:
        hints(client, run, here)
        hints(elsewhere, run, there)
    expected = {run: list("abc") for run in (longer, shorter, parted)} | {
        derived_run_id(f"{parted} 2 x"): list("axy")
    }
    for gained in (2, 0):
        news = said(upload(client, export(elsewhere).content))
        assert news.startswith(f"Imported {gained} of") if gained else news.endswith("here already.")
        assert logs_of(client) == expected
    client.open(longer)
    assert client.command("hint")["state"]["hints"] == 4


def test_figures_written_into_the_file_are_not_believed(server, connect, veteran, file):
    def boast(content):
        content["records"] = {"classic": {"best": 10**6}}
        content["runs"][0]["score"] = 10**6

    client = connect(server)
    upload(client, edited(file, boast))
    run = json.loads(file)["runs"][0]["run"]
    assert client.open(run)["record"] == veteran.open(run)["record"]


def test_a_file_brings_an_edition_that_the_server_lacks_without_offering_it(client, file):
    def rename(content):
        for edition in content["editions"].values():
            edition["id"] = f"our-{edition['id']}"

    upload(client, edited(file, rename)).raise_for_status()
    assert client.open(json.loads(file)["runs"][0]["run"])["edition"] == "our-classic"
    assert client.http.get("/runs/").status_code == 200
    assert client.open(edition="our-classic")["code"] == "bad_message"


RESAVED = {
    "a BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF and tabs": lambda text: json.dumps(json.loads(text), indent="\t").replace("\n", "\r\n").encode(),
    "sorted keys": lambda text: json.dumps(json.loads(text), indent=2, sort_keys=True).encode() + b"\n",
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-be"),
    "over a megabyte": lambda text: text.encode() + b" " * 2**21,
}


@sampled("resave", RESAVED.values(), 0, 2, 4, ids=RESAVED)
def test_a_file_saved_again_by_an_editor_gives_the_same_result(server, connect, file, resave):
    client = connect(server)
    upload(client, resave(file.decode())).raise_for_status()
    assert export(client).json()["runs"] == json.loads(file)["runs"]


def test_a_faulty_file_gets_its_cause_and_nothing_of_it_is_kept(server, client, file):
    def last_run(**fields):
        return edited(file, lambda content: content["runs"][-1].update(fields))

    faults = [
        (b"", "empty"),
        (file[: len(file) // 2], "cut short"),
        (file.decode().encode("utf-16")[:-3], "cut short"),
        (b"\x89PNG\r\n", "not Unicode"),
        (b'{"name": "something else"}', "not a Block Fit export"),
        (b'{"format": "blockfit-export", "x": ' + b"[" * 100_000, "nested too deeply"),
        (b'{"format": "blockfit-export", "runs": [{"x": ' + b"[" * 100_000, "nested too deeply"),
        (b'{"runs": 1, "x": ' + b"[" * 100_000, "nested too deeply"),
        (b'{"editions": {"a": 1}' + b', "editions": {"a": 1}' * 250 + b"}", "250 editions"),
        (b'{"format": "blockfit-export", "version": 4, "runs": "unlike ours"}', "newer format"),
        (last_run(seed=True), "does not belong at $.runs[4].seed."),
        (last_run(commands=[["a", "jump", 0, 0]]), "does not belong at $.runs[4].commands[0][1]."),
        (edited(file, lambda content: content.update(editions=[])), "does not belong at $.editions."),
        (edited(file, lambda content: content["runs"][1].pop("mode")), "missing, at $.runs[1].mode."),
        (edited(file, lambda content: content.pop("runs")), "missing, at $.runs."),
        (last_run(revision="missing"), "not in the file"),
        (last_run(run=json.loads(file)["runs"][0]["run"].upper()), "same id"),
        (last_run(commands=[["a", "hint", 0, 0], ["b", "undo", 0, 0]]), "command 2 (undo) breaks the rules"),
        (last_run(commands=[["a", "place", 0, 0]]), "command 1 (place) breaks the rules"),
        (file.replace(b'"size":10', b'"size":99'), "size must be from"),
    ]
    before = fingerprint(server)
    for content, cause in faults:
        response = upload(client, content)
        assert (response.status_code, cause in said(response)) == (400, True), (cause, said(response))
    assert fingerprint(server) == before


def test_a_faulty_files_cause_is_in_the_players_language_with_its_codes_set_apart(client, file):
    run = json.loads(file)["runs"][-1]

    def last_run(**fields):
        return edited(file, lambda content: content["runs"][-1].update(fields))

    def edition(change):
        return edited(file, lambda content: change(content["editions"][run["revision"]]))

    def puzzle(**fields):
        return last_run(setup=two_gaps(**fields))

    ended = json.loads(file)["runs"][0]
    after_the_end = edited(file, lambda content: content["runs"][0]["commands"].append(["z", "hint", 0, 0]))
    faults = [
        (b"Dear diary", "it is not a JSON file", []),
        (b'{"format":\n oops}', "near line 2.", []),
        (last_run(seed=True), "does not belong", ["$.runs[4].seed"]),
        (last_run(revision="missing"), "not in the file", [run["run"]]),
        (last_run(commands=[["a", "place", 0, 0]]), "does not fit", [run["run"], "place"]),
        (last_run(commands=[["a", "redo", 0, 0]]), "no move to undo or redo", [run["run"], "redo"]),
        (last_run(mode="pure", commands=[["a", "hint", 0, 0]]), "does not allow", [run["run"], "hint"]),
        (after_the_end, "already ended", [ended["run"], "hint"]),
        (edition(lambda rules: rules.update(size=99)), "size must be from", [run["run"], "size"]),
        (edition(lambda rules: rules.pop("tiers")), "missing", [run["run"], "tiers"]),
        (edition(lambda rules: rules["pieces"][2].update(shape=5)), "piece", [run["run"], "pieces[2].shape"]),
        (
            edition(lambda rules: rules["pieces"][1].update(weights=[])),
            "needs",
            [run["run"], "pieces[1].weights"],
        ),
        (puzzle(pieces=["dot", "blob"]), "no piece 'blob'", [run["run"], "setup.pieces[1]"]),
        (puzzle(board=["."]), "rows, not 1", [run["run"], "setup.board"]),
    ]
    for content, cause, codes in faults:
        client.http.headers["Accept-Language"] = "en"
        assert cause in said(upload(client, content))
        client.http.headers["Accept-Language"] = "ar"
        arabic = said(upload(client, content))
        assert re.findall("\u2068(.*?)\u2069", arabic) == codes
        assert not re.search("[A-Za-z]", re.sub("\u2068.*?\u2069|Block Fit|JSON", "", arabic)), arabic


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("line", [2, 700, 3_000])
def test_a_slip_in_an_edited_file_is_found_by_its_line(client, file, encoding, line):
    lines = json.dumps(json.loads(file), indent=2).splitlines()
    lines[line - 1] += " oops"
    assert said(upload(client, "\r\n".join(lines).encode(encoding))).endswith(f"near line {line:,}.")


def test_an_import_counts_games_and_puzzles_apart(friend):
    player, importer = friend(), friend()
    play_setup(player, SOLUTION)
    assert (
        said(upload(importer, export(player).content)) == "The file has 1 puzzle. All of it is now imported."
    )
    for seed in (1, 2):
        playing(player, 1, seed=seed)
    assert [said(upload(importer, export(player).content)) for _ in range(2)] == [
        "The file has 2 games and 1 puzzle. Imported 2 of them. You had the rest already.",
        "The file has 2 games and 1 puzzle. All of it is here already.",
    ]


def test_a_chosen_language_is_exported_and_offered_if_this_site_has_it(friend):
    def offered(file):
        page = upload(friend(), json.dumps(file).encode()).text
        return json.loads(html.unescape(re.search(r'data-imported-settings="(.*?)"', page)[1]))

    player = friend()
    assert "language" not in export(player, settings="{}").json()["settings"]
    cookies = {"Cookie": f"{player.cookie}; blockfit_language=pt-br"}
    file = player.http.get("/data/export/", params={"settings": "{}"}, headers=cookies).json()
    assert offered(file)["language"] == "pt-br"
    file["settings"]["language"] = "de; path=/x"
    assert "language" not in offered(file)
