"""Making a group, its invitation, and a member's own place."""

import pytest

from game.limits import groups as limits
from tests.server.forms import link, make_link, said
from tests.support.friend import words
from tests.support.groups import Group, make_group
from tests.support.visitor import Visitor


def test_joining_leads_straight_into_the_groups_daily_game(server, friend):
    group, newcomer = make_group(server, friend, 1, edition="boxes"), friend()
    joined = newcomer.post(group.invitation, action="join", name="Zoe")
    assert joined.headers["location"] == "/daily/boxes/"
    assert group.invitation in newcomer.http.get(group.path).text
    assert newcomer.http.get(group.invitation).headers["location"] == group.path
    assert newcomer.post(group.invitation, action="join", name="Again").status_code == 302
    assert group.names == ["Ann", "Zoe"]


def test_one_who_has_played_today_arrives_at_the_groups_page(server, friend):
    group, newcomer = make_group(server, friend, 1), friend()
    newcomer.finish_daily()
    assert newcomer.post(group.invitation, action="join", name="Zoe").headers["location"] == group.path


def test_an_outsider_sees_only_the_invitation_which_names_nobody(server, friend):
    group, outsider = make_group(server, friend, 2, title="<b>Parks</b>", name="Secretname"), friend()
    page = outsider.http.get(group.invitation).text
    head, _, body = page.partition("<body")
    assert "&lt;b&gt;Parks" in body and "Your first try" in body
    assert "Parks" not in head and "Secretname" not in page and group.token not in page
    for path in ("", "settings/", "settings/2/"):
        assert outsider.http.get(group.path + path).status_code == 404
    assert group.change("end", by=outsider).status_code == 404
    assert outsider.post(group.invitation, name="No action").status_code == 200
    assert len(group.names) == 2


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"title": " \u200b"}, "Give the group a name."),
        ({"title": "x" * 41}, "up to 40 characters"),
        ({"name": ""}, "Give a name"),
        ({"name": "x" * 25}, "up to 24 characters"),
        ({"edition": "no\0such"}, "no such game"),
    ],
)
def test_a_bad_form_makes_no_group_and_says_why(server, friend, fields, problem):
    before = server.sql("SELECT id FROM game_group")
    refused = friend().post("/groups/", **{"title": "Parks", "name": "Ann"} | fields)
    assert refused.status_code == 400 and problem in said(refused)
    assert server.sql("SELECT id FROM game_group") == before


def test_equal_names_are_numbered(server, friend):
    group = make_group(server, friend, 1, name="Sam")
    group.add(friend(), "sam")
    group.add(friend(), "Sam (2)")
    assert group.names == ["Sam", "sam (2)", "Sam (2) (2)"]
    group.change("name", by=group.members[1], name="Kim")
    assert group.names[1] == "Kim"


def test_a_pupil_neither_invites_nor_renames_themself(server, friend):
    group = make_group(server, friend, 2, kind="class")
    pupil = group.members[1]
    assert group.change("name", by=pupil, name="Rude").status_code == 403
    assert group.change("sit-out", by=pupil).status_code == 403
    for path in ("", "settings/?invitation=1"):
        assert group.invitation not in pupil.http.get(group.path + path).text
    assert group.names == ["Ann", "Ben"]


def test_leaving_removes_the_name_and_passes_the_lead_to_the_longest_standing(server, friend):
    group = make_group(server, friend)
    group.leave(group.leader)
    assert group.leader.http.get(group.path).status_code == 404
    assert (group.names, group.leader_name) == (["Ben", "Cai"], "Ben")
    assert group.rows("name") == ["", "Ben", "Cai"]


def test_a_class_never_falls_to_a_pupil(server, friend):
    group = make_group(server, friend, kind="class")
    assert "A class needs a leader" in said(group.change("leave"))
    group.leader.post("/data/delete/")
    assert (group.names, group.leader_name) == (["Ben", "Cai"], None)
    assert "Ask the site’s owner" in group.members[1].reads(f"{group.path}settings/")


def test_the_invitation_of_an_empty_group_is_closed(server, friend):
    group = make_group(server, friend, 1)
    group.leave(group.leader)
    assert friend().post(group.invitation, action="join", name="Zoe").status_code == 404


def test_each_limit_is_refused_by_name(server, friend, monkeypatch):
    for name, most in {"MEMBERS": 2, "PLACES": 3, "GROUPS_PER_PLAYER": 1}.items():
        monkeypatch.setattr(limits, name, most)
    group, other = make_group(server, friend, 2), make_group(server, friend, 1)

    def refusal(player):
        return said(player.post(group.invitation, action="join", name="Zoe"))

    assert "up to 2 members" in refusal(friend())
    group.leave(group.members[1])
    assert "up to 1 group" in refusal(other.leader)
    assert "up to 1 group" in said(other.leader.post("/groups/", title="More", name="Ann"))
    assert "up to 1 group" in words(other.leader.post(make_link(group.leader)).text)
    link(group.leader, friend())
    group.leave(group.add(friend(), "Zoe"))
    assert "3 members in all" in refusal(friend())


def test_making_and_joining_have_a_rate(server, friend, settings):
    settings.RATE_LIMITS = True
    group = make_group(server, friend, 1)
    ((key,),) = server.sql(f"SELECT key FROM game_player WHERE id={group.rows('player_id')[0]}")
    limits.entries.spend(key, limits.entries.most - 1)
    refused = group.leader.post("/groups/", title="More", name="Ann")
    assert refused.status_code == 429 and "40 changes an hour" in said(refused)


def test_the_invitation_lets_a_stranger_into_a_closed_site(server, friend, settings):
    group = Group(server, friend())
    settings.IS_BY_INVITATION = True
    stranger, players = Visitor(server), server.sql("SELECT id FROM game_player")
    assert "The Parks" in stranger.http.get(group.invitation).text
    assert stranger.post(group.invitation, action="join", name="").status_code == 400
    assert stranger.post(f"/join-group/{group.token}/", action="join", name="Zoe").status_code == 403
    assert not stranger.is_in and server.sql("SELECT id FROM game_player") == players
    assert stranger.post(group.invitation, action="join", name="Zoe").status_code == 302
    assert stranger.is_in and group.names == ["Ann", "Zoe"]
