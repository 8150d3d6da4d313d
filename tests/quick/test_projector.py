"""A school's computer shows a class's rooms and puzzles by the leader's code, and can do nothing else."""

import pytest

from tests.support.class_rooms import class_room, play_room
from tests.support.groups import make_group
from tests.support.projector import Computer, code_of
from tests.support.room_actions import act, begin_round, room_at
from tests.support.set_puzzles import set_puzzles


@pytest.fixture
def group(site, friend):
    return make_group(site, friend, kind="class")


def test_a_code_shows_one_groups_screens_and_gives_no_other_right(site, friend, group):
    leader, ben, cai = group.members
    other = make_group(site, friend, 2, kind="class")
    race, theirs = play_room(site, group, {ben: 3, cai: 1}, title="Fractions"), class_room(other)
    computer = Computer(friend(), code_of(group))
    assert "Fractions" in computer.get("/projector/").text
    assert "Ben" in computer.screen(race).text
    rematch = act(leader, race, "rematch")
    assert f"/projector/rooms/{rematch.split('/')[2]}/" in computer.feed(race)["parts"]["summary"]
    assert 'name="action"' not in computer.screen(rematch).text
    assert [computer.get(path).status_code for path in (group.path, race)] == [404, 403]
    assert (computer.screen(theirs).status_code, computer.feed(theirs)["parts"]) == (302, {})
    assert ben.http.get(f"{group.path}projector/").status_code == 403
    computer.held = computer.held.replace("_", "_1", 1)
    assert (computer.screen(race).status_code, computer.feed(race)["parts"]) == (302, {})


@pytest.mark.wide
@pytest.mark.parametrize("cause", ["time", "invitation", "leader"])
def test_a_code_and_its_pass_end(site, friend, group, cause):
    race, code = class_room(group, group.members[1]), code_of(group)
    site.skip(minutes=4)
    computer = Computer(friend(), code)
    assert "Ben" in computer.feed(race)["parts"]["players"]
    if cause == "time":
        site.skip(minutes=120)
    else:
        action = "new-invitation" if cause == "invitation" else "hand-on"
        assert group.change(action, member=2).status_code == 302
    assert (computer.screen(race).status_code, computer.feed(race)["parts"]) == (302, {})
    assert computer.browser.post("/projector/", code=code).status_code == 400


@pytest.mark.wide
def test_wrong_codes_run_out(friend, group):
    browser = friend()
    typed = ["", "x", "X" * 16, *["3" * 10] * 17, code_of(group)]
    assert [browser.post("/projector/", code=each).status_code for each in typed] == [400] * 20 + [429]


@pytest.mark.wide
def test_a_rounds_puzzle_is_shown_once_the_round_is_over(site, friend, group):
    set_puzzles(group)
    race = set_puzzles(group, chapter="finish-a-line", when="room")
    computer = Computer(friend(), code_of(group))
    for member in group.members[1:]:
        act(member, race, "join")

    def shown(number):
        return [computer.get(f"/projector/sets/{number}/{n}/board/").status_code for n in (1, 2)]

    begin_round(site, group.leader, race)
    assert (shown(1), shown(2)) == ([200, 200], [404, 404])
    site.skip(minutes=3)
    assert computer.feed(race)["data"]["phase"] == room_at(race).phase == "between"
    assert shown(2) == [200, 404]


@pytest.mark.wide
def test_a_hidden_table_stays_hidden_on_the_projector(site, friend, group):
    race = play_room(site, group, {group.members[1]: 3, group.members[2]: 1})
    computer = Computer(friend(), code_of(group))
    assert "Ben" in str(computer.feed(race)["parts"])
    group.change("hide-table")
    assert "Ben" not in computer.screen(race).text + str(computer.feed(race)["parts"])


@pytest.mark.wide
def test_typing_a_right_code_again_and_again_stores_no_more(friend, group):
    browser, code = friend(), code_of(group)
    assert len({Computer(browser, code).held for _ in range(4)}) <= 2  # A minute may end meanwhile.
