"""A room that belongs to a group: who gets in, under which name, and what they see."""

import re

import pytest

from tests.server.forms import export
from tests.support.class_rooms import class_room, play_room, term_rows
from tests.support.friend import words
from tests.support.groups import make_group
from tests.support.room_actions import act, begin_round, labels, play_round, racer, results, room_at, score
from tests.support.visitor import Visitor

pytestmark = pytest.mark.usefixtures("verified")

FEEDS = ("race", "rivals", "room-screen")


def call(player, group):
    return act(player, f"{group.path}rooms/", "")


def feeds(player, race):
    return [player.poll(f"/{kind}/{race.split('/')[2]}/") for kind in FEEDS]


def test_a_second_caller_joins_the_open_race_and_both_get_a_record(site, friend):
    group = make_group(site, friend)
    ann, ben, cai = group.members
    race = call(ann, group)
    assert call(ann, group) == race
    for path in (group.path, "/together/"):
        assert re.search("Ann.? is calling a race", ben.reads(path))
    assert call(ben, group) == race
    assert labels(race) == ["Ann", "Ben"]
    play_round(site, ben, race, {ann: 6, ben: 1})
    assert "Ann wins" in ben.reads(race)
    assert re.search("Ann.? won a race", cai.reads("/together/"))
    assert "Races" in ben.reads(f"{group.path}members/1/")
    assert call(cai, group) != race
    assert ann.http.get(f"{group.path}terms/1/").status_code == 404


@pytest.mark.wide
def test_a_call_ends_when_its_caller_leaves_or_after_half_an_hour(site, friend):
    group = make_group(site, friend, 2)
    ann, ben = group.members
    act(ann, call(ann, group), "leave")
    assert "data-open-room" not in ben.http.get(group.path).text
    race = call(ann, group)
    site.skip(minutes=31)
    assert "data-open-room" not in ben.http.get(group.path).text
    assert call(ben, group) != race


def test_an_outsider_learns_nothing_at_any_address_of_a_room_or_its_rematch(site, friend):
    group, outsider = make_group(site, friend, kind="class"), friend("Zed")
    leader, ben, cai = group.members
    race = play_room(site, group, {ben: 3, cai: 1}, title="Fractions")
    rematch = act(leader, race, "rematch")
    act(ben, race, "rematch")
    assert labels(rematch) == ["Ben"]
    assert ben.post(f"{group.path}rooms/").status_code == 403
    by_code = outsider.http.get(f"/join/{room_at(rematch).race.code}/", follow_redirects=True)
    answers = [by_code]
    for room in (race, rematch):
        answers += [outsider.http.get(room + rest) for rest in ("", "screen/", "results.csv", "results.xlsx")]
        answers += [outsider.post(room + rest, action="join", name="Zed") for rest in ("", "screen/")]
        assert [(each["parts"], each["data"], each["last"]) for each in feeds(outsider, room)] == [
            ({}, {}, True)
        ] * 3
    for answer in answers:
        assert answer.status_code == 403
        assert "Ask the group’s leader for its invitation" in answer.text
        assert not re.search(f"Ben|Cai|Parks|Fractions|{group.token}", answer.text)
    for rest in ("rooms/", "terms/1/", "terms/1/results.csv"):
        assert outsider.http.get(group.path + rest).status_code == 404


@pytest.mark.wide
def test_names_follow_the_roster_and_removal_takes_a_member_out_of_the_room(site, friend):
    group = make_group(site, friend, 4, kind="class")
    leader, ben, cai, dev = group.members
    race = class_room(group, ben, cai, dev, rounds=2)
    ben.post(race, action="join", name="Mr Silly")
    assert leader.post(race, action="rename", racer=racer(race, "Ben"), name="X").status_code == 400
    assert leader.post(race, action="hand-on", racer=racer(race, "Ben")).status_code == 400
    group.change("rename", member=2, name="Benjamin")
    assert labels(race) == ["Benjamin", "Cai", "Dev"]
    play_round(site, leader, race, {ben: 1, cai: 3, dev: 6})
    following = dev.follow(f"/race/{race.split('/')[2]}/")
    group.change("remove", member=4)
    following.until(lambda feed: feed.is_over)
    assert dev.http.get(race).status_code == 403
    assert race not in dev.http.get("/your-races/").text
    assert term_rows(leader, group) == [("Cai", 100), ("Benjamin", 10)]
    play_round(site, leader, race, {})
    act(leader, race, "end")
    group.leave(cai)
    assert labels(race) == ["Benjamin", "A player who left"]
    assert site.sql("SELECT name FROM game_racer WHERE name<>''") == []


def test_a_hidden_table_hides_the_others_results_in_a_room_and_on_its_screen(site, friend):
    group = make_group(site, friend, kind="class")
    leader, ben, cai = group.members
    group.change("hide-table")
    race = class_room(group, ben, cai)
    begin_round(site, leader, race)
    score(cai, race, 8)
    own = score(ben, race, 1)
    for _phase in ("racing", "finished"):
        shown = [words(" ".join(each["parts"].values())) + str(each["data"]) for each in feeds(ben, race)]
        shown += [leader.reads(f"{race}screen/"), ben.reads("/your-races/")]
        assert not re.search("Cai|2nd|Place 2|behind|in all", " ".join(shown))
        assert "Cai" in words(feeds(leader, race)[0]["parts"]["racers"])
        site.skip(minutes=3)
    assert " won " not in ben.reads("/together/")
    assert f"{own} point" in ben.reads(race)
    assert f'data-own-score="{own}"' in ben.http.get(f"{group.path}terms/1/").text
    assert "Cai" not in ben.reads(race) + ben.reads(f"{group.path}terms/1/") + ben.reads(group.path)
    assert "data-term-points" not in ben.http.get(group.path).text
    assert ben.http.get(f"{race}results.csv").status_code == 403
    assert "place" not in export(ben).json()["together"]["group_rooms"][0]


@pytest.mark.storage
@pytest.mark.wide
def test_a_place_moves_to_a_new_device_in_the_middle_of_a_round(site, friend):
    group = make_group(site, friend, kind="class")
    leader, ben, cai = group.members
    play_room(site, group, {ben: 6, cai: 1})
    race = class_room(group, ben, cai, rounds=2)
    first, _ = play_round(site, leader, race, {ben: 6, cai: 1})
    begin_round(site, leader, race)
    second, old_run = score(ben, race, 5), ben.run
    phone = group.add(friend(), "Ben again")
    assert group.change("move", member=2, newer=4).status_code == 302
    assert ben.http.get(race).status_code == 403
    assert phone.boot(race)["session"]["run"] != old_run
    score(phone, race, 1)
    site.skip(minutes=3)
    assert results(leader, race)[0][:4] == [1, "Ben", first, second]
    ben.post("/data/delete/")
    assert term_rows(phone, group) == [("Ben", 100), ("Cai", 10)]


@pytest.mark.wide
def test_the_rooms_of_a_class_go_to_its_new_leader(site, friend):
    group = make_group(site, friend, 4, kind="class")
    leader, ben, cai, dev = group.members
    past = play_room(site, group, {ben: 2, cai: 1})
    race = class_room(group, ben, cai)
    group.change("hand-on", member=4)
    assert leader.post(race, action="start").status_code == 400
    assert leader.post(past, action="rematch").status_code == 400
    act(dev, race, "start")
    assert len(results(dev, past)) == 2
    dev.post("/data/delete/")
    assert ben.post(past, action="rematch").status_code == 400


@pytest.mark.wide
def test_a_class_larger_than_a_room_plays_in_two(site, friend):
    group = make_group(site, friend, 4, kind="class")
    leader, ben, cai, dev = group.members
    race = class_room(group, title="Monday")
    assert class_room(group, title="Monday") == race
    act(leader, race, "options", seats=2)
    act(ben, race, "join"), act(cai, race, "join")
    assert "This room is full" in dev.reads(group.path)
    assert (second := class_room(group, title="Monday")) != race
    assert f'action="{second}"' in dev.http.get(group.path).text
    for title in "abc":
        class_room(group, title=title)
    refused = leader.post(f"{group.path}rooms/", title="One more")
    assert (refused.status_code, "up to 5 rooms open" in refused.text) == (400, True)


@pytest.mark.wide
def test_on_a_closed_site_a_groups_room_lets_no_stranger_in_and_says_what_to_do(site, friend, settings):
    group = make_group(site, friend, kind="class")
    race = class_room(group, title="Fractions")
    settings.IS_BY_INVITATION = True
    stranger = Visitor(site)
    by_code = stranger.http.get(f"/join/{room_at(race).race.code}/", follow_redirects=True)
    for answer in (by_code, stranger.post(race, action="join", name="Zoe")):
        assert (answer.status_code, "for its invitation" in answer.text) == (403, True)
    assert not stranger.is_in
    stranger.post(group.invitation, action="join", name="Zoe")
    act(stranger, race, "join")
    assert labels(race) == ["Zoe"]


@pytest.mark.wide
@pytest.mark.storage
def test_a_restore_keeps_out_of_a_room_whoever_was_removed_from_it_or_from_the_class(site, friend, tmp_path):
    group = make_group(site, friend, 5, kind="class")
    leader, ben, cai, dev, eva = group.members
    race = class_room(group, ben, cai, dev, eva, rounds=2)
    play_round(site, leader, race, {ben: 1, cai: 3, dev: 6, eva: 9})
    assert len(term_rows(leader, group)) == 4
    site.manage("backup", tmp_path / "backup")
    act(leader, race, "remove", racer=racer(race, "Dev"))
    group.change("remove", member=5)
    site.manage("restore", "--force", tmp_path / "backup")
    assert labels(race) == ["Ben", "Cai"]
    assert term_rows(leader, group) == [("Cai", 100), ("Ben", 10)]


@pytest.mark.wide
def test_ending_a_group_takes_its_rooms_along_and_leaves_the_games(site, friend):
    group = make_group(site, friend, kind="class")
    leader, ben, cai = group.members
    race = play_room(site, group, {ben: 3, cai: 1})
    assert group.change("end").status_code == 302
    assert leader.http.get(race).status_code == 404
    assert [run["run"] for run in export(ben).json()["runs"]] == [ben.run]


@pytest.mark.wide
def test_a_move_to_a_new_device_in_a_pause_keeps_the_points_and_the_limit_on_tries(site, friend):
    group = make_group(site, friend, kind="class")
    leader, ben, cai = group.members
    race = class_room(group, ben, cai)
    begin_round(site, leader, race)
    bot = ben.sit(race)
    act(leader, race, "pause")
    ben.play(bot.careful(2))
    for newer in range(4, 9):
        phone = group.add(friend(), "New")
        assert group.change("move", member=2, newer=newer).status_code == 302
        phone.sit(race)
    act(leader, race, "go-on")
    site.skip(seconds=3)
    room = room_at(race)
    own = room.entrants[0]
    assert (own.score, own.tries, room.tries_left(own)) == (bot.state["score"], 6, 0)


def test_a_move_that_is_sent_again_does_not_give_the_place_to_the_next_to_join(site, friend):
    group = make_group(site, friend, kind="class")
    assert group.change("move", member=2, newer=3).status_code == 302
    group.add(friend(), "Dev")
    assert group.change("move", member=2, newer=3).status_code == 410
    assert (group.names, group.rows("number")) == (["Ann", "Ben", "Dev"], [1, 2, 4])
