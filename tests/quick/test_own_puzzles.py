"""The list of endings that could have been saved, and what the player's and the host's tools do with it."""

import json

import pytest

from game.limits import sizes
from game.rules.edition_file import parse_edition
from tests.server.forms import export, link, said, upload
from tests.support.own_editions import edition_text
from tests.support.puzzles import code_of, data_in, keep_own, numbered_setup, own_codes, play_at
from tests.support.setups import FAILURE, SOLUTION, two_gaps

A, B, C = (code_of(numbered_setup(number)) for number in range(3))
FOREIGN = code_of(two_gaps(board=["." * 6] * 6), parse_edition(edition_text("tiny", 6).encode()))


def keeping(player, *codes):
    for code in codes:
        assert keep_own(player, code).status_code == 204
    return player


def test_an_ending_waits_until_it_is_solved_or_dismissed_and_does_not_come_back(friend):
    player = keeping(friend(), A, B, C, A)
    assert own_codes(player) == [C, B, A]
    about = data_in(player, f"/puzzles/shared/{C}/")["puzzle"]
    assert (about["source"], about["next"]) == ("own", f"/puzzles/shared/{B}/")
    play_at(player, f"/puzzles/shared/{C}/", FAILURE)
    assert own_codes(player) == [C, B, A]
    player.play(["restart", *SOLUTION])
    keep_own(player, B, "dismiss")
    assert own_codes(keeping(player, B, C)) == [A]
    assert own_codes(friend()) == []


def test_the_list_shows_the_latest_and_the_oldest_are_dropped(friend, monkeypatch):
    monkeypatch.setattr(sizes, "OWN_PUZZLES_SHOWN", 1)
    monkeypatch.setattr(sizes, "OWN_PUZZLES_KEPT", 2)
    player = keeping(friend(), A, B, C)
    for code in (C, B):
        assert own_codes(player) == [code]
        keep_own(player, code, "dismiss")
    assert own_codes(player) == []


@pytest.mark.parametrize(
    ("code", "action", "cause"),
    [(A[:-1], "add", "cut short"), (A, "keep", "add or dismiss"), (FOREIGN, "add", "revision")],
)
def test_a_faulty_change_is_refused_with_its_cause(friend, code, action, cause):
    response = keep_own(friend(), code, action)
    assert response.status_code == 400
    assert cause in response.text


def test_another_site_cannot_change_the_list(friend):
    player, fields = friend(), {"code": A, "action": "add"}
    assert (
        player.http.post("/puzzles/own/", data=fields, headers={"Origin": "http://a.test"}).status_code == 403
    )
    assert own_codes(player) == []


def test_a_link_to_an_edition_that_the_server_lacks_says_so(friend):
    assert "an edition that this site does not have" in friend().reads(f"/puzzles/shared/{FOREIGN}/")


def test_an_import_and_a_link_join_two_lists_and_a_dismissal_wins(friend):
    player, importer, other = keeping(friend(), A, B), keeping(friend(), B), keeping(friend(), C, B)
    keep_own(player, B, "dismiss")
    for _ in range(2):
        upload(importer, export(player).content).raise_for_status()
        assert own_codes(importer) == [A]
    link(player, other)
    assert own_codes(player) == own_codes(other) == [C, A]


@pytest.mark.parametrize("order", [1, -1])
def test_an_ending_keeps_the_time_at_which_it_was_first_seen(friend, order):
    player, other = friend(), friend()
    for device, code, age in [(player, A, 0), (other, A, 90_000), (player, B, 60_000), (other, C, 30_000)][
        ::order
    ]:
        device.http.post("/puzzles/own/", data={"code": code, "action": "add", "age": age}).raise_for_status()
    link(*[player, other][::order])
    assert own_codes(player) == [C, B, A]
    refused = player.http.post("/puzzles/own/", data={"code": A, "action": "add", "age": "-1"})
    assert (refused.status_code, "age" in refused.text) == (400, True)


def test_an_import_with_a_damaged_code_is_refused(friend):
    file = export(keeping(friend(), A)).json()
    file["together"]["own_puzzles"][0]["code"] = A[1:]
    response = upload(friend(), json.dumps(file).encode())
    assert response.status_code == 400
    assert "own_puzzles[0].code" in said(response)


def test_the_list_is_backed_up_verified_spared_by_pruning_and_deleted(site, friend, tmp_path):
    site.sql("DELETE FROM game_ownpuzzle")
    player = friend("Tile Owl")
    site.skip(days=2)
    keeping(player, A)
    site.manage("prune")
    site.manage("verify")
    site.manage("backup", tmp_path / "backup")
    site.sql("UPDATE game_ownpuzzle SET code='x'")
    verified = site.manage("verify", check=False)
    assert verified.returncode
    assert "own puzzle" in verified.stdout + verified.stderr
    site.manage("restore", tmp_path / "backup", "--force")
    assert own_codes(player) == [A]
    player.post("/data/delete/")
    assert site.sql("SELECT count(*) FROM game_ownpuzzle") == [(0,)]
