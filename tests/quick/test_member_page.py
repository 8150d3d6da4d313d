"""A member's page: the viewer's record against them, and their daily games as replays."""

import re

from tests.server.forms import export, link, upload
from tests.support.friend import DAILY
from tests.support.groups import make_group
from tests.support.shared_device import SharedDevice


def replays(player, page):
    return re.findall(rf'href="({page}\d{{4}}-\d\d-\d\d/)"', player.http.get(page).text)


def unseen(player):
    return player.http.get("/together/news/").json()["count"]


def test_today_is_covered_until_the_viewer_has_finished_and_then_adds_to_the_record(server, friend):
    group = make_group(server, friend, size=2)
    (ann, ben), page = group.members, f"{group.path}members/2/"
    theirs = ben.finish_daily().run.position.score
    (replay,) = replays(ben, page)
    assert "Today Finish yours to watch" in ann.reads(page)
    assert replays(ann, page) == []
    assert "No spoilers" in ann.reads(replay)
    assert 'id="boot"' not in ann.http.get(replay).text
    ann.finish_daily()
    assert f"Daily games Won 0 Tied 1 Lost 0 Daily games Today {theirs:,}" in ann.reads(page)
    assert replays(ann, page) == [replay]


def test_a_replay_stops_at_the_first_ending_and_names_no_run(server, friend):
    group = make_group(server, friend, size=2)
    ann, ben = group.members
    moves = ben.sit(DAILY).careless()
    ben.play(moves)
    ben.play(["undo"])
    server.skip(days=1)
    (replay,) = replays(ann, f"{group.path}members/2/")
    boot = ann.boot(replay)
    assert [command["op"] for command in boot["commands"]] == ["place"] * len(moves)
    assert set(boot) == {"rules", "seed", "commands"}
    assert ben.run not in ann.http.get(replay).text


def test_only_members_who_may_see_the_table_reach_a_page_or_a_replay(server, friend):
    group = make_group(server, friend, size=3)
    (ann, ben, cai), page = group.members, f"{group.path}members/2/"
    for player in group.members:
        player.finish_daily()
    (replay,) = replays(cai, page)
    outsider = friend("Out")
    assert [outsider.http.get(path).status_code for path in (page, replay)] == [404, 404]
    wrong = (f"{page}2026-13-40/", f"{page}2001-01-01/", f"{group.path}members/{10**30}/")
    assert [ann.http.get(path).status_code for path in wrong] == [404] * 3
    group.change("hide-table")
    assert [player.http.get(replay).status_code for player in (ann, ben, cai)] == [200, 200, 404]
    assert "Today" not in cai.reads(page)
    group.leave(ben)
    assert [ann.http.get(path).status_code for path in (page, replay)] == [404, 404]


def test_looking_clears_the_badge_on_every_device_and_survives_a_link(server, friend):
    group = make_group(server, friend, size=2)
    phone, laptop = group.leader, friend("Ann")
    link(phone, laptop)
    assert unseen(phone) == unseen(laptop) == 1
    laptop.http.get("/together/")
    assert unseen(phone) == 0
    tablet = friend("Ann")
    link(tablet, phone)
    assert unseen(tablet) == unseen(phone) == 0
    file, elsewhere = export(phone), friend()
    assert file.json()["together"]["news_seen"] > 0
    upload(elsewhere, file.content).raise_for_status()
    assert "news_seen" not in export(elsewhere).json()["together"]


def test_players_on_one_device_each_have_their_own_badge(server, friend):
    group, tablet = make_group(server, friend, size=1), SharedDevice(server)
    join = {"action": "join"}
    tablet.post(group.invitation, name="Owl", **join)
    fox = tablet.add("Fox")
    tablet.post(group.invitation, name="Fox", **join)
    group.add(friend(), "Zoe")
    tablet.http.get("/together/")
    assert unseen(tablet) == 0
    tablet.switch("first")
    assert unseen(tablet) == 1
    tablet.switch(fox)
    assert unseen(tablet) == 0
