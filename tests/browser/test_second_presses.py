"""Doing a thing twice is doing it once. tests/play/presses.test.js has the rules, on a fake clock."""

import pytest
from playwright.sync_api import expect

from tests.browser.around import played
from tests.browser.game_page import PHONE
from tests.browser.presses import Presser
from tests.browser.situations import before_the_end
from tests.browser.together import page_of
from tests.support.friend import Friend
from tests.support.puzzles import PUZZLES, address_of

pytestmark = pytest.mark.motion


def test_a_double_tap_on_the_last_place_leaves_the_ending_alone(resume_game):
    bot, (slot, row, col) = before_the_end()
    game = resume_game(bot, size=PHONE, touch=True)
    game.press(str(slot + 1))
    game.steer(row, col)
    finger = Presser(game.page, touch=True)
    finger.press(game.button("Place"))
    bot.play((slot, row, col))
    game.expect_state(bot.state)
    finger.again(0.6)
    game.expect_save()
    game.expect_state(bot.state)
    expect(game.page.get_by_role("region", name="Game over")).to_be_visible()
    expect(game.page.get_by_role("dialog")).to_have_count(0)


def test_a_control_takes_no_tap_while_it_is_still_invisible(resume_game):
    game = resume_game(played(1), size=PHONE, touch=True)
    game.page.locator(".tools").evaluate("tools => tools.animate({ opacity: [0, 1] }, 1000).pause()")
    game.page.touchscreen.tap(*game.centre_of(game.button("Undo")))
    game.wait_for_words()
    game.expect_state(played(1).state)


def test_a_hint_that_asks_for_a_second_press_takes_it_at_once(open_game):
    game = open_game(address_of(PUZZLES[3]), size=PHONE, touch=True)
    expect(game.page.locator(".message")).not_to_be_empty()
    finger = Presser(game.page, touch=True)
    finger.press(game.button("Hint"))
    expect(game.page.locator(".message")).to_contain_text("Press Hint again")
    finger.again(0.2)
    expect(game.page.locator(".message")).to_contain_text("It goes here")


@pytest.mark.wide
def test_a_double_tap_on_join_does_not_start_the_race_on_the_next_page(sqlite_server, new_device):
    with Friend(sqlite_server) as host, Friend(sqlite_server) as guest:
        race = host.open_lobby()
        page = page_of(guest, new_device(PHONE, touch=True), race)
        posts, presser = [], Presser(page, touch=True)
        page.on("request", lambda request: request.method == "POST" and posts.append(request.post_data))
        presser.press(page.get_by_role("button", name="Join the race"))
        start = page.get_by_role("button", name="Start the race")
        expect(start).to_be_enabled()
        presser.again(0.4, count=1)
        page.wait_for_timeout(600)
        assert (len(posts), host.poll(race)["data"]["phase"]) == (1, "lobby")
        presser.press(start)
        expect(start).to_be_hidden()
        assert len(posts) == 2
