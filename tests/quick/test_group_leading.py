"""What a group's leader may do, and nobody else."""

import pytest

from tests.server.forms import logs_of, said
from tests.support.groups import make_group

FOR_LEADERS = "title hide-table show-table new-invitation end rename remove let-back hand-on move"


def test_a_member_can_do_nothing_that_is_for_the_leader(server, friend):
    group = make_group(server, friend, 4)
    ben, before = group.members[1], (server.sql("SELECT * FROM game_group"), group.names)
    for action in FOR_LEADERS.split():
        assert group.change(action, by=ben, member=3, newer=4, name="X", title="X").status_code == 403
    assert ben.http.get(f"{group.path}settings/3/").status_code == 403
    assert (server.sql("SELECT * FROM game_group"), group.names) == before


def test_the_leader_renames_hides_and_hands_on(server, friend):
    group = make_group(server, friend, kind="class")
    for action, fields in {
        "title": {"title": "5B"},
        "rename": {"member": 2, "name": "Cai"},
        "hide-table": {},
        "play": {},
    }.items():
        assert group.change(action, **fields).status_code == 302
    assert group.names == ["Ann", "Cai (2)", "Cai"] and all(group.rows("plays"))
    assert server.sql(f"SELECT title FROM game_group WHERE hides_table AND token='{group.token}'") == [
        ("5B",)
    ]
    group.change("hand-on", member=3)
    assert group.leader_name == "Cai" and group.change("remove", member=3).status_code == 403


def test_a_wrong_number_or_action_changes_nothing(server, friend):
    group = make_group(server, friend)
    for number in ("", "1", "9", "-2", "²", "9" * 30):
        assert "no longer in this group" in said(group.change("remove", member=number))
    assert group.change("nonsense").status_code == 400
    assert group.change("move", member=3, newer=2).status_code == 400
    assert group.change("move", member=1, newer=2).status_code == 410
    assert group.names == ["Ann", "Ben", "Cai"]


def test_a_removed_member_stays_out_until_let_back(server, friend):
    group = make_group(server, friend)
    ben = group.members[1]
    for _twice in range(2):
        assert group.change("remove", member=2).status_code == 302
    assert ben.http.get(group.path).status_code == 404
    assert "You were removed" in said(ben.post(group.invitation, action="join", name="Not Ben"))
    assert "Ben" not in group.members[2].reads(group.path)
    assert "Let them back" in group.leader.reads(f"{group.path}settings/2/")
    group.change("let-back", member=2)
    assert ben.http.get(group.path).status_code == 200 and group.names == ["Ann", "Ben", "Cai"]


def test_a_replaced_invitation_stops_working(server, friend):
    group = make_group(server, friend, 2)
    old = group.invitation
    shown = group.leader.http.get(group.change("new-invitation").headers["location"]).text
    assert group.invitation in shown and old not in shown
    assert friend().post(old, action="join", name="Zoe").status_code == 404
    group.add(friend(), "Zoe")


@pytest.mark.parametrize("is_removed_first", [False, True])
def test_a_place_and_its_results_move_to_a_new_device_and_no_game_does(server, friend, is_removed_first):
    group = make_group(server, friend, 2, kind="class")
    old = group.members[1]
    old.finish_daily()
    games, (_, place) = logs_of(old), group.rows("id")
    if is_removed_first:
        group.change("remove", member=2)
    new = group.add(friend(), "Benny")
    assert group.change("move", member=2, newer=3).status_code == 302
    assert group.names == ["Ann", "Ben"] and group.rows("id")[1:] == [place]
    assert len(server.sql(f"SELECT * FROM game_dailyresult WHERE member_id={place}")) == 1
    assert [each.http.get(group.path).status_code for each in (old, new)] == [404, 200]
    assert (logs_of(old), logs_of(new), logs_of(group.leader)) == (games, {}, {})
    assert "everything matches" in server.manage("verify").stdout


def test_ending_a_group_leaves_only_the_games(server, friend):
    group = make_group(server, friend)
    ben, invitation = group.members[1], group.invitation
    ben.finish_daily()
    group.change("remove", member=3)
    assert group.change("end").status_code == 302
    assert group.rows("id") == [] and logs_of(ben)
    assert [ben.http.get(path).status_code for path in (group.path, invitation)] == [404, 404]
