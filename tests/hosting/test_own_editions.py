import codecs
import logging
import re

import pytest
from django.core.management import CommandError

from game.puzzles import journey
from game.rules.edition_file import parse_edition
from game.store.editions import seed_editions
from tests.server.helpers import page_session
from tests.support.bot import Bot
from tests.support.editions import EDITIONS
from tests.support.forked_server import ForkedServer
from tests.support.own_editions import edition_text, write_edition
from tests.support.puzzles import PUZZLES, address_of, data_in, marks_on_map, play_at, solution_of

GOOD = edition_text("faulty", 8)
FAULTY = {
    "small.toml": (edition_text("small", 5), "size must be from 6 to 16"),
    "large.toml": (edition_text("large", 17), "size must be from 6 to 16"),
    "ragged.toml": (GOOD.replace('"#."', '"#"'), "piece 'corner': the rows of shape must be equally long"),
    "typo.toml": (
        GOOD.replace("weights", "wieghts", 1),
        "piece 'dot': Object missing required field `weights`",
    ),
    "syntax.toml": (GOOD.replace("size =", "size"), "it is not valid TOML"),
    "twin.toml": (edition_text("tiny", 7), "another file there already has the id 'tiny'"),
}
NOTEPAD = edition_text("notepad", 8)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editions")
    write_edition(folder, "tiny", 6)
    write_edition(folder, "vast", 16)
    (folder / "NOTEPAD.TOML").write_bytes(codecs.BOM_UTF8 + NOTEPAD.replace("\n", "\r\n").encode())
    (folder / "mine.toml.txt").write_text(edition_text("mine", 8), "utf-8")
    (folder / "extra.toml").write_text(
        "rings = 3\n" + edition_text("extra", 8).replace('"dot",', '"dot", colour = 1,'), "utf-8"
    )
    for name, (text, _) in FAULTY.items():
        (folder / name).write_bytes(text.encode())
    with ForkedServer(tmp_path_factory.mktemp("site"), env={"BLOCKFIT_EDITIONS_DIR": str(folder)}) as server:
        yield server


def test_the_smallest_and_largest_boards_and_a_file_from_windows_are_listed_and_play(site, connect):
    for name, size in (("tiny", 6), ("vast", 16), ("notepad", 8)):
        player, bot = connect(site), Bot(parse_edition(edition_text(name, size).encode()))
        assert f"/play/{name}/" in player.http.get("/games/").text
        assert player.open(edition=name)["revision"] == bot.edition.revision
        player.play(bot.careful(12))
        assert player.state == bot.state


def test_a_summary_may_hold_no_break_spaces_and_joined_emoji():
    summary = "Voilà\u00a0! \U0001f468\u200d\U0001f3a8"
    assert parse_edition(GOOD.replace("A host’s own game.", summary).encode()).rules.summary == summary


def test_each_faulty_file_is_skipped_with_its_name_piece_and_cause(site):
    for name, (_, cause) in FAULTY.items():
        assert f"/{name} was skipped: {cause}" in site.log


def test_a_misnamed_file_and_unknown_keys_are_warned_of(site, connect):
    assert "/mine.toml.txt was ignored: only files whose names end in .toml" in site.log
    for key in ("'rings'", "'colour' in piece"):
        assert f"/extra.toml has an unknown key, which was ignored: {key}" in site.log
    assert site.log.count("unknown key") == 2
    assert connect(site).open(edition="extra")["type"] == "session"


def test_with_no_valid_edition_none_is_retired(tmp_path):
    with pytest.raises(CommandError, match="No edition file is valid"):
        seed_editions([tmp_path])


def test_runs_outlive_the_change_or_removal_of_their_file(start_server, backend, connect, tmp_path):
    bots = [Bot(write_edition(tmp_path, name, 6)) for name in ("changed", "removed")]
    server = start_server(backend, redis=False, env={"BLOCKFIT_EDITIONS_DIR": str(tmp_path)})
    players = [connect(server, "http") for _ in bots]
    for player, bot in zip(players, bots, strict=True):
        player.open(edition=bot.edition.id)
        player.play(bot.careful(5))
    sessions = [player.open(player.run) for player in players]
    newer = write_edition(tmp_path, "changed", 9, bonus=99)
    (tmp_path / "removed.toml").unlink()
    server.restart()

    for player, bot, old in zip(players, bots, sessions, strict=True):
        assert player.open(player.run, edition=bot.edition.id) == old
        player.play(bot.careful(10))
        assert (player.state, page_session(player)["revision"]) == (bot.state, old["revision"])
        for path in ("/", f"/runs/{player.run}/", f"/runs/{player.run}/review/", "/runs/", "/statistics/"):
            assert player.http.get(path).status_code == 200, path
        for panel in ("help", "stars"):
            assert player.http.get(f"/{panel}/?edition={bot.edition.id}").status_code == 200, panel
        assert player.open(fork={"run": player.run, "seq": 2})["revision"] == old["revision"]
    player, bot = players[0], bots[0]
    new = player.open(edition="changed", seed=8)
    assert (new["revision"], len(new["state"]["board"])) == (newer.revision, 9)
    assert new["record"]["best"] == bot.state["score"]
    begun_offline = player.open(edition="changed", seed=9, revision=bot.edition.revision)
    assert begun_offline["state"] == Bot(bot.edition, 9).state
    assert player.open(edition="removed")["code"] == "bad_message"
    assert "everything matches" in server.manage("verify").stdout


def test_puzzles_keep_their_pieces_with_classic_replaced_and_playing_together_off(
    tmp_path, start_server, connect
):
    write_edition(tmp_path, "classic", 6)
    player = connect(start_server(env={"BLOCKFIT_EDITIONS_DIR": str(tmp_path), "BLOCKFIT_TOGETHER": "off"}))
    puzzle = next(puzzle for puzzle in PUZZLES if puzzle["edition"] == "classic")
    play_at(player, address_of(puzzle), solution_of(puzzle))
    marks = marks_on_map(player)
    assert (len(marks), marks[puzzle["id"]]) == (len(PUZZLES), "first-try")
    assert data_in(player, f"/runs/{player.run}/")["puzzle"]["id"] == puzzle["id"]
    assert data_in(player, "/puzzles/endless/")["editions"][0]["revision"] == EDITIONS["classic"].revision
    assert re.search(r'<nav class="sections".*?href="/puzzles/"', player.http.get("/").text, re.DOTALL)
    assert len(player.open()["state"]["board"]) == 6


def test_puzzles_whose_built_in_edition_is_gone_or_changed_are_left_out_with_a_warning(monkeypatch, caplog):
    for streak in (None, parse_edition(edition_text("streak", 10).encode())):
        monkeypatch.setattr(journey, "puzzle_edition", (EDITIONS | {"streak": streak}).get)
        monkeypatch.setattr(journey, "logger", logging.getLogger("captured"))
        left = journey.journey.__wrapped__().by_id
        assert list(left) == [puzzle["id"] for puzzle in PUZZLES if puzzle["edition"] != "streak"]
    assert "were left out: their edition is gone, or has other pieces" in caplog.text
