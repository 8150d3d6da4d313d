"""Puzzles that a leader sets for a week."""

import html
import json
import re

import pytest

from game.store.database import sql
from tests.server.forms import export, link, upload
from tests.support.groups import make_group
from tests.support.puzzles import PUZZLES, address_of, code_of, numbered_setup, play_at, solution_of
from tests.support.set_puzzles import set_puzzles, table
from tests.support.setups import FAILURE, SOLUTION, play_setup


@pytest.fixture
def group(server, friend):
    return make_group(server, friend, size=4, kind="class")


@pytest.mark.storage
def test_the_leader_sees_who_solved_which_and_where_most_got_stuck(server, group):
    path, (_, ben, cai, dev) = set_puzzles(group), group.members
    play_at(ben, f"{path}1/", SOLUTION)
    play_at(cai, f"{path}1/", ["hint", *SOLUTION])
    play_at(dev, f"{path}1/", [*FAILURE, "restart", *SOLUTION])
    play_at(ben, f"{path}2/", FAILURE)
    play_at(cai, f"{path}2/", [SOLUTION[0], FAILURE[1]])
    assert table(group, path) == {
        "Ben": ["solved", "tried", "untried"],
        "Cai": ["assisted", "tried", "untried"],
        "Dev": ["solved", "untried", "untried"],
    }
    page = group.leader.http.get(path).text
    number, board = re.search(r'data-hardest="(\d+)" data-board-data="(.*?)"', page).groups()
    assert number == "2"
    dead_ends = [[[[0, 0, 8], [1, 6, 6]]], [[[0, 5, 5], [1, 6, 6]]]]
    assert json.loads(html.unescape(board))["deadEnds"] == dead_ends
    projected = [group.leader.http.get(f"{path}2/screen/{part}") for part in ("", "board/")]
    assert projected[1].json()["deadEnds"] == dead_ends
    assert not any(re.search(r"\b(Ben|Cai)\b", each.text) for each in projected)
    server.manage("verify")


def test_one_tap_opens_the_first_unsolved_puzzle_and_next_goes_through_the_set(group):
    path, ben = set_puzzles(group), group.members[1]
    play_at(ben, f"{path}2/", SOLUTION)
    assert ben.http.get(f"{path}next/").headers["location"] == f"{path}1/"
    assert ben.boot(f"{path}1/")["puzzle"]["next"] == f"{path}3/"
    assert ben.boot(f"{path}3/")["puzzle"]["next"] is None
    for page in (path, group.path, "/together/"):
        assert f'href="{path}next/"' in ben.http.get(page).text
    assert "Your leader sees" in ben.reads(path)


def test_a_chapter_counts_from_the_map_too_but_not_from_before_it_was_set(server, group):
    first, second, (_, ben, cai, _dev) = PUZZLES[0], PUZZLES[1], group.members
    play_at(ben, address_of(first), solution_of(first))
    server.skip(minutes=1)
    path = set_puzzles(group, chapter="finish-a-line")
    assert table(group, path)["Ben"] == ["untried"] * 12
    assert ben.boot(f"{path}1/")["session"]["seq"] == 0
    play_at(ben, f"{path}1/", solution_of(first))
    play_at(cai, address_of(second), solution_of(second))
    marks = table(group, path)
    assert (marks["Ben"][:2], marks["Cai"][:2]) == (["solved", "untried"], ["untried", "solved"])


def test_a_solve_counts_for_when_it_was_made(server, group):
    path, (_, ben, cai, dev) = set_puzzles(group, 1), group.members
    server.skip(days=8)
    play_at(ben, f"{path}1/", SOLUTION)
    play_at(cai, f"{path}1/", [])
    for move in SOLUTION:
        cai.command(move, age=3 * 24 * 3600 * 1000)
    server.skip(days=14)
    play_at(dev, f"{path}1/", SOLUTION)
    assert table(group, path) == {"Ben": ["solved late"], "Cai": ["solved"], "Dev": ["untried"]}


def test_an_imported_solution_does_not_count(group, friend):
    path, other = set_puzzles(group, 1), friend()
    play_setup(other, SOLUTION, numbered_setup(1))
    upload(group.members[1], export(other).content).raise_for_status()
    assert table(group, path)["Ben"] == ["untried"]
    assert group.members[1].boot(f"{path}1/")["session"]["seq"] == 0


def test_results_move_with_the_place_and_are_exported(server, group, friend):
    path = set_puzzles(group, 2)
    play_at(group.members[1], f"{path}1/", SOLUTION)
    newer = group.add(friend(), "Ben again")
    play_at(newer, f"{path}2/", ["hint", *SOLUTION])
    assert group.change("move", member=2, newer=5).status_code == 302
    assert table(group, path)["Ben"] == ["solved", "assisted"]
    assert [row["assisted"] for row in export(newer).json()["together"]["set_puzzles"]] == [False, True]
    assert group.members[1].http.get(path).status_code == 404
    server.manage("verify")


def test_only_the_leader_learns_how_others_did(group, friend):
    path, ben, cai, outsider = set_puzzles(group), group.members[1], group.members[2], friend()
    play_at(ben, f"{path}1/", SOLUTION)
    assert 'data-mark="solved"' not in cai.http.get(path).text
    for address in (f"{path}1/screen/", f"{path}1/screen/board/", f"{group.path}sets/new/"):
        assert (cai.http.get(address).status_code, outsider.http.get(address).status_code) == (403, 404)
    assert cai.post(f"{path}delete/").status_code == 403
    assert outsider.http.get(f"{path}1/").status_code == 404
    feed = f"/feed/set/{group.token}-1/"
    assert ["Ben" in each.http.get(feed).text for each in (group.leader, cai, outsider)] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("links", "problem"),
    [
        ("", "Choose at least one puzzle."),
        ("/puzzles/shared/<b>/", "This is not the whole link of a puzzle"),
        (" ".join(puzzle["id"] for puzzle in PUZZLES[:37]), "up to 36 puzzles"),
    ],
    ids=["none", "damaged", "too many"],
)
def test_a_bad_choice_is_refused_with_its_cause(server, friend, links, problem):
    group = make_group(server, friend, size=1)
    refused = group.leader.post(f"{group.path}sets/new/", links=links)
    assert refused.status_code == 400
    assert problem in refused.text
    assert "shared/<b>" not in refused.text


def test_a_form_sent_twice_sets_once_and_a_set_can_be_deleted(group):
    links = f"https://example.org{address_of(PUZZLES[3])}#again /puzzles/shared/{code_of(numbered_setup(1))}/"
    path = set_puzzles(group, links=links)
    assert set_puzzles(group, links=links) == path
    play_at(group.members[1], f"{path}2/", SOLUTION)
    assert [group.leader.post(f"{path}delete/").status_code for _ in range(2)] == [302, 302]
    assert group.members[1].http.get(path).status_code == 404


def test_verify_names_a_mark_that_the_log_does_not_give(server, group):
    play_at(group.members[1], f"{set_puzzles(group)}1/", FAILURE)
    latest = "WHERE id=(SELECT max(id) FROM game_settry)"
    server.sql(f"UPDATE game_settry SET solved=5 {latest}")
    report = server.manage("verify", check=False)
    assert "solved is True, but the log gives False" in report.stdout + report.stderr
    server.sql(f"UPDATE game_settry SET solved=0 {latest}")


@pytest.mark.storage
def test_two_members_who_are_one_player_keep_both_results(server, group):
    path, (_, ben, cai, _dev) = set_puzzles(group, 2), group.members
    play_at(ben, f"{path}1/", SOLUTION)
    play_at(cai, f"{path}1/", FAILURE)
    play_at(cai, f"{path}2/", SOLUTION)
    link(ben, cai)
    assert sorted(table(group, path).values()) == [["solved", "solved"], ["untried", "untried"]]
    server.manage("verify")


def test_deleting_a_player_removes_their_row_and_their_moves(server, group):
    path, ben = set_puzzles(group, 1), group.members[1]
    play_at(ben, f"{path}1/", FAILURE)
    ben.post("/data/delete/")
    assert list(table(group, path)) == ["Cai", "Dev"]
    assert server.sql("SELECT run_id, dead_ends FROM game_settry ORDER BY id DESC LIMIT 1") == [(None, "[]")]
    server.manage("verify")


@pytest.mark.wide
def test_a_restore_brings_back_results_but_no_deleted_set(server, group, tmp_path):
    kept, deleted = set_puzzles(group, 1), set_puzzles(group, 2)
    play_at(group.members[1], f"{kept}1/", SOLUTION)
    server.manage("backup", tmp_path / "backup")
    group.leader.post(f"{deleted}delete/")
    server.lose_database()
    server.manage("restore", tmp_path / "backup")
    assert table(group, kept)["Ben"] == ["solved"]
    assert group.leader.http.get(deleted).status_code == 404


def test_the_invitation_says_what_is_seen_and_the_leader_has_one_link_to_the_puzzles(group, friend):
    invitation = friend().reads(group.invitation)
    assert "can watch your daily games" in invitation and "the puzzles that they set" in invitation
    new = f'href="{group.path}sets/new/"'
    assert new in group.leader.http.get(group.path).text
    set_puzzles(group)
    assert new not in group.leader.http.get(group.path).text
    assert new in group.leader.http.get(f"{group.path}sets/").text


def test_only_a_member_s_moves_ask_whether_their_puzzle_is_set(friend, group, monkeypatch):
    asked, fetch = [], sql.fetch
    monkeypatch.setattr(sql, "fetch", lambda text, *more: asked.append(text) or fetch(text, *more))
    for player, queries in ((friend(), 0), (group.members[1], len(SOLUTION))):
        play_setup(player, SOLUTION)
        assert sum("game_setpuzzle" in text for text in asked) == queries
