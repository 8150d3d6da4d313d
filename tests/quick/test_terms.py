"""A class's terms: the table, the spreadsheet, and how long they last."""

import io
import random
import zipfile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game import models
from game.groups.classes import pages, results, terms
from game.limits import classes as limits
from tests.server.forms import export, link
from tests.support.class_rooms import class_room, play_room, term_rows, term_sheet
from tests.support.groups import make_group
from tests.support.room_actions import act, play_round
from tests.support.room_actions import results as room_file

pytestmark = pytest.mark.usefixtures("verified")


@pytest.fixture
def group(site, friend):
    return make_group(site, friend, 4, kind="class")


def change(group, action, term=1, by=None, **fields):
    return (by or group.leader).post(f"{group.path}terms/{term}/", action=action, **fields)


def test_rooms_add_up_can_be_left_out_and_stay_with_their_term(site, group):
    leader, ben, cai, dev = group.members
    play_room(site, group, {ben: 6, cai: 3, dev: 1})
    second = play_room(site, group, {ben: 1, cai: 3}).split("/")[2]
    assert term_rows(dev, group) == [("Cai", 78), ("Ben", 55), ("Dev", 10)]
    assert 'data-term-points="78"' in dev.http.get(group.path).text
    assert change(group, "leave-out", by=ben, room=second).status_code == 403
    change(group, "leave-out", room=second)
    assert term_rows(dev, group) == [("Ben", 100), ("Cai", 55), ("Dev", 10)]
    change(group, "count", room=second)

    for _twice in range(2):
        assert change(group, "begin", title="Spring").headers["location"] == f"{group.path}terms/2/"
    assert term_rows(leader, group, 2) == []
    site.skip(minutes=1)
    group.leave(cai)
    play_room(site, group, {ben: 1, dev: 3})
    assert term_rows(dev, group, 1) == [("A player who left", 78), ("Ben", 55), ("Dev", 10)]
    assert term_rows(dev, group, 2) == [("Dev", 100), ("Ben", 10)]
    change(group, "rename", title="Autumn <b>")
    assert "Autumn &lt;b&gt;" in dev.http.get(f"{group.path}terms/2/").text
    assert change(group, "rename", title="x" * 200).status_code == 400


@pytest.mark.wide
def test_a_room_counts_when_the_lesson_ends_before_it_does_and_a_seat_with_no_move_is_absent(site, group):
    leader, ben, cai, dev = group.members
    play_round(site, leader, class_room(group, ben, cai, dev, rounds=3), {ben: 3, cai: 1})
    assert term_rows(leader, group) == [("Ben", 100), ("Cai", 10)]


def test_the_spreadsheet_has_a_row_for_each_member_and_keeps_text_as_text(site, group):
    leader, ben, cai, dev = group.members
    group.change("rename", member=2, name="=1+1")
    race = play_room(site, group, {ben: 4, cai: 1}, title="=SUM(A1)")
    scores = [str(int(row[2])) for row in room_file(leader, race)]
    daily = str(dev.finish_daily().state["score"])
    heading, *rows = term_sheet(group)
    assert heading[:4] == ["Place", "Name", "Term points", "Rooms played"]
    assert heading[4].startswith("'=SUM(A1) 20")
    assert [row[:8] for row in rows] == [
        ["1", "'=1+1", "100", "1", scores[0], "", "", ""],
        ["2", "Cai", "10", "1", scores[1], "", "", ""],
        ["", "Dev", "", "0", "", "1", daily, daily],
    ]
    workbook = zipfile.ZipFile(io.BytesIO(leader.http.get(f"{group.path}terms/1/results.xlsx").content))
    assert b"<f>" not in workbook.read("xl/worksheets/sheet1.xml")
    assert b"<t>=1+1</t>" in workbook.read("xl/sharedStrings.xml")
    assert ben.http.get(f"{group.path}terms/1/results.csv").status_code == 403


@pytest.mark.storage
@pytest.mark.wide
def test_two_members_who_are_one_player_keep_the_better_result_of_each_room(site, group):
    leader, ben, cai, dev = group.members
    play_room(site, group, {ben: 6, cai: 1, dev: 3})
    play_room(site, group, {cai: 1, dev: 3})
    link(ben, dev)
    assert [points for _name, points in term_rows(leader, group)] == [100, 10]
    saved = export(ben).json()["together"]["group_rooms"]
    assert [(room["group"], room["place"]) for room in saved] == [("The Parks", 1)] * 2


@pytest.mark.wide
def test_verify_finds_a_result_that_was_changed(site, group):
    _leader, ben, cai, _dev = group.members
    play_room(site, group, {ben: 3, cai: 1})
    site.sql("UPDATE game_roomresult SET points=points+1")
    assert len(list(results.problems())) == 1
    site.sql("UPDATE game_roomresult SET points=points-1")


@pytest.mark.wide
def test_a_full_term_is_followed_by_the_next(site, group, monkeypatch):
    monkeypatch.setattr(limits, "ROOMS_IN_A_TERM", 1)
    monkeypatch.setattr(limits, "TERMS", 2)
    leader, ben, cai, _dev = group.members
    play_room(site, group, {ben: 3, cai: 1})
    play_room(site, group, {ben: 1, cai: 3})
    assert [term_rows(leader, group, term)[0][0] for term in (1, 2)] == ["Ben", "Cai"]
    assert "up to 2 terms" in change(group, "begin", 2).text


@pytest.mark.wide
def test_results_outlast_their_players_and_pruning(site, group, friend):
    leader, ben, cai, dev = group.members
    play_room(site, group, {ben: 3, cai: 1})
    change(group, "begin")
    site.skip(minutes=1)
    for player in (ben, cai, leader):
        assert player.post("/data/delete/").status_code < 400
    site.skip(days=400)
    dev.finish_daily()
    site.manage("prune")
    assert term_rows(dev, group) == [("A player who left", 100), ("A player who left", 10)]


@pytest.mark.wide
def test_a_term_with_thirty(site, friend):
    group, chance = make_group(site, friend, 31, kind="class"), random.Random(7)
    leader, *pupils = group.members
    earned, queries = {}, []
    for week in range(12):
        present = [pupil for pupil in pupils if chance.random() > 0.15]
        race = class_room(group, title=f"Week {week + 1}", minutes=2)
        assert f'action="{race}"' in present[0].http.get(group.path).text
        for pupil in present:
            act(pupil, race, "join")
        play_round(site, leader, race, {pupil: chance.randint(1, 4) for pupil in present})
        totals = {row[1]: row[2] for row in room_file(leader, race)}
        for name, total in totals.items():
            beaten = sum((other < total) + (other == total) / 2 for other in totals.values()) - 0.5
            earned.setdefault(name, []).append(10 + 90 * beaten / (len(totals) - 1))
        viewer = models.Member.objects.select_related("group").get(group__token=group.token, number=2)
        with CaptureQueriesContext(connection) as made:
            pages.group_sections(viewer)
            pages.term_page(viewer, terms.terms_of(viewer.group)[0], [])
        queries.append(len(made))
        site.skip(days=7)
    assert len(set(queries)) == 1
    table = dict(term_rows(pupils[0], group))
    assert table == pytest.approx(
        {name: sum(each) / max(len(each), 6) for name, each in earned.items()}, abs=1
    )
    heading, *rows = term_sheet(group)
    assert len(rows) == 30
    assert [title.rsplit(" ", 1)[0] for title in heading[4:16]] == [f"Week {week + 1}" for week in range(12)]
