"""A browser on a site that keeps strangers out."""

import pytest
from playwright.sync_api import expect

from tests.browser.audits import axe_faults, layout_faults
from tests.browser.game_page import PHONE, GamePage
from tests.support.visitor import new_invitation


def test_moves_wait_while_a_browser_is_a_stranger_and_a_deletion_erases_them(start_server, new_device, bot):
    server = start_server(env={"BLOCKFIT_ACCESS": "invite"})
    invitation = new_invitation(server).split("/")[2]
    device = new_device()
    game = GamePage(page := device.new_page())
    page.route_web_socket("**/ws/play/", lambda socket: socket.close())
    page.goto(f"{server.url}/play/classic/?seed=7")
    page.locator("#code").fill(invitation)
    page.get_by_role("button", name="Come in").click()
    game.expect_save()
    game.play(bot.careful(1))
    game.expect_save()

    device.clear_cookies()
    game.play(bot.careful(2))
    expect(page.locator(".notice")).to_contain_text("Your moves are kept on this device until you are in.")
    page.get_by_role("link", name="Come in").click()
    page.locator("#code").fill(invitation)
    page.get_by_role("button", name="Come in").click()
    game.expect_state(bot.state)
    game.expect_save()
    assert server.sql("SELECT seq FROM game_run WHERE seq > 0 ORDER BY seq") == [(1,), (3,)]

    page.goto(f"{server.url}/data/")
    page.get_by_text("Delete my data").click()
    page.get_by_role("button", name="Delete everything").click()
    expect(page.locator("[data-uninvited] #afresh")).to_be_visible()
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if "log:" in key]


@pytest.mark.wide
def test_what_a_stranger_sees_is_accessible_and_holds_at_every_size(start_server, new_device):
    server, page = start_server(env={"BLOCKFIT_ACCESS": "invite"}), new_device(PHONE).new_page()
    for path in ("/", "/invitation/wrong/", new_invitation(server)):
        page.goto(server.url + path)
        assert axe_faults(page) + layout_faults(page) == [], path
