"""Doing a thing twice is doing it once. test_every_control.py sweeps for what is not singled out here."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.around import played
from tests.browser.fingers import SMALL_PHONE
from tests.browser.game_page import PHONE
from tests.browser.presses import Presser
from tests.browser.situations import before_the_end
from tests.browser.together import page_of
from tests.support.friend import Friend
from tests.support.puzzles import PUZZLES, address_of

pytestmark = pytest.mark.motion


@pytest.mark.parametrize(("motion", "gap"), [("reduce", 0.4), ("no-preference", 0.6)])
def test_a_double_tap_on_the_last_place_leaves_the_ending_alone(resume_game, motion, gap):
    bot, (slot, row, col) = before_the_end()
    game = resume_game(bot, size=PHONE, touch=True, reduced_motion=motion)
    game.press(str(slot + 1))
    top, left = (min(squares) for squares in zip(*game.preview(), strict=True))
    game.press(*["ArrowDown"] * (row - top), *["ArrowUp"] * (top - row))
    game.press(*["ArrowRight"] * (col - left), *["ArrowLeft"] * (left - col))
    finger = Presser(game.page, touch=True)
    finger.press(game.button("Place"))
    bot.play((slot, row, col))
    game.expect_state(bot.state)
    finger.again(gap)
    game.expect_save()
    game.expect_state(bot.state)
    expect(game.page.get_by_role("region", name="Game over")).to_be_visible()
    expect(game.page.get_by_role("dialog")).to_have_count(0)


def test_a_slow_double_tap_on_new_game_does_not_press_the_hint_that_comes_under_it(resume_game):
    game = resume_game(played(to_the_end=True), size=SMALL_PHONE, touch=True, reduced_motion="reduce")
    expect(game.page.locator(".ending-headline")).not_to_be_empty()
    finger, ended = Presser(game.page, touch=True), game.run
    finger.press(game.button("New game"), across=0.9)
    expect(game.board).not_to_have_attribute("data-run", ended)
    game.button("Hint").evaluate("hint => hint.addEventListener('click', () => (window.isPressed = true))")
    finger.again(0.52)
    game.wait_for_words()
    assert game.page.evaluate("window.isPressed") is None
    finger.later()
    expect(game.page.locator(".run-flags")).to_have_text("First try, with hints")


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


def test_a_double_tap_on_an_answer_does_not_reach_the_board_behind_it(resume_game):
    game = resume_game(played(1), size=PHONE, touch=True, reduced_motion="reduce")
    game.press("n")
    game.board.evaluate(
        "board => board.addEventListener('click', () => (window.taps = (window.taps ?? 0) + 1))"
    )
    finger = Presser(game.page, touch=True)
    finger.press(game.button("Keep playing"))
    expect(game.page.get_by_role("dialog")).to_have_count(0)
    finger.again(0.3)
    game.wait_for_words()
    assert game.page.evaluate("window.taps") is None
    finger.again(0.9)
    game.page.wait_for_function("() => window.taps === 1")


def test_undo_repeats_by_finger_and_by_key(resume_game):
    game = resume_game(played(5), touch=True)
    finger = Presser(game.page, touch=True)
    finger.press(game.button("Undo"))
    finger.again(0.15)
    game.expect_state(played(3).state)
    game.button("Undo").focus()
    game.press("Enter", "Enter")
    game.expect_state(played(1).state)


def test_enter_twice_does_not_answer_the_question_that_it_opened(resume_game):
    game = resume_game(played(2))
    game.button("Menu").click()
    game.button("New game").focus()
    keys, question, now = Presser(game.page), game.page.locator("dialog[open]:not(.menu)"), time.time()
    keys.enter(now - 0.2)
    expect(question).to_be_visible()
    keys.enter(now)
    expect(question).to_be_visible()
    game.page.wait_for_timeout(400)
    game.press("Enter")
    expect(question).to_have_count(0)


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "finger"])
def test_a_double_tap_on_join_does_not_start_the_race_on_the_next_page(sqlite_server, new_device, touch):
    with Friend(sqlite_server) as host, Friend(sqlite_server) as guest:
        race = host.open_lobby()
        page = page_of(guest, new_device(PHONE, touch=touch), race)
        posts, presser = [], Presser(page, touch=touch)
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
