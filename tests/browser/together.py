"""Helpers for the pages on which several people meet."""

from contextlib import nullcontext

from tests.browser.game_page import GamePage
from tests.support.clocked import clocked_server
from tests.support.width import IS_WIDE

COOKIES_SET_BY_PAGES = ("blockfit_zone", "blockfit_language")


def site_for(request, backend):
    """Starting a server costs more than a test, so in the sample all files that keep to one day share one."""
    if IS_WIDE or backend != "sqlite" or request.node.get_closest_marker("own_site"):
        return clocked_server(request, backend)
    return nullcontext(request.getfixturevalue("shared_site"))


def become(player, device, url=None):
    """Makes a browser the same player as a protocol client."""
    for cookie in player.cookie.split("; "):
        name, _, value = cookie.partition("=")
        is_the_servers = name not in COOKIES_SET_BY_PAGES
        device.add_cookies(
            [{"name": name, "value": value, "url": url or player.url, "httpOnly": is_the_servers}]
        )
    return device


def page_of(friend, device, path):
    page = become(friend, device).new_page()
    page.goto(friend.url + path)
    return page


def game_on(page):
    game = GamePage(page)
    game.board.wait_for()
    return game


def watched_board(page):
    """In the form of `visible_part(state)["board"]`."""
    return page.locator(".replay .board").evaluate(
        """board => [...board.children].map((row) => [...row.children]
             .map((square) => (square.hasAttribute("data-filled") ? "#" : ".")).join(""))"""
    )
