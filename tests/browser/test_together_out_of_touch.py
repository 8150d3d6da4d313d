"""A live page says when it cannot know, and a daily's pages notice what has changed."""

import pytest
from playwright.sync_api import expect

from tests.browser.game_page import PHONE
from tests.browser.together import game_on, page_of
from tests.support.bot import Bot
from tests.support.friend import BOARD, start_race
from tests.support.process import wait_until


@pytest.fixture
def phone(new_device):
    return new_device(PHONE)


@pytest.mark.wide
def test_a_watcher_with_no_network_is_not_told_that_it_is_live(friend, phone):
    player, bot = friend(), Bot()
    player.open()
    page = page_of(friend(), phone, player.share("watch"))
    player.play(bot.careful(1))
    expect(page.locator(".replay-place")).to_have_text("1 move")
    live, warning = page.get_by_text("Live", exact=True), page.locator("[data-out-of-touch]")
    phone.set_offline(True)
    expect(warning).to_contain_text("may be out of date")
    expect(live).to_be_hidden()
    phone.set_offline(False)
    player.play(bot.careful(1))
    expect(live).to_be_visible()
    expect(warning).to_have_count(0)


def test_a_racer_with_no_network_is_told_that_moves_may_not_count(site, friend, phone):
    racer = friend()
    page = page_of(racer, phone, start_race(site, racer, friend()))
    expect(page.locator(".rivals li")).to_have_count(2)
    phone.set_offline(True)
    expect(page.locator("[data-out-of-touch]")).to_contain_text("only if they get through in time")


@pytest.mark.wide
def test_the_ranking_shows_a_result_that_arrives_late_and_the_game_offers_the_next_day(site, friend, phone):
    player, today = friend(), site.next_day()
    bot = player.sit("/daily/classic/")
    player.play(bot.careful(1))
    page = page_of(player, phone, BOARD)
    expect(page.get_by_text("under way")).to_be_visible()
    player.play(bot.careless())
    expect(page.get_by_role("button", name="Post")).to_be_visible()
    site.next_day()
    page.goto(f"{site.url}/daily/classic/?day={today}")
    page.get_by_role("link", name="Play today’s").click()
    expect(game_on(page).board).not_to_have_attribute("data-run", player.run)


@pytest.mark.wide
def test_the_first_news_does_not_take_a_button_from_under_a_press(friend, phone):
    polls, host = [], friend()
    race = host.open_lobby()
    phone.route_web_socket("**/ws/feed/**", lambda socket: socket.close())
    phone.route("**/feed/race/**", lambda route: polls.append(route), times=1)
    page = page_of(friend(), phone, race)
    page.get_by_role("button", name="Join the race").hover()
    page.mouse.down()
    wait_until(lambda: page.evaluate("true") and polls, "the first poll")
    friend("Latecomer").post(race, action="join")
    polls[0].continue_()
    expect(page.get_by_text("Latecomer")).to_be_visible()
    page.mouse.up()
    expect(page.get_by_role("button", name="Leave")).to_be_visible()
