"""Set puzzles, from the leader's form to the projector, for a week and in a room."""

import pytest
from playwright.sync_api import expect

from tests.browser.game_page import PHONE
from tests.browser.together import game_on, page_of
from tests.support.groups import make_group
from tests.support.puzzles import code_of, numbered_setup, play_at
from tests.support.room_actions import act
from tests.support.setups import FAILURE, SOLUTION, two_gaps

LINKS = "\n".join(code_of(numbered_setup(number)) for number in (1, 2))


def test_a_member_goes_through_a_set_and_the_leader_projects_where_most_went_wrong(site, friend, new_device):
    group = make_group(site, friend, size=3, kind="class")
    leader = page_of(group.leader, new_device(PHONE), f"{group.path}sets/new/")
    leader.get_by_label("Links to other puzzles").fill(LINKS)
    expect(leader.locator("[data-chosen]")).to_have_text("2 puzzles")
    leader.get_by_role("button", name="Set for a week").click()
    expect(leader.locator(".set-table tbody tr")).to_have_count(2)
    play_at(group.members[2], f"{group.path}sets/1/2/", [SOLUTION[0], FAILURE[1]])

    phone = page_of(group.members[1], new_device(PHONE), f"{group.path}sets/1/next/")
    game_on(phone).play(SOLUTION)
    expect(phone.get_by_role("link", name="Next puzzle")).to_have_attribute("href", f"{group.path}sets/1/2/")
    expect(leader.locator(".set-table [data-mark=solved]")).to_have_count(1)
    expect(leader.locator("[data-wrong-turn]")).to_have_text("1 player went wrong at move 2.")

    leader.get_by_role("link", name="Show on the projector").click()
    expect(leader.locator("[data-says]")).to_have_text("1 player went wrong at move 2.")
    leader.get_by_role("button", name="Show a move").click()
    expect(leader.locator("[data-says]")).to_have_text("Solved!")


@pytest.mark.wide
def test_a_round_is_a_puzzle_on_the_phone_and_on_the_screen(site, friend, new_device):
    group = make_group(site, friend, size=3, kind="class")
    race = group.leader.post(f"{group.path}sets/new/", when="room", links=LINKS).headers["location"]
    for member in group.members[1:]:
        act(member, race, "join")
    phone = page_of(group.members[1], new_device(PHONE), race)
    screen = page_of(group.leader, new_device(PHONE), f"{race}screen/")
    act(group.leader, race, "start")
    expect(phone.locator(".round-tools")).to_contain_text("100 points", timeout=15_000)
    game = game_on(phone)
    game.play(FAILURE)
    expect(phone.locator(".round-tools")).to_contain_text("90 points")
    phone.get_by_role("button", name="Try again").dispatch_event("click")
    game.expect_save()
    game.reload()
    game.play(SOLUTION)
    expect(phone.locator(".round-tools")).to_contain_text("You earned90 points")
    expect(screen.locator(".round-puzzle")).to_contain_text("1 of 2 solved")
    expect(screen.locator(".leaders li").first).to_contain_text("90")


@pytest.mark.wide
def test_a_pasted_puzzle_with_no_solution_is_not_set(site, friend, new_device):
    group, impossible = make_group(site, friend, size=2), code_of(two_gaps(pieces=["dot"]))
    leader = page_of(group.leader, new_device(PHONE), f"{group.path}sets/new/")
    links, send = leader.locator("[name=links]"), leader.get_by_role("button", name="Set for a week")
    links.fill(f"{LINKS}\n{impossible}")
    send.click()
    expect(leader.locator("[name=links]:invalid")).to_be_focused()
    problem = links.evaluate("(field) => field.validationMessage")
    assert "This puzzle cannot be solved" in problem and impossible[-20:] in problem
    assert "No puzzles are set." in group.leader.reads(f"{group.path}sets/")
    links.fill(LINKS)
    send.press("Enter")
    expect(leader.locator(".set-tiles li")).to_have_count(2)
