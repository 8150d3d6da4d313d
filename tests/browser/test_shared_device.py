"""Two players who share one browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.audits import resize
from tests.browser.faults import (
    SEED_7,
    come_online,
    expect_saved,
    install,
    on_server,
    play_saved,
    stored_keys,
)
from tests.browser.game_page import PHONE, GamePage
from tests.support.bot import Bot
from tests.support.process import wait_until


def add_player(page, url, name):
    page.goto(f"{url}/players/")
    page.get_by_label("Your name").first.fill("Owl")
    page.get_by_label("The new player’s name").fill(name)
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("[data-menu] .face")).to_be_visible()


def switch_to(game, name):
    game.open_menu()
    with game.page.expect_navigation():
        game.page.get_by_role("button", name=name).click()
    expect(game.page.locator("[data-menu] .face")).to_be_visible()


def test_unsent_moves_go_to_their_maker_after_a_switch_with_no_network(installable, bot):
    game, proxy = installable
    resize(game.page, PHONE)
    play_saved(game.visit(proxy.url + SEED_7), bot.careful(2))
    owls_run, page = game.run, game.page
    expect(page.locator(".face")).to_have_count(0)
    install(game)
    add_player(page, proxy.url, "Fox")
    foxes = Bot()
    play_saved(game.visit(proxy.url + SEED_7), foxes.careful(1))
    foxes_run = game.run
    assert foxes_run != owls_run

    proxy.go_down()
    game.play(foxes.careful(3))
    switch_to(game, "Owl")
    assert game.run == owls_run
    game.play(bot.careful(1))
    proxy.mend()
    come_online(game)
    expect_saved(game, proxy, bot)
    wait_until(lambda: not [key for key in stored_keys(game) if "move:" in key])
    assert on_server(game, proxy, foxes_run)["code"] == "unknown_run"
    game.visit(f"{proxy.url}/runs/{owls_run}/")
    switch_to(game, "Fox")
    assert on_server(game, proxy, foxes_run)["state"] == foxes.state
    page.go_back(wait_until="commit")
    page.wait_for_url(lambda url: owls_run not in url)
    expect(page.locator("[data-board]")).to_have_attribute("data-run", foxes_run)


def test_other_tabs_follow_a_switch_and_a_removal_leaves_no_copy(open_game, sqlite_server, bot):
    game = open_game()
    play_saved(game, bot.careful(2))
    owls_run, other = game.run, GamePage(game.page.context.new_page())
    add_player(other.page, sqlite_server.url, "Fox")
    expect(game.page.locator("[data-board]")).not_to_have_attribute("data-run", owls_run)
    expect(game.page.locator("[data-menu] .face")).to_be_visible()
    game.page.get_by_role("link", name="You", exact=True).click()
    expect(game.page.locator(".panel-head .face")).to_be_visible()
    game.page.close()

    play_saved(other.visit(sqlite_server.url + SEED_7), Bot().careful(1))
    assert [key for key in stored_keys(other, "@") if "held:" in key]
    other.page.goto(f"{sqlite_server.url}/players/")
    other.page.get_by_role("button", name="Remove me from this device").click()
    expect(other.page.get_by_role("dialog")).to_contain_text("your only way back")
    other.page.get_by_role("button", name="Remove", exact=True).click()
    expect(other.page.locator("[data-player]")).to_have_text(["Owl"])
    assert not [key for key in stored_keys(other, "@") if "held:" in key]
    assert other.visit(sqlite_server.url).run == owls_run


@pytest.mark.wide
def test_every_player_comes_back_after_the_cookies_are_cleared(open_game, sqlite_server, bot):
    game = open_game()
    add_player(game.page, sqlite_server.url, "Fox")
    play_saved(game.visit(sqlite_server.url + SEED_7), bot.careful(3))
    run = game.run
    game.page.context.clear_cookies()
    game.visit(sqlite_server.url)
    wait_until(lambda: any("held" in cookie["name"] for cookie in game.page.context.cookies()))
    switch_to(game, "Fox")
    assert game.run == run
    expect_saved(game, sqlite_server, bot)
    game.open_menu()
    expect(game.page.locator(".menu [data-player]")).to_have_text(["Owl", "Fox"])
