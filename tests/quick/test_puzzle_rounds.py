"""A class's room whose rounds are puzzles."""

import pytest

from tests.server.forms import export, upload
from tests.support.class_rooms import term_rows, term_sheet
from tests.support.groups import make_group
from tests.support.puzzles import code_of, numbered_setup, play_at
from tests.support.room_actions import act, begin_round, room_at
from tests.support.set_puzzles import table
from tests.support.setups import FAILURE, SOLUTION

RETRY = [*FAILURE, "restart"]


@pytest.fixture
def group(server, friend):
    return make_group(server, friend, size=4, kind="class")


def open_room(group, **fields):
    links = " ".join(code_of(numbered_setup(number)) for number in (1, 2))
    race = group.leader.post(f"{group.path}sets/new/", when="room", **(fields or {"links": links}))
    for member in group.members[1:]:
        act(member, race.headers["location"], "join")
    return race.headers["location"]


def scores(race):
    return {entrant.label: entrant.score for entrant in room_at(race).entrants}


def test_each_round_is_one_puzzle_and_each_retry_costs_ten_points(server, group):
    race, (leader, ben, cai, dev) = open_room(group), group.members
    begin_round(server, leader, race)
    play_at(ben, race, [*SOLUTION, "restart", *SOLUTION])
    play_at(cai, race, [*RETRY, *RETRY, *SOLUTION])
    play_at(dev, race, FAILURE)
    assert dev.command("undo")["code"] == "not_allowed"
    assert "2 of 3 solved" in leader.reads(f"{race}screen/")
    server.skip(minutes=3)
    dev.play(["restart", *SOLUTION])
    assert scores(race) == {"Ben": 100, "Cai": 80, "Dev": 0}
    begin_round(server, leader, race)
    assert ben.boot(race)["session"]["setup"] == numbered_setup(2)
    for member, retries in ((ben, 0), (cai, 1), (dev, 7)):
        play_at(member, race, RETRY * retries + SOLUTION)
    assert (room_at(race).phase, scores(race)) == ("finished", {"Ben": 200, "Cai": 170, "Dev": 50})
    marks = table(group, f"{group.path}sets/1/")
    assert (marks["Cai"], marks["Dev"]) == (["solved", "solved"], ["tried", "solved"])
    assert leader.http.get(f"{group.path}sets/1/round/").headers["location"].endswith("/2/screen/")
    assert [name for name, _points in term_rows(leader, group)] == ["Ben", "Cai", "Dev"]
    heading, *rows = term_sheet(group)
    assert [row[heading.index("Puzzles solved")] for row in rows] == ["2", "2", "1"]
    server.manage("verify")


def test_a_puzzle_is_a_secret_until_its_round_begins(group):
    race, ben = open_room(group), group.members[1]
    act(group.leader, race, "start")
    assert ben.boot(f"{race}?ready")["start"]["session"]["setup"] is None
    assert "data-picture" not in ben.http.get(f"{group.path}sets/1/").text
    assert ben.http.get(f"{group.path}sets/1/1/").headers["location"] == race
    assert "round-puzzle" not in group.leader.http.get(f"{race}screen/").text


def test_a_chapter_has_a_round_for_each_puzzle_whatever_the_options_say(server, group):
    race = open_room(group, chapter="order-matters")
    act(group.leader, race, "options", minutes="1", rounds="3")
    assert (room_at(race).race.rounds, room_at(race).race.minutes) == (12, 1)
    begin_round(server, group.leader, race)
    play_at(group.members[1], race, [])
    # The same puzzle on the map is a game of its own, with hints.
    assert group.members[1].boot("/puzzles/order-matters-df8b0/")["session"]["mode"] == "standard"


@pytest.mark.storage
def test_a_family_plays_a_round_whose_game_can_be_exported_and_imported(server, friend):
    group = make_group(server, friend, size=3)
    race, ben, other = open_room(group), group.members[1], friend()
    begin_round(server, group.leader, race)
    play_at(ben, race, RETRY + SOLUTION)
    assert scores(race)["Ben"] == 90
    upload(other, export(ben).content).raise_for_status()
    assert other.boot(f"/runs/{ben.run}/")["session"]["live"]["outcome"] == "solved"
    server.manage("verify")


@pytest.mark.wide
def test_a_pause_holds_a_solution_through_a_move_to_a_new_device(server, group, friend):
    race, (leader, ben, cai, _dev) = open_room(group), group.members
    begin_round(server, leader, race)
    play_at(cai, race, FAILURE)
    act(leader, race, "pause")
    play_at(ben, race, SOLUTION)
    phones = [group.add(friend(), "New") for _each in range(2)]
    for member, newer in ((2, 5), (3, 6)):
        assert group.change("move", member=member, newer=newer).status_code == 302
    assert scores(race) == {"Ben": 0, "Cai": 0, "Dev": 0}
    server.manage("verify")
    act(leader, race, "go-on")
    server.skip(seconds=3)
    play_at(phones[1], race, SOLUTION)
    assert scores(race) == {"Ben": 100, "Cai": 100, "Dev": 0}
    server.manage("verify")
